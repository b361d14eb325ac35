"""Keezen: a pawn that overshoots its home bounces back from the last square."""

from collections.abc import Generator

from tablegame import Setup, Variant, hookimpl
from tablegame_keezen import Board, is_home

plugin = Variant(
    "bounce-back",
    extends="keezen",
    title="Bouncing back",
    summary="A pawn that overshoots bounces back",
)

Path = tuple[str, ...]


@hookimpl(wrapper=True)
def pawn_path(setup: Setup, colour: int, square: str, steps: int) -> Generator[None, Path, Path]:
    """It retraces its way, out of the home if need be. A pawn that is already home stays."""
    usual = yield
    if usual or is_home(square):
        return usual
    squares = Board.of(setup).lane(colour)
    there_and_back = squares[squares.index(square) + 1 :] + squares[-2::-1]
    return there_and_back[:steps]
