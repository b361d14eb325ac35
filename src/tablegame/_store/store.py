"""The store as an app uses it."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any, Self, TypeVar

from tablegame._core import admission
from tablegame._core.views import Viewer
from tablegame._game import Game, log_of
from tablegame._model.errors import PluginError, SetupError, UsageError
from tablegame._model.moves import Move
from tablegame._model.names import check_name
from tablegame._model.users import AnyUser, checked_user, user_or_none
from tablegame._store import arguments, commands, updates
from tablegame._store.cache import CachedGame
from tablegame._store.commands import Command
from tablegame._store.copying import copy_all, new_database
from tablegame._store.origins import origin_of
from tablegame._store.queries import CannotReplay, Filter, damaged, unknown_game
from tablegame._store.repository import Repository
from tablegame._store.results import Change, Look, Summary
from tablegame._store.rows import NOBODY, ChangeRow, GameRow, HeaderRow
from tablegame._store.updates import Update
from tablegame._store.waiting import ALL_GAMES
from tablegame._words.wording import brief

T = TypeVar("T")
Location = str | os.PathLike[str]


class Store:
    """Games as append-only logs. Get one from `open_store`.

    It is safe to share between threads, and to use after a fork. What a method has returned is on
    disk. Chance always comes from the operating system. An id that the store doesn't have raises
    `UnknownGame`. A game that no longer replays to the state that was stored raises `StoreError`,
    wherever its rules are needed.
    """

    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    @property
    def plugins(self) -> tuple[object, ...]:
        """The plugins that it was opened with."""
        return self._repository.plugins

    # One game

    def create(
        self, game: Game, *, users: Sequence[AnyUser | None] | None = None, key: str | None = None
    ) -> str:
        """Store a game as it stands, without its seed, and return its new id.

        Args:
            users: The host's own id, or `None`, for each seat.
            key: Makes a retry harmless. The same key, rules and players give the first id again,
                and the same key with others raises `UsageError`.
        """
        self._repository.check_open()
        if not isinstance(game, Game):
            raise UsageError(f"create takes a game, not {brief(game)}")
        admission.check_not_waiting(log_of(game).now)
        seated = arguments.users(users, len(game.players))
        return self._repository.create(game, seated, arguments.request("create", key))

    def load(self, game_id: str) -> Game:
        """An independent copy of a game. It holds every secret, and is the host's alone."""
        return self._read(game_id, CachedGame.copy_of_game)

    def summary(self, game_id: str) -> Summary:
        """Where a game stands, with no replay."""
        return self._repository.queries.summary(self._repository.checked(game_id))[0]

    def view(self, game_id: str, seat: int | None) -> dict[str, Any]:
        """What a seat may know now."""
        return self._read(game_id, partial(_view, seat))

    def feed(self, game_id: str, seat: int | None, since: int = 0) -> list[dict[str, Any]]:
        """What a seat saw of each event from version `since`."""
        return self._read(game_id, lambda cached: cached.as_game().feed(seat, since))

    def narrate(
        self, game_id: str, seat: int | None, since: int = 0, *, language: str | None = None
    ) -> list[str]:
        """A sentence for each entry of a seat's feed, by default in the game's language."""
        return self._read(game_id, lambda c: c.as_game().narrate(seat, since, language=language))

    def look(self, game_id: str, seat: int | None, since: int = 0) -> Look:
        """A seat's view, its feed from version `since` and its legal moves, all of one moment.

        At a table whose game hasn't started, there are no moves.
        """

        def look_at(cached: CachedGame) -> Look:
            game = cached.as_game()
            view, feed = _view(seat, cached), game.feed(seat, since)
            moves = () if seat is None or cached.is_waiting else game.legal_moves(seat)
            return Look(game.version, view, feed, moves)

        return self._read(game_id, look_at)

    def version(self, game_id: str) -> int:
        """A game's number of events."""
        marks = self._repository.queries.marks([self._repository.checked(game_id)])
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
        by: AnyUser | None = None,
    ) -> int:
        """Make a move, and return the new version once the move and its chance are on disk.

        Args:
            expected_version: Raise `VersionConflict` if, since this version, the seat has moved or
                has at some point not been to move, or if moves have been taken back.
            key: Makes a retry harmless. The same game, seat, key and move give the first answer
                again, and the same key with another move raises `UsageError`.
            by: Who made the move, if not the seat's user: a stand-in bot, say.
        """
        return self._carry_out(game_id, commands.to_play(seat, move, expected_version, key, by))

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
        command = commands.to_end(reason, seats, expected_version, key)
        try:
            return self._carry_out(game_id, command)
        except (CannotReplay, PluginError):
            if seats != ():
                raise
        return self._end_without_rules(game_id, reason, command)

    def take_back(
        self,
        game_id: str,
        to: int,
        *,
        expected_version: int | None = None,
        key: str | None = None,
        by: AnyUser | None = None,
    ) -> int:
        """Take moves back as `Game.take_back` does, and return the new version.

        Args:
            expected_version: Raise `VersionConflict` unless the game is at this very version.
            key: Makes a retry harmless, as for `play`.
            by: Who asked for it.
        """
        return self._carry_out(game_id, commands.to_take_back(to, expected_version, key, by))

    def rename(self, game_id: str, seat: int, name: str) -> None:
        """Give a seat a name that no other seat has. Free text such as `meta` stays as it is."""
        try:
            check_name(name)
        except SetupError as error:
            raise UsageError(str(error)) from None

        def renaming(row: GameRow, header: HeaderRow, changes: list[ChangeRow]) -> Update:
            names, table = json.loads(header.players), self._repository.queries.summary(game_id)[1]
            number = admission.check_seat_among(len(names), seat)
            self._repository.tables.check_rename(table, names, number, name)
            renamed = header.with_people({number: name}, None)
            return Update(updates.following(changes[-1], "renamed"), {}, renamed)

        self._repository.amend(game_id, renaming)

    def fork(self, game_id: str, at: int | None = None, *, key: str | None = None) -> str:
        """Store a copy of a game as it stood at a version, with its users, and return its id.

        It has the same cards, so `Tables` and the web refuse it for as long as the game goes on.

        Args:
            key: Makes a retry harmless: it gives the first id again.
        """
        game, header = self._read(game_id, lambda cached: (cached.copy_of_game(), cached.header))
        game = game if at is None else game.at(at)
        admission.check_not_waiting(log_of(game).now)
        origin = origin_of(self._repository.queries, game)._replace(parent=game_id)
        request = arguments.request(f"fork {game_id}", key)
        return self._repository.create(game, json.loads(header.users), request, origin)

    def delete(self, game_id: str) -> None:
        """Remove a game, with its names and events. `changes` still tells that they happened."""
        self._repository.delete(game_id)

    def wait(self, game_id: str, version: int, timeout: float | None = 30) -> int:
        """Wait until a game is past `version`, and return its version, at the time-out too."""
        seen, seconds = arguments.waiting(version, timeout)
        look = partial(self.version, game_id)
        return self._repository.waiting.wait(self._repository.checked(game_id), seen, seconds, look)

    async def wait_async(self, game_id: str, version: int, timeout: float | None = 30) -> int:
        """`wait` for asyncio. A waiting client holds no thread and no connection."""
        seen, seconds = arguments.waiting(version, timeout)
        look = partial(self.version, game_id)
        return await self._repository.waiting.wait_async(
            self._repository.checked(game_id), seen, seconds, look
        )

    # All games

    def games(self, *, after: str | None = None, limit: int = 100) -> list[str]:
        """A page of ids, oldest first. For the next page, give the last of them as `after`."""
        return self._repository.queries.ids(self._after(after), arguments.page_size(limit))

    def find(
        self,
        *,
        user: AnyUser | None = None,
        to_move: bool = False,
        over: bool | None = None,
        ruleset: str | None = None,
        updated_before: datetime | float | None = None,
        newest_first: bool = False,
        after: str | None = None,
        limit: int = 100,
    ) -> list[Summary]:
        """A page of summaries of the games that fit, by default oldest first. None is replayed.

        Args:
            to_move: Keep only the games that wait for `user`.
            over: Keep only the games that are over, or with `False` those that go on.
            ruleset: Keep only this game. A game of its own, such as `"dog"`, has its own name.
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
        who, start = user_or_none(user), self._after(after)
        wanted = Filter(who, bool(to_move), over, ruleset, before, newest_first=bool(newest_first))
        return [summary for summary, _ in self._repository.queries.find(wanted, start, page)]

    def forget(self, user: AnyUser) -> None:
        """Remove a user's id and names from every game, table and change. A retry is harmless.

        The games stay whole for the others. A seat at an open table is free again. A seat in play
        goes to a bot, or forfeits if the game has no table or its time-outs forfeit. Free text such
        as `meta` stays as it is. It reads the whole log.
        """
        self._repository.tables.forget(self._repository, checked_user(user))

    def changes(self, after: int = 0, limit: int = 1000) -> list[Change]:
        """What has happened in all games since a position, in commit order.

        A reader that gives the last position it has seen as `after` never misses one. A standby
        can't promise that, and raises `StoreError`.
        """
        start, page = arguments.number("after", after), arguments.page_size(limit)
        return self._repository.queries.changes(start, page)

    def wait_for_changes(self, after: int, timeout: float | None = 30) -> int:
        """Wait for a change past a position, and return the last position, at the time-out too."""
        seen, seconds = arguments.waiting(after, timeout)
        return self._repository.waiting.wait(ALL_GAMES, seen, seconds, self._position)

    async def wait_for_changes_async(self, after: int, timeout: float | None = 30) -> int:
        """`wait_for_changes` for asyncio."""
        seen, seconds = arguments.waiting(after, timeout)
        return await self._repository.waiting.wait_async(ALL_GAMES, seen, seconds, self._position)

    def copy_to(self, other: "Store | Location") -> int:
        """Copy the store as it is at one moment into a new one, and return how many games it has.

        Ids, keys, users, times and positions all stay as they are. This store goes on working.
        """
        self._repository.check_open()
        if other is self:
            raise UsageError("a store can't be copied into itself")
        source = self._repository.db
        if isinstance(other, Store):
            return copy_all(source, repository_of(other).db, self.plugins)
        with new_database(other) as target:
            return copy_all(source, target, self.plugins)

    def checkpoint(self) -> None:
        """Move all that SQLite holds in its `-wal` file into the store's own, as `close` does."""
        self._repository.db.checkpoint()

    def close(self) -> None:
        """Let go of the database. Whoever is waiting gets a `StoreError`."""
        self._repository.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _carry_out(self, game_id: str, command: Command) -> int:
        return self._repository.commit(game_id, command.proposal_for, command)[0]

    def _end_without_rules(self, game_id: str, reason: str, command: Command) -> int:
        queries = self._repository.queries

        def ending(row: GameRow, header: HeaderRow, changes: list[ChangeRow]) -> Update | None:
            event = admission.checked_ending(reason, (), len(json.loads(header.players)))
            if any(change.request == command.request for change in changes if change.request):
                if json.loads(row.outcome or "{}").get("reason") != reason:
                    raise command.used_key()
                return None
            commands.check_version(command.expected_version, row.version)
            if row.outcome is not None:
                raise admission.game_over()
            table = queries.summary(game_id)[1]
            if (row.to_move, row.state, table) == (NOBODY, None, None):  # it was never replayed
                raise damaged(game_id, "its plugin is needed to tell whether it is over already")
            stopped = self._repository.tables.stop(table)
            return updates.ending_without_rules(
                header, changes[-1], event, command.request, stopped
            )

        self._repository.amend(game_id, ending)
        return self.version(game_id)

    def _read(self, game_id: str, read: Callable[[CachedGame], T]) -> T:
        return self._repository.cached(game_id).read(read)

    def _position(self) -> int:
        return self._repository.queries.position_to_follow()

    def _after(self, game_id: str | None) -> str:
        return "" if game_id is None else self._repository.checked(game_id)


def _view(seat: int | None, cached: CachedGame) -> dict[str, Any]:
    """Unlike a `Game`, an open table has a view before its deal."""
    moment = cached.log.now
    number = None if seat is None else admission.check_seat(moment, seat)
    return Viewer(number, cached.log.opening.names).glimpse(moment)


def repository_of(store: Store) -> Repository:
    """The inside of a store, for the engine's upper layers."""
    return store._repository  # noqa: SLF001
