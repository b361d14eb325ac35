"""Keezen: a pawn may enter on the partner's start too. It is no guard there."""

from tablegame import Variant, hookimpl
from tablegame_keezen import Enters

plugin = Variant(
    "partner-start",
    extends="keezen",
    title="Partner's start",
    summary="A pawn may enter on your partner's start too",
)


@hookimpl(wrapper=True)
def card_actions():
    """Every card that enters a pawn gets the choice."""
    actions = yield
    return [*actions, Enters(start="partner")] if Enters() in (actions or ()) else actions
