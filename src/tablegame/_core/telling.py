"""What the hooks show and tell one viewer, as plain data."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from tablegame._data.plain import Data, to_plain
from tablegame._model.events import Drawn, Moved
from tablegame._model.moves import Move
from tablegame._plugins import hookspecs
from tablegame._plugins.dispatcher import Dispatcher, Hook
from tablegame._plugins.state import State
from tablegame._words.messages import Phrase, Translator

Told = tuple[str, list[Data]]
"""A move's notation as the viewer saw it, and its effects."""

View = Callable[[State, int | None], Data]
Tell = Callable[[State, int, Move, State, int | None, Translator], Told]


def view(hooks: Dispatcher, state: State, viewer: int | None) -> Data:
    """The ruleset's part of a view."""
    seen: Data = plain_answer(hooks, hookspecs.view, hooks.view(state, viewer))
    return seen


def tell_move(
    hooks: Dispatcher,
    before: State,
    seat: int,
    move: Move,
    after: State,
    viewer: int | None,
    say: Translator,
) -> Told:
    """What a viewer saw of a move that has been made: its notation and its effects."""
    effects = tell_event(hooks, before, Moved(seat, move), after, viewer, say)
    mask = None if viewer == seat else hooks.mask_move(before, seat, move)
    return str(move) if mask is None else mask, effects


def tell_event(
    hooks: Dispatcher,
    before: State,
    event: Moved | Drawn,
    after: State,
    viewer: int | None,
    say: Translator,
    and_untold: bool = True,
) -> list[Data]:
    """An event's effects: those of its preview, any that no plugin told, and what followed."""
    effects = preview(hooks, before, event, viewer, say) if type(event) is Moved else []
    told = hooks.describe_change(before, event, after, viewer)
    followed = _worded(hooks, hookspecs.describe_change, told, say) if any(told) else []
    if untold := and_untold and hooks.describe_untold(before, after, viewer, effects + followed):
        effects += _worded(hooks, hookspecs.describe_untold, [untold], say)
    return effects + followed


def preview(
    hooks: Dispatcher, state: State, event: Moved, viewer: int | None, say: Translator
) -> list[Data]:
    """What can be known of a move before it is made."""
    told = hooks.describe_move(state, event.seat, event.move, viewer)
    return _worded(hooks, hookspecs.describe_move, told, say)


def _worded(
    hooks: Dispatcher, hook: Hook, told: Iterable[Sequence[Mapping[str, Any]]], say: Translator
) -> list[Data]:
    """Effects as plain data. A `Phrase` can tell only what its own effect holds."""
    worded = []
    for effects in told:
        for effect in effects:
            worded.append(plain := plain_answer(hooks, hook, effect))
            try:
                if isinstance(text := effect.get("text"), str):
                    plain["text"] = say(text, **plain) if isinstance(text, Phrase) else say(text)
                if "lines" in effect:
                    plain["lines"] = _with_words(effect["lines"], say)
            except (LookupError, TypeError, ValueError) as error:
                problem = f"gave a Phrase that its effect can't fill in: {text!r} ({error!r})"
                raise hooks.fault(hook, problem) from error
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


def plain_answer(hooks: Dispatcher, hook: Hook, value: object) -> Any:
    """A hook's answer as JSON-ready data."""
    try:
        return to_plain(value)
    except TypeError as error:
        raise hooks.fault(hook, "returned something that is not JSON-ready data") from error
