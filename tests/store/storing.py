"""What the store's tests share."""

import sqlite3
from contextlib import closing

import psycopg
import pytest

everywhere = pytest.mark.parametrize("location", ["memory", "sqlite", "postgres"], indirect=True)
on_disk = pytest.mark.parametrize("location", ["sqlite", "postgres"], indirect=True)
and_pooled = pytest.mark.parametrize("location", ["sqlite", "postgres", "pgbouncer"], indirect=True)


def step(store, game_id, choice=0, **how):
    game = store.load(game_id)
    seat = game.to_move[0]
    return store.play(game_id, seat, game.legal_moves(seat)[choice], **how)


def everything_in(store):
    return store.find(), store.changes(), [store.load(i).to_bytes() for i in store.games()]


def sql(location, statement, *values):
    """Run a statement behind the store's back."""
    if location.endswith(".db"):
        with closing(sqlite3.connect(location)) as database, database:
            return database.execute(statement, values).fetchall()
    with psycopg.connect(location, prepare_threshold=None) as connection:
        cursor = connection.execute(statement.replace("?", "%s"), values or None)
        return cursor.fetchall() if cursor.description else []


def every_row(location):
    """Each table's rows, whatever the schema."""
    listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
    if not location.endswith(".db"):
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    names = [name for (name,) in sql(location, listing)]
    return {name: sorted(map(repr, sql(location, f"SELECT * FROM {name}"))) for name in names}
