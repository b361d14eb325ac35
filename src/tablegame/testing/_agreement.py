"""Law 6: a move's effects, and the accelerator, must agree with the rule that makes the move."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from random import Random
from typing import Any

import attrs

from tablegame._core import telling
from tablegame._core.imagining import dealer, without_hidden_memory
from tablegame._core.log import Log
from tablegame._core.moment import Moment, step
from tablegame._core.rules import Rules
from tablegame._core.views import Viewer
from tablegame._model.events import Drawn, Moved
from tablegame._model.moves import Move
from tablegame._model.state import State
from tablegame._plugins import hookspecs
from tablegame.testing._verdict import Breach, demand, under_law


def check_effects(log: Log, before: Moment) -> None:
    """Check that the effects of each event since `before`, as told to the mover, are true."""
    rules = before.rules
    if not rules.is_answered(hookspecs.check_effects):
        return
    events = log.events(before.version)
    seat = events[0].seat if isinstance(events[0], Moved) else None
    say = rules.translator(None, log.opening.names)
    for event in events:
        assert isinstance(event, Moved | Drawn)  # a move, and the chance that followed it
        with under_law(3, "writing the feed"), rules.blaming():
            after = log.now if event is events[-1] else step(before, event)
            old, new = before.state, after.state
            told = telling.tell_event(rules, old, event, new, seat, say, and_untold=False)
            problem = rules.ask(hookspecs.check_effects, old, new, told)
        if problem:
            what = event.move if isinstance(event, Moved) else event.name
            raise Breach(6, f"the effects of {what} disagree with what happened: {problem}")
        before = after


@lru_cache(maxsize=8)
def rule_book(rules: Rules) -> Rules:
    """The same rules with no accelerator, and with every answer checked."""
    return Rules(rules.agreement, checked=True)


def check_accelerator(log: Log, seat: int, moves: Sequence[Move], random: Random) -> None:
    """Check that the rules in use agree with their rule book, in this state and on these moves."""
    state, quick = log.now.state, log.now.rules
    plain = rule_book(quick)
    twin, say = attrs.evolve(state, setup=plain.setup), quick.translator(None, log.opening.names)
    viewers = seat, random.randrange(quick.setup.players), None

    def agree(answer: Callable[[Rules, State], object], difference: str) -> None:
        with under_law(2, "checking the listed moves"), quick.blaming():
            same = answer(quick, state) == answer(plain, twin)
        demand(same, 6, f"the accelerator {difference}")

    def after(move: Move, rules: Rules, state: State) -> Any:
        return rules.apply_move(state, seat, move)

    def told(move: Move, rules: Rules, state: State) -> object:
        """Effects also read a state's fields that `==` skips."""
        change = state, Moved(seat, move), after(move, rules, state)
        return [telling.tell_event(rules, *change, viewer, say) for viewer in viewers]

    def check_move(move: Move, granted: bool) -> None:
        agree(
            lambda rules, state: _listed(
                rules.ask(hookspecs.resolve_move, state, seat, move, granted)
            ),
            f"gives other steps for {move} than the rules do",
        )
        if granted:
            agree(
                lambda rules, state: _fields(after(move, rules, state)),
                f"and the rules give two different states after {move}",
            )
            agree(partial(told, move), f"tells {move} otherwise than the hooks do")

    def ratings(rules: Rules, state: State) -> list[float]:
        if rules is quick:
            return rules.ratings(without_hidden_memory(rules, state, seat), seat, moves)
        view = Viewer(seat, log.opening.names).view(log.now)
        return rules.ratings(dealer(rules, view, [])(random), seat, moves)

    agree(lambda r, s: r.to_move(s), "has other seats move than the rules do")
    agree(lambda r, s: list(r.list_moves(s, seat)), "lists other moves than the rules do")
    agree(lambda r, s: r.legal_moves(s, seat), "allows other moves than validate_move does")
    for move, granted in product(moves, (False, True)):
        check_move(move, granted)
    if quick.rates_blindly:
        agree(ratings, "rates moves otherwise than rate_move in an imagined state")


def _listed(steps: object) -> object:
    return list(steps) if isinstance(steps, Sequence) else steps


def _fields(state: State) -> list[object]:
    """A state's values apart from the set-up, including fields that `repr` shows and `==` skips."""
    return [getattr(state, f.name) for f in attrs.fields(type(state))[1:] if f.eq or f.repr]
