"""Sending statements to PostgreSQL in one go, and waiting for the answers until a deadline.

Values travel apart from their SQL, since the server logs the SQL of any statement that fails.
psycopg's own pipeline sends each statement as it comes, so a client that stalled in a transaction
would hold its locks. It also has no time limit, and a frozen server still answers TCP's keepalives.
"""

import selectors
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import psycopg
from psycopg.adapt import Transformer
from psycopg.errors import error_from_result
from psycopg.pq import DiagnosticField, ExecStatus
from psycopg.pq.abc import PGconn, PGresult

from tablegame._store.database import Statement

Connection = psycopg.Connection[Any]

_CANCEL_SECONDS = 1
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class Unanswered(Exception):
    """Statements were sent, and whether they took effect isn't known."""

    def __init__(self, cause: Exception) -> None:
        self.cause = cause


def run_all(
    connection: Connection, statements: Sequence[Statement], deadline: float
) -> list[PGresult]:
    """Each statement's result. `deadline` is by `time.monotonic`.

    Raises the error of the first statement that fails. After `Unanswered`, close the connection.
    """
    wire, notices = connection.pgconn, list[bytes | None]()
    wire.notice_handler = lambda told: notices.append(
        told.error_field(DiagnosticField.SOURCE_FUNCTION)
    )
    wire.enter_pipeline_mode()
    for sql, values in statements:
        wire.send_query_params(_numbered(sql), [*map(_as_text, values)])
    try:
        wire.pipeline_sync()
        results = list(_results(wire, deadline))
    except (psycopg.Error, TimeoutError) as error:
        # Hanging up doesn't end a commit's wait for a standby, but cancelling does.
        with suppress(psycopg.Error):
            connection.cancel_safe(timeout=_CANCEL_SECONDS)
        raise Unanswered(error) from None
    wire.exit_pipeline_mode()
    if b"SyncRepWaitForLSN" in notices:  # the commit then reports success, with only a warning
        raise Unanswered(psycopg.OperationalError("its wait for a standby was cancelled"))
    for result in results:
        if result.status == ExecStatus.FATAL_ERROR:
            raise error_from_result(result)
    return results


def rows_of(connection: Connection, result: PGresult) -> list[Any]:
    """A result's rows, if it has any."""
    if not (result.ntuples and result.nfields):
        return []
    loader = Transformer(connection)
    loader.set_pgresult(result)
    return loader.load_rows(0, result.ntuples, tuple)


def _as_text(value: object) -> bytes | None:
    """The server works out each value's type from its place in the statement."""
    if isinstance(value, bytes):
        return b"\\x" + value.hex().encode()
    if "\0" in (text := str(value)):  # libpq would cut the text short there
        raise psycopg.DataError("text can't hold a NUL")
    return None if value is None else text.encode()


@lru_cache(maxsize=64)
def _numbered(sql: str) -> bytes:
    first, *rest = sql.split("?")
    return (first + "".join([f"${n}{part}" for n, part in enumerate(rest, 1)])).encode()


def _results(wire: PGconn, deadline: float) -> Iterator[PGresult]:
    while True:
        is_sending = wire.flush()
        if is_sending or wire.is_busy():
            _wait(wire, deadline, selectors.EVENT_WRITE if is_sending else 0)
            wire.consume_input()
        elif (result := wire.get_result()) is not None:
            if result.status == ExecStatus.PIPELINE_SYNC:
                return
            yield result


def _wait(wire: PGconn, deadline: float, also: int) -> None:
    with _Selector() as selector:
        selector.register(wire.socket, selectors.EVENT_READ | also)
        if not selector.select(deadline - time.monotonic()):
            raise TimeoutError
