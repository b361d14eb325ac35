"""Verdicts on choices. How often they are right is measured by `benchmarks/analysis.py`."""

import json

import pytest

import misere
import pig
import tablegame
from playing import TABLES, keezen, played, rami
from processes import cli


def thrown_away(others=(["2"], ["3"], ["5"]), **table):
    """Seat 0 captures its own pawn, which was three squares from home."""
    game = keezen("d8 d13|b5|c4|d2", "5 2", hands=[["5", "2"], *others], **table)
    game.play(0, "5 d8-d13")
    return game


def test_throwing_a_pawn_away_is_a_mistake_and_the_better_move_is_named():
    game = thrown_away()
    (verdict,) = tablegame.analyse(game, 0)
    assert (verdict.version, verdict.move, verdict.verdict) == (1, "5 d8-d13", "mistake")
    assert verdict.loss > verdict.error > 0
    assert "capture" not in [effect["type"] for effect in game.at(0).preview(0, verdict.best)]


def test_not_going_out_is_a_mistake_and_going_out_is_not():
    def verdict_on(move):
        game = rami("7H 8H 9H", other="KS 2C", melds=["KC KD KH"], totals=[80, 90])
        game.play(0, move)
        return tablegame.analyse(game, 0)[0]

    assert (verdict_on("pass").verdict, verdict_on("pass").best) == ("mistake", "meld 7H 8H 9H")
    assert (verdict_on("meld 7H 8H 9H").verdict, verdict_on("meld 7H 8H 9H").loss) == ("sound", 0)


def test_games_that_differ_in_hidden_cards_get_the_same_verdicts_for_a_seed():
    one, twin = thrown_away(), thrown_away([["K"], ["J"], ["7"]])
    assert tablegame.analyse(one, 0, seed=5) == tablegame.analyse(twin, 0, seed=5)
    assert tablegame.analyse(one, 0, seed=5) != tablegame.analyse(one, 0, seed=6)


def test_what_a_seat_learns_later_changes_no_verdict():
    def verdict_with(stock):
        game = rami("7H 8H KD", stock=stock, phase="swap")
        game.play(0, "swap KD stock")
        game.play(0, "pass")
        return tablegame.analyse(game, 0)[0]

    assert verdict_with(["9H", "4D"]) == verdict_with(["QC", "4D"])


def test_only_real_choices_are_judged_and_the_jobs_change_nothing():
    game, told = played("rami", 16), []
    verdicts = tablegame.analyse(game, progress=lambda *count: told.append(count))
    choices = [
        version + 1
        for version, event in enumerate(game.events[2:], 2)
        if len(game.at(version).legal_moves(event.seat)) > 1
    ]
    assert [verdict.version for verdict in verdicts] == choices
    assert told[-1] == (len(choices), len(choices)) and len(choices) < 16
    assert tablegame.analyse(game, jobs=2) == verdicts
    assert tablegame.analyse(game, 1) == [verdict for verdict in verdicts if verdict.seat == 1]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_any_variants_can_be_analysed(name, variants):
    game = played(name, 30, variants=variants)
    verdicts = tablegame.analyse(game, 0)
    assert verdicts
    for verdict in verdicts:
        assert 0 <= verdict.chance <= verdict.chance + verdict.loss <= 1.0001
        assert game.at(verdict.version - 1).parse(0, verdict.best)


def test_under_misere_going_out_is_the_mistake():
    table = {"variants": ["misere"], "plugins": [misere], "options": {"limit": 20}}
    game = rami("7H 8H 9H", other="KS QS", totals=[15, 10], **table)
    game.play(0, "meld 7H 8H 9H")
    (verdict,) = tablegame.analyse(game, 0)
    assert (verdict.best, verdict.verdict) == ("pass", "mistake")
    assert verdict.chance < 0.2


def test_a_game_without_imagine_says_so():
    with pytest.raises(tablegame.SetupError, match="no imagine hook"):
        tablegame.analyse(played("pig", 4, plugins=[pig]))


def test_the_command_names_the_mistakes_or_gives_every_verdict_as_json():
    (game := thrown_away()).save("a.tgr")
    shown = cli("analyse", "a.tgr").stdout
    assert "5 d8-d13" in shown and "Clear mistakes: 1." in shown
    found = json.loads(cli("analyse", "a.tgr", "--seat", "Seat 0", "--seed", 3, "--json").stdout)
    assert found["moves"] == [verdict.to_data() for verdict in tablegame.analyse(game, 0, seed=3)]
