"""Keezen: a split may move any pawns of the team, as long as one is of the colour played."""

import attrs

from tablegame import Refusal, Variant, hookimpl
from tablegame_keezen import Splits, Walk

plugin = Variant(
    "partner-seven",
    extends="keezen",
    title="Partner's seven",
    summary="A split may move your partner's pawns, if it moves one of yours",
)


@hookimpl(wrapper=True)
def card_actions():
    """Whatever split a card has, it is the team's."""
    actions = (yield) or ()
    return [attrs.evolve(a, whose="team") if isinstance(a, Splits) else a for a in actions]


@hookimpl
def validate_move(state, seat, move):
    """One of the legs is made by the colour played."""
    if isinstance(move, Walk) and len(move.legs) > 1:
        own = state.pawns[state.playing[seat]]
        if not any(leg.origin in own for leg in move.legs):
            return Refusal("none_of_yours", "one of the pawns must be of the colour that you play")
    return None
