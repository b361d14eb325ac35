"""What the store needs from a database, and the SQL that both back ends run.

A row of `tablegame_commits` holds a move with the chance that followed it, so they commit together.
Its key is the version that it starts from: of two writers that race, the database lets one in.
"""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol

from tablegame._model.errors import StoreError
from tablegame._model.events import Ended, Event
from tablegame._model.plain import Data

SCHEMA = 1

Statement = tuple[str, Sequence[object]]


class Database(Protocol):
    """A connection that is safe between threads. Every failure is a `StoreError`."""

    def read(self, sql: str, values: Sequence[object]) -> list[Any]:
        """The rows of a query."""

    def write(self, *statements: Statement) -> bool:
        """Commit durably all or nothing. False if a constraint refuses."""

    def changes(self) -> Collection[str] | None:
        """Pause briefly, and say which games others have changed since. `None` means any."""

    def close(self) -> None:
        """Let go of the database."""


class Commit(NamedTuple):
    """The events that took a game from the version `since` to `version`."""

    since: int
    version: int
    events: str

    def lines(self) -> list[str]:
        """Its events as `Game.apply` takes them."""
        if '"' not in self.events:
            return self.events.split("\n")
        return [json.loads(e) if e.startswith('"') else e for e in self.events.split("\n")]


def check_schema(found: int, where: str) -> None:
    """Refuse a schema that this release doesn't know."""
    if found > SCHEMA:
        raise StoreError(
            f"{where} has schema version {found}, which is newer than this tablegame"
            f" (schema {SCHEMA}); upgrade tablegame to open it"
        )
    if found < 1:
        raise StoreError(f"{where} is not a tablegame store")


def create(db: Database, game_id: str, header: Data, events: Sequence[Event]) -> None:
    """Add a game with the events that it has so far."""
    game = ("INSERT INTO tablegame_games (id, header) VALUES (?, ?)", (game_id, json.dumps(header)))
    if not db.write(game, *([_insert(game_id, 0, events, None)] if events else [])):
        raise StoreError("the database refused the new game")


def append(
    db: Database, game_id: str, since: int, events: Sequence[Event], key: str | None
) -> bool:
    """Add a commit. False if the game has moved on or gone, or if the key has been used."""
    return db.write(_insert(game_id, since, events, key))


def delete(db: Database, game_id: str) -> None:
    """Remove a game, and with it its commits."""
    db.write(("DELETE FROM tablegame_games WHERE id = ?", (game_id,)))


def header(db: Database, game_id: str) -> str | None:
    """A game's header as JSON."""
    rows = db.read("SELECT header FROM tablegame_games WHERE id = ?", (game_id,))
    return rows[0][0] if rows else None


def commits(db: Database, game_id: str, since: int) -> list[Commit] | None:
    """A game's commits from a version on, or `None` if there is no such game."""
    rows = db.read(
        "SELECT since, version, events FROM tablegame_games"
        " LEFT JOIN tablegame_commits ON game = id AND since >= ? WHERE id = ? ORDER BY since",
        (since, game_id),
    )
    return [Commit._make(row) for row in rows if row[0] is not None] if rows else None


def keyed(db: Database, game_id: str, key: str) -> Commit | None:
    """The commit that was made with a key."""
    rows = db.read(
        "SELECT since, version, events FROM tablegame_commits WHERE game = ? AND request = ?",
        (game_id, key),
    )
    return Commit._make(rows[0]) if rows else None


def versions(db: Database, game_ids: Sequence[str]) -> dict[str, int]:
    """The version of each of these games that exists."""
    found = {}
    for start in range(0, len(game_ids), 500):
        batch = game_ids[start : start + 500]
        rows = db.read(
            "SELECT id, (SELECT version FROM tablegame_commits WHERE game = id"
            " ORDER BY since DESC LIMIT 1)"
            f" FROM tablegame_games WHERE id IN ({', '.join('?' * len(batch))})",
            batch,
        )
        found.update({game_id: version or 0 for game_id, version in rows})
    return found


def page(db: Database, after: str, limit: int) -> list[str]:
    """The ids that follow one."""
    rows = db.read(
        "SELECT id FROM tablegame_games WHERE id > ? ORDER BY id LIMIT ?", (after, limit)
    )
    return [row[0] for row in rows]


def _insert(game_id: str, since: int, events: Sequence[Event], key: str | None) -> Statement:
    # An ending's reason may hold a line break, or a NUL, which PostgreSQL's text refuses.
    lines = [json.dumps(str(event)) if isinstance(event, Ended) else str(event) for event in events]
    return (
        "INSERT INTO tablegame_commits (game, since, version, events, request)"
        " VALUES (?, ?, ?, ?, ?)",
        (game_id, since, since + len(events), "\n".join(lines), key),
    )
