"""The processes that do the heavy work, so that the server's own stays free for moves."""

import os
import pickle
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Generator
from contextlib import suppress
from functools import cached_property
from queue import Empty, SimpleQueue
from typing import IO

import cloudpickle

from tablegame._model.declarations import Bot
from tablegame._plugins.sources import portable
from tablegame.web._refusals import log
from tablegame.web._worker import Report, Task, outcome_of

_MOST_IDLE = 2
_LOOK_SECONDS = 0.25
_REST_SECONDS = 0.0005
_COMMAND = [sys.executable, "-P", "-c", "from tablegame.web._worker import main; main()"]


class Workers:
    """Does each task in a process of its own. A few processes are kept for later tasks."""

    def __init__(self, plugins: tuple[object, ...]) -> None:
        self._plugins = tuple(p for p in plugins if not isinstance(getattr(p, "plugin", None), Bot))
        self._idle: list[_Process] = []
        self._can_send = True

    def reports(self, task: Task) -> Generator[Report, None, None]:
        """Do a task, with a report several times a second. Closing the generator stops the work.

        If the plugins can't be brought to another process, the task is done in a thread.
        """
        if self._can_send and self._pickled is not None:
            for report in self._in_a_process(self._pickled, task):
                if report.kind != "lacks plugins":
                    yield report
                    continue
                self._give_up_sending(report.value)
        if not self._can_send:
            yield from _in_a_thread(task, self._plugins)

    @cached_property
    def _pickled(self) -> bytes | None:
        try:
            return bytes(cloudpickle.dumps(portable(self._plugins)))
        except Exception as error:
            self._give_up_sending(repr(error))
            return None

    def _give_up_sending(self, cause: str) -> None:
        self._can_send = False
        log.warning("replays are made in this process, as no other can load a plugin: %s", cause)

    def _in_a_process(self, plugins: bytes, task: Task) -> Generator[Report, None, None]:
        process = self._take()
        try:
            process.send((sys.path, plugins, task))
            last = yield from _until_the_last(process.reports)
        except BaseException:
            process.stop()
            raise
        if len(self._idle) < _MOST_IDLE:
            self._idle.append(process)
        else:
            process.stop()
        yield last

    def _take(self) -> "_Process":
        with suppress(IndexError):
            while not (process := self._idle.pop()).is_alive():
                process.stop()
            return process
        return _Process()


class _Process:
    def __init__(self) -> None:
        self.reports = SimpleQueue[Report]()
        self._process = process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # so that Ctrl-C is for the server alone
        )
        self.stop = weakref.finalize(self, _kill, process)
        threading.Thread(target=_listen, args=(process.stdout, self.reports), daemon=True).start()

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, message: object) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):  # its end is reported
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()


def _listen(output: IO[bytes], reports: SimpleQueue[Report]) -> None:
    with output:
        try:
            while True:
                reports.put(pickle.load(output))
        except Exception as error:
            reports.put(Report("crashed", f"the worker has ended: {error!r}"))


def _kill(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError):
        assert process.stdin is not None
        process.stdin.close()
    process.wait()


def _until_the_last(reports: SimpleQueue[Report]) -> Generator[Report, None, Report]:
    """Yield the reports on a task that is going, and return its last. Silence counts as work."""
    report = Report("going", 0.0)
    while report.kind == "going":
        yield report
        try:
            report = reports.get(timeout=_LOOK_SECONDS)
        except Empty:
            report = report._replace(processor_seconds=report.processor_seconds + _LOOK_SECONDS)
    return report


class _Stopped(BaseException):
    pass


def _in_a_thread(task: Task, plugins: tuple[object, ...]) -> Generator[Report, None, None]:
    reports, is_wanted = SimpleQueue[Report](), True

    def progress(done: int, total: int) -> None:
        if not is_wanted:
            raise _Stopped
        reports.put(Report("going", done / total, time.thread_time()))
        time.sleep(_REST_SECONDS)

    def work() -> None:
        with suppress(_Stopped):
            reports.put(outcome_of(task, plugins, progress))

    threading.Thread(target=work, daemon=True).start()
    try:
        yield (yield from _until_the_last(reports))
    finally:
        is_wanted = False
