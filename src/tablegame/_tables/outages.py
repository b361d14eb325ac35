"""Outages: the times when no runner was alive. They count on nobody's clock.

Runners note in the store that they are alive, and the gaps are the outages. A table's deadlines
are put off whenever they are read, and that is stored only with the table's next change. So an
outage costs one write, however many tables there are.
"""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from attrs import evolve

from tablegame._store import results
from tablegame._store.repository import Repository
from tablegame._tables.clocks import SECOND
from tablegame._tables.events import Extended, TableEvent, fold
from tablegame._tables.journal import log
from tablegame._tables.seating import Seating

_BETWEEN_BEATS = SECOND
_SHORTEST_OUTAGE = 2 * SECOND
_FRESH_SECONDS = 0.5
_BUSY_SHARE = 0.25  # of the processor


class Outage(NamedTuple):
    """A time with no runner. The first one starts at 0."""

    start: int
    end: int
    is_upgrade: bool = False
    """Older releases noted no uptimes, so `start` is only the time of their last change."""


def extension(table: Seating, outages: Sequence[Outage]) -> list[TableEvent]:
    """The event that makes up for the outages that a table hasn't yet allowed for, if any.

    After an outage a seat has the time that it had when the outage began, up to a whole clock.
    An upgrade may have begun at any time, so it puts off only the deadlines that have passed.
    """
    whole = table.terms.clock
    if whole is None or not outages or outages[-1].end <= table.extended_until:
        return []

    def put_off(deadline: int) -> int:
        for start, end, is_upgrade in outages:
            is_affected = start < deadline <= end if is_upgrade else start < deadline
            if end > table.extended_until and is_affected:
                deadline = max(deadline, end + min(deadline - start, whole))
        return deadline

    clocks = [evolve(one, deadline=one.deadline and put_off(one.deadline)) for one in table.clocks]
    return [Extended(outages[-1].end, tuple(clocks))]


def extended(table: Seating, outages: Sequence[Outage]) -> Seating:
    """The table with its true deadlines."""
    return fold(table, extension(table, outages)) or table


class _Beat(NamedTuple):
    """When this process's runner last reached the store, by three clocks."""

    time: int
    system_time: int
    processor_seconds: float


class Outages:
    """What this process knows of a store's outages."""

    def __init__(self) -> None:
        self.known: tuple[Outage, ...] = ()
        self._lock = threading.Lock()
        self._runners = 0
        self._beat: _Beat | None = None
        self._has_failed = False
        self._read_at = -_FRESH_SECONDS
        self._started, self._alive = -1, 0  # the store's last uptime

    def recent(self, repository: Repository) -> tuple[Outage, ...]:
        """The outages, as they were known a moment ago at most."""
        if time.monotonic() - self._read_at >= _FRESH_SECONDS:
            self._read(repository)
        return self.known

    def up_to(self, repository: Repository, now: int) -> tuple[Outage, ...]:
        """The outages for certain, with one that this process's runner is just coming out of."""
        if not (self._runners and self.beat(repository, now)):
            self._read(repository)
        return self.known

    @contextmanager
    def running(self) -> Iterator[None]:
        """This process has a runner meanwhile, which must call `beat` often."""
        with self._lock:
            self._runners += 1
        try:
            yield
        finally:
            with self._lock:
                self._runners -= 1
                self._beat = self._beat if self._runners else None

    def beat(self, repository: Repository, now: int) -> bool:
        """Note in the store that a runner is alive, if it is time to. Says whether it was."""
        if self._beat and abs(now - self._beat.time) < _BETWEEN_BEATS:
            return False
        beat = _Beat(now, results.now(), time.process_time())
        try:
            self._read(repository)
            self._note(repository, now, max(self._alive, self._last_alive_here(beat)))
        except BaseException:
            self._has_failed = True
            raise
        with self._lock:
            self._beat, self._has_failed = beat if self._runners else None, False
        return True

    def _last_alive_here(self, beat: _Beat) -> int:
        """A runner that was only kept waiting by busy threads has been alive all along."""
        if (last := self._beat) is None:
            return 0
        gap = beat.system_time - last.system_time
        was_busy = (beat.processor_seconds - last.processor_seconds) * SECOND > _BUSY_SHARE * gap
        return beat.time if was_busy and not self._has_failed else beat.time - gap

    def _note(self, repository: Repository, now: int, alive: int) -> None:
        if now - alive >= _SHORTEST_OUTAGE:
            repository.writes.note_uptime(self._started, alive, restart=now)
            self._read(repository)
            if alive:
                log.info("no runner for %.0f s: the clocks stood still", (now - alive) / SECOND)
        elif now - self._alive >= _BETWEEN_BEATS // 2 and repository.queries.any_is_timed():
            repository.writes.note_uptime(self._started, now)

    def _read(self, repository: Repository) -> None:
        asked, uptimes = time.monotonic(), repository.queries.uptimes(self._started)
        with self._lock:
            for started, alive in uptimes:
                if started > self._started and started > self._alive:
                    is_upgrade = self._started == 0 and self._alive > 0
                    self.known += (Outage(self._alive, started, is_upgrade),)
                self._started, self._alive = max(self._started, started), max(self._alive, alive)
            self._read_at = asked
