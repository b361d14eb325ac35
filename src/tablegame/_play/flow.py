"""The flow of play: steps are taken with all that follows them, until something must be waited for.

What is left over stays in the state as `_due`: first the steps in their order, of which the first
waits, and then the endings that have been put off.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import attrs

from tablegame._model.declarations import NextSteps
from tablegame._model.events import Drawn
from tablegame._model.moves import Move
from tablegame._model.piles import places_of
from tablegame._model.setup import Call, Setup
from tablegame._model.state import State
from tablegame._model.steps import MoveSteps, Step, take_steps
from tablegame._model.unseen import UNSEEN
from tablegame._play.agenda import Check, During, MatchChecked, Over, first_ending
from tablegame._play.card_steps import CardStep, Shuffled, Transfer
from tablegame._play.flow_steps import (
    GameBegan,
    GameEnded,
    PlayGoesOn,
    RoundEnded,
    TurnEnded,
    TurnPassed,
    UsualTurn,
)
from tablegame._play.following import Followers, with_parts
from tablegame._play.masking import cards_named
from tablegame._play.waiting import Answered, Asked, Picked
from tablegame._plugins.blame import step_fault
from tablegame._plugins.calls import Calls
from tablegame._plugins.registration import Registry

_MOST_IN_A_ROW = 1000
_DEEPEST = 50
_CHECK = Check()
_ENDLESS = "gives steps without end: a step that follows must not call for itself again"


class Flow:
    """Takes steps under one set-up. Its methods let a plugin's exceptions through."""

    def __init__(
        self, setup: Setup, registry: Registry, calls: Calls, own: NextSteps | None
    ) -> None:
        self._setup = setup
        self._calls = calls
        self._own = own
        self._fault = partial(step_fault, registry)
        self.followers = Followers(setup, registry, calls)

    def after(self, before: State, steps: Iterable[Step]) -> State:
        """The state once these steps are taken, with all that follows and needn't wait."""
        older, steps = before._due, steps if isinstance(steps, (list, tuple)) else [*steps]
        state, due = self._taken(before.replace(_due=()) if older else before, _in_order(steps))
        if not isinstance(steps, MoveSteps):
            return self._go_on(state, [*due, *older, _CHECK], older if before.question else ())
        seat, move = steps.seat, steps.move
        for more in [follow(state, seat, move, steps) for follow in self.followers.of_moves]:
            state, later = self._taken(state, more or ())
            due += later
        state = self._go_on(state, [*due, _CHECK, during := During(seat, move)], ())
        if state._due and state._due[-1] is during and self._is_secret(before, steps):
            return state.replace(_due=(*state._due[:-1], During(seat)))
        return state

    def or_answered(self, apply_move: Call) -> Call:
        """The hook `apply_move`, except that the engine itself takes the answer to a question."""

        def apply(state: State, seat: int, move: Move) -> Any:
            if not state._due:
                return apply_move(state, seat, move)
            steps, later = self._calls.steps_to_take(state, seat, move), state._due[1:]
            asked = state.question.after_answer(seat, move)
            return self.after(state.replace(_due=(asked, *later)), steps)

        return apply

    def or_decided(self, apply_chance: Call) -> Call:
        """The hook `apply_chance`, except where a step has asked for that chance."""

        def apply(state: State, event: Drawn) -> Any:
            if not state._due:
                return apply_chance(state, event)
            waiting, *later = state._due
            assert isinstance(waiting, Picked | Shuffled)
            return self.after(state.replace(_due=tuple(later)), [waiting.decided(event.values)])

        return apply

    def _taken(
        self, state: State, steps: Sequence[Step], ending: Step | None = None, depth: int = 0
    ) -> tuple[State, list[Step]]:
        """Take steps and what follows them. Returns the state, and what is still due of them.

        Steps are followed once all of them are taken, so that no follower sees half a move. Only
        the end of a turn comes after the followers of the steps before it.
        """
        if not self.followers.of_steps:
            state = take_steps(state, steps, ending).noting(state, steps)
            return (state.replace(_due=()), [*state._due]) if state._due else (state, [])
        if depth > _DEEPEST:
            raise self._setup.fault("follow_step", _ENDLESS)
        cut = next((n for n, step in enumerate(steps) if n and step.ends_turn), len(steps))
        state, parts, own = self._one_by_one(state, steps[:cut], ending)
        due: list[Step] = []
        for part in (part for part in parts if not self.followers.ignore_step(type(part))):
            for follow in self.followers.of_steps:
                if more := follow(state, self.followers.as_followed(part, state)):
                    state, later = self._taken(state, more, None, depth + 1)
                    due += [*later, _CHECK]
        due += own
        if cut == len(steps) or any(step.waits for step in due):
            return state, [*due, *(step.put_off(state) for step in steps[cut:])]
        state, later = self._taken(state, steps[cut:], ending, depth)
        return state, due + later

    def _one_by_one(
        self, before: State, steps: Sequence[Step], ending: Step | None
    ) -> tuple[State, list[Step], list[Step]]:
        """The state after some steps, those that were taken with their parts, and those left."""
        state, parts, left = before, list[Step](), list[Step]()
        for place, step in enumerate(steps):
            after = take_steps(state, [step], ending)
            if not step.waits and (not step.stage or type(step) is type(ending)):
                parts += with_parts(step, state)
            state = after
            if any(one.waits for one in state._due):
                left, steps = [one.put_off(state) for one in steps[place + 1 :]], steps[: place + 1]
                break
        state = state.noting(before, steps)
        return state.replace(_due=()) if state._due else state, parts, [*state._due, *left]

    def _go_on(self, state: State, due: list[Step], checked: Sequence[Step]) -> State:
        """Take what is due. The steps that were `checked` for secrets have waited before."""
        during = next((step for step in due if isinstance(step, During)), None)
        due = [step for step in due if step is not during]
        for _ in range(_MOST_IN_A_ROW):
            steps, endings = [], []
            for step in due:
                if not step.stage:
                    steps.append(step)
                elif during or type(step) is not UsualTurn:  # only a move ends a turn
                    endings.append(step)
            if not (steps or endings):
                return state
            if not steps:
                state, due = self._after_an_ending(state, endings, during)
            elif not steps[0].waits:
                state, later = self._taken(state, steps)
                due = later + endings
            elif (waiting := self._if_answerable(steps[0], state)) is None:
                due = self._closing(steps) + endings
            else:
                if isinstance(waiting, Asked):
                    self._check_for_secrets(state, steps, checked)
                endings = [step for step in endings if step is not _CHECK]  # an answer adds one
                return state.replace(_due=(waiting, *steps[1:], *endings, *filter(None, [during])))
        raise self._setup.fault("follow_step", _ENDLESS)

    def _after_an_ending(
        self, state: State, endings: list[Step], during: During | None
    ) -> tuple[State, list[Step]]:
        """Take the ending that comes first. Returns the state, and what is due then."""
        ending, others = first_ending(endings)
        if isinstance(ending, Over):
            return state.replace(_due=(ending,)) if self._needs(ending, state) else state, []
        if isinstance(ending, GameEnded):
            self._check_winners(ending)
        if self.followers.of_steps and (instead := self._instead_of(ending, state)):
            state, later = self._taken(state, instead)
            return state, later + [step for step in endings if step is not ending]
        if not (steps := self._next_steps(state, ending, during)):
            return state, others
        if isinstance(ending, GameEnded) and ending in steps:
            others.append(Over(ending.winners))
        state, later = self._taken(state, steps, _found_in(steps, ending))
        return state, later + others

    def _instead_of(self, ending: Step, state: State) -> list[Step]:
        """The steps of the first follower that has play go on in spite of an ending."""
        for follow in self.followers.of_steps if isinstance(ending, RoundEnded | GameEnded) else ():
            steps = [*(follow(state, self.followers.as_followed(ending, state)) or ())]
            if PlayGoesOn in map(type, steps):
                return [
                    attrs.evolve(step, regardless=True) if isinstance(step, TurnPassed) else step
                    for step in steps
                ]
        return []

    def _next_steps(self, state: State, ending: Step, during: During | None) -> Sequence[Step]:
        seat, move = (during.seat, during.move) if during else (None, None)
        if isinstance(ending, GameBegan):
            return [ending]
        is_a_check = isinstance(ending, Check)
        steps = self._own(state, None if is_a_check else ending, seat, move) if self._own else None
        if steps is not None:
            return steps
        if isinstance(ending, TurnPassed):
            return [ending.to(state, state.seats_in)]
        if isinstance(ending, RoundEnded):
            return [ending, MatchChecked()]
        if isinstance(ending, MatchChecked):
            return [GameEnded("match_over")] if self._setup.ask("match_over", state) else []
        return [] if is_a_check else [ending]

    def _if_answerable(self, step: Step, state: State) -> Step | None:
        """A step that waits, unless there is nobody to ask or nothing for chance to decide."""
        if isinstance(step, Asked):
            if not set(step.seats) <= set(range(self._setup.players)):
                raise self._fault(f"asks the seats {list(step.seats)}, and not all are seats")
            step = step.among([seat for seat in step.seats if not state.is_out_of_game(seat)])
            return step if step.seats else None
        assert isinstance(step, Picked | Shuffled)
        return step if step.chance(state) else None

    def _closing(self, steps: list[Step]) -> list[Step]:
        """What is due once the first step needn't wait. A question asked again closes only once."""
        first, *later = steps
        if not isinstance(first, Asked) or self.followers.ignore_step(Answered):
            return later
        is_open = any(isinstance(step, Asked) and step.question == first.question for step in later)
        return later if is_open else [Answered(first.question, first.about), *later]

    def _check_winners(self, ending: GameEnded) -> None:
        if not set(ending.winners or ()) <= set(range(self._setup.players)):
            raise self._fault(f"names the winners {ending.winners}, and not all are seats")

    def _needs(self, over: Over, state: State) -> bool:
        """Whether the state alone wouldn't show how the game has ended."""
        ask = self._setup.ask
        return over.winners is not None or bool(ask("to_move", state) or ask("next_chance", state))

    def _is_secret(self, before: State, steps: MoveSteps) -> bool:
        parts = (part for step in steps for part in with_parts(step, before))
        is_hidden = any(isinstance(part, CardStep) and not part.is_seen_by(None) for part in parts)
        return is_hidden or self._setup.is_changed("mask_move")

    def _check_for_secrets(
        self, state: State, steps: Sequence[Step], checked: Sequence[Step]
    ) -> None:
        """A bot imagines the states in which it is asked, and those hold the steps that wait."""
        pack = self._setup.pack if self._setup.piles else ()
        for step in steps:
            if _names_no_card(step) or step in checked:
                continue
            if named := [card for card in cards_named(step) if card is UNSEEN or card in pack]:
                seen = [c for p in places_of(state) if p.is_seen_by(None) for c in p.get(state)]
                if any(card is UNSEEN or card not in seen for card in named):
                    raise self._fault(
                        f"gave a {type(step).__name__} that names a hidden card, to be taken after"
                        " a question: take it first, or give a number of cards"
                    )


def _names_no_card(step: Step) -> bool:
    """A short cut for the usual steps that wait. False says nothing."""
    if type(step) is Transfer:
        return type(step.cards) is not tuple
    return type(step) is Asked and step.about is None


def _in_order(steps: Sequence[Step]) -> Sequence[Step]:
    """A turn doesn't end before a question or chance that is given with its end."""
    for step in steps:
        if step.waits:
            return sorted(steps, key=lambda one: isinstance(one, TurnEnded))
    return steps


def _found_in(steps: Sequence[Step], ending: Step) -> Step | None:
    """The ruleset's step that is the ending itself, perhaps with more filled in."""
    for step in steps:
        if step.stage and isinstance(ending, type(step)):
            return step
    return None
