"""Every statement that the store makes in its daily work, behind typed methods."""

import json
import os
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from tablegame._model.errors import StoreError
from tablegame._model.plain import InvalidData
from tablegame._store import chain, rows
from tablegame._store.chain import Link
from tablegame._store.database import Database, Statement
from tablegame._store.results import Change, Summary, User
from tablegame._store.rows import Heading, Standing

T = TypeVar("T")

DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    RecursionError,
    InvalidData,
)
"""What a damaged value can raise on being read."""

# A position is at least the clock's microsecond. So after a restore new changes still come after
# those that were lost, and no reader skips them.
_NEXT_POSITION = (
    "(SELECT max(p) FROM"
    " (SELECT max(position) + 1 AS p FROM tablegame_changes UNION ALL SELECT ?) q)"
)
_LINK = ", ".join(Link._fields)
_ADD_CHANGE = f"INSERT INTO tablegame_changes (position, game, {_LINK}, digest) SELECT "
_LINK_VALUES = ", ".join("?" * (len(Link._fields) + 1))
_IF_LAST = "FROM tablegame_summaries WHERE id = ? AND digest = ?"
_APPEND = f"{_ADD_CHANGE}{_NEXT_POSITION}, id, {_LINK_VALUES} {_IF_LAST}"
_NEWEST_GAME = "(SELECT game FROM tablegame_changes ORDER BY position DESC LIMIT 1)"
_SUMMARY = "id, ruleset, variants, players, users, created, updated, version, to_move, outcome"


def now() -> int:
    """The time as the database holds it."""
    return time.time_ns() // 1000


