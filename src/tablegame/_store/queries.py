"""Every question that the store asks its database, behind typed methods."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from tablegame._model.errors import StoreError, UnknownGame
from tablegame._model.users import User
from tablegame._store import digests, rows
from tablegame._store.database import Database, Statement
from tablegame._store.game_names import GameNames
from tablegame._store.results import Change, Summary, now
from tablegame._store.rows import DAMAGE, ChangeRow, GameRow, HeaderRow
from tablegame._words.wording import brief

T = TypeVar("T")

_SUMMARY = (
    "id, ruleset, variants, players, users, created, updated, version, to_move, outcome, parent"
)
_NOT_DEALT = "('open', 'inviting')"
_HAS_STARTED = f"coalesce(table_status, '') NOT IN {_NOT_DEALT}"
_CHANGE = ", ".join(f"c.{field}" for field in ChangeRow._fields)
_GAME = ", ".join(f"s.{field}" for field in GameRow._fields)
_WITH_THE_DEAL = "deal = ? AND deal <> ''"
_SOURCES = {
    "id": "id = ?",
    "deal": _WITH_THE_DEAL,
    "family": f"id IN (SELECT id FROM tablegame_summaries WHERE {_WITH_THE_DEAL} UNION SELECT id"
    " FROM tablegame_summaries WHERE family IN"
    f" (SELECT id FROM tablegame_summaries WHERE {_WITH_THE_DEAL}))",
    # Games that weren't dealt from a shuffle may well reach one position, and it is no secret.
    "state": "state = ? AND outcome IS NULL AND deal LIKE 'shuffle %'",
}
_EDITED = "it is damaged or edited: its digests don't match"
_MOST_SOURCES = 20
_ROWS_IN_A_SCAN = 50_000
_SETTLING_PAUSES = [0.002 * 1.5**n for n in range(14)]  # a second in all


class CannotReplay(StoreError):
    """A stored game is damaged, or its rules are missing or have changed."""


def damaged(game_id: str, cause: object = _EDITED) -> CannotReplay:
    """The error for a game that can't be replayed."""
    return CannotReplay(f"the stored game {game_id} can't be replayed: {cause}")


def unknown_game(game_id: object) -> UnknownGame:
    """The error for an id that the store doesn't have."""
    return UnknownGame(f"the store has no game {brief(game_id)}")


class Mark(NamedTuple):
    """How far a game has come: its version, and the digest of its last change."""

    version: int
    digest: str


class Filter(NamedTuple):
    """Which games to find. A `table_status` of `""` matches any table."""

    user: User | None = None
    to_move: bool = False
    over: bool | None = None
    ruleset: str | None = None
    updated_before: int | None = None
    table_status: str | None = None
    newest_first: bool = False


