"""What a variant can do, and how several combine."""

import copy
import itertools
import re

import attrs
import pytest

import pig
import tablegame
import tablegame_keezen
import tablegame_rami
from playing import HOUSE, ROOT, VARIANTS, keezen, legal, play_on, played, rami, refusal
from plugins.making import new_with, variant
from tablegame import Memory, PluginError, RecordError, Refusal, SetupError, hookimpl
from tablegame.testing import check_plugin


@pytest.mark.parametrize("name", VARIANTS)
def test_the_order_of_variants_never_matters(name):
    orders = itertools.permutations(VARIANTS[name])
    assert len({played(name, 200, variants=order).to_bytes() for order in orders}) == 1


def test_wrappers_run_in_a_declared_order_and_then_by_name():
    def appending(name, digit, **order):
        @hookimpl(wrapper=True, **order)
        def scores():
            return [10 * score + digit for score in (yield)]

        return variant(name, hooks=[scores])

    three = [appending("a", 1), appending("b", 2), appending("c", 3, tryfirst=True)]
    for order in itertools.permutations(three):
        assert new_with(*order).view(0)["scores"] == [213, 213]


def test_a_validator_alone_changes_the_list_play_and_replay():
    @hookimpl
    def validate_move(move):
        return Refusal("no_melds", "not today") if move.melds else None

    house = variant(hooks=[validate_move])
    game = rami("7H 8H 9H 2D", variants=["house"], plugins=[house])
    assert legal(game) == ["pass"]
    assert refusal(game, "meld 9H 8H 7H").code == "no_melds"
    with pytest.raises(RecordError, match="not today"):
        game.apply("0 meld 7H 8H 9H")
    assert legal(rami("7H 8H 9H 2D")) == ["meld 7H 8H 9H", "pass"]


def test_replay_applies_a_veto_to_a_line_that_it_has_accepted_before():
    @hookimpl
    def validate_move(state, move):
        late = state.idle > 0 and str(move) == "swap 7H stock"
        return Refusal("too_late", "too late") if late else None

    table = {"variants": ["house"], "plugins": [variant(hooks=[validate_move])], "phase": "swap"}
    rami("7H", **table).apply("0 swap 7H stock")
    with pytest.raises(RecordError, match="too late"):
        rami("7H", idle=1, **table).apply("0 swap 7H stock")


def test_the_fallback_becomes_legal_when_all_else_is_vetoed():
    @hookimpl
    def validate_move(move):
        return Refusal("no", "no")

    game = keezen(
        "a1|||", "5", variants=["house"], plugins=[variant(extends="keezen", hooks=[validate_move])]
    )
    assert legal(game) == ["fold"]
    game.play(0, "fold")
    with pytest.raises(PluginError, match=r"'house'.*dead end"):
        legal(new_with(variant(hooks=[validate_move])))


@pytest.mark.parametrize("hook", ["apply_move", "score_round", "apply_chance", "to_move"])
def test_a_plugin_that_raises_changes_nothing(hook):
    broken = []

    @hookimpl(wrapper=True, specname=hook)
    def fail():
        result = yield
        if broken:
            raise KeyError("oops")
        return result

    game = rami("7H 8H 9H", variants=["house"], plugins=[variant(hooks=[fail])])
    twin = copy.copy(game)
    broken.append(True)
    with pytest.raises(PluginError, match=f"plugin 'house': {hook} raised KeyError"):
        game.play(0, "meld 7H 8H 9H")
    broken.clear()
    assert (game.version, game.position()) == (0, twin.position())
    assert play_on(game, 9).events == play_on(twin, 9).events


@pytest.mark.parametrize(
    ("shown", "own", "spectator"), [("none", "-", "-"), ("own", 8, None), ("all", [7, 8], [7, 8])]
)
def test_a_memory_is_in_the_position_and_in_views_only_where_it_says(shown, own, spectator):
    house = variant(memory=[Memory.per_seat("bets", int, 0, shown=shown)])
    game = rami("7H", variants=["house"], plugins=[house], bets=[7, 8])
    assert game.position()["bets"] == [7, 8]
    assert (game.view(1).get("bets", "-"), game.view(None).get("bets", "-")) == (own, spectator)


def test_a_clash_of_options_is_settled_by_the_plugins_name():
    house = variant(
        options=attrs.make_class("O", {"limit": attrs.field(default=1, type=int)}, frozen=True)
    )
    with pytest.raises(SetupError, match=r"say rami\.limit or house\.limit"):
        new_with(house, options={"limit": 5})
    game = new_with(house, options={"house.limit": 5})
    assert game.options == {"rami.limit": 100, "stock_return": "under", "house.limit": 5}
    assert tablegame.from_text(game.to_text(), plugins=[house]).options == game.options


