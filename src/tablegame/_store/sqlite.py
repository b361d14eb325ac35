"""SQLite as a store's database: a file, or memory.

Most versions before 3.51.3 have the WAL-reset bug: a checkpoint that races another connection's
commit can lose commits. SQLite's automatic checkpoint runs after the write lock is released, so it
is turned off. Ours runs while the write lock is held, when no process can commit.
"""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from tablegame._model.errors import StoreError
from tablegame._store import schema
from tablegame._store.database import Statement, Transaction, Types
from tablegame._store.pool import Pool
from tablegame._words.wording import printable

MEMORY = ":memory:"

_APPLICATION_ID = int.from_bytes(b"tblg")
_BUSY_SECONDS = 30
_READERS = 4
_WRITES_BETWEEN_CHECKPOINTS = 256
_SETTINGS = (
    "page_size=1024",  # a move changes a little in each of three pages, and writes them whole
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",
    "secure_delete=ON",  # or a forgotten name would stay in the file's free space
    "wal_autocheckpoint=0",
)
_SMALLEST_DATABASE = 512
_FAILURES = (sqlite3.Error, ValueError, OverflowError, MemoryError)  # damage can raise any of them


class SQLite:
    """Reads have connections of their own, so that a write that waits for a lock holds none up."""

    poll_seconds = 0.02
    # `INTEGER` makes a position the row's own id.
    types = Types(key="text", number="INTEGER", binary="blob", keyed_table="WITHOUT ROWID")
    noting_the_schema: Sequence[str] = (
        f"PRAGMA application_id = {_APPLICATION_ID}",
        f"PRAGMA user_version = {schema.SCHEMA}",
    )
    hex_format = "printf('%014x', {})"
    next_position = "max(coalesce(max(position), 0) + 1, ?)"
    announcing: tuple[Statement, ...] = ()  # SQLite has one writer at a time
    unsettled = "NULL"
    is_a_replica = "0"

    def __init__(self, path: str, mode: str = "rwc", *, read_only: bool = False) -> None:
        self.name = printable(path)
        self._mode = mode
        self._settings = ("query_only=ON",) if read_only else _SETTINGS
        self._writes = 0
        if path == MEMORY:
            kept = _connect(MEMORY, factory=_Kept)
            self._kept: sqlite3.Connection | None = kept
            self._writer = Pool(lambda: kept, 1, _BUSY_SECONDS)
            self._readers = self._checkpointer = self._writer
            return
        self._kept = None
        try:
            self._path = path = os.path.realpath(path)  # the working folder may change later
            # SQLite would take a file of one byte for an empty database, and write over it.
            if os.path.isfile(path) and 0 < os.path.getsize(path) < _SMALLEST_DATABASE:
                schema.check_schema(0, self.name)
        except (OSError, ValueError) as error:
            raise StoreError(f"can't open the store {self.name}: {error}") from error
        # A writable connection that closes last moves the `-wal` file into the database. A
        # read-only one doesn't, but it leaves a new `-wal` file behind if there was none.
        if read_only:
            self._mode = "ro" if mode == "ro" or os.path.exists(f"{path}-wal") else "rw"
        self._writer = Pool(self._open, 1, _BUSY_SECONDS, file=path)
        self._checkpointer = Pool(self._open, 1, _BUSY_SECONDS, file=path)
        self._readers = Pool(self._open, _READERS, _BUSY_SECONDS, file=path)

    def read(self, sql: str, values: Sequence[object]) -> list[Any]:
        """The rows of a query."""
        try:
            return self._readers.use(lambda connection: connection.execute(sql, values).fetchall())
        except _FAILURES as error:
            raise self._failure(error) from error

    def write(self, *statements: Statement) -> list[Any] | None:
        """Commit durably all or nothing."""
        try:
            return self._writer.use(partial(self._write, statements))
        except _FAILURES as error:
            raise self._failure(error) from error

    def confirm(self) -> None:
        """A commit that can be read is already on disk."""

    def checkpoint(self) -> None:
        """Move the `-wal` file's commits into the database. They are safe there if this fails."""
        if self._writes and self._kept is None:
            with suppress(StoreError, *_FAILURES):
                self._writer.use(self._checkpoint)

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[Transaction]:
        """A writer waits its turn for as long as another process's migration may take."""
        try:
            with (self._writer if writing else self._readers).borrowed() as connection:
                _until_free(connection, "BEGIN IMMEDIATE" if writing else "BEGIN", 3600)
                self._writes += writing
                connection.text_factory = partial(str, encoding="utf-8", errors="replace")
                yield _Transaction(connection)
                connection.text_factory = str
                connection.execute("COMMIT")
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def schema(self, transaction: Transaction) -> int | None:
        """The schema's version, which is kept in the file's header."""
        application, version, tables = transaction.run(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )[0]
        if not (application or version or tables):
            return None
        return int(version) if application == _APPLICATION_ID else 0

    def close(self) -> None:
        """Close every connection."""
        self._readers.close()
        self.checkpoint()
        self._checkpointer.close()
        self._writer.close()
        if self._kept is not None:
            sqlite3.Connection.close(self._kept)

    def _write(
        self, statements: Sequence[Statement], connection: sqlite3.Connection
    ) -> list[Any] | None:
        """The first write has a checkpoint too, in case every process makes only a few."""
        is_due = self._writes % _WRITES_BETWEEN_CHECKPOINTS == 0
        self._writes += 1
        if is_due and self._kept is None:
            self._checkpoint(connection)
        return _commit(statements, connection)

    def _checkpoint(self, writer: sqlite3.Connection) -> None:
        """The writer holds the lock. It takes a second connection, as none can do both."""
        try:
            writer.execute("BEGIN IMMEDIATE")
            self._checkpointer.use(lambda c: c.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall())
        finally:
            writer.rollback()

    def _open(self) -> sqlite3.Connection:
        try:
            connection = _connect(f"{Path(self._path).as_uri()}?mode={self._mode}")
        except sqlite3.Error as error:
            raise StoreError(f"can't open the store {self.name}: {error}") from error
        try:
            _until_free(connection, "PRAGMA schema_version", _BUSY_SECONDS)
            if (found := self.schema(_Transaction(connection))) is not None:
                schema.check_schema(found, self.name)  # before any write to a stranger's file
            for pragma in self._settings:
                _until_free(connection, f"PRAGMA {pragma}", _BUSY_SECONDS)
        except BaseException:
            connection.close()
            raise
        self._mode = self._mode.removesuffix("c")  # a file that vanishes is not made anew
        return connection

    def _failure(self, error: Exception) -> StoreError:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            return StoreError(f"{self.name} is not a tablegame store")
        hint = " (is the disk full?)" if "I/O error" in str(error) else ""
        return StoreError(f"the store {self.name} failed: {printable(str(error)[:200])}{hint}")