class Queries:
    """The store's reads. Pages stop at the last settled position, so a follower skips nothing."""

    def __init__(self, db: Database, plugins: tuple[object, ...] = ()) -> None:
        self._db = db
        self._names = GameNames(plugins)

    # One game. The first three raise `UnknownGame`.

    def header(self, game_id: str) -> HeaderRow:
        """A game's header, with its names and users. One that is damaged is refused."""
        sql = (
            "SELECT header, players, users, seal FROM tablegame_summaries"
            " LEFT JOIN tablegame_headers USING (id) WHERE id = ?"
        )
        *columns, seal = self._of_game(sql, game_id)[0]
        if digests.seal(game_id, header := HeaderRow(*columns)) != seal:
            raise damaged(game_id)
        return header

    def game(self, game_id: str, start: int = 0) -> tuple[GameRow, list[ChangeRow]]:
        """Where a game stands, with its changes from the number `start`."""
        sql = (
            f"SELECT {_CHANGE}, {_GAME} FROM tablegame_summaries s LEFT JOIN tablegame_changes c"
            " ON game = id AND number >= ? WHERE id = ? ORDER BY number"
        )
        found, width = self._of_game(sql, game_id, start), len(ChangeRow._fields)
        changes = [ChangeRow._make(row[:width]) for row in found if row[0] is not None]
        return GameRow._make(found[0][width:]), changes

    def summary(self, game_id: str) -> tuple[Summary, str | None]:
        """A game's summary, and its `table_state`."""
        sql = f"SELECT {_SUMMARY}, table_state FROM tablegame_summaries WHERE id = ?"
        if (found := self._first(sql, (game_id,), self._read_summary)) is None:
            raise unknown_game(game_id)
        return found

    def changes_left_by(self, game_id: str) -> list[ChangeRow]:
        """The changes of a game that has been deleted."""
        sql = f"SELECT {_CHANGE} FROM tablegame_changes c WHERE game = ? ORDER BY number"
        return self._read(sql, (game_id,), ChangeRow._make)

    def keyed(self, game_id: str, request: str | None) -> tuple[int, int] | None:
        """The versions before and after the change that was made with a key."""
        if request is None:
            return None
        sql = "SELECT since, version FROM tablegame_changes WHERE game = ? AND request = ?"
        return self._first(sql, (game_id, request), lambda row: (int(row[0]), int(row[1])))

    def created_with(self, request: str) -> tuple[str, str] | None:
        """The game that was created with a key, and the fingerprint of what was asked for."""
        sql = (
            "SELECT id, c.request FROM tablegame_summaries s JOIN tablegame_changes c"
            " ON game = id AND number = 0 WHERE s.request = ?"
        )
        return self._first(
            sql, (digests.fingerprint(request),), lambda row: (str(row[0]), str(row[1]))
        )

    def family_goes_on(self, game_id: str) -> bool:
        """Whether a game, its original or any copy of that original isn't over."""
        original = "(SELECT coalesce(family, id) FROM tablegame_summaries WHERE id = ?)"
        sql = (
            f"SELECT 1 FROM tablegame_summaries WHERE (id = {original} OR family = {original})"
            " AND outcome IS NULL"
        )
        return bool(self._db.read(sql, (game_id, game_id)))

    # Many games

    def any_goes_on(self, game_ids: Sequence[str]) -> bool:
        """Whether any of these games is there, and isn't over."""
        blanks = ", ".join("?" * len(game_ids))
        sql = f"SELECT 1 FROM tablegame_summaries WHERE id IN ({blanks}) AND outcome IS NULL"
        return bool(game_ids and self._db.read(sql, game_ids))

    def sources(
        self, by: Literal["id", "deal", "family", "state"], value: str | bytes | None
    ) -> list[GameRow]:
        """The games that have this id, deal or state. Those that go on come first.

        By `family`, they are the games that have this deal, and all their copies.
        """
        sql = (
            f"SELECT {_GAME} FROM tablegame_summaries s"
            f" WHERE {_SOURCES[by]} ORDER BY outcome IS NOT NULL, id LIMIT {_MOST_SOURCES}"
        )
        return [] if value is None else self._read(sql, [value] * sql.count("?"), GameRow._make)

    def games_of(self, user: User) -> list[str]:
        """The ids of all the games and tables at which a user has a seat."""
        sql = "SELECT DISTINCT game FROM tablegame_seats WHERE user_id = ?"
        return self._read(sql, (json.dumps(user),), lambda row: str(row[0]))

    def changes_that_may_name(self, user: User) -> Iterator[tuple[str, ChangeRow]]:
        """Each change whose text has a user's id, with its game. It reads the whole log."""
        text, start = json.dumps(user), 0
        page_end = (
            "SELECT max(position) FROM (SELECT position FROM tablegame_changes WHERE position > ?"
            f" ORDER BY position LIMIT {_ROWS_IN_A_SCAN}) page"
        )
        sql = (
            f"SELECT game, {_CHANGE} FROM tablegame_changes c WHERE position > ? AND position <= ?"
            " AND (author = ? OR replace(result, ?, '') <> result"
            " OR replace(table_events, ?, '') <> table_events)"
        )
        while (end := self._db.read(page_end, (start,))[0][0]) is not None:
            values = start, end, text, text, f'"user": {text}'
            yield from self._read(sql, values, lambda row: (row[0], ChangeRow._make(row[1:])))
            start = end

    def marks(self, game_ids: Sequence[str]) -> dict[str, Mark]:
        """The mark of each of these games that exists."""
        found: dict[str, Mark] = {}
        for start in range(0, len(game_ids), 500):
            batch = game_ids[start : start + 500]
            blanks = ", ".join("?" * len(batch))
            sql = f"SELECT id, version, digest FROM tablegame_summaries WHERE id IN ({blanks})"
            found.update(self._read(sql, batch, lambda row: (row[0], Mark(int(row[1]), row[2]))))
        return found

    def ids(self, after: str, limit: int) -> list[str]:
        """A page of the ids that come after `after`, leaving out open tables."""
        sql = (
            f"SELECT id FROM tablegame_summaries WHERE id > ? AND id < ? AND {_HAS_STARTED}"
            " ORDER BY id LIMIT ?"
        )
        return self._read(sql, (after, self._id_limit(), limit), lambda row: str(row[0]))

    def all_ids(self) -> Iterator[str]:
        """The id of every game and table, oldest first."""
        sql, after = "SELECT id FROM tablegame_summaries WHERE id > ? ORDER BY id LIMIT 1000", ""
        while page := self._read(sql, (after,), lambda row: str(row[0])):
            yield from page
            after = page[-1]

    def due(self, time: int, limit: int = 2**62) -> list[str]:
        """The tables that need a bot's move or a time-out, the longest waiting first.

        A bot's move has the `table_due` 0, and has waited since the last event. That is by the
        system's clock, which needn't be the one that gives `time`.
        """
        sql = (
            "SELECT {}, id FROM tablegame_summaries WHERE table_due {}"
            " ORDER BY table_due, updated LIMIT ?"
        )
        bots = sql.format("updated - ?", "= 0"), (now(), limit)
        late = sql.format("table_due - ?", "BETWEEN 1 AND ?"), (time, time, limit)
        found = [row for sql, values in (bots, late) for row in self._read(sql, values, _numbered)]
        return [table_id for _, table_id in sorted(found)[:limit]]

    def any_is_timed(self) -> bool:
        """Whether any table has a clock running, or a bot to move."""
        sql = "SELECT 1 FROM tablegame_summaries WHERE table_due IS NOT NULL LIMIT 1"
        return bool(self._db.read(sql, ()))

    def uptimes(self, start: int) -> list[tuple[int, int]]:
        """The first and last sign of life in each uptime that began at `start` or later."""
        sql = "SELECT started, alive FROM tablegame_uptimes WHERE started >= ? ORDER BY started"
        return self._read(sql, (start,), lambda row: (int(row[0]), int(row[1])))

    def find(self, wanted: Filter, after: str, limit: int) -> list[tuple[Summary, str | None]]:
        """A page of summaries, each with its `table_state`."""
        source, key = "tablegame_summaries", "id"
        if wanted.user is not None:  # the query then scans only that user's seats
            source, key = "tablegame_seats CROSS JOIN tablegame_summaries", "game"
        bounds, order = [after, self._id_limit()], key
        if wanted.newest_first:
            bounds, order = ["", after or bounds[1]], f"{key} DESC"
        tests = [*_tests_for(wanted), (f"{key} > ? AND {key} < ?", bounds)]
        if wanted.ruleset is not None:
            tests.append(self._names.test_for(wanted.ruleset))
        where = " AND ".join(test for test, _ in tests)
        sql = f"SELECT {_SUMMARY}, table_state FROM {source} WHERE {where} ORDER BY {order} LIMIT ?"
        values = [value for _, some in tests for value in some]
        return self._read(sql, [*values, limit], self._read_summary)

    def _read_summary(self, row: Sequence[Any]) -> tuple[Summary, str | None]:
        return rows.read_summary(row[:-1], self._names.of), row[-1]

    # The log

    def changes(self, after: int, limit: int) -> list[Change]:
        """The changes of all games that follow a position."""
        return self._read(
            "SELECT position, game, kind, since, version, time, author, result, parent FROM"
            " tablegame_changes WHERE position > ? AND position <= ? ORDER BY position LIMIT ?",
            (after, self.position_to_follow(), limit),
            rows.read_change,
        )

    def changed(self, after: int) -> set[str]:
        """The games that have changed since a position."""
        sql = "SELECT game FROM tablegame_changes WHERE position > ?"
        return set(self._read(sql, (after,), lambda row: str(row[0])))

    def is_a_replica(self) -> bool:
        """Whether the rows come from another server. A position is then never known as settled."""
        return bool(self._db.read(f"SELECT {self._db.is_a_replica}", ())[0][0])

    def position_to_follow(self) -> int:
        """`position`, for a reader who must miss no change. Raises `StoreError` on a replica."""
        if self.is_a_replica():
            raise StoreError(
                "changes can't be followed on a standby or replica, where some would be missed:"
                " open the store on the primary"
            )
        return self.position()

    def position(self) -> int:
        """The last position up to which the log is settled, or 0.

        Writers that may still commit before the newest change are given a moment to finish, so that
        a caller sees its own writes.
        """
        newest, settled = self._frontier()
        for pause in _SETTLING_PAUSES:
            if settled >= newest:
                break
            time.sleep(pause)
            settled = max(settled, self._frontier()[1])
        return settled

    def _frontier(self) -> tuple[int, int]:
        """The newest position, and the last that no unfinished writer can come before."""
        sql = f"SELECT coalesce(max(position), 0), {self._db.unsettled} FROM tablegame_changes"
        ((newest, unsettled),) = self._read(sql, (), lambda row: (int(row[0]), row[1]))
        return newest, newest if unsettled is None else min(newest, unsettled)

    def _id_limit(self) -> str:
        """Text that sorts after the id of every settled game, and before the id of any other."""
        return f"{self.position():014x}g"

    def _of_game(self, sql: str, game_id: str, *first_values: object) -> list[Any]:
        if not (found := self._db.read(sql, (*first_values, game_id))):
            raise unknown_game(game_id)
        return found

    def _first(self, sql: str, values: Sequence[object], read: Callable[[Any], T]) -> T | None:
        return next(iter(self._read(sql, values, read)), None)

    def _read(self, sql: str, values: Sequence[object], read: Callable[[Any], T]) -> list[T]:
        found = self._db.read(sql, values)
        try:
            return list(map(read, found))
        except DAMAGE as error:
            raise StoreError(f"the store is damaged: {self._db.name} has a bad row") from error


