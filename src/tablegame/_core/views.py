"""All that stands between a state and a player. Nothing here starts from the state and filters."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from tablegame._core import telling
from tablegame._core.admission import check_not_waiting
from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._core.quick_feed import quick_feed
from tablegame._core.rules import Rules
from tablegame._core.wording import plain_answer
from tablegame._data.guesses import ARE_HIDDEN, hiding, put_unknown_last
from tablegame._data.plain import SCALARS, Data, to_plain
from tablegame._model.errors import PluginError
from tablegame._model.events import Drawn, Ended, Event, Moved, TakenBack
from tablegame._model.state import State
from tablegame._play.questions import target_of
from tablegame._play.seeing import SeenStep
from tablegame._plugins import hookspecs
from tablegame._words.messages import Translator


class Viewer:
    """A seat or, as `None`, a spectator, with the names and the language in which it reads."""

    def __init__(
        self, seat: int | None, names: Sequence[str], say: Translator | None = None
    ) -> None:
        self.seat = seat
        self.names = names
        if say is not None:
            self.say = say

    @cached_property
    def say(self) -> Translator:
        """The translator for the text of effects: by default English."""
        return Translator(names=self.names)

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
            "players": list(self.names),
            "to_move": list(moment.to_move),
            "outcome": outcome and to_plain(outcome),
        }
        return {**facts, **self.shown(moment, facts), **facts}

    def shown(self, moment: Moment, taken: Iterable[str] = ()) -> Data:
        """What the ruleset shows, and what its variants show of their memory."""
        rules, state, seat = moment.rules, moment.state, self.seat
        if rules.has_guesses and not ARE_HIDDEN.get():
            view = hiding(self.shown, moment, taken)
            for pile in (pile for pile in rules.piles if pile.is_sorted):
                put_unknown_last(view.get(pile.singular))
            return view
        try:
            seen = self._plain(rules, rules.calls.callers["view"](state, seat))
            if rules.has_guessed_dealer:
                seen["dealer"] = None
            if state._due and (asked := state.question) is not None:
                seen["question"] = {"name": asked.question, "text": str(asked.text)}
            for memory in rules.memories:
                if memory.shown == "none":
                    continue
                if memory.name in seen or memory.name in taken:
                    keeper = next(one.name for one in rules.plugins if memory in one.memory)
                    raise PluginError(f"plugin {keeper!r}: the key {memory.name!r} is taken")
                value = memory.get(state)
                if memory.shown == "own":
                    value = None if seat is None else value[seat]
                seen[memory.name] = to_plain(value)
        except Exception as error:
            raise rules.blame(error) from error
        return seen

    def _plain(self, rules: Rules, view: Mapping[str, Any]) -> Data:
        plain: Data = plain_answer(rules, hookspecs.view, view)
        return plain

    def preview(self, moment: Moment, event: Moved) -> telling.Told:
        """What can be known of a move before it is made."""
        try:
            return telling.preview(moment.rules, moment.state, event, self.seat, self.say)
        except Exception as error:
            raise moment.rules.blame(error) from error

    def feed(self, log: Log, since: int) -> list[Data]:
        """What was seen of each event from a version on."""
        rules, state = log.opening.rules, log.moment_at(since).state
        if rules.has_guesses:  # each of its states says anew which cards those are
            return [self.entry(before, event) for before, event, _ in log.since(since)]

        def usual(state: State, event: Event, version: int) -> tuple[Data, State]:
            entry, _, state = self._seen(rules, state, event, version)
            return entry, log.moment_at(version).state if type(event) is TakenBack else state

        if rules.tracer.glance and not any(map(rules.changed_by, ("describe_move", "mask_move"))):
            with rules.blaming():
                return quick_feed(
                    rules, self.seat, self.say, (state, since), log.events(since), usual
                )
        entries = []
        for version, event in enumerate(log.events(since), since + 1):
            entry, state = usual(state, event, version)
            entries.append(entry)
        return entries

    def entry(self, before: Moment, event: Event) -> Data:
        """What was seen of one event."""
        return self._seen(before.rules, before.state, event, before.version + 1)[0]

    def staged(self, before: Moment, event: Event) -> tuple[Data, list[Data]]:
        """An event's feed entry, and what its steps move in the picture."""
        if before.rules.has_guesses and not ARE_HIDDEN.get():
            return hiding(self.staged, before, event)
        entry, steps, _ = self._seen(before.rules, before.state, event, before.version + 1)
        with before.rules.blaming():
            return entry, to_plain([motion for step in steps for motion in step.motions])

    def _seen(
        self, rules: Rules, state: State, event: Event, version: int
    ) -> tuple[Data, Sequence[SeenStep], State]:
        """An event's feed entry, its steps, and the state after it."""
        if rules.has_guesses and not ARE_HIDDEN.get():
            return hiding(self._seen, rules, state, event, version)
        if isinstance(event, TakenBack):
            return (
                {"version": version, "kind": "take_back", "to": event.to, "effects": []},
                (),
                state,
            )
        if isinstance(event, Ended):
            return {"version": version, **event.to_data(), "effects": []}, (), state
        try:
            told, after = telling.tell_event(rules, state, event, self.seat, self.say)
            if isinstance(event, Drawn):
                what: Data = {"kind": "chance", "name": event.name}
            else:
                is_own = self.seat == event.seat
                mask = None if is_own else telling.mask_of(rules, state, event)
                move = str(event.move) if mask is None else mask
                what = {"kind": "move", "seat": event.seat, "move": move}
                if event.move.answers:
                    what["question"] = event.move.answers
                    if mask is None and (target := target_of(event.move)) is not None:
                        what["target"] = target
        except Exception as error:
            raise rules.blame(error) from error
        return {"version": version, **what, "effects": told.effects}, told.steps, after


class SharingViewer(Viewer):
    """For a caller that only reads. Each view shares its unchanged values with the view before."""

    def __init__(self, seat: int | None, names: Sequence[str]) -> None:
        super().__init__(seat, names)
        self._given: Data = {}
        self._copies: Data = {}

    def _plain(self, rules: Rules, view: Mapping[str, Any]) -> Data:
        plain, given, copies = {**view}, self._given, self._copies
        for key, value in view.items():
            if type(value) not in SCALARS:
                if value != given.get(key):
                    copies[key], given[key] = plain_answer(rules, hookspecs.view, value), value
                plain[key] = copies[key]
        return plain
