"""All that stands between a state and a player. Nothing here starts from the state and filters."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from tablegame._core import telling
from tablegame._core.admission import check_not_waiting
from tablegame._core.moment import Moment
from tablegame._data.plain import Data, to_plain
from tablegame._errors import PluginError
from tablegame._model.events import Drawn, Event, Moved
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
            seen = rules.view(state, seat)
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
            raise rules.hooks.blame(error) from error
        return seen

    def preview(self, moment: Moment, event: Moved) -> list[Data]:
        """What can be known of a move before it is made."""
        hooks = moment.rules.hooks
        try:
            return telling.preview(hooks, moment.state, event, self.seat, self.say)
        except Exception as error:
            raise hooks.blame(error) from error

    def entry(self, before: Moment, event: Event, after: Moment) -> Data:
        """What was seen of an event, for the feed."""
        rules, old, new, version = before.rules, before.state, after.state, after.version
        try:
            if type(event) is Moved:
                move, effects = rules.tell(old, event.seat, event.move, new, self.seat, self.say)
                what: Data = {"version": version, "kind": "move", "seat": event.seat, "move": move}
            elif type(event) is Drawn:
                effects = telling.tell_event(rules.hooks, old, event, new, self.seat, self.say)
                what = {"version": version, "kind": "chance", "name": event.name}
            else:
                what, effects = {"version": version, **event.to_data()}, []
        except Exception as error:
            raise rules.hooks.blame(error) from error
        what["effects"] = effects
        return what
