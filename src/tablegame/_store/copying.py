"""Copying a whole store, row for row."""

from tablegame._errors import StoreError
from tablegame._store.database import Database
from tablegame._store.schema import TABLES

_ROWS_AT_ONCE = 2000


def copy_all(source: Database, target: Database) -> int:
    """Copy one snapshot in one transaction, while the source is in use. Returns how many games."""
    with source.transaction(writing=False) as reading, target.transaction(writing=True) as writing:
        if writing.run("SELECT 1 FROM tablegame_changes LIMIT 1"):
            raise StoreError(f"a copy goes into a new store, and {target.name} has been used")
        for table, key in TABLES.items():
            width = len(key.split(","))
            following = f"WHERE ({key}) > ({', '.join('?' * width)})"
            page = f"SELECT * FROM {table} {{}} ORDER BY {key} LIMIT {_ROWS_AT_ONCE}"
            rows = reading.run(page.format(""))
            while rows:
                writing.insert(table, rows)
                rows = reading.run(page.format(following), rows[-1][:width])
        return int(writing.run("SELECT count(*) FROM tablegame_summaries")[0][0])
