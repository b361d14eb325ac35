"""An accelerator changes nothing but speed."""

import importlib
import random
import shutil
from pathlib import Path

import attrs
import pytest

import deuces_wild
import tablegame
import tablegame_keezen as keezen
from playing import EXAMPLES, ROOT, TABLES, play_on, played, rami, stock_return
from plugins.making import altered_pig, new_with, variant
from processes import python
from release.surface import bundled_plugins
from tablegame import hookimpl
from tablegame._core.accelerator import accelerate, accelerator_of
from tablegame._core.rules import Rules
from tablegame._game import log_of
from tablegame.testing import LawBroken, check_plugin
from tablegame.testing._agreement import check_accelerator
from tablegame.testing._verdict import Breach
from tablegame_keezen._fast import playing


def play_side_by_side(game, moves, seed):
    dice = random.Random(seed)
    while not game.over and game.version < moves:
        now, seat = log_of(game).now, dice.choice(game.to_move)
        rules, legal = now.rules, game.legal_moves(seat)
        tried, listed = dice.sample(legal, min(3, len(legal))), rules.list_moves(now.state, seat)
        assert all(move in listed for move in tried if rules.is_listed(now.state, seat, move))
        check_accelerator(log_of(game), seat, tried, dice)
        game.play(seat, tablegame.choose(game, seat, dice.choice(["random", "greedy"]), seed=1))


@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_the_accelerator_and_the_rules_agree_at_every_move(name, variants):
    options = stock_return(name, variants, len(variants))
    game = tablegame.new(name, players=4, variants=variants, options=options, seed=len(variants))
    play_side_by_side(game, 400, seed=1)


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.slow
def test_they_agree_under_each_example(name):
    example = importlib.import_module(name)
    table = {"variants": [example.plugin.name], "plugins": [example]}
    play_side_by_side(tablegame.new(example.plugin.extends, seed=3, **table), 200, seed=2)


@hookimpl(wrapper=True, specname="is_closed")
def no_passing_a_leader(state, colour, square, landing):
    owner = state.colour_at(square)
    is_ahead = owner is not None and len(state.pawns[owner]) > len(state.pawns[colour])
    return (yield) or (is_ahead and not landing)


@hookimpl(wrapper=True, specname="is_closed")
def guards_give_way_late(state, square):
    return (yield) and not (state.deal == 3 and state.is_guard(square))


@hookimpl(wrapper=True, specname="card_actions")
def jacks_swap_any_two(card):
    usual = yield
    return [keezen.Swaps(any_colour=True)] if card == "J" else usual


@hookimpl(wrapper=True, specname="resolve_move")
def jacks_swap_guards(state, seat, move):
    steps = yield
    if isinstance(move, keezen.Swap) and getattr(steps, "code", None) == "guard":
        owners = state.colour_at(move.own), state.colour_at(move.other)
        if owners[0] != owners[1] and not any(map(keezen.is_home, (move.own, move.other))):
            swapped = keezen.Swapped(owners[0], move.own, owners[1], move.other)
            return [keezen.Played(seat, move.card), swapped, keezen.TurnEnded(seat)]
    return steps


@pytest.mark.parametrize("also", [[], ["dog"], ["tock", "keezen-bounce"]], ids=str)
@pytest.mark.parametrize(
    "hook", [no_passing_a_leader, guards_give_way_late, jacks_swap_any_two, jacks_swap_guards]
)
def test_they_agree_under_rules_that_read_more_than_the_board_or_lift_a_refusal(hook, also):
    game = new_with(variant(extends="keezen", hooks=[hook]), name="keezen", also=also)
    play_side_by_side(play_on(game, 80), 200, seed=4)


def test_they_agree_where_a_wild_card_comes_twice():
    table = {"variants": ["deuces-wild", "rami-51"], "plugins": [deuces_wild]}
    play_side_by_side(rami("2C 2C 2H 5H 6H 9S 9D KC", other="KS", **table), 12, seed=1)


@pytest.mark.parametrize("plugin", bundled_plugins(), ids=lambda plugin: plugin.name)
def test_each_bundled_set_up_gets_its_games_whole_accelerator(plugin, monkeypatch):
    name = getattr(plugin, "extends", plugin.name)
    game = tablegame.new(name, variants=[] if plugin.name == name else [plugin.name])
    rules = Rules(log_of(game).now.rules.agreement)
    monkeypatch.delenv("TABLEGAME_ACCELERATORS", raising=False)
    accelerate(rules)
    for hook in ("list_moves", "is_listed", "resolve_move", "apply_move"):
        answer = rules.calls.own(hook)
        assert answer.__module__.startswith(
            (f"tablegame_{name}._fast", "tablegame._core.accelerator")
        )
    assert rules.ratings != rules._rate_each
    sieves = {plugin: sieve.func.__module__ for plugin, sieve in rules.sieves}
    assert (sieves.get("rami-51") == "tablegame._core.accelerator") == (plugin.name == "rami-51")


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_example_switches_off_an_answer_that_it_leaves_alone(name, monkeypatch):
    example = importlib.import_module(name)
    game = tablegame.new(example.plugin.extends, variants=[example.plugin.name], plugins=[example])
    rules = log_of(game).now.rules
    monkeypatch.delenv("TABLEGAME_ACCELERATORS", raising=False)
    offered = accelerator_of(rules.ruleset, rules)
    assert offered.list_moves and offered.resolve_move and offered.rate_moves
    assert offered.apply_move or name == "places"  # whose game has an end of its own


