"""Rami: a 2 may stand for any card, as the joker does. It is written `2C=JH`."""

from collections.abc import Generator

from tablegame import Variant, cards, hookimpl

plugin = Variant(
    "deuces-wild", extends="rami", title="Deuces wild", summary="A 2 may stand for any card"
)


@hookimpl
def wild_cards() -> list[str]:
    """A 2 can still be laid as itself."""
    return [f"2{suit}" for suit in cards.SUITS]


@hookimpl(wrapper=True)
def jokers_per_meld() -> Generator[None, int, int]:
    """No meld has more than two wild cards."""
    return min((yield), 2)
