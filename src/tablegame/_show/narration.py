"""A feed entry as a sentence. It is made from the entry alone, so it can't tell more."""

from collections.abc import Sequence
from functools import lru_cache

from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._play.card_words import in_words
from tablegame._plugins import hookspecs
from tablegame._show import sentences
from tablegame._words.messages import Phrase, Translator, called
from tablegame._words.wording import printable

_BACK_TO_START = Phrase("every move is taken back")
_BACK_TO_EVENT = Phrase("the moves after event {to} are taken back")
_CHANCES = {
    "deal": Phrase("the cards are dealt"),
    "shuffle": Phrase("the cards are shuffled"),
    "dealer": Phrase("a lot picks the dealer"),
    "die": Phrase("the die is rolled"),
    "dice": Phrase("the dice are rolled"),
}


def sentence(
    rules: Rules, entry: Data, viewer: int | None, names: Sequence[str], say: Translator
) -> str:
    """What the plugins say of an entry whose effects are in the reader's language already."""
    if entry["kind"] == "end":
        clauses = [say("the game is ended: {reason}", reason=say(entry["reason"]))]
        clauses += [say("{seat:name} forfeits", seat=seat) for seat in entry["forfeit"]]
    elif entry["kind"] == "take_back":
        back = _BACK_TO_EVENT if entry["to"] else _BACK_TO_START
        clauses = [say(back, to=entry["to"])]
    else:
        try:
            told = rules.ask(hookspecs.narrate, rules.setup, entry, viewer, say)
        except Exception as error:
            raise rules.blame(error) from error
        if told is None and rules.leaves_to_the_engine(hookspecs.narrate):
            clauses = sentences.clauses(rules, entry, say) or [_by_default(rules, entry, say)]
        else:
            clauses = [*(told or [with_effects(_by_default(rules, entry, say), entry, say)])]
        if told and "question" in entry and not _is_told_by_its_cards(entry):
            clauses.insert(0, _by_default(rules, entry, say))
    return as_sentence(say("; ").join(clauses), _as_called(say, tuple(names)))


def answer_in_words(rules: Rules, notation: str, say: Translator) -> str:
    """An answer with its cards and squares as players say them. A catalogue may have its verb."""
    verb, *rest = notation.split()
    facts = {str(place): word for place, word in enumerate(rest)}
    with rules.blaming():
        worded = rules.ask(hookspecs.word_facts, rules.setup, facts, say) or facts
    return " ".join([say(verb), *(str(worded.get(key, word)) for key, word in facts.items())])


def with_its_verb(notation: str, say: Translator) -> str:
    """A notation that no plugin has words for, with the verb that a catalogue has for it."""
    verb, space, rest = notation.partition(" ")
    return say(verb) + space + rest


def _is_told_by_its_cards(entry: Data) -> bool:
    """Whether an answer's notation names cards, which its effects then tell."""
    moved = [str(card) for effect in entry["effects"] for card in _cards_in(effect)]
    return any(word == "?" or word in moved for word in entry["move"].split())


def _cards_in(effect: Data) -> list[object]:
    named = [effect.get(key) for key in ("card", "gave", "took")]
    return [*filter(None, named), *(effect.get("cards") or ())]


@lru_cache(256)
def _as_called(say: Translator, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(called(say, name) for name in names)


def as_sentence(text: str, names: Sequence[str] = ()) -> str:
    """Add a capital and a full stop. A player's name at the start keeps its own spelling."""
    if not text.startswith(tuple(names)):
        text = text[:1].upper() + text[1:]
    return printable(text if text.endswith((".", "!", "?")) else f"{text}.")


def _by_default(rules: Rules, entry: Data, say: Translator) -> str:
    """The default words for a move or a chance event that no plugin narrates."""
    if entry["kind"] == "chance":
        usual = _CHANCES.get(entry["name"])
        for pile in (pile for pile in rules.setup.piles if pile.per_seat):
            for own in (pile[seat] for seat in range(rules.setup.players)):
                if own.key == entry["name"]:
                    return say("chance shuffles {pile}", pile=in_words(own))
        return say(usual) if usual else say("chance decides the {name}", name=say(entry["name"]))
    seat, move = entry["seat"], entry["move"].removeprefix("play ")
    if "target" in entry:
        return say("{seat:name} chooses {target:name}", **entry)
    if "question" in entry:
        return say(
            "{seat:name} chooses “{answer}”",
            seat=seat,
            answer=answer_in_words(rules, entry["move"], say),
        )
    if move == entry["move"] and (word := move.split(" ")[0]).isalpha() and word.islower():
        return say("{seat:name} chooses “{move:cards}”", seat=seat, move=with_its_verb(move, say))
    return say("{seat:name} plays {move:cards}", seat=seat, move=move)


def with_effects(what: str, entry: Data, say: Translator) -> str:
    """Some words about an entry, and then the texts of its effects."""
    texts = [str(effect["text"]) for effect in entry["effects"] if effect.get("text")]
    return f"{what} ({say('; ').join(texts)})" if texts else what
