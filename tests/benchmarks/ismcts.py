"""`search` against OpenSpiel's ISMCTS with random rollouts, at equal processor time.

For each choice ISMCTS gets as many simulations as its share of the time allows, and at least two.
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import tablegame

sys.path.append(str(Path(__file__).parents[2] / "docs/examples"))
import openspiel_game


def by_ismcts(game, simulations, dice):
    spiel = openspiel_game.spiel_game(game)
    evaluator = mcts.RandomRolloutEvaluator(1, dice)
    bot = ismcts.ISMCTSBot(spiel, evaluator, 0.7, simulations, random_state=dice)
    state = spiel.new_initial_state()
    return state.move(bot.step(state))


def play(job):
    """Whether `search` won, the seconds that each side took, and the simulations for a choice."""
    name, bot, seed = job
    game, dice = tablegame.new(name, seed=seed), np.random.RandomState(seed)
    ours, taken, choices, simulations = game.teams[seed % 2], [0.0, 0.0], [0, 0], 0
    while not game.over:
        seat, start = game.to_move[0], time.process_time()
        side, moves = int(seat not in ours), game.legal_moves(seat)
        if len(moves) == 1:
            game.play(seat, moves[0])
            continue
        if side:
            due = taken[0] - taken[1] + taken[0] / max(1, choices[0])
            count = max(2, int(due * simulations / taken[1])) if simulations else 2
            move, simulations = by_ismcts(game, count, dice), simulations + count
        else:
            move = tablegame.choose(game, seat, bot, seed=game.version)
        taken[side] += time.process_time() - start
        choices[side] += 1
        game.play(seat, move)
    return ours[0] in game.outcome.winners, *taken, simulations / choices[1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--bot", default="search:400")
    arguments = parser.parse_args()
    for name in ("rami", "keezen"):
        with ProcessPoolExecutor() as pool:
            jobs = [(name, arguments.bot, seed) for seed in range(arguments.games)]
            won, ours, theirs, simulations = np.mean(list(pool.map(play, jobs)), axis=0)
        print(
            f"{name}: {arguments.bot} won {won:.0%} of {arguments.games}, with {ours:.1f} s a game"
            f" against {theirs:.1f} s, or {simulations:.1f} simulations a choice"
        )
