"""Every write that the store makes in its daily work, behind typed methods."""

import os
from collections.abc import Mapping, Sequence

from tablegame._store import digests
from tablegame._store.database import Database, Statement
from tablegame._store.results import now
from tablegame._store.rows import ChangeRow, HeaderRow
from tablegame._store.updates import Update

_CHANGE = ", ".join(ChangeRow._fields)
_ADD_CHANGE = f"INSERT INTO tablegame_changes (position, game, parent, {_CHANGE}, digest)"
_CHANGE_VALUES = ", ".join("?" * (len(ChangeRow._fields) + 1))
_IF_LAST = "FROM tablegame_summaries WHERE id = ? AND digest = ?"
_OURS = f"(SELECT id {_IF_LAST})"
_NEW_GAME = (
    "(SELECT game FROM tablegame_changes WHERE position >= ? AND substr(game, 15) = ?"
    " ORDER BY position DESC LIMIT 1)"
)


class Writes:
    """Each write locks its game's summary first, and takes its position last."""

    def __init__(self, db: Database) -> None:
        self._db = db
        # A position is at least the clock's microsecond. So after a restore new changes still come
        # after those that were lost, and no reader skips them.
        self._position = f"(SELECT {db.next_position} FROM tablegame_changes)"
        self._add_to_game = f"{_ADD_CHANGE} SELECT {self._position}, id, parent"
        self._append = f"{self._add_to_game}, {_CHANGE_VALUES} {_IF_LAST}"

    def create(
        self, header: HeaderRow, change: ChangeRow, summary: Mapping[str, object]
    ) -> tuple[str, str] | None:
        """Add a game, and give its id and digest, or `None` if its retry key has been used.

        An id starts with the game's first position, so ids are in the order of the log.
        """
        random = os.urandom(digests.RANDOM_PART // 2).hex()
        digest = digests.digest_after(digests.first_digest(random, header), [change])
        ours, is_over = (change.time, random), int(summary["outcome"] is not None)
        columns = {**summary, "players": header.players, "users": header.users, "digest": digest}
        columns["ruleset"], columns["variants"] = header.rules()
        columns |= {"created": change.time, "updated": change.time, "version": change.version}
        written = self._db.write(
            *self._db.announcing,
            (
                f"{_ADD_CHANGE} SELECT place, {self._db.hex_format.format('place')} || ?, ?,"
                f" {_CHANGE_VALUES} FROM (SELECT {self._position} AS place) r",
                (random, columns["parent"], *change, digest, change.time),
            ),
            (
                f"INSERT INTO tablegame_headers VALUES ({_NEW_GAME}, ?, ?)",
                (*ours, digests.seal(random, header), header.header),
            ),
            (
                f"INSERT INTO tablegame_summaries (id, {', '.join(columns)})"
                f" VALUES ({_NEW_GAME}{', ?' * len(columns)})",
                (*ours, *columns.values()),
            ),
            *(
                (
                    f"INSERT INTO tablegame_seats VALUES ({_NEW_GAME}, ?, ?, ?)",
                    (*ours, *seat, is_over),
                )
                for seat in header.seats()
            ),
            (f"SELECT {_NEW_GAME}", ours),
        )
        return None if written is None else (str(written[-1][0][0]), digest)

    def append(self, game_id: str, previous: str, update: Update) -> str | None:
        """Add a change, and give its digest.

        Gives `None` if `previous` isn't the game's last digest, or the retry key has been used.
        """
        change, header = update.change, update.header
        digest = digests.digest_after(update.rewritten_digest or previous, [change])
        last, columns = (game_id, digest), {**update.columns, "digest": digest}
        more: list[Statement] = []
        if update.rewritten_digest:
            more += _rewriting(f"game IN {_OURS}", last, update.rewritten)
        if update.shuffle is not None:
            first_deal = "UPDATE tablegame_summaries SET deal = ? WHERE deal IS NULL AND id IN"
            more.append((f"{first_deal} {_OURS}", (update.shuffle, *last)))
        if header is not None:
            columns |= {"players": header.players, "users": header.users}
            more += reseating(game_id, digest, header)
        if columns.get("outcome") is not None:
            more.append((f"UPDATE tablegame_seats SET finished = 1 WHERE game IN {_OURS}", last))
        written = self._db.write(
            setting(game_id, previous, columns),
            *more,
            *self._db.announcing,
            (self._append, (change.time, *change, digest, *last)),
        )
        return digest if written and written[0] else None

    def rewrite_deleted(self, game_id: str, changes: Sequence[ChangeRow]) -> None:
        """Replace some of the changes that a deleted game has left."""
        self._db.write(*_rewriting("game = ?", (game_id,), changes))

    def note_uptime(self, started: int, alive: int, *, restart: int | None = None) -> None:
        """Lengthen the uptime that began at `started`, and perhaps begin another after a gap."""
        longer = "UPDATE tablegame_uptimes SET alive = ? WHERE started = ? AND alive < ?"
        statements: list[Statement] = [(longer, (alive, started, alive))]
        if restart is not None:
            statements.append(("INSERT INTO tablegame_uptimes VALUES (?, ?)", (restart, restart)))
        self._db.write(*statements)

    def delete(self, game_id: str) -> bool:
        """Remove a game, if it is there. Its changes stay for readers, without their events."""
        number = "(SELECT max(number) + 1 FROM tablegame_changes WHERE game = id)"
        written = self._db.write(
            ("UPDATE tablegame_summaries SET digest = '' WHERE id = ?", (game_id,)),
            (
                "UPDATE tablegame_changes SET events = '', table_events = NULL, request = NULL,"
                " digest = '' WHERE game = ?",
                (game_id,),
            ),
            ("DELETE FROM tablegame_seats WHERE game = ?", (game_id,)),
            ("DELETE FROM tablegame_headers WHERE id = ?", (game_id,)),
            *self._db.announcing,
            (
                f"{self._add_to_game}, {number}, 'deleted', version, version,"
                " ?, NULL, NULL, NULL, '', NULL, '' FROM tablegame_summaries WHERE id = ?",
                (now(), now(), game_id),
            ),
            ("DELETE FROM tablegame_summaries WHERE id = ?", (game_id,)),
        )
        return bool(written and written[0])


def setting(game_id: str, digest: str, columns: Mapping[str, object]) -> Statement:
    """The statement that sets columns of a summary, if it still has this digest."""
    sql = f"UPDATE tablegame_summaries SET {' = ?, '.join(columns)} = ? WHERE id = ? AND digest = ?"
    return sql, (*columns.values(), game_id, digest)


def reseating(game_id: str, digest: str, header: HeaderRow) -> list[Statement]:
    """The statements that follow new names or users in a summary that has this digest."""
    last, seal = (game_id, digest), digests.seal(game_id, header)
    seating = (
        "INSERT INTO tablegame_seats SELECT id, ?, ?,"
        f" CASE WHEN outcome IS NULL THEN 0 ELSE 1 END {_IF_LAST}"
    )
    return [
        (f"UPDATE tablegame_headers SET seal = ? WHERE id IN {_OURS}", (seal, *last)),
        (f"DELETE FROM tablegame_seats WHERE game IN {_OURS}", last),
        *((seating, (*seat, *last)) for seat in header.seats()),
    ]


def _rewriting(where: str, game: Sequence[str], changes: Sequence[ChangeRow]) -> list[Statement]:
    """The changes' own digests go too, as a user's id could be guessed from them."""
    sql = (
        "UPDATE tablegame_changes SET author = ?, result = ?, request = ?, table_events = ?"
        f" WHERE number = ? AND {where}"
    )
    return [
        (f"UPDATE tablegame_changes SET digest = '' WHERE {where}", game),
        *((sql, (c.author, c.result, c.request, c.table_events, c.number, *game)) for c in changes),
    ]
