"""The store's tables.

`tablegame_changes` is the log of all games, in commit order. A row holds a move with the chance
that followed it and any events of its table, so they commit together. A game's summary holds the
digest of its last change, and a write lands only if the writer knows that digest. The `table_`
columns of a summary hold nothing that can't be worked out from the table's events.
`tablegame_uptimes` has a row for each time that runners were alive without a break.
"""

from tablegame._model.errors import StoreError

SCHEMA = 4

TABLES = {
    "tablegame_headers": "id",
    "tablegame_summaries": "id",
    "tablegame_seats": "game, seat",
    "tablegame_changes": "position",
    "tablegame_uptimes": "started",
}
"""Each table, with its key, whose columns come first."""

# In braces are a back end's `Types`. A summary's `request` is the retry key of its creation.
CREATE_TABLES = [
    """CREATE TABLE tablegame_headers (
        id {key} PRIMARY KEY, seal text NOT NULL, header text NOT NULL
    )""",
    """CREATE TABLE tablegame_summaries (
        id {key} NOT NULL PRIMARY KEY, ruleset text NOT NULL, variants text NOT NULL,
        players text NOT NULL, users text NOT NULL,
        created {number} NOT NULL, updated {number} NOT NULL,
        version integer NOT NULL, to_move text NOT NULL, outcome text,
        digest text NOT NULL, unsummarised integer,
        parent {key}, family {key}, request {key},
        table_status {key}, table_due {number}, table_state text,
        state {binary}, deal {key}, copy_of text
    )""",
    """CREATE TABLE tablegame_seats (
        game {key} NOT NULL, seat integer NOT NULL,
        user_id {key} NOT NULL, finished integer NOT NULL,
        PRIMARY KEY (game, seat)
    ) {keyed_table}""",
    """CREATE TABLE tablegame_changes (
        position {number} PRIMARY KEY, game {key} NOT NULL, number integer NOT NULL,
        kind text NOT NULL, since integer NOT NULL, version integer NOT NULL,
        time {number} NOT NULL, author text, result text, request {key},
        events text NOT NULL, digest text NOT NULL, table_events text, parent {key}
    )""",
]
CREATE_UPTIMES = """CREATE TABLE IF NOT EXISTS tablegame_uptimes (
    started {number} PRIMARY KEY, alive {number} NOT NULL
)"""
_INDEXES = {
    "going_on": "summaries (id) WHERE outcome IS NULL",
    "unsummarised": "summaries (id) WHERE unsummarised = 1",
    "forks": "summaries (family) WHERE family IS NOT NULL",
    "deals": "summaries (deal) WHERE deal <> ''",
    "tables": "summaries (table_status, id) WHERE table_status IS NOT NULL",
    "queue": "summaries (table_due, updated) WHERE table_due IS NOT NULL",
    "games_of_user": "seats (user_id, game)",
    "going_on_for_user": "seats (user_id, game) WHERE finished = 0",
}
_UNIQUE_INDEXES = {
    "creations": "summaries (request) WHERE request IS NOT NULL",
    "chains": "changes (game, number)",
    "keys": "changes (game, request) WHERE request IS NOT NULL",
}
CREATE_INDEXES = [
    f"CREATE {kind} IF NOT EXISTS tablegame_{name} ON tablegame_{columns}"
    for kind, indexes in (("INDEX", _INDEXES), ("UNIQUE INDEX", _UNIQUE_INDEXES))
    for name, columns in indexes.items()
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
