"""A typed position may have `?` for a card in any pile."""

from collections.abc import Iterator
from typing import Any

from tablegame import cards
from tablegame._core.log import Opening
from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._model.piles import places_of
from tablegame._records.deals.entries import Faces, Piles
from tablegame._words.courts import UNKNOWN
from tablegame.dealing import unlisted


def has_some(position: Data) -> bool:
    """Whether a position has a `?` in a list."""
    return any(UNKNOWN in _words(value) for value in position.values() if isinstance(value, list))


def seats_in(position: Data) -> int | None:
    """How many hands a position has."""
    hands = _value(position, "hands")
    return len(hands) if isinstance(hands, list) else None


def filled_in(position: Data, listed: Data, rules: Rules, language: str | None) -> Data:
    """The position with a spare card for each `?`. `listed` is the same in plain notation."""
    pack = rules.setup.pack if rules.piles else ()
    words = [
        w.partition("=")[0].upper() for p in rules.piles for w in _words(_value(listed, p.name))
    ]
    in_use = [word if word in pack else cards.rank(word) for word in words]
    spare = (cards.show(card, language) for card in unlisted(pack, in_use))

    def filled(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(filled, value)]
        return next(spare, value) if value == UNKNOWN else value

    names = {pile.name for pile in rules.piles}
    return {key: filled(v) if key.lower() in names else v for key, v in position.items()}


def piles_of(opening: Opening, position: Data) -> Piles | None:
    """The cards of an opening, with `None` where its typed position has a `?`."""
    piles: list[tuple[Any, Faces]] = []
    for pile in places_of(opening.state) if opening.from_position else ():
        typed, lying = _value(position, pile.name), pile.get(opening.state)
        if pile.index is not None and isinstance(typed, list):
            typed = [*typed[pile.index :], None][0]
        words = [*_words(typed)]
        if UNKNOWN not in words or len(words) != len(lying):
            piles.append((pile, lying))
        elif pile.is_sorted:
            piles.append((pile, _in_a_hand(words, lying)))
        else:
            is_top_last = pile.index is None and lying != pile.stored(opening.state)
            pairs = zip(words[::-1] if is_top_last else words, lying, strict=True)
            piles.append((pile, tuple(None if word == UNKNOWN else card for word, card in pairs)))
    return piles if any(faces for _, faces in piles) else None


def _in_a_hand(words: list[str], hand: tuple[str, ...]) -> Faces:
    known = [word if word in hand else cards.rank(word) for word in map(str.upper, words)]
    return tuple(card if card in hand else None for card in known)


def _value(position: Data, name: str) -> Any:
    return next((value for key, value in position.items() if key.lower() == name), None)


def _words(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _words(item)
    elif isinstance(value, str):
        yield value
