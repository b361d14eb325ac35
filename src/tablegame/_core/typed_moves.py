"""Reading a move as people type it, for a game with piles that has no `parse_move` of its own.

The verb may be left out, or be in any language. Cards come in any order, a suit may be a word or a
symbol, and a seat may be its player's name.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tablegame import cards
from tablegame._core.rules import Rules
from tablegame._model.moves import Move, type_of
from tablegame._model.piles import places_of
from tablegame._model.refusals import Refusal
from tablegame._model.state import State
from tablegame._play.move_words import Word, has_usual_notation, words_in, words_of
from tablegame._words.courts import LANGUAGES
from tablegame._words.spellings import rank_in, suit_in
from tablegame._words.verbs import verb_in
from tablegame._words.wording import folded

_MOST_NAMED = 8
_FILLERS = frozenset("for to of and an à de et un une des aan om en een".split())  # noqa: SIM905


def read(
    rules: Rules, state: State, seat: int, candidates: Sequence[Move], text: str
) -> list[Move] | Refusal | None:
    """The candidates that a text means, or a refusal if it is a move but none of those."""
    readings = [*_readings(rules, [w for w in text.replace(",", " ").split() if w not in _FILLERS])]
    for kind, words, has_verb in readings:
        listed = {move: [*words_of(move)] for move in candidates if type(move) is kind}
        if same := [move for move, own in listed.items() if _key(own) == _key(words)]:
            return same
        longer = [move for move, own in listed.items() if _key(own[: len(words)]) == _key(words)]
        if (words or has_verb) and 1 < len(longer) <= _MOST_NAMED:
            return longer
    for kind, words, has_verb in readings:
        if has_verb or (words and all(word.role == "card" for word in words)):
            return _refusal(rules, state, seat, kind, words)
    return None


def with_seats_for_names(text: str, names: Sequence[str]) -> str:
    """A text with each player's name replaced by the seat's number."""
    text = re.sub(r" for a (?=\S)", " for ", folded(text))
    for seat, name in sorted(enumerate(map(folded, names)), key=lambda pair: -len(pair[1])):
        text = re.sub(rf"(?<!\S){re.escape(name)}(?![^\s,])", str(seat), text)
    return text


def _readings(rules: Rules, texts: list[str]) -> Iterator[tuple[type[Move], list[Word], bool]]:
    """Each class of move that the words fit, with those words, and whether its verb was typed."""
    kinds = [*filter(has_usual_notation, rules.due_text.moves)]
    meant = [kind for kind in kinds if texts[:1] == [type_of(kind)]]
    meant = meant or [kind for kind in kinds if texts and texts[0] in _verbs(rules, type_of(kind))]
    for kind in meant or kinds:
        words = words_in(kind, texts[1:] if meant else texts)
        spelt = [_spelt(rules, word) for word in words or ()]
        if words is not None and all(word.text for word in spelt):
            yield kind, spelt, bool(meant)


@lru_cache(256)
def _verbs(rules: Rules, verb: str) -> set[str]:
    """A verb in each language, also without the ending of its infinitive."""
    said = (verb_in(verb, rules.setup.translator(one)) for one in LANGUAGES)
    return {word.lower()[:end] for word in said for end in (None, -1, -2, -3) if word[2:end]}


def _spelt(rules: Rules, word: Word) -> Word:
    """A word as notation has it. Its text is empty if it can't be what its field holds."""
    text = word.text
    match word.role:
        case "card":
            text = rules.kept(_cards_in_lower_case).get(text, "")
        case "suit":
            text = suit_in(text) or text
        case "rank":
            ranks = {cards.rank(str(card)).lower() for card in rules.setup.pack}
            text = text.upper() if text in ranks else rank_in(text) or ""
        case "seat":
            text = text if text.isdecimal() else ""
    return word._replace(text=text)


def _cards_in_lower_case(rules: Rules) -> dict[str, str]:
    return {str(card).lower(): str(card) for card in rules.setup.pack}


def _key(words: Sequence[Word]) -> tuple[list[str], list[str]]:
    texts = [(word.in_any_order, word.text.lower()) for word in words]
    return [t for several, t in texts if not several], sorted(t for several, t in texts if several)


def _refusal(rules: Rules, state: State, seat: int, kind: type[Move], words: list[Word]) -> Refusal:
    places = (place for place in places_of(state) if place.is_seen_by(seat) and place.mark)
    in_reach = {
        str(card) for place in places if place.lies == "spread" for card in place.get(state)
    }
    for word in words:
        if word.role == "card" and word.text not in in_reach:
            return Refusal("card_not_held", "you don't hold {card:faces}", {"card": word.text})
    typed = " ".join([type_of(kind), *(word.text[:20] for word in words[:_MOST_NAMED])])
    facts = {"move": typed, "example": str(rules.legal_moves(state, seat)[0])}
    problem = "the rules don't allow {move:cards} here; one move is {example:cards}"
    return Refusal("not_allowed", problem, facts)
