"""A game's events, with the moment that they lead to."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from tablegame._core.admission import admit
from tablegame._core.moment import Moment, draw_chance, moment_in, step
from tablegame._core.opening import Opening
from tablegame._model import limits
from tablegame._model.events import Drawn, Event, Moved

_STRIDE = 64  # events between the moments that are kept for looking back
_version = attrgetter("version")


class Log:
    """A list that only grows. Each change is worked out first, so a failure changes nothing."""

    def __init__(
        self, opening: Opening, events: Iterable[Event] = (), moments: Sequence[Moment] = ()
    ) -> None:
        """`moments` are some that `events` lead through, with the first and the last."""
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
        # Python looks for Ctrl-C only at calls and loops, so none can come between these two.
        self._events += events
        self.now = moment
        version = moment.version
        if version >= self._next_milestone:
            self._next_milestone = _milestone_after(version)
            self._milestones.append(moment)
        return version

    def play(self, event: Moved, seed: int | None) -> int:
        """Add a legal move and the chance that follows it, and return the new version."""
        moment = step(self.now, event)
        if moment.chance is not None or moment.version >= self._next_milestone:
            drawn, moment = draw_chance(moment, seed)
            limits.check_room(moment.version, is_over=moment.outcome is not None)
            return self.extend([event, *drawn], moment)
        # In this order, since Python looks for Ctrl-C after a call and not before it.
        self.now = moment
        self._events.append(event)
        return moment.version

    def replay(self, recorded: object) -> int:
        """Check and add one event that comes from outside. Raises `RecordError`."""
        event = admit(self.now, self.opening.names, recorded)
        moment = step(self.now, event)
        if moment.version >= self._next_milestone:
            limits.check_events(moment.version)
            return self.extend((event,), moment)
        self.now = moment  # in the same order as in `play`
        self._events.append(event)
        return moment.version

    def moment_at(self, version: int) -> Moment:
        """The moment after so many events."""
        if version == self.now.version:
            return self.now
        moment = self._kept_before(version + 1)[-1]
        for event in self.events(moment.version, version):
            moment = step(moment, event)
        return moment

    def since(self, version: int) -> Iterator[tuple[Moment, Event, Moment]]:
        """Each event from a version on, between the moments before and after it."""
        before = self.moment_at(version)
        for event in self.events(version):
            after = step(before, event)  # never a kept one: plugins tell a change by identity too
            yield before, event, after
            before = after

    def cut(self, version: int) -> "Log":
        """An independent log of the first `version` events."""
        moments = (*self._kept_before(version), self.moment_at(version))
        return Log(self.opening, self.events(0, version), moments)

    def is_stale(self, seat: int, version: int) -> bool:
        """Whether, since a version, a seat has moved or has at some point not been to move."""
        if not 0 <= version < self.now.version:
            return version != self.now.version
        for before, event, _ in self.since(version):
            seen_by_players = before.version == version or not isinstance(event, Drawn)
            if seen_by_players and seat not in before.to_move:
                return True
            if isinstance(event, Moved) and event.seat == seat:
                return True
        return seat not in self.now.to_move

    def _kept_before(self, version: int) -> list[Moment]:
        return self._milestones[: bisect_left(self._milestones, version, key=_version)]


def _milestone_after(version: int) -> int:
    """The limit on events is looked at only at a milestone, so it is one."""
    return min(version + _STRIDE, limits.MOST_EVENTS)
