"""What can happen to a table. These classes' names and fields are part of the store's schema."""

import json
from collections.abc import Iterable, Sequence

import attrs
from attrs import evolve

from tablegame._data.plain import as_json
from tablegame._data.typed import from_plain
from tablegame._model.users import User
from tablegame._tables.seating import Clock, Notice, Place, Request, Seating, StoredUser, Terms


@attrs.frozen
class Opened:
    """A table's first event."""

    terms: Terms
    places: tuple[Place, ...]


@attrs.frozen
class Joined:
    """A person takes an open seat. The `user` is `None` once they have been forgotten."""

    seat: int
    user: StoredUser


@attrs.frozen
class Accepted:
    """A person accepts a rematch."""

    seat: int


@attrs.frozen
class Forgotten:
    """A seat's person is removed from the store. If the game goes on, a `bot` plays the seat."""

    seat: int
    bot: str | None


@attrs.frozen
class Left:
    """A person gives up a seat before the game starts."""

    seat: int


@attrs.frozen
class Came:
    """A person opens the table's page."""

    seat: int


@attrs.frozen
class HandedOver:
    """A bot plays a seat from now on, or with `None` its person does again."""

    seat: int
    bot: str | None


@attrs.frozen
class Warned:
    """A seat's person is given notice. It ends when they come, or at a `HandedOver`."""

    seat: int
    notice: Notice


@attrs.frozen
class Asked:
    """A seat asks, at `version`, to take the game back to the version `to`."""

    seat: int
    to: int
    version: int


@attrs.frozen
class Answered:
    """A seat agrees to the take-back, or ends the request."""

    seat: int
    agrees: bool


@attrs.frozen
class Timed:
    """The clocks are set."""

    clocks: tuple[Clock, ...]


@attrs.frozen
class Extended:
    """The clocks are put off for every outage that ended by the time `until`."""

    until: int
    clocks: tuple[Clock, ...]


@attrs.frozen
class Rematched:
    """The same people go on at another table."""

    next: str


_SeatEvent = Joined | Accepted | Left | Came | HandedOver | Warned | Forgotten
TableEvent = Opened | _SeatEvent | Asked | Answered | Timed | Extended | Rematched
_KINDS = {kind.__name__: kind for kind in TableEvent.__args__}


def fold(table: Seating | None, events: Iterable[TableEvent]) -> Seating | None:
    """The table after some events. A game that has no table has `None`."""
    for event in events:
        if isinstance(event, Opened):
            table = opened(event.terms, event.places)
        elif table is None:
            raise ValueError("a table's first event must open it")
        else:
            table = _after(table, event)
    return table


def opened(terms: Terms, places: tuple[Place, ...]) -> Seating:
    """A new table. Its host is the first person, and at a rematch the one who has asked for it."""
    people = [s for s, place in enumerate(places) if place.user is not None and place.has_accepted]
    return Seating(terms, places, (Clock(),) * len(places), host=min(people, default=None))


def _after(table: Seating, event: TableEvent) -> Seating:
    match event:
        case Timed(clocks):
            return evolve(table, clocks=clocks)
        case Extended(until, clocks):
            return evolve(table, clocks=clocks, extended_until=until)
        case Joined(seat, user):
            return table.with_place(seat, Place(user))
        case Accepted(seat):
            return table.with_place(seat, evolve(table.places[seat], has_accepted=True))
        case Forgotten(seat, bot):
            return evolve(_vacated(table, seat, Place(bot=bot, is_forgotten=True)), request=None)
        case Left(seat):
            return _vacated(table, seat, Place())
        case Came(seat):
            here = evolve(table.places[seat], has_come=True, notice=None)
            return evolve(table.with_place(seat, here), has_pages=True)
        case HandedOver(seat, bot):
            return table.with_place(seat, evolve(table.places[seat], bot=bot, notice=None))
        case Warned(seat, notice):
            return table.with_place(seat, evolve(table.places[seat], notice=notice))
        case Asked(seat, to, version):
            return evolve(table, request=Request(seat, to, version, agreed=(seat,)))
        case Answered(seat, True) if table.request:
            agreed = (*table.request.agreed, seat)
            return evolve(table, request=evolve(table.request, agreed=agreed))
        case Answered(seat):
            return evolve(table, request=table.request and evolve(table.request, refused_by=seat))
        case Rematched(table_id):
            return evolve(table, next=table_id)
    raise ValueError("a table is opened only once")


def _vacated(table: Seating, seat: int, place: Place) -> Seating:
    return evolve(table.with_place(seat, place), host=None if table.host == seat else table.host)


def without_user(event: TableEvent, user: User) -> TableEvent:
    """The event with no trace of a user's id."""
    if isinstance(event, Joined) and event.user == user:
        return evolve(event, user=None)
    if isinstance(event, Opened):
        places = [evolve(p, user=None) if p.user == user else p for p in event.places]
        return evolve(event, places=tuple(places))
    return event


def write_events(events: Sequence[TableEvent]) -> str | None:
    """Events as JSON, or `None` if there are no events."""
    return as_json([[type(e).__name__, e] for e in events]) if events else None


def read_events(text: str | None) -> list[TableEvent]:
    """The events that `write_events` wrote."""
    return [from_plain(data, _KINDS[kind]) for kind, data in json.loads(text)] if text else []
