"""The store's tables.

`tablegame_changes` is the log of all games, in commit order. A row holds a move with the chance
that followed it, so they commit together. A game's summary holds the digest of its last change, and
a writer gets in only if that is still the one it knows.
"""

from tablegame._model.errors import StoreError

SCHEMA = 2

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
            id {key} PRIMARY KEY,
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
        ) {keyed_table}""",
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
            actor text,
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
