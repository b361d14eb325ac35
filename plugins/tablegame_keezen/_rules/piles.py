"""Where the cards lie, and who sees them."""

from collections.abc import Iterable
from typing import Any

from tablegame import Phrase, Pile, Setup
from tablegame_keezen._rules.fields import Gift
from tablegame_keezen._rules.settings import Settings


class _Discard(Pile):
    """The state has it with the top card last."""

    def get(self, state: Any) -> tuple[str, ...]:
        cards: tuple[str, ...] = state.discard
        return cards[::-1]

    def set(self, state: Any, cards: Iterable[str]) -> Any:
        return state.replace(discard=tuple(cards)[::-1])


def cards_in(gift: Gift | list[str]) -> tuple[str, ...]:
    """The cards of a gift, as a state or a view has it."""
    return () if gift is None else tuple(gift) if isinstance(gift, tuple | list) else (gift,)


def as_gift(settings: Settings, cards: Iterable[str]) -> Gift:
    """Cards as a state has a gift."""
    cards = tuple(cards)
    if len(cards) > settings.largest_gift:
        problem = Phrase("a gift has more cards than the {most} allowed")
        raise ValueError(problem.filled(most=settings.largest_gift))
    if not cards or settings.largest_gift == 1:
        return cards[0] if cards else None
    return cards if any(card is Pile.UNSEEN for card in cards) else settings.sorted_hand(cards)


class _Gifts(Pile):
    """The state has a `Gift` for each seat. Once they have arrived, it only names them."""

    @property
    def mark(self) -> str:
        return "pile:gift"

    def get(self, state: Any) -> tuple[str, ...]:
        return cards_in(state.gifts[self.index]) if state.phase == "give" else ()

    def set(self, state: Any, cards: Iterable[str]) -> Any:
        if state.phase != "give":
            return state
        gifts = [*state.gifts]
        gifts[self.index or 0] = as_gift(state.settings, cards)
        return state.replace(gifts=tuple(gifts))

    def emptied(self, state: Any) -> tuple[None, ...]:
        return (None,) * len(state.gifts)

    def sealed(self, state: Any, seat: int | None) -> tuple[Any, ...]:
        """A seat knows the gift that it gave, and the one that it has got."""
        if not any(state.gifts):
            return self.emptied(state)
        unseen = self.UNSEEN
        gifts = [(unseen,) * len(g) if type(g) is tuple else g and unseen for g in state.gifts]
        if seat is not None:
            giver = seat if state.phase == "give" else state.settings.giver[seat]
            gifts[seat], gifts[giver] = state.gifts[seat], state.gifts[giver]
        return tuple(gifts)

    def view(self, state: Any, seat: int | None) -> dict[str, Any]:
        gifts, has_got = state.gifts, seat is not None and state.phase != "give"
        return {
            "gave": None if seat is None else gifts[seat],
            "got": gifts[state.settings.giver[seat]] if has_got else None,
            "given": [gift is not None for gift in gifts],
        }


HANDS = Pile("hands", per_seat=True, seen_by="owner")
"""Each seat's hand is `HANDS[seat]`."""
STOCK = Pile("stock")
"""The cards for the deals to come, face down."""
DISCARD: Pile = _Discard("discard", seen_by="all", label="discard pile")
"""The cards that have been played since the shuffle, face up."""
GIFTS = _Gifts("gifts", per_seat=True, seen_by="owner", label="gift")


def pack(setup: Setup) -> tuple[str, ...]:
    """Every card, in the order of a hand."""
    return setup.table(Settings).pack
