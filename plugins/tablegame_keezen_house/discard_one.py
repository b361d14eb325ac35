"""A seat with no move discards one card."""

from tablegame import Variant, hookimpl
from tablegame_keezen import Discard, State

plugin = Variant(
    "keezen-discard-one",
    extends="keezen",
    title="Discard one card",
    summary="A seat with no move discards one card",
    moves=[Discard],
)


@hookimpl
def fallback_moves(state: State, seat: int) -> list[Discard]:
    """The seat chooses a card to discard, instead of folding."""
    return [Discard(card) for card in dict.fromkeys(state.hands[seat])]
