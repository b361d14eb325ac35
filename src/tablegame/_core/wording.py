"""A plugin's effects as plain data, in one reader's words."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from tablegame._core.rules import Rules
from tablegame._data.guesses import put_unknown_last
from tablegame._data.plain import Data, to_plain
from tablegame._model.errors import PluginError
from tablegame._model.setup import Hook
from tablegame._model.steps import Step
from tablegame._play.masking import without_guesses
from tablegame._words.messages import Phrase, Translator
from tablegame._words.wording import Worded


def worded(
    rules: Rules, teller: Hook | Step, effects: Iterable[Mapping[str, Any]], say: Translator
) -> list[Data]:
    """The effects of a hook or a step. A `Phrase` can tell only what its own effect holds."""
    plain_effects = []
    if rules.has_guessed_dealer:
        effects = [effect for effect in effects if effect.get("type") != "dealer"]
    for effect in effects:
        plain_effects.append(plain := plain_answer(rules, teller, effect))
        for key in ("hand", "hands", "cards") if rules.has_guesses else ():
            put_unknown_last(plain.get(key))
        try:
            if isinstance(text := effect.get("text"), Worded):
                facts = text.facts
                if rules.has_guesses:
                    facts = {key: without_guesses(value) for key, value in facts.items()}
                plain["text"] = say(text.template, **facts)
            elif isinstance(text, str):
                plain["text"] = say(text, **plain) if isinstance(text, Phrase) else say(text)
            if "lines" in effect:
                plain["lines"] = _with_words(effect["lines"], say)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            problem = f"gave a Phrase that its effect can't fill in: {text!r} ({error!r})"
            raise _fault(rules, teller, problem) from error
    return plain_effects


def names_a_player(effect: Mapping[str, Any]) -> bool:
    """Whether an effect's words may differ between two tables that read one language."""
    text = effect.get("text", "")
    return isinstance(text, Worded) or ":name}" in text or ":owner}" in text or "lines" in effect


def copier(effect: Data) -> Callable[[], Data]:
    """The quickest function that gives copies of an effect. The effect itself is given away."""
    nested = [key for key, value in effect.items() if isinstance(value, list | dict)]
    if not nested:
        return effect.copy
    key, items = nested[0], effect[nested[0]]
    if nested[1:] or isinstance(items, dict) or any(isinstance(i, list | dict) for i in items):
        return partial(to_plain, effect)
    return lambda: {**effect, key: [*items]}


def _with_words(lines: Any, say: Translator) -> Any:
    """An effect's `lines`, however nested. A line's `facts` only fill in its `Phrase`."""
    if isinstance(lines, list | tuple):
        return [_with_words(line, say) for line in lines]
    plain = to_plain(lines)
    if isinstance(lines, Mapping) and isinstance(text := lines.get("text"), str):
        facts = plain.pop("facts", {}) if isinstance(text, Phrase) else {}
        plain["text"] = say(text, **plain | facts) if isinstance(text, Phrase) else say(text)
    return plain


def plain_answer(rules: Rules, teller: Hook | Step, value: object) -> Any:
    """The answer of a hook or a step as JSON-ready data."""
    try:
        return to_plain(value)
    except TypeError as error:
        raise _fault(rules, teller, "returned something that is not JSON-ready data") from error


def _fault(rules: Rules, teller: Hook | Step, problem: str) -> PluginError:
    if isinstance(teller, Step):
        return rules.step_fault(f"gave the step {type(teller).__name__}, which {problem}")
    return rules.fault(teller, problem)
