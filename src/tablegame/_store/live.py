"""Games kept in memory between moves. Each is checked against its changes in the database."""

import json
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

import attrs

from tablegame._core.log import Log
from tablegame._errors import PluginError, RecordError, StoreError, UnknownGame
from tablegame._game import Game
from tablegame._plugins.discovery import PluginFinder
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


class CannotReplay(StoreError):
    """A stored game is damaged, or its rules are missing or have changed."""


def damaged(game_id: str, cause: object = _EDITED) -> CannotReplay:
    """The error for a game that can't be replayed."""
    return CannotReplay(f"the stored game {game_id} can't be replayed: {cause}")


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
    copy_of: tuple[str, ...]
    """The games that it is a copy of, as far as they may still go on."""

    def game(self, log: Log | None = None) -> Game:
        """A game on `log`. By default it shares the cached log, and must be read under the lock."""
        opened = self.opened
        return Game(log or self.log, None, opened.meta, opened.notes, opened.language)

    def copy_of_game(self) -> Game:
        """An independent copy. At a table, its `meta` names the bots and notes mark their moves."""
        game = self.game(self.log.cut(self.log.now.version))
        if self.table is not None:
            bots = [None if place.is_a_persons else place.bot for place in self.table.places]
            game.meta.pop("bots", None)
            if any(bots):
                game.meta["bots"] = ", ".join(bot or "human" for bot in bots)
            game.notes = dict.fromkeys(sorted(self.stand_ins), _BY_A_BOT) | game.notes
        return game

    def after(self, link: Link, digest: str, table: Seating | None) -> "Known":
        """The game after one more change, whose events are already in the log."""
        if link.author == _STAND_IN:
            self.stand_ins.add(link.since)
        heading, opened, log, links, _, _, _, stand_ins, copy_of = self
        return Known(heading, opened, log, links + 1, digest, link.time, table, stand_ins, copy_of)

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
            heading = self._heading()[0] if is_relabelled else old.heading
            with self.lock:
                if known := self._replaying(self._followed, heading, old, tail):
                    return use(known)
        tail, (heading, copy_of) = self._tail(0), self._heading()
        self._on_read(self)
        with self.lock:
            known = self._replaying(self._read_afresh, heading, tail, copy_of)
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

    def _replaying(
        self, work: Callable[..., Known | None], heading: Heading, *arguments: object
    ) -> Known | None:
        known, self.known = self.known, None
        try:
            self.known = work(known, heading, *arguments)
        except (RecordError, PluginError) as error:
            raise damaged(self.id, f"{error}. {self._remedy(heading)}") from error
        except DAMAGE as error:
            raise damaged(self.id, error) from error
        return self.known

    def _followed(
        self, known: Known | None, heading: Heading, old: Known, tail: Tail
    ) -> Known | None:
        """The game with `tail` added, or `None` if the database has gone back or diverged.

        While `tail` was read, another thread may have brought the game on from `old` to `known`.
        """
        if known is None or known.log is not old.log:
            return None
        if chain.digest_after(old.digest, tail.links) != tail.digest:
            return None
        if not (links := tail.links[known.links - old.links :]):
            return known
        if chain.digest_after(known.digest, links) != tail.digest:
            return None
        return _after_links(known, links, tail).with_heading(heading)

    def _read_afresh(
        self, known: Known | None, heading: Heading, tail: Tail, copy_of: str | None
    ) -> Known:
        if known is not None and known.digest == tail.digest:  # another thread has just done it
            return known
        first = chain.first_digest(self.id, heading.header)
        if chain.digest_after(first, tail.links) != tail.digest:
            raise damaged(self.id)
        opened, log = opened_by(heading, self._plugins)
        log.opening = log.opening._replace(stored_as=self.id)
        blank = Known(
            heading, opened, log, 0, first, 0, None, set(), tuple((copy_of or "").split())
        )
        return _after_links(blank, tail.links, tail)

    def _tail(self, start: int) -> Tail:
        if (found := self._queries.tail(self.id, start)) is None:
            raise unknown_game(self.id)
        return found

    def _heading(self) -> tuple[Heading, str | None]:
        """Call this after `_tail`, so that a rename between the two is seen by the next read."""
        if (found := self._queries.heading(self.id)) is None:
            raise unknown_game(self.id)
        heading, seal, copy_of = found
        if heading.seal(self.id) != seal:
            raise damaged(self.id)
        return heading, copy_of

    def _remedy(self, heading: Heading) -> str:
        """Any of a game's plugins may have changed, but the bundled ones keep their old rules."""
        header, finder = json.loads(heading.header), PluginFinder(self._plugins)
        plugins = [header["ruleset"], *header["variants"]]
        suspects = [one for one in plugins if not finder.is_bundled(one["name"])] or plugins
        needed = " and ".join(
            f"{one['name']!r} (rules_version {one['version']})" for one in suspects
        )
        return (
            f"It needs the rules of {needed} as they were when it was stored. Install those, give"
            " any changed rule a new rules_version, and list the old one in older_versions."
            " store.end and store.delete work without the rules"
        )


def _after_links(known: Known, links: Sequence[Link], tail: Tail) -> Known:
    replay(known.log, links)
    tail.standing.hold(known.log)
    events = [e for link in links if link.table_events for e in read_events(link.table_events)]
    known.stand_ins.update(link.since for link in links if link.author == _STAND_IN)
    count, table = known.links + len(links), fold(known.table, events)
    return known._replace(links=count, digest=tail.digest, time=links[-1].time, table=table)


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
            if (live := self._recent.get(game_id)) is not None:
                self._recent.move_to_end(game_id)
                return live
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
