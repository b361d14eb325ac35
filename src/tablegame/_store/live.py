"""Games kept in memory between moves. Each is checked against its changes in the database."""

import json
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

import attrs

from tablegame._core.log import Log
from tablegame._errors import RecordError, StoreError, UnknownGame
from tablegame._game import Game
from tablegame._records.header import empty_record
from tablegame._records.record import Record
from tablegame._seating.events import fold, read_events
from tablegame._seating.state import STAND_IN, Seating
from tablegame._store import chain
from tablegame._store.chain import Link
from tablegame._store.queries import DAMAGE, Queries, Tail
from tablegame._store.rows import Heading
from tablegame._words.wording import brief

T = TypeVar("T")

_STAND_IN = json.dumps(STAND_IN)
_BY_A_BOT = "played by a bot"
_EDITED = "it is damaged or edited: its digests don't match"


def unknown_game(game_id: object) -> UnknownGame:
    """The error for an id that the store doesn't have."""
    return UnknownGame(f"the store has no game {brief(game_id)}")


class Known(NamedTuple):
    """A game after its first `links` changes. `digest` and `time` belong to the last of them."""

    heading: Heading
    opened: Record
    log: Log
    links: int
    digest: str
    time: int
    table: Seating | None
    stand_ins: set[int]
    """The index of each move that a bot made for a person. It grows with the log."""

    def game(self, log: Log | None = None) -> Game:
        """A game on `log`. By default it shares the cached log, and must be read under the lock."""
        opened = self.opened
        return Game(log or self.log, None, opened.meta, opened.notes, opened.language)

    def copy_of_game(self) -> Game:
        """An independent copy. At a table, its `meta` names the bots and notes mark their moves."""
        game = self.game(self.log.cut(self.log.now.version))
        if self.table is not None:
            bots = [place.bot if place.user is None else None for place in self.table.places]
            if any(bots):
                game.meta["bots"] = ", ".join(bot or "human" for bot in bots)
            game.notes = dict.fromkeys(sorted(self.stand_ins), _BY_A_BOT) | game.notes
        return game

    def after(self, link: Link, digest: str, table: Seating | None) -> "Known":
        """The game after one more change, whose events are already in the log."""
        if link.made_by == _STAND_IN:
            self.stand_ins.add(link.since)
        return Known(*self[:3], self.links + 1, digest, link.time, table, self.stand_ins)

    def with_heading(self, heading: Heading) -> "Known":
        """The same game with other names or users. No event depends on those."""
        if heading is self.heading:
            return self
        self.log.opening = self.log.opening._replace(names=tuple(json.loads(heading.players)))
        opened = attrs.evolve(self.opened, opening=self.log.opening)
        return self._replace(heading=heading, opened=opened)


