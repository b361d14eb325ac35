"""PostgreSQL as a store's database.

Nothing is kept in a session: no prepared statement, setting or `LISTEN`. So it works behind a
pooler that gives each transaction another server connection.

Writers don't take turns, so they may commit out of the order of their positions. Each therefore
announces the last position that it sees, as the key of a shared advisory lock, before it takes a
later one. A reader goes no further than the lowest key that is held, so it skips nothing. Only our
own writers hold such locks, so no transaction of the host's holds a reader up.
"""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar
from urllib.parse import unquote

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tablegame._errors import StoreError
from tablegame._store import schema
from tablegame._store.database import Statement, Transaction
from tablegame._store.deadlines import Deadlines
from tablegame._store.pool import Pool

T = TypeVar("T")
Connection = psycopg.Connection[Any]

_CONNECT_SECONDS = 5
_ANSWER_SECONDS = 10
_LONG_WORK_SECONDS = 60
_CONNECTIONS = 10
_FAILURES = (psycopg.Error, UnicodeError, TimeoutError)

_SERVERS_HEAD_START = 0.5  # seconds by which the server gives up before we do
_TOO_SLOW = (TimeoutError, errors.LockNotAvailable, errors.QueryCanceled)

_WRITERS_LOCK = int.from_bytes(b"tblg")  # shared by writers, exclusive for a migration or a copy
_POSITION_BITS = 53
_POSITION_TAG = 0b01110100011  # the bits above a position in the key of its lock
_KEY = "(classid::bigint << 32 | objid::bigint)"
_SERVER_TIME = "extract(epoch FROM clock_timestamp())::float8"

# Under any stricter isolation, a writer wouldn't see the changes before its announcement.
_BEGIN = (
    "BEGIN ISOLATION LEVEL READ COMMITTED",
    "SELECT set_config('synchronous_commit', 'on', true)"
    " WHERE current_setting('synchronous_commit') = 'off'",
)


