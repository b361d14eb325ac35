"""How the default bots do at the example card games."""

import argparse
import importlib
import sys
import time

from peers import HERE

import tablegame

sys.path.append(str(HERE.parents[1] / "docs/examples"))


def strength(example, bot, games, jobs):
    """One bot against three `random` seats, in each seat in turn."""
    module, start = importlib.import_module(example), time.perf_counter()
    bots, name = [bot, "random", "random", "random"], module.plugin.name
    table = {"players": 4, "plugins": [module], "seed": 1, "jobs": jobs}
    report = tablegame.simulate(name, bots=bots, games=games, rotate=True, **table)
    share, seconds = report.by_bot[bot], (time.perf_counter() - start) * jobs / games
    print(
        f"{name:<14} {bot:<8} wins {share.rate:.0%} ({share.low:.0%} to {share.high:.0%})"
        f" of {games}, {seconds:.1f} s a game",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", nargs="*", default=["hearts", "crazy_eights", "go_fish"])
    parser.add_argument("--bots", default="casual,greedy,search")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    for example in arguments.examples:
        for bot in arguments.bots.split(","):
            strength(example, bot, arguments.games, arguments.jobs)
