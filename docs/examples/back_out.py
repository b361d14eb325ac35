"""Keezen: a pawn at home may go backward, out of its home and on to the track."""

import tablegame_keezen as keezen
from tablegame import Variant, hookimpl

plugin = Variant(
    "back-out",
    extends="keezen",
    title="Backing out",
    summary="A pawn may go backward out of its home",
)


@hookimpl(wrapper=True)
def pawn_path(setup, colour, square, steps):
    """It goes back the way that it came."""
    usual = yield
    if steps > 0 or not keezen.is_home(square):
        return usual
    way = keezen.way_home(setup, colour)
    return way[: way.index(square)][::-1][:-steps]
