"""Heavy work. Each piece is done once, in its turn, within a limit, and while somebody waits."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any, TypeVar

from starlette.requests import Request

from tablegame._model.errors import Declined
from tablegame._words.messages import Phrase
from tablegame.web._refusals import SERVER_FAULT, log
from tablegame.web._worker import Progress, Task
from tablegame.web._workers import Workers

T = TypeVar("T")

_MOST_RUNNING = 6
_MOST_WAITING = 30
_MOST_KEPT = 24
_UNASKED_SECONDS = 2
_LOOK_SECONDS = 0.02


class Job:
    """A task that has been asked for."""

    def __init__(self, task: Task) -> None:
        self.progress = 0.0
        self.result: Future[Any] = Future()
        self._task = task
        self._asked = time.monotonic()

    async def wait(self, seconds: float) -> Any:
        """The result, or `None` if it isn't ready within `seconds`."""
        end = time.monotonic() + seconds
        while not self.result.done() and time.monotonic() < end:
            self._asked = time.monotonic()
            await asyncio.sleep(_LOOK_SECONDS)
        is_there = self.result.done() and not self.result.cancelled()
        return self.result.result() if is_there else None

    def do(self, workers: Workers, most_seconds: int) -> None:
        """See the task through. It is cancelled once nobody has waited for a while."""
        try:
            if self._is_wanted():
                self._follow(workers, most_seconds)
        except Exception as error:
            self.result.set_exception(error)
        self.result.cancel()

    def _is_wanted(self) -> bool:
        return time.monotonic() - self._asked < _UNASKED_SECONDS

    def _follow(self, workers: Workers, most_seconds: int) -> None:
        with closing(workers.reports(self._task)) as reports:
            for kind, value, seconds in reports:
                if kind == "done":
                    return self.result.set_result(value)
                if kind == "refused":
                    raise value
                if kind == "crashed":
                    log.error("a job has failed: %s", value)
                    raise Declined("server_fault", SERVER_FAULT)
                if seconds > most_seconds:
                    too_long = Phrase("this takes more than the server's limit of {most} seconds")
                    raise Declined("too_much_work", too_long, most=most_seconds)
                if not self._is_wanted():
                    return None
                self.progress = value


class Jobs:
    """One kind of job: those that run or wait for their turn, and the last results.

    Args:
        most_seconds: The processor time that one job may take.
    """

    def __init__(self, workers: Workers, most_seconds: int) -> None:
        self._workers = workers
        self._most_seconds = most_seconds
        self._turns = ThreadPoolExecutor(_MOST_RUNNING, thread_name_prefix="tablegame job")
        self._jobs: OrderedDict[Hashable, Job] = OrderedDict()

    async def result(
        self, request: Request, key: Hashable, task: Callable[[tuple[object, ...], Progress], T]
    ) -> T:
        """What a task gives. It stops if the request's sender goes away."""
        while not await request.is_disconnected():
            found: T | None = await self.get(key, task).wait(1)
            if found is not None:
                return found
        raise Declined("too_slow", Phrase("the request didn't arrive in time"))

    def get(self, key: Hashable, task: Task) -> Job:
        """The job with this key. If there is none, it is added to the queue."""
        if key not in self._jobs or _is_worth_repeating(self._jobs[key].result):
            finished = [old for old, job in self._jobs.items() if job.result.done()]
            if len(self._jobs) - len(finished) >= _MOST_RUNNING + _MOST_WAITING:
                raise Declined("busy", Phrase("the server is busy"))
            for old in finished[:-_MOST_KEPT]:
                del self._jobs[old]
            self._jobs[key] = job = Job(task)
            self._turns.submit(job.do, self._workers, self._most_seconds)
        self._jobs.move_to_end(key)
        return self._jobs[key]


def _is_worth_repeating(result: Future[Any]) -> bool:
    """Whether a job was abandoned, or failed through no fault of its task."""
    if result.cancelled() or not result.done():
        return result.cancelled()
    error = result.exception()
    return isinstance(error, OSError) or getattr(error, "code", None) == "server_fault"
