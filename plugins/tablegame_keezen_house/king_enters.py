"""The king only enters a pawn."""

from tablegame import Variant, hookimpl
from tablegame_keezen import Action, Enters

plugin = Variant(
    "keezen-king-enters",
    extends="keezen",
    title="The king only enters",
    summary="The king only enters a pawn",
    conflicts=["keezen-tournament"],
)


@hookimpl
def card_actions(card: str) -> list[Action] | None:
    """The king doesn't go 13 forward."""
    return [Enters()] if card == "K" else None
