"""Rami: a seat's first meld of each round must be worth 30 points."""

import tablegame_rami as rami
from tablegame import Memory, Refusal, Remembered, Variant, hookimpl

OPENED = Memory.per_seat("opened", bool, False, shown="all", label="opened", lasts="round")

plugin = Variant(
    "opening-thirty",
    extends="rami",
    title="Opening with 30",
    summary="A first meld must be worth 30",
    memory=[OPENED],
)


@hookimpl
def validate_move(state: rami.State, seat: int, move: rami.Move) -> Refusal | None:
    """Melds laid together count together, and a joker counts as the card that it stands for."""
    worth = sum(state.points(meld.values) for meld in move.melds)
    if move.melds and not OPENED.get(state)[seat] and worth < 30:
        text = "your first meld must be worth 30, and that is {worth}"
        return Refusal("opening_too_low", text, {"worth": worth})
    return None


@hookimpl
def follow_move(seat: int, move: rami.Move) -> list[Remembered] | None:
    """Remember who has laid a meld."""
    return [Remembered(OPENED, True, seat)] if move.melds else None
