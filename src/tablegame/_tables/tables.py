"""Tables as an app uses them."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Literal

from tablegame._errors import UsageError
from tablegame._game import Game
from tablegame._model.moves import Move
from tablegame._opening import check_name
from tablegame._seating.events import Opened
from tablegame._seating.state import Seating, Status, User
from tablegame._store import arguments, recorder
from tablegame._store.queries import Filter
from tablegame._store.results import Summary
from tablegame._store.store import Store, ledger_of
from tablegame._store.waiting import start_thread
from tablegame._tables import actions, opening, take_backs, unattended
from tablegame._tables.results import Table, table_of
from tablegame._tables.steward import Steward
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
        self._ledger = ledger_of(store)
        time = recorder.now if now is None else lambda: arguments.time(now()) or 0
        self._steward = Steward(self._ledger, time)

    # Sitting down

    def open(
        self,
        game: str | Game,
        *,
        seats: Sequence[tuple[User, str] | str | None],
        variants: Iterable[str] = (),
        options: Mapping[str, Any] | None = None,
        clock: timedelta | None = None,
        on_timeout: Literal["bot", "forfeit"] = "bot",
        hints: bool = False,
        take_backs: bool = True,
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
            key: Makes a retry harmless: it gives the first id again.
        """
        places, names = opening.seated(seats)
        terms = opening.terms(clock, on_timeout, hints=_flag(hints), take_backs=_flag(take_backs))
        opened = Opened(terms, tuple(places))
        made = opening.game_for(game, names, variants, options, self._ledger.plugins)
        return self._steward.open(made, opened, arguments.request("table", key))

    def join(self, table_id: str, user: User, name: str, *, seat: int | None = None) -> int:
        """Take an open seat, by default the first, and return it. The last one starts the game.

        No two players may have one name. At a rematch, an invited user accepts their own seat.
        """
        check_name(name)
        user = arguments.somebody(user)
        table = self._steward.act(table_id, partial(actions.join, user, name, seat)).table
        return (table or self._steward.table(table_id)).seats_of(user)[0]

    def leave(self, table_id: str, user: User) -> None:
        """Give up a seat before the game has started, or decline a rematch."""
        self._steward.act(table_id, partial(actions.leave, arguments.somebody(user)))

    # Reading

    def get(self, table_id: str) -> Table:
        """A table as it stands. Any stored game can be a table: a seat with no user is a bot's."""
        return self._table(*self._ledger.summary(table_id))

    def find(
        self,
        *,
        user: User | None = None,
        status: Status | None = None,
        after: str | None = None,
        limit: int = 100,
    ) -> list[Table]:
        """A page of the tables that fit, oldest first. `after` is the previous page's last id.

        Without a `user`, `status="open"` keeps only the tables that have a free seat.
        """
        if status not in (None, "open", "playing", "over"):
            raise UsageError(f"status is 'open', 'playing' or 'over', not {brief(status)}")
        wanted = Filter(arguments.user(user), table_status=status or "")
        start = "" if after is None else self._ledger.checked(after)
        page = self._ledger.queries.find(wanted, start, arguments.page_size(limit))
        return [self._table(*found) for found in page]

    # Playing

    def play(
        self,
        table_id: str,
        user: User,
        move: Move | str | Mapping[str, Any],
        *,
        expected_version: int | None = None,
        key: str | None = None,
    ) -> int:
        """`Store.play` for the seat that a user has."""
        return self._steward.play(table_id, arguments.somebody(user), move, expected_version, key)

    def resign(self, table_id: str, user: User) -> int:
        """End the game with a forfeit for the user's team, and return the new version."""
        return self._steward.resign(table_id, arguments.somebody(user))

    def hand_over(self, table_id: str, user: User, bot: bool = True) -> None:
        """Let a bot play a user's seat, or with `False` give the seat back."""
        self._steward.act(
            table_id, partial(actions.hand_over, arguments.somebody(user), _flag(bot))
        )

    def ask_take_back(
        self, table_id: str, user: User, *, expected_version: int | None = None
    ) -> None:
        """Ask to go back to before the user's last move. A later move ends the request.

        A table doesn't go back past a hand that was shown. A retry is harmless, so once a take-back
        is granted, asking again does nothing until the user has moved.

        Args:
            expected_version: The version that the user has seen. Give it to go back further after
                a take-back. If the game has moved on, a new request raises `VersionConflict`.
        """
        seen = arguments.expected(expected_version)
        self._steward.act(table_id, partial(take_backs.ask, arguments.somebody(user), seen))

    def answer(
        self, table_id: str, user: User, agree: bool, *, expected_version: int | None = None
    ) -> None:
        """Answer a request to take back. It is granted once every other person agrees.

        That includes people who are away, or out of the game. A retry is harmless.

        Args:
            expected_version: The version at which the request was seen, so that a late answer
                raises `VersionConflict`, and isn't taken for the answer to a newer request.
        """
        user, seen = arguments.somebody(user), arguments.expected(expected_version)
        self._steward.act(table_id, partial(take_backs.answer, user, _flag(agree), seen))

    def again(self, table_id: str, user: User) -> str:
        """Accept a finished table's one rematch, and return its id.

        The first call opens it. It is dealt once every person has accepted.
        """
        return self._steward.again(table_id, arguments.somebody(user))

    # Bots and clocks

    def tick(self) -> int:
        """Make the bots' moves and the time-outs that are due, and return how many there were.

        A table that can't go on is logged to `tablegame.tables`, and holds up no other.
        """
        return unattended.tick(self._steward)

    async def run(self) -> None:
        """Do as `tick` does, in threads, until cancelled. It outlasts a database that is down."""
        import asyncio

        stop, ended = threading.Event(), Future[None]()

        def keep_running() -> None:
            try:
                unattended.keep_running(self._steward, stop)
            except Exception as error:
                with suppress(InvalidStateError):
                    ended.set_exception(error)

        start_thread(keep_running, "run, unlike tick,")
        try:
            await asyncio.wrap_future(ended)
        finally:
            stop.set()

    def _table(self, summary: Summary, table: Seating | None) -> Table:
        return table_of(summary, table or self._steward.table(summary.id))


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise UsageError(f"give True or False, not {brief(value)}")
    return value
