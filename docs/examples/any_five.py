"""Keezen: a 5 may move any pawn on the track."""

from tablegame import Variant, hookimpl
from tablegame_keezen import Action, Walks

plugin = Variant(
    "any-five", extends="keezen", title="Any five", summary="A 5 moves any pawn on the track"
)


@hookimpl
def card_actions(card: str) -> list[Action] | None:
    """Another colour's guard stays where it is."""
    return [Walks(5, any_colour=True)] if card == "5" else None
