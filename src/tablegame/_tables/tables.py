"""Tables as an app uses them."""

import asyncio
import secrets
import threading
from collections.abc import AsyncGenerator, Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Literal

from tablegame._game import Game
from tablegame._model.errors import Declined, UsageError
from tablegame._model.moves import Move
from tablegame._model.names import check_name
from tablegame._model.users import AnyUser, User, checked_user, user_or_none
from tablegame._store import arguments, commands, results
from tablegame._store.cache import CachedGame
from tablegame._store.commands import Command
from tablegame._store.origins import shares_cards_with_a_live_game
from tablegame._store.queries import Filter
from tablegame._store.results import Summary
from tablegame._store.store import Store, repository_of
from tablegame._store.updates import Proposal
from tablegame._store.waiting import start_thread
from tablegame._tables import actions, notices, opening, take_backs, unattended
from tablegame._tables.columns import read_seating
from tablegame._tables.committing import Action, check_is_no_copy, commit, outages_for, seating_of
from tablegame._tables.events import Rematched
from tablegame._tables.following import Follower, InThread
from tablegame._tables.outages import extended
from tablegame._tables.results import Snapshot, Table, snapshot_of, table_of
from tablegame._tables.runner import runner_of
from tablegame._tables.seating import RESIGNATION, Seating, Status, Terms
from tablegame._words.messages import Phrase
from tablegame._words.wording import brief


