"""The effects of Rami 51."""

from typing import Literal

from tablegame import Effect


class Opened(Effect):
    """A seat opens, with melds worth `points`."""

    type: Literal["opened"]
    seat: int
    points: int


class NotOpened(Effect):
    """A seat ends a round without having opened, which costs `points` before any doubling."""

    type: Literal["not_opened"]
    seat: int
    points: int


class RamiSec(Effect):
    """A seat opens and goes out in one turn."""

    type: Literal["rami_sec"]
    seat: int
