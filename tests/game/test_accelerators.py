"""An accelerator changes nothing but speed."""

import random
import shutil
from pathlib import Path

import attrs
import pytest

import tablegame
from playing import ROOT, TABLES, played, stock_return
from plugins.making import altered_pig
from processes import python
from tablegame._game import log_of
from tablegame.testing import LawBroken, check_plugin
from tablegame.testing._agreement import check_shortcuts


def play_side_by_side(game, moves, seed):
    dice = random.Random(seed)
    while not game.over and game.version < moves:
        now, seat = log_of(game).now, dice.choice(game.to_move)
        quick, plain, legal = now.rules.hooks, now.rules.plain_hooks, game.legal_moves(seat)
        listed = list(plain.list_moves(now.state, seat))
        assert list(quick.list_moves(now.state, seat)) == listed, game.position()
        for move in dice.sample(legal, min(3, len(legal))):
            assert not quick.is_listed(now.state, seat, move) or move in listed
            made = quick.apply_move(now.state, seat, move)
            assert made == plain.apply_move(now.state, seat, move), (game.position(), move)
        check_shortcuts(log_of(game), seat, dice.sample(legal, min(3, len(legal))), dice)
        game.play(seat, tablegame.choose(game, seat, dice.choice(["random", "greedy"]), seed=1))


@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_the_accelerator_and_the_rules_agree_at_every_move(name, variants):
    options = stock_return(name, variants, len(variants))
    game = tablegame.new(name, players=4, variants=variants, options=options, seed=len(variants))
    play_side_by_side(game, 400, seed=1)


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
