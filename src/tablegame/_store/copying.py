"""Copying a whole store, row for row."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from tempfile import TemporaryDirectory

from tablegame._model.errors import StoreError
from tablegame._store import migrations
from tablegame._store.database import Database, Transaction
from tablegame._store.location import connect
from tablegame._store.migrations import schema_1
from tablegame._store.migrations.columns import padded
from tablegame._store.schema import SCHEMA, TABLES, check_schema

_ROWS_AT_ONCE = 2000


@contextmanager
def unchanged_database(location: object, plugins: tuple[object, ...]) -> Iterator[Database]:
    """A database to read, which may be in use by an older release. Nothing in it is changed.

    A store of an older schema is copied to a temporary file, and only the copy is migrated.
    """
    with closing(connect(location, read_only=True)) as db:
        check_schema(found := migrations.schema_of(db) or 0, db.name)
        if found == SCHEMA:
            yield db
            return
        with TemporaryDirectory() as folder, new_database(f"{folder}/copy.db") as copy:
            copy_all(db, copy, plugins)
            yield copy


def copy_all(source: Database, target: Database, plugins: tuple[object, ...]) -> int:
    """Copy one snapshot in one transaction, while the source is in use. Returns how many games.

    The source may have any schema, and is only read. The target has today's.
    """
    with source.transaction(writing=False) as reading, target.transaction(writing=True) as writing:
        if writing.run("SELECT 1 FROM tablegame_changes LIMIT 1"):
            raise _already_used(target)
        writing.run("DELETE FROM tablegame_uptimes")
        if (found := source.schema(reading) or 0) == 1:
            schema_1.copy_games(reading, "tablegame", writing, plugins)
        else:
            _copy_rows(reading, found, writing)
        migrations.fill_new_columns(writing, found, plugins)
        return int(writing.run("SELECT count(*) FROM tablegame_summaries")[0][0])


@contextmanager
def new_database(location: object) -> Iterator[Database]:
    """The target of a copy. An older store is refused, since migrating it would stop its site."""
    found = None
    with closing(connect(location, read_only=True)) as db, suppress(StoreError):
        found = migrations.schema_of(db)  # there may be no file yet
    if found not in (None, SCHEMA):
        raise _already_used(db)
    with closing(connect(location)) as db:
        migrations.prepare(db, ())
        yield db


def _already_used(target: Database) -> StoreError:
    return StoreError(f"a copy goes into a new store, and {target.name} has been used")


def _copy_rows(reading: Transaction, schema: int, writing: Transaction) -> None:
    for table, key in TABLES.items():
        if table == "tablegame_uptimes" and schema < 4:
            continue
        width = len(key.split(","))
        following = f"WHERE ({key}) > ({', '.join('?' * width)})"
        page = f"SELECT * FROM {table} {{}} ORDER BY {key} LIMIT {_ROWS_AT_ONCE}"
        rows = reading.run(page.format(""))
        while rows:
            writing.insert(table, padded(table, rows, schema))
            rows = reading.run(page.format(following), rows[-1][:width])
