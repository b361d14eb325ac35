"""Keezen: a 10 may make the next player lose a card at random, by `10 strike`."""

import attrs

from tablegame import Picked, Variant, hookimpl
from tablegame_keezen import HANDS, Discarded, Move

plugin = Variant(
    "ten-strikes",
    extends="keezen",
    title="Striking ten",
    summary="A 10 may cost the next player a card",
)


@attrs.frozen
class Strike(Move):
    """Keezen spends the card, and passes the turn to the next seat that has one."""

    def __str__(self):
        return f"{self.card} strike"


@hookimpl
def add_moves(state, seat):
    """Somebody else must have a card to lose."""
    others = sum(map(len, state.hands)) - len(state.hands[seat])
    return [Strike("10")] if state.phase == "play" and others and "10" in state.hands[seat] else []


@hookimpl
def follow_move(state, move):
    """Chance picks one of the cards of the seat whose turn it now is."""
    return [Picked("lost", HANDS[state.turn])] if isinstance(move, Strike) else None


@hookimpl
def follow_step(step):
    """The card goes face up on the discard pile, and the feed says so."""
    if isinstance(step, Picked) and step.name == "lost":
        return [Discarded(step.items.index, step.value)]


@hookimpl
def narrate(entry, say):
    """Keezen would tell it by its notation, which is English."""
    if entry.get("move") == "10 strike" and len(entry["effects"]) == 1:
        return [say("{seat:name} strikes with a 10", **entry)]
