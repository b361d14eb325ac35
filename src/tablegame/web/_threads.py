"""Threads of the app's own for whatever blocks, so that the host's routes never wait for ours."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar, TypeVarTuple

from tablegame._model.errors import StoreError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_THREADS = 16
_LONGEST_QUEUE_SECONDS = 10


class Threads:
    """A pool of threads. Work that has had to queue for too long is refused, and never started."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="tablegame web")

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The result of some work, which has the caller's context variables."""
        loop = asyncio.get_running_loop()
        job = self._pool.submit(copy_context().run, lambda: work(*arguments))
        limit = loop.call_later(_LONGEST_QUEUE_SECONDS, job.cancel)
        try:
            return await asyncio.wrap_future(job)
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) is None or task.cancelling():
                raise
            raise StoreError("the server is too busy: no thread came free in time") from None
        finally:
            limit.cancel()
