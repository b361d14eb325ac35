"""A table at one moment. Times are in microseconds. Names stay with the game."""

from typing import Literal

import attrs

from tablegame._core.moment import Moment

User = str | int
Status = Literal["open", "playing", "over"]
STAND_IN = "bot"
"""The `by` of a move that a bot made for a person."""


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


@attrs.frozen
class Place:
    """A seat. With both a user and a bot, the bot stands in. With neither, the seat is open."""

    user: str | int | None = None
    bot: str | None = None
    has_come: bool = True

    @property
    def is_open(self) -> bool:
        """Whether anybody may take it."""
        return self.user is None and self.bot is None


@attrs.frozen
class Clock:
    """One seat's time."""

    deadline: int | None = None
    is_joint: bool = False
    """Whether the turn began as a choice that several seats make at once."""
    shown_until: int = 0
    """When the seat's page will have shown the moves so far."""


@attrs.frozen
class Request:
    """A seat's request, made at `version`, to take the game back to the version `to`."""

    seat: int
    to: int
    version: int
    agreed: tuple[int, ...]


@attrs.frozen
class Seating:
    """A table's state: the result of folding its events."""

    terms: Terms
    places: tuple[Place, ...]
    clocks: tuple[Clock, ...]
    request: Request | None = None
    next: str | None = None
    has_pages: bool = False
    """Whether any player has opened the table in a browser."""

    @property
    def is_open(self) -> bool:
        """Whether a seat is still to be taken."""
        return any(place.is_open for place in self.places)

    def status(self, *, is_over: bool) -> Status:
        """Where the table stands, given whether its game is over."""
        return "over" if is_over else "open" if self.is_open else "playing"

    def seats_of(self, user: User) -> list[int]:
        """Where a user sits."""
        return [seat for seat, place in enumerate(self.places) if place.user == user]

    def people_playing(self, moment: Moment) -> list[int]:
        """The seats that are still in the game, and that no bot plays."""
        people = [seat for seat, place in enumerate(self.places) if place.bot is None]
        with moment.rules.hooks.blaming():
            return [seat for seat in people if not moment.state.is_out_of_game(seat)]

    def deadlines(self) -> dict[int, int]:
        """When each seat's time is up. A seat has no deadline while a bot plays it."""
        ends = {seat: clock.deadline for seat, clock in enumerate(self.clocks)}
        return {s: end for s, end in ends.items() if end is not None and not self.places[s].bot}

    def request_at(self, version: int) -> Request | None:
        """The request to take back, unless the game has moved on since it was made."""
        return self.request if self.request and self.request.version == version else None

    def with_place(self, seat: int, place: Place) -> "Seating":
        """A copy in which one seat has changed."""
        return attrs.evolve(self, places=(*self.places[:seat], place, *self.places[seat + 1 :]))
