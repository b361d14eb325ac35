"""A move's notation in a player's words: as a button's label, and as a clause."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from tablegame import cards
from tablegame._core.rules import Rules
from tablegame._model.moves import Move, fields_of_several, type_of
from tablegame._model.piles import OUT_OF_PLAY, Pile
from tablegame._play.move_words import (
    Word,
    clause_of,
    has_usual_notation,
    role_of,
    roles_of,
    words_in,
)
from tablegame._words.courts import PIPS
from tablegame._words.messages import Phrase, Translator
from tablegame._words.verbs import verb_in

_ALONE = {
    "pass": Phrase("{seat:name} passes"),
    "knock": Phrase("{seat:name} knocks"),
    "fold": Phrase("{seat:name} folds"),
    "stand": Phrase("{seat:name} stands"),
}
_WITH_WORDS = {
    "play": Phrase("{seat:name} plays {what}"),
    "bid": Phrase("{seat:name} bids {what}"),
    "name": Phrase("{seat:name} names {what}"),
    "choose": Phrase("{seat:name} chooses {what}"),
}


def kind_of(rules: Rules, notation: str) -> Any:
    """The class of a move that leaves its notation to the engine, or else `Move`."""
    verb, *texts = notation.split()
    kinds = (k for k in rules.due_text.moves if type_of(k) == verb and has_usual_notation(k))
    return next((kind for kind in kinds if words_in(kind, texts) is not None), Move)


def parts_of(rules: Rules, notation: str) -> tuple[str, list[Word]]:
    """A notation's verb and its other words. A `?` is a card that is kept secret."""
    verb, *texts = notation.split()
    words = words_in(kind_of(rules, notation), texts) or [Word(text, "other") for text in texts]
    has_cards = any(word.role == "card" for word in words)  # then no other field holds one
    return verb, [_with_its_role(rules, word, has_cards) for word in words if word.text != "None"]


def words_for(rules: Rules, name: str, values: Sequence[object]) -> list[Word]:
    """The values of a memory as words. Its name says what they are, as a field's does."""
    words = (Word(str(value), "suit" if value in [*PIPS] else role_of(name)) for value in values)
    return [_with_its_role(rules, word, False) for word in words]


def _with_its_role(rules: Rules, word: Word, has_cards: bool) -> Word:
    """A word that is plainly a card or a pile is one, whatever its field is called."""
    is_a_card = word.role == "other" and not has_cards and word.text in rules.setup.pack
    if word.text == "?" or is_a_card:
        return word._replace(role="card")
    if word.role in ("other", "pile"):
        is_a_pile = pile_named(rules, word.text, 0) is not OUT_OF_PLAY
        return word._replace(role="pile" if is_a_pile else "other")
    return word


def pile_named(rules: Rules, name: str, seat: int) -> Pile:
    """The pile that a word of a seat's move names, or else `OUT_OF_PLAY`."""
    pile = next((pile for pile in rules.piles if pile.name == name), OUT_OF_PLAY)
    return pile[seat] if pile.per_seat else pile


def spoken(words: Sequence[Word], say: Translator, *, briefly: bool = False) -> str:
    """Some words of a move. `briefly` is for a small button."""
    cards_of = [[*group] for (role, _), group in groupby(words, lambda w: w[1:]) if role == "card"]
    if len(cards_of) == 2 and len(cards_of[0]) == 1:  # a card is played on or for others
        what = spoken([word for word in words if word is not cards_of[0][0]], say)
        return say("{what} with {card}", what=what, card=spoken(cards_of[0], say))
    said, last = "", None
    for (role, _), group in groupby(words, lambda word: word[1:]):
        texts = [word.text for word in group]
        if "?" in texts:
            words_of_a_field = [say("{count} {count:card|cards}", count=len(texts))]
        else:
            words_of_a_field = [_spoken(Word(text, role), say, briefly) for text in texts]
        gap = " · " if last == role or ("?" in texts and last) else " "
        said, last = said + gap + (", " if role == "place" else " ").join(words_of_a_field), role
    return said.strip()


