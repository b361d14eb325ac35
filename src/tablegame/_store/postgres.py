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
from psycopg.pq.abc import PGresult

from tablegame._model.errors import StoreError
from tablegame._store import schema
from tablegame._store.database import Statement, Transaction, Types
from tablegame._store.pipeline import Connection, Unanswered, rows_of, run_all
from tablegame._store.pool import Pool

T = TypeVar("T")

_CONNECT_SECONDS = 5
_ANSWER_SECONDS = 10
_LONG_WORK_SECONDS = 60
_CONNECTIONS = 10
_MOST_VALUES = 30_000  # in one statement, where PostgreSQL takes 65,535
_FAILURES = (psycopg.Error, UnicodeError, TimeoutError, Unanswered)

_SERVERS_HEAD_START = 0.5  # seconds by which the server gives up before we do
_TOO_SLOW = (TimeoutError, errors.LockNotAvailable, errors.QueryCanceled)
_UNKNOWN_OUTCOME = (
    "the outcome of the write is unknown, and it may have been committed: retry it with its key"
)

_WRITERS_LOCK = int.from_bytes(b"tblg")  # shared by writers, exclusive for a migration or a copy
_POSITION_BITS = 53
_POSITION_TAG = 0b01110100011  # the bits above a position in the key of its lock
_KEY = "(classid::bigint << 32 | objid::bigint)"
_SERVER_TIME = "extract(epoch FROM clock_timestamp())::float8"

# Under any stricter isolation, a writer wouldn't see the changes before its announcement.
_BEGIN: Statement = ("BEGIN ISOLATION LEVEL READ COMMITTED", ())
_BEGIN_READING: Statement = ("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", ())
_COMMIT: Statement = ("COMMIT", ())
_SETTINGS = (
    "SELECT set_config('lock_timeout', ?, true), set_config('statement_timeout', ?, true),"
    " CASE WHEN current_setting('synchronous_commit') = 'off'"
    " THEN set_config('synchronous_commit', 'on', true) END"
)
# A commit waits for the standbys only if it has written something.
_WRITE_FOR_STANDBYS: Statement = (
    "SELECT pg_logical_emit_message(true, 'tablegame', '')"
    " WHERE current_setting('synchronous_standby_names') <> ''",
    (),
)


