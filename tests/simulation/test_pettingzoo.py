import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tablegame
from playing import TABLES, VARIANTS
from tablegame.pettingzoo import env

# PettingZoo advises against dictionaries as observations, except in its own masked games.
pytestmark = pytest.mark.filterwarnings("ignore:Observation:UserWarning")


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
