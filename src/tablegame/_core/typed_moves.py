"""Reading a move as people type it, for a game with piles that has no `parse_move` of its own.

The verb may be left out, or be in any language. Several cards come in any order, a card may be just
its rank, a suit may be a word or a symbol, and a seat may be its player's name.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tablegame import cards
from tablegame._core.rules import Rules
from tablegame._model.moves import Move, type_of
from tablegame._model.piles import places_of
from tablegame._model.refusals import Refusal
from tablegame._model.state import State
from tablegame._play.move_words import (
    Word,
    has_usual_notation,
    move_of,
    roles_of,
    words_in,
    words_of,
)
from tablegame._play.questions import untimely_for
from tablegame._words.courts import LANGUAGES
from tablegame._words.spellings import rank_in, suit_in
from tablegame._words.verbs import verb_in
from tablegame._words.wording import folded

_MOST_NAMED = 8
_SUIT_ALONE = re.compile(r"(\S{3}|\w[cdhs♣♦♥♠]) ([♣♦♥♠])(?!\S)")
_SMALL_WORDS = {
    "en": "for to of on with from the and an",
    "fr": "à de sur avec et un une des",
    "nl": "aan om op met naar en een",
}
_FILLERS = {word for words in _SMALL_WORDS.values() for word in words.split()}


def read(
    rules: Rules, state: State, seat: int, candidates: Sequence[Move], text: str
) -> list[Move] | Refusal | None:
    """The candidates that a text means, or a refusal if it is a move but none of those."""
    texts = text.replace(",", " ").split()
    readings = [*_readings(rules, texts)] or [
        *_readings(rules, [t for t in texts if t not in _FILLERS])
    ]
    meant: list[Move] = []
    for kind, words, has_verb in readings:
        if not (untimely_for(state, kind) and len(readings) > 1):
            listed = {move: [*words_of(move)] for move in candidates if type(move) is kind}
            whole = [move for move, own in listed.items() if _are_alike(words, own)]
            begun = [move for move, own in listed.items() if _begins(words, own)]
            is_enough = has_verb and (not words or begun[1:]) and len(begun) <= _MOST_NAMED
            meant += whole or (begun if is_enough else [])
    for kind, words, _ in () if meant else readings:  # its cards may have come in another order
        unnamed = [word._replace(field="") if word.role == "card" else word for word in words]
        for move in (move for move in candidates if type(move) is kind):
            own = [w._replace(field="") if w.role == "card" else w for w in words_of(move)]
            meant += [move] if _are_alike(unnamed, own) else []
    if meant:
        return meant
    for kind, words, has_verb in sorted(
        readings, key=lambda one: bool(untimely_for(state, one[0]))
    ):
        if has_verb or (words and all(word.role == "card" for word in words)):
            return untimely_for(state, kind) or _refusal(rules, state, seat, kind, words)
    return None


def in_notations_words(text: str, names: Sequence[str]) -> str:
    """A text with a seat's number for each player's name, and a letter for a lone suit symbol."""
    text = re.sub(r" for a (?=\S)", " for ", folded(text))
    text = _SUIT_ALONE.sub(lambda found: f"{found[1]} {cards.read(found[2])}", text)
    for seat, name in sorted(enumerate(map(folded, names)), key=lambda pair: -len(pair[1])):
        text = re.sub(rf"(?<!\S){re.escape(name)}(?![^\s,])", str(seat), text)
    return text


def objection(
    rules: Rules, state: State, seat: int, kind: Any, words: Sequence[Word]
) -> Refusal | None:
    """What a validator says of a move that isn't listed. One that doesn't expect it may fail."""
    with suppress(Exception):
        return rules.veto(state, seat, move_of(kind, words, rules.setup.pack))
    return None


def _readings(rules: Rules, texts: list[str]) -> Iterator[tuple[Any, list[Word], bool]]:
    """Each class of move that the words fit, with those words, and whether its verb was typed."""
    kinds: list[Any] = [*filter(has_usual_notation, rules.due_text.moves)]
    if texts[1:] and "".join(texts[:2]) in map(type_of, kinds):  # `take all` for `TakeAll`
        texts = ["".join(texts[:2]), *texts[2:]]
    meant = [kind for kind in kinds if texts[:1] == [type_of(kind)]]
    meant = meant or [kind for kind in kinds if texts and texts[0] in _verbs(rules, type_of(kind))]
    for kind in meant or kinds:
        rest = texts[1:] if meant else texts
        is_a_draw = bool(meant) and not roles_of(kind) and rest == ["stock"]
        words = words_in(kind, [] if is_a_draw else rest)
        spelt = [word._replace(text=_spelt(rules, kind, word)) for word in words or ()]
        if words is not None and all(word.text for word in spelt):
            yield kind, spelt, bool(meant)


@lru_cache(256)
def _verbs(rules: Rules, verb: str) -> set[str]:
    """A verb in each language, also without the ending of its infinitive."""
    said = (verb_in(verb, rules.setup.translator(one)) for one in LANGUAGES)
    return {word.lower()[:end] for word in said for end in (None, -1, -2, -3) if word[2:end]}


def _spelt(rules: Rules, kind: Any, word: Word) -> str:
    """A word as notation has it, or nothing if it can't be what its field holds."""
    text, (in_the_pack, ranks) = word.text, rules.kept(_spellings)
    match word.role:
        case "card":
            return in_the_pack.get(text) or ranks.get(text, "")
        case "suit":
            return suit_in(text) or text
        case "rank" if text in in_the_pack and "card" in roles_of(kind).values():
            return ranks.get(text, "")  # `AS` is a card here, and not the French for an ace
        case "rank":
            return ranks.get(text) or rank_in(text) or ""
        case "seat" | "place":
            return text if text.isdecimal() else ""
    return "" if text in _FILLERS else text


