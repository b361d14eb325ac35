"""What seats know of the hidden cards at a version of a game."""

from collections.abc import Iterable

from tablegame._core.log import Log
from tablegame._model.events import Drawn, Moved
from tablegame._model.state import State
from tablegame._play.knowledge import Knowledge


class Recollection:
    """What some seats know from the events that stand, since the whole pack was last shuffled.

    Asked about a later version, it goes on from where it was.
    """

    def __init__(self, log: Log, seats: Iterable[int | None]) -> None:
        self._log = log
        self._seats = [*seats]
        self._watched: list[int] = []  # the numbers of the events
        self._known: list[Knowledge] = []
        self._reached: tuple[int, State | None] = -1, None

    def at(self, version: int) -> list[Knowledge]:
        """What each seat knows. It is good until the next call."""
        log, due = self._log, self._since_the_shuffle(version)
        watched, self._watched = self._watched, []  # nothing is kept if a plugin raises
        if not watched or watched != due[: len(watched)]:
            state = log.moment_at(first := due[0] if due else version).state
            watched, self._reached = [], (first, state)
            self._known = [Knowledge(state, seat) for seat in self._seats]
        for number in due[len(watched) :]:
            self._watch(number)
        self._watched = due
        return self._known

    def _since_the_shuffle(self, version: int) -> list[int]:
        log, size = self._log, len(self._log.opening.rules.setup.pack)
        standing, events = log.standing(range(version)), log.events(0, version)
        for place in reversed(range(len(standing))):
            if type(event := events[standing[place]]) is Drawn and len(event.values) == size:
                return standing[place:]
        return standing

    def _watch(self, number: int) -> None:
        (event,), (version, state) = self._log.events(number, number + 1), self._reached
        if isinstance(event, Moved | Drawn):
            if state is None or version != number:  # a take-back lies between
                state = self._log.moment_at(number).state
            leaves, after = self._log.opening.rules.tracer.leaves(state, event)
            self._reached = number + 1, after
            for knowledge in self._known:
                knowledge.watch(leaves, after, event.move if isinstance(event, Moved) else None)
