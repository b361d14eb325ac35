"""Rami: there are two discards. Either top card may be taken, and either may be given to."""

import attrs

import tablegame_rami as rami
from tablegame import OUT_OF_PLAY, Pile, Refusal, Transfer, TurnEnded, Variant, hookimpl

SIDE = Pile("side", seen_by="all", label="second discard")

plugin = Variant(
    "second-discard",
    extends="rami",
    title="Second discard",
    summary="There are two discards: take from either, and put a card face up on either",
    piles=[SIDE],
)


@attrs.frozen
class Across(rami.Move):
    """A usual move whose face-up card goes on the other discard: `discard 7H side`."""

    move: rami.Swap | rami.Discard
    to: str

    def __str__(self):
        return f"{self.move} {self.to}"


@hookimpl
def add_moves(state, seat, listed):
    """The second discard may stand in for the stock, and either may get the card given face up."""
    takes = [attrs.evolve(m, pile="side") for m in listed if getattr(m, "pile", "") == "stock"]
    gives = [m for m in (*listed, *takes) if isinstance(m, rami.Swap | rami.Discard)]
    return takes + [Across(m, "discard" if m in takes else "side") for m in gives]


@hookimpl
def resolve_move(state, seat, move, granted):
    """Only the place of the card given changes."""
    if not isinstance(move, Across):
        return None
    steps = state.setup.ask("resolve_move", state, seat, move.move, granted)
    if isinstance(steps, Refusal):
        return steps
    if any(isinstance(step, rami.Gave) and step.to in ("top", "under") for step in steps):
        return Refusal("face_down", "that card goes face down")
    return [attrs.evolve(s, to=move.to) if isinstance(s, rami.Gave) else s for s in steps]


@hookimpl
def follow_step(state, step):
    """A renewed stock gets the cards that are out of play, and so all but this pile's top."""
    if isinstance(step, TurnEnded) and not state.stock and state.setup.ask("renews_stock", state):
        return [Transfer(SIDE, OUT_OF_PLAY, SIDE.get(state)[1:], place=1)]
    return None
