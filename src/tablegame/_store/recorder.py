"""Every write that the store makes in its daily work, behind typed methods."""

import os
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablegame._store import chain
from tablegame._store.chain import Link
from tablegame._store.database import Database, Statement
from tablegame._store.rows import Heading
from tablegame._store.standing import Standing

_ADD_CHANGE = (
    f"INSERT INTO tablegame_changes (position, game, parent, {', '.join(Link._fields)}, digest)"
)
_LINK_VALUES = ", ".join("?" * (len(Link._fields) + 1))
_IF_LAST = "FROM tablegame_summaries WHERE id = ? AND digest = ?"
_OURS = f"(SELECT id {_IF_LAST})"
_NEW_GAME = (
    "(SELECT game FROM tablegame_changes WHERE position >= ? AND substr(game, 15) = ?"
    " ORDER BY position DESC LIMIT 1)"
)


def now() -> int:
    """The time as the database holds it."""
    return time.time_ns() // 1000


class Rewrite(NamedTuple):
    """Earlier changes with a user taken out, and the digest that the game's changes then have."""

    links: Sequence[Link]
    digest: str


class Update(NamedTuple):
    """A change, with the columns of the summary that it sets and any new names or users."""

    link: Link
    columns: Mapping[str, object]
    heading: Heading | None = None
    shuffle: str | None = None
    """The fingerprint of a shuffle among its events. A game's first one becomes its `deal`."""
    rewrite: Rewrite | None = None


class Recorder:
    """Each write locks its game's summary first, and takes its position last."""

    def __init__(self, db: Database) -> None:
        self._db = db
        # A position is at least the clock's microsecond. So after a restore new changes still come
        # after those that were lost, and no reader skips them.
        self._position = f"(SELECT {db.next_position} FROM tablegame_changes)"
        self._add_to_game = f"{_ADD_CHANGE} SELECT {self._position}, id, parent"
        self._append = f"{self._add_to_game}, {_LINK_VALUES} {_IF_LAST}"

    def create(
        self, heading: Heading, link: Link, standing: Standing, more: Mapping[str, object]
    ) -> tuple[str, str] | None:
        """Add a game, and give its id and digest, or `None` if its retry key has been used.

        `more` has further columns of the summary, and the key is among them.
        An id starts with the game's first position, so ids are in the order of the log.
        """
        random = os.urandom(chain.RANDOM_PART // 2).hex()
        digest = chain.next_digest(chain.first_digest(random, heading.header), link)
        ours = link.time, random
        columns = heading._asdict() | standing._asdict() | dict(more)
        columns |= {"created": link.time, "updated": link.time, "version": link.version}
        columns["digest"] = digest
        header = columns.pop("header")
        written = self._db.write(
            *self._db.announcing,
            (
                f"{_ADD_CHANGE} SELECT place, {self._db.hex_format.format('place')} || ?, ?,"
                f" {_LINK_VALUES} FROM (SELECT {self._position} AS place) r",
                (random, columns["parent"], *link, digest, link.time),
            ),
            (
                f"INSERT INTO tablegame_headers VALUES ({_NEW_GAME}, ?, ?)",
                (*ours, heading.seal(random), header),
            ),
            (
                f"INSERT INTO tablegame_summaries (id, {', '.join(columns)})"
                f" VALUES ({_NEW_GAME}{', ?' * len(columns)})",
                (*ours, *columns.values()),
            ),
            *(
                (f"INSERT INTO tablegame_seats VALUES ({_NEW_GAME}, ?, ?, ?)", (*ours, *seat))
                for seat in heading.seats(over=standing.outcome is not None)
            ),
            (f"SELECT {_NEW_GAME}", ours),
        )
        return None if written is None else (str(written[-1][0][0]), digest)

    def append(self, game_id: str, previous: str, update: Update) -> str | None:
        """Add a change, and give its digest.

        Gives `None` if `previous` isn't the game's last digest, or the retry key has been used.
        """
        link, columns, heading, shuffle, rewrite = update
        digest = chain.next_digest(previous if rewrite is None else rewrite.digest, link)
        last = game_id, digest
        more: list[Statement] = []
        if rewrite is not None:
            more += _rewriting(f"game IN {_OURS}", last, rewrite.links)
        if shuffle is not None:
            first_deal = "UPDATE tablegame_summaries SET deal = ? WHERE deal IS NULL AND id IN"
            more.append((f"{first_deal} {_OURS}", (shuffle, *last)))
        if heading is not None:
            columns = {**columns, "players": heading.players, "users": heading.users}
            more += _relabelling(last, heading)
        if columns.get("outcome") is not None:
            more.append((f"UPDATE tablegame_seats SET finished = 1 WHERE game IN {_OURS}", last))
        written = self._db.write(
            _setting(game_id, previous, {**columns, "digest": digest}),
            *more,
            *self._db.announcing,
            (self._append, (link.time, *link, digest, *last)),
        )
        return digest if written and written[0] else None

    def summarise(self, game_id: str, previous: str, link: Link, standing: Standing) -> None:
        """Fill in a migrated game's standing. If the game is over, `link` is added to say so."""
        columns = standing._asdict() | {"unsummarised": None}
        told = "SELECT 1 FROM tablegame_summaries WHERE id = ? AND outcome IS NOT NULL"
        if standing.outcome is None or self._db.read(told, (game_id,)):
            self._db.write(_setting(game_id, previous, columns))
        else:
            self.append(game_id, previous, Update(link, columns))

    def rewrite_deleted(self, game_id: str, links: Sequence[Link]) -> None:
        """Replace some of the changes that a deleted game has left."""
        self._db.write(*_rewriting("game = ?", (game_id,), links))

    def unlist(self, game_id: str) -> None:
        """Clear the table columns of a game that the migration wrongly took for a table."""
        self._db.write(
            (
                "UPDATE tablegame_summaries SET table_status = NULL, table_due = NULL"
                " WHERE id = ? AND table_state IS NULL",
                (game_id,),
            )
        )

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


def _setting(game_id: str, previous: str, columns: Mapping[str, object]) -> Statement:
    sql = f"UPDATE tablegame_summaries SET {' = ?, '.join(columns)} = ? WHERE id = ? AND digest = ?"
    return sql, (*columns.values(), game_id, previous)


def _rewriting(where: str, game: Sequence[str], links: Sequence[Link]) -> list[Statement]:
    """The changes' own digests go too, as a user's id could be guessed from them."""
    sql = (
        "UPDATE tablegame_changes SET author = ?, result = ?, request = ?, table_events = ?"
        f" WHERE number = ? AND {where}"
    )
    return [
        (f"UPDATE tablegame_changes SET digest = '' WHERE {where}", game),
        *(
            (sql, (link.author, link.result, link.request, link.table_events, link.number, *game))
            for link in links
        ),
    ]


def _relabelling(last: tuple[str, str], heading: Heading) -> list[Statement]:
    seating = (
        "INSERT INTO tablegame_seats SELECT id, ?, ?,"
        f" CASE WHEN outcome IS NULL THEN 0 ELSE 1 END {_IF_LAST}"
    )
    seal = heading.seal(last[0])
    return [
        (f"UPDATE tablegame_headers SET seal = ? WHERE id IN {_OURS}", (seal, *last)),
        (f"DELETE FROM tablegame_seats WHERE game IN {_OURS}", last),
        *((seating, (seat, user, *last)) for seat, user, _ in heading.seats(over=False)),
    ]
