"""Durable moves and replay in turns with `eventsourcing`, and then a thousand live tables."""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from psycopg.conninfo import make_conninfo
from ratios import compare

import tablegame

choice = random.Random(1).choice
LONG_MATCH = {"limit": 10_000}


class Table(Aggregate):
    """The peer stores the same moves, and checks no rule."""

    def __init__(self):
        self.last = None

    @event("Moved")
    def move(self, seat, text):
        self.last = seat, text


def timed_move(store, game_id):
    """Seconds in `store.play`. Choosing the move is the client's work."""
    game = store.load(game_id)
    move = choice(game.legal_moves(seat := game.to_move[0]))
    start = time.perf_counter()
    store.play(game_id, seat, move, expected_version=game.version)
    return time.perf_counter() - start


def beside_the_peer(folder, turns, moves=300):
    peer = Application(
        {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/peer.db"}
    )
    with peer.recorder.datastore.transaction(commit=False) as cursor:
        cursor.execute("SELECT * FROM pragma_synchronous, pragma_journal_mode")
        assert tuple(cursor.fetchone()) == (2, "wal"), "the peer must be as durable as the store"
    peer.save(table := Table())

    def their_appends():
        start = time.perf_counter()
        for _ in range(moves):
            table.move(0, "swap 7H stock")
            peer.save(table)
        return 1e6 * (time.perf_counter() - start) / moves

    def our_appends():
        return 1e6 * sum(timed_move(store, game_id) for _ in range(moves)) / moves

    def their_replay():
        start = time.perf_counter()
        events = peer.repository.get(table.id).version
        return 1e6 * (time.perf_counter() - start) / events

    def our_replay():
        with tablegame.open_store(f"{folder}/ours.db") as cold:
            start = time.perf_counter()
            events = cold.load(game_id).version
            return 1e6 * (time.perf_counter() - start) / events

    with tablegame.open_store(f"{folder}/ours.db") as store:
        game_id = store.create(tablegame.new("rami", options=LONG_MATCH))
        compare("durable moves / eventsourcing", our_appends, their_appends, turns, 1.2)
        compare("replayed events / eventsourcing", our_replay, their_replay, turns, 3)

        def young():
            new_id = store.create(tablegame.new("rami", options=LONG_MATCH))
            return 1e6 * statistics.median(timed_move(store, new_id) for _ in range(20))

        def old():
            return 1e6 * statistics.median(timed_move(store, game_id) for _ in range(20))

        while store.version(game_id) < 5000:
            our_appends()
        compare("move 5,000 / the first moves", old, young, turns, 1.1, most=True)


def finding(folder, turns):
    """One user has 20 games, spread among those of others."""
    game = tablegame.new("rami")

    def among(count):
        with tablegame.open_store(":memory:") as filling:
            for n in range(count):
                filling.create(game, users=["anne" if n % (count // 20) == 0 else n, -n % 5000])
            filling.copy_to(path := f"{folder}/{count}.db")
        store = tablegame.open_store(path)

        def timed():
            start = time.perf_counter()
            for _ in range(50):
                assert len(store.find(user="anne")) == 20
                store.find(user="anne", to_move=True)
            return 1e6 * (time.perf_counter() - start) / 100

        return timed

    compare("find among 100,000 / 1,000", among(100_000), among(1000), turns, 1.25, most=True)


CACHE = """
import random, resource, sys, tablegame
store, setups = tablegame.open_store(":memory:"), int(sys.argv[1])
for n in range(1000):
    game = tablegame.new("rami", options={"limit": 100 + n % setups}, seed=n)
    while not game.over and game.version < 200:
        game.play(game.to_move[0], random.choice(game.legal_moves(game.to_move[0])))
    store.load(store.create(game))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def megabytes(setups):
    return lambda: float(subprocess.check_output([sys.executable, "-c", CACHE, str(setups)]))


def live_tables(label, location, threads, tables=1000, rounds=10):
    with tablegame.open_store(location) as store, ThreadPoolExecutor(threads) as pool:
        ids = [store.create(tablegame.new(["rami", "keezen"][n % 2])) for n in range(tables)]
        list(pool.map(store.load, ids))
        start, seconds = time.perf_counter(), []
        for _ in range(rounds):
            seconds += pool.map(lambda game_id: timed_move(store, game_id), ids)
        rate = len(seconds) / (time.perf_counter() - start)
    cuts = statistics.quantiles(seconds, n=100)
    print(
        f"{tables:,} tables, {label}, {threads} thread(s): {rate:,.0f} moves a second with a load"
        f" before each; play takes {1e3 * cuts[49]:.2f} ms, and {1e3 * cuts[98]:.2f} at the 99th"
    )


def writers(location, turns, flush=0.01):
    """The server is told to take so long over each flush, as a disk across a network does."""
    slow = f"-c commit_delay={round(1e6 * flush)} -c commit_siblings=0"
    with tablegame.open_store(make_conninfo(location, options=slow)) as store:
        ids = [store.create(tablegame.new("rami", options=LONG_MATCH)) for _ in range(8)]
        first = store.wait_for_changes(0, timeout=0)
        followed, made, stop = [], [], threading.Event()

        def follow():
            with tablegame.open_store(location) as own:
                position = first
                while own.wait_for_changes(position, timeout=0.1) > position or not stop.is_set():
                    followed.extend(own.changes(position))
                    position = followed[-1].position if followed else first

        def moves_by(count, each=40):
            start = time.perf_counter()
            with ThreadPoolExecutor(count) as threads:
                made.extend(threads.map(partial(many_moves, store, each), ids[:count]))
            return 1e6 * (time.perf_counter() - start) / (count * each)

        (follower := threading.Thread(target=follow)).start()
        label = f"8 writers / 1, with a {1e3 * flush:.0f} ms flush"
        compare(label, partial(moves_by, 8), partial(moves_by, 1), turns, 5)
        time.sleep(1)
        stop.set()
        follower.join()
        assert followed == store.changes(first, 10_000) and len(followed) == sum(made)
        print(f"A follower got all {len(followed):,} changes, in order")


def many_moves(store, count, game_id):
    return len([timed_move(store, game_id) for _ in range(count)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=15)
    parser.add_argument("--postgres", metavar="URL", help="a superuser's database, to be filled")
    arguments = parser.parse_args()
    if arguments.postgres:
        writers(arguments.postgres, arguments.turns)
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the usual folder may be in memory
        beside_the_peer(folder, arguments.turns)
        finding(folder, arguments.turns)
        many, few = megabytes(100), megabytes(30)
        compare("memory with 100 set-ups / 30", many, few, 1, 1.5, most=True, unit="MB")
        for threads in (1, 8):
            live_tables("SQLite", f"{folder}/live{threads}.db", threads)
            if arguments.postgres:
                live_tables("PostgreSQL", arguments.postgres, threads)


if __name__ == "__main__":
    main()
