"""The columns that each schema added. They come after the others, so old rows fit once padded."""

from collections.abc import Iterable, Sequence

from tablegame._store.schema import TABLES

_ADDED = {
    3: {
        "tablegame_summaries": [
            *("parent {key}", "family {key}", "request {key}"),
            *("table_status {key}", "table_due {number}", "table_state text"),
        ],
        "tablegame_changes": ["table_events text"],
    },
    4: {
        "tablegame_summaries": ["state {binary}", "deal {key}", "copy_of text"],
        "tablegame_changes": ["parent {key}"],
    },
}
# Every write names the column `author`. Each schema renames it, to stop older releases' writes.
_AUTHOR_WAS = {2: "actor", 3: "made_by"}


def alterations(schema: int) -> list[str]:
    """The statements that give the tables of an older schema, from 2 on, today's columns."""
    return [
        f"ALTER TABLE tablegame_changes RENAME COLUMN {_AUTHOR_WAS[schema]} TO author",
        "DROP INDEX IF EXISTS tablegame_due",
        *(f"ALTER TABLE {t} ADD COLUMN {column}" for t in TABLES for column in _added(t, schema)),
    ]


def padded(table: str, rows: Iterable[Sequence[object]], schema: int) -> list[Sequence[object]]:
    """Rows of an older schema, from 2 on, with a null for each column that they lack."""
    nulls = [None] * len(_added(table, schema))
    return [(*row, *nulls) for row in rows]


def _added(table: str, since: int) -> list[str]:
    later = [tables for schema, tables in _ADDED.items() if schema > since]
    return [column for tables in later for column in tables.get(table, ())]
