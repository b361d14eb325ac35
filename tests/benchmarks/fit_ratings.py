"""Fit the constants of both games' `rate_state`, and write them to each `_bots/weights.py`.

    python tests/benchmarks/fit_ratings.py && ruff format plugins

The games are between greedy bots. In Rami they now and then play at random, so that the fit also
meets the positions that follow a mistake. It needs NumPy and SciPy, and takes a few minutes.
"""

import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import tablegame
from tablegame._bots.playouts import Playouts
from tablegame._game import log_of
from tablegame_keezen._bots import prospects as keezen
from tablegame_keezen._bots import weights as keezen_weights
from tablegame_rami._bots import prospects as rami
from tablegame_rami._bots import weights as rami_weights

FIRST_SEED = 1_000_000  # far from the games that `analysis.py` measures on
SLIPS = 0.05
KEEZEN_TABLES = [
    *({}, {}, {}, {"players": 6}),
    *({"variants": [name]} for name in ("keezen-tournament", "keezen-solo", "keezen-jokers")),
]
HEADING = (
    '"""The constants of `prospects.py`, as `tests/benchmarks/fit_ratings.py` has fitted them."""\n'
)


def states_of(name, seed, **table):
    """One state in five of a game, and the game."""
    game, dice, states = (
        tablegame.new(name, seed=FIRST_SEED + seed, **table),
        random.Random(seed),
        [],
    )
    while not game.over:
        seat = game.to_move[0]
        if dice.random() < 0.2:
            states.append(log_of(game).now.state)
        bot = "random" if dice.random() < SLIPS else "greedy"
        game.play(seat, tablegame.choose(game, seat, bot, seed=dice.getrandbits(32)))
    return states, game


def keezen_samples(job):
    seed, name = job
    table = KEEZEN_TABLES[seed % len(KEEZEN_TABLES)] if name == "keezen" else {}
    game = tablegame.new(name, seed=FIRST_SEED + seed, **table)
    start = log_of(game).now
    *moments, end = Playouts(start.rules).moments(start, FIRST_SEED + seed)
    if end.outcome is None:
        return []
    winner = game.teams.index(end.outcome.winners)
    return [(np.array(keezen.features(one.state)), winner) for one in moments[seed % 9 :: 9]]


def rami_samples(job):
    """For each state: each seat's features and total, the round's points, and the winner."""
    seed, variants = job
    states, game = states_of("rami", seed, players=(2, 2, 3, 4)[seed % 4], variants=variants)
    effects = [effect for entry in game.feed(None) for effect in entry["effects"]]
    points = [effect["points"] for effect in effects if effect["type"] == "round_scored"]
    samples = []
    for state in states:
        rows = np.zeros((len(game.players), rami.SIZES, len(rami.FEATURES)))
        for seat in range(len(game.players)):
            size, values = rami.features(state, seat)
            rows[seat, size] = values
        to_go, winner = state.settings.limit - max(state.totals), game.outcome.winners[0]
        rows = rows.reshape(len(rows), -1)
        samples.append((rows, state.totals, points[state.round - 1], to_go, winner))
    return samples, max(game.outcome.scores) / len(points)


def softmax_fit(samples):
    """The weights under which the winners were likeliest. A sample has a row for each rival."""
    groups = {}
    for rows, winner in samples:
        groups.setdefault(len(rows), []).append(np.roll(rows, -winner, axis=0))
    groups = [np.array(group, float) for group in groups.values()]

    def cost(weights):
        total, slope = 0, 0
        for group in groups:
            logs = log_softmax(group @ weights, axis=1)
            total -= logs[:, 0].sum()
            slope += np.einsum("st,stf->f", np.exp(logs), group) - group[:, 0].sum(axis=0)
        return total / len(samples), slope / len(samples)

    return minimize(cost, np.zeros(groups[0].shape[2]), method="BFGS", jac=True).x


def fit_keezen(pool, games, name):
    found = pool.map(keezen_samples, [(seed, name) for seed in range(games)], chunksize=10)
    return tuple(softmax_fit([sample for some in found for sample in some]).round(3).tolist())


def fit_rami(pool, games, variants):
    found = list(pool.map(rami_samples, [(seed, variants) for seed in range(games)], chunksize=10))
    samples, a_round = [s for some, _ in found for s in some], np.mean([p for _, p in found])
    x = np.concatenate([rows - rows.mean(axis=0) for rows, *_ in samples])
    y = np.concatenate([np.subtract(points, np.mean(points)) for _, _, points, *_ in samples])
    costs = np.linalg.solve(x.T @ x + 30 * np.eye(x.shape[1]), x.T @ y)
    odds = [
        (-(rows @ costs + totals)[:, None] / np.sqrt(1 + to_go / a_round), winner)
        for rows, totals, _, to_go, winner in samples
    ]
    swing = 1 / softmax_fit(odds)[0]
    table = tuple(map(tuple, costs.reshape(rami.SIZES, -1).round(2).tolist()))
    return table, round(float(a_round), 1), round(float(swing), 1)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        styles = {"usual": (12_000, "keezen"), "laps": (4000, "dog")}
        weights = {style: fit_keezen(pool, *games) for style, games in styles.items()}
        Path(keezen_weights.__file__).write_text(f"{HEADING}\nWEIGHTS = {weights}\n")

        styles = {"swap": fit_rami(pool, 1600, []), "draw": fit_rami(pool, 240, ["rami-51"])}
        lines = [
            f"{name} = { ({style: fit[place] for style, fit in styles.items()}) }\n"
            for place, name in enumerate(["COSTS", "POINTS_A_ROUND", "SWING"])
        ]
        Path(rami_weights.__file__).write_text(f"{HEADING}\n{''.join(lines)}")
