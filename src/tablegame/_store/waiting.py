"""Waking those who wait for news. One thread watches the database for all of them."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress

from tablegame._model.errors import StoreError
from tablegame._store.recorder import Recorder

ALL_GAMES = ""
"""In the place of a game's id: then a position stands in the place of its version."""

_RETRY_SECONDS = 0.2


class Waiting:
    """An alarm says only that it is worth looking again: the waiter then asks the database."""

    def __init__(self, recorder: Recorder, poll_seconds: float) -> None:
        self._recorder = recorder
        self._poll_seconds = poll_seconds
        self._lock = threading.Lock()
        self._alarms: dict[str, dict[Future[None], int]] = {}
        self._is_watching = False
        self._news = threading.Event()

    def wait(self, game_id: str, seen: int, seconds: float | None, look: Callable[[], int]) -> int:
        """What `look` gives once that is past `seen`, or at the time-out."""
        with self._alarm(game_id, seen) as alarm:
            if (current := look()) > seen:
                return current
            with suppress(TimeoutError):
                alarm.result(seconds)
        return look()

    async def wait_async(
        self, game_id: str, seen: int, seconds: float | None, look: Callable[[], int]
    ) -> int:
        """`wait`, holding no thread but to look."""
        import asyncio

        with self._alarm(game_id, seen) as alarm:
            if (current := await asyncio.to_thread(look)) > seen:
                return current
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.wrap_future(alarm), seconds)
        return await asyncio.to_thread(look)

    def tell(self, game_id: str, version: int | None) -> None:
        """This process has changed a game, or with `None` deleted it."""
        if self._alarms:
            self._ring(game_id, version)
            if ALL_GAMES in self._alarms:
                self._news.set()

    def close(self) -> None:
        """Wake everybody."""
        for game_id in self._watched():
            self._ring(game_id, None)

    @contextmanager
    def _alarm(self, game_id: str, seen: int) -> Iterator[Future[None]]:
        future: Future[None] = Future()
        try:
            with self._lock:
                self._alarms.setdefault(game_id, {})[future] = seen
                if not self._is_watching:
                    threading.Thread(target=self._watch, name="tablegame", daemon=True).start()
                    self._is_watching = True
            yield future
        finally:
            with self._lock:
                self._alarms.get(game_id, {}).pop(future, None)
                if not self._alarms.get(game_id):
                    self._alarms.pop(game_id, None)

    def _ring(self, game_id: str, version: int | None) -> None:
        with self._lock:
            alarms = list(self._alarms.get(game_id, {}).items())
        for future, seen in alarms:
            if version is None or version > seen:
                with suppress(InvalidStateError):
                    future.set_result(None)

    def _watched(self) -> list[str]:
        with self._lock:
            return list(self._alarms)

    def _watch(self) -> None:
        """Ask after each pause whether anything has changed, until nobody waits."""
        known: int | None = None
        pause = self._poll_seconds
        while True:
            self._news.wait(pause)
            self._news.clear()
            with self._lock:
                if not self._alarms:
                    self._is_watching = False
                    return
            try:
                known, pause = self._look_round(known), self._poll_seconds
            except StoreError:
                known, pause = None, _RETRY_SECONDS

    def _look_round(self, known: int | None) -> int:
        position = self._recorder.position()
        if position != known:
            ids = set(self._watched()) - {ALL_GAMES}
            if ids and known is not None and position > known:
                ids &= self._recorder.changed(known)
            versions = self._recorder.versions(list(ids)) | {ALL_GAMES: position}
            for game_id in (*ids, ALL_GAMES):
                self._ring(game_id, versions.get(game_id))
        return position
