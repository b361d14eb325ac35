"""The one comparison of piles, for a plugin that has changed a state without taking steps."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from tablegame._model.piles import OUT_OF_PLAY, Cards, Pile
from tablegame._model.state import State
from tablegame._model.steps import Step
from tablegame._play.card_steps import Transfer


@attrs.frozen
class Changed(Step):
    """In a trail, it stands where a state was changed directly, perhaps as part of a shuffle."""

    by_a_shuffle: bool = False

    def transfers(self, before: State, after: State) -> list[Transfer]:
        """Transfers that give the piles their new cards, though perhaps in another order."""
        changes = changed_piles(before, after)
        if not self.by_a_shuffle:
            return _matched(changes) if changes else []
        # Matching the cards would betray which of them have come back to the same pile.
        gathered = [Transfer(pile, OUT_OF_PLAY, old) for pile, old, _ in changes if old]
        return gathered + [Transfer(OUT_OF_PLAY, pile, new) for pile, _, new in changes if new]


def changed_piles(before: State, after: State) -> list[tuple[Pile, Cards, Cards]]:
    """Each pile that differs, with its old and its new cards."""
    changes = []
    for pile in before.setup.piles:
        if pile.stored(before) is not pile.stored(after):
            old = {place: place.get(before) for place in pile.places(before)}
            new = {place: place.get(after) for place in pile.places(after)}
            changes += [(place, old.get(place, ()), new.get(place, ())) for place in old | new]
    return [(place, old, new) for place, old, new in changes if old != new]


def _matched(changes: Sequence[tuple[Pile, Cards, Cards]]) -> list[Transfer]:
    sources: dict[Any, list[Pile]] = {}
    for pile, old, new in changes:
        for card in (Counter(old) - Counter(new)).elements():
            sources.setdefault(card, []).append(pile)
    moving: dict[tuple[Pile, Pile], list[Any]] = {}
    for pile, old, new in changes:
        for card in (Counter(new) - Counter(old)).elements():
            source = sources[card].pop() if sources.get(card) else OUT_OF_PLAY
            moving.setdefault((source, pile), []).append(card)
    for card, piles in sources.items():
        for pile in piles:
            moving.setdefault((pile, OUT_OF_PLAY), []).append(card)
    # They are sorted by pile, since the order in which they were found depends on the cards.
    return [Transfer(*piles, moving[piles]) for piles in sorted(moving, key=repr)]
