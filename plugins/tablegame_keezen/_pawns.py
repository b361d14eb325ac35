"""Moving pawns about, once a move is known to be legal.

Each function takes and returns a `Layout`: the pawns, the walls, and the taken squares as bits.
"""

from collections.abc import Sequence

from tablegame_keezen._board import BIT, STARTS, Pawns, colour_at

Layout = tuple[Pawns, int, int]


def enter(layout: Layout, colour: int) -> Layout:
    """A pawn that enters is a guard."""
    pawns, walls, taken = layout
    start = STARTS[colour]
    moved = _without(pawns, start) if taken & BIT[start] else [*pawns]
    moved[colour] = tuple(sorted((*moved[colour], start)))
    return tuple(moved), walls | BIT[start], taken | BIT[start]


def walk(layout: Layout, colour: int, origin: str, target: str, walls_of: Sequence[int]) -> Layout:
    """A pawn captures whatever it lands on. `colour` is most likely its own."""
    pawns, walls, taken = layout
    if origin not in pawns[colour]:
        colour = colour_at(pawns, origin) or 0
    left, reached = BIT[origin], BIT[target]
    taken ^= left
    moved = _without(pawns, target) if taken & reached else [*pawns]
    squares = [*moved[colour]]
    squares[squares.index(origin)] = target
    squares.sort()
    moved[colour] = tuple(squares)
    if walls & left:
        walls ^= left
    if reached & walls_of[colour]:
        walls |= reached
    return tuple(moved), walls, taken | reached


def swap(layout: Layout, one: str, other: str, walls_of: Sequence[int]) -> Layout:
    """Two pawns of different colours change places."""
    pawns, walls, taken = layout
    moved = [*pawns]
    walls &= ~(BIT[one] | BIT[other])
    for origin, target in ((one, other), (other, one)):
        colour = colour_at(pawns, origin) or 0
        squares = [*pawns[colour]]
        squares[squares.index(origin)] = target
        moved[colour] = tuple(sorted(squares))
        walls |= BIT[target] & walls_of[colour]
    return tuple(moved), walls, taken


def _without(pawns: Pawns, square: str) -> list[tuple[str, ...]]:
    rest = [*pawns]
    colour = colour_at(pawns, square) or 0
    place = rest[colour].index(square)
    rest[colour] = rest[colour][:place] + rest[colour][place + 1 :]
    return rest
