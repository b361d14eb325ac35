"""Playing cards. A card is its name: `"AS"`, `"10H"`, `"JK"`, or a bare rank such as `"Q"`."""

from tablegame._words.courts import read, show

__all__ = ["JOKER", "PACK", "RANKS", "SUITS", "rank", "read", "show", "suit"]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
JOKER = "JK"
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)


def rank(card: str) -> str:
    """A card's rank: `"10"` for `"10H"`. A joker's is `"JK"`."""
    return card[:-1] if suit(card) else card


def suit(card: str) -> str:
    """A card's suit: `"H"` for `"10H"`. A joker or a bare rank has `""`."""
    return card[-1] if card[-1:] in SUITS else ""
