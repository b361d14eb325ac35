"""Bots, the analysis, environments and schemas for a card game that has no hook for them."""

import re

import jsonschema
import numpy as np
import pytest
from pettingzoo.test import api_test

import tablegame as tg
from cards.dealt import PLUGINS, TABLES, at, started
from playing import play_on
from tablegame.pettingzoo import env

pytestmark = pytest.mark.filterwarnings("ignore:Observation:UserWarning")


def under_the_queen():
    """Anne's ace would take the queen of spades, and her 2 is safe."""
    trick = {"trick": [[], ["KS"], ["QS"], ["3S"]], "led": "S", "taken": [0, 5, 0, 0]}
    hands = "2S AS 2D | 5D 6D | 7D 8D | 9D 10D"
    return at("hearts", hands, totals=[60, 60, 60, 60], **trick)


@pytest.mark.parametrize("bot", ["casual", "greedy", "search"])
def test_a_bot_does_not_take_the_queen(bot):
    assert {str(tg.choose(under_the_queen(), 0, bot, seed=seed)) for seed in range(5)} == {
        "play 2S"
    }


def test_a_bot_asks_for_the_rank_that_a_seat_has_shown_itself_to_hold():
    game = at("go-fish", "7C 7D 7H | 7S 3C | 3D 3H 3S", turn=1, stock="")
    game.play(1, "ask 2 7")
    game.play(2, "ask 0 3")
    assert str(tg.choose(game, 0)) == "ask 1 7"


def test_greedy_chooses_alike_in_games_that_differ_only_in_secrets():
    for seed in range(4):
        game = play_on(started("hearts", seed), 9)
        seat = game.to_move[0]
        twins = [game.imagine(seat, seed=n) for n in range(2)]
        assert twins[0].position() != twins[1].position()
        assert tg.choose(twins[0], seat, "greedy") == tg.choose(twins[1], seat, "greedy")


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["casual", "greedy"])
def test_a_bot_takes_fewer_points_than_random_seats(bot):
    table = {"options": {"limit": 1}, "plugins": PLUGINS, "games": 60, "seed": 1, "rotate": True}
    share = tg.simulate("hearts", bots=[bot, "random", "random", "random"], **table).by_bot[bot]
    assert share.low > 0.3


def test_the_analysis_finds_a_blunder_and_gives_a_reason_from_the_steps():
    game = under_the_queen()
    game.play(0, "AS")
    (verdict,) = tg.analyse(game, 0)
    assert (verdict.verdict, verdict.best) == ("mistake", "play 2S")
    assert re.search(r"Anne gets 0\.\d points, against 13\.\d", verdict.reason)
    assert re.search(r"takes the trick 0\.\d times, against 1\.\d", verdict.reason)
    assert "de slag" in tg.analyse(game, 0, language="nl")[0].reason


@pytest.mark.slow
def test_the_analysiss_chance_is_that_of_matches_played_to_the_end():
    game = under_the_queen()
    wins = 0
    for seed in range(1000):
        (twin := game.imagine(0, seed=seed)).play(0, "2S")
        wins += 0 in play_on(twin, seed=seed).outcome.winners
    game.play(0, "2S")
    chances = [tg.analyse(game, 0, seed=seed)[0].chance for seed in range(20)]
    assert sum(chances) / 20 == pytest.approx(wins / 1000, abs=0.06)


@pytest.mark.parametrize("table", TABLES)
def test_pettingzoos_own_test_passes(table):
    api_test(env(**TABLES[table], plugins=PLUGINS), num_cycles=60)


def test_an_action_means_one_move_and_seats_count_from_the_agent():
    table, meanings = env("go-fish", players=3, plugins=PLUGINS), {}
    table.reset(seed=1)
    for agent in table.agent_iter(60):
        seat, moves = int(agent[-1]), table.moves(agent)
        for action, move in moves.items():
            meaning = (move.seat - seat) % 3, move.rank
            assert meanings.setdefault(action, meaning) == meaning
        table.step(max(moves, default=None))
    assert len(meanings) > 15


def test_an_observation_tells_hands_apart_and_holds_no_secret():
    table = env("hearts", plugins=PLUGINS)

    def seen(hands):
        table.game = at("hearts", hands)
        return table.observe("player_0")["observation"]

    assert np.array_equal(seen("2H | 3C | 4C | 5C"), seen("2H | 9S | 4D | 5C"))
    assert not np.array_equal(seen("2H | 3C | 4C | 5C"), seen("3H | 3C | 4C | 5C"))


@pytest.mark.parametrize("table", TABLES)
def test_the_schemas_fit_and_allow_nothing_else(table):
    game = play_on(started(table), 70)
    schemas = tg.schema(game.ruleset, variants=game.variants, plugins=PLUGINS)
    checks = {key: jsonschema.Draft202012Validator(one) for key, one in schemas.items()}
    moves = [event.move.to_data() for event in game.events if isinstance(event, tg.Moved)]
    for key, some in {
        "view": [game.view(0), game.view(None)],
        "move": moves,
        "feed_entry": game.feed(0)[:25],
    }.items():
        assert all(map(checks[key].is_valid, some))
        assert not checks[key].is_valid(some[-1] | {"stray": 1})
    assert not checks["feed_entry"].is_valid(game.feed(0)[0] | {"effects": [{"type": "stray"}]})
