"""Each speed target as a ratio: to a peer, to a release, or to the plain game."""

import argparse
import gc
import importlib
import itertools
import os
import platform
import subprocess
import sys
import time
import tracemalloc
from contextlib import contextmanager
from functools import partial

import pyspiel
from open_spiel.python import rl_environment
from peers import HERE, RELEASES, asking, boardgame_io, checked_out
from ratios import compare
from work import choice, playout, replay, seeds, timed

import tablegame
from tablegame.cards import RANKS
from tablegame.pettingzoo import env

VARIANTS = {
    "rami": ["rachat", "rami-call", "rami-jokers"],
    "keezen": ["keezen-jokers", "keezen-solo", "keezen-tournament"],
}


def ours(name, **table):
    return lambda: playout(name, **table)[1]


def theirs(name, **parameters):
    peer = pyspiel.load_game(name, parameters)

    def run():
        state, decisions = peer.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choice(state.chance_outcomes())[0])  # always uniform
            else:
                state.apply_action(choice(state.legal_actions()))
                decisions += 1
        return decisions

    return run


def our_steps(name):
    table = env(name)

    def run():
        table.reset(seed=next(seeds))
        steps = 0
        for _ in table.agent_iter():
            seen, _, over, _, _ = table.last()
            table.step(None if over else choice(seen["action_mask"].nonzero()[0]))
            steps += not over
        return steps

    return run


def their_steps(name, **parameters):
    table = rl_environment.Environment(name, **parameters)

    def run():
        now, steps = table.reset(), 0
        while not now.last():
            seen = now.observations
            now = table.step([choice(seen["legal_actions"][seen["current_player"]])])
            steps += 1
        return steps

    return run


@contextmanager
def worker(commit=None):
    """A function that has `work.py` time something, in today's code or in a commit's."""
    with checked_out(commit) as paths, asking([sys.executable, HERE / "work.py"], paths) as ask:
        yield ask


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


def pace(work, seconds):
    return partial(timed, work, seconds)


def playouts(seconds, turns):
    gin_rummy, maedn = pace(theirs("gin_rummy"), seconds), pace(theirs("maedn", players=4), seconds)
    plain = {name: pace(ours(name), seconds) for name in VARIANTS}
    compare("Rami, 2 players / gin_rummy", plain["rami"], gin_rummy, turns, 5)
    compare("Keezen, 4 players / maedn", plain["keezen"], maedn, turns, 0.22)
    rami_51 = pace(ours("rami", variants=["rami-51"]), seconds)
    compare("Rami 51 / gin_rummy", rami_51, gin_rummy, turns, 1.2)
    for cousin in ("dog", "tock"):
        varied = pace(ours("keezen", variants=[cousin]), seconds)
        compare(f"{cousin} / plain Keezen", varied, plain["keezen"], turns, 0.25)
    for name, variants in VARIANTS.items():
        varied = pace(ours(name, variants=variants), seconds)
        compare(f"{name}, three variants / plain", varied, plain[name], turns, 0.7)
        compare(f"{name}, replay / play", partial(replay, name, seconds), plain[name], turns, 1)


def environments(seconds, turns):
    peers = {"rami": their_steps("gin_rummy"), "keezen": their_steps("maedn", players=4)}
    for name, target in (("rami", 1.5), ("keezen", 0.8)):
        steps, peer = pace(our_steps(name), seconds), pace(peers[name], seconds)
        compare(f"{name}, PettingZoo / rl_environment", steps, peer, turns, target)


def release(seconds, turns):
    with worker() as today, worker(RELEASES["1.0.0"]) as then:
        for kind, name in itertools.product(["greedy", "choose", "feed"], VARIANTS):
            sides = (partial(side, kind, name, seconds) for side in (today, then))
            compare(f"{name}, {kind} / release 1.0.0", *sides, turns, 2)


def last_release(seconds, turns):
    """Feeds were at their quickest in 1.1.0."""
    targets = ("1.2.0", "at_random", 0.9), ("1.2.0", "imagined", 1), ("1.1.0", "feed", 1)
    for number, kind, target in targets:
        with worker() as today, worker(RELEASES[number]) as then:
            for name in VARIANTS:
                sides = (partial(side, kind, name, seconds) for side in (today, then))
                compare(f"{name}, {kind} / release {number}", *sides, turns, target)


def pig(seconds, turns):
    sys.path.append(str(HERE.parents[1] / "docs/examples"))
    own = pace(ours("pig", plugins=[importlib.import_module("pig")]), seconds)
    compare("Pig / OpenSpiel's pig", own, pace(theirs("pig"), seconds), turns, 0.1)
    with boardgame_io("pig.cjs") as peer:
        compare("Pig / boardgame.io", own, partial(peer, seconds), turns, 5)


def hearts(seconds, turns):
    sys.path.append(str(HERE.parents[1] / "docs/examples"))
    own = pace(ours("hearts", plugins=[importlib.import_module("hearts")]), seconds)
    compare("Hearts / OpenSpiel's hearts", own, pace(theirs("hearts"), seconds), turns, 0.08)


def costs(seconds, turns):
    long, short = pace(ours("rami", options={"limit": 1000}), seconds), pace(ours("rami"), seconds)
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
    parts = {
        part.__name__: part
        for part in (playouts, pig, hearts, environments, release, last_release, costs)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each turn")
    parser.add_argument("--turns", type=int, default=15)
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.seconds, arguments.turns)
