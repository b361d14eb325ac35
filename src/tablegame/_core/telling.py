"""What one viewer is told of a move or an event: first by its steps, and then by the hooks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from tablegame._core.rules import Rules
from tablegame._core.wording import copier, names_a_player, worded
from tablegame._data.plain import Data
from tablegame._data.repeats import keeps_its_last_answer
from tablegame._model.events import Drawn, Moved
from tablegame._model.state import State
from tablegame._model.steps import Step, Taken
from tablegame._model.unseen import Peeked
from tablegame._play.masking import cards_named
from tablegame._play.seeing import SeenStep
from tablegame._play.trails import until_a_wait
from tablegame._plugins import hookspecs
from tablegame._words.messages import Translator


class Told(NamedTuple):
    """Effects as plain data, and the steps behind them."""

    effects: list[Data]
    steps: Sequence[SeenStep]


def preview(rules: Rules, state: State, event: Moved, viewer: int | None, say: Translator) -> Told:
    """What can be known of a move before it is made. It is worked out from a sealed state."""
    state, described = rules.sealed(state, event.seat), []
    steps = rules.tracer.foresee(state, event.seat, event.move, viewer)
    with suppress(Peeked):
        described = _described(rules, state, event, viewer, say)
    return Told(_effects(rules, steps, [], say) + described, steps)


def tell_event(
    rules: Rules, before: State, event: Moved | Drawn, viewer: int | None, say: Translator
) -> tuple[Told, State]:
    """All that a viewer saw of an event, and the state after it."""
    trail, after = _trail(rules, before, event)
    own, others = list[SeenStep](), rules.tracer.sight.see(trail, viewer)
    untaken, described = list[Data](), list[Data]()
    if type(event) is Moved:
        due = [*until_a_wait(rules.tracer.steps(before, event.seat, event.move))]
        due = [step for step in due if not step.stage]  # an ending is told where it is taken
        own, others = _parted(others, due)
        if due and not own:  # a plugin has made the move without taking its steps
            state = rules.sealed(before, event.seat)
            own = rules.tracer.foresee(state, event.seat, event.move, viewer)
            untaken = _effects(rules, own, [], say)
        described = _described(rules, before, event, viewer, say)
    answers = rules.ask_all(hookspecs.describe_change, before, event, after, viewer)
    followed = [one for some in answers for one in worded(rules, "describe_change", some, say)]
    said = untaken + described + followed
    effects = (untaken or _effects(rules, own, said, say)) + described
    return Told(effects + _effects(rules, others, said, say) + followed, own + others), after


@keeps_its_last_answer  # an event is told to each of its viewers in turn
def _trail(rules: Rules, before: State, event: Moved | Drawn) -> tuple[list[Taken], State]:
    return rules.tracer.trail_to_tell(before, event)


@keeps_its_last_answer
def mask_of(rules: Rules, before: State, event: Moved) -> str | None:
    """What the other seats see of a move's notation, or `None` if they see it all."""
    mask: str | None = rules.mask_move(before, event.seat, event.move)
    return mask


def _parted(seen: list[SeenStep], due: list[Step]) -> tuple[list[SeenStep], list[SeenStep]]:
    """The move's own steps, which are taken off `due`, and the others."""
    own, others = [], []
    for one in seen:
        if (step := one.taken.step) in due:
            due.remove(step)
            own.append(one)
        else:
            others.append(one)
    return own, others


def _described(
    rules: Rules, state: State, event: Moved, viewer: int | None, say: Translator
) -> list[Data]:
    answers = rules.ask_all(hookspecs.describe_move, state, event.seat, event.move, viewer)
    return [effect for some in answers for effect in worded(rules, "describe_move", some, say)]


def _effects(
    rules: Rules, steps: Sequence[SeenStep], said: list[Data], say: Translator
) -> list[Data]:
    effects = []
    for step in steps:
        effects += effects_of(rules, step, say, said)
    return (rules.join_effects(effects) or effects) if len(effects) > 1 else effects


def effects_of(
    rules: Rules, step: SeenStep, say: Translator, said: Sequence[Data] = ()
) -> list[Data]:
    """A step's effects. What a comparison has found is left out if it has been `said` already."""
    if (copiers := step.worded.get(say.language)) is not None:
        return [copy() for copy in copiers]
    effects, may_be_kept = [], step.is_kept
    for teller, told in step.tellers:
        if not (teller.is_found and said and _is_among(teller, said)):
            effects += worded(rules, teller.step, told, say)
            may_be_kept = may_be_kept and not any(map(names_a_player, told))
    if not may_be_kept:
        return effects
    copiers = step.worded[say.language] = [*map(copier, effects)]
    return [copy() for copy in copiers]


def _is_among(found: SeenStep, said: Sequence[Data]) -> bool:
    return set(cards_named(found.step)) <= set(_values_in([*said]))


def _values_in(data: Any) -> Iterator[object]:
    if isinstance(data, list | dict):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _values_in(part)
    else:
        yield data


def marks_of(told: Told, hand: Sequence[object]) -> list[str]:
    """What a player touches for a move: the cards that are in the hand now, and then the rest."""
    marks, held = [mark for step in told.steps for mark in step.marks], Counter(map(str, hand))
    cards = []
    for mark in (mark for mark in marks if mark.startswith("card:")):
        if held[card := mark.removeprefix("card:")]:
            held[card] -= 1
            cards.append(mark)
    others = [mark for mark in marks if not mark.startswith("card:")]
    return cards + [mark for mark, _ in groupby(others)]
