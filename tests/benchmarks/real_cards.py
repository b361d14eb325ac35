"""Games with their secrets struck out: whether they read back true, and how long that takes."""

import argparse
import statistics
import sys
import time
from pathlib import Path

import tablegame

TESTS = Path(__file__).parents[1]
sys.path[:0] = [str(TESTS), str(TESTS.parent / "docs" / "examples")]

from records.onlooker import check_is_true, played, struck_out, table_for  # noqa: E402

KINDS = {
    "keezen": ("keezen", ()),
    "rami": ("rami", ()),
    "hearts": ("hearts", ()),
    "dog": ("keezen", ("dog",)),
    "rami-51": ("rami", ("rami-51",)),
}


def timed(text, plugins):
    start = time.process_time()
    game = tablegame.from_text(text, plugins=plugins)
    return game, time.process_time() - start


def measure(kind, games):
    """In every other game, the first seat adds its own hand."""
    table = table_for(*KINDS[kind], bot="random" if kind == "hearts" else "casual")
    seconds, ratios, events = [], [], []
    for seed in range(games):
        game = played(seed=seed, **table)
        read, took = timed(struck_out(game, [None, 0][seed % 2]), table["plugins"])
        check_is_true(read, game, stride=13)
        seconds.append(took)
        ratios.append(took / timed(game.to_text(), table["plugins"])[1])
        events.append(game.version)
    print(
        f"{kind:<8} {games} true; {statistics.median(events):.0f} events, "
        f"{statistics.median(ratios):.0f} times the full record's time; "
        f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s, "
        f"{sum(took > 2 for took in seconds)} over 2 s",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=[*KINDS])
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    for one in arguments.kinds:
        measure(one, arguments.games)
