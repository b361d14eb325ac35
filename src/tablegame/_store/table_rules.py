"""All that the store needs to keep a table round a game. `_tables/storage.py` supplies it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from tablegame._core.moment import Moment
from tablegame._model.events import Event
from tablegame._model.users import User

Seating = Any
"""A table's state, or `None`. The store reads only its `is_open`, `users` and `bots`."""


class TableUpdate(NamedTuple):
    """A table after a change, with the `events` to store and the summary's `table_` columns."""

    seating: Seating
    events: str | None
    columns: dict[str, object]


class TableRules(Protocol):
    """The rules of tables. A `state` is a summary's `table_state`."""

    def read_events(self, text: str | None) -> Sequence[Any]:
        """The table's events in a change."""

    def fold(self, table: Seating, events: Sequence[Any]) -> Seating:
        """The table after some of its events."""

    def update(
        self,
        table: Seating,
        table_events: Sequence[Any],
        change: tuple[Moment, Sequence[Event], Moment],
        time: int,
    ) -> TableUpdate:
        """Set the clocks of a table that has just had these events, and this change to its game."""

    def stop(self, state: str | None) -> TableUpdate:
        """Stop the clocks of a game that is ended without its rules."""

    def check_rename(self, state: str | None, names: Sequence[str], seat: int, name: str) -> None:
        """Refuse a name that another player has."""

    def forget(self, repository: Any, user: User) -> None:
        """Take a user out of every game."""
