"""The store's tables.

`tablegame_changes` is the log of all games, in commit order. A row holds a move with the chance
that followed it and any events of its table, so they commit together. A game's summary holds the
digest of its last change, and a write lands only if the writer knows that digest. The `table_`
columns of a summary hold nothing that can't be worked out from the table's events.

A later schema only adds columns after the others, so an old row fits once it is padded with nulls.
"""

from collections.abc import Iterable, Sequence

from tablegame._errors import StoreError

SCHEMA = 4

TABLES = {
    "tablegame_headers": "id",
    "tablegame_summaries": "id",
    "tablegame_seats": "game, seat",
    "tablegame_changes": "position",
}
"""Each table, with its key, whose columns come first."""

# What each schema added. `standing.py` explains `state`, and `origins.py` explains
# `family`, `deal` and `copy_of`. `request` is the retry key with which a game was created.
_ADDED_COLUMNS = {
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
_ADDED_INDEXES = {
    3: [
        "CREATE UNIQUE INDEX tablegame_creations ON tablegame_summaries (request)"
        " WHERE request IS NOT NULL",
        "CREATE INDEX tablegame_forks ON tablegame_summaries (family) WHERE family IS NOT NULL",
        "CREATE INDEX tablegame_tables ON tablegame_summaries (table_status, id)"
        " WHERE table_status IS NOT NULL",
        "CREATE INDEX tablegame_due ON tablegame_summaries (table_due) WHERE table_due IS NOT NULL",
    ],
    4: ["CREATE INDEX tablegame_deals ON tablegame_summaries (deal) WHERE deal <> ''"],
}
# Every write names the column `author`. Each schema renames it, to stop older releases' writes.
_AUTHOR_WAS = {2: "actor", 3: "made_by"}


def statements(found: int, *, key: str, number: str, binary: str, keyed_table: str) -> list[str]:
    """The statements that make the current tables from those of schema `found`, or 0.

    The other arguments are a back end's words for an id, a large number, bytes, and a table that is
    kept in the order of its key.
    """
    if found in _AUTHOR_WAS:
        first = [f"ALTER TABLE tablegame_changes RENAME COLUMN {_AUTHOR_WAS[found]} TO author"]
    else:
        first, found = _first_tables(key, number, keyed_table), 2
    columns = [
        f"ALTER TABLE {table} ADD COLUMN {column.format(key=key, number=number, binary=binary)}"
        for table in TABLES
        for column in _columns_added(table, found)
    ]
    indexes = [sql for schema, some in _ADDED_INDEXES.items() if schema > found for sql in some]
    return [*first, *columns, *indexes]


def padded(table: str, rows: Iterable[Sequence[object]], schema: int) -> list[Sequence[object]]:
    """Rows of an older schema, from 2 on, with a null for each column that they lack."""
    nulls = [None] * len(_columns_added(table, schema))
    return [(*row, *nulls) for row in rows]


def _columns_added(table: str, since: int) -> list[str]:
    """The columns that a table has gained after a schema."""
    later = [tables for schema, tables in _ADDED_COLUMNS.items() if schema > since]
    return [column for tables in later for column in tables.get(table, ())]


def _first_tables(key: str, number: str, keyed_table: str) -> list[str]:
    return [
        f"CREATE TABLE tablegame_headers (id {key} PRIMARY KEY, seal text NOT NULL,"
        " header text NOT NULL)",
        # A migrated game is `unsummarised` until a process that has its plugins opens the store.
        f"""CREATE TABLE tablegame_summaries (
            id {key} NOT NULL PRIMARY KEY,
            ruleset text NOT NULL,
            variants text NOT NULL,
            players text NOT NULL,
            users text NOT NULL,
            created {number} NOT NULL,
            updated {number} NOT NULL,
            version integer NOT NULL,
            to_move text NOT NULL,
            outcome text,
            digest text NOT NULL,
            unsummarised integer
        )""",
        "CREATE INDEX tablegame_going_on ON tablegame_summaries (id) WHERE outcome IS NULL",
        "CREATE INDEX tablegame_unsummarised ON tablegame_summaries (id) WHERE unsummarised = 1",
        f"""CREATE TABLE tablegame_seats (
            game {key} NOT NULL,
            seat integer NOT NULL,
            user_id {key} NOT NULL,
            finished integer NOT NULL,
            PRIMARY KEY (game, seat)
        ) {keyed_table}""",
        "CREATE INDEX tablegame_games_of_user ON tablegame_seats (user_id, game)",
        "CREATE INDEX tablegame_going_on_for_user ON tablegame_seats (user_id, game)"
        " WHERE finished = 0",
        f"""CREATE TABLE tablegame_changes (
            position {number} PRIMARY KEY,
            game {key} NOT NULL,
            number integer NOT NULL,
            kind text NOT NULL,
            since integer NOT NULL,
            version integer NOT NULL,
            time {number} NOT NULL,
            author text,
            result text,
            request {key},
            events text NOT NULL,
            digest text NOT NULL
        )""",
        "CREATE UNIQUE INDEX tablegame_chains ON tablegame_changes (game, number)",
        "CREATE UNIQUE INDEX tablegame_keys ON tablegame_changes (game, request)"
        " WHERE request IS NOT NULL",
    ]


def check_schema(found: int, where: str) -> None:
    """Refuse a schema that this release doesn't know."""
    if found > SCHEMA:
        raise StoreError(
            f"{where} has schema version {found}, which is newer than this tablegame"
            f" (schema {SCHEMA}); upgrade tablegame to open it"
        )
    if found < 1:
        raise StoreError(f"{where} is not a tablegame store")
