"""Moving pawns about, once a move is known to be legal."""

from tablegame_keezen._board import BIT, STARTS
from tablegame_keezen._state import State, colour_at


class Pawns:
    """A scratch copy of the pawns and walls. Each colour's squares stay sorted."""

    __slots__ = ("_walls_of", "squares", "walls")

    def __init__(self, state: State) -> None:
        self.squares = list(state.pawns)
        self.walls = state.walls
        self._walls_of = state.tables.walls_of

    def colour_at(self, square: str) -> int | None:
        """The colour of the pawn on a square."""
        return colour_at(self.squares, square)

    def enter(self, colour: int) -> int | None:
        """A pawn that enters is a guard. Returns the colour captured."""
        captured = self._put(colour, STARTS[colour])
        self.walls |= BIT[STARTS[colour]]
        return captured

    def walk(self, origin: str, target: str) -> int | None:
        """Returns the colour captured."""
        colour = self._lift(origin)
        assert colour is not None
        return self._put(colour, target)

    def swap(self, one: str, other: str) -> None:
        """Two pawns change places."""
        first, second = self._lift(one), self._lift(other)
        assert first is not None and second is not None
        self._put(first, other)
        self._put(second, one)

    def _lift(self, square: str) -> int | None:
        for colour, squares in enumerate(self.squares):
            if square in squares:
                place = squares.index(square)
                self.squares[colour] = squares[:place] + squares[place + 1 :]
                self.walls &= ~BIT[square]
                return colour
        return None

    def _put(self, colour: int, square: str) -> int | None:
        captured = self._lift(square)
        self.squares[colour] = tuple(sorted((*self.squares[colour], square)))
        self.walls |= BIT[square] & self._walls_of[colour]
        return captured
