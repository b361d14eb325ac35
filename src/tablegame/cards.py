"""Playing cards. A card is its name: `"AS"`, `"10H"`, `"JK"`, or a bare rank such as `"Q"`."""

from collections.abc import Iterable
from functools import lru_cache

from tablegame._model.errors import checked_language
from tablegame._words import courts
from tablegame._words.courts import UNKNOWN

__all__ = [
    "ACES_HIGH",
    "JOKER",
    "PACK",
    "RANKS",
    "SUITS",
    "UNKNOWN",
    "pack",
    "rank",
    "read",
    "show",
    "suit",
]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACES_HIGH = (*RANKS[1:], "A")
SUITS = ("C", "D", "H", "S")
JOKER = "JK"


def pack(ranks: Iterable[str] = RANKS, suits: Iterable[str] = SUITS) -> tuple[str, ...]:
    """The cards of these ranks and suits, suit by suit: `pack(suits="H")` has the hearts."""
    return _pack(tuple(ranks.split() if isinstance(ranks, str) else ranks), tuple(suits))


@lru_cache(256)
def _pack(ranks: tuple[str, ...], suits: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([rank + suit for suit in suits for rank in ranks])


PACK = pack()


@lru_cache(1024)
def rank(card: str) -> str:
    """A card's rank: `"10"` for `"10H"`. A joker's is `"JK"`."""
    return card[:-1] if suit(card) else card


@lru_cache(1024)
def suit(card: str) -> str:
    """A card's suit: `"H"` for `"10H"`. A joker or a bare rank has `""`."""
    return card[-1] if card[-1:] in SUITS else ""


def read(text: str, language: str | None = None) -> str:
    """Put typed cards into notation: `V♥` in the language `"fr"` is `JH`."""
    return courts.read(text, checked_language(language))


def show(text: str, language: str | None = None) -> str:
    """Put the cards in notation into a language: `QH` is `DH` in `"fr"` and `VH` in `"nl"`."""
    return courts.show(text, checked_language(language))
