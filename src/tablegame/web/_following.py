"""Following one table for one page. Its bots and clocks go on meanwhile, even without `run`."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from tablegame._game import Game
from tablegame._seating import clocks
from tablegame._seating.state import Seating, User
from tablegame._store.live import Known
from tablegame._store.queries import Mark
from tablegame._tables import actions, unattended
from tablegame._tables.steward import Steward, room_of
from tablegame.web._threads import Threads
from tablegame.web._visitors import Visitor

_LONGEST_WAIT_FOR_BOTS = 5
_LOOK_AGAIN_SECONDS = 0.25


class Snapshot(NamedTuple):
    """A table and its game at one moment, as one visitor may see them. No lock guards it."""

    game: Game
    table: Seating
    user: User | None
    seat: int | None
    due: int | None
    known: Known
    """The cached game that this was taken from. Its log goes on changing, so never replay it."""


def read_snapshot(steward: Steward, table_id: str, visitor: Visitor) -> Snapshot:
    """A visitor's first look at a table. It is refused at a copy of a game that goes on."""
    seen = steward.ledger.live(table_id).read(partial(_snapshot, visitor))
    steward.check_is_no_copy(table_id)
    return seen


def _snapshot(visitor: Visitor, known: Known) -> Snapshot:
    """The table as a visitor may see it now. Raises `Refused` for a stranger."""
    room = room_of(known)
    user = visitor.user_at(room.table)
    seat = None if user is None else room.seat_of(user)
    due = clocks.due(room.table, room.moment, known.time)
    return Snapshot(
        known.game(known.log.cut(room.moment.version)), room.table, user, seat, due, known
    )


class Follower:
    """Follows a table. This process's changes are read from memory, with no thread and no query."""

    seen: Snapshot

    def __init__(self, steward: Steward, threads: Threads, table_id: str, visitor: Visitor) -> None:
        self._steward = steward
        self._threads = threads
        self._live = steward.ledger.live(table_id)
        self._visitor = visitor
        self._snapshot = partial(_snapshot, visitor)
        self._loop = asyncio.get_running_loop()
        self._stirred = asyncio.Event()
        self._digests: set[str | None] = set()  # of changes that were heard of but not yet read
        self._last_told: str | None = None

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Listen for changes. Enter this before `arrive`, so that no change is missed."""
        with self._steward.ledger.waiting.listening(self._live.id, self._hear):
            yield

    async def arrive(self) -> None:
        """Read the table, and tell it that the visitor has come."""
        self.seen = await self._threads.run(self._arrive)

    async def let_bots_move(self) -> None:
        """Wait until it is a person's turn. If only bots play, one move is enough."""
        end = self._loop.time() + _LONGEST_WAIT_FOR_BOTS
        hurry = self.seen.due is not None and self._is_a_bots_turn()
        while (hurry or self._seconds_until_due() == 0) and (left := end - self._loop.time()) > 0:
            job = self._start_job(hurry=hurry)
            if (await asyncio.wait([job], timeout=left))[0]:
                job.result()
            self.seen, hurry = await self._threads.run(self._live.recall, self._snapshot), False

    async def change(self, end: float) -> bool:
        """Wait for the table to change, until `end` on the loop's clock, and say whether it has."""
        while (left := end - self._loop.time()) > 0:
            self._stirred.clear()
            if await self._has_changed():
                return True
            if (due := self._seconds_until_due()) == 0:
                self._start_job()
                due = _LOOK_AGAIN_SECONDS
            timer = self._loop.call_later(min(left, due or left), self._stirred.set)
            try:
                await self._stirred.wait()
            finally:
                timer.cancel()
        return False

    def _arrive(self) -> Snapshot:
        seen = read_snapshot(self._steward, self._live.id, self._visitor)
        arrival = partial(actions.come, seen.user)
        if self._live.recall(lambda known: arrival(room_of(known))) is None:
            return seen
        self._steward.act(self._live.id, arrival)
        return self._live.recall(self._snapshot)

    async def _has_changed(self) -> bool:
        before, told, self._digests = self.seen.known.digest, self._digests, set()
        if told <= {before}:
            return False
        seen = self._live.peek(self._snapshot)
        if seen is None or not told <= {before, seen.known.digest}:
            seen = await self._threads.run(self._live.read, self._snapshot)
        self.seen = seen
        return seen.known.digest != before

    def _hear(self, mark: Mark | None) -> None:
        """The listener, which the store may call from any thread."""
        if mark is None or mark.digest != self._last_told:
            self._last_told = mark.digest if mark else None
            with suppress(RuntimeError):  # the loop has been closed
                self._loop.call_soon_threadsafe(self._note, mark.digest if mark else None)

    def _note(self, digest: str | None) -> None:
        self._digests.add(digest)
        self._stirred.set()

    def _is_a_bots_turn(self) -> bool:
        return any(self.seen.table.places[seat].bot for seat in self.seen.game.to_move)

    def _seconds_until_due(self) -> float | None:
        due = self.seen.due
        return None if due is None else max(0, due - self._steward.now()) / clocks.SECOND

    def _start_job(self, *, hurry: bool = False) -> asyncio.Future[None]:
        job = asyncio.wrap_future(unattended.start(self._steward, self._live.id, hurry=hurry))
        job.add_done_callback(lambda done: done.cancelled() or done.exception())  # it was logged
        return job
