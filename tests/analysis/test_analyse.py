"""Verdicts on choices. How often they are right is measured by `benchmarks/analysis.py`."""

import json
import re

import pytest

import misere
import pig
import tablegame
from playing import TABLES, keezen, played, rami
from plugins.making import new_with, variant
from processes import cli
from tablegame._game import log_of
from tablegame._show.verdicts import shown_verdicts
from tablegame._studies.analysis.outlook import outlook_of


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
    assert verdict.reason.startswith("The better move doesn't send Seat 0's pawn back")
    assert "capture" not in [effect["type"] for effect in game.at(0).preview(0, verdict.best)]


def test_not_going_out_is_a_mistake_and_going_out_is_not():
    def verdict_on(move):
        game = rami("7H 8H 9H", other="KS 2C", melds=["KC KD KH"], totals=[80, 90])
        game.play(0, move)
        return tablegame.analyse(game, 0)[0]

    assert (verdict_on("pass").verdict, verdict_on("pass").best) == ("mistake", "meld 7H 8H 9H")
    assert verdict_on("pass").reason.startswith("The better move goes out at once")
    sound = verdict_on("meld 7H 8H 9H")
    assert (sound.verdict, sound.loss, sound.best, sound.reason) == ("sound", 0, sound.move, "")


@pytest.mark.parametrize(("language", "words"), [("fr", "ne renvoie pas"), ("nl", "De betere zet")])
def test_the_reason_is_in_the_readers_language(language, words):
    assert words in tablegame.analyse(thrown_away(), 0, language=language)[0].reason


def played_out(game, move, games=300):
    """How often the seat to move wins, by the public means alone."""
    seat, wins = game.to_move[0], 0
    for seed in range(games):
        guess = game.imagine(seat, seed=seed)
        guess.play(seat, move)
        while not guess.over:
            guess.play(guess.to_move[0], tablegame.choose(guess, guess.to_move[0]))
        wins += seat in guess.outcome.winners
    return wins / games


@pytest.mark.parametrize(
    ("table", "least", "most"),
    [
        ({"totals": [95, 20], "variants": ["rachat"], "buybacks": [0, 1]}, 0.3, 0.9),
        ({"totals": [0, 70], "variants": ["rami-rounds"], "round": 5}, 0.99, 1),
        ({"totals": [40, 30], "variants": ["rami-rounds"], "round": 4}, 0.1, 0.9),
    ],
    ids=["a buy-back to come", "the last round", "the last but one"],
)
@pytest.mark.slow
def test_the_chance_is_that_of_the_rules_in_force(table, least, most):
    game = tablegame.new("rami", seed=4, variants=table["variants"])
    position = game.position() | {key: value for key, value in table.items() if key != "variants"}
    game = tablegame.new("rami", variants=table["variants"], position=position)
    seat = game.to_move[0]
    real = played_out(game, move := tablegame.choose(game, seat))
    game.play(seat, move)
    said = [tablegame.analyse(game, seat, seed=seed)[0] for seed in range(10)]
    assert least <= (real if seat == 0 else 1 - real) <= most
    assert sum(one.chance for one in said) / 10 == pytest.approx(real, abs=0.1)
    assert sum(abs(one.chance - real) <= one.chance_error for one in said) >= 9


def test_nothing_is_given_up_in_a_match_that_is_already_won():
    game = rami("7H 8H 9H", totals=[0, 70], round=5, variants=["rami-rounds"])
    game.play(0, "pass")
    (verdict,) = tablegame.analyse(game, 0)
    assert (verdict.chance, verdict.loss, verdict.best) == (1, 0, "pass")


def test_where_one_round_cannot_stand_for_another_play_goes_on_to_the_end():
    @tablegame.hookimpl(wrapper=True)
    def score_round(state):
        return tuple(state.round * points for points in (yield))

    def foresees(*variants):
        return outlook_of(log_of(new_with(*variants, options={"limit": 30})).now.rules).foresee

    assert foresees() and not foresees(variant(hooks=[score_round]))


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


@pytest.mark.slow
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
    assert "5 d8-d13" in shown and "Clear mistakes: 1." in shown and "The better move" in shown
    (verdict,) = tablegame.analyse(game, 0)
    assert f" {verdict.chance:.0%} ± " in shown
    found = json.loads(cli("analyse", "a.tgr", "--seat", "Seat 0", "--seed", 3, "--json").stdout)
    assert found["moves"] == [verdict.to_data() for verdict in tablegame.analyse(game, 0, seed=3)]


@pytest.mark.slow
def test_the_command_names_each_seats_costliest_mistakes_first():
    played("keezen", 60, players=["Anne", "Bruno", "Chris", "Daan"]).save("a.tgr")
    rows = re.findall(r"(?m)^([A-Z]\w+) +\d+ .* (\d+\.\d)% ±", cli("analyse", "a.tgr").stdout)
    assert len(rows) > len({name for name, _ in rows}) > 1
    assert rows == sorted(rows, key=lambda row: (row[0], -float(row[1])))


def test_the_page_never_describes_the_better_move_as_it_does_the_one_played():
    game = keezen("a3 a8 b1|||", "5")
    game.play(0, "5 b1-b6")
    verdict = tablegame.Verdict(1, 0, "5 b1-b6", "5 a8-a13", 0.5, 0.1, 0.01, "mistake", "Why not.")
    shown = shown_verdicts(log_of(game), [verdict], None)[0]["compared"]["en"]
    assert (shown["best"]["label"], shown["reason"]) == (
        f"{game.narrate(0)[0]} (5 a8-a13)",
        "Why not.",
    )
