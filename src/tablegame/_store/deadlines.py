"""Cutting off a call to a frozen server, whose kernel still answers TCP's keepalives."""

import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

_LOOK_SECONDS = 0.25


class Deadlines:
    """One thread shuts the socket of any call that is overdue. It ends when there are no calls."""

    _pid: int
    _watcher: threading.Thread | None

    def __init__(self) -> None:
        self._start_afresh()

    def within(self, seconds: float, descriptor: int, call: Callable[[], T]) -> T:
        """The result of a call that waits on this socket, or else `TimeoutError`."""
        if self._pid != os.getpid():
            self._start_afresh()
        deadline = time.monotonic() + seconds
        borrowed = socket.socket(fileno=socket.dup(descriptor))  # so its number can't be reused
        try:
            with self._lock:
                self._due[borrowed], self._was_used = deadline, True
                if self._watcher is None or not self._watcher.is_alive():
                    self._watcher = threading.Thread(target=self._watch, daemon=True)
                    self._watcher.start()
            return call()
        except Exception:
            if time.monotonic() >= deadline:
                raise TimeoutError from None
            raise
        finally:
            with self._lock:
                self._due.pop(borrowed, None)
                borrowed.close()

    def _start_afresh(self) -> None:
        self._lock = threading.Lock()
        self._due: dict[socket.socket, float] = {}
        self._watcher = None
        self._was_used = False
        self._pid = os.getpid()

    def _watch(self) -> None:
        while True:
            time.sleep(_LOOK_SECONDS)
            with self._lock:
                if not (self._due or self._was_used):
                    self._watcher = None
                    return
                self._was_used = False
                for overdue in [s for s, due in self._due.items() if due <= time.monotonic()]:
                    del self._due[overdue]
                    with suppress(OSError):
                        overdue.shutdown(socket.SHUT_RDWR)
