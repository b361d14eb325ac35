"""Keezen, with `keezen-solo`: whoever finishes takes the next place, and the others play on."""

import tablegame_keezen as keezen
from tablegame import Phrase, Variant, hookimpl

plugin = Variant(
    "places",
    extends="keezen",
    title="Playing for places",
    summary="Whoever finishes leaves, and the others play on for the places",
    memory=[keezen.OUT],
)


@hookimpl
def follow_move(state):
    """A seat whose pawns are all home leaves. Keezen ends the game when only one is left."""
    text = Phrase("{seat:name} has finished, and leaves the game")
    return [keezen.Left(seat, text) for seat in state.seats_in if state.has_finished(seat)]


@hookimpl(wrapper=True)
def merit(state, seat):
    """The sooner a seat has left, the higher it ranks."""
    return (-(keezen.OUT.get(state)[seat] or state.setup.players + 1), *(yield))


@hookimpl
def status_line(view, say):
    """The table shows the places that have been taken."""
    seats = sorted((place, seat) for seat, place in enumerate(view["out"]) if place)
    return "  ".join(say("{place}. {seat:name}", place=place, seat=seat) for place, seat in seats)
