"""The store as an app uses it."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from datetime import datetime
from functools import partial
from typing import Any, Self, TypeVar

from tablegame._core import admission
from tablegame._core.views import Viewer
from tablegame._data.plain import as_index
from tablegame._errors import PluginError, StoreError, UsageError
from tablegame._game import Game, log_of
from tablegame._model.moves import Move
from tablegame._model.setup_errors import SetupError
from tablegame._opening import check_name
from tablegame._plugins.discovery import PluginFinder
from tablegame._seating.state import User
from tablegame._store import amendments, arguments, forgetting, migration, wishes
from tablegame._store.copying import already_used, copy_all
from tablegame._store.database import Database
from tablegame._store.ledger import Ledger
from tablegame._store.live import CannotReplay, Known, unknown_game
from tablegame._store.location import connect
from tablegame._store.origins import origin_of
from tablegame._store.queries import Filter
from tablegame._store.results import Change, Look, Summary
from tablegame._store.schema import SCHEMA
from tablegame._store.waiting import ALL_GAMES
from tablegame._words.wording import brief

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
    extras, db = PluginFinder(plugins).extras, connect(location)
    try:
        migration.prepare(db, extras)
    except BaseException:
        db.close()
        raise
    return Store(db, extras, as_index(cache))


class Store:
    """Games as append-only logs. Get one from `open_store`.

    It is safe to share between threads, and to use after a fork. What a method has returned is on
    disk. Chance always comes from the operating system. An id that the store doesn't have raises
    `UnknownGame`. A game that no longer replays to the state that was stored raises `StoreError`,
    wherever its rules are needed.
    """

    def __init__(self, db: Database, plugins: tuple[object, ...], cache: int) -> None:
        self._ledger = Ledger(db, plugins, cache)

    # One game

    def create(
        self, game: Game, *, users: Sequence[User | None] | None = None, key: str | None = None
    ) -> str:
        """Store a game as it stands, without its seed, and return its new id.

        Args:
            users: The host's own id, or `None`, for each seat.
            key: Makes a retry harmless. The same key, rules and players give the first id again,
                and the same key with others raises `UsageError`.
        """
        self._ledger.check_open()
        if not isinstance(game, Game):
            raise UsageError(f"create takes a game, not {brief(game)}")
        admission.check_not_waiting(log_of(game).now)
        seated = arguments.users(users, len(game.players))
        request = arguments.request("create", key)
        origin = origin_of(self._ledger.queries, game)
        return self._ledger.create(game, seated, origin, request=request)

    def load(self, game_id: str) -> Game:
        """An independent copy of a game. It holds every secret, and is the host's alone."""
        return self._read(game_id, Known.copy_of_game)

    def summary(self, game_id: str) -> Summary:
        """Where a game stands, with no replay."""
        return self._ledger.summary(game_id)[0]

    def view(self, game_id: str, seat: int | None) -> dict[str, Any]:
        """What a seat may know now."""
        return self._read(game_id, partial(_view, seat))

    def feed(self, game_id: str, seat: int | None, since: int = 0) -> list[dict[str, Any]]:
        """What a seat saw of each event from version `since`."""
        return self._read(game_id, lambda known: known.game().feed(seat, since))

    def look(self, game_id: str, seat: int | None, since: int = 0) -> Look:
        """A seat's view, its feed from version `since` and its legal moves, all of one moment.

        At a table whose game hasn't started, there are no moves.
        """

        def look_at(known: Known) -> Look:
            game = known.game()
            view, feed = _view(seat, known), game.feed(seat, since)
            is_open = known.table is not None and known.table.is_open
            moves = () if seat is None or is_open else game.legal_moves(seat)
            return Look(game.version, view, feed, moves)

        return self._read(game_id, look_at)

    def version(self, game_id: str) -> int:
        """A game's number of events."""
        marks = self._ledger.queries.marks([self._ledger.checked(game_id)])
        if game_id not in marks:
            raise unknown_game(game_id)
        return marks[game_id].version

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
                has at some point not been to move, or if moves have been taken back.
            key: Makes a retry harmless. The same game, seat, key and move give the first answer
                again, and the same key with another move raises `UsageError`.
            by: Who made the move, if not the seat's user: a stand-in bot, say.
        """
        return self._grant(game_id, wishes.to_play(seat, move, expected_version, key, by))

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

        With no `forfeit` nobody wins, and it works even if the game's rules are missing or changed.

        Args:
            expected_version: Raise `VersionConflict` unless the game is at this very version. So a
                time-out can't forfeit a player who has just moved.
            key: Makes a retry harmless, as for `play`.
        """
        seats = tuple(forfeit) if isinstance(forfeit, Iterable) else forfeit
        wish = wishes.to_end(reason, seats, expected_version, key)
        try:
            return self._grant(game_id, wish)
        except (CannotReplay, PluginError):
            if seats != ():
                raise
        return amendments.end(self._ledger, game_id, reason, wish)

    def take_back(
        self,
        game_id: str,
        to: int,
        *,
        expected_version: int | None = None,
        key: str | None = None,
        by: User | None = None,
    ) -> int:
        """Take moves back as `Game.take_back` does, and return the new version.

        Args:
            expected_version: Raise `VersionConflict` unless the game is at this very version.
            key: Makes a retry harmless, as for `play`.
            by: Who asked for it.
        """
        return self._grant(game_id, wishes.to_take_back(to, expected_version, key, by))

    def rename(self, game_id: str, seat: int, name: str) -> None:
        """Give a seat a name that no other seat has. Free text such as `meta` stays as it is."""
        try:
            check_name(name)
        except SetupError as error:
            raise UsageError(str(error)) from None
        amendments.rename(self._ledger, game_id, seat, name)

    def fork(self, game_id: str, at: int | None = None, *, key: str | None = None) -> str:
        """Store a copy of a game as it stood at a version, with its users, and return its id.

        It has the same cards, so `Tables` and the web refuse it for as long as the game goes on.

        Args:
            key: Makes a retry harmless: it gives the first id again.
        """
        game, heading = self._read(game_id, lambda known: (known.copy_of_game(), known.heading))
        game = game if at is None else game.at(at)
        admission.check_not_waiting(log_of(game).now)
        origin = origin_of(self._ledger.queries, game)._replace(parent=game_id)
        request = arguments.request(f"fork {game_id}", key)
        return self._ledger.create(game, json.loads(heading.users), origin, request=request)

    def delete(self, game_id: str) -> None:
        """Remove a game, with its names and events. `changes` still tells that they happened."""
        self._ledger.delete(game_id)

    def wait(self, game_id: str, version: int, timeout: float | None = 30) -> int:
        """Wait until a game is past `version`, and return its version, at the time-out too."""
        seen, seconds = arguments.waiting(version, timeout)
        look = partial(self.version, game_id)
        return self._ledger.waiting.wait(self._ledger.checked(game_id), seen, seconds, look)

    async def wait_async(self, game_id: str, version: int, timeout: float | None = 30) -> int:
        """`wait` for asyncio. A waiting client holds no thread and no connection."""
        seen, seconds = arguments.waiting(version, timeout)
        look = partial(self.version, game_id)
        return await self._ledger.waiting.wait_async(
            self._ledger.checked(game_id), seen, seconds, look
        )

    # All games

    def games(self, *, after: str | None = None, limit: int = 100) -> list[str]:
        """A page of ids, oldest first. For the next page, give the last of them as `after`."""
        return self._ledger.queries.ids(self._after(after), arguments.page_size(limit))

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
        wanted = Filter(who, bool(to_move), over, ruleset, before)
        return [summary for summary, _ in self._ledger.queries.find(wanted, start, page)]

    def forget(self, user: User) -> None:
        """Remove a user's id and names from every game, table and change. A retry is harmless.

        The games stay whole for the others. A seat at an open table is free again. A seat in play
        goes to a bot, or forfeits if the game has no table or its time-outs forfeit. Free text such
        as `meta` stays as it is. It reads the whole log.
        """
        forgetting.forget(self._ledger, arguments.somebody(user))

    def changes(self, after: int = 0, limit: int = 1000) -> list[Change]:
        """What has happened in all games since a position, in commit order.

        A reader that gives the last position it has seen as `after` never misses one. A standby
        can't promise that, and raises `StoreError`.
        """
        start, page = arguments.number("after", after), arguments.page_size(limit)
        return self._ledger.queries.changes(start, page)

    def wait_for_changes(self, after: int, timeout: float | None = 30) -> int:
        """Wait for a change past a position, and return the last position, at the time-out too."""
        seen, seconds = arguments.waiting(after, timeout)
        return self._ledger.waiting.wait(ALL_GAMES, seen, seconds, self._position)

    async def wait_for_changes_async(self, after: int, timeout: float | None = 30) -> int:
        """`wait_for_changes` for asyncio."""
        seen, seconds = arguments.waiting(after, timeout)
        return await self._ledger.waiting.wait_async(ALL_GAMES, seen, seconds, self._position)

    def copy_to(self, other: "Store | Location") -> int:
        """Copy the store as it is at one moment into a new one, and return how many games it has.

        Ids, keys, users, times and positions all stay as they are. This store goes on working.
        """
        self._ledger.check_open()
        if not isinstance(other, Store):
            _refuse_older_store(other)
            with open_store(other) as opened:
                return self.copy_to(opened)
        if other is self:
            raise UsageError("a store can't be copied into itself")
        return copy_all(self._ledger.db, ledger_of(other).db, self._ledger.plugins)

    def close(self) -> None:
        """Let go of the database. Whoever is waiting gets a `StoreError`."""
        self._ledger.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _grant(self, game_id: str, wish: wishes.Wish) -> int:
        return self._ledger.commit(game_id, wish.entry_for, wish).version

    def _read(self, game_id: str, read: Callable[[Known], T]) -> T:
        return self._ledger.live(game_id).read(read)

    def _position(self) -> int:
        return self._ledger.queries.position_to_follow()

    def _after(self, game_id: str | None) -> str:
        return "" if game_id is None else self._ledger.checked(game_id)


def _refuse_older_store(target: Location) -> None:
    """Opening it would migrate it, and so stop the site that it belongs to."""
    with closing(connect(target, read_only=True)) as db:
        try:
            found = migration.schema_of(db)
        except StoreError:  # there is no file yet, or opening it will give this error again
            return
    if found not in (None, SCHEMA):
        raise already_used(db)


def _view(seat: int | None, known: Known) -> dict[str, Any]:
    """Unlike a `Game`, an open table has a view before its deal."""
    moment = known.log.now
    number = None if seat is None else admission.check_seat(moment, seat)
    return Viewer(number, known.log.opening.names).glimpse(moment)


def ledger_of(store: Store) -> Ledger:
    """The inside of a store, for the engine's upper layers."""
    return store._ledger  # noqa: SLF001
