"""Sharing work out among processes, or over any executor."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from tablegame._data.plain import native
from tablegame._model.errors import TablegameError, UsageError
from tablegame._words.wording import brief

if TYPE_CHECKING:
    from concurrent.futures import Executor

B = TypeVar("B")
R = TypeVar("R")

BATCHES_IN_FLIGHT = 128

_NEEDS_A_GUARD = (
    "the worker processes couldn't start. Each begins by importing your script, so with jobs above"
    ' 1 the call must stand under `if __name__ == "__main__":`, in a file'
)


def checked_seed(seed: object) -> int:
    """The seed that makes a study's results the same however it is split. Raises `UsageError`."""
    if type(number := native(seed)) is not int:
        raise UsageError(f"a seed is a whole number, not {brief(seed)}")
    return number


def in_parallel(
    work: Callable[[B], list[R]], batches: Iterable[B], jobs: int, executor: "Executor | None"
) -> Iterator[R]:
    """The results of each batch, as they come. At most `BATCHES_IN_FLIGHT` are under way."""
    if executor is None and jobs == 1:
        yield from (result for batch in batches for result in work(batch))
        return
    from concurrent import futures

    if executor is None:
        with _processes(jobs) as pool:
            yield from in_parallel(work, batches, jobs, pool)
        return
    waiting = iter(batches)
    running: set[futures.Future[list[R]]] = set()
    try:
        while True:
            for batch in islice(waiting, BATCHES_IN_FLIGHT - len(running)):
                running.add(executor.submit(work, batch))
            if not running:
                return
            done, running = futures.wait(running, return_when=futures.FIRST_COMPLETED)
            for future in done:
                yield from future.result()
    except TablegameError:
        raise
    except Exception as error:
        raise WorkersFailed(f"the workers failed: {type(error).__name__}: {error}") from error
    finally:
        for future in running:
            future.cancel()


class WorkersFailed(TablegameError):
    """A worker died, or the work couldn't be sent to it."""


@contextmanager
def _processes(jobs: int) -> Iterator["Executor"]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    if getattr(multiprocessing.current_process(), "_inheriting", False):
        os._exit(1)  # a worker that is importing an unguarded script; its parent will say so
    with ProcessPoolExecutor(jobs, initializer=_end_with_the_parent) as pool:
        try:
            pool.submit(int).result()
        except (BrokenProcessPool, EOFError, ConnectionError):
            raise UsageError(_NEEDS_A_GUARD) from None
        yield pool


def _end_with_the_parent() -> None:
    """Make this worker exit when its parent ends for any reason, and exit quietly at Ctrl-C."""
    import multiprocessing

    def watch() -> None:
        if (parent := multiprocessing.parent_process()) is not None:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
