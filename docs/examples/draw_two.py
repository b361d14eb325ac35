"""Crazy Eights: after a 2, the next seat draws two cards and misses its turn."""

from crazy_eights import DISCARD, Play
from tablegame import Drew, TurnPassed, Variant, hookimpl
from tablegame.cards import rank

plugin = Variant(
    "draw-two",
    extends="crazy-eights",
    title="Draw two",
    summary="After a 2, the next seat draws two cards and misses its turn",
)


@hookimpl
def follow_move(state, seat, move):
    """A 2 that goes out still makes the next seat draw, before the hands are scored."""
    if isinstance(move, Play) and rank(move.card) == "2":
        victim = state.left_of(seat)
        return [Drew(victim, 2, renewed_from=DISCARD), TurnPassed(state.left_of(victim))]
