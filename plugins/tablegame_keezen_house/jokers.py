"""Jokers in Keezen: a joker enters a pawn, or moves a pawn of any colour 13 forward."""

import attrs

from tablegame import Setup, Variant, hookimpl, option
from tablegame.cards import JOKER
from tablegame_keezen import Action, Enters, Walks


@attrs.frozen
class _Options:
    jokers: int = option(2, "the jokers in the pack", allowed=range(1, 5))


plugin = Variant(
    "keezen-jokers",
    extends="keezen",
    title="Jokers",
    summary="Jokers enter, or move any pawn 13",
    options=_Options,
)


@hookimpl
def extra_cards(setup: Setup) -> list[str]:
    """The deals stay as they are, so some cards stay undealt."""
    return [JOKER] * setup.options(_Options).jokers


@hookimpl
def card_actions(card: str) -> list[Action] | None:
    """A joker enters a pawn as an ace does, or moves any pawn on the track 13 forward."""
    return [Enters(), Walks(13, any_colour=True)] if card == JOKER else None