class Postgres:
    """A pool of connections, on each of which a call has a deadline."""

    name = "the database"
    poll_seconds = 0.05
    # Ids sort by their bytes, whatever the locale.
    types = Types(key='text COLLATE "C"', number="bigint", binary="bytea", keyed_table="")
    noting_the_schema: Sequence[str] = (
        "CREATE TABLE IF NOT EXISTS tablegame_schema (version integer NOT NULL)",
        # A table that a publication covers can't lose a row unless it has a primary key.
        "ALTER TABLE tablegame_schema DROP CONSTRAINT IF EXISTS tablegame_schema_pkey",
        "ALTER TABLE tablegame_schema ADD PRIMARY KEY (version)",
        "DELETE FROM tablegame_schema",
        "DROP FUNCTION IF EXISTS tablegame_notify() CASCADE",  # of schema 1
        f"INSERT INTO tablegame_schema VALUES ({schema.SCHEMA})",
    )
    hex_format = "lpad(to_hex({}), 14, '0')"
    # The step is random, so that racing writers seldom take the same position.
    next_position = "greatest(max(position) + 1 + (random() * 999)::int, ?)"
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
    is_a_replica = (
        "(pg_is_in_recovery() OR EXISTS (SELECT FROM pg_subscription_rel"
        " WHERE srrelid = 'tablegame_changes'::regclass))"
    )

    def __init__(self, address: str) -> None:
        try:
            given = conninfo_to_dict(address)
            defaults = {"connect_timeout": _CONNECT_SECONDS, "client_encoding": "utf8"}
            full = make_conninfo("", **(defaults | given))  # type: ignore[arg-type]
        except (psycopg.Error, ValueError):
            raise StoreError("that is not a valid PostgreSQL address") from None
        self._secrets = _secrets_in(address, str(given.get("password", "")))
        self._servers_lead = 0.0  # seconds by which the server's clock was last ahead of ours
        connect = partial(psycopg.connect, full, autocommit=True)
        self._pool: Pool[Connection] = Pool(
            connect, _CONNECTIONS, _CONNECT_SECONDS, is_sound=_is_still_there
        )

    def read(self, sql: str, values: Sequence[object]) -> list[Any]:
        """The rows of a query."""

        def run(deadline: float, connection: Connection) -> list[Any]:
            _, result = run_all(connection, [_settings(deadline), (sql, values)], deadline)
            return rows_of(connection, result)

        return self._call(run)

    def write(self, *statements: Statement) -> list[Any] | None:
        """Commit, and retry if another writer took the position or the server's clock is off."""

        def run(deadline: float, connection: Connection) -> list[Any] | None:
            while time.monotonic() < deadline - _SERVERS_HEAD_START:
                try:
                    return self._commit(connection, statements, deadline)
                except (errors.DivisionByZero, psycopg.IntegrityError) as error:
                    ending = [("ROLLBACK", ()), (f"SELECT {_SERVER_TIME}", ())]
                    _, times = run_all(connection, ending, deadline)
                    self._servers_lead = _number_in(times) - time.time()
                    is_a_race = error.diag.constraint_name == "tablegame_changes_pkey"
                    if isinstance(error, psycopg.IntegrityError) and not is_a_race:
                        return None
            raise TimeoutError

        return self._call(run)

    def _commit(
        self, connection: Connection, statements: Sequence[Statement], deadline: float
    ) -> list[Any]:
        """The whole transaction is sent at once, so a client that stalls holds no lock.

        The last statement before the commit divides by zero if the deadline has passed. So a server
        that was frozen doesn't start to commit a write that we have given up on.
        """
        latest = time.time() + self._servers_lead + deadline - time.monotonic()
        in_time = f"SELECT {_SERVER_TIME}, 1 / ({_SERVER_TIME} < ?)::int"
        script = [
            _BEGIN,
            _settings(deadline, f", pg_advisory_xact_lock_shared({_WRITERS_LOCK})"),
            *statements,
            (in_time, [latest - _SERVERS_HEAD_START]),
            _COMMIT,
        ]
        _, _, *results, times, _ = self._committing(connection, script, deadline)
        self._servers_lead = _number_in(times) - time.time()
        return [
            rows_of(connection, result) if result.nfields else result.command_tuples
            for result in results
        ]

    def _committing(
        self, connection: Connection, script: Sequence[Statement], deadline: float
    ) -> list[PGresult]:
        """A commit that gets no answer may be waiting for a standby, and be visible already."""
        try:
            return run_all(connection, script, deadline)
        except Unanswered as error:
            raise StoreError(f"{self._failure(error)}; {_UNKNOWN_OUTCOME}") from None

    def confirm(self) -> None:
        """Wait for the synchronous standbys to catch up, if there are any."""
        self.write(_WRITE_FOR_STANDBYS)

    def checkpoint(self) -> None:
        """The server looks after its own files."""

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[Transaction]:
        """A writer polls for the lock with no time limit, as another's migration may take long."""
        try:
            with self._pool.borrowed() as connection:
                steps, now = _Transaction(connection), time.monotonic()
                begin = [_BEGIN if writing else _BEGIN_READING, _settings(now + _LONG_WORK_SECONDS)]
                run_all(connection, begin, now + _ANSWER_SECONDS)
                asking = f"SELECT pg_try_advisory_xact_lock({_WRITERS_LOCK})"
                while writing and not steps.run(asking)[0][0]:
                    time.sleep(self.poll_seconds)
                yield steps
                end = self._committing if writing else run_all
                end(connection, [_COMMIT], time.monotonic() + _LONG_WORK_SECONDS)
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

    def close(self) -> None:
        """Close every connection."""
        self._pool.close()

    def _call(self, work: Callable[[float, Connection], T]) -> T:
        """The deadline starts once there is a connection, as each host has its time to connect."""
        try:
            return self._pool.use(lambda ready: work(time.monotonic() + _ANSWER_SECONDS, ready))
        except _FAILURES as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> StoreError:
        error = error.cause if isinstance(error, Unanswered) else error
        if isinstance(error, _TOO_SLOW):
            return StoreError(
                "PostgreSQL didn't answer in time: it is frozen, locked, too busy or waiting for a"
                " standby"
            )
        cause = " ".join(str(error).split())
        for secret in self._secrets:
            cause = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", "***", cause)
        return StoreError(f"PostgreSQL failed: {cause}")


class _Transaction:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        deadline = time.monotonic() + _LONG_WORK_SECONDS
        return rows_of(self._connection, *run_all(self._connection, [(sql, values)], deadline))

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        if not (rows := list(rows)):
            return
        blanks, most = f"({', '.join('?' * len(rows[0]))})", _MOST_VALUES // len(rows[0])
        for start in range(0, len(rows), most):
            batch = rows[start : start + most]
            sql = f"INSERT INTO {table} VALUES {', '.join([blanks] * len(batch))}"
            self.run(sql, [value for row in batch for value in row])


def _settings(deadline: float, and_then: str = "") -> Statement:
    """Hanging up doesn't stop a statement that waits, so the server is told when to give up."""
    milliseconds = max(1, int(1000 * (deadline - time.monotonic() - _SERVERS_HEAD_START)))
    return _SETTINGS + and_then, [milliseconds] * 2


def _number_in(result: PGresult) -> float:
    return float(result.get_value(0, 0) or 0)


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