class _Kept(sqlite3.Connection):
    """The connection of a store in memory. `close` only rolls back, or the store would be lost."""

    def close(self) -> None:
        self.text_factory = str
        self.rollback()


class _Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except UnicodeDecodeError as error:  # SQLite's own message quotes the damaged bytes
            raise sqlite3.DatabaseError("its schema is damaged") from error

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        if rows := list(rows):
            marks = ", ".join("?" * len(rows[0]))
            self._connection.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)


def _connect(where: str, **how: Any) -> sqlite3.Connection:
    connection: sqlite3.Connection = sqlite3.connect(
        where, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True, **how
    )
    return connection


def _commit(statements: Sequence[Statement], connection: sqlite3.Connection) -> list[Any] | None:
    results: list[Any] = []
    try:
        connection.execute("BEGIN IMMEDIATE")
        for sql, values in statements:
            cursor = connection.execute(sql, values)
            results.append(cursor.fetchall() if cursor.description else cursor.rowcount)
        connection.execute("COMMIT")
    except BaseException as error:
        connection.rollback()  # closing wouldn't, while a traceback holds a cursor
        if isinstance(error, sqlite3.IntegrityError):
            return None
        raise
    return results


def _until_free(connection: sqlite3.Connection, sql: str, seconds: float) -> None:
    """Run a statement, and retry while the database is busy.

    The busy time-out isn't enough: processes that race to set up a new file fail at once.
    """
    deadline = time.monotonic() + seconds
    while True:
        try:
            _Transaction(connection).run(sql)
            return
        except sqlite3.OperationalError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if (
                code not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
                or time.monotonic() > deadline
            ):
                raise
            time.sleep(SQLite.poll_seconds)
