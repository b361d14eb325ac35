"""A move's notation in a player's words: as a button's label, and as a clause."""

from collections.abc import Sequence

from tablegame import cards
from tablegame._core.rules import Rules
from tablegame._model.moves import type_of
from tablegame._model.piles import pack_order
from tablegame._play.move_words import Word, has_usual_notation, role_of, words_in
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


def parts_of(rules: Rules, notation: str) -> tuple[str, list[Word]]:
    """A notation's verb and its other words. A `?` is a card."""
    verb, *texts = notation.split()
    kinds = (k for k in rules.due_text.moves if type_of(k) == verb and has_usual_notation(k))
    words = next(filter(None, (words_in(kind, texts) for kind in kinds)), None)
    pack = rules.setup.table(pack_order)
    return verb, [
        word._replace(role="card") if word.text == "?" or word.text in pack else word
        for word in words or [Word(text, "other") for text in texts]
        if word.text != "None"
    ]


def words_for(rules: Rules, name: str, values: Sequence[object]) -> list[Word]:
    """The values of a memory as words. Its name says what they are, as a field's does."""
    pack, words = rules.setup.table(pack_order), []
    for text in map(str, values):
        role = "card" if text in pack else "suit" if text in PIPS else role_of(name)
        words.append(Word(text, role))
    return words


def spoken(words: Sequence[Word], say: Translator, *, briefly: bool = False) -> str:
    """Some words of a move. `briefly` is for a small button."""
    return " ".join(_spoken(word, say, briefly) for word in words)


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
    return {"True": say("yes"), "False": say("no")}.get(word.text) or say(word.text)


def as_a_label(rules: Rules, notation: str, say: Translator) -> str:
    """What a move's button says."""
    verb, words = parts_of(rules, notation)
    if verb == "ask" and (asking := _asking(words)):
        return say("Ask {target:name} for {rank:rank}", **asking)
    if verb == "pass" and words:
        return say("Pass on {what}", what=spoken(words, say))
    label = f"{_verb(rules, verb, say)} {spoken(words, say)}".strip()
    return label[:1].upper() + label[1:]


def as_a_clause(rules: Rules, seat: int, notation: str, say: Translator) -> str:
    """What is said of a seat that has made a move."""
    verb, words = parts_of(rules, notation)
    if verb == "ask" and (asking := _asking(words)):
        return say("{seat:name} asks {target:name} for {rank:rank}", seat=seat, **asking)
    if clause := (_WITH_WORDS if words else _ALONE).get(verb):
        return say(clause, seat=seat, what=spoken(words, say))
    answer = f"{_verb(rules, verb, say)} {spoken(words, say)}".strip()
    return say("{seat:name} chooses “{answer}”", seat=seat, answer=answer)


def _asking(words: Sequence[Word]) -> dict[str, object] | None:
    named = {word.role: word.text for word in words}
    if len(words) == 2 and named.keys() == {"seat", "rank"} and named["seat"].isdecimal():
        return {"target": int(named["seat"]), "rank": named["rank"]}
    return None


def _verb(rules: Rules, verb: str, say: Translator) -> str:
    """The verb of a class such as `TakeAll` is two words, unless a catalogue has it."""
    if (local := verb_in(verb, say)) != verb:
        return local
    name = next((k.__name__ for k in rules.due_text.moves if type_of(k) == verb), verb)
    return "".join(f" {letter.lower()}" if letter.isupper() else letter for letter in name).strip()
