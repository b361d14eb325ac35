"""Keezen: on the middle square of each side, no pawn is captured or swapped."""

from tablegame import Label, Variant, hookimpl
from tablegame_keezen import Board

plugin = Variant(
    "safe-squares",
    extends="keezen",
    title="Safe squares",
    summary="A pawn on the middle square of a side is safe",
)


def _middles(setup):
    board = Board.of(setup)
    return board.track[board.side // 2 :: board.side]


@hookimpl
def is_safe(state, square):
    """Nobody may land on such a pawn, and a sweep passes over it."""
    return square in state.setup.table(_middles) or None


@hookimpl
def status_line(setup, say):
    """The picture rings those squares."""
    return Label(say("Safe squares"), [f"square:{square}" for square in _middles(setup)])
