"""Rami: a seat's first meld of each round must be worth 30 points."""

from collections.abc import Generator

import tablegame_rami as rami
from tablegame import Memory, Refusal, Variant, hookimpl

OPENED = Memory.per_seat("opened", bool, False, shown="all")

plugin = Variant(
    "opening-thirty", extends="rami", summary="A first meld must be worth 30", memory=[OPENED]
)


@hookimpl
def validate_move(state: rami.State, seat: int, move: rami.Move) -> Refusal | None:
    """Melds laid together count together, and a joker counts as the card that it stands for."""
    worth = sum(state.points(meld.values) for meld in move.melds)
    if move.melds and not OPENED.get(state)[seat] and worth < 30:
        return Refusal("opening_too_low", f"your first meld must be worth 30, and that is {worth}")
    return None


@hookimpl(wrapper=True)
def apply_move(seat: int, move: rami.Move) -> Generator[None, rami.State, rami.State]:
    """Remember who has laid a meld."""
    state = yield
    if not move.melds:
        return state
    return OPENED.set(state, tuple(was or s == seat for s, was in enumerate(OPENED.get(state))))


@hookimpl(wrapper=True)
def apply_chance() -> Generator[None, rami.State, rami.State]:
    """After a new deal nobody has opened."""
    state = yield
    return OPENED.set(state, (False,) * state.setup.players)
