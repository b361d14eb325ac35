"""The steps of one set-up's moves and events, before and after they happen."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import partial
from typing import Any, NamedTuple

from tablegame._model.events import Drawn, Moved
from tablegame._model.moves import Move
from tablegame._model.refusals import Refusal
from tablegame._model.setup import Setup
from tablegame._model.state import State
from tablegame._model.steps import Step, Taken
from tablegame._play.card_steps import CardStep, Shuffled
from tablegame._play.comparing import Changed
from tablegame._play.masking import CardSteps, cards_by_sight, masked_notation
from tablegame._play.move_words import is_public
from tablegame._play.seeing import SeenStep, Sight
from tablegame._play.trails import card_steps_of, leaves_of, trail_of, tried
from tablegame._plugins.calls import Calls


class Glance(NamedTuple):
    """An accelerator's short cut to a move's steps. Each function may give up with `None`."""

    make: Callable[[State, int, Move], State | None]
    """The state after a move that takes its own steps, and none that a variant adds."""
    following: Callable[[State, State], Sequence[Step] | None]
    """The steps that followed the move's own, between the states before and after it."""


_SHUFFLED = Changed(by_a_shuffle=True)
_IS_TRYING = ContextVar("is_trying", default=False)
"""Whether a move is being made only to find its mask. Making it may ask for that mask again."""


class Tracer:
    """Its methods let a plugin's exceptions through."""

    def __init__(self, setup: Setup, calls: Calls) -> None:
        self._setup = setup
        self._calls = calls
        self.sight = Sight()
        self.glance: Glance | None = None

    def steps(self, state: State, seat: int, move: Move) -> Sequence[Step]:
        """The steps of a listed move: none if it has none, or if they can't be foreseen."""
        steps = self._calls.steps(state, seat, move) or ()
        if isinstance(steps, Refusal):
            problem = f"refuses {move}, which is listed: {steps.message}"
            raise self._setup.fault("resolve_move", problem)
        return [step for step in steps if isinstance(step, Step)]

    def foresee(self, state: State, seat: int, move: Move, viewer: int | None) -> list[SeenStep]:
        """A move's own steps as a viewer would see them, without making the move."""
        return self._seen_before(state, self.steps(state, seat, move), viewer)

    def trail_to_tell(self, state: State, event: Moved | Drawn) -> tuple[list[Taken], State]:
        """As `trail`, but quicker where the steps needn't be taken one by one."""
        if self.glance is not None and isinstance(event, Moved) and not state._due:
            after = self.glance.make(state, event.seat, event.move)
            if after is not None and (more := self.glance.following(state, after)) is not None:
                steps = (*self.steps(state, event.seat, event.move), *more)
                return [Taken(step, state, after, False) for step in steps], after
        return self.trail(state, event)

    def leaves(self, state: State, event: Moved | Drawn) -> tuple[list[Taken], State]:
        """The card steps and direct changes of an event, and the state after it."""
        if self.glance is not None and isinstance(event, Moved) and not state._due:
            after = self.glance.make(state, event.seat, event.move)
            if after is not None and self.glance.following(state, after) == ():
                steps = self._calls.callers["resolve_move"](state, event.seat, event.move, True)
                if self.sight.constant.issuperset(map(type, steps)):
                    seen = map(self.sight.kept(None).seen, steps)
                    return [leaf for step in seen for leaf in step.leaves], after
        trail, after = self.trail(state, event)
        return [*leaves_of(trail)], after

    def card_steps(self, state: State, event: Moved | Drawn) -> list[CardStep]:
        """What an event does to cards, as steps that name them."""
        return [step for leaf in self.leaves(state, event)[0] for step in card_steps_of(leaf)]

    def trail(self, state: State, event: Moved | Drawn) -> tuple[list[Taken], State]:
        """All the steps of an event, and the state after it."""
        hooks = self._calls.callers
        if isinstance(event, Moved):
            seat, move = event.seat, event.move
            return trail_of(lambda one: hooks["apply_move"](one, seat, move), state)
        trail, after = trail_of(lambda one: hooks["apply_chance"](one, event), state)
        chance = None if state._due else hooks["next_chance"](state)
        is_shuffle = self._setup.piles and chance is not None and chance.picks is None
        if is_shuffle and not any(type(leaf.step) is Shuffled for leaf in leaves_of(trail)):
            trail = [t._replace(step=_SHUFFLED) if type(t.step) is Changed else t for t in trail]
        return trail, after

    def mask(
        self, own: Callable[..., str | None], state: State, seat: int, move: Move
    ) -> str | None:
        """The answer to `mask_move`: the ruleset's `own`, or else what the piles hide."""
        if (mask := own(state, seat, move)) is not None or not self._setup.piles:
            return mask
        if is_public(move):
            return None
        return masked_notation(self._setup, move, *self.cards_moved(state, seat, move))

    def cards_moved(self, state: State, seat: int, move: Move) -> tuple[list[Any], ...]:
        """A move's secret cards, the player's own that go face up, and others that are seen."""
        every = partial(self._every_card_step, state, Moved(seat, move))
        if own := self.steps(state, seat, move):
            steps = [one for step in self._seen_before(state, own, None) for one in step.card_steps]
            return cards_by_sight(state, seat, move, steps, every)
        steps = [*every()]
        return cards_by_sight(state, seat, move, steps, steps.copy)

    def _every_card_step(self, state: State, event: Moved) -> CardSteps:
        if _IS_TRYING.get():
            return ()
        token = _IS_TRYING.set(True)
        try:
            trail = self.trail(state, event)[0]
        finally:
            _IS_TRYING.reset(token)
        return [one for step in self.sight.see(trail, None) for one in step.card_steps]

    def _seen_before(
        self, state: State, steps: Sequence[Step], viewer: int | None
    ) -> list[SeenStep]:
        if self.sight.constant.issuperset(map(type, steps)):
            return [*map(self.sight.kept(viewer).seen, steps)]
        return self.sight.see(tried(state, steps), viewer)
