"""What the hooks tell one viewer of an event, as plain data."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablegame._core.rules import Rules
from tablegame._data.plain import Data, to_plain
from tablegame._model.events import Drawn, Moved
from tablegame._model.setup import Hook
from tablegame._model.state import State
from tablegame._plugins import hookspecs
from tablegame._words.messages import Phrase, Translator


def tell_event(
    rules: Rules,
    before: State,
    event: Moved | Drawn,
    after: State,
    viewer: int | None,
    say: Translator,
    and_untold: bool = True,
) -> list[Data]:
    """An event's effects: those of its preview, any that no plugin told, and what followed."""
    effects = preview(rules, before, event, viewer, say) if type(event) is Moved else []
    told = rules.ask_all(hookspecs.describe_change, before, event, after, viewer)
    followed = _worded(rules, hookspecs.describe_change, told, say) if any(told) else []
    if untold := and_untold and rules.ask(
        hookspecs.describe_untold, before, after, viewer, effects + followed
    ):
        effects += _worded(rules, hookspecs.describe_untold, [untold], say)
    return effects + followed


def preview(
    rules: Rules, state: State, event: Moved, viewer: int | None, say: Translator
) -> list[Data]:
    """What can be known of a move before it is made."""
    told = rules.ask_all(hookspecs.describe_move, state, event.seat, event.move, viewer)
    return _worded(rules, hookspecs.describe_move, told, say)


def _worded(
    rules: Rules, hook: Hook, told: Iterable[Sequence[Mapping[str, Any]]], say: Translator
) -> list[Data]:
    """Effects as plain data. A `Phrase` can tell only what its own effect holds."""
    worded = []
    for effects in told:
        for effect in effects:
            worded.append(plain := plain_answer(rules, hook, effect))
            try:
                if isinstance(text := effect.get("text"), str):
                    plain["text"] = say(text, **plain) if isinstance(text, Phrase) else say(text)
                if "lines" in effect:
                    plain["lines"] = _with_words(effect["lines"], say)
            except (LookupError, TypeError, ValueError) as error:
                problem = f"gave a Phrase that its effect can't fill in: {text!r} ({error!r})"
                raise rules.fault(hook, problem) from error
    return worded


def _with_words(lines: Any, say: Translator) -> Any:
    """An effect's `lines`, however nested. A line's `facts` only fill in its `Phrase`."""
    if isinstance(lines, list | tuple):
        return [_with_words(line, say) for line in lines]
    plain = to_plain(lines)
    if isinstance(lines, Mapping) and isinstance(text := lines.get("text"), str):
        facts = plain.pop("facts", {}) if isinstance(text, Phrase) else {}
        plain["text"] = say(text, **plain | facts) if isinstance(text, Phrase) else say(text)
    return plain


def plain_answer(rules: Rules, hook: Hook, value: object) -> Any:
    """A hook's answer as JSON-ready data."""
    try:
        return to_plain(value)
    except TypeError as error:
        raise rules.fault(hook, "returned something that is not JSON-ready data") from error
