"""Connections that threads take in turn, and that never cross a fork.

A connection is out of its place while it is in use, and goes back only if all went well. So an
interrupt at any point costs a connection, and never a place in the pool.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakSet

from tablegame._model.errors import StoreError


class Closable(Protocol):
    """A connection."""

    def close(self) -> None:
        """Close the connection."""


C = TypeVar("C", bound=Closable)
T = TypeVar("T")

_LOOK_SECONDS = 0.005
_NONE_FREE = "the database is down or too busy: no connection came free in time"


class _Place(Generic[C]):
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.connection: C | None = None

    def empty(self) -> None:
        connection, self.connection = self.connection, None
        if connection is not None:
            connection.close()


class Pool(Generic[C]):
    """Up to `size` connections, each made when it is first needed.

    Args:
        patience: Seconds after which a call that is still waiting for a connection gives up.
        is_sound: Whether an idle connection can still be used.
        file: The file that the connections lock, if any. They are then closed before a fork: SQLite
            keeps its locks by process, so a child's commits would vanish when its parent closed.
    """

    def __init__(
        self,
        connect: Callable[[], C],
        size: int,
        patience: float,
        *,
        is_sound: Callable[[C], bool] = lambda connection: True,
        file: str | None = None,
    ) -> None:
        self.file = file
        self._connect = connect
        self._patience = patience
        self._is_sound = is_sound
        self._closed = False
        self._pid = os.getpid()
        self._lay_places(size)
        with _FORKING:
            if file and any(p.file == file and p.is_inherited() for p in _POOLS):
                raise StoreError(_UNANNOUNCED_FORK)
            _POOLS.add(self)

    def use(self, work: Callable[[C], T]) -> T:
        """Do some work with a connection."""
        asked = time.monotonic()
        place = self._free_place(asked)
        with place.lock:
            connection = self._take(place, asked)
            try:
                result = work(connection)
            except BaseException:
                connection.close()
                raise
            place.connection = connection
            return result

    @contextmanager
    def borrowed(self) -> Iterator[C]:
        """`use` as a context manager, for long work.

        Prefer `use`: after an interrupt, this generator can hold its lock for a while.
        """
        asked = time.monotonic()
        place = self._free_place(asked)
        with place.lock:
            connection = self._take(place, asked)
            try:
                yield connection
            except BaseException:
                connection.close()
                raise
            place.connection = connection

    def close(self) -> None:
        """Close every connection, once its work is done."""
        self._closed = True
        for place in self._places if self._pid == os.getpid() else ():
            with place.lock:
                place.empty()

    def is_inherited(self) -> bool:
        """Whether it holds connections of another process."""
        return self._pid != os.getpid() and any(place.connection for place in self._places)

    def pause(self) -> bool:
        """Before a fork: lock every place and close its connection. `False` if any is in use."""
        taken = [place for place in self._places if place.lock.acquire(timeout=0.05)]
        if len(taken) < len(self._places):
            for place in taken:
                place.lock.release()
            return False
        for place in taken:
            place.empty()
        return True

    def go_on(self) -> None:
        """After a fork, in the parent: give back the places that `pause` took."""
        for place in self._places:
            place.lock.release()

    def start_afresh(self) -> None:
        """After a fork, in the child: leave the parent's connections as they are, for ever."""
        _PARENTS_PLACES.extend(self._places)
        self._lay_places(len(self._places))
        self._pid = os.getpid()

    def _lay_places(self, size: int) -> None:
        self._places = [_Place[C]() for _ in range(size)]

    def _free_place(self, asked: float) -> _Place[C]:
        """A caller queues for a pool's only place, and otherwise waits for whichever comes free."""
        if self._pid != os.getpid():
            raise StoreError(_UNANNOUNCED_FORK)
        while time.monotonic() - asked <= self._patience:
            for place in self._places:
                if len(self._places) == 1 or not place.lock.locked():
                    return place
            time.sleep(_LOOK_SECONDS)
        raise StoreError(_NONE_FREE)

    def _take(self, place: _Place[C], asked: float) -> C:
        if self._closed:
            raise StoreError("the store is closed")
        if time.monotonic() - asked > self._patience:
            raise StoreError(_NONE_FREE)
        if place.connection is not None and not self._is_sound(place.connection):
            place.empty()
        connection, place.connection = place.connection, None
        return self._connect() if connection is None else connection


_UNANNOUNCED_FORK = (
    "this process was forked while a store was open, by a server that doesn't tell Python of its"
    " forks: open the store only after the fork"
)
_FORKING = threading.RLock()
_POOLS: WeakSet[Pool[Any]] = WeakSet()
_PAUSED: list[Pool[Any]] = []
_PARENTS_PLACES: list[object] = []


def _before_fork() -> None:
    """Pause all the pools of files at once, or else release them and try again.

    A thread that holds one pool's connection may need another pool's before it can finish.
    """
    _FORKING.acquire()
    pools = [pool for pool in _POOLS if pool.file]
    while True:
        _PAUSED[:] = takewhile(Pool.pause, pools)
        if len(_PAUSED) == len(pools):
            return
        for pool in _PAUSED:
            pool.go_on()
        time.sleep(0.01)


def _after_fork_in_parent() -> None:
    while _PAUSED:
        _PAUSED.pop().go_on()
    _FORKING.release()


def _after_fork_in_child() -> None:
    global _FORKING
    _FORKING = threading.RLock()
    for pool in _POOLS:
        if pool in _PAUSED or not pool.file:
            pool.start_afresh()
    _PAUSED.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork,
        after_in_parent=_after_fork_in_parent,
        after_in_child=_after_fork_in_child,
    )
