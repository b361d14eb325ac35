"""The processor time and memory of `standings` for some games and for ten times as many."""

import argparse
import random
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

import tablegame

PLAYERS = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
MEASURE = """
import sys, time
import dateutil.parser, openskill.models, tablegame
from tablegame._cli.main import main
tablegame.new("keezen")  # imports the game
start = time.process_time()
try:
    main()
finally:
    peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
    print(time.process_time() - start, int(peak.split()[1]) / 1024)
"""


def day(number):
    return f"{date(2000, 1, 1) + timedelta(number // 10):%d %B %Y}"


def header(number, players):
    return f"game: keezen\nplayers: {', '.join(players)}\ndate: {day(number)}\n"


def bare(number):
    players = random.Random(number).sample(PLAYERS, 4)
    return f"{header(number, players)}result: winners {players[0]}, {players[2]}\n"


def bare_and_alike(number):
    return f"{header(0, PLAYERS[:4])}result: winners {PLAYERS[0]}, {PLAYERS[2]}\n"


def walkover(number):
    return f"{header(number, PLAYERS[:4])}round: {number % 10}\nend forfeit 0: away\n"


def ten_moves(number):
    game = tablegame.new("keezen", players=random.Random(number).sample(PLAYERS, 4), seed=number)
    for _ in range(10):
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    game.end("resigned", forfeit=[0])
    game.meta["date"] = day(number)
    return game.to_text()


CASES = {
    "results of 20 players, in one file": (bare, True),
    "results of 20 players, a file each": (bare, False),
    "equal results of one day, in one file": (bare_and_alike, True),
    "walkovers of the same four, in one file": (walkover, True),
    "games of ten moves, in one file": (ten_moves, True),
    "games of ten moves, a file each": (ten_moves, False),
}


def measured(make, in_one_file, games):
    with tempfile.TemporaryDirectory() as folder:
        texts = [make(number) for number in range(games)]
        for number, text in enumerate(["\n".join(texts)] if in_one_file else texts):
            Path(folder, f"{number:06}.txt").write_text(text, "utf-8")
        command = [sys.executable, "-c", MEASURE, "standings", folder, "--html", f"{folder}/a.html"]
        printed = subprocess.check_output(command, text=True)
    return [float(figure) for figure in printed.split()[-2:]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    few = parser.parse_args().games
    print(f"| Games | {few:,} | {10 * few:,} | Ratio | Memory for each further game |")
    for name, case in CASES.items():
        (time, memory), (more_time, more_memory) = (measured(*case, n) for n in (few, 10 * few))
        print(
            f"| {name} | {time:.1f} s, {memory:.0f} MiB | {more_time:.1f} s, {more_memory:.0f} MiB"
            f" | {more_time / time:.1f} | {(more_memory - memory) * 1024 / (9 * few):.1f} KiB |",
            flush=True,
        )
