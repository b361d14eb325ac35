"""A process that does one heavy task after another for the server, and ends with it.

A task comes pickled on the input. Its reports go pickled to the output.
"""

import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from tablegame._model.errors import TablegameError
from tablegame._plugins.discovery import PluginFinder

Progress = Callable[[int, int], object]
Task = Callable[[tuple[object, ...], Progress], Any]
"""Takes the plugins, and a function to tell how much of the whole is done."""

_BETWEEN_REPORTS = 0.2


class Report(NamedTuple):
    """News of a task.

    The `value` is the share that is done, the result, our own error, or a traceback.
    """

    kind: Literal["going", "done", "refused", "crashed", "lacks plugins"]
    value: Any
    processor_seconds: float = 0


def outcome_of(task: Task, plugins: tuple[object, ...], progress: Progress) -> Report:
    """Do a task, and give its last report."""
    try:
        return Report("done", task(plugins, progress))
    except TablegameError as error:
        return Report("refused", error)
    except Exception:
        return Report("crashed", traceback.format_exc())


def main() -> None:
    """Serve until the input ends."""
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a plugin prints must not get among the reports
    if hasattr(os, "nice"):
        os.nice(10)

    def tell(report: Report) -> None:
        try:
            output.write(pickle.dumps(report))
            output.flush()
        except OSError:
            os._exit(0)  # the server has gone

    while True:
        try:
            sys.path[:], plugins, task = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            return
        tell(_reporting(plugins, task, tell))


def _reporting(pickled_plugins: bytes, task: Task, tell: Callable[[Report], None]) -> Report:
    share, start, ended = 0.0, time.process_time(), threading.Event()

    def progress(done: int, total: int) -> None:
        nonlocal share
        share = done / total

    def keep_telling() -> None:
        while not ended.wait(_BETWEEN_REPORTS):
            tell(Report("going", share, time.process_time() - start))

    (teller := threading.Thread(target=keep_telling, daemon=True)).start()
    try:
        return outcome_of(task, PluginFinder(pickle.loads(pickled_plugins)).extras, progress)
    except (Exception, SystemExit) as error:
        return Report("lacks plugins", repr(error))
    finally:
        ended.set()
        teller.join()