def _spellings(rules: Rules) -> tuple[dict[str, str], dict[str, str]]:
    """Each card and each rank of the pack, by its name in lower case."""
    pack = [*map(str, rules.setup.pack)]
    return {card.lower(): card for card in pack}, {r.lower(): r for r in map(cards.rank, pack)}


def _are_alike(typed: Sequence[Word], own: Sequence[Word]) -> bool:
    """Whether each word that was typed is one of the move's, in the same field."""
    left = [*own]
    for word in sorted(typed, key=lambda word: not cards.suit(word.text)):
        same = (one for one in left if one.field == word.field and _is_meant(word, one))
        if (found := next(same, None)) is None:
            return False
        left.remove(found)
    return not left


def _begins(typed: Sequence[Word], own: Sequence[Word]) -> bool:
    """Whether a move has the words that were typed, and then only words of other fields."""
    rest = {word.field for word in own[len(typed) :]}
    is_alike = len(own) > len(typed) and all(map(_is_meant, typed, own))
    return is_alike and rest.isdisjoint(word.field for word in typed)


def _is_meant(typed: Word, own: Word) -> bool:
    is_its_rank = own.role == "card" and typed.text == cards.rank(own.text)
    return is_its_rank or typed.text.lower() == own.text.lower()


def _refusal(rules: Rules, state: State, seat: int, kind: Any, words: list[Word]) -> Refusal:
    places = (place for place in places_of(state) if place.is_seen_by(seat) and place.mark)
    in_reach = {str(card) for place in places for card in place.get(state)}
    in_reach |= {cards.rank(card) for card in in_reach}
    for word in words:
        if word.role == "card" and word.text not in in_reach:
            is_first = word.field == next(one.field for one in words if one.role == "card")
            problem = "you don't hold {card:faces}" if is_first else "{card:faces} isn't there"
            return Refusal("card_not_held", problem, {"card": word.text})
    legal = rules.legal_moves(state, seat)
    typed = " ".join([type_of(kind), *(word.text[:20] for word in words[:_MOST_NAMED])])
    texts = {type_of(kind), *(word.text.lower() for word in words)}
    nearest = max(map(str, legal), key=lambda move: len(texts.intersection(move.lower().split())))
    facts = {"move": typed, "example": nearest}
    problem = "the rules don't allow {move:cards} here; one move is {example:cards}"
    listed = (move for move in rules.candidates(state, seat) if type(move) is kind)
    known = {word.text.lower() for move in listed for word in words_of(move)}
    is_known = all(word.role != "other" or word.text in known for word in words)
    refusal = objection(rules, state, seat, kind, words) if is_known else None
    return refusal or Refusal("not_allowed", problem, facts)