def _spoken(word: Word, say: Translator, briefly: bool) -> str:
    match word.role:
        case "card":
            return say("{card:faces}", card=word.text)
        case "suit" if word.text in PIPS:
            pip = PIPS[word.text] + "\ufe0e"
            return pip if briefly else f"{say('{suit:suit}', suit=word.text)} {pip}"
        case "rank":
            return cards.show(word.text, say.language)
        case "seat" if word.text.isdecimal():
            return say("{seat:name}", seat=int(word.text))
        case "place" if word.text.isdecimal():
            return say("card {number}", number=word.text)
    return {"True": say("yes"), "False": say("no")}.get(word.text) or say(
        word.text.replace("_", " ")
    )


def as_a_label(rules: Rules, notation: str, say: Translator) -> str:
    """What a move's button says."""
    verb, words = parts_of(rules, notation)
    if verb == "ask" and (asking := _asking(words)):
        return say("Ask {target:name} for {rank:rank}", **asking)
    if verb == "pass" and words:
        return say("Pass on {what}", what=spoken(words, say))
    label = f"{_verb(rules, notation, say)} {spoken(words, say)}".strip()
    return label[:1].upper() + label[1:]


def as_a_clause(rules: Rules, seat: int, notation: str, say: Translator) -> str:
    """What is said of a seat that has made a move."""
    (verb, words), kind = parts_of(rules, notation), kind_of(rules, notation)
    if clause_of(kind) and (facts := _facts(kind, words)) is not None:
        return say(kind.says, **{"player": seat, **facts})
    if verb == "ask" and (asking := _asking(words)):
        return say("{seat:name} asks {target:name} for {rank:rank}", seat=seat, **asking)
    what, said = spoken(words, say), _verb(rules, notation, say)
    if clause := (_WITH_WORDS if words else _ALONE).get(verb):
        return say(clause, seat=seat, what=what)
    if words and kind is not Move and say.language in (None, "en"):
        return f"{say('{seat:name}', seat=seat)} {_third_person(said)} {what}"
    return say("{seat:name} chooses “{answer}”", seat=seat, answer=f"{said} {what}".strip())


def _facts(kind: Any, words: Sequence[Word]) -> dict[str, Any] | None:
    """A move's fields and its `count` of cards, unless its mask has left out a field."""
    facts: dict[str, Any] = {name: [] for name in fields_of_several(kind)}
    for text, role, field in words:
        value = int(text) if text.isdecimal() and role not in ("card", "rank") else text
        facts[field] = [*facts[field], value] if field in facts else value
    is_whole = all(
        name in facts
        for name in re.findall(r"\{(\w+)", kind.says)
        if name not in ("player", "count")
    )
    is_hidden = any(word.text == "?" and roles_of(kind)[word.field] != "card" for word in words)
    count = sum(word.role == "card" for word in words)
    return {"count": count, **facts} if is_whole and not is_hidden else None


def _asking(words: Sequence[Word]) -> dict[str, object] | None:
    named = {word.role: word.text for word in words}
    if len(words) == 2 and named.keys() == {"seat", "rank"} and named["seat"].isdecimal():
        return {"target": int(named["seat"]), "rank": named["rank"]}
    return None


def _verb(rules: Rules, notation: str, say: Translator) -> str:
    """The verb of a class such as `TakeAll` is two words, unless a catalogue has it."""
    verb, kind = notation.split()[0], kind_of(rules, notation)
    if (local := verb_in(verb, say)) != verb or kind is Move:
        return local
    return re.sub(r"(?<=.)(?=[A-Z])", " ", kind.__name__).lower()


def _third_person(verb: str) -> str:
    first, space, rest = verb.partition(" ")
    first = re.sub(r"(?<=[^aeiou])y$", "ie", first)
    return f"{first}{'es' if first.endswith(('s', 'x', 'o', 'ch', 'sh')) else 's'}{space}{rest}"
