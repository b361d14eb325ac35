"""A thread for each table whose bots are thinking, so that a slow bot holds up no other table."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tablegame._model.errors import TablegameError, UnknownGame
from tablegame._store.repository import Repository
from tablegame._tables.journal import log
from tablegame._tables.outages import Outages

_MOST_QUICK_JOBS = 4
_MOST_JOBS = 256
_QUICK_SECONDS = 0.3
_LONGEST_REST = 300


class _Job(NamedTuple):
    thread: threading.Thread
    result: Future[None]
    started: float


class _Failure(NamedTuple):
    result: Future[None]
    until: float
    seconds: float


class Runner:
    """Runs one job at a time for each table. After a failure a table rests, longer each time."""

    def __init__(self) -> None:
        self.wake = threading.Event()
        """It is set when it is worth looking for tables that are due."""
        self.outages = Outages()
        self._lock = threading.Lock()
        self._jobs: dict[str, _Job] = {}
        self._failures: dict[str, _Failure] = {}

    def has_room(self) -> bool:
        """Whether another job may start.

        Few jobs run at once, to leave time for requests. A slow job counts only towards the much
        higher limit on all jobs.
        """
        with self._lock:
            recent = time.monotonic() - _QUICK_SECONDS
            quick = sum(job.started > recent for job in self._jobs.values())
            return quick < _MOST_QUICK_JOBS and len(self._jobs) < _MOST_JOBS

    def unavailable(self) -> set[str]:
        """The tables that have a job, or are resting."""
        with self._lock:
            now = time.monotonic()
            return {*self._jobs, *(one for one, why in self._failures.items() if why.until > now)}

    def start(self, table_id: str, work: Callable[[], object]) -> Future[None]:
        """Start a table's job, unless it has one or is resting. Gives that job's result."""
        with self._lock:
            if (job := self._jobs.get(table_id)) and job.thread.is_alive():
                return job.result
            if (failure := self._failures.get(table_id)) and failure.until > time.monotonic():
                return failure.result
            result: Future[None] = Future()
            result.set_running_or_notify_cancel()  # so that no waiter can cancel it for the others
            thread = threading.Thread(target=self._do, args=(table_id, work, result), daemon=True)
            self._jobs[table_id] = _Job(thread, result, time.monotonic())
            thread.start()
            return result

    def _do(self, table_id: str, work: Callable[[], object], result: Future[None]) -> None:
        error = attempt(table_id, work)
        with self._lock:
            del self._jobs[table_id]
            last = self._failures.pop(table_id, None)
            if error is not None:
                seconds = min(2 * last.seconds, _LONGEST_REST) if last else 1
                self._failures[table_id] = _Failure(result, time.monotonic() + seconds, seconds)
        if error is None:
            result.set_result(None)
        else:
            result.set_exception(error)
        self.wake.set()


def attempt(table_id: str, work: Callable[[], object]) -> Exception | None:
    """Do a table's work. An error is logged and returned, so that the other tables go on."""
    try:
        work()
    except UnknownGame:
        pass  # it has just been deleted
    except Exception as error:
        is_a_surprise = not isinstance(error, TablegameError)
        log.error("table %s can't go on: %s", table_id, error, exc_info=is_a_surprise)
        return error
    return None


_RUNNERS: WeakKeyDictionary[Repository, Runner] = WeakKeyDictionary()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_RUNNERS.clear)  # no thread comes along


def runner_of(repository: Repository) -> Runner:
    """A store's one runner in this process, so that no bot thinks twice about the same move."""
    return _RUNNERS.get(repository) or _RUNNERS.setdefault(repository, Runner())