class LiveGame:
    """One game. Its log is read under `lock`, which nobody holds while waiting for the database.

    `known` is `None` while the log is being changed, so after an interrupt the game is read afresh.
    """

    def __init__(
        self,
        queries: Queries,
        game_id: str,
        plugins: tuple[object, ...],
        on_read: Callable[["LiveGame"], None] = lambda live: None,
    ) -> None:
        self.lock = threading.Lock()
        self.known: Known | None = None
        self.id = game_id
        self._queries = queries
        self._plugins = plugins
        self._on_read = on_read

    def read(self, use: Callable[[Known], T]) -> T:
        """Bring the game into line with the database, and call `use` on it under the lock."""
        if (old := self.known) is not None:
            tail = self._tail(old.links)
            is_relabelled = (tail.players, tail.users) != (old.heading.players, old.heading.users)
            heading = self._heading() if is_relabelled else old.heading
            with self.lock:
                if known := self._replaying(self._followed, old, tail, heading):
                    return use(known)
        tail, heading = self._tail(0), self._heading()
        self._on_read(self)
        with self.lock:
            known = self._replaying(self._read_afresh, tail, heading)
            assert known is not None
            return use(known)

    def recall(self, use: Callable[[Known], T]) -> T:
        """Use the game as it is in memory, which may be behind the database."""
        with self.lock:
            if self.known is not None:
                return use(self.known)
        return self.read(use)

    def peek(self, use: Callable[[Known], T]) -> T | None:
        """As `recall`, but gives `None` if the game is locked or isn't in memory."""
        if self.lock.locked():
            return None
        with self.lock:
            return None if self.known is None else use(self.known)

    def keep(self, previous: str, add: Callable[[Known], Known]) -> None:
        """Add a change that has been committed, unless another thread has read it already."""
        with self.lock:
            if self.known is not None and self.known.digest == previous:
                known, self.known = self.known, None
                self.known = add(known)

    def _replaying(self, work: Callable[..., Known | None], *arguments: object) -> Known | None:
        known, self.known = self.known, None
        try:
            self.known = work(known, *arguments)
        except (RecordError, *DAMAGE) as error:
            raise self._damaged(error) from error
        return self.known

    def _followed(
        self, known: Known | None, old: Known, tail: Tail, heading: Heading
    ) -> Known | None:
        """The game with `tail` added, or `None` if the database has gone back or diverged.

        While `tail` was read, another thread may have brought the game on from `old` to `known`.
        """
        if known is None or known.log is not old.log:
            return None
        if _digest_after(old.digest, tail.links) != tail.digest:
            return None
        if not (links := tail.links[known.links - old.links :]):
            return known
        if _digest_after(known.digest, links) != tail.digest:
            return None
        return _after_links(known, links, tail.digest).with_heading(heading)

    def _read_afresh(self, known: Known | None, tail: Tail, heading: Heading) -> Known:
        if known is not None and known.digest == tail.digest:  # another thread has just done it
            return known
        first = chain.first_digest(self.id, heading.header)
        if _digest_after(first, tail.links) != tail.digest:
            raise RecordError(_EDITED)
        opened, log = opened_by(heading, self._plugins)
        blank = Known(heading, opened, log, 0, first, 0, None, set())
        return _after_links(blank, tail.links, tail.digest)

    def _tail(self, start: int) -> Tail:
        if (found := self._queries.tail(self.id, start)) is None:
            raise unknown_game(self.id)
        return found

    def _heading(self) -> Heading:
        """Call this after `_tail`, so that a rename between the two is seen by the next read."""
        if (found := self._queries.heading(self.id)) is None:
            raise unknown_game(self.id)
        if found[0].seal(self.id) != found[1]:
            raise self._damaged(_EDITED)
        return found[0]

    def _damaged(self, cause: object) -> StoreError:
        return StoreError(f"the stored game {self.id} can't be replayed: {cause}")


def _after_links(known: Known, links: Sequence[Link], digest: str) -> Known:
    replay(known.log, links)
    events = [e for link in links if link.table_events for e in read_events(link.table_events)]
    known.stand_ins.update(link.since for link in links if link.made_by == _STAND_IN)
    count, table = known.links + len(links), fold(known.table, events)
    return known._replace(links=count, digest=digest, time=links[-1].time, table=table)


def opened_by(heading: Heading, plugins: tuple[object, ...]) -> tuple[Record, Log]:
    """A heading's record and log, before the first event. Raises `RecordError`."""
    header = json.loads(heading.header) | {"players": json.loads(heading.players)}
    opened = empty_record(header, plugins)
    return opened, Log(opened.opening, (), opened.moments)


def replay(log: Log, links: Sequence[Link]) -> None:
    """Add the events of these changes to a log. Raises `RecordError`."""
    for link in links:
        for line in link.lines() if link.since == log.now.version else ():
            log.replay(line)
        if link.version != log.now.version:
            raise RecordError(f"events are missing after event {log.now.version}")


def _digest_after(digest: str, links: Sequence[Link]) -> str:
    for link in links:
        digest = chain.next_digest(digest, link)
    return digest


class LiveGames:
    """The games that are in use, and up to `size` of those that were used last."""

    def __init__(self, queries: Queries, plugins: tuple[object, ...], size: int) -> None:
        self._queries = queries
        self._plugins = plugins
        self._size = size
        self._lock = threading.Lock()
        self._in_use: WeakValueDictionary[str, LiveGame] = WeakValueDictionary()
        self._recent: OrderedDict[str, LiveGame] = OrderedDict()

    def get(self, game_id: str) -> LiveGame:
        """A game's entry, which all its users share. An id that has no game evicts nothing."""
        with self._lock:
            if (live := self._in_use.get(game_id)) is None:
                live = LiveGame(self._queries, game_id, self._plugins, self._remember)
                self._in_use[game_id] = live
        if live.known is not None:
            self._remember(live)
        return live

    def forget(self, game_id: str) -> None:
        """Drop a game from memory."""
        with self._lock:
            self._in_use.pop(game_id, None)
            self._recent.pop(game_id, None)

    def _remember(self, live: LiveGame) -> None:
        with self._lock:
            self._recent[live.id] = live
            self._recent.move_to_end(live.id)
            if len(self._recent) > self._size:
                self._recent.popitem(last=False)