class Postgres:
    """A pool of connections, on each of which a call has a deadline."""

    name = "the database"
    poll_seconds = 0.05
    hex_format = "lpad(to_hex({}), 14, '0')"
    position_step = "1 + (random() * 999)::int"  # so that racing writers seldom take the same one
    announcing: tuple[Statement, ...] = (
        (
            f"SELECT pg_advisory_xact_lock_shared({_POSITION_TAG << _POSITION_BITS}"
            " + coalesce(max(position), 0)) FROM tablegame_changes",
            (),
        ),
    )
    unsettled = (
        f"(SELECT min({_KEY}) - {_POSITION_TAG << _POSITION_BITS} FROM pg_locks"
        " WHERE locktype = 'advisory' AND objsubid = 1 AND mode = 'ShareLock'"
        f" AND {_KEY} >> {_POSITION_BITS} = {_POSITION_TAG}"
        " AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))"
    )

    def __init__(self, address: str) -> None:
        try:
            given = conninfo_to_dict(address)
            defaults = {"connect_timeout": _CONNECT_SECONDS, "client_encoding": "utf8"}
            full = make_conninfo("", **(defaults | given))  # type: ignore[arg-type]
        except (psycopg.Error, ValueError):
            raise StoreError("that is not a valid PostgreSQL address") from None
        self._secrets = _secrets_in(address, str(given.get("password", "")))
        self._deadlines = Deadlines()
        self._servers_lead = 0.0  # seconds by which the server's clock was last ahead of ours
        connect = partial(
            psycopg.connect, full, autocommit=True, cursor_factory=psycopg.ClientCursor
        )
        self._pool: Pool[Connection] = Pool(
            connect, _CONNECTIONS, _CONNECT_SECONDS, is_sound=_is_still_there
        )

    def read(self, sql: str, values: Sequence[object]) -> list[Any]:
        """The rows of a query."""

        def run(connection: Connection, deadline: float) -> list[Any]:
            script = f"{_time_limits(deadline)}; {_marked(sql)}"
            rows: list[Any] = _results(connection.execute(script, values))[-1]
            return rows

        return self._call(run)

    def write(self, *statements: Statement) -> list[Any] | None:
        """Commit, and retry if another writer took the position or the server's clock is off."""

        def run(connection: Connection, deadline: float) -> list[Any] | None:
            while time.monotonic() < deadline - _SERVERS_HEAD_START:
                try:
                    return self._commit(connection, statements, deadline)
                except errors.DivisionByZero:
                    times = _results(connection.execute(f"ROLLBACK; SELECT {_SERVER_TIME}"))[-1]
                    self._servers_lead = times[0][0] - time.time()
                except psycopg.IntegrityError as error:
                    connection.execute("ROLLBACK")
                    if error.diag.constraint_name != "tablegame_changes_pkey":
                        return None
            raise TimeoutError

        return self._call(run)

    def _commit(
        self, connection: Connection, statements: Sequence[Statement], deadline: float
    ) -> list[Any]:
        """The whole transaction goes in one message, so a client that stalls holds no lock.

        The last statement before the commit divides by zero if the deadline has passed. So a server
        that was frozen never commits a write that we have given up on.
        """
        left = deadline - time.monotonic() - _SERVERS_HEAD_START
        script = [
            *_BEGIN,
            _time_limits(deadline),
            f"SELECT pg_advisory_xact_lock_shared({_WRITERS_LOCK})",
            *(_marked(sql) for sql, _ in statements),
            f"SELECT {_SERVER_TIME}, 1 / ({_SERVER_TIME} < %s)::int",
            "COMMIT",
        ]
        values = [value for _, some in statements for value in some]
        latest = time.time() + self._servers_lead + left
        *results, times, _ = _results(connection.execute("; ".join(script), [*values, latest]))
        self._servers_lead = times[0][0] - time.time()
        return results[-len(statements) :]

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[Transaction]:
        """A writer polls for the lock with no time limit, as another's migration may take long."""
        try:
            with self._pool.borrowed() as connection:
                steps = _Transaction(connection, self._deadlines)
                begin = "; ".join(_BEGIN) if writing else "BEGIN ISOLATION LEVEL REPEATABLE READ"
                begin += f"; {_time_limits(time.monotonic() + _LONG_WORK_SECONDS)}"
                self._deadlines.within(
                    _ANSWER_SECONDS, connection.fileno(), lambda: connection.execute(begin)
                )
                asking = f"SELECT pg_try_advisory_xact_lock({_WRITERS_LOCK})"
                while writing and not steps.run(asking)[0][0]:
                    time.sleep(self.poll_seconds)
                yield steps
                steps.run("COMMIT")
        except _FAILURES as error:
            raise self._failure(error) from None

    def schema(self, transaction: Transaction) -> int | None:
        """The schema's version, which is kept in the table `tablegame_schema`."""
        if not transaction.run(
            "SELECT 1 FROM pg_tables WHERE tablename = 'tablegame_schema'"
            " AND schemaname = ANY (current_schemas(false))"
        ):
            return None
        return int(transaction.run("SELECT max(version) FROM tablegame_schema")[0][0] or 0)

    def tables(self, found: int | None) -> list[str]:
        """The statements for the current schema. Ids sort by their bytes, whatever the locale."""
        kinds = {"key": 'text COLLATE "C"', "number": "bigint"}
        new = schema.statements(**kinds, keyed_table="")
        return [
            *(schema.from_schema_2(**kinds) if found == 2 else new),
            "CREATE TABLE IF NOT EXISTS tablegame_schema (version integer NOT NULL)",
            # A table that a publication covers can't lose a row unless it has a primary key.
            "ALTER TABLE tablegame_schema DROP CONSTRAINT IF EXISTS tablegame_schema_pkey",
            "ALTER TABLE tablegame_schema ADD PRIMARY KEY (version)",
            "DELETE FROM tablegame_schema",
            "DROP FUNCTION IF EXISTS tablegame_notify() CASCADE",  # of schema 1
            f"INSERT INTO tablegame_schema VALUES ({schema.SCHEMA})",
        ]

    def close(self) -> None:
        """Close every connection."""
        self._pool.close()

    def _call(self, work: Callable[[Connection, float], T]) -> T:
        """One deadline covers waiting for a connection, connecting, and the work."""
        deadline = time.monotonic() + _ANSWER_SECONDS

        def in_time(connection: Connection) -> T:
            call = partial(work, connection, deadline)
            return self._deadlines.within(deadline - time.monotonic(), connection.fileno(), call)

        try:
            return self._pool.use(in_time)
        except _FAILURES as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> StoreError:
        if isinstance(error, _TOO_SLOW):
            return StoreError("PostgreSQL didn't answer in time: it is frozen, locked or too busy")
        cause = " ".join(str(error).split())
        for secret in self._secrets:
            cause = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", "***", cause)
        return StoreError(f"PostgreSQL failed: {cause}")


class _Transaction:
    def __init__(self, connection: Connection, deadlines: Deadlines) -> None:
        self._connection = connection
        self._in_time = partial(deadlines.within, _LONG_WORK_SECONDS, connection.fileno())

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        cursor: Any = self._in_time(lambda: self._connection.execute(_marked(sql), values))
        return list(cursor) if cursor.description else []

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        def copy_in() -> Any:
            with self._connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)

        self._in_time(copy_in)


def _time_limits(deadline: float) -> str:
    """Hanging up doesn't stop a statement that waits, so the server is told when to give up."""
    milliseconds = max(1, int(1000 * (deadline - time.monotonic() - _SERVERS_HEAD_START)))
    return f"SET LOCAL lock_timeout = {milliseconds}; SET LOCAL statement_timeout = {milliseconds}"


def _results(cursor: psycopg.Cursor[Any]) -> list[Any]:
    """Each statement's rows, or else its row count."""
    results: list[Any] = []
    while not results or cursor.nextset():
        results.append(cursor.fetchall() if cursor.description else cursor.rowcount)
    return results


def _marked(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")


def _is_still_there(connection: Connection) -> bool:
    """Whether an idle connection is still open. A write to a closed one has no sure outcome.

    A server that stops sends a message and then hangs up, so it takes two reads to find out.
    """
    try:
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.Error:
        return False
    return True


def _secrets_in(address: str, password: str) -> list[str]:
    """The password, and its pieces: with a stray `@` or `/` they turn up as a host or a port."""
    found = re.findall(r"://[^:]*:(.*)@", address) + re.findall(
        r"password\s*=\s*([^&\s]+)", address
    )
    secrets = {password, *found, *map(unquote, found)}
    secrets |= {piece for secret in secrets for piece in re.split(r"[@/:?,']", secret)}
    return sorted(filter(None, secrets), key=len, reverse=True)
