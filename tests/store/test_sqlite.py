"""Checkpoints: none can race a commit, and a stopped store is whole in its one file."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

import tablegame
from playing import played, rami
from store.storing import step


def test_every_checkpoint_runs_while_nobody_can_write(monkeypatch):
    # The race can't be provoked from Python, so this watches for what it needs.
    connect, connections, could_write = sqlite3.connect, [], []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect("games.db", timeout=0, isolation_level=None)) as rival:
                try:
                    rival.execute("BEGIN IMMEDIATE")
                    could_write.append(True)
                except sqlite3.OperationalError:
                    could_write.append(False)

    def watched(*arguments, **how):
        connections.append(connect(*arguments, **how))
        connections[-1].set_trace_callback(try_to_write)
        return connections[-1]

    monkeypatch.setattr("sqlite3.connect", watched)
    monkeypatch.setattr("tablegame._store.sqlite._WRITES_BETWEEN_CHECKPOINTS", 10)
    with tablegame.open_store("games.db") as store:
        game_id = store.create(played("rami", 0, options={"limit": 10_000}))
        for _ in range(100):
            step(store, game_id)
        automatic = {one.execute("PRAGMA wal_autocheckpoint").fetchone() for one in connections}
        assert os.path.getsize("games.db-wal") < 100_000  # a move writes about 4,000 bytes
    assert (automatic, set(could_write)) == ({(0,)}, {False})


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_closed_store_is_whole_in_its_file(is_shared):
    with tablegame.open_store("games.db" if is_shared else ":memory:") as reader:
        reader.games()
        with tablegame.open_store("games.db") as store:
            games = [store.create(rami("7H")) for _ in range(5)]
        shutil.copy("games.db", "copy.db")
    with tablegame.open_store("copy.db") as copy:
        assert copy.games() == games
