"""Advice on a position, and the hints that are made the same way."""

import json

import pytest

import misere
import pig
import tablegame
from playing import TABLES, keezen, played, rami
from processes import cli
from records.onlooker import REAL
from tablegame._studies.analysis.advising import hint


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr("tablegame._studies.analysis.advising._WORK_FOR_ADVICE", 20_000)


def near_home(others=(["2"], ["3"], ["5"])):
    return keezen("d8 d13|b5|c4|d2", "5 2", hands=[["5", "2"], *others])


def can_go_out(**table):
    return rami("7H 8H 9H", other="KS 2C", melds=["KC KD KH"], totals=[80, 90], **table)


def test_every_move_is_ranked_with_its_chance_error_and_reason(brief):
    advice = tablegame.advise(game := near_home(), 0, seed=1)
    assert sorted(one.move for one in advice) == sorted(map(str, game.legal_moves(0)))
    assert [one.chance for one in advice] == sorted((one.chance for one in advice), reverse=True)
    assert all(0 < one.error < 0.2 and one.reason for one in advice)
    best, *_, worst = advice
    assert (worst.move, best.loss) == ("5 d8-d13", 0)
    assert worst.loss == pytest.approx(best.chance - worst.chance, abs=0.001)
    assert worst.loss > worst.loss_error and "doesn't send Seat 0's pawn back" in worst.reason


def test_advice_goes_by_what_the_seat_knows_and_by_its_seed(brief):
    one, twin = near_home(), near_home([["K"], ["J"], ["7"]])
    assert tablegame.advise(one, 0, seed=5) == tablegame.advise(twin, 0, seed=5)
    assert tablegame.advise(one, 0, seed=5) != tablegame.advise(one, 0, seed=6)
    assert hint(one, 0) == hint(twin, 0)


def test_advice_and_hints_follow_a_house_rule(brief):
    table = {"variants": ["misere"], "plugins": [misere], "options": {"limit": 20}}
    backwards = rami("7H 8H 9H", other="KS QS", totals=[15, 10], **table)
    for game, move in (can_go_out(), "meld 7H 8H 9H"), (backwards, "pass"):
        assert tablegame.advise(game, 0, seed=0)[0].move == str(hint(game, 0)) == move


def test_the_only_move_has_its_chance_too(brief):
    (only,) = tablegame.advise(keezen("a3|||", "5"), 0, language="nl")
    assert (only.move, only.reason, 0 < only.chance < 1) == (
        "5 a3-a8",
        "Het is de enige zet.",
        True,
    )


def test_of_many_moves_the_best_sixteen_are_given(brief):
    game = keezen("a3 a12 b7 c1|||", "7")
    assert len(game.legal_moves(0)) > 16 == len({one.move for one in tablegame.advise(game, 0)})


@pytest.mark.slow
@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_any_variants_get_advice(brief, name, variants):
    game = played(name, 30, variants=variants)
    for one in tablegame.advise(game, seat := game.to_move[0], seed=0):
        assert game.parse(seat, one.move) and 0 <= one.chance <= 1


@pytest.mark.parametrize(
    ("game", "seat", "error", "words"),
    [
        (near_home, 1, tablegame.UsageError, "Seat 1 isn't to move"),
        (near_home, 9, tablegame.TablegameError, "no seat 9"),
        (lambda: played("keezen"), 0, tablegame.UsageError, "the game is over"),
        (lambda: played("pig", 4, plugins=[pig]), 0, tablegame.SetupError, "no imagine hook"),
        (
            lambda: tablegame.load(REAL / "result-only.txt"),
            0,
            tablegame.UsageError,
            "only a result",
        ),
        (lambda: "a.txt", 0, tablegame.UsageError, "advise takes a game"),
    ],
)
def test_where_there_is_no_advice_the_error_says_why(game, seat, error, words):
    with pytest.raises(error, match=words):
        tablegame.advise(game(), seat)


def test_a_hand_that_the_record_does_not_know_gets_no_advice():
    game = tablegame.load(REAL / "rami.txt").at(2)
    with pytest.raises(tablegame.UsageError, match="doesn't have all of"):
        tablegame.advise(game, game.to_move[0])


def test_the_command_ranks_the_moves_of_a_bare_position_where_analyse_has_none_to_judge():
    (game := can_go_out()).save("a.txt")
    assert "tablegame advise" in cli("analyse", "a.txt").stdout
    lines = cli("advise", "a.txt").stdout.splitlines()
    assert lines[3].startswith("meld 7H 8H 9H") and "goes out at once" in lines[4]
    game.play(0, "pass")
    game.save("a.txt")
    found = json.loads(cli("advise", "a.txt", "--to", 0, "--seat", "Seat 0", "--json").stdout)
    assert found["moves"] == [one.to_data() for one in tablegame.advise(game.at(0), 0, seed=0)]
