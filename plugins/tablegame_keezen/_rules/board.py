"""The board: its squares by name, and each colour's way round it."""

from functools import lru_cache

from tablegame import Setup

Path = tuple[str, ...]
Pawns = tuple[tuple[str, ...], ...]  # for each colour, the sorted squares of its pawns in play

COLOURS = "abcdefgh"
SIDE = 16
PAWNS = 4
STARTS = tuple(f"{colour}0" for colour in COLOURS)

_ALLOWED = {"side_length": range(4, 41), "pawn_count": range(1, 9)}


class Board:
    """The squares for a number of players. Get it from `state.board` or `Board.of(setup)`."""

    side: int
    """How many squares the track has for each seat."""

    track: tuple[str, ...]
    """The squares of the track, clockwise from `a0`."""

    pawns: int
    """How many pawns each colour has, and how many squares its home has."""

    def __init__(self, players: int, side: int, pawns: int) -> None:
        self.side, self.pawns = side, pawns
        self._homes = homes = [tuple(f"{c}h{n + 1}" for n in range(pawns)) for c in COLOURS]
        self.track = track = tuple(f"{c}{n}" for c in COLOURS[:players] for n in range(side))
        self._lanes = [track[side * c :] + track[: side * c] + homes[c] for c in range(players)]

    @staticmethod
    def of(setup: Setup) -> "Board":
        """The board of a set-up."""
        return setup.table(_ask_for_board)

    def lane(self, colour: int) -> tuple[str, ...]:
        """The whole track from a colour's start, and then its home."""
        return self._lanes[colour]

    def start(self, colour: int) -> str:
        """The square on which a colour enters."""
        return STARTS[colour]

    def home(self, colour: int) -> tuple[str, ...]:
        """A colour's home, from the way in to the back."""
        return self._homes[colour]


_board = lru_cache(64)(Board)


def _ask_for_board(setup: Setup) -> Board:
    sizes = []
    for hook, allowed in _ALLOWED.items():
        sizes.append(size := setup.ask(hook, setup))
        if size not in allowed:
            raise setup.fault(hook, f"must be {allowed[0]} to {allowed[-1]}, not {size}")
    return _board(setup.players, *sizes)


def is_home(square: str) -> bool:
    """Whether a square is in a home."""
    return square[1] == "h"
