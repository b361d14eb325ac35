"""Tock, Keezen's cousin from Québec and France."""

from tablegame import Variant, hookimpl
from tablegame_keezen import Action, Walks
from tablegame_keezen_house import _cousins, discard_one

plugin = Variant(
    "tock",
    extends="keezen",
    title="Tock",
    standalone=True,
    summary="The cousin from Québec: a longer track, a sweeping 7, and a 5 for any pawn",
    parts=[discard_one],
    moves=discard_one.plugin.moves,
    conflicts=["dog", "keezen-tournament", "keezen-discard-one"],
)


@hookimpl
def side_length() -> int:
    """The track has 18 squares for each seat."""
    return 18


@hookimpl
def card_actions(card: str) -> list[Action] | None:
    """The 5 moves a pawn of your own as usual, or any other on the track that isn't a guard."""
    return [Walks(5), Walks(5, any_colour=True)] if card == "5" else _cousins.ACTIONS.get(card)
