"""A table at one moment. Times are in microseconds. Names stay with the game."""

from collections.abc import Sequence
from typing import Any, Literal

import attrs

from tablegame._core.moment import Moment
from tablegame._model.errors import Declined
from tablegame._model.users import User
from tablegame._words.messages import Phrase

StoredUser = Any
"""A `User` or `None`. As a field, an `int` could have only 18 digits, and an id may have 19."""
Status = Literal["open", "playing", "over"]
RESIGNATION = Phrase("resignation")
NO_SEAT = Phrase("you have no seat at this table")


@attrs.frozen
class Terms:
    """The settings that a table is opened with. Its rematch has the same settings."""

    secret: str
    """Random text, from which the web app makes the invitation and the spectators' link."""
    clock: int | None = None
    on_timeout: Literal["bot", "forfeit"] = "bot"
    waits_for_all: bool = False
    """Whether no clock runs until every person has come."""
    hints: bool = False
    take_backs: bool = True


@attrs.frozen
class Notice:
    """The seat `by` wants a bot to stand in, which it does at `until` unless the person objects."""

    by: int
    until: int


@attrs.frozen
class Place:
    """A seat. With both a user and a bot, the bot stands in."""

    user: StoredUser = None
    bot: str | None = None
    has_come: bool = True
    has_accepted: bool = True
    """False while a rematch waits for this seat's person."""
    is_forgotten: bool = False
    """Whether the seat's person has been removed from the store."""
    notice: Notice | None = None

    @property
    def is_open(self) -> bool:
        """Whether anybody may take it."""
        return self.user is None and self.bot is None and not self.is_forgotten

    @property
    def is_a_persons(self) -> bool:
        """Whether a person has played or plays it, so that a bot here only stands in."""
        return self.user is not None or self.is_forgotten


@attrs.frozen
class Clock:
    """One seat's time."""

    deadline: int | None = None
    is_joint: bool = False
    """Whether the turn began as a choice that several seats make at once."""
    shown_until: int = 0
    """When the seat's page will have shown the moves so far."""
    moved_at: int = -1
    """The version before the seat's last move, if its clock was running then."""
    left: int = 0
    """How much time the seat had left at that move."""


@attrs.frozen
class Request:
    """A seat's request, made at `version`, to take the game back to the version `to`."""

    seat: int
    to: int
    version: int
    agreed: tuple[int, ...]
    refused_by: int | None = None


@attrs.frozen
class Seating:
    """A table's state: the result of folding its events."""

    terms: Terms
    places: tuple[Place, ...]
    clocks: tuple[Clock, ...]
    request: Request | None = None
    """The last request. It is kept after it ends, so that a retry is known as such."""
    next: str | None = None
    has_pages: bool = False
    """Whether any player has opened the table in a browser."""
    extended_until: int = 0
    """The end of the last outage that its clocks allow for."""
    host: int | None = None
    """The seat of the person who opened the table, for as long as they have it."""

    @property
    def is_open(self) -> bool:
        """Whether a seat is still to be taken or accepted."""
        return any(place.is_open or not place.has_accepted for place in self.places)

    @property
    def users(self) -> list[User | None]:
        """Each seat's user."""
        return [place.user for place in self.places]

    @property
    def bots(self) -> list[str | None]:
        """Each seat's bot, unless it only stands in for a person."""
        return [None if place.is_a_persons else place.bot for place in self.places]

    def invited(self) -> tuple[int, ...]:
        """The seats whose person has yet to accept this rematch."""
        return tuple(seat for seat, place in enumerate(self.places) if not place.has_accepted)

    def status(self, *, is_over: bool) -> Status:
        """Where the table stands, given whether its game is over."""
        return "over" if is_over else "open" if self.is_open else "playing"

    def seats_of(self, user: User) -> list[int]:
        """Where a user sits."""
        return [seat for seat, place in enumerate(self.places) if place.user == user]

    def seat_of(self, user: User, to_move: Sequence[int] = ()) -> int:
        """A user's seat. Of several, one that is to move comes first. A stranger is refused."""
        if not (seats := self.seats_of(user)):
            raise Declined("no_seat", NO_SEAT)
        return next((seat for seat in seats if seat in to_move), seats[0])

    def check_started(self) -> None:
        """Refuse an action that needs a game in play, if the table is still open."""
        if self.invited():
            raise Declined("not_started", Phrase("the game starts once everybody has accepted"))
        if self.is_open:
            raise Declined("not_started", Phrase("the game starts once every seat is taken"))

    def people_playing(self, moment: Moment) -> list[int]:
        """The seats that are still in the game, and that no bot plays."""
        people = [seat for seat, place in enumerate(self.places) if place.bot is None]
        return [seat for seat in people if not moment.is_out(seat)]

    def deadlines(self) -> dict[int, int]:
        """When each seat's time is up. A seat has no deadline while a bot plays it."""
        ends = {seat: clock.deadline for seat, clock in enumerate(self.clocks)}
        return {s: end for s, end in ends.items() if end is not None and not self.places[s].bot}

    def notices(self) -> dict[int, Notice]:
        """The seats that are about to go to a bot."""
        return {seat: place.notice for seat, place in enumerate(self.places) if place.notice}

    def yet_to_agree(self, request: Request) -> list[int]:
        """The seats whose person a take-back still needs."""
        agreed = {None, *(self.places[seat].user for seat in request.agreed)}
        return [seat for seat, place in enumerate(self.places) if place.user not in agreed]

    def request_at(self, version: int) -> Request | None:
        """The request to take back, unless it was refused or the game has moved on."""
        request = self.request
        is_pending = request and request.version == version and request.refused_by is None
        return request if is_pending else None

    def with_place(self, seat: int, place: Place) -> "Seating":
        """A copy in which one seat has changed."""
        return attrs.evolve(self, places=(*self.places[:seat], place, *self.places[seat + 1 :]))


def other_names(names: Sequence[str], table: Seating | None, seat: int) -> list[str]:
    """The names at the other seats. An open seat's name only holds its place, and is left out."""
    taken = [s for s in range(len(names)) if table is None or not table.places[s].is_open]
    return [names[other] for other in taken if other != seat]
