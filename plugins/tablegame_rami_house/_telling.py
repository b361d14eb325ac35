"""The effects of Rami 51."""

from typing import Literal

from tablegame import Effect, Phrase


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


def opened(seat: int, points: int) -> Opened:
    """The effect of an opening."""
    text = Phrase("{seat:name} opens with {points}")
    return {"type": "opened", "seat": seat, "points": points, "text": text}


def not_opened(seat: int, points: int) -> NotOpened:
    """The effect of the lack of one."""
    text = Phrase("{seat:name} hasn't opened, which costs {points}")
    return {"type": "not_opened", "seat": seat, "points": points, "text": text}


def rami_sec(seat: int) -> RamiSec:
    """The effect of a rami sec."""
    text = Phrase("{seat:name} went out in one turn, so the others' points are doubled")
    return {"type": "rami_sec", "seat": seat, "text": text}