class Recorder:
    """A write that names a `previous` digest lands only if that is still the game's last."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def create(self, heading: Heading, link: Link, standing: Standing) -> str:
        """Add a game, and return its id. That starts with its position, to keep commit order."""
        random = os.urandom(chain.RANDOM_PART // 2).hex()
        digest = chain.next_digest(chain.first_digest(random, heading.header), link)
        new_id = f"{self._db.hex_format.format('place')} || ?"
        summary = (*heading[1:], link.time, link.time, link.version, *standing, digest)
        written = self._db.write(
            (
                f"{_ADD_CHANGE}place, {new_id}, {_LINK_VALUES}"
                f" FROM (SELECT {_NEXT_POSITION} AS place) r",
                (random, *link, digest, link.time),
            ),
            (
                f"INSERT INTO tablegame_headers VALUES ({_NEWEST_GAME}, ?, ?)",
                (heading.seal(random), heading.header),
            ),
            (
                "INSERT INTO tablegame_summaries"
                f" VALUES ({_NEWEST_GAME}{', ?' * len(summary)}, NULL)",
                summary,
            ),
            *(
                (f"INSERT INTO tablegame_seats VALUES ({_NEWEST_GAME}, ?, ?, ?)", seat)
                for seat in heading.seats(over=standing.outcome is not None)
            ),
            (f"SELECT {_NEWEST_GAME}", ()),
        )
        if written is None:
            raise StoreError("the database refused the new game")
        return str(written[-1][0][0])

    def append(self, game_id: str, previous: str, link: Link, standing: Standing) -> str | None:
        """Add events, and return the new digest: `None` if it is late or its key is used."""
        ending = [] if standing.outcome is None else _finishing(game_id, previous, standing.outcome)
        changes = {"version": link.version, "updated": link.time, "to_move": standing.to_move}
        return self._add(game_id, previous, link, changes, *ending)

    def relabel(self, game_id: str, previous: str, link: Link, heading: Heading) -> str | None:
        """Give a game the players and users in this heading, as `append` gives it events."""
        ours, last = f"(SELECT id {_IF_LAST})", (game_id, previous)
        seating = (
            "INSERT INTO tablegame_seats SELECT id, ?, ?,"
            f" CASE WHEN outcome IS NULL THEN 0 ELSE 1 END {_IF_LAST}"
        )
        return self._add(
            game_id,
            previous,
            link,
            {"players": heading.players, "users": heading.users},
            (
                f"UPDATE tablegame_headers SET seal = ? WHERE id IN {ours}",
                (heading.seal(game_id), *last),
            ),
            (f"DELETE FROM tablegame_seats WHERE game IN {ours}", last),
            *((seating, (seat, user, *last)) for seat, user, _ in heading.seats(over=False)),
        )

    def summarise(self, game_id: str, previous: str, link: Link, standing: Standing) -> None:
        """Fill in a migrated game's standing. If it is over, `link` tells readers so."""
        changes = {"to_move": standing.to_move, "unsummarised": None}
        told = "SELECT 1 FROM tablegame_summaries WHERE id = ? AND outcome IS NOT NULL"
        if standing.outcome is None or self._db.read(told, (game_id,)):
            self._db.write(_update(game_id, previous, changes))
        else:
            ending = _finishing(game_id, previous, standing.outcome)
            self._add(game_id, previous, link, changes, *ending)

    def delete(self, game_id: str) -> bool:
        """Remove a game, if it is there. Its changes stay for readers, without their events."""
        number = "(SELECT max(number) + 1 FROM tablegame_changes WHERE game = id)"
        written = self._db.write(
            (
                f"{_ADD_CHANGE}{_NEXT_POSITION}, id, {number}, 'deleted', version, version, ?,"
                " NULL, NULL, NULL, '', '' FROM tablegame_summaries WHERE id = ?",
                (now(), now(), game_id),
            ),
            (
                "UPDATE tablegame_changes SET events = '', request = NULL, digest = ''"
                " WHERE game = ?",
                (game_id,),
            ),
            ("DELETE FROM tablegame_seats WHERE game = ?", (game_id,)),
            ("DELETE FROM tablegame_summaries WHERE id = ?", (game_id,)),
            ("DELETE FROM tablegame_headers WHERE id = ?", (game_id,)),
        )
        return bool(written and written[0])

    def heading(self, game_id: str) -> tuple[Heading, str] | None:
        """A game's heading, and the seal that it should have."""
        found = self._db.read(
            f"SELECT {', '.join(Heading._fields)}, seal FROM tablegame_summaries"
            " LEFT JOIN tablegame_headers USING (id) WHERE id = ?",
            (game_id,),
        )
        return (Heading._make(found[0][:-1]), found[0][-1]) if found else None

    def links(self, game_id: str, start: int) -> tuple[list[Link], str] | None:
        """A game's changes from the number `start`, and its last digest. `None` if it is gone."""
        columns = ", ".join(f"c.{field}" for field in Link._fields)
        found = self._db.read(
            f"SELECT {columns}, s.digest FROM tablegame_summaries s LEFT JOIN tablegame_changes c"
            " ON game = id AND number >= ? WHERE id = ? ORDER BY number",
            (start, game_id),
        )
        links = [Link._make(row[:-1]) for row in found if row[0] is not None]
        return (links, found[0][-1]) if found else None

    def keyed(self, game_id: str, request: str) -> tuple[int, int] | None:
        """The versions before and after the change that was made with a key."""
        sql = "SELECT since, version FROM tablegame_changes WHERE game = ? AND request = ?"
        found = self._read(sql, (game_id, request), lambda row: (int(row[0]), int(row[1])))
        return found[0] if found else None

    def versions(self, game_ids: Sequence[str]) -> dict[str, int]:
        """The version of each of these games that exists."""
        found: dict[str, int] = {}
        for start in range(0, len(game_ids), 500):
            batch = game_ids[start : start + 500]
            marks = ", ".join("?" * len(batch))
            sql = f"SELECT id, version FROM tablegame_summaries WHERE id IN ({marks})"
            found.update(self._read(sql, batch, lambda row: (row[0], int(row[1]))))
        return found

    def ids(self, after: str, limit: int) -> list[str]:
        """The ids that follow one."""
        sql = "SELECT id FROM tablegame_summaries WHERE id > ? ORDER BY id LIMIT ?"
        return self._read(sql, (after, limit), lambda row: str(row[0]))

    def unsummarised(self) -> list[tuple[str, list[str]]]:
        """The migrated games whose standing isn't known, each with the plugins that it needs."""
        sql = "SELECT id, ruleset, variants FROM tablegame_summaries WHERE unsummarised = 1"
        return self._read(sql, (), lambda row: (row[0], [json.loads(row[1]), *json.loads(row[2])]))

    def find(
        self,
        user: User | None,
        to_move: bool,
        over: bool | None,
        ruleset: str | None,
        updated_before: int | None,
        after: str,
        limit: int,
    ) -> list[Summary]:
        """A page of summaries. With a user it goes through that user's seats alone."""
        source, key = "tablegame_summaries", "id"
        tests: list[Statement] = []
        if user is not None:
            source, key = "tablegame_seats CROSS JOIN tablegame_summaries", "game"
            tests.append(("id = game AND user_id = ?", [json.dumps(user)]))
            if to_move or over is False:
                tests.append(("finished = 0", []))
            # The first seat that fits, so that a user with several gets the summary once.
            others = "FROM tablegame_seats o WHERE o.game = id AND o.user_id = ?"
            waits = " AND to_move LIKE '%,' || o.seat || ',%'" * to_move
            tests.append((f"seat = (SELECT min(o.seat) {others}{waits})", [json.dumps(user)]))
        if over is not None:
            tests.append(("outcome IS NOT NULL" if over else "outcome IS NULL", []))
        if ruleset is not None:
            tests.append(("ruleset = ?", [json.dumps(ruleset)]))
        if updated_before is not None:
            tests.append(("updated < ?", [updated_before]))
        tests.append((f"{key} > ?", [after]))
        where = " AND ".join(test for test, _ in tests)
        sql = f"SELECT {_SUMMARY} FROM {source} WHERE {where} ORDER BY {key} LIMIT ?"
        values = [value for _, some in tests for value in some]
        return self._read(sql, [*values, limit], rows.read_summary)

    def summary(self, game_id: str) -> Summary | None:
        """One game's summary, if it exists."""
        sql = f"SELECT {_SUMMARY} FROM tablegame_summaries WHERE id = ?"
        return next(iter(self._read(sql, (game_id,), rows.read_summary)), None)

    def changes(self, after: int, limit: int) -> list[Change]:
        """The changes of all games that follow a position."""
        return self._read(
            "SELECT position, game, kind, since, version, time, actor, result"
            " FROM tablegame_changes WHERE position > ? ORDER BY position LIMIT ?",
            (after, limit),
            rows.read_change,
        )

    def position(self) -> int:
        """The position of the last change, or 0."""
        sql = "SELECT max(position) FROM tablegame_changes"
        return self._read(sql, (), lambda row: int(row[0] or 0))[0]

    def changed(self, after: int) -> set[str]:
        """The games that have changed since a position."""
        sql = "SELECT game FROM tablegame_changes WHERE position > ?"
        return set(self._read(sql, (after,), lambda row: str(row[0])))

    def _add(
        self, game_id: str, previous: str, link: Link, changes: dict[str, Any], *more: Statement
    ) -> str | None:
        digest = chain.next_digest(previous, link)
        written = self._db.write(
            (_APPEND, (link.time, *link, digest, game_id, previous)),
            *more,
            _update(game_id, previous, changes | {"digest": digest}),
        )
        return digest if written and written[0] else None

    def _read(self, sql: str, values: Sequence[object], read: Callable[[Any], T]) -> list[T]:
        found = self._db.read(sql, values)
        try:
            return list(map(read, found))
        except DAMAGE as error:
            raise StoreError(f"the store is damaged: {self._db.name} has a bad row") from error


def _update(game_id: str, previous: str, changes: dict[str, Any]) -> Statement:
    sql = f"UPDATE tablegame_summaries SET {' = ?, '.join(changes)} = ? WHERE id = ? AND digest = ?"
    return sql, (*changes.values(), game_id, previous)


def _finishing(game_id: str, previous: str, outcome: str) -> list[Statement]:
    seats = f"UPDATE tablegame_seats SET finished = 1 WHERE game IN (SELECT id {_IF_LAST})"
    return [(seats, (game_id, previous)), _update(game_id, previous, {"outcome": outcome})]
