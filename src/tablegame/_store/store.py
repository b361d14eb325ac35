"""The store as an app uses it."""

import copy
import json
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

from tablegame._core.admission import meant_ending, meant_move
from tablegame._core.log import Log
from tablegame._core.moment import draw_chance, step
from tablegame._game import Game, from_header, log_of
from tablegame._model.errors import (
    IllegalMove,
    RecordError,
    StoreError,
    UsageError,
    VersionConflict,
)
from tablegame._model.events import Event, Move, Moved
from tablegame._model.plain import as_index
from tablegame._model.wording import brief, is_text, missing_extra
from tablegame._plugins.discovery import Catalogue
from tablegame._store import database
from tablegame._store.live import LiveGames, unknown_game

_ID = re.compile(r"[0-9a-f]{34}")
_LONGEST_KEY = 200
_LARGEST_PAGE = 10_000
_LONGEST_WAIT = 10**6


def open_store(
    location: str | os.PathLike[str], *, plugins: Iterable[object] = (), cache: int = 2048
) -> "Store":
    """Open a store, creating it if need be. Raises `StoreError`.

    Args:
        location: A SQLite file, `":memory:"`, or a `postgresql://` address.
        plugins: Plugin modules or objects that aren't installed.
        cache: How many games to keep in memory between moves.
    """
    if as_index(cache) < 1:
        raise UsageError(f"cache is a number of games, at least 1, not {brief(cache)}")
    extras = Catalogue(plugins).extras
    return Store(_connect(location), extras, cache)


def _connect(location: object) -> database.Database:
    where = os.fspath(location) if isinstance(location, str | os.PathLike) else None
    if not isinstance(where, str) or not where:
        raise StoreError("a store is at a file's path, :memory: or a postgresql:// address")
    if re.match(r"postgres(ql)?://|(host|dbname|user|password|service)=", where):
        try:
            from tablegame._store.postgres import Postgres
        except ImportError as error:
            raise StoreError(missing_extra("PostgreSQL", "postgres")) from error
        return Postgres(where)
    if "://" in where:
        scheme = brief(where.partition("://")[0])
        raise StoreError(f"a store can't use {scheme}: give a file's path or postgresql://...")
    from tablegame._store.sqlite import SQLite

    return SQLite(where)