def _numbered(row: Sequence[Any]) -> tuple[int, str]:
    return int(row[0]), str(row[1])


def _tests_for(wanted: Filter) -> list[Statement]:
    tests: list[Statement] = []
    if wanted.user is not None:
        user = json.dumps(wanted.user)
        tests.append(("id = game AND user_id = ?", [user]))
        if wanted.to_move or wanted.over is False or wanted.table_status in ("open", "playing"):
            tests.append(("finished = 0", []))
        # The first seat that fits, so that a user with several gets the summary once.
        others = "FROM tablegame_seats o WHERE o.game = id AND o.user_id = ?"
        if wanted.to_move:
            others += " AND to_move LIKE '%,' || o.seat || ',%'"
        tests.append((f"seat = (SELECT min(o.seat) {others})", [user]))
    if wanted.over is not None:
        tests.append(("outcome IS NOT NULL" if wanted.over else "outcome IS NULL", []))
    if wanted.updated_before is not None:
        tests.append(("updated < ?", [wanted.updated_before]))
    if wanted.table_status == "open" and wanted.user is not None:
        tests.append((f"table_status IN {_NOT_DEALT}", []))
    elif wanted.table_status:
        tests.append(("table_status = ?", [wanted.table_status]))
    else:
        is_any_game = wanted.table_status is None
        tests.append((_HAS_STARTED if is_any_game else "table_status IS NOT NULL", []))
    return tests