def test_an_old_record_replays_by_the_rules_version_that_it_names():
    @hookimpl
    def card_points(setup, card):
        return setup.rules_version("house")

    first = variant(hooks=[card_points])
    game = play_on(new_with(first))
    second = variant(hooks=[card_points], rules_version=2, older_versions=[1])
    assert tablegame.from_bytes(game.to_bytes(), plugins=[second]).outcome == game.outcome
    with pytest.raises(RecordError, match=r"version 1 of the rules of house, which is older"):
        tablegame.from_bytes(game.to_bytes(), plugins=[variant(rules_version=2)])
    with pytest.raises(RecordError, match="which is newer"):
        tablegame.from_text(new_with(second).to_text(), plugins=[first])
    with pytest.raises(RecordError, match="doesn't have the outcome and position"):
        tablegame.from_bytes(game.at(100).to_bytes(), plugins=[variant()])


def test_a_new_option_or_a_new_memory_leaves_old_records_readable():
    game = play_on(new_with(variant()), 50)
    later = variant(
        memory=[Memory.per_seat("bets", int, 0)],
        options=attrs.make_class("O", {"fast": attrs.field(default=False, type=bool)}, frozen=True),
    )
    assert tablegame.from_text(game.to_text(), plugins=[later]).events == game.events
    assert tablegame.from_bytes(game.to_bytes(), plugins=[later]).events == game.events


@pytest.mark.slow
def test_a_variant_adds_a_kind_of_move_to_keezen_and_places_pawns():
    @attrs.frozen
    class Recall(tablegame_keezen.Move):
        pass

    @hookimpl
    def add_moves():
        return [Recall("Q")]

    @hookimpl(wrapper=True)
    def apply_move(seat, move):
        state = yield
        if not isinstance(move, Recall):
            return state
        return state.with_pawns(seat, state.pawns[seat][:1] + state.pawns[seat][2:])

    house = variant(extends="keezen", hooks=[add_moves, apply_move])
    game = keezen("a0* a9|a7||", "Q 3", variants=["house"], plugins=[house])
    game.play(0, "recall Q")
    game.play(1, "2 a7-a9")
    assert game.position()["pawns"] == [["a0*"], ["a9"], [], []]
    assert game.position()["discard"] == ["Q", "2"]
    check_plugin(house, games=1, players=4, together_with=[])


def test_installed_lists_what_each_plugin_declares():
    declared = {plugin.name: plugin for plugin in tablegame.installed()}
    assert declared["rami"] is tablegame_rami.plugin
    assert declared["keezen-solo"].extends == "keezen"


def test_the_engine_names_no_game_and_no_game_names_a_variant():
    def text_of(folder):
        return " ".join(path.read_text("utf-8").lower() for path in folder.rglob("*.py"))

    assert re.findall(".*(?:keezen| rami).*", text_of(ROOT / "src")) == []
    for name in VARIANTS:
        ruleset = text_of(ROOT / "plugins" / f"tablegame_{name}")
        for other in (*VARIANTS[name], *HOUSE[name]):
            assert not re.search(rf"\b{other.replace('-', '[-_]')}\b", ruleset), other


def test_a_variant_gives_an_option_of_its_ruleset_another_default():
    house = variant(defaults={"limit": 30})
    game = play_on(new_with(house))
    assert (game.options["limit"], 30 <= max(game.outcome.scores) < 100) == (30, True)
    assert new_with(house, options={"limit": 100}).options["limit"] == 100
    assert tablegame.from_text(game.to_text(), plugins=[house]).outcome == game.outcome
    with pytest.raises(SetupError, match="each replaces the default of limit"):
        new_with(house, also=["rami-51"])
    for defaults, words in (({"limt": 1}, "did you mean 'limit'"), ({"limit": 0}, "must be 1 to")):
        with pytest.raises(PluginError, match=f"'house'.*{words}"):
            new_with(variant(defaults=defaults))


@pytest.mark.parametrize(("name", "plugins"), [("rami", []), ("keezen", []), ("pig", [pig])])
def test_a_memorys_label_stands_for_it_where_it_has_a_value(name, plugins):
    memory = [
        Memory.per_seat("bets", int, 5, shown="own", label="bets {value}"),
        Memory("rain", bool, True, shown="all", label="It rains"),
        Memory("snow", bool, False, shown="all", label="It snows"),
    ]
    plugins = [*plugins, variant(extends=name, memory=memory)]
    game = tablegame.new(name, variants=["house"], plugins=plugins)
    for shown in (game.show(1), game.picture(1)):
        assert (shown.count("bets"), "It rains" in shown, "It snows" in shown) == (1, True, False)
