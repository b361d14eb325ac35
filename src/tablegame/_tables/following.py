"""Following one table. Its bots and clocks go on meanwhile, even without `Tables.run`."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

from tablegame._store.cache import CachedGame
from tablegame._store.queries import Mark
from tablegame._store.repository import Repository
from tablegame._tables import clocks, unattended
from tablegame._tables.committing import Now, check_is_no_copy, outages_for
from tablegame._tables.results import Snapshot, snapshot_of
from tablegame._tables.runner import runner_of

InThread = Callable[[Callable[[], Any]], Awaitable[Any]]

_LONGEST_WAIT_FOR_BOTS = 5
_LOOK_AGAIN_SECONDS = 0.25


class _Seen(NamedTuple):
    snapshot: Snapshot
    digest: str
    due: int | None


class Follower:
    """Follows a table. This process's changes are read from memory, with no thread and no query."""

    _seen: _Seen

    def __init__(
        self, repository: Repository, now: Now, table_id: str, in_thread: InThread
    ) -> None:
        self._repository = repository
        self._now = now
        self._entry = repository.cached(table_id)
        self._outages = runner_of(repository).outages
        self._in_thread = in_thread
        self._loop = asyncio.get_running_loop()
        self._stirred = asyncio.Event()
        self._digests: set[str | None] = set()  # of changes that were heard of but not yet read
        self._last_told: str | None = None

    async def snapshots(self, seconds: float, skip_bots: bool) -> AsyncGenerator[Snapshot, None]:
        """The table now, and after each change until the `seconds` are over."""
        end = self._loop.time() + seconds
        with self._repository.waiting.listening(self._entry.id, self._hear):
            self._seen = await self._in_thread(self._read)
            while True:
                if skip_bots:
                    await self._let_bots_move()
                yield self._seen.snapshot
                if not await self._wait_for_a_change(end):
                    return

    def _read(self) -> _Seen:
        outages_for(self._repository, self._entry.id)  # so that they are known to `_look`
        seen = self._entry.read(self._look)
        check_is_no_copy(self._repository, self._entry.id)
        return seen

    def _look(self, game: CachedGame) -> _Seen:
        due = game.table and clocks.due(game.table, game.log.now, game.time)
        return _Seen(snapshot_of(self._entry.id, self._outages.known, game), game.digest, due)

    async def _let_bots_move(self) -> None:
        """Wait until it is a person's turn. If only bots play, one move is enough."""
        end, snapshot = self._loop.time() + _LONGEST_WAIT_FOR_BOTS, self._seen.snapshot
        is_a_bots_turn = any(snapshot.table.seats[seat].bot for seat in snapshot.game.to_move)
        hurry = self._seen.due is not None and is_a_bots_turn
        while (hurry or self._seconds_until_due() == 0) and (left := end - self._loop.time()) > 0:
            job = self._start_job(hurry=hurry)
            if (await asyncio.wait([job], timeout=left))[0]:
                job.result()
            self._seen, hurry = await self._in_thread(lambda: self._entry.recall(self._look)), False

    async def _wait_for_a_change(self, end: float) -> bool:
        """Wait until `end` on the loop's clock at most, and say whether the table has changed."""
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

    async def _has_changed(self) -> bool:
        before, told, self._digests = self._seen.digest, self._digests, set()
        if told <= {before}:
            return False
        seen = self._entry.peek(self._look)
        if seen is None or not told <= {before, seen.digest}:
            self._seen = await self._in_thread(self._read)
        else:
            self._seen = seen
        return self._seen.digest != before

    def _hear(self, mark: Mark | None) -> None:
        """The listener, which the store may call from any thread."""
        if mark is None or mark.digest != self._last_told:
            self._last_told = mark.digest if mark else None
            with suppress(RuntimeError):  # the loop has been closed
                self._loop.call_soon_threadsafe(self._note, mark.digest if mark else None)

    def _note(self, digest: str | None) -> None:
        self._digests.add(digest)
        self._stirred.set()

    def _seconds_until_due(self) -> float | None:
        due = self._seen.due
        return None if due is None else max(0, due - self._now()) / clocks.SECOND

    def _start_job(self, *, hurry: bool = False) -> asyncio.Future[None]:
        started = unattended.start(self._repository, self._now, self._entry.id, hurry=hurry)
        job = asyncio.wrap_future(started)
        job.add_done_callback(lambda done: done.cancelled() or done.exception())  # it was logged
        return job
