"""Copying a whole store, row for row."""

from tablegame._errors import StoreError
from tablegame._store import migration
from tablegame._store.database import Database, Transaction
from tablegame._store.schema import TABLES, padded

_ROWS_AT_ONCE = 2000


def copy_all(source: Database, target: Database, plugins: tuple[object, ...]) -> int:
    """Copy one snapshot in one transaction, while the source is in use. Returns how many games.

    The source may have any schema, and is only read. The target has today's.
    """
    with source.transaction(writing=False) as reading, target.transaction(writing=True) as writing:
        if writing.run("SELECT 1 FROM tablegame_changes LIMIT 1"):
            raise already_used(target)
        if (found := source.schema(reading) or 0) == 1:
            migration.from_schema_1(reading, "tablegame", writing, plugins)
        else:
            _copy_rows(reading, found, writing)
        migration.fill_new_columns(writing, found)
        return int(writing.run("SELECT count(*) FROM tablegame_summaries")[0][0])


def already_used(target: Database) -> StoreError:
    """The error for a target that isn't new."""
    return StoreError(f"a copy goes into a new store, and {target.name} has been used")


def _copy_rows(reading: Transaction, schema: int, writing: Transaction) -> None:
    for table, key in TABLES.items():
        width = len(key.split(","))
        following = f"WHERE ({key}) > ({', '.join('?' * width)})"
        page = f"SELECT * FROM {table} {{}} ORDER BY {key} LIMIT {_ROWS_AT_ONCE}"
        rows = reading.run(page.format(""))
        while rows:
            writing.insert(table, padded(table, rows, schema))
            rows = reading.run(page.format(following), rows[-1][:width])
