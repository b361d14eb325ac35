"""Keezen: a queen that is played reverses the order of turns, until the next deal."""

import tablegame_keezen as keezen
from tablegame import Memory, Paragraph, Remembered, Variant, hookimpl

REVERSED = Memory(
    "reversed", bool, False, shown="all", label="Play goes anticlockwise", lasts="round"
)

plugin = Variant(
    "queen-reverses",
    extends="keezen",
    title="Reversing queen",
    summary="A queen reverses the order",
    memory=[REVERSED],
)


@hookimpl
def follow_step(state, step):
    """A joker that goes 12 forward is played as a queen."""
    if not isinstance(step, keezen.Played):
        return None
    if step.card == "Q" or (step.card == "JK" and step.action == keezen.Walks(12)):
        return [Remembered(REVERSED, not REVERSED.get(state))]


@hookimpl
def next_seat(state, seat):
    """`None` leaves the usual order."""
    return state.right_of(seat) if REVERSED.get(state) else None


@hookimpl
def how_to_play(say):
    """One sentence changes."""
    text = "The dealer's left plays first. Each queen reverses the order, until the next deal."
    return [Paragraph("turn", say(text), replaces="order")]
