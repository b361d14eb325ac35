"""Other spellings of cards: `TC`, `H8`, `queen of hearts`, `hartenvrouw`, `joker`.

In another game such words may mean other things, so they are tried only on what can't be read as
it stands.
"""

import re
from collections.abc import Callable
from functools import partial

from tablegame._words import courts

_RANK_WORDS = {
    "A": "ace as aas",
    "2": "two deuce deux twee",
    "3": "three trois drie",
    "4": "four quatre vier",
    "5": "five cinq vijf",
    "6": "six zes",
    "7": "seven sept zeven",
    "8": "eight huit acht",
    "9": "nine neuf negen",
    "10": "ten dix tien t",
    "J": "jack knave valet boer",
    "Q": "queen dame vrouw",
    "K": "king roi heer koning",
}
_SUIT_WORDS = {
    "C": "clubs club trèfle trefle trèfles klaveren klaver",
    "D": "diamonds diamond carreau carreaux ruiten",
    "H": "hearts heart cœur coeur cœurs coeurs harten",
    "S": "spades spade pique piques schoppen",
}
_RANKS = {word: rank for rank, words in _RANK_WORDS.items() for word in words.split()}
_RANKS_AND_DIGITS = {**_RANKS, "0": "10", "1": "A"}
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_RANK = rf"(?P<rank>{'|'.join(_RANKS)}|10|[0-9AJQKVDRBH])"
_SUIT = rf"(?P<suit>{'|'.join(_SUITS)})"
_LETTER = "(?P<suit>[CDHS])"
_FORMS = [  # slow to compile, so that is left until a card needs respelling
    rf"(?i)(?<![\w-])(?:{form})(?![\w-])"
    for form in (
        rf"{_RANK}(?: of| de)?[ _-]?{_SUIT}",
        rf"{_SUIT}[ _-]?{_RANK}",
        rf"{_RANK}[ _-]?{_LETTER}",
        rf"(?P<rank>{'|'.join(word for word in _RANKS if word != 'as')})(?P<suit>)",
    )
]
_LETTER_FIRST = rf"(?<![\w-]){_LETTER}(?i:{_RANK})(?![\w-])"
_JOKER = re.compile(r"(?i)\b(?:jokers?|jok|jkr|jo)\b|[🃏🂿🃟]")
_GLYPH = re.compile("[\U0001f0a1-\U0001f0de]")
_GLYPH_RANKS = dict(zip([*range(1, 12), 13, 14], _RANK_WORDS, strict=True))  # 12 is a knight
_LEADING_ONE = re.compile(r"^((?i:give |discard )(?=1$)|(?=1 ))1")
_SUITED = re.compile(r"\b(10|[2-9AJQK])[CDHS]\b", re.IGNORECASE)


def rank_in(word: str) -> str | None:
    """The rank that a word in lower case names, perhaps in the plural: `7` for `sevens`."""
    stems = word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("en")
    numbers = (stem for stem in stems if stem.isdecimal() and stem in _RANK_WORDS)
    return next((_RANKS[stem] for stem in stems if stem in _RANKS), next(numbers, None))


def suit_in(word: str) -> str | None:
    """The suit that a word in lower case names: `H` for `h`, `hearts` or `cœur`."""
    return word.upper() if word.upper() in _SUIT_WORDS else _SUITS.get(word)


def respellers(language: str | None) -> list[Callable[[str], str]]:
    """Ways to put a text's cards into notation, the safest first.

    A suit's letter before a rank may also be a square, as `c8` is, so capitals are tried alone
    first. The last way drops the suits, for a game that has none.
    """
    forms = [*map(re.compile, _FORMS)]
    capitals_first = partial(_respelt, language, [*forms, re.compile(_LETTER_FIRST)])
    return [
        partial(_respelt, language, forms),
        capitals_first,
        partial(_respelt, language, [*forms, re.compile(_LETTER_FIRST, re.IGNORECASE)]),
        lambda text: _SUITED.sub(r"\1", capitals_first(text)),
    ]


def respellings(text: str, language: str | None, *, keeps_suits: bool = False) -> list[str]:
    """What each of the `respellers` makes of a text, without repeats or the plain reading."""
    ways = respellers(language)[: -1 if keeps_suits else None]
    found = dict.fromkeys([courts.read(text), *(way(text) for way in ways)])
    return list(found)[1:]


def _respelt(language: str | None, forms: list[re.Pattern[str]], text: str) -> str:
    def card(found: re.Match[str]) -> str:
        rank, suit = found["rank"].lower(), found["suit"].lower()
        rank = _RANKS_AND_DIGITS.get(rank, rank.upper())
        return rank + _SUITS.get(suit, suit.upper())

    text = _GLYPH.sub(_from_glyph, _JOKER.sub("JK", courts.read(text)))
    for form in forms:
        text = form.sub(card, text)
    return courts.read(_LEADING_ONE.sub(r"\1A", text), language)


def _from_glyph(found: re.Match[str]) -> str:
    suit, rank = divmod(ord(found[0]) - 0x1F0A0, 16)
    return f" {_GLYPH_RANKS[rank]}{'SHDC'[suit]} " if rank in _GLYPH_RANKS else found[0]
