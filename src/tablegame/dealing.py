"""What card games have in common: the lot, dealing round the table, and counting a pack."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tablegame._model.chance import Chance
from tablegame._model.errors import card_too_many

__all__ = ["check_pack", "clockwise", "deal", "lot", "unlisted", "without"]

Cards = tuple[str, ...]


def lot(players: int) -> Chance:
    """The question for chance, named `dealer`, whose one value is the seat that deals first."""
    return Chance.pick("dealer", range(players))


def clockwise(first: int, players: int) -> tuple[int, ...]:
    """Every seat in turn from `first`, which wraps round: `dealer + 1` is always valid."""
    first %= players
    return (*range(first, players), *range(first))


def deal(cards: Sequence[str], size: int, seats: Sequence[int]) -> tuple[dict[int, Cards], Cards]:
    """Deal `size` cards to each of `seats`, one at a time and in that order.

    Returns each seat's hand, and the cards that are left. Raises `ValueError` if there are too few.
    """
    dealt = size * len(seats)
    if dealt > len(cards):
        raise ValueError(f"{len(cards)} cards are too few to deal {size} to {len(seats)} seats")
    hands = {seat: tuple(cards[place : dealt : len(seats)]) for place, seat in enumerate(seats)}
    return hands, tuple(cards[dealt:])


def without(cards: Iterable[str], taken: Iterable[str]) -> Cards:
    """The cards less one copy of each that is `taken`. Raises `ValueError` if one isn't there."""
    left = list(cards)
    for card in taken:
        if card not in left:
            raise ValueError(f"there is no {card} to give up")
        left.remove(card)
    return tuple(left)


def unlisted(pack: Iterable[str], *places: Iterable[str]) -> list[str]:
    """The cards of a pack that are in none of these places, counting copies."""
    left = Counter(pack)
    for cards in places:
        left.subtract(cards)
    return list(left.elements())


def check_pack(pack: Sequence[str], *places: Iterable[str]) -> None:
    """Raise `SetupError` if a position has a card in these places more often than its pack does."""
    listed = Counter(card for cards in places for card in cards)
    for card in listed - Counter(pack):
        raise card_too_many(card, listed[card], pack.count(card))