class Store:
    """Games as append-only logs. Get one from `open_store`, in each process that needs it.

    It is safe to share between threads. What a method has returned is on disk. Chance always comes
    from the operating system. An id that the store doesn't have raises `UnknownGame`.
    """

    def __init__(self, db: database.Database, plugins: tuple[object, ...], cache: int) -> None:
        from tablegame._store.waiting import Waiting

        self._db = db
        self._plugins = plugins
        self._live = LiveGames(db, plugins, cache)
        self._waiting = Waiting(db)
        self._closed = False

    def create(self, game: Game) -> str:
        """Store a game as it stands, without its seed, and return its new id."""
        self._check_open()
        if not isinstance(game, Game):
            raise UsageError(f"create takes a game, not {brief(game)}")
        game.position()  # refuses a game that is waiting for chance
        header = game.header()
        try:
            from_header(header, plugins=self._plugins)
        except RecordError as error:
            raise StoreError(f"this store couldn't load the game again: {error}") from error
        game_id = f"{time.time_ns() // 1000:014x}{os.urandom(10).hex()}"
        database.create(self._db, game_id, header, game.events)
        return game_id

    def load(self, game_id: str) -> Game:
        """An independent copy of a game. It holds every secret, and is the host's alone."""
        with self._reading(game_id) as game:
            return copy.copy(game)

    def view(self, game_id: str, seat: int | None) -> dict[str, Any]:
        """What a seat may know now."""
        with self._reading(game_id) as game:
            return game.view(seat)

    def feed(self, game_id: str, seat: int | None, since: int = 0) -> list[dict[str, Any]]:
        """What a seat saw of each event from version `since`."""
        with self._reading(game_id) as game:
            return game.feed(seat, since)

    def version(self, game_id: str) -> int:
        """A game's number of events."""
        versions = database.versions(self._db, [self._checked(game_id)])
        if game_id not in versions:
            raise unknown_game(game_id)
        return versions[game_id]

    def play(
        self,
        game_id: str,
        seat: int,
        move: Move | str,
        *,
        expected_version: int | None = None,
        key: str | None = None,
    ) -> int:
        """Make a move, and return the new version once the move and its chance are on disk.

        Args:
            expected_version: Raise `VersionConflict` if, since this version, the seat has moved or
                has at some point not been to move.
            key: Makes a retry harmless. The same game, seat, key and move give the first answer
                again, and the same key with another move raises `UsageError`.
        """
        if key is not None and not (key and is_text(key, _LONGEST_KEY)):
            raise UsageError(f"a key is text of 1 to {_LONGEST_KEY} characters, not {brief(key)}")
        if expected_version is not None and as_index(expected_version) < 0:
            raise UsageError(f"expected_version is a version, not {brief(expected_version)}")
        request = None if key is None else f"{min(as_index(seat), 999)} {json.dumps(key)}"

        def change(log: Log) -> Event:
            if expected_version is not None and log.is_stale(seat, expected_version):
                raise VersionConflict(
                    f"the move was made at version {brief(expected_version)},"
                    f" and the game is at {log.now.version}"
                )
            return meant_move(log.now, log.opening.names, seat, move)

        def first_answer(game: Game) -> int | None:
            commit = database.keyed(self._db, game_id, request) if request else None
            if commit is None or commit.version > game.version:
                return None
            with suppress(IllegalMove):
                again = Moved(seat, game.at(commit.since).parse(seat, move))
                if str(again) == commit.lines()[0]:
                    return commit.version
            raise UsageError(f"the key {brief(key)} has already been used for another move")

        return self._commit(game_id, change, request, first_answer)

    def end(self, game_id: str, reason: str, *, forfeit: Iterable[int] = ()) -> int:
        """End a game as `Game.end` does, and return the new version."""
        seats = tuple(forfeit) if isinstance(forfeit, Iterable) else forfeit
        return self._commit(
            game_id, lambda log: meant_ending(log.now, reason, seats), None, lambda _: None
        )

    def wait(self, game_id: str, version: int, timeout: float | None = 30) -> int:
        """Wait until a game is past `version`, and return its version, at the time-out too."""
        seconds = _seconds(version, timeout)
        with self._waiting.alarm(self._checked(game_id), version) as alarm:
            if (current := self.version(game_id)) > version:
                return current
            with suppress(TimeoutError):
                alarm.result(seconds)
        return self.version(game_id)

    async def wait_async(self, game_id: str, version: int, timeout: float | None = 30) -> int:
        """`wait` for asyncio. A waiting client holds no thread and no connection."""
        import asyncio

        seconds = _seconds(version, timeout)
        with self._waiting.alarm(self._checked(game_id), version) as alarm:
            if (current := await asyncio.to_thread(self.version, game_id)) > version:
                return current
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.wrap_future(alarm), seconds)
        return await asyncio.to_thread(self.version, game_id)

    def fork(self, game_id: str, at: int | None = None) -> str:
        """Store a copy of a game as it stood at a version, and return the copy's id."""
        game = self.load(game_id)
        return self.create(game if at is None else game.at(at))

    def games(self, *, after: str | None = None, limit: int = 100) -> list[str]:
        """A page of ids, oldest first. For the next page, give the last of them as `after`."""
        self._check_open()
        if not 1 <= as_index(limit) <= _LARGEST_PAGE:
            raise UsageError(f"limit is 1 to {_LARGEST_PAGE:,}, not {brief(limit)}")
        return database.page(self._db, "" if after is None else self._checked(after), limit)

    def delete(self, game_id: str) -> None:
        """Remove a game and its whole log."""
        self.version(game_id)
        database.delete(self._db, game_id)
        self._live.forget(game_id)
        self._waiting.ring(game_id, None)

    def close(self) -> None:
        """Let go of the database. Whoever is waiting gets a `StoreError`."""
        self._closed = True
        self._waiting.close()
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _commit(
        self,
        game_id: str,
        change: Callable[[Log], Event],
        request: str | None,
        first_answer: Callable[[Game], int | None],
    ) -> int:
        """Try a change on the game in memory, which may be behind: then the append fails.

        So the usual move costs one write. A refusal stands only once the log is known to agree.
        """
        live = self._live.get(self._checked(game_id))
        with live.lock:
            game = live.game or live.caught_up()
            while True:
                log, since = log_of(game), game.version
                refusal: Exception | None = None
                try:
                    drawn, moment = draw_chance(step(log.now, event := change(log)), None)
                    events = [event, *drawn]
                except (IllegalMove, VersionConflict) as error:
                    refusal = error
                else:
                    if database.append(self._db, game_id, since, events, request):
                        self._waiting.ring(game_id, log.extend(events, moment))
                        return moment.version
                game = live.caught_up()
                if (answer := first_answer(game)) is not None:
                    return answer
                if game.version == since:
                    raise refusal or StoreError("the database refused the move")

    @contextmanager
    def _reading(self, game_id: str) -> Iterator[Game]:
        live = self._live.get(self._checked(game_id))
        with live.lock:
            yield live.caught_up()

    def _check_open(self) -> None:
        if self._closed:
            raise StoreError("the store is closed")

    def _checked(self, game_id: str) -> str:
        self._check_open()
        if not isinstance(game_id, str) or not _ID.fullmatch(game_id):
            raise unknown_game(game_id)
        return game_id


def _seconds(version: object, timeout: object) -> float | None:
    if not isinstance(version, int):
        raise UsageError(f"wait takes a version, not {brief(version)}")
    if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
        raise UsageError(f"a time-out is a number of seconds, not {brief(timeout)}")
    return None if timeout is None else min(timeout, _LONGEST_WAIT)
