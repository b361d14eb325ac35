"""Moving pawns about, once a move is known to be legal."""

from tablegame_keezen._board import BIT, STARTS
from tablegame_keezen._state import State, colour_at


class Scratch:
    """A copy of the pawns and the walls to work on."""

    __slots__ = ("_walls_of", "squares", "walls")

    def __init__(self, state: State) -> None:
        self.squares = list(state.pawns)
        self.walls = state.walls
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

    def walk(self, origin: str, target: str) -> int | None:
        """Returns the colour captured."""
        colour, captured = 0, None
        for owner, squares in enumerate(self.squares):
            if origin in squares:
                colour = owner
            if target in squares and target != origin:
                captured = owner
        if captured is not None:
            self._capture(target)
        self._shift(colour, origin, target)
        return captured

    def swap(self, one: str, other: str) -> None:
        """Two pawns of different colours change places."""
        first, second = self.colour_at(one) or 0, self.colour_at(other) or 0
        self._shift(first, one, other)
        arrived = self.walls & BIT[other] & self._walls_of[first]
        self._shift(second, other, one)
        self.walls |= arrived

    def _shift(self, colour: int, origin: str, target: str) -> None:
        squares = list(self.squares[colour])
        squares[squares.index(origin)] = target
        squares.sort()
        self.squares[colour] = tuple(squares)
        self.walls = self.walls & ~BIT[origin] | BIT[target] & self._walls_of[colour]

    def _capture(self, square: str) -> None:
        if (colour := self.colour_at(square)) is not None:
            self.squares[colour] = tuple([s for s in self.squares[colour] if s != square])
