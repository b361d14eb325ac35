"""A feed entry's clauses, for a game with piles that has no `narrate` of its own."""

from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._play.card_words import in_words
from tablegame._show import verbs
from tablegame._words.messages import Translator

_TOLD_BY_ITS_CARDS = "draw", "take", "hit"


def clauses(rules: Rules, entry: Data, say: Translator) -> list[str]:
    """What the seat chose, unless its cards say it all, and then each effect."""
    told = [clause for effect in entry["effects"] if (clause := effect_in_words(effect, say))]
    if entry["kind"] == "chance":
        for pile in rules.setup.piles:
            if pile.name == entry["name"]:
                return [say("{pile} is shuffled", pile=in_words(pile)), *told]
        return told
    if _is_told_by_its_cards(rules, entry):
        return told
    return [verbs.as_a_clause(rules, entry["seat"], entry["move"], say), *told]


def _is_told_by_its_cards(rules: Rules, entry: Data) -> bool:
    verb, words = verbs.parts_of(rules, entry["move"])
    first: Data = next((effect for effect in entry["effects"] if effect.get("text")), {})
    if first.get("type") not in ("transfer", "shown", "renewed", "gathered"):
        return False
    return all(word.role == "card" for word in words) if words else verb in _TOLD_BY_ITS_CARDS


def effect_in_words(effect: Data, say: Translator) -> str:
    """An effect's clause, if it has one."""
    text = str(effect.get("text") or "")
    if effect.get("type") == "round_ends":
        return text or say("the round is over")
    if effect.get("type") != "scores" or say("{seat:name}", **effect) in text:
        return text
    if not effect["points"]:
        return ""
    return say("{seat:name} gets {points} {points:point|points} ({text})", **effect)
