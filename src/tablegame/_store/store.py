"""The store as an app uses it."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any, Self, TypeVar
from weakref import WeakSet

from tablegame._core import admission
from tablegame._core.opening import check_name
from tablegame._game import Game, log_of
from tablegame._model.errors import RecordError, SetupError, StoreError, UsageError
from tablegame._model.events import Move
from tablegame._model.plain import as_index
from tablegame._model.wording import brief
from tablegame._plugins.discovery import Catalogue
from tablegame._store import arguments, chain, location, migration
from tablegame._store.chain import Link
from tablegame._store.committing import Wish, commit
from tablegame._store.copying import copy_all
from tablegame._store.database import Database
from tablegame._store.live import Known, LiveGames, opened_by, unknown_game
from tablegame._store.recorder import Recorder, now
from tablegame._store.results import Change, Look, Summary, User
from tablegame._store.rows import Heading, Standing
from tablegame._store.waiting import ALL_GAMES, Waiting

T = TypeVar("T")
Location = str | os.PathLike[str]


def open_store(location: Location, *, plugins: Iterable[object] = (), cache: int = 2048) -> "Store":
    """Open a store, creating it or bringing it up to date if need be. Raises `StoreError`.

    Args:
        location: A SQLite file, `":memory:"`, or a PostgreSQL address.
        plugins: Plugin modules or objects that aren't installed.
        cache: How many games to keep in memory between moves.
    """
    if as_index(cache) < 1:
        raise UsageError(f"cache is a number of games, at least 1, not {brief(cache)}")
    return _open(location, Catalogue(plugins).extras, as_index(cache), must_exist=False)


def open_existing(where: Location, plugins: Iterable[object]) -> "Store":
    """`open_store` for a tool that goes through a store, which a misspelt name mustn't create."""
    return _open(where, Catalogue(plugins).extras, 1, must_exist=True)


def _open(where: Location, plugins: tuple[object, ...], cache: int, *, must_exist: bool) -> "Store":
    db = location.connect(where, must_exist=must_exist)
    try:
        migration.prepare(db, plugins, must_exist=must_exist)
    except BaseException:
        db.close()
        raise
    return Store(db, plugins, cache)


