"""Rami: the discard may be taken only to lay it, and that deposit must be made first."""

import tablegame_rami as rami
from tablegame import Memory, Refusal, Variant, hookimpl

TAKEN = Memory("taken", str, "", shown="all", label="{value:faces} must be laid first")
CANNOT_LAY = Refusal("cannot_lay_it", "you may take the discard only if you then lay it")

plugin = Variant(
    "take-to-lay",
    extends="rami",
    title="Take to lay",
    summary="The discard is taken only to be laid",
    memory=[TAKEN],
)


def _taken(steps):
    return next((s.card for s in steps if isinstance(s, rami.Took) and s.pile == "discard"), "")


def _lays(move, card):
    return isinstance(move, rami.Lay | rami.Add) and card in move.cards


def _can_lay(state, seat, move, card):
    if not state.might_lay(card, state.hand(seat)):
        return False
    return any(_lays(deposit, card) for deposit in state.after_move(seat, move).legal_moves(seat))


@hookimpl
def validate_move(state, seat, move, steps):
    """The rules themselves say what could be laid after a move."""
    if (card := TAKEN.get(state)) and not _lays(move, card):
        return Refusal("lay_it_first", "first lay the {card:faces} that you took", {"card": card})
    if (card := _taken(steps)) and not _can_lay(state, seat, move, card):
        return CANNOT_LAY
    return None


@hookimpl(wrapper=True)
def apply_move(steps):
    """Remember the card until the next move."""
    return TAKEN.set((yield), _taken(steps))
