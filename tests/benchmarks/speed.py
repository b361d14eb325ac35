"""Random playouts in turns with OpenSpiel, and the other speed targets, each as a ratio."""

import argparse
import gc
import itertools
import os
import platform
import random
import subprocess
import sys
import time
import tracemalloc
from functools import partial

import pyspiel
from ratios import compare

import tablegame
from tablegame.cards import RANKS

VARIANTS = {
    "rami": ["rachat", "rami-call", "rami-jokers"],
    "keezen": ["keezen-jokers", "keezen-solo", "keezen-tournament"],
}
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


def ours(name, **table):
    return lambda: playout(name, **table)[1]


def theirs(name, **parameters):
    peer = pyspiel.load_game(name, parameters)

    def run():
        state, decisions = peer.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choice(state.chance_outcomes())[0])  # both games' are uniform
            else:
                state.apply_action(choice(state.legal_actions()))
                decisions += 1
        return decisions

    return run


def timed(work, seconds):
    """Microseconds of processor time for each unit of work."""
    units, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        units += work()
    return 1e6 * spent / units


def replaying(name, seconds):
    """Each record is a game of its own, and is replayed once."""
    records = []

    def record():
        game, decisions = playout(name)
        records.append((game.to_bytes(), decisions))
        return 1

    timed(record, seconds)
    start = time.process_time()
    for data, _ in records:
        tablegame.from_bytes(data)
    return 1e6 * (time.process_time() - start) / sum(decisions for _, decisions in records)


def bytes_per_event(limit, matches):
    gc.collect()
    tracemalloc.start()
    games = [playout("rami", options={"limit": limit})[0] for _ in range(matches)]
    events, held = sum(game.version for game in games), tracemalloc.get_traced_memory()[0]
    del games
    gc.collect()
    freed = held - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return freed / events


def worst_opening():
    """Milliseconds to list the first moves of a new hand with four jokers and a long suit."""
    times = []
    for low, length, opening in itertools.product(range(4), (6, 11), (51, 80)):
        suit = [f"{rank}H" for rank in (RANKS * 2)[low : low + length]]
        position = {"hands": [[*(suit * 2)[:11], *["JK"] * 4], ["2C"]], "phase": "deposit"}
        position |= {"stock": ["3C"], "discard": []}
        options = {"cards": 14, "opening": opening}
        tablegame.new("rami", variants=["rami-51"], options=options)
        start = time.process_time()
        game = tablegame.new("rami", variants=["rami-51"], options=options, position=position)
        game.legal_moves(0)
        times.append(time.process_time() - start)
    return 1e3 * max(times)


def start_up(code):
    program = (
        f"import time; start = time.process_time(); {code}; print(time.process_time() - start)"
    )
    compiled = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as pip leaves an installed package
    return 1e3 * float(subprocess.check_output([sys.executable, "-c", program], env=compiled))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each turn")
    parser.add_argument("--turns", type=int, default=15)
    seconds, turns = (arguments := parser.parse_args()).seconds, arguments.turns

    def pace(work):
        return lambda: timed(work, seconds)

    print(f"Python {platform.python_version()} on {platform.machine()}")
    gin_rummy, maedn = pace(theirs("gin_rummy")), pace(theirs("maedn", players=4))
    compare("Rami, 2 players / gin_rummy", pace(ours("rami")), gin_rummy, turns, 5)
    compare("Keezen, 4 players / maedn", pace(ours("keezen")), maedn, turns, 0.22)
    for name, variants in VARIANTS.items():
        plain, varied = pace(ours(name)), pace(ours(name, variants=variants))
        compare(f"{name}, all variants / plain", varied, plain, turns, 0.7)
        compare(f"{name}, replay / play", lambda n=name: replaying(n, seconds), plain, turns, 1)
    long, short = pace(ours("rami", options={"limit": 1000})), pace(ours("rami"))
    compare("a match 10 times as long: time", long, short, turns, 1.1, most=True)
    long, short = lambda: bytes_per_event(1000, 2), lambda: bytes_per_event(100, 20)
    compare("a match 10 times as long: memory", long, short, 3, 1.1, most=True, unit="bytes")
    print(f"Rami 51's worst opening: {worst_opening():.0f} ms, at most 100")
    four = partial(start_up, "import attrs, cattrs, msgpack, pluggy")
    for name in VARIANTS:
        first = partial(start_up, f"import tablegame; tablegame.new('{name}')")
        compare(
            f"import and a first {name} / four imports", first, four, turns, 2, most=True, unit="ms"
        )


if __name__ == "__main__":
    main()