class Store:
    """Games as append-only logs. Get one from `open_store`.

    It is safe to share between threads, and to use after a fork. What a method has returned is on
    disk. Chance always comes from the operating system. An id that the store doesn't have raises
    `UnknownGame`.
    """

    def __init__(self, db: Database, plugins: tuple[object, ...], cache: int) -> None:
        self._db = db
        self._recorder = Recorder(db)
        self._plugins = plugins
        self._cache = cache
        self._closed = False
        self._start_afresh()
        _STORES.add(self)

    # One game

    def create(self, game: Game, *, users: Sequence[User | None] | None = None) -> str:
        """Store a game as it stands, without its seed, and return its new id.

        `users` has the host's own id, or `None`, for each seat.
        """
        self._check_open()
        if not isinstance(game, Game):
            raise UsageError(f"create takes a game, not {brief(game)}")
        moment = log_of(game).now
        admission.check_not_waiting(moment)
        heading = Heading.of(game.header(), arguments.users(users, len(game.players)))
        try:
            opened_by(heading, self._plugins)
        except RecordError as error:
            raise StoreError(f"this store couldn't load the game again: {error}") from error
        standing, events = Standing.at(moment), chain.as_lines(game.events)
        result = standing.result(heading)
        link = Link(0, "created", 0, game.version, now(), None, result, None, events)
        game_id = self._recorder.create(heading, link, standing)
        self._waiting.tell(game_id, game.version)
        return game_id

    def load(self, game_id: str) -> Game:
        """An independent copy of a game. It holds every secret, and is the host's alone."""
        return self._read(game_id, _independent)

    def view(self, game_id: str, seat: int | None) -> dict[str, Any]:
        """What a seat may know now."""
        return self._read(game_id, lambda known: known.game().view(seat))

    def feed(self, game_id: str, seat: int | None, since: int = 0) -> list[dict[str, Any]]:
        """What a seat saw of each event from version `since`."""
        return self._read(game_id, lambda known: known.game().feed(seat, since))

    def look(self, game_id: str, seat: int | None, since: int = 0) -> Look:
        """A seat's view, its feed from version `since` and its legal moves, all of one moment."""

        def look_at(known: Known) -> Look:
            game = known.game()
            view, feed = game.view(seat), game.feed(seat, since)
            return Look(game.version, view, feed, () if seat is None else game.legal_moves(seat))

        return self._read(game_id, look_at)

    def version(self, game_id: str) -> int:
        """A game's number of events."""
        versions = self._recorder.versions([self._checked(game_id)])
        if game_id not in versions:
            raise unknown_game(game_id)
        return versions[game_id]

    def play(
        self,
        game_id: str,
        seat: int,
        move: Move | str | Mapping[str, Any],
        *,
        expected_version: int | None = None,
        key: str | None = None,
        by: User | None = None,
    ) -> int:
        """Make a move, and return the new version once the move and its chance are on disk.

        Args:
            expected_version: Raise `VersionConflict` if, since this version, the seat has moved or
                has at some point not been to move.
            key: Makes a retry harmless. The same game, seat, key and move give the first answer
                again, and the same key with another move raises `UsageError`.
            by: Who made the move, if not the seat's user: a stand-in bot, say.
        """
        wish = Wish(
            lambda moment, opened: admission.meant_move(
                moment, opened.opening.names, seat, move, language=opened.language
            ),
            _expected(expected_version),
            lambda log, version: log.is_stale(admission.check_seat(log.now, seat), version),
            key,
            arguments.request(min(as_index(seat), 999), key),
            arguments.user(by),
        )
        return self._commit(game_id, wish)

    def end(
        self,
        game_id: str,
        reason: str,
        *,
        forfeit: Iterable[int] = (),
        expected_version: int | None = None,
        key: str | None = None,
    ) -> int:
        """End a game as `Game.end` does, and return the new version.

        Args:
            expected_version: Raise `VersionConflict` unless the game is at this very version. So a
                time-out can't forfeit a player who has just moved.
            key: Makes a retry harmless, as for `play`.
        """
        seats = tuple(forfeit) if isinstance(forfeit, Iterable) else forfeit
        wish = Wish(
            lambda moment, _: admission.meant_ending(moment, reason, seats),
            _expected(expected_version),
            lambda log, version: version != log.now.version,
            key,
            arguments.request("end", key),
            None,
        )
        return self._commit(game_id, wish)

    def rename(self, game_id: str, seat: int, name: str) -> None:
        """Give a seat another name, in every process. Free text such as `meta` stays as it is."""
        try:
            check_name(name)
        except SetupError as error:
            raise UsageError(str(error)) from None
        self._relabel(game_id, seat, "players", name)

    def fork(self, game_id: str, at: int | None = None) -> str:
        """Store a copy of a game as it stood at a version, with its users, and return its id."""
        game, heading = self._read(game_id, lambda known: (_independent(known), known.heading))
        return self.create(game if at is None else game.at(at), users=json.loads(heading.users))

    def delete(self, game_id: str) -> None:
        """Remove a game, with its names and events. `changes` still tells that they happened."""
        if not self._recorder.delete(self._checked(game_id)):
            raise unknown_game(game_id)
        self._live.forget(game_id)
        self._waiting.tell(game_id, None)

    def wait(self, game_id: str, version: int, timeout: float | None = 30) -> int:
        """Wait until a game is past `version`, and return its version, at the time-out too."""
        seen, seconds = arguments.waiting(version, timeout)
        look = partial(self.version, game_id)
        return self._waiting.wait(self._checked(game_id), seen, seconds, look)

    async def wait_async(self, game_id: str, version: int, timeout: float | None = 30) -> int:
        """`wait` for asyncio. A waiting client holds no thread and no connection."""
        seen, seconds = arguments.waiting(version, timeout)
        look = partial(self.version, game_id)
        return await self._waiting.wait_async(self._checked(game_id), seen, seconds, look)

    # All games

    def games(self, *, after: str | None = None, limit: int = 100) -> list[str]:
        """A page of ids, oldest first. For the next page, give the last of them as `after`."""
        return self._recorder.ids(self._after(after), arguments.page_size(limit))

    def find(
        self,
        *,
        user: User | None = None,
        to_move: bool = False,
        over: bool | None = None,
        ruleset: str | None = None,
        updated_before: datetime | float | None = None,
        after: str | None = None,
        limit: int = 100,
    ) -> list[Summary]:
        """A page of summaries of the games that fit, oldest first. No game is replayed.

        Args:
            to_move: Keep only the games that wait for `user`.
            over: Keep only the games that are over, or with `False` those that go on.
            updated_before: Keep only the games with no event since this time.
            after: For the next page, the id of the last summary.
        """
        if to_move and user is None:
            raise UsageError("to_move=True keeps the games that wait for a user: give one")
        if not {type(to_move), type(over)} <= {bool, type(None)}:
            raise UsageError(f"to_move and over are true or false, not {brief((to_move, over))}")
        if not isinstance(ruleset, str | None):
            raise UsageError(f"ruleset is a game's name, not {brief(ruleset)}")
        before, page = arguments.time(updated_before), arguments.page_size(limit)
        who, start = arguments.user(user), self._after(after)
        return self._recorder.find(who, bool(to_move), over, ruleset, before, start, page)

    def changes(self, after: int = 0, limit: int = 1000) -> list[Change]:
        """What has happened in all games since a position, in commit order.

        A reader that gives the last position it has seen as `after` never misses one.
        """
        self._check_open()
        return self._recorder.changes(arguments.number("after", after), arguments.page_size(limit))

    def wait_for_changes(self, after: int, timeout: float | None = 30) -> int:
        """Wait for a change past a position, and return the last position, at the time-out too."""
        return self._waiting.wait(ALL_GAMES, *arguments.waiting(after, timeout), self._position)

    async def wait_for_changes_async(self, after: int, timeout: float | None = 30) -> int:
        """`wait_for_changes` for asyncio."""
        seen, seconds = arguments.waiting(after, timeout)
        return await self._waiting.wait_async(ALL_GAMES, seen, seconds, self._position)

    def copy_to(self, other: "Store | Location") -> int:
        """Copy the store as it is at one moment into a new one, and return how many games it has.

        Ids, keys, users, times and positions all stay as they are. This store goes on working.
        """
        self._check_open()
        if not isinstance(other, Store):
            with open_store(other) as opened:
                return self.copy_to(opened)
        if other is self:
            raise UsageError("a store can't be copied into itself")
        return copy_all(self._db, other._db)  # noqa: SLF001 (its own class)

    def close(self) -> None:
        """Let go of the database. Whoever is waiting gets a `StoreError`."""
        self._closed = True
        self._waiting.close()
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _start_afresh(self) -> None:
        """A forked child has none of its parent's threads, which may have held locks."""
        self._live = LiveGames(self._recorder, self._plugins, self._cache)
        self._waiting = Waiting(self._recorder, self._db.poll_seconds)

    def _commit(self, game_id: str, wish: Wish) -> int:
        version = commit(self._recorder, self._live.get(self._checked(game_id)), game_id, wish)
        self._waiting.tell(game_id, version)
        return version

    def _relabel(self, game_id: str, seat: int, column: str, value: User) -> None:
        tried = None
        while True:
            known, moment = self._read(game_id, lambda known: (known, known.log.now))
            if known.digest == tried:
                raise StoreError("the database refused the new name")
            values, version = json.loads(getattr(known.heading, column)), moment.version
            values[admission.check_seat(moment, seat)] = value
            heading = known.heading._replace(**{column: json.dumps(values)})
            link = Link(known.links, "renamed", version, version, now(), None, None, None, "")
            if self._recorder.relabel(game_id, tried := known.digest, link, heading):
                return self._waiting.tell(game_id, version)

    def _read(self, game_id: str, read: Callable[[Known], T]) -> T:
        live = self._live.get(self._checked(game_id))
        with live.lock:
            return read(live.caught_up())

    def _position(self) -> int:
        self._check_open()
        return self._recorder.position()

    def _check_open(self) -> None:
        if self._closed:
            raise StoreError("the store is closed")

    def _checked(self, game_id: str) -> str:
        self._check_open()
        if not isinstance(game_id, str) or not chain.ID.fullmatch(game_id):
            raise unknown_game(game_id)
        return game_id

    def _after(self, game_id: str | None) -> str:
        self._check_open()
        return "" if game_id is None else self._checked(game_id)


def summary_of(store: Store, game_id: str) -> Summary:
    """One game's summary, for the engine's upper layers."""
    if (summary := store._recorder.summary(store._checked(game_id))) is None:  # noqa: SLF001
        raise unknown_game(game_id)
    return summary


def plugins_of(store: Store) -> tuple[object, ...]:
    """The plugins that a store was opened with, for the engine's upper layers."""
    return store._plugins  # noqa: SLF001


def reseat(store: Store, game_id: str, seat: int, user: User) -> None:
    """Give a seat another user, for the engine's upper layers."""
    store._relabel(game_id, seat, "users", user)  # noqa: SLF001


def _independent(known: Known) -> Game:
    return known.game(known.log.cut(known.log.now.version))


def _expected(version: object) -> int | None:
    return None if version is None else arguments.number("expected_version", version)


_STORES: WeakSet[Store] = WeakSet()


def _after_fork_in_child() -> None:
    for store in _STORES:
        store._start_afresh()  # noqa: SLF001 (this module's class)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork_in_child)
