"""Keezen: a home fills from the back."""

from collections.abc import Generator

from tablegame import Variant, hookimpl
from tablegame_keezen import State

plugin = Variant(
    "home-from-back",
    extends="keezen",
    title="Home from the back",
    summary="A home fills from the back",
)

Closed = Generator[None, bool | None, bool | None]


@hookimpl(wrapper=True)
def is_closed(state: State, colour: int, square: str, landing: bool) -> Closed:
    """A pawn may not stop in its home with an empty square beyond it."""
    usual, home = (yield), state.board.home(colour)
    beyond = home[home.index(square) + 1 :] if landing and square in home else ()
    return usual or any(state.colour_at(other) is None for other in beyond)
