import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tablegame
from playing import TABLES, VARIANTS
from tablegame.pettingzoo import env

# PettingZoo advises against dictionaries as observations, except in its own masked games.
pytestmark = pytest.mark.filterwarnings("ignore:Observation:UserWarning")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_pettingzoos_own_tests_pass(name, variants):
    api_test(env(name, variants=variants), num_cycles=30)
    seed_test(lambda: env(name, variants=variants), num_cycles=10)


@pytest.mark.parametrize("name", VARIANTS)
def test_the_mask_is_the_legal_moves_and_the_winners_are_rewarded(name):
    table = env(name, players=4, variants=VARIANTS[name][::2])
    table.reset(seed=1)
    dice, rewards = np.random.default_rng(1), {}
    for agent in table.agent_iter():
        observation, rewards[agent], over, _, _ = table.last()
        actions = np.flatnonzero(observation["action_mask"])
        moves = table.moves(agent)
        assert sorted(moves) == list(actions)
        assert set(moves.values()) == set(table.game.legal_moves(int(agent[-1])))
        table.step(None if over else dice.choice(actions))
    winners = table.game.outcome.winners
    assert rewards == {f"player_{seat}": 1 if seat in winners else -1 for seat in range(4)}


@pytest.mark.parametrize("cousin", ["dog", "tock"])
def test_in_a_cousin_only_a_split_between_two_colours_needs_a_spare_action(cousin):
    table = env("keezen", variants=[cousin])
    table.reset(seed=1)
    dice, most = np.random.default_rng(1), 0
    for agent in table.agent_iter(1500):
        moves, spare = table.moves(agent), table.action_space(agent).n - 1024
        pawns = table.game.view(0)["pawns"]
        colours = {s.rstrip("*"): colour for colour, squares in enumerate(pawns) for s in squares}
        for action, move in moves.items():
            legs = getattr(move, "legs", ())
            assert (action >= spare) == (len({colours[leg.origin] for leg in legs}) > 1), move
        most = max(most, len(moves))
        table.step(dice.choice(list(moves)) if moves else None)
    assert most > 20


def test_a_masked_action_is_refused():
    table = env("keezen")
    with pytest.raises(tablegame.IllegalMove, match="mask"):
        table.step(0)


def play_some(table, steps):
    seen = []
    for _ in table.agent_iter(steps):
        observation = table.last()[0]
        seen.append([part.tolist() for part in observation.values()])
        table.step(np.flatnonzero(observation["action_mask"])[-1])
    return seen


@pytest.mark.parametrize("name", VARIANTS)
def test_an_environment_pickles_in_mid_game_and_goes_on_alike(name):
    table = env(name, variants=VARIANTS[name], with_memory=True)
    table.reset(seed=1)
    play_some(table, 9)
    again = pickle.loads(pickle.dumps(table))
    assert play_some(again, 90) == play_some(table, 90)
    table.reset(), again.reset()
    assert again.game.events == table.game.events


def test_truncated_agents_step_with_none_and_leave():
    table = env("keezen")
    play_some(table, 5)
    table.truncations = dict.fromkeys(table.agents, True)
    for _ in table.agent_iter(9):
        table.step(None)
    assert (table.agents, table.game.over) == ([], False)


@pytest.mark.parametrize("leaver", ["player_0", "player_1"])
def test_when_one_agent_is_truncated_the_others_follow(leaver):
    table = env("rami")
    table.reset(seed=1)
    table.truncations[leaver] = True
    for _ in table.agent_iter(9):
        observation, _, _, truncated, _ = table.last()
        table.step(None if truncated else np.flatnonzero(observation["action_mask"])[0])
    assert table.agents == []


def test_memory_is_observed_only_on_request_and_from_the_observers_seat():
    usual, table = (env("rami", variants=["rami-51"], with_memory=flag) for flag in (False, True))
    size = usual.observation_space("player_0")["observation"].shape[0]
    assert size == env("rami").observation_space("player_0")["observation"].shape[0]
    position = table.game.position() | {"opened": [True, False], "reshuffled": True}
    table.game = tablegame.new("rami", variants=["rami-51"], position=position)
    remembered = [table.observe(agent)["observation"][size:].tolist() for agent in table.agents]
    assert remembered == [[1, 0, 0.5, 1], [0, 1, 0.5, 1]]
