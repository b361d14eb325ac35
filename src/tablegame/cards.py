"""Playing cards. A card is its name: `"AS"`, `"10H"`, `"JK"`, or a bare rank such as `"Q"`."""

import re

from tablegame._model.errors import UsageError
from tablegame._model.wording import tidy, unknown

__all__ = ["JOKER", "PACK", "RANKS", "SUITS", "rank", "read", "show", "suit"]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
JOKER = "JK"
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)

_COURTS = {"en": "JQK", "fr": "VDR", "nl": "BVH"}
_SYMBOLS = str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS")
_GAP = re.compile(r" (?=[♣♧♦♢♥♡❤♠♤](?!\w))")
_ENGLISH_COURT = re.compile(r"\b[JQK](?=[CDHS]?\b)")
_ANY_COURT = re.compile(r"\b[VDRBH](?=[CDHS]?\b)", re.IGNORECASE)


def rank(card: str) -> str:
    """A card's rank: `"10"` for `"10H"`. A joker's is `"JK"`."""
    return card[:-1] if suit(card) else card


def suit(card: str) -> str:
    """A card's suit: `"H"` for `"10H"`. A joker or a bare rank has `""`."""
    return card[-1] if card[-1:] in SUITS else ""


def read(text: str, language: str | None = None) -> str:
    """Put typed cards into notation: `V♥` in the language `"fr"` is `JH`."""
    text = tidy(text)
    if not text.isascii():
        text = _GAP.sub("", text).translate(_SYMBOLS)
    if language is None:
        return text
    english = dict(zip(_courts(language), "JQK", strict=True))
    return _ANY_COURT.sub(lambda found: english.get(found[0].upper(), found[0]), text)


def show(text: str, language: str | None = None) -> str:
    """Put the cards in a text into a language: `QH` is `DH` in `"fr"` and `VH` in `"nl"`."""
    if language is None:
        return text
    local = dict(zip("JQK", _courts(language), strict=True))
    return _ENGLISH_COURT.sub(lambda found: local[found[0]], text)


def _courts(language: str) -> str:
    if not isinstance(language, str) or language not in _COURTS:
        raise UsageError(unknown("language", language, _COURTS))
    return _COURTS[language]
