"""Games kept in memory between moves. Each is checked against its changes in the database."""

import copy
import json
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

import attrs

from tablegame._core.log import Log
from tablegame._game import Game
from tablegame._model.errors import PluginError, RecordError
from tablegame._model.users import STAND_IN
from tablegame._plugins.discovery import is_bundled
from tablegame._records.header import empty_record
from tablegame._records.record import Record
from tablegame._store import digests, drift
from tablegame._store.queries import Queries, damaged
from tablegame._store.rows import DAMAGE, ChangeRow, GameRow, HeaderRow
from tablegame._store.table_rules import Seating, TableRules

T = TypeVar("T")

_STAND_IN = json.dumps(STAND_IN)
_BY_A_BOT = "played by a bot"


class CachedGame(NamedTuple):
    """A game after `revision` changes. `digest` and `time` belong to the last of them."""

    header: HeaderRow
    opened: Record
    """The record before its first event."""
    log: Log
    stand_ins: set[int]
    """The index of each move that a bot made for a person. It grows with the log."""
    copy_of: list[str]
    """The games that it is a copy of, as far as they may still go on."""
    digest: str
    revision: int = 0
    time: int = 0
    table: Seating = None

    @property
    def is_waiting(self) -> bool:
        """Whether it has a table with a seat that is still to be taken."""
        return self.table is not None and self.table.is_open

    def as_game(self) -> Game:
        """A game that shares the cached log, and so must be read under the lock."""
        opened = self.opened
        return Game(self.log, None, opened.meta, opened.notes, opened.language)

    def copy_of_game(self) -> Game:
        """An independent copy. At a table, its `meta` names the bots and notes mark their moves."""
        game = copy.copy(self.as_game())
        if self.table is not None:
            game.meta.pop("bots", None)
            if any(bots := self.table.bots):
                game.meta["bots"] = ", ".join(bot or "human" for bot in bots)
            game.notes = dict.fromkeys(sorted(self.stand_ins), _BY_A_BOT) | game.notes
        return game

    def after(self, changes: Sequence[ChangeRow], digest: str, table: Seating) -> "CachedGame":
        """The game after more changes, whose events are already in the log."""
        for change in changes:
            if change.author == _STAND_IN:
                self.stand_ins.add(change.since)
        return CachedGame(*self[:5], digest, self.revision + len(changes), changes[-1].time, table)

    def with_header(self, header: HeaderRow) -> "CachedGame":
        """The same game with other names or users. No event depends on those."""
        if header is self.header:
            return self
        self.log.opening = self.log.opening._replace(names=tuple(json.loads(header.players)))
        opened = attrs.evolve(self.opened, opening=self.log.opening)
        return self._replace(header=header, opened=opened)


class Cache:
    """The games that are in use, and up to `size` of those that were used last."""

    def __init__(
        self, queries: Queries, plugins: tuple[object, ...], tables: TableRules, size: int
    ) -> None:
        self.queries = queries
        self.plugins = plugins
        self.tables = tables
        self._size = size
        self._lock = threading.Lock()
        self._in_use: WeakValueDictionary[str, CacheEntry] = WeakValueDictionary()
        self._recent: OrderedDict[str, CacheEntry] = OrderedDict()

    def get(self, game_id: str) -> "CacheEntry":
        """A game's entry, which all its users share. An id that has no game evicts nothing."""
        with self._lock:
            if (entry := self._recent.get(game_id)) is not None:
                self._recent.move_to_end(game_id)
                return entry
            if (entry := self._in_use.get(game_id)) is None:
                entry = self._in_use[game_id] = CacheEntry(self, game_id)
        if entry.game is not None:
            self.remember(entry)
        return entry

    def remember(self, entry: "CacheEntry") -> None:
        """Keep an entry, at the cost of the one that was used longest ago."""
        with self._lock:
            self._recent[entry.id] = entry
            self._recent.move_to_end(entry.id)
            if len(self._recent) > self._size:
                self._recent.popitem(last=False)

    def forget(self, game_id: str) -> None:
        """Drop a game from memory."""
        with self._lock:
            self._in_use.pop(game_id, None)
            self._recent.pop(game_id, None)


