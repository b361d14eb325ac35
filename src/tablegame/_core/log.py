"""A game's events, with the moment that they lead to."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from tablegame._core.admission import admit
from tablegame._core.moment import Moment, draw_chance, moment_in, step
from tablegame._core.rules import Rules
from tablegame._model import limits
from tablegame._model.chance import Chance, accept
from tablegame._model.errors import RecordError, UsageError
from tablegame._model.events import Drawn, Ended, Event, Moved, TakenBack
from tablegame._model.piles import Pile, places_of
from tablegame._model.refusals import Refusal
from tablegame._model.state import State
from tablegame._words.wording import brief

T = TypeVar("T")

_STRIDE = 64  # events between the moments that are kept for looking back
_version = attrgetter("version")


class Opening(NamedTuple):
    """All that a game is before its first event."""

    rules: Rules
    names: tuple[str, ...]
    state: State
    ended: Ended | None
    from_position: bool
    plugins: tuple[object, ...]
    stored_as: str | None = None
    """The id of the stored game that this was loaded from."""
    made_from: Literal["chance", "seed", "position", "imagination", "record", "practice"] = "chance"
    """Where its cards come from. A store needs this to tell a copy from a new deal."""


class Log:
    """A list that only grows. Each change is worked out first, so a failure changes nothing.

    A milestone is a moment that is kept for looking back. The moment after a take-back is always
    a milestone, so going forward from the nearest milestone never meets a take-back.
    """

    def __init__(
        self, opening: Opening, events: Iterable[Event] = (), moments: Sequence[Moment] = ()
    ) -> None:
        """`moments` are the milestones for `events`, including the first moment and the last."""
        self.opening = opening
        self._events = list(events)
        self._milestones = [*moments] or [
            moment_in(opening.rules, opening.state, ended=opening.ended)
        ]
        self._next_milestone = _milestone_after(self._milestones[-1].version)
        self.now = self._milestones[-1]

    def events(self, start: int = 0, stop: int | None = None) -> list[Event]:
        """The events from one version to another, by default the last."""
        return self._events[start:stop]

    def moments(self) -> tuple[Moment, ...]:
        """The moments that are kept, from the first to the present one."""
        return (*self._kept_before(self.now.version), self.now)

    def extend(self, events: Sequence[Event], moment: Moment) -> int:
        """Add events with the moment that they lead to, and return the new version."""
        is_kept = moment.version >= self._next_milestone or TakenBack in map(type, events)
        # Python checks for Ctrl-C only at calls and loops, so it can't come between these lines.
        self._events += events
        self.now = moment
        if is_kept:
            self._milestones += (moment,)
            self._next_milestone = _milestone_after(moment.version)
        return moment.version

    def after(self, event: Event) -> Moment:
        """The moment that an admitted event would lead to. Raises `UsageError`."""
        if type(event) is not TakenBack:
            return step(self.now, event)
        if not (earlier := self.moment_at(event.to)).to_move:
            raise UsageError(f"can't take back to version {event.to}: no seat was to move there")
        state = earlier.state
        for pile, drawn in _shuffles(state, event):
            state = pile.set(state, drawn.values)
        # The count of draws isn't reset, so a seeded game doesn't repeat the chance taken back.
        draws = self.now.draws + len(event.shuffled)
        return moment_in(earlier.rules, state, self.now.version + 1, draws)

    def play(self, event: Moved, seed: int | None) -> int:
        """Add a legal move and the chance that follows it, and return the new version."""
        moment = step(self.now, event)
        if moment.chance is not None or moment.version >= self._next_milestone:
            drawn, moment = draw_chance(moment, seed)
            limits.check_room(moment.version, is_over=moment.outcome is not None)
            return self.extend([event, *drawn], moment)
        # Python checks for Ctrl-C after a call, so `append` must come last.
        self.now = moment
        self._events.append(event)
        return moment.version

    def replay(self, recorded: object) -> int:
        """Check and add one event that comes from outside. Raises `RecordError`."""
        return self.add(admit(self.now, self.opening.names, recorded))

    def add(self, event: Event) -> int:
        """Add one event that has been admitted. Raises `RecordError`."""
        if type(event) is TakenBack:
            return self._replay_take_back(event)
        moment = step(self.now, event)
        if moment.version >= self._next_milestone:
            limits.check_events(moment.version)
            return self.extend((event,), moment)
        self.now = moment  # in the same order as in `play`
        self._events.append(event)
        return moment.version

    def moment_at(self, version: int) -> Moment:
        """The moment after the first `version` events."""
        if version == self.now.version:
            return self.now
        moment = self._milestones[bisect_left(self._milestones, version + 1, key=_version) - 1]
        for event in self.events(moment.version, version):
            moment = step(moment, event)
        return moment

    def since(self, version: int) -> Iterator[tuple[Moment, Event, Moment]]:
        """Each event from a version on, between the moments before and after it."""
        return self.following(self.moment_at(version))

    def following(self, before: Moment) -> Iterator[tuple[Moment, Event, Moment]]:
        """`since`, for a caller that has the moment at that version."""
        for event in self.events(before.version):
            if type(event) is TakenBack:
                after = self.moment_at(before.version + 1)
            else:
                # Don't reuse a milestone: plugins compare the states before and after by `is`.
                after = step(before, event)
            yield before, event, after
            before = after

    def standing(self, items: Sequence[T]) -> list[T]:
        """Drop the items whose events were taken back. `items` has one per event up to a version.

        Only take-backs up to that version count. Their own items are dropped too, so the rest
        describe a game in which nothing was taken back.
        """
        parts, end = [], len(items)
        for version in map(_version, reversed(self._milestones)):
            if 0 < version <= end and type(event := self._events[version - 1]) is TakenBack:
                parts.append(items[version:end])
                end = event.to
        return list(chain(items[:end], *reversed(parts)))

    def standing_changes(self) -> Iterator[tuple[Moment, Event, Moment]]:
        """`since(0)`, with only the events that still stand."""
        stands = set(self.standing(range(self.now.version)))
        return (change for change in self.since(0) if change[0].version in stands)

    def moves_of(self, seat: int) -> list[int]:
        """The version before each of a seat's moves that still stand."""
        standing = self.standing(list(enumerate(self._events)))
        return [v for v, event in standing if type(event) is Moved and event.seat == seat]

    def cut(self, version: int) -> "Log":
        """An independent log of the first `version` events."""
        moments = (*self._kept_before(version), self.moment_at(version))
        return Log(self.opening, self.events(0, version), moments)

    def is_stale(self, seat: int, version: int) -> bool:
        """Whether, since a version, a seat has moved or not been to move, or moves were undone."""
        if not 0 <= version < self.now.version:
            return version != self.now.version
        for before, event, _ in self.since(version):
            seen_by_players = before.version == version or not isinstance(event, Drawn)
            if seen_by_players and seat not in before.to_move:
                return True
            if isinstance(event, TakenBack) or (isinstance(event, Moved) and event.seat == seat):
                return True
        return seat not in self.now.to_move

    def _replay_take_back(self, event: TakenBack) -> int:
        try:
            moment = self.after(event)
            if event.shuffled:
                shuffles = _shuffles(self.moment_at(event.to).state, event)
                event = TakenBack(event.to, tuple(drawn for _, drawn in shuffles))
        except UsageError as error:
            raise RecordError(f"event {self.now.version + 1}: {error}") from error
        limits.check_events(moment.version)
        return self.extend((event,), moment)

    def _kept_before(self, version: int) -> list[Moment]:
        return self._milestones[: bisect_left(self._milestones, version, key=_version)]


def _shuffles(state: State, event: TakenBack) -> list[tuple[Pile, Drawn]]:
    """Each pile that a take-back shuffles, with its new order checked. Raises `UsageError`."""
    piles = places_of(state) if event.shuffled else ()
    face_down = {pile.key: pile for pile in piles if pile.seen_by == "nobody" and pile.get(state)}
    shuffles = []
    for given in event.shuffled:
        if (pile := face_down.pop(given.name.lower(), None)) is None:
            raise UsageError(f"there is no face-down pile {brief(given.name)} to shuffle")
        due = Chance.shuffle(pile.key, pile.get(state))
        if isinstance(drawn := accept(due, pile.key, [*map(str, given.values)]), Refusal):
            raise UsageError(drawn.message)
        shuffles.append((pile, drawn))
    return shuffles


def _milestone_after(version: int) -> int:
    """The event limit is checked only at milestones, so the limit itself must be a milestone."""
    return min(version + _STRIDE, limits.MOST_EVENTS)
