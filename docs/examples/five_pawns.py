"""Keezen: each colour has five pawns and a home of five."""

from tablegame import Variant, hookimpl

plugin = Variant(
    "five-pawns", extends="keezen", title="Five pawns", summary="Five pawns, and a home of five"
)


@hookimpl
def pawn_count():
    """The home grows with it."""
    return 5
