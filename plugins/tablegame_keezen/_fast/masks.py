"""The board as one integer.

Its low bits are the *walls*: the squares of guards and of pawns at home, which by the usual rules
no pawn may pass or land on. They always include `OFF_THE_BOARD`, so one test, `needs & walls`,
stops a blocked path and an impossible one alike. Above the walls, each square has four bits for
the colour of its pawn.
"""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from tablegame import Setup
from tablegame_keezen._rules.board import STARTS, Pawns
from tablegame_keezen._rules.moves import Leg
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State

K = TypeVar("K")
V = TypeVar("V")

OFF_THE_BOARD = 1
_ANY_COLOUR = 0b1111


class Lazy(dict[K, V], Generic[K, V]):
    """A table that fills as it is read. The board and the pack bound its keys, or `most` does."""

    def __init__(self, work_out: Callable[[K], V], most: int | None = None) -> None:
        self._work_out = work_out
        self._most = most

    def __missing__(self, key: K) -> V:
        if self._most is not None and len(self) >= self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


class Route(NamedTuple):
    """A pawn's way on an empty board. By the usual rules it is open if `needs & walls` is 0."""

    needs: int
    leg: Leg


class Masks:
    """The bits of one board, and the routes over it."""

    def __init__(self, setup: Setup) -> None:
        self._settings = settings = setup.table(Settings)
        colours = range(setup.players)
        squares = (
            *settings.board.track,
            *(square for c in colours for square in settings.board.home(c)),
        )
        self.bit = {square: 2 << place for place, square in enumerate(squares)}
        self.all_walls = OFF_THE_BOARD | self.bits(squares)
        self.homes = [self.bits(settings.board.home(colour)) for colour in colours]
        guarded = [self.bit[STARTS[c]] if settings.guards_on_arrival else 0 for c in colours]
        self.walls_of = [self.homes[c] | guarded[c] for c in colours]
        """For each colour, the squares on which its pawn becomes a wall by arriving."""

        self._shift = {square: 1 + len(squares) + 4 * n for n, square in enumerate(squares)}
        self.pawn_on = {square: _ANY_COLOUR << shift for square, shift in self._shift.items()}
        """The bits that hold the colour on a square."""

        self.arrived = [
            {s: c + 1 << self._shift[s] | self.bit[s] & self.walls_of[c] for s in squares}
            for c in colours
        ]
        """For each colour, the bits of a pawn that has walked to a square."""

        self.routes: Lazy[tuple[int, str, int], Route | None] = Lazy(self._route)
        """By colour, square and steps, for set-ups in which `pawn_path` gives the only way."""

        self._last: tuple[Pawns, frozenset[str], int] = (), frozenset(), 0
        self._last_of_colour: list[tuple[tuple[str, ...], int]] = [((), 0)] * setup.players

    def bits(self, squares: Iterable[str]) -> int:
        """A set of squares as an integer."""
        return sum({self.bit[square] for square in squares})

    def board_of(self, state: State) -> int:
        """A state's walls and pawns. The same state is asked about many times in a row."""
        pawns, entered, board = self._last
        if pawns is not state.pawns or entered is not state.entered:
            board, last_of_colour = OFF_THE_BOARD, self._last_of_colour
            for colour, squares in enumerate(state.pawns):
                last, bits = last_of_colour[colour]
                if last is not squares:
                    bits, arrived = 0, self.arrived[colour]
                    for square in squares:
                        bits |= arrived[square]
                    last_of_colour[colour] = squares, bits
                board |= bits
            for start in state.entered:
                board |= self.bit[start] if state.is_guard(start) else 0
            self._last = state.pawns, state.entered, board
        return board

    def colour_on(self, board: int, square: str) -> int | None:
        """The colour of the pawn on a square."""
        found = board >> self._shift[square] & _ANY_COLOUR
        return found - 1 if found else None

    def _route(self, key: tuple[int, str, int]) -> Route | None:
        square, path = key[1], self._settings.path(*key)
        return Route(self.bits(path) & ~self.bit[square], Leg(square, path[-1])) if path else None
