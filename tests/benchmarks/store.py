"""Durable moves and replay in turns with `eventsourcing`, and then a thousand live tables."""

import argparse
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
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
        compare("durable moves / eventsourcing", our_appends, their_appends, turns, 1)
        compare("replayed events / eventsourcing", our_replay, their_replay, turns, 3)

        def young():
            new_id = store.create(tablegame.new("rami", options=LONG_MATCH))
            return 1e6 * statistics.median(timed_move(store, new_id) for _ in range(20))

        def old():
            return 1e6 * statistics.median(timed_move(store, game_id) for _ in range(20))

        while store.version(game_id) < 5000:
            our_appends()
        compare("move 5,000 / the first moves", old, young, turns, 1.1, most=True)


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=15)
    parser.add_argument("--postgres", metavar="URL", help="a database that may be filled")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the usual folder may be in memory
        beside_the_peer(folder, arguments.turns)
        for threads in (1, 8):
            live_tables("SQLite", f"{folder}/live{threads}.db", threads)
            if arguments.postgres:
                live_tables("PostgreSQL", arguments.postgres, threads)


if __name__ == "__main__":
    main()
