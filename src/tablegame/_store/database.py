"""What the store needs from a database. SQL has `?` for its values on both back ends."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

Statement = tuple[str, Sequence[object]]


class Transaction(Protocol):
    """Several steps that see one state of the database, and commit all or nothing."""

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """The rows of a statement, if it has any."""

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        """Add whole rows to a table."""


class Database(Protocol):
    """It is safe between threads and across a fork. Every failure is a `StoreError`."""

    name: str
    """What to call it in a message. It holds no password."""

    poll_seconds: float
    """How long to pause between two looks for other processes' changes."""

    hex_format: str
    """SQL for a number, at `{}`, as 14 hexadecimal digits."""

    def read(self, sql: str, values: Sequence[object]) -> list[Any]:
        """The rows of a query. It waits for no writer."""

    def write(self, *statements: Statement) -> list[Any] | None:
        """Commit durably, all or nothing, and with no other writer in between.

        Gives each statement's rows or else its row count, or `None` if a constraint refuses.
        """

    def transaction(self, *, writing: bool) -> AbstractContextManager[Transaction]:
        """For long work. One that is `writing` keeps other writers waiting."""

    def schema(self, transaction: Transaction) -> int | None:
        """The version of the store's tables, or `None` if there are none."""

    def tables(self) -> list[str]:
        """The statements that make today's tables, and mark them with their version."""

    def close(self) -> None:
        """Let go of the database."""
