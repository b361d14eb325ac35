"""A figure comes with an error that holds, and a reason says what the playouts showed."""

import re
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

import tablegame
from playing import keezen, rami
from plugins.making import variant
from tablegame._game import log_of
from tablegame._studies.analysis.analyse import judge_batch
from tablegame._studies.analysis.outlook import outlook_of
from tablegame._studies.estimates import students_t

RECORDS = Path(__file__).parent / "records"


def gift_made(place):
    """Chris's gift at move 230, as the first to the last of the four."""
    whole = tablegame.load(RECORDS / "gift.txt")
    first = next(n for n in range(229, 0, -1) if "give" not in str(whole.events[n - 1]))
    gifts = [event for event in whole.events[first : first + 4] if event.seat != 2]
    game = whole.at(first)
    for event in [*gifts[:place], whole.events[229]]:
        game.play(event.seat, event.move)
    return game


def last_verdict(game, seed):
    return judge_batch(game, seed, (game.events[-1].seat, [game.version - 1]))[0]


def test_a_gift_is_never_sound_in_one_order_or_seed_and_a_mistake_in_another():
    verdicts = [last_verdict(gift_made(place), seed) for place in (0, 3) for seed in range(3)]
    assert not {"sound", "mistake"} <= {one.verdict for one in verdicts}
    assert min(min(one.error, one.chance_error) for one in verdicts) > 0
    for alike in verdicts[:3], verdicts[3:]:
        lows, highs = ([v.chance + way * v.chance_error for v in alike] for way in (-1, 1))
        assert max(lows) < min(highs)


@pytest.mark.slow
def test_the_errors_of_a_gift_hold_against_games_played_to_the_end():
    game, wins = gift_made(2), []
    before, move = game.at(game.version - 1), game.events[-1].move
    for seed in range(600):
        (guess := before.imagine(2, seed=seed)).play(2, move)
        while not guess.over:
            guess.play(guess.to_move[0], tablegame.choose(guess, guess.to_move[0]))
        wins.append(2 in guess.outcome.winners)
    verdicts = [last_verdict(game, seed) for seed in range(20)]
    assert sum(abs(one.chance - fmean(wins)) <= one.chance_error for one in verdicts) >= 18


def test_a_reason_names_no_threat_that_only_a_discarded_card_could_make():
    game = tablegame.load(RECORDS / "dead-king.txt")
    verdicts = [tablegame.analyse(game, seed=seed)[0] for seed in range(5)]
    assert not any(re.search("in front|side loses", one.reason) for one in verdicts)
    assert sum("the opponents lose 0." in one.reason for one in verdicts) >= 2


def test_a_reason_says_how_often_a_pawn_is_captured():
    game = keezen("c12|c8 c9 c10||", "3 Q", hands=[["3", "Q"], *[["2", "5", "6", "8", "9"]] * 3])
    best, other = tablegame.advise(game, 0, seed=0)
    found = re.search(r"side loses (?:a pawn .*? )?([\d.]+) .*against ([\d.]+) \(±", other.reason)
    assert best.move == "Q c12-d8" and float(found[1]) < float(found[2])


def test_a_variant_adds_a_count_of_its_own_to_the_reasons():
    @tablegame.hookimpl
    def count_playout(states, seat):
        clause = "{seat:name} is soon in credit by {better}, against {played}"
        return {clause: 1000 * (not states[0].hands[seat]) - states[-1].totals[seat]}

    house = variant(hooks=[count_playout])
    game = rami(
        "7H 8H 9H",
        other="KS 2C",
        melds=["KC KD KH"],
        totals=[80, 90],
        variants=["house"],
        plugins=[house],
    )
    game.play(0, "pass")
    assert "Seat 0 is soon in credit by 920.0, against -" in tablegame.analyse(game, 0)[0].reason


@pytest.mark.parametrize(
    "count", [{"tolls": 1}, {"{name} {better} {played}": 1}, {"{better} {played}": "1"}]
)
def test_a_faulty_count_names_its_hook(count):
    @tablegame.hookimpl
    def count_playout():
        return count

    game = rami("7H 8H 9H", variants=["house"], plugins=[variant(hooks=[count_playout])])
    game.play(0, "pass")
    with pytest.raises(tablegame.PluginError, match=r"'house'.* count_playout must give numbers"):
        tablegame.analyse(game, 0)


def test_a_foresight_that_states_no_errors_gets_wide_ones():
    @tablegame.hookimpl
    def foresee():
        return lambda state, seat, moves, random: 0.5

    game = rami("7H 8H 9H KD", variants=["house"], plugins=[variant(hooks=[foresee])])
    game.play(0, "pass")
    (verdict,) = tablegame.analyse(game, 0)
    assert (verdict.chance, verdict.verdict) == (0.5, "unclear")
    assert verdict.chance_error >= 0.12 and verdict.error >= 0.06


@pytest.mark.parametrize("players", [2, 3])
def test_the_quick_futures_of_rami_end_as_the_rules_end_them(players):
    now = log_of(tablegame.new("rami", players=players, seed=1)).now
    futures, dice = outlook_of(now.rules).foresee, Random(0)
    for _ in range(50):
        totals = tuple(dice.randrange(100) for _ in range(players))
        state = now.state.replace(phase="deal", totals=totals, dealer=dice.randrange(players))
        picks = [dice.random() for _ in range(99)]
        ends = [end(state, 1, picks) for end in (futures._by_totals_alone, futures._to_the_end)]
        assert len({(end.totals, end.round, end.phase) for end in ends}) == 1


@pytest.mark.parametrize(("count", "t"), [(4, 3.182), (7, 2.447), (16, 2.131), (200, 1.972)])
def test_few_samples_get_students_wider_interval(count, t):
    assert students_t(count) == pytest.approx(t, rel=0.02)
