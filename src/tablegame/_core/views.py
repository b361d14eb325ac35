"""All that stands between a state and a player. Nothing here starts from the state and filters."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablegame._core.admission import check_not_waiting
from tablegame._core.moment import Moment
from tablegame._model.errors import PluginError
from tablegame._model.events import Drawn, Ended, Event, Moved
from tablegame._model.messages import Phrase, Translator
from tablegame._model.plain import Data, to_plain
from tablegame._plugins import hookspecs
from tablegame._plugins.dispatcher import Dispatcher, Hook

Effect = Mapping[str, Any]


class Viewer:
    """A seat or, as `None`, a spectator, with the names and the language in which it reads."""

    def __init__(
        self, seat: int | None, names: Sequence[str], say: Translator | None = None
    ) -> None:
        self.seat = seat
        self._names = names
        self._say = say

    def view(self, moment: Moment) -> Data:
        """The view of a moment in which a move is due, or the game is over."""
        check_not_waiting(moment)
        return self.glimpse(moment)

    def glimpse(self, moment: Moment) -> Data:
        """The engine's public facts and what the plugins show, even where chance is due."""
        outcome = moment.outcome
        facts = {
            "game": moment.rules.ruleset.name,
            "version": moment.version,
            "seat": self.seat,
            "players": list(self._names),
            "to_move": list(moment.to_move),
            "outcome": outcome and to_plain(outcome),
        }
        return facts | self.shown(moment, facts) | facts

    def shown(self, moment: Moment, taken: Iterable[str] = ()) -> Data:
        """What the ruleset shows, and what its variants show of their memory."""
        rules, state, seat = moment.rules, moment.state, self.seat
        try:
            if (quick := rules.accelerator.view) is not None:
                seen: Data = quick(state, seat)
            else:
                seen = plain_answer(rules.hooks, hookspecs.view, rules.hooks.view(state, seat))
            for variant in rules.variants:
                for memory in variant.memory:
                    if memory.shown == "none":
                        continue
                    if memory.name in seen or memory.name in taken:
                        raise PluginError(
                            f"plugin {variant.name!r}: the key {memory.name!r} is taken"
                        )
                    value = memory.get(state)
                    if memory.shown == "own":
                        value = None if seat is None else value[seat]
                    seen[memory.name] = to_plain(value)
        except Exception as error:
            raise rules.hooks.blame(error) from error
        return seen

    def preview(self, moment: Moment, event: Moved) -> list[Data]:
        """What can be known of a move before it is made."""
        hooks = moment.rules.hooks
        try:
            told = hooks.describe_move(moment.state, event.seat, event.move, self.seat)
            return self._worded(hooks, hookspecs.describe_move, told)
        except Exception as error:
            raise hooks.blame(error) from error

    def changes(self, before: Moment, event: Moved | Drawn, after: Moment) -> list[Data]:
        """What the plugins tell of an event once it has happened."""
        hooks = before.rules.hooks
        try:
            told = hooks.describe_change(before.state, event, after.state, self.seat)
            return self._worded(hooks, hookspecs.describe_change, told)
        except Exception as error:
            raise hooks.blame(error) from error

    def entry(self, before: Moment, event: Event, after: Moment) -> Data:
        """What was seen of an event, for the feed."""
        if type(event) is Moved and (tell := before.rules.accelerator.tell_move) is not None:
            seat, say = event.seat, self._say or self._english()
            try:
                told = tell(before.state, seat, event.move, after.state, self.seat, say)
            except Exception as error:
                raise before.rules.hooks.blame(error) from error
            if told is not None:
                return {
                    "version": after.version,
                    "kind": "move",
                    "seat": seat,
                    "move": told[0],
                    "effects": told[1],
                }
        return self.entry_by_the_hooks(before, event, after)

    def entry_by_the_hooks(self, before: Moment, event: Event, after: Moment) -> Data:
        """The same, without an accelerator."""
        if isinstance(event, Ended):
            return {"version": after.version, **event.to_data(), "effects": []}
        hooks, old, seat = before.rules.hooks, before.state, self.seat
        effects = self.preview(before, event) if isinstance(event, Moved) else []
        changes = self.changes(before, event, after)
        try:
            if untold := hooks.describe_untold(old, after.state, seat, effects + changes):
                effects += self._worded(hooks, hookspecs.describe_untold, [untold])
            if isinstance(event, Drawn):
                what: Data = {"kind": "chance", "name": event.name}
            else:
                mask = None if seat == event.seat else hooks.mask_move(old, event.seat, event.move)
                move = str(event.move) if mask is None else mask
                what = {"kind": "move", "seat": event.seat, "move": move}
        except Exception as error:
            raise hooks.blame(error) from error
        return {"version": after.version, **what, "effects": effects + changes}

    def _english(self) -> Translator:
        self._say = Translator(names=self._names)
        return self._say

    def _worded(
        self, hooks: Dispatcher, hook: Hook, told: Iterable[Sequence[Effect]]
    ) -> list[Data]:
        """Effects as plain data. A `Phrase` can tell only what its own effect holds."""
        say = self._say or self._english()
        worded = []
        for effects in told:
            for effect in effects:
                worded.append(plain := plain_answer(hooks, hook, effect))
                if isinstance(text := effect.get("text"), Phrase):
                    try:
                        plain["text"] = say(text, **plain)
                    except (LookupError, TypeError, ValueError) as error:
                        problem = f"gave a Phrase that its effect can't fill in: {text!r}"
                        raise hooks.fault(hook, problem) from error
                elif isinstance(text, str):
                    plain["text"] = say(text)
        return worded


def plain_answer(hooks: Dispatcher, hook: Hook, value: object) -> Any:
    """A hook's answer as JSON-ready data."""
    try:
        return to_plain(value)
    except TypeError as error:
        raise hooks.fault(hook, "returned something that is not JSON-ready data") from error