class CacheEntry:
    """One game. Its log is read under `lock`, which nobody holds while waiting for the database.

    `game` is `None` while the log is being changed, so after an interrupt it is read afresh.
    """

    def __init__(self, cache: Cache, game_id: str) -> None:
        self.lock = threading.Lock()
        self.game: CachedGame | None = None
        self.id = game_id
        self._cache = cache

    def read(self, use: Callable[[CachedGame], T]) -> T:
        """Bring the game into line with the database, and call `use` on it under the lock.

        The header is read after the changes, so a rename between the two is seen by the next read.
        """
        queries = self._cache.queries
        if (old := self.game) is not None:
            row, changes = queries.game(self.id, old.revision)
            has_new_people = (row.players, row.users) != (old.header.players, old.header.users)
            header = queries.header(self.id) if has_new_people else old.header
            with self.lock:
                if game := self._replaying(self._followed, header, row, changes, old):
                    return use(game)
        (row, changes), header = queries.game(self.id), queries.header(self.id)
        self._cache.remember(self)
        with self.lock:
            game = self._replaying(self._read_afresh, header, row, changes)
            assert game is not None
            return use(game)

    def recall(self, use: Callable[[CachedGame], T]) -> T:
        """Use the game as it is in memory, which may be behind the database."""
        with self.lock:
            if self.game is not None:
                return use(self.game)
        return self.read(use)

    def peek(self, use: Callable[[CachedGame], T]) -> T | None:
        """As `recall`, but gives `None` if the game is locked or isn't in memory."""
        if self.lock.locked():
            return None
        with self.lock:
            return None if self.game is None else use(self.game)

    def keep(self, previous: str, add: Callable[[CachedGame], CachedGame]) -> None:
        """Add a change that has been committed, unless another thread has read it already."""
        with self.lock:
            if self.game is not None and self.game.digest == previous:
                game, self.game = self.game, None
                self.game = add(game)

    def _replaying(
        self, work: Callable[..., CachedGame | None], header: HeaderRow, *arguments: object
    ) -> CachedGame | None:
        game, self.game = self.game, None
        try:
            self.game = work(game, header, *arguments)
        except (RecordError, PluginError) as error:
            raise damaged(self.id, f"{error}. {_remedy(header)}") from error
        except DAMAGE as error:
            raise damaged(self.id, error) from error
        return self.game

    def _followed(
        self,
        game: CachedGame | None,
        header: HeaderRow,
        row: GameRow,
        changes: list[ChangeRow],
        old: CachedGame,
    ) -> CachedGame | None:
        """The game with the `changes` since `old`, or `None` if the database has diverged.

        While those were read, another thread may have brought the game on from `old` to `game`.
        """
        if game is None or game.log is not old.log:
            return None
        if digests.digest_after(old.digest, changes) != row.digest:
            return None
        if not (new := changes[game.revision - old.revision :]):
            return game
        if digests.digest_after(game.digest, new) != row.digest:
            return None
        return self._after(game, row, new).with_header(header)

    def _read_afresh(
        self, game: CachedGame | None, header: HeaderRow, row: GameRow, changes: list[ChangeRow]
    ) -> CachedGame:
        if game is not None and game.digest == row.digest:  # another thread has just done it
            return game
        first = digests.first_digest(self.id, header)
        if digests.digest_after(first, changes) != row.digest:
            raise damaged(self.id)
        opened, log = opened_by(header, self._cache.plugins)
        log.opening = log.opening._replace(stored_as=self.id)
        copy_of = (row.copy_of or "").split()
        return self._after(CachedGame(header, opened, log, set(), copy_of, first), row, changes)

    def _after(self, game: CachedGame, row: GameRow, changes: list[ChangeRow]) -> CachedGame:
        replay(game.log, changes)
        drift.check_replay(row, game.log)
        tables = self._cache.tables
        events = [e for c in changes if c.table_events for e in tables.read_events(c.table_events)]
        return game.after(changes, row.digest, tables.fold(game.table, events))


def opened_by(header: HeaderRow, plugins: tuple[object, ...]) -> tuple[Record, Log]:
    """A header's record and log, before the first event. Raises `RecordError`."""
    whole = json.loads(header.header) | {"players": json.loads(header.players)}
    opened = empty_record(whole, plugins)
    return opened, Log(opened.opening, (), opened.moments)


def replay(log: Log, changes: Sequence[ChangeRow]) -> None:
    """Add the events of these changes to a log. Raises `RecordError`."""
    for change in changes:
        if change.since == log.now.version:
            for line in change.lines():
                log.replay(line)
        if change.version != log.now.version:
            raise RecordError(f"events are missing after event {log.now.version}")


def _remedy(row: HeaderRow) -> str:
    """Any of a game's plugins may have changed, but the bundled ones keep their old rules."""
    header = json.loads(row.header)
    plugins = [header["ruleset"], *header["variants"]]
    suspects = [one for one in plugins if not is_bundled(one["name"])] or plugins
    needed = " and ".join(f"{one['name']!r} (rules_version {one['version']})" for one in suspects)
    return (
        f"It needs the rules of {needed} as they were when it was stored. Install those, give"
        " any changed rule a new rules_version, and list the old one in older_versions."
        " store.end and store.delete work without the rules"
    )
