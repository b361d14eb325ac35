"""What the store needs from a database. SQL has `?` for its values on both back ends."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

Statement = tuple[str, Sequence[object]]


class Types(NamedTuple):
    """A back end's words for an id, a large number, bytes, and a table in the order of its key."""

    key: str
    number: str
    binary: str
    keyed_table: str


class Transaction(Protocol):
    """Several steps that see one state of the database, and commit all or nothing."""

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """The rows of a statement, if it has any."""

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        """Add whole rows to a table."""


class Database(Protocol):
    """A back end. It is safe between threads and across a fork. Every failure is a `StoreError`."""

    name: str
    """What to call it in a message. It holds no password."""

    poll_seconds: float
    """How long to pause between two looks for other processes' changes."""

    types: Types
    noting_the_schema: Sequence[str]
    """The statements that record today's schema as the version of its tables."""
    hex_format: str
    """SQL for a number, at `{}`, as 14 hexadecimal digits."""
    next_position: str
    """SQL for a number that is above every `position`, and at least the value at its `?`."""
    announcing: tuple[Statement, ...]
    """What a writer runs just before it takes a position, so that readers know of it."""
    unsettled: str
    """SQL for the lowest position after which a change may yet be committed, or else null."""
    is_a_replica: str
    """SQL for whether the rows come from another server, whose writers `unsettled` can't see."""

    def read(self, sql: str, values: Sequence[object]) -> list[Any]:
        """The rows of a query. It waits for no writer."""

    def write(self, *statements: Statement) -> list[Any] | None:
        """Commit durably, all or nothing. A row that it updates is locked until then.

        Gives each statement's rows or else its row count, or `None` if a constraint refuses.
        """

    def confirm(self) -> None:
        """Wait until all that can be read is as durable as a commit, before answering a retry."""

    def checkpoint(self) -> None:
        """Make the database's own file complete, if it has one. `close` does this too."""

    def transaction(self, *, writing: bool) -> AbstractContextManager[Transaction]:
        """A transaction for long work. With `writing`, other writers wait until it ends."""

    def schema(self, transaction: Transaction) -> int | None:
        """The version of the store's tables, or `None` if there are none."""

    def close(self) -> None:
        """Let go of the database."""
