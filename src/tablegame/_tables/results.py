"""A table as an app reads it."""

from datetime import datetime

import attrs

from tablegame._model.results import Result
from tablegame._seating.state import Seating, Status, User
from tablegame._store.results import Summary, as_datetime


@attrs.frozen
class Seat(Result):
    """A seat at a table. An open seat has `None` for everything.

    Attributes:
        bot: The bot that plays it, from the start or for a user who has handed over.
        deadline: When its user's time is up, if a clock is running for it.
    """

    user: User | None
    name: str | None
    bot: str | None
    deadline: datetime | None


@attrs.frozen
class Table(Result):
    """The people round the stored game that has the same `id`.

    Attributes:
        status: `open` until every seat is taken and accepted, then `playing`, and then `over`.
        seats: Each has a `user`, a `name`, a `bot` and a `deadline`, any of which may be `None`.
        asking: The seat that wants a take-back.
        next: The id of the rematch.
        invited: At a rematch, the seats whose person has yet to accept.
    """

    id: str
    status: Status
    seats: tuple[Seat, ...]
    asking: int | None
    next: str | None
    invited: tuple[int, ...] = ()


def table_of(summary: Summary, table: Seating) -> Table:
    """What an app is told of a table."""
    deadlines = {seat: as_datetime(end) for seat, end in table.deadlines().items()}
    seats = [
        Seat(place.user, None if place.is_open else name, place.bot, deadlines.get(seat))
        for seat, (name, place) in enumerate(zip(summary.players, table.places, strict=True))
    ]
    request, status = table.request_at(summary.version), table.status(is_over=bool(summary.outcome))
    asking = request.seat if request else None
    return Table(summary.id, status, tuple(seats), asking, table.next, table.invited())
