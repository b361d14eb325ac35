"""Rami: after each deal, everybody passes a card to the left, face down and all at once."""

import attrs

from tablegame import Asked, Dealt, Move, Pile, Transfer, Variant, hookimpl
from tablegame_rami import HANDS

PASSED = Pile("passed", per_seat=True, seen_by="owner", lies="aside")

plugin = Variant(
    "pass-left",
    extends="rami",
    title="Passing left",
    summary="After each deal, everybody passes a card to the left",
    piles=[PASSED],
)


@attrs.frozen
class PassOn(Move, answers="pass"):
    """Written `passon 7H`."""

    card: str


@hookimpl
def follow_step(state, step):
    """The cards arrive once all have chosen."""
    if isinstance(step, Dealt):
        arrivals = [Transfer(PASSED[seat], HANDS[state.left_of(seat)]) for seat in state.seats_in]
        return [Asked(state.seats_in, "pass", "Pass a card to the left"), *arrivals]


@hookimpl
def add_moves(state, seat):
    """Any card in hand."""
    return [PassOn(card) for card in state.hand(seat)] if state.question else None


@hookimpl
def resolve_move(seat, move):
    """The card waits in a pile that only its owner sees."""
    if isinstance(move, PassOn):
        return [Transfer(HANDS[seat], PASSED[seat], [move.card])]
