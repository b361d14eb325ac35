"""Rami: aces are wild in round 1, twos in round 2, and so on round again."""

from tablegame import Variant, cards, hookimpl

plugin = Variant(
    "wild-round",
    extends="rami",
    title="Wild round",
    summary="Aces are wild in round 1, twos in round 2, and so on",
)


@hookimpl
def wild_cards(round):
    """A hook that names `round` is asked once for each round."""
    rank = cards.RANKS[(round - 1) % len(cards.RANKS)]
    return [rank + suit for suit in cards.SUITS]
