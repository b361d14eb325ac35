"""All that stands between a state and a player. Nothing here starts from the state and filters."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from tablegame._core import telling
from tablegame._core.admission import check_not_waiting
from tablegame._core.moment import Moment
from tablegame._data.plain import Data, to_plain
from tablegame._model.errors import PluginError
from tablegame._model.events import Drawn, Event, Moved
from tablegame._plugins import hookspecs
from tablegame._words.messages import Translator


class Viewer:
    """A seat or, as `None`, a spectator, with the names and the language in which it reads."""

    def __init__(
        self, seat: int | None, names: Sequence[str], say: Translator | None = None
    ) -> None:
        self.seat = seat
        self._names = names
        if say is not None:
            self.say = say

    @cached_property
    def say(self) -> Translator:
        """The translator for the text of effects: by default English."""
        return Translator(names=self._names)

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
            seen: Data = telling.plain_answer(
                rules, hookspecs.view, rules.ask(hookspecs.view, state, seat)
            )
            for memory in rules.memories:
                if memory.shown == "none":
                    continue
                if memory.name in seen or memory.name in taken:
                    keeper = next(v.name for v in rules.variants if memory in v.memory)
                    raise PluginError(f"plugin {keeper!r}: the key {memory.name!r} is taken")
                value = memory.get(state)
                if memory.shown == "own":
                    value = None if seat is None else value[seat]
                seen[memory.name] = to_plain(value)
        except Exception as error:
            raise rules.blame(error) from error
        return seen

    def preview(self, moment: Moment, event: Moved) -> list[Data]:
        """What can be known of a move before it is made."""
        try:
            return telling.preview(moment.rules, moment.state, event, self.seat, self.say)
        except Exception as error:
            raise moment.rules.blame(error) from error

    def entry(self, before: Moment, event: Event, after: Moment) -> Data:
        """What was seen of an event, for the feed."""
        if not isinstance(event, (Moved, Drawn)):
            return {"version": after.version, **event.to_data(), "effects": []}
        rules, state = before.rules, before.state
        try:
            effects = telling.tell_event(rules, state, event, after.state, self.seat, self.say)
            if isinstance(event, Drawn):
                what: Data = {"kind": "chance", "name": event.name}
            else:
                what = {"kind": "move", "seat": event.seat, "move": self._notation(before, event)}
        except Exception as error:
            raise rules.blame(error) from error
        return {"version": after.version, **what, "effects": effects}

    def _notation(self, before: Moment, event: Moved) -> str:
        """A move in notation. Other seats may see it masked."""
        if self.seat != event.seat:
            mask = before.rules.ask(hookspecs.mask_move, before.state, event.seat, event.move)
            if mask is not None:
                return mask
        return str(event.move)
