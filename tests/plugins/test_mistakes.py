"""An author's mistake gets a message that names the plugin and the cause."""

from pathlib import Path
from types import SimpleNamespace

import attrs
import pytest

import tablegame
from playing import play_on
from plugins.making import altered_pig, new_with, variant
from processes import cli
from tablegame import Memory, PluginError, SetupError, hookimpl


def hook(name, function, **options):
    function.__name__ = name
    return hookimpl(**options)(function)


def forgets_to_return():
    yield


def undecorated():
    def card_points(card):
        return 1

    return card_points


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (hook("validate_mvoe", lambda: None), "did you mean 'validate_move'"),
        (hook("pawn_path", lambda: None), "unknown hook 'pawn_path'"),
        (undecorated(), "card_points is named as a hook, but lacks @hookimpl"),
        (hook("validate_move", lambda mvoe: None), "did you mean 'move'"),
        (hook("validate_move", lambda *, move=None: None), "would never be given move"),
        (hook("validate_move", lambda: False), "validate_move returned bool, not Refusal"),
        (hook("card_points", lambda: "5"), "card_points returned str, not int"),
        (hook("add_moves", lambda: ["pass"]), "add_moves returned list of str"),
        (hook("apply_move", lambda: 5), "apply_move returned int"),
        (hook("score_round", forgets_to_return, wrapper=True), "score_round returned None"),
        (hook("score_round", lambda: (1,)), "score_round"),
        (hook("scores", lambda: [1]), "gave 1 scores for 2 seats"),
        (hook("scores", lambda: (yield)), "mark it @hookimpl.wrapper=True"),
        (hook("add_moves", lambda: (yield), wrapper=True), "can't be wrapped"),
        (hook("teams", lambda: [[0]]), "exactly one team"),
        (hook("card_points", lambda: 1 / 0), "card_points raised ZeroDivisionError"),
        (hook("run_order", lambda: ["A", "11"]), "run_order"),
        (hook("extra_cards", lambda: ["7H"]), "extra_cards"),
    ],
)
def test_a_mistake_in_a_hook(mistake, words):
    with pytest.raises(PluginError, match=f"'house'.*{words}"):
        play_on(new_with(variant(hooks=[mistake]), also=["rami-jokers"]))


def test_a_path_that_leaves_the_lane():
    house = variant(extends="keezen", hooks=[hook("pawn_path", lambda: ("z9",))])
    with pytest.raises(PluginError, match=r"'house'.*pawn_path"):
        play_on(new_with(house, name="keezen"))


@pytest.mark.parametrize(
    ("plugin", "words"),
    [
        (variant("rachat"), "'rachat': that name is already taken"),
        (variant(options=dict), "'house': its options must be an @attrs.frozen class"),
        (variant(memory=[Memory("stock", int, 0)]), "'house': the key 'stock' is taken by 'rami'"),
    ],
)
def test_a_mistake_in_a_declaration(plugin, words):
    with pytest.raises(PluginError, match=words):
        new_with(plugin)


def test_a_plugin_says_what_it_is():
    with pytest.raises(PluginError, match="doesn't say what it is"):
        tablegame.new("rami", plugins=[SimpleNamespace()])


def test_a_ruleset_needs_its_hooks():
    with pytest.raises(PluginError, match="'hog': a ruleset needs the hook view"):
        tablegame.new("hog", plugins=[altered_pig(without=["view"])])


def test_a_view_must_be_plain_data():
    game = tablegame.new("hog", plugins=[altered_pig(hook("view", lambda: {"x": {1}}))])
    with pytest.raises(PluginError, match="'hog': view returned something that is not JSON-ready"):
        game.view(0)


def test_chance_that_never_stops_is_a_plugins_fault():
    endless = altered_pig(hook("apply_chance", lambda state: state))
    with pytest.raises(PluginError, match="never stops"):
        tablegame.new("hog", plugins=[endless]).play(0, "roll")


def test_a_declared_conflict_is_refused():
    with pytest.raises(SetupError, match="'house' conflicts with 'rachat'"):
        new_with(variant(conflicts=["rachat"]), also=["rachat"])


def test_two_variants_may_not_replace_the_same_thing():
    with pytest.raises(SetupError, match="'house' and 'rachat' conflict: each replaces match_over"):
        new_with(variant(hooks=[hook("match_over", lambda: True)]), also=["rachat"])
    kings = variant(
        extends="keezen", hooks=[hook("card_actions", lambda card: [] if card == "K" else None)]
    )
    with pytest.raises(SetupError, match="each replaces card_actions for 'K'"):
        new_with(kings, name="keezen", also=["keezen-tournament"])
    assert new_with(kings, name="keezen", also=["keezen-jokers"]).variants[0] == "house"


def test_replace_runs_a_states_converters_and_refuses_an_unknown_field():
    @attrs.frozen
    class State(tablegame.State):
        cards: tuple = attrs.field(converter=tuple)

    assert State(None, "a").replace(cards="bc").cards == ("b", "c")
    with pytest.raises(TypeError, match="crads"):
        State(None, "a").replace(crads="bc")


def test_a_plugin_that_fails_to_import_breaks_only_the_games_that_ask_for_it(tmp_path):
    Path("broken.py").write_text("import no_such_library")
    Path("broken-1.dist-info").mkdir()
    Path("broken-1.dist-info/METADATA").write_text("Name: broken\nVersion: 1\n")
    Path("broken-1.dist-info/entry_points.txt").write_text("[tablegame]\nbroken = broken\n")
    env = {"PYTHONPATH": str(tmp_path)}
    cause = "plugin 'broken' failed to import: ModuleNotFoundError"
    assert cause in cli("simulate", "rami", "--variant", "broken", env=env, status=1).stderr
    listing = cli("list", env=env)
    assert (cause in listing.stderr, "keezen" in listing.stdout) == (True, True)
    assert cli("simulate", "rami", "--games", 1, env=env).stderr == ""


def test_an_exception_in_a_variants_own_step_names_that_variant():
    @attrs.frozen
    class Trips(tablegame.Step):
        def apply(self, state):
            raise KeyError("tripped")

    @hookimpl(wrapper=True)
    def resolve_move():
        return [*(yield), Trips()]

    game = new_with(variant(hooks=[resolve_move]))
    with pytest.raises(PluginError, match=r"plugin 'house': Trips\.apply raised KeyError"):
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
