"""Making a store's tables on opening, or bringing those of an older schema up to date, once."""

import json
from contextlib import suppress

from tablegame._model.errors import TablegameError
from tablegame._plugins.discovery import PluginFinder
from tablegame._store import digests, drift
from tablegame._store.cache import opened_by, replay
from tablegame._store.database import Database, Transaction
from tablegame._store.migrations import columns, old_origins, old_tables, schema_1
from tablegame._store.queries import Queries
from tablegame._store.rows import DAMAGE
from tablegame._store.schema import (
    CREATE_INDEXES,
    CREATE_TABLES,
    CREATE_UPTIMES,
    SCHEMA,
    check_schema,
)
from tablegame._store.updates import Update, following
from tablegame._store.writes import Writes, setting

_UNSUMMARISED = (
    "SELECT id, ruleset, variants, table_status FROM tablegame_summaries WHERE unsummarised = 1"
)


def schema_of(db: Database) -> int | None:
    """A database's schema, or `None` if it has no store. One that we don't know is refused."""
    with db.transaction(writing=False) as reading:
        found = db.schema(reading)
    if found is not None:
        check_schema(found, db.name)
    return found


def prepare(db: Database, plugins: tuple[object, ...]) -> None:
    """Create or migrate the tables.

    It takes one transaction, so only one of several racing openers does the work, and a kill leaves
    the store as it was.
    """
    if schema_of(db) != SCHEMA:
        with db.transaction(writing=True) as writing:
            if (found := db.schema(writing) or 0) < SCHEMA:
                _migrate(db, writing, found, plugins)
    finder = PluginFinder(plugins)
    for game_id, ruleset, variants, table_status in db.read(_UNSUMMARISED, ()):
        with suppress(TablegameError, *DAMAGE):
            if all(name in finder for name in [json.loads(ruleset), *json.loads(variants)]):
                _summarise(db, game_id, plugins, table_status)


def _migrate(db: Database, writing: Transaction, found: int, plugins: tuple[object, ...]) -> None:
    tables = CREATE_TABLES if found < 2 else columns.alterations(found)
    for statement in (*tables, CREATE_UPTIMES, *CREATE_INDEXES, *db.noting_the_schema):
        writing.run(statement.format(**db.types._asdict()))
    if found == 1:
        schema_1.move_games(writing, plugins)
    if found:
        fill_new_columns(writing, found, plugins)


def fill_new_columns(writing: Transaction, found: int, plugins: tuple[object, ...]) -> None:
    """Give the rows that come from schema `found` what the later schemas keep."""
    if found < 4:
        old_tables.fill_in(writing, plugins)
        old_origins.fill_in(writing)
        writing.run("UPDATE tablegame_summaries SET unsummarised = 1 WHERE outcome IS NULL")
        writing.run(  # the old site's clocks ran at least until its last change
            "INSERT INTO tablegame_uptimes SELECT 0, coalesce(max(time), 0) FROM tablegame_changes"
        )


def _summarise(db: Database, game_id: str, plugins: tuple[object, ...], table: str | None) -> None:
    """Fill in what only a replay tells. That waits for a process that has the game's plugins."""
    (row, changes), header = Queries(db).game(game_id), Queries(db).header(game_id)
    if digests.digest_after(digests.first_digest(game_id, header), changes) != row.digest:
        return
    replay(log := opened_by(header, plugins)[1], changes)
    drift.check_replay(row, log)
    reached = drift.columns_at(log.now, is_waiting=table in ("open", "inviting"))
    reached["unsummarised"] = None
    if reached["outcome"] is None or row.outcome is not None:
        db.write(setting(game_id, row.digest, reached))
    else:  # nobody has been told yet that it is over
        told = following(changes[-1], "ended")._replace(result=header.result(reached["outcome"]))
        reached |= {"table_status": table and "over"}
        Writes(db).append(game_id, row.digest, Update(told, reached))
