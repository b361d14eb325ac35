"""Rami: in place of a deposit, a card that a meld can spare may go into a new meld of yours."""

import attrs

import tablegame_rami as rami
from tablegame import Refusal, Transfer, Variant, hookimpl

plugin = Variant(
    "rearrange",
    extends="rami",
    title="Rearranging",
    summary="A card that a meld can spare may go into your new meld",
)


@attrs.frozen
class Borrow(rami.Lay):
    """Written `borrow 1 8H for 8C 8D 8H`."""

    number: int
    card: str

    def __str__(self):
        return f"borrow {self.number} {self.card} for {self.melds[0]}"


def _taking(seat, number, card):
    return Transfer(rami.MELDS[number - 1], rami.HANDS[seat], [card])


@hookimpl
def add_moves(state, seat):
    """The meld that gives the card must stay valid."""
    return [
        Borrow((new,), number, card)
        for number, meld in enumerate(state.melds, 1)
        for card in dict.fromkeys(meld.cards if state.phase == "deposit" and meld[3:] else ())
        if state.is_meld(state.after([_taking(seat, number, card)]).melds[number - 1])
        for new in state.melds_in([*state.hand(seat), card])
        if card in new.cards
    ]


@hookimpl
def resolve_move(state, seat, move, granted):
    """The card goes into the hand, and from there into the new meld."""
    if not isinstance(move, Borrow):
        return None
    taken, lay = _taking(seat, move.number, move.card), rami.Lay(move.melds)
    laid = state.setup.ask("resolve_move", state.after([taken]), seat, lay, granted)
    return laid if isinstance(laid, Refusal) else [taken, *laid]
