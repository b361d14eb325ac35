"""The work that is timed, using nothing that the release it is held against lacks.

Run as a program, it times each piece of work that it is asked for: `greedy rami 0.5`.
"""

import itertools
import random
import sys
import time

import tablegame

choice = random.Random(1).choice
seeds = itertools.count()


def playout(name, **table):
    game = tablegame.new(name, seed=next(seeds), **table)
    decisions = 0
    while not game.over:
        seat = game.to_move[0]
        game.play(seat, choice(game.legal_moves(seat)))
        decisions += 1
    return game, decisions


def timed(work, seconds):
    """Microseconds of processor time for each unit of work."""
    units, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        units += work()
    return 1e6 * spent / units


def at_random(name, seconds):
    return timed(lambda: playout(name)[1], seconds)


def greedy(name, seconds):
    def work():
        return 2 * tablegame.simulate(name, games=2, bots=["greedy"], seed=next(seeds)).length.mean

    return timed(work, seconds)


def choose(name, seconds):
    def work():
        game = tablegame.new(name, seed=next(seeds))
        while not game.over:
            seat = game.to_move[0]
            game.play(seat, tablegame.choose(game, seat, "greedy"))
        return game.version

    return timed(work, seconds)


def replay(name, seconds, then=lambda game: None):
    """Each record is a game of its own, and is replayed once."""
    records = []

    def record():
        game, decisions = playout(name)
        records.append((game.to_bytes(), decisions))
        return 1

    timed(record, seconds)
    start = time.process_time()
    for data, _ in records:
        then(tablegame.from_bytes(data))
    return 1e6 * (time.process_time() - start) / sum(decisions for _, decisions in records)


def feed(name, seconds):
    return replay(name, seconds / 2, lambda game: game.feed(0))


def imagined(name, seconds):
    """Ten deals at every tenth decision of a game. Only the deals are timed."""
    deals, spent = 0, 0
    while spent < seconds:
        game = tablegame.new(name, seed=next(seeds))
        while not game.over and spent < seconds:
            seat = game.to_move[0]
            if game.version % 10 == 0:
                start = time.process_time()
                deals += len([game.imagine(seat, seed=seed) for seed in range(10)])
                spent += time.process_time() - start
            game.play(seat, choice(game.legal_moves(seat)))
    return 1e6 * spent / deals


if __name__ == "__main__":
    for line in sys.stdin:
        kind, name, seconds = line.split()
        print(globals()[kind](name, float(seconds)), flush=True)
