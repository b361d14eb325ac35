"""The store's tables.

`tablegame_changes` is the log of all games, in commit order. A row holds a move with the chance
that followed it and any events of its table, so they commit together. A game's summary holds the
digest of its last change, and a write lands only if the writer knows that digest. The `table_`
columns of a summary hold nothing that can't be worked out from the table's events.
"""

from tablegame._errors import StoreError

SCHEMA = 3

TABLES = {
    "tablegame_headers": "id",
    "tablegame_summaries": "id",
    "tablegame_seats": "game, seat",
    "tablegame_changes": "position",
}
"""Each table, with its key, whose columns come first."""


def statements(*, key: str, number: str, keyed_table: str) -> list[str]:
    """The tables, given a back end's words for an id, a large number, and a table in key order."""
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
            unsummarised integer,
            {", ".join(_added_to_summaries(key, number))}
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
            made_by text,
            result text,
            request {key},
            events text NOT NULL,
            digest text NOT NULL,
            table_events text
        )""",
        "CREATE UNIQUE INDEX tablegame_chains ON tablegame_changes (game, number)",
        "CREATE UNIQUE INDEX tablegame_keys ON tablegame_changes (game, request)"
        " WHERE request IS NOT NULL",
        *_ADDED_INDEXES,
    ]


def from_schema_2(*, key: str, number: str) -> list[str]:
    """The statements that bring the tables of schema 2 up to date."""
    return [
        # Every write of the old release names this column, so renaming it stops them all.
        "ALTER TABLE tablegame_changes RENAME COLUMN actor TO made_by",
        "ALTER TABLE tablegame_changes ADD COLUMN table_events text",
        *(
            f"ALTER TABLE tablegame_summaries ADD COLUMN {column}"
            for column in _added_to_summaries(key, number)
        ),
        *_ADDED_INDEXES,
    ]


def _added_to_summaries(key: str, number: str) -> list[str]:
    """The columns that schema 3 adds. `family` is a fork's original game, `request` a retry key."""
    return [
        *(f"{column} {key}" for column in ("parent", "family", "request", "table_status")),
        f"table_due {number}",
        "table_state text",
    ]


_ADDED_INDEXES = [
    "CREATE UNIQUE INDEX tablegame_creations ON tablegame_summaries (request)"
    " WHERE request IS NOT NULL",
    "CREATE INDEX tablegame_forks ON tablegame_summaries (family) WHERE family IS NOT NULL",
    "CREATE INDEX tablegame_tables ON tablegame_summaries (table_status, id)"
    " WHERE table_status IS NOT NULL",
    "CREATE INDEX tablegame_due ON tablegame_summaries (table_due) WHERE table_due IS NOT NULL",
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
