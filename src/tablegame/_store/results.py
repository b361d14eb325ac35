"""What the store's queries give."""

import time
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import attrs

from tablegame._model.events import Outcome
from tablegame._model.moves import Move
from tablegame._model.results import Result
from tablegame._model.users import User

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def now() -> int:
    """The present time as the database holds it."""
    return time.time_ns() // 1000


def as_datetime(microseconds: int) -> datetime:
    """The `datetime`, in UTC, for a time as the database holds it."""
    return _EPOCH + microseconds * _MICROSECOND


def as_microseconds(moment: datetime) -> int:
    """A `datetime` with a time zone as the database holds it: microseconds since 1970."""
    return (moment - _EPOCH) // _MICROSECOND


@attrs.frozen
class Summary(Result):
    """A stored game, known without a replay.

    Attributes:
        game_name: Its `ruleset`, or the variant that makes it a game of its own, such as `dog`.
        updated: The time of its last event.
        parent: The id of the game that it was forked from.
    """

    id: str
    game_name: str
    ruleset: str
    variants: tuple[str, ...]
    players: tuple[str, ...]
    users: tuple[User | None, ...]
    version: int
    to_move: tuple[int, ...]
    outcome: Outcome | None
    created: datetime
    updated: datetime
    parent: str | None = None

    def to_data(self) -> dict[str, Any]:
        """What the store keeps, as JSON-ready data. `game_name` comes from the plugins instead."""
        return {key: value for key, value in super().to_data().items() if key != "game_name"}


@attrs.frozen
class Change(Result):
    """Something that took the `game` with this id from the version `since` to `version`.

    Attributes:
        position: Its place among all the store's changes. Positions rise, with gaps.
        by: Who made the move, if it wasn't the seat's user.
        outcome: Set on the one change with which the game is over. A copy of a finished game
            doesn't report it again.
        users: Each seat's user, set with the outcome.
        parent: The id of the game that this game was forked from.
    """

    position: int
    game: str
    kind: Literal["created", "moved", "ended", "taken_back", "table", "renamed", "deleted"]
    since: int
    version: int
    time: datetime
    by: User | None
    outcome: Outcome | None
    users: tuple[User | None, ...] | None
    parent: str | None = None


@attrs.frozen
class Look(Result):
    """A seat's view, feed and legal moves, all of the one `version`."""

    version: int
    view: dict[str, Any]
    feed: list[dict[str, Any]]
    moves: tuple[Move, ...]
