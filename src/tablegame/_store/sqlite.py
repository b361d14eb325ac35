"""SQLite as a store's database: a file, or memory."""

import os
import sqlite3
import threading
import time
from collections.abc import Collection, Sequence
from typing import Any

from tablegame._model.errors import StoreError
from tablegame._model.wording import printable
from tablegame._store.database import SCHEMA, Statement, check_schema

_APPLICATION_ID = int.from_bytes(b"tblg")
_BUSY_SECONDS = 30
_POLL_SECONDS = 0.02
_SMALLEST_DATABASE = 512

_TABLES = (
    "CREATE TABLE tablegame_games (id TEXT PRIMARY KEY, header TEXT NOT NULL) WITHOUT ROWID",
    """CREATE TABLE tablegame_commits (
        game TEXT NOT NULL REFERENCES tablegame_games ON DELETE CASCADE,
        since INTEGER NOT NULL,
        version INTEGER NOT NULL,
        events TEXT NOT NULL,
        request TEXT,
        PRIMARY KEY (game, since)
    ) WITHOUT ROWID""",
    "CREATE UNIQUE INDEX tablegame_requests ON tablegame_commits (game, request)"
    " WHERE request IS NOT NULL",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA}",
)


class SQLite:
    """One connection, which threads take in turn."""

    def __init__(self, path: str) -> None:
        self._where = printable(path)
        self._lock = threading.Lock()
        self._data_version = -1
        # SQLite would take a file of one byte for an empty database, and write over it.
        if os.path.isfile(path) and 0 < os.path.getsize(path) < _SMALLEST_DATABASE:
            check_schema(0, self._where)
        try:
            self._db = sqlite3.connect(
                path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        except (sqlite3.Error, ValueError) as error:
            raise StoreError(f"can't open the store {self._where}: {error}") from error
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    def read(self, sql: str, values: Sequence[object]) -> list[Any]:
        """The rows of a query."""
        with self._lock:
            try:
                return self._db.execute(sql, values).fetchall()
            except sqlite3.Error as error:
                raise self._failure(error) from error

    def write(self, *statements: Statement) -> bool:
        """Commit durably all or nothing. False if a constraint refuses."""
        with self._lock:
            try:
                if len(statements) == 1:
                    self._db.execute(*statements[0])
                    return True
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    for statement in statements:
                        self._db.execute(*statement)
                return True
            except sqlite3.IntegrityError:
                return False
            except sqlite3.Error as error:
                raise self._failure(error) from error

    def changes(self) -> Collection[str] | None:
        """SQLite can't call back, but it counts other connections' commits in shared memory."""
        time.sleep(_POLL_SECONDS)
        before, self._data_version = self._data_version, self.read("PRAGMA data_version", ())[0][0]
        return () if before == self._data_version else None

    def close(self) -> None:
        """Close the connection."""
        with self._lock:
            self._db.close()

    def _prepare(self) -> None:
        """Processes that race to set up a new file fail at once despite the busy time-out."""
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                return self._set_up()
            except sqlite3.Error as error:
                busy = error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
                if not busy or time.monotonic() > deadline:
                    raise self._failure(error) from error
                time.sleep(_POLL_SECONDS)

    def _set_up(self) -> None:
        empty = self._is_empty()  # before any write, so that a stranger's file is left as it is
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            self._db.execute(f"PRAGMA {pragma}").fetchall()
        if empty:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                for statement in _TABLES if self._is_empty() else ():
                    self._db.execute(statement)

    def _is_empty(self) -> bool:
        application, schema, tables = self._db.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application or schema or tables:
            check_schema(schema if application == _APPLICATION_ID else 0, self._where)
        return not tables

    def _failure(self, error: sqlite3.Error) -> StoreError:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            return StoreError(f"{self._where} is not a tablegame store")
        hint = " (is the disk full?)" if "I/O error" in str(error) else ""
        return StoreError(f"the store {self._where} failed: {error}{hint}")