@pytest.mark.parametrize(
    ("name", "also"), [("rami", []), ("rami", ["rami-51"]), ("keezen", []), ("keezen", ["dog"])]
)
def test_follow_move_is_asked_the_same_question_with_and_without_the_accelerator(name, also):
    asked = []

    @hookimpl
    def follow_move(state, seat, move, steps):
        asked.append((state, seat, move, list(steps)))

    game = new_with(variant(extends=name, hooks=[follow_move]), name=name, also=also)
    rule_book = Rules(log_of(game).now.rules.agreement)
    while not game.over and game.version < 200:
        state, seat = log_of(game).now.state, game.to_move[0]
        game.play(seat, move := tablegame.choose(game, seat, "casual", seed=game.version))
        ours = asked[-1]
        rule_book.apply_move(state, seat, move)
        assert ours == asked[-1]


def test_the_comparison_sees_keezens_last_move(monkeypatch):
    monkeypatch.delenv("TABLEGAME_ACCELERATORS", raising=False)
    usual = playing._with_move
    monkeypatch.setattr(playing, "_with_move", lambda *fields: usual(*fields[:-2], None, ""))
    game = new_with(variant(extends="keezen"), name="keezen")
    with pytest.raises(Breach, match="two different states"):
        play_side_by_side(game, 20, seed=1)


def test_greedy_cannot_see_a_hidden_memory_through_a_moves_steps():
    secret = tablegame.Memory("secret", bool, False)

    @hookimpl(wrapper=True)
    def resolve_move(state, seat, move):
        steps = yield
        return steps[:1] if secret.get(state) and getattr(move, "card", None) == "2H" else steps

    table = {"variants": ["house"], "plugins": [variant(hooks=[resolve_move], memory=[secret])]}
    games = [rami("2H 9C KD", phase="swap", secret=value, **table) for value in (False, True)]
    assert len({tablegame.choose(game, 0, "greedy") for game in games}) == 1


def test_without_their_accelerators_the_games_play_the_same(tmp_path):
    for name in ("tablegame_rami", "tablegame_keezen"):
        shutil.copytree(ROOT / "plugins" / name, name, ignore=shutil.ignore_patterns("_fast"))
    program = (
        "import sys, tablegame_rami; from playing import played;"
        "print(*(played(name, 150).to_text() for name in ('rami', 'keezen')), sep='', end='');"
        f"assert tablegame_rami.__file__.startswith({str(tmp_path)!r});"
        "assert not any('._fast' in name for name in sys.modules)"
    )
    expected = played("rami", 150).to_text() + played("keezen", 150).to_text()
    assert python(program, env={"PYTHONPATH": str(ROOT / "tests")}) == expected


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("list_moves=lambda state, seat: [pig.Hold(), pig.Roll()]", "lists other moves"),
        (
            "apply_move=lambda s, seat, m: pig.apply_move(s.replace(at_stake=50), m)",
            "two different",
        ),
    ],
)
def test_the_kit_catches_an_accelerator_that_disagrees(fault, words, monkeypatch, tmp_path):
    module = f"quick_{fault[:4]}"
    Path(f"{module}.py").write_text(
        f"import pig, tablegame\naccelerator = lambda setup: tablegame.Accelerator({fault})"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.delenv("TABLEGAME_ACCELERATORS", raising=False)
    with pytest.raises(LawBroken, match=f"law 6.*{words}"):
        check_plugin(altered_pig(accelerator=module))
    monkeypatch.setenv("TABLEGAME_ACCELERATORS", "off")
    check_plugin(altered_pig(accelerator=module), games=1)


def test_a_replacer_takes_fields_by_position():
    @attrs.frozen
    class State(tablegame.State):
        one: int
        other: int

    assert tablegame.Accelerator.replacer(State, "other")(State(None, 1, 2), 3) == State(None, 1, 3)
    with pytest.raises(TypeError, match="no field 'otter'"):
        tablegame.Accelerator.replacer(State, "otter")
