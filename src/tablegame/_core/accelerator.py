"""The one seam for speed: a plugin's accelerator is laid over the rules, answer by answer."""

import importlib
import importlib.util
import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from operator import not_
from typing import Any, TypeVar, cast

import attrs

from tablegame._core.rules import Rules, Sieve
from tablegame._data.evolve import positional_evolve
from tablegame._model.declarations import RuleDeclaration
from tablegame._model.moves import Move
from tablegame._model.setup import Call
from tablegame._model.state import State
from tablegame._plugins import hookspecs
from tablegame._plugins.calls import Calls

S = TypeVar("S", bound=State)
ValidMoves = Callable[[Any, int, Sequence[Any]], Sequence[Move] | None]

_BENEATH_VARIANTS = "list_moves", "is_listed", "resolve_move", "apply_move"


@attrs.frozen(kw_only=True)
class Accelerator:
    """Quicker functions for one set-up, which give exactly the same answers as their plugin.

    `list_moves`, `is_listed`, `resolve_move` and `apply_move` take their hook's arguments, except
    `steps`. They give the ruleset's own answer, which variants replace or wrap as usual. They
    must not ask their own hook. The other two are used only if no variant changes a hook that they
    stand for. The test kit plays with and without the accelerator, side by side.

    Attributes:
        resolve_move: If it is given, `apply_move` and `rate_moves` are asked only about moves whose
            steps no variant has changed. The ruleset's `rate_move` rates the rest in the real
            state, so that hook too must look at nothing that the seat doesn't know.
        apply_move: It may return `None`, to leave a move to the hook.
        rate_moves: Takes a state, a seat and its moves, and returns `rate_move` for each. It is
            given real states too, so it must look at nothing that the seat doesn't know.
        valid_moves: For a variant's accelerator. It takes a state, a seat and the listed moves,
            and returns those that the variant's `validate_move` allows, or `None` to ask that hook.
    """

    list_moves: Callable[[Any, int], Sequence[Move]] | None = None
    is_listed: Callable[[Any, int, Any], bool] | None = None
    resolve_move: Callable[[Any, int, Any, bool], Any] | None = None
    apply_move: Callable[[Any, int, Any], Any] | None = None
    rate_moves: Callable[[Any, int, Sequence[Any]], list[float]] | None = None
    valid_moves: ValidMoves | None = None

    @staticmethod
    def replacer(kind: type[S], *fields: str) -> Callable[..., S]:
        """A quicker `replace` for these fields: it takes a state, and their values by position."""
        return positional_evolve(cast(type, kind), fields)


def accelerate(rules: Rules) -> None:
    """Make the rules use their plugins' accelerators, for every answer that those offer."""
    quick, calls, is_usual = accelerator_of(rules.ruleset, rules), rules.calls, None
    if quick.resolve_move and rules.changed_by(hookspecs.resolve_move):
        is_usual = partial(_has_usual_steps, calls, quick.resolve_move)
    own = {name: call for name in _BENEATH_VARIANTS if (call := getattr(quick, name))}
    if quick.apply_move is not None:
        own["apply_move"] = _applier(quick.apply_move, calls.own(hookspecs.apply_move), is_usual)
    calls.substitute(own)
    rules.bind_hooks()
    rules.shares_moves = quick.list_moves is not None
    if quick.apply_move and not (is_usual or rules.changed_by(hookspecs.apply_move)):
        rules.try_move = quick.apply_move
    if (rate := quick.rate_moves) is not None:
        rules.ratings = partial(_rate, rate, rules.ratings, is_usual) if is_usual else rate
        rules.rates_blindly = True
    sieves = {one.name: accelerator_of(one, rules).valid_moves for one in rules.variants}
    rules.sieves = [
        (plugin, partial(_sift, valid, usual) if (valid := sieves.get(plugin)) else usual)
        for plugin, usual in rules.sieves
    ]


def accelerator_of(plugin: RuleDeclaration, rules: Rules) -> Accelerator:
    """Those functions of a plugin's accelerator that can be used under these rules."""
    module = plugin.accelerator
    if module is None or os.environ.get("TABLEGAME_ACCELERATORS") == "off":
        return Accelerator()
    with rules.blaming(setting_up=True):
        found = importlib.util.find_spec(module)
        if found is None or found.origin is None:  # a deleted package may leave an empty folder
            return Accelerator()
        offered: Accelerator | None = importlib.import_module(module).accelerator(rules.setup)
    offered, unfit = offered or Accelerator(), []
    has_other_steps = rules.changed_by(hookspecs.resolve_move)
    if has_other_steps or rules.changed_by(hookspecs.list_moves):
        unfit.append("valid_moves")
    # Without the accelerator's steps, there is no telling which moves a variant has changed.
    if rules.changed_by(hookspecs.rate_move) or (has_other_steps and not offered.resolve_move):
        unfit.append("rate_moves")
    if any(memory.lasts == "turn" for memory in rules.memories):
        # An accelerator's `apply_move` doesn't call `forget` when a turn ends.
        unfit.append("apply_move")
    return attrs.evolve(offered, **dict.fromkeys(unfit))


def _has_usual_steps(calls: Calls, own: Call, state: State, seat: int, move: Move) -> bool:
    return bool(calls.steps(state, seat, move) == own(state, seat, move, True))


def _applier(quick: Call, usual: Call, is_usual: Call | None) -> Call:
    def apply_move(state: State, seat: int, move: Move) -> Any:
        after = None if is_usual and not is_usual(state, seat, move) else quick(state, seat, move)
        return usual(state, seat, move) if after is None else after

    return apply_move


def _rate(
    quick: Call, usual: Call, is_usual: Call, state: State, seat: int, moves: Sequence[Move]
) -> list[float]:
    kinds = [is_usual(state, seat, move) for move in moves]
    unchanged = iter(quick(state, seat, list(compress(moves, kinds))))
    changed = iter(usual(state, seat, list(compress(moves, map(not_, kinds)))))
    return [next(unchanged if kind else changed) for kind in kinds]


def _sift(
    quick: ValidMoves,
    usual: Sieve,
    state: State,
    seat: int,
    listed: Sequence[Move],
    moves: Sequence[Move],
) -> Sequence[Move]:
    if (valid := quick(state, seat, listed)) is None:
        return usual(state, seat, listed, moves)
    return valid if moves is listed else [move for move in moves if move in valid]
