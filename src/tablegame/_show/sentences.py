"""A feed entry's clauses, for a game with piles that has no `narrate` of its own."""

from collections.abc import Sequence

from tablegame import dealing
from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._model.piles import OUT_OF_PLAY
from tablegame._play.card_words import in_words
from tablegame._play.move_words import Word, clause_of
from tablegame._show import verbs
from tablegame._words.messages import Translator

# What these do is clearer from where the cards go.
_TAKING, _GIVING = ("draw", "take", "hit"), ("pass", "give", "discard", "swap", "put", "lay")


def clauses(rules: Rules, entry: Data, say: Translator) -> list[str]:
    """What the seat chose, and each effect that this doesn't say already."""
    effects = [effect for effect in entry["effects"] if _in_words(effect, say)]
    told = [_in_words(effect, say) for effect in effects]
    if entry["kind"] == "chance":
        shuffled = (in_words(pile) for pile in rules.piles if pile.name == entry["name"])
        return [*(say("{pile} is shuffled", pile=pile) for pile in shuffled), *told]
    if _is_told_by_its_cards(rules, entry, effects):
        return told
    repeats = _repeats(verbs.parts_of(rules, entry["move"])[1], effects)
    told = [clause for number, clause in enumerate(told) if number not in repeats]
    told.insert(
        min(repeats, default=0), verbs.as_a_clause(rules, entry["seat"], entry["move"], say)
    )
    return told


def _is_told_by_its_cards(rules: Rules, entry: Data, effects: Sequence[Data]) -> bool:
    (verb, words), first = verbs.parts_of(rules, entry["move"]), effects[0] if effects else {}
    if clause_of(verbs.kind_of(rules, entry["move"])) or verb not in _TAKING + _GIVING * bool(
        words
    ):
        return False
    is_theirs = first.get("type") == "renewed" or (
        first.get("type") in ("transfer", "gathered")
        and entry["seat"] in (first["seat"], first.get("to_index"))
    )
    is_theirs = is_theirs and (
        first["type"] != "transfer" or "hands" in (first["from"], first["to"])
    )
    return is_theirs and all(word.role in ("card", "pile", "place", "seat") for word in words)


def _repeats(words: Sequence[Word], effects: Sequence[Data]) -> list[int]:
    """The number of the first transfer of each card that a move has named."""
    named, found = [word.text for word in words if word.role == "card"], []
    for number, effect in enumerate(effects):
        if effect["type"] == "transfer":
            moved = [*map(str, effect["cards"] or ["?"] * effect["count"])]
            if all(moved.count(card) <= named.count(card) for card in moved):
                named = [*dealing.without(named, moved)]
                found.append(number)
    return found


def _in_words(effect: Data, say: Translator) -> str:
    """An effect's clause, if it has one. Cards that nobody has held or seen go out unsaid."""
    text, kind = str(effect.get("text") or ""), effect.get("type")
    if kind == "transfer" and effect["to"] == OUT_OF_PLAY.name and effect["seat"] is None:
        return text if effect["cards"] else ""
    if kind == "round_ends":
        return text or say("the round is over")
    if kind != "scores" or say("{seat:name}", **effect) in text:
        return text
    scored = "{seat:name} gets {points} {points:point|points} ({text})"
    return say(scored, **effect) if effect["points"] else ""
