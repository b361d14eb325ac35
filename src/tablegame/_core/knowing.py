"""What seats know of the hidden cards at a version of a game."""

from collections.abc import Iterable
from functools import partial

from tablegame._core.log import Log
from tablegame._core.veiled import Unsure, as_dealt, unsure_at
from tablegame._model.events import Drawn, Moved
from tablegame._model.piles import Pile, places_of
from tablegame._model.state import State
from tablegame._model.steps import Taken
from tablegame._play.card_steps import Shown, Transfer
from tablegame._play.knowledge import Knowledge
from tablegame._play.trails import card_steps_of


class Recollection:
    """What some seats know from the events that stand, since the whole pack was last shuffled.

    Asked about a later version, it goes on from where it was.
    """

    def __init__(self, log: Log, seats: Iterable[int | None]) -> None:
        self._log, self._unsure_at = as_dealt(log), partial(unsure_at, log)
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
            self._known = [Knowledge(state, seat, self._unsure_at(first)) for seat in self._seats]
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
            was, unsure = self._unsure_at(number), self._unsure_at(number + 1)
            for at, (seat, knowledge) in enumerate(zip(self._seats, self._known, strict=True)):
                if (was or unsure) and _sees_a_guess(seat, leaves, was, unsure):
                    self._known[at] = Knowledge(after, seat, unsure)
                    self._known[at].keep(knowledge, _left_alone(state, leaves, after))
                else:
                    knowledge.unsure = unsure
                    knowledge.watch(leaves, after, event.move if type(event) is Moved else None)


def _left_alone(before: State, leaves: Iterable[Taken], after: State) -> list[Pile]:
    """The piles that no card has left or joined in an event."""
    moved = [s for leaf in leaves for s in card_steps_of(leaf) if isinstance(s, Transfer)]
    touched = {pile for step in moved for pile in (step.source, step.target)}
    piles = {*places_of(before)} & {*places_of(after)} - touched
    return [pile for pile in piles if pile.get(before) == pile.get(after)]


def _sees_a_guess(seat: int | None, leaves: Iterable[Taken], was: Unsure, unsure: Unsure) -> bool:
    """Whether a seat may see a card in an event that the record doesn't know."""
    for pile in {*was, *unsure}:
        is_changed = len(was.get(pile, ())) != len(unsure.get(pile, ()))
        if pile.is_seen_by(seat) and (is_changed or pile.seen_by == "owner"):
            return True
    steps = [leaf.step for leaf in leaves]
    shown = (s.pile for s in steps if isinstance(s, Shown) and s.is_seen_by(seat))
    turned = (s.target for s in steps if isinstance(s, Transfer) and s.face_up)
    return any(pile in was or pile in unsure for pile in (*shown, *turned))
