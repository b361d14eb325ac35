"""Moving pawns about, once a move is known to be legal."""

from tablegame_keezen._board import BIT, STARTS
from tablegame_keezen._state import State, colour_at


class Scratch:
    """A copy of the pawns and the walls to work on."""

    __slots__ = ("_walls_of", "squares", "taken", "walls")

    def __init__(self, state: State) -> None:
        self.squares = list(state.pawns)
        self.walls = state.walls
        self.taken = state.taken
        self._walls_of = state.tables.walls_of

    def colour_at(self, square: str) -> int | None:
        """The colour of the pawn on a square."""
        return colour_at(self.squares, square)

    def enter(self, colour: int) -> None:
        """A pawn that enters is a guard."""
        start = STARTS[colour]
        self._capture(start)
        self.squares[colour] = tuple(sorted((*self.squares[colour], start)))
        self.walls |= BIT[start]
        self.taken |= BIT[start]

    def walk(self, origin: str, target: str, likely: int) -> int | None:
        """`likely` is the colour to try first. Returns the colour captured."""
        colour = likely if origin in self.squares[likely] else self.colour_at(origin) or 0
        captured = self._capture(target) if self.taken & BIT[target] and target != origin else None
        self._shift(colour, origin, target)
        return captured

    def swap(self, one: str, other: str) -> None:
        """Two pawns of different colours change places."""
        first, second = self.colour_at(one) or 0, self.colour_at(other) or 0
        self._shift(first, one, other)
        arrived = self.walls & BIT[other]
        self._shift(second, other, one)
        self.walls |= arrived
        self.taken |= BIT[other]

    def _shift(self, colour: int, origin: str, target: str) -> None:
        squares = list(self.squares[colour])
        squares[squares.index(origin)] = target
        squares.sort()
        self.squares[colour] = tuple(squares)
        left, reached = BIT[origin], BIT[target]
        self.taken = self.taken ^ left | reached
        if self.walls & left:
            self.walls ^= left
        if reached & self._walls_of[colour]:
            self.walls |= reached

    def _capture(self, square: str) -> int | None:
        if (colour := self.colour_at(square)) is not None:
            self.squares[colour] = tuple([s for s in self.squares[colour] if s != square])
        return colour
