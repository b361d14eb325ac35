"""Cards as people spell them. This is for notation only: in prose, a `J` may be a player."""

import re
from functools import lru_cache

from tablegame._words.wording import tidy

_COURTS = {"en": "JQK", "fr": "VDR", "nl": "BVH"}
UNKNOWN = "?"
"""What stands for a card that a record doesn't know."""
LANGUAGES = tuple(_COURTS)
_SYMBOLS = str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS")
PIPS = dict(zip("CDHS", "♣♦♥♠", strict=True))
_SUITED = re.compile(r"(?:10|[2-9AJQK])[CDHS]")
_GAP = re.compile(r" (?=[♣♧♦♢♥♡❤♠♤](?!\w))")
_SUIT_FIRST = re.compile(r"(?i)(?<!\w)([♣♧♦♢♥♡❤♠♤])( ?)(10|[1-9AJQKTVDRBH])\b")
_ENGLISH_COURT = re.compile(r"\b[JQK](?=[CDHS]?\b)")
_ANY_COURT = re.compile(r"\b[VDRBH](?=[CDHS]?\b)", re.IGNORECASE)


def read(text: str, language: str | None = None) -> str:
    """Typed cards in notation. The language must be known."""
    text = tidy(text)
    if not text.isascii():
        text = _GAP.sub("", _with_suits_last(text)).translate(_SYMBOLS)
    if language is None:
        return text
    english = dict(zip(_COURTS[language], "JQK", strict=True))
    return _ANY_COURT.sub(lambda found: english.get(found[0].upper(), found[0]), text)


def show(text: str, language: str | None = None) -> str:
    """The cards in notation, with a language's letters for the court cards."""
    if language is None:
        return text
    local = dict(zip("JQK", _COURTS[language], strict=True))
    return _ENGLISH_COURT.sub(lambda found: local[found[0]], text)


@lru_cache(1024)
def face(card: str, language: str | None) -> str:
    """A card as a person sees it: `QH` is `Q♥`, and in `"fr"` it is `D♥`."""
    shown = show(card, language)
    return shown[:-1] + PIPS[card[-1]] if _SUITED.fullmatch(card) else shown


def _with_suits_last(text: str) -> str:
    """Turn `♥8` into `8♥`.

    `♥ 8` is turned only if every suit has a rank after it, so `8 ♥ 9 ♥` is left alone.
    """
    all_first = len(_SUIT_FIRST.findall(text)) == sum(ord(c) in _SYMBOLS for c in text)
    return _SUIT_FIRST.sub(lambda m: m[3] + m[1] if all_first or not m[2] else m[0], text)
