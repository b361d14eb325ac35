"""PostgreSQL as a store's database.

Nothing is kept in a session: no prepared statement, setting or `LISTEN`. So it works behind a
pooler that gives each transaction another server connection.
"""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tablegame._model.errors import StoreError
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

# Writers take turns, so that positions are given out in commit order. Under any stricter isolation
# a writer's snapshot would be older than its turn.
_WRITERS_LOCK = int.from_bytes(b"tblg")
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

    def __init__(self, address: str) -> None:
        try:
            given = conninfo_to_dict(address)
            defaults = {"connect_timeout": _CONNECT_SECONDS, "client_encoding": "utf8"}
            full = make_conninfo("", **(defaults | given))  # type: ignore[arg-type]
        except (psycopg.Error, ValueError):
            raise StoreError("that is not a valid PostgreSQL address") from None
        self._secrets = _secrets_in(address, str(given.get("password", "")))
        self._deadlines = Deadlines()
        connect = partial(
            psycopg.connect, full, autocommit=True, cursor_factory=psycopg.ClientCursor
        )
        self._pool: Pool[Connection] = Pool(
            connect, _CONNECTIONS, _CONNECT_SECONDS, is_sound=_is_still_there
        )

    def read(self, sql: str, values: Sequence[object]) -> list[Any]:
        """The rows of a query."""
        return self._call(lambda connection: connection.execute(_marked(sql), values).fetchall())

    def write(self, *statements: Statement) -> list[Any] | None:
        """The whole transaction goes in one message, so a client that stalls holds no lock."""
        opening = [*_BEGIN, f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"]
        script = "; ".join([*opening, *(_marked(sql) for sql, _ in statements), "COMMIT"])
        values = [value for _, some in statements for value in some]

        def run(connection: Connection) -> list[Any] | None:
            try:
                cursor = connection.execute(script, values)
            except psycopg.IntegrityError:
                connection.execute("ROLLBACK")
                return None
            results = []
            while cursor.nextset():
                results.append(cursor.fetchall() if cursor.description else cursor.rowcount)
            return results[len(opening) - 1 : -1]

        return self._call(run)

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[Transaction]:
        """A writer asks for its turn again and again, as another's migration may take long."""
        try:
            with self._pool.borrowed() as connection:
                steps = _Transaction(connection, self._deadlines)
                begin = "; ".join(_BEGIN) if writing else "BEGIN ISOLATION LEVEL REPEATABLE READ"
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
        """It has a table of its own."""
        if not transaction.run(
            "SELECT 1 FROM pg_tables WHERE tablename = 'tablegame_schema'"
            " AND schemaname = ANY (current_schemas(false))"
        ):
            return None
        return int(transaction.run("SELECT max(version) FROM tablegame_schema")[0][0] or 0)

    def tables(self) -> list[str]:
        """Ids sort by their bytes, whatever the database's language."""
        return [
            *schema.statements(key='text COLLATE "C"', number="bigint", keyed_table=""),
            "CREATE TABLE IF NOT EXISTS tablegame_schema (version integer NOT NULL)",
            "DELETE FROM tablegame_schema",
            "DROP FUNCTION IF EXISTS tablegame_notify() CASCADE",  # of schema 1
            f"INSERT INTO tablegame_schema VALUES ({schema.SCHEMA})",
        ]

    def close(self) -> None:
        """Close every connection."""
        self._pool.close()

    def _call(self, work: Callable[[Connection], T]) -> T:
        def in_time(connection: Connection) -> T:
            call = partial(work, connection)
            return self._deadlines.within(_ANSWER_SECONDS, connection.fileno(), call)

        try:
            return self._pool.use(in_time)
        except _FAILURES as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> StoreError:
        if isinstance(error, TimeoutError):
            return StoreError("PostgreSQL didn't answer in time: it is frozen or too busy")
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


def _marked(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")


def _is_still_there(connection: Connection) -> bool:
    """A server that has gone has said so and hung up. A write to it would have no sure outcome."""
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
