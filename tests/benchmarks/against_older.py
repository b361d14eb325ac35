"""What a durable move costs beside the same move in an older release, which has its own Python."""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from functools import partial

from ratios import compare

import tablegame

MOVES = 200


def serve_moves(location, name, how):
    """For each line of input, make some moves and print the microseconds that one took."""
    store, choice = tablegame.open_store(location), random.Random(1).choice
    tables, game_id = tablegame.Tables(store), None
    seats = [(seat, f"Player {seat}") for seat in range(len(tablegame.new(name).players))]
    play = tables.play if how == "clock" else store.play
    for _ in sys.stdin:
        seconds = 0
        for _ in range(MOVES):
            if game_id is None or store.summary(game_id).outcome:
                if how == "clock":
                    game_id = tables.open(name, seats=seats, clock=timedelta(1))
                else:
                    game_id = store.create(tablegame.new(name))
            game = store.load(game_id)
            move = choice(game.legal_moves(seat := game.to_move[0]))
            start = time.perf_counter()
            play(game_id, seat, move, expected_version=game.version)
            seconds += time.perf_counter() - start
        print(1e6 * seconds / MOVES, flush=True)


def one_turn(worker):
    print(file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python that has the older release installed")
    parser.add_argument("--turns", type=int, default=15)
    parser.add_argument("--postgres", nargs=2, metavar="URL", help="a database for each release")
    arguments = parser.parse_args()
    cases = [(name, "plain") for name in ("rami", "rami-51", "keezen", "dog")]
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the usual folder may be in memory
        locations = arguments.postgres or [f"{folder}/new.db", f"{folder}/old.db"]
        for case in [*cases, ("rami", "clock"), ("keezen", "clock")]:
            workers = [
                subprocess.Popen(
                    [python, __file__, "worker", location, *case],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
                for python, location in zip(
                    [sys.executable, arguments.python], locations, strict=True
                )
            ]
            turns = [partial(one_turn, worker) for worker in workers]
            compare(", ".join(case), *turns, arguments.turns, 1.15, most=True)
            for worker in workers:
                worker.communicate()


if __name__ == "__main__":
    serve_moves(*sys.argv[2:]) if sys.argv[1:2] == ["worker"] else main()