class Tables:
    """The tables of a store: who sits where, the bots, the clocks, take-backs and rematches.

    A table has its game's id, and keeps everything in the store, so any number of threads and
    processes may share it. What a table refuses raises `UsageError`, and changes nothing.

    Args:
        now: Gives the time for the clocks, as a `datetime` with a time zone. It is for tests.
    """

    def __init__(self, store: Store, *, now: Callable[[], datetime | float] | None = None) -> None:
        if not isinstance(store, Store):
            raise UsageError(f"Tables takes a store, from open_store, not {brief(store)}")
        if now is not None and not callable(now):
            raise UsageError(f"now is a function that gives the time, not {brief(now)}")
        self._repository = repository_of(store)
        self._now = results.now if now is None else lambda: arguments.time(now()) or 0

    # Sitting down

    def open(
        self,
        game: str | Game,
        *,
        seats: Sequence[tuple[AnyUser, str] | str | None],
        variants: Iterable[str] = (),
        options: Mapping[str, Any] | None = None,
        clock: timedelta | None = None,
        on_timeout: Literal["bot", "forfeit"] = "bot",
        hints: bool = False,
        take_backs: bool = True,
        waits_for_all: bool = False,
        key: str | None = None,
    ) -> str:
        """Open a table, and return its id. Raises `SetupError` as `new` does.

        Args:
            game: A game's name, or a `Game` to play on from. A copy of a stored game that is
                still going on is refused, since it has that game's cards.
            seats: For each, `(user, name)`, a bot's name, or `None` to leave it open.
            clock: A person's time for each turn.
            on_timeout: Whether a bot then plays the rest of that turn, or the seat forfeits.
            hints: Whether our pages offer a player the move that a bot would make.
            take_backs: Whether players may ask for a take-back.
            waits_for_all: Whether no clock runs until every person has called `arrive`, or moved.
            key: Makes a retry harmless: it gives the first id again.
        """
        if on_timeout not in ("bot", "forfeit"):
            raise UsageError(f"on_timeout is 'bot' or 'forfeit', not {brief(on_timeout)}")
        flags = map(_flag, (waits_for_all, hints, take_backs))
        terms = Terms(secrets.token_hex(), opening.checked_clock(clock), on_timeout, *flags)
        places, names = opening.seated(seats, have_come=not waits_for_all)
        made = opening.game_for(game, names, variants, options, self._repository.plugins)
        request = arguments.request("table", key)
        return opening.create(self._repository, made, terms, places, request, self._now())

    def join(self, table_id: str, user: AnyUser, name: str, *, seat: int | None = None) -> int:
        """Take an open seat, by default the first, and return it. The last one starts the game.

        No two players may have one name. At a rematch, an invited user accepts their own seat.
        """
        check_name(name)
        user = checked_user(user)
        self._act(table_id, partial(actions.join, user, name, seat))
        return self._seat_of(table_id, user)

    def arrive(self, table_id: str, user: AnyUser) -> None:
        """Say that a user has the table on their screen.

        From then on, its clocks allow for the time that a screen takes to show each move.
        """
        arrival = partial(actions.arrive, checked_user(user))
        if self._repository.cached(table_id).recall(lambda game: arrival(seating_of(game), game)):
            self._act(table_id, arrival)

    def leave(self, table_id: str, user: AnyUser) -> None:
        """Give up a seat before the game has started, or decline a rematch."""
        self._act(table_id, partial(actions.leave, checked_user(user)))

    # Reading

    def get(self, table_id: str) -> Table:
        """A table as it stands. Any stored game can be a table: a seat with no user is a bot's."""
        return self._table(*self._repository.queries.summary(self._repository.checked(table_id)))

    def find(
        self,
        *,
        user: AnyUser | None = None,
        status: Status | None = None,
        newest_first: bool = False,
        after: str | None = None,
        limit: int = 100,
    ) -> list[Table]:
        """A page of the tables that fit, by default oldest first.

        `after` is the previous page's last id. Without a `user`, `status="open"` keeps only the
        tables that have a free seat.
        """
        if status not in (None, "open", "playing", "over"):
            raise UsageError(f"status is 'open', 'playing' or 'over', not {brief(status)}")
        wanted = Filter(
            user_or_none(user), table_status=status or "", newest_first=_flag(newest_first)
        )
        start = "" if after is None else self._repository.checked(after)
        page = self._repository.queries.find(wanted, start, arguments.page_size(limit))
        return [self._table(*found) for found in page]

    def snapshot(self, table_id: str) -> Snapshot:
        """A table with its game, both of one moment."""
        outages = outages_for(self._repository, table_id)
        snapshot = self._repository.cached(table_id).read(partial(snapshot_of, table_id, outages))
        check_is_no_copy(self._repository, table_id)
        return snapshot

    def follow(
        self,
        table_id: str,
        seconds: float,
        *,
        skip_bots: bool = False,
        in_thread: InThread = asyncio.to_thread,
    ) -> AsyncGenerator[Snapshot, None]:
        """A snapshot now, and another after each change for so many seconds, for `async for`.

        The table's bots and clocks go on meanwhile, even without `run`.

        Args:
            skip_bots: Before each snapshot, let the bots move until it is a person's turn.
            in_thread: Calls a function that blocks, for a host that has threads of its own.
        """
        return Follower(self._repository, self._now, table_id, in_thread).snapshots(
            seconds, skip_bots
        )

    def record(self, table_id: str) -> Game:
        """A table's game for its players to see whole. Each game with its cards must be over."""
        game = self._repository.cached(table_id).read(_record_of)
        if not game.over:
            raise Declined(
                "record_is_secret", Phrase("the record is secret until the game is over")
            )
        if shares_cards_with_a_live_game(self._repository.queries, table_id, game):
            raise Declined(
                "record_is_secret", Phrase("the record is secret while a copy of this game goes on")
            )
        return game

    # Playing

    def play(
        self,
        table_id: str,
        user: AnyUser,
        move: Move | str | Mapping[str, Any],
        *,
        expected_version: int | None = None,
        key: str | None = None,
    ) -> int:
        """`Store.play` for the seat that a user has."""
        seat = self._seat_of(table_id, user := checked_user(user))
        command = commands.to_play(seat, move, expected_version, key)
        return self._act(table_id, partial(actions.move, user, seat, command), command)

    def resign(self, table_id: str, user: AnyUser) -> int:
        """End the game with a forfeit for the user's team, and return the new version."""
        seat = self._seat_of(table_id, user := checked_user(user))
        command = commands.to_end(str(RESIGNATION), [seat], None, f"resign {seat}")
        return self._act(table_id, partial(actions.resign, user, seat, command), command)

    def hand_over(
        self, table_id: str, user: AnyUser, bot: bool = True, *, seat: int | None = None
    ) -> None:
        """Let a bot play a user's seat, or with `False` give the seat back.

        Args:
            seat: Another seat for the bot: one that is open, or whose person hasn't arrived or
                hasn't accepted a rematch. Only the table's host may name one, and only while
                the host has a seat.
        """
        self._act(table_id, partial(actions.hand_over, checked_user(user), _flag(bot), seat))

    def ask_to_replace(self, table_id: str, user: AnyUser, seat: int) -> None:
        """Ask for a bot in the seat of a person who hasn't arrived, or is to move with no clock.

        Only a table with `waits_for_all` allows it. The bot stands in after 30 seconds, unless
        that person first arrives, moves, or calls `hand_over` with `False`.
        """
        self._act(table_id, partial(notices.give, checked_user(user), seat, self._now()))

    def ask_take_back(
        self, table_id: str, user: AnyUser, *, expected_version: int | None = None
    ) -> None:
        """Ask to go back to before the user's last move. A later move ends the request.

        A table doesn't go back past a hand that was shown. A retry is harmless, so once a take-back
        is granted, asking again does nothing until the user has moved.

        Args:
            expected_version: The version that the user has seen. Give it to go back further after
                a take-back. If the game has moved on, a new request raises `VersionConflict`.
        """
        seen = arguments.expected(expected_version)
        self._act(table_id, partial(take_backs.ask, checked_user(user), seen))

    def answer(
        self, table_id: str, user: AnyUser, agree: bool, *, expected_version: int | None = None
    ) -> None:
        """Answer a request to take back. It is granted once every other person agrees.

        That includes people who are away, or out of the game. A retry is harmless.

        Args:
            expected_version: The version at which the request was seen, so that a late answer
                raises `VersionConflict`, and isn't taken for the answer to a newer request.
        """
        user, seen = checked_user(user), arguments.expected(expected_version)
        self._act(table_id, partial(take_backs.answer, user, _flag(agree), seen))

    def again(self, table_id: str, user: AnyUser) -> str:
        """Accept a finished table's one rematch, and return its id.

        The first call opens it. It is dealt once every person has accepted.
        """
        repository, user, request = self._repository, checked_user(user), f"again {table_id}"
        old, table = self.snapshot(table_id).game, repository.cached(table_id).recall(seating_of)
        table.seat_of(user)
        if not old.over:
            raise Declined("not_over", Phrase("finish this game first"))
        if table.next and repository.queries.marks([table.next]):
            next_id = table.next
        elif made := repository.queries.created_with(request):  # by a racing caller
            next_id = made[0]
        else:
            game, places = opening.rematch(table, old, user, repository.plugins)
            next_id = opening.create(repository, game, table.terms, places, request, self._now())
        self._act(table_id, partial(_noting_rematch, next_id))
        self._act(next_id, partial(actions.accept, user))
        return next_id

    # Bots and clocks

    def tick(self) -> int:
        """Make the bots' moves and the time-outs that are due, and return how many there were.

        A table that can't go on is logged to `tablegame.tables`, and holds up no other.
        """
        return unattended.tick(self._repository, self._now)

    async def run(self) -> None:
        """Do as `tick` does, in threads, until cancelled. It outlasts a database that is down.

        The clocks stand still for any time in which no process could run this.
        """
        stop, ended = threading.Event(), Future[None]()

        def keep_running() -> None:
            try:
                unattended.keep_running(self._repository, self._now, stop)
            except Exception as error:
                with suppress(InvalidStateError):
                    ended.set_exception(error)

        with runner_of(self._repository).outages.running():
            start_thread(keep_running, "run, unlike tick,")
            try:
                await asyncio.wrap_future(ended)
            finally:
                stop.set()

    def _act(self, table_id: str, action: Action, command: Command | None = None) -> int:
        return commit(self._repository, self._now, table_id, action, command)[0]

    def _seat_of(self, table_id: str, user: User) -> int:
        """Seats are fixed once a game has started, so memory is usually enough."""
        entry = self._repository.cached(table_id)
        table = entry.recall(seating_of)
        if table.is_open or len(table.seats_of(user)) != 1:
            return entry.read(lambda game: seating_of(game).seat_of(user, game.log.now.to_move))
        return table.seat_of(user)

    def _table(self, summary: Summary, state: str | None) -> Table:
        table = read_seating(state) or self._repository.cached(summary.id).read(seating_of)
        if table.deadlines():
            table = extended(table, runner_of(self._repository).outages.recent(self._repository))
        return table_of(summary.id, table, summary)


def _record_of(game: CachedGame) -> Game:
    return game._replace(table=seating_of(game)).copy_of_game()


def _noting_rematch(next_id: str, table: Seating, game: CachedGame) -> Proposal | None:
    return None if table.next == next_id else Proposal(table_events=[Rematched(next_id)])


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise UsageError(f"give True or False, not {brief(value)}")
    return value
