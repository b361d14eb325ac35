"""Waking those who wait for news. One thread watches the database for all of them."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial

from tablegame._model.errors import StoreError
from tablegame._store.queries import Mark, Queries

ALL_GAMES = ""
"""Used as a game's id, to wait for any game. A mark's `version` is then a position."""
Listener = Callable[[Mark | None], object]
"""Is given its game's mark, or `None` if the game or the store is gone. It must return at once."""

_RETRY_SECONDS = 0.2


class Waiting:
    """A store's listeners. Each hears of every change in the end, and may hear of it twice."""

    def __init__(self, queries: Queries, poll_seconds: float) -> None:
        self._queries = queries
        self._poll_seconds = poll_seconds
        self._lock = threading.Lock()
        self._listeners: dict[str, set[Listener]] = {}
        self._is_watching = False
        self._news = threading.Event()

    def wait(self, game_id: str, seen: int, seconds: float | None, look: Callable[[], int]) -> int:
        """Wait until the result of `look` is past `seen`, and give it, at the time-out too."""
        alarm: Future[None] = Future()
        with self.listening(game_id, partial(_ring, alarm, seen)):
            if (current := look()) > seen:
                return current
            with suppress(TimeoutError):
                alarm.result(seconds)
        return look()

    async def wait_async(
        self, game_id: str, seen: int, seconds: float | None, look: Callable[[], int]
    ) -> int:
        """`wait` for asyncio. It uses a thread only to call `look`."""
        import asyncio

        alarm: Future[None] = Future()
        with self.listening(game_id, partial(_ring, alarm, seen)):
            if (current := await asyncio.to_thread(look)) > seen:
                return current
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.wrap_future(alarm), seconds)
        return await asyncio.to_thread(look)

    @contextmanager
    def listening(self, game_id: str, listener: Listener) -> Iterator[None]:
        """Have a listener told of a game's changes, made in any process."""
        try:
            with self._lock:
                self._listeners.setdefault(game_id, set()).add(listener)
                if not self._is_watching:
                    start_thread(self._watch, "waiting for news")
                    self._is_watching = True
            yield
        finally:
            with self._lock:
                self._listeners.get(game_id, set()).discard(listener)
                if not self._listeners.get(game_id):
                    self._listeners.pop(game_id, None)

    def tell(self, game_id: str, mark: Mark | None) -> None:
        """Tell the listeners that this process has changed a game, or with `None` deleted it."""
        if self._listeners:
            self._tell_listeners(game_id, mark)
            if ALL_GAMES in self._listeners:
                self._news.set()

    def close(self) -> None:
        """Wake everybody."""
        for game_id in self._watched():
            self._tell_listeners(game_id, None)

    def _tell_listeners(self, game_id: str, mark: Mark | None) -> None:
        with self._lock:
            listeners = list(self._listeners.get(game_id, ()))
        for listener in listeners:
            listener(mark)

    def _watched(self) -> list[str]:
        with self._lock:
            return list(self._listeners)

    def _watch(self) -> None:
        """Ask after each pause whether anything has changed, until nobody waits."""
        known: int | None = None
        pause, is_a_replica = self._poll_seconds, False
        while True:
            self._news.wait(pause)
            self._news.clear()
            with self._lock:
                if not self._listeners:
                    self._is_watching = False
                    return
            try:
                if known is None or is_a_replica:  # there, changes may appear below `known`
                    known, is_a_replica = None, self._queries.is_a_replica()
                known, pause = self._look_round(known), self._poll_seconds
            except StoreError:
                known, pause = None, _RETRY_SECONDS

    def _look_round(self, known: int | None) -> int:
        position = self._queries.position()
        if position != known:
            ids = set(self._watched()) - {ALL_GAMES}
            if ids and known is not None and position > known:
                ids &= self._queries.changed(known)
            marks = self._queries.marks(list(ids)) | {ALL_GAMES: Mark(position, "")}
            for game_id in (*ids, ALL_GAMES):
                self._tell_listeners(game_id, marks.get(game_id))
        return position


def start_thread(work: Callable[[], object], purpose: str) -> None:
    """Start a daemon thread. Raises `StoreError` where Python has no threads, as in a browser."""
    try:
        threading.Thread(target=work, name="tablegame", daemon=True).start()
    except RuntimeError as error:
        raise StoreError(f"{purpose} needs a thread, and this Python can't start one") from error


def _ring(alarm: Future[None], seen: int, mark: Mark | None) -> None:
    if mark is None or mark.version > seen:
        with suppress(InvalidStateError):
            alarm.set_result(None)
