"""The board: its squares by name, each colour's way round it, and squares as bits.

A set of squares is an integer with a bit for each. The *walls* are the squares that no pawn may
pass or land on: those of guards and of pawns at home. They always include `OFF_THE_BOARD`, so one
test, `path & walls`, stops a blocked path and an impossible one alike.
"""

from collections.abc import Iterable
from functools import cache

Pawns = tuple[tuple[str, ...], ...]  # for each colour, the squares of those out of the nest, sorted

COLOURS = "abcdefgh"
SIDE = 16
PAWNS = 4

STARTS = tuple(f"{colour}0" for colour in COLOURS)
HOMES = tuple(tuple(f"{colour}h{n}" for n in range(1, PAWNS + 1)) for colour in COLOURS)
_TRACK = tuple(f"{colour}{n}" for colour in COLOURS for n in range(SIDE))

OFF_THE_BOARD = 1
BIT = {square: 2 << n for n, square in enumerate((*_TRACK, *sum(HOMES, ())))}


def bits(squares: Iterable[str]) -> int:
    """A set of squares as an integer."""
    return sum({BIT[square] for square in squares})


HOME_BITS = tuple(map(bits, HOMES))
ALL_HOMES = sum(HOME_BITS)


def track(players: int) -> tuple[str, ...]:
    """The squares of the track, clockwise from `a0`."""
    return _TRACK[: SIDE * players]


@cache
def lane(players: int, colour: int) -> tuple[str, ...]:
    """The squares that a colour walks, from its start to the end of its home."""
    ring, start = track(players), SIDE * colour
    return ring[start:] + ring[:start] + HOMES[colour]


def is_home(square: str) -> bool:
    """Whether a square is in a home."""
    return square[1] == "h"


def at_home(walls: int, colour: int) -> int:
    """How many of a colour's pawns are home."""
    return (walls & HOME_BITS[colour]).bit_count()


def colour_at(pawns: Pawns, square: str) -> int | None:
    """The colour of the pawn on a square."""
    for colour, squares in enumerate(pawns):
        if square in squares:
            return colour
    return None
