"""PostgreSQL as a store's database."""

import re
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg_pool import ConnectionPool, PoolTimeout

from tablegame._model.errors import StoreError
from tablegame._store.database import SCHEMA, Statement, check_schema

_CHANNEL = "tablegame"
_SET_UP_LOCK = int.from_bytes(b"tblg")
_PATIENCE_SECONDS = 5
_CONNECTIONS = 10

_TABLES = f"""
CREATE TABLE tablegame_schema (version integer NOT NULL);
INSERT INTO tablegame_schema VALUES ({SCHEMA});
CREATE TABLE tablegame_games (id text COLLATE "C" PRIMARY KEY, header text NOT NULL);
CREATE TABLE tablegame_commits (
    game text COLLATE "C" NOT NULL REFERENCES tablegame_games ON DELETE CASCADE,
    since integer NOT NULL,
    version integer NOT NULL,
    events text NOT NULL,
    request text COLLATE "C",
    PRIMARY KEY (game, since)
);
CREATE UNIQUE INDEX tablegame_requests ON tablegame_commits (game, request)
    WHERE request IS NOT NULL;
CREATE OR REPLACE FUNCTION tablegame_notify() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN PERFORM pg_notify('{_CHANNEL}', OLD.id);
    ELSE PERFORM pg_notify('{_CHANNEL}', NEW.game);
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER tablegame_moved AFTER INSERT ON tablegame_commits
    FOR EACH ROW EXECUTE FUNCTION tablegame_notify();
CREATE TRIGGER tablegame_deleted AFTER DELETE ON tablegame_games
    FOR EACH ROW EXECUTE FUNCTION tablegame_notify();
"""


class Postgres:
    """A pool of connections, and one more that listens once somebody waits."""

    def __init__(self, url: str) -> None:
        self._secrets = _secrets_in(url)
        self._listener: psycopg.Connection[Any] | None = None
        self._listening = threading.Lock()
        try:
            defaults = {"connect_timeout": _PATIENCE_SECONDS, "client_encoding": "utf8"}
            self._url = make_conninfo("", **(defaults | conninfo_to_dict(url)))  # type: ignore[arg-type]
        except (psycopg.Error, ValueError):
            raise StoreError("that is not a valid PostgreSQL address") from None
        # A pool would hide a wrong address until its time-out, so the first connection is direct.
        with self._as_store_error(), psycopg.connect(self._url, autocommit=True) as connection:
            _set_up(connection)
        self._pool = ConnectionPool(
            self._url,
            kwargs={"autocommit": True},
            configure=_make_durable,
            min_size=1,
            max_size=_CONNECTIONS,
            timeout=_PATIENCE_SECONDS,
            reconnect_timeout=1,  # then the next call tries afresh, with no long back-off
            open=True,
        )

    def read(self, sql: str, values: Sequence[object]) -> list[Any]:
        """The rows of a query."""
        with self._connection() as connection:
            return connection.execute(sql.replace("?", "%s"), values).fetchall()

    def write(self, *statements: Statement) -> bool:
        """Commit durably all or nothing. False if a constraint refuses."""
        with self._connection() as connection:
            try:
                with connection.transaction() if len(statements) > 1 else nullcontext():
                    for sql, values in statements:
                        connection.execute(sql.replace("?", "%s"), values)
            except psycopg.IntegrityError:
                return False
        return True

    def changes(self) -> Collection[str] | None:
        """Games named by a notification. Some may have been missed before a new connection."""
        with self._listening, self._as_store_error():
            if self._pool.closed:
                return ()
            if self._listener is None or self._listener.closed:
                self._listener = psycopg.connect(self._url, autocommit=True)
                self._listener.execute(f"LISTEN {_CHANNEL}")
                return None
            return {note.payload for note in self._listener.notifies(timeout=0.2, stop_after=1)}

    def close(self) -> None:
        """Close every connection."""
        self._pool.close()
        with self._listening:
            if self._listener is not None:
                self._listener.close()

    @contextmanager
    def _connection(self) -> Iterator[psycopg.Connection[Any]]:
        """A connection that has just answered: a write on a dead one has no sure outcome."""
        with self._as_store_error():
            for tries_left in range(_CONNECTIONS, -1, -1):
                with self._pool.connection() as connection:
                    try:
                        ConnectionPool.check_connection(connection)
                    except psycopg.OperationalError:
                        if tries_left:
                            continue
                        raise
                    yield connection
                    return

    @contextmanager
    def _as_store_error(self) -> Iterator[None]:
        try:
            yield
        except PoolTimeout:
            raise StoreError("can't reach PostgreSQL: the database is down or too busy") from None
        except (psycopg.Error, UnicodeError) as error:
            cause = " ".join(str(error).split())
            for secret in self._secrets:
                cause = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", "***", cause)
            raise StoreError(f"PostgreSQL failed: {cause}") from None


def _set_up(connection: psycopg.Connection[Any]) -> None:
    with connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", (_SET_UP_LOCK,))
        found = connection.execute(
            "SELECT 1 FROM pg_tables WHERE tablename = 'tablegame_schema'"
            " AND schemaname = ANY (current_schemas(false))"
        )
        if not found.fetchall():
            connection.execute(_TABLES)
        versions = connection.execute("SELECT version FROM tablegame_schema").fetchall()
        check_schema(max((row[0] for row in versions), default=0), "the database")


def _make_durable(connection: psycopg.Connection[Any]) -> None:
    connection.execute(
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )


def _secrets_in(url: str) -> list[str]:
    """The password, and its pieces: with a stray `@` or `/` they turn up as a host or a port."""
    found = re.findall(r"://[^:]*:(.*)@", url) + re.findall(r"password=([^&\s]+)", url)
    secrets = {*found, *map(unquote, found)}
    secrets |= {piece for secret in secrets for piece in re.split(r"[@/:?,']", secret)}
    return sorted(filter(None, secrets), key=len, reverse=True)
