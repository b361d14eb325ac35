"""Waking those who wait for a game to move on. One thread watches the database for all of them."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress

from tablegame._model.errors import StoreError
from tablegame._store import database

_RETRY_SECONDS = 0.2


class Waiting:
    """An alarm says only that it is worth looking again: the waiter then asks the database."""

    def __init__(self, db: database.Database) -> None:
        self._db = db
        self._lock = threading.Lock()
        self._alarms: dict[str, dict[Future[None], int]] = {}
        self._watcher: threading.Thread | None = None
        self._closed = threading.Event()

    @contextmanager
    def alarm(self, game_id: str, version: int) -> Iterator[Future[None]]:
        """A future that is done when the game is past `version` or gone, or the store closes."""
        future: Future[None] = Future()
        with self._lock:
            self._alarms.setdefault(game_id, {})[future] = version
            if self._watcher is None:
                self._watcher = threading.Thread(target=self._watch, name="tablegame", daemon=True)
                self._watcher.start()
        try:
            yield future
        finally:
            with self._lock:
                del self._alarms[game_id][future]
                if not self._alarms[game_id]:
                    del self._alarms[game_id]

    def ring(self, game_id: str, version: int | None) -> None:
        """Wake those whom a game's version satisfies, or all of them if it is `None`."""
        if game_id not in self._alarms:
            return
        with self._lock:
            alarms = list(self._alarms.get(game_id, {}).items())
        for future, seen in alarms:
            if version is None or version > seen:
                with suppress(InvalidStateError):
                    future.set_result(None)

    def close(self) -> None:
        """Stop watching, and wake everybody."""
        self._closed.set()
        for game_id in self._watched():
            self.ring(game_id, None)

    def _watched(self) -> list[str]:
        with self._lock:
            return list(self._alarms)

    def _watch(self) -> None:
        missed = False
        while not self._closed.is_set():
            try:
                changed = self._db.changes()
                ids = [i for i in self._watched() if missed or changed is None or i in changed]
                versions = database.versions(self._db, ids)
            except StoreError:
                missed = True
                self._closed.wait(_RETRY_SECONDS)
                continue
            missed = False
            for game_id in ids:
                self.ring(game_id, versions.get(game_id))
