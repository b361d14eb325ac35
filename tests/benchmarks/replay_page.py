"""The processor time of the whole command `replay --html`, for an ordinary game."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from functools import partial

from peers import RELEASES, checked_out
from ratios import compare

import tablegame

TABLES = [("rami", 2), ("rami", 4), ("rami-51", 2), ("keezen", 4), ("dog", 4)]


def record(name, players, folder):
    game = tablegame.new(name, players=players, seed=1)
    while not game.over:
        game.play(game.to_move[0], tablegame.choose(game, game.to_move[0], "greedy"))
    game.save(path := f"{folder}/{name}-{players}.tgr")
    return path


def children_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def milliseconds(path, settings):
    settings = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": ""}  # as pip leaves a package
    command = [sys.executable, "-m", "tablegame", "replay", path, "--html", f"{path}.html"]
    before = children_seconds()
    subprocess.check_output(command, env=settings)
    return 1e3 * (children_seconds() - before)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=15)
    turns = parser.parse_args().turns
    with tempfile.TemporaryDirectory() as folder, checked_out(RELEASES["1.1.0"]) as then:
        for name, players in TABLES:
            build = partial(milliseconds, record(name, players, folder))
            label = f"{name}, {players} players / release 1.1.0"
            compare(label, partial(build, {}), partial(build, then), turns, 4, unit="ms")
