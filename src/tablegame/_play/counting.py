"""Counting a state's cards against its pack."""

from collections import Counter
from collections.abc import Callable
from operator import attrgetter, le
from typing import Any

from tablegame._model.piles import cards_in_play
from tablegame._model.setup import Setup
from tablegame._model.state import State


def extra_card(state: State) -> tuple[Any, int, int] | None:
    """A card that the piles have more often than the pack does, with both those numbers."""
    pack, lying = state.setup.table(counted_pack), Counter(cards_in_play(state))
    if all(map(le, lying.values(), map(pack.__getitem__, lying))):
        return None
    return next((card, count, pack[card]) for card, count in lying.items() if count > pack[card])


def counted_pack(setup: Setup) -> Counter[Any]:
    """How many copies the pack has of each card."""
    return Counter(setup.pack)


def stored_piles(setup: Setup) -> Callable[[State], object]:
    """What gives all the cards of a state, for comparing it with another."""
    state = setup.ask("start", setup)
    names = {pile.name if hasattr(state, pile.name) else "memory" for pile in setup.piles}
    return attrgetter("setup", *sorted(names))
