"""Whole states that agree with all that one seat has seen, made without the real state."""

from collections.abc import Callable
from random import Random
from typing import Any

from tablegame._core.rules import Rules
from tablegame._data.plain import Data, to_plain
from tablegame._data.typed import from_plain
from tablegame._model.errors import SetupError
from tablegame._model.state import Memory, State, is_per_seat
from tablegame._plugins import hookspecs

Dealer = Callable[[Random], State]


def dealer(rules: Rules, view: Data, feed: list[Data]) -> Dealer:
    """The ruleset's `imagine`, with each variant's memory restored as far as the view shows it."""
    deal = rules.ask(hookspecs.imagine, rules.setup, view, feed)
    if deal is None:
        raise SetupError(f"{rules.ruleset.name} can't be imagined, since it has no imagine hook")
    shown = {m: _recalled(m, view, rules) for m in rules.memories if m.shown != "none"}

    def deal_with_memory(random: Random) -> State:
        state: State = deal(random)
        for memory, value in shown.items():
            state = memory.set(state, value)
        return state

    return deal_with_memory


def _recalled(memory: Memory[Any], view: Data, rules: Rules) -> Any:
    value = view[memory.name]
    if memory.shown == "own":
        value = _only_own(value, to_plain(memory.start), view["seat"], rules)
    return from_plain(value, memory.kind)


def without_hidden_memory(rules: Rules, state: State, seat: int) -> State:
    """A state in which each memory that a seat can't see has its first value, as if imagined."""
    for memory in rules.memories:
        if memory.shown != "all" and memory.name in state.memory:
            value = memory.start
            if is_per_seat(memory):
                own = memory.get(state)[seat] if memory.shown == "own" else value
                value = _only_own(own, value, seat, rules)
            state = memory.set(state, value)
    return state


def _only_own(own: object, others: object, seat: int, rules: Rules) -> tuple[object, ...]:
    return tuple([own if other == seat else others for other in range(rules.setup.players)])
