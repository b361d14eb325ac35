"""Calling hooks: each becomes one function, in which the plugins' answers combine."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from tablegame._data.annotations import type_name
from tablegame._model.errors import PluginError, conflict
from tablegame._model.moves import Move
from tablegame._model.refusals import Refusal
from tablegame._model.setup import Call, Hook
from tablegame._model.state import State
from tablegame._model.steps import MoveSteps, NoSteps
from tablegame._model.unseen import Peeked, is_a_peek
from tablegame._plugins import defaults, hookspecs
from tablegame._plugins.adapters import adapter
from tablegame._plugins.registration import Implementation, Registry
from tablegame._plugins.specs import Spec

Resolved = Sequence[object] | Refusal | None


class _Unforeseen(tuple[()]):
    """The steps of a move that depend on a card which the seat can't see."""


class Answerer(NamedTuple):
    """One plugin's function for one hook, taking all the hook's arguments by position."""

    plugin: str
    call: Call


class _Lazy(dict[Hook, Call]):
    """A function for each hook, made when it is first looked up."""

    def __init__(self, make: Callable[[Hook], Call]) -> None:
        self._make = make

    def __missing__(self, hook: Hook) -> Call:
        call = self[hook] = self._make(hook)
        return call


class Calls:
    """The hooks of one ruleset and its variants, ready to call.

    With `trusted`, the ruleset's own answers to the per-move hooks aren't type-checked.
    """

    def __init__(self, registry: Registry, *, trusted: bool) -> None:
        self.callers: dict[Hook, Call] = _Lazy(self._combine)
        """The function for each hook that has one answer."""
        self._registry = registry
        self._trusted = trusted
        self._substitutes: Mapping[str, Call] = {}
        self._forerunners: Mapping[str, Callable[[Call], Call]] = {}
        self._answerers: dict[Hook, list[Answerer]] = {}
        self._resolved: tuple[object, int, dict[int, tuple[Move, Resolved]]] = None, -1, {}

    def substitute(self, answers: Mapping[str, Call]) -> None:
        """From now on these functions give the ruleset's own answers, beneath the variants'."""
        self._substitutes = {**self._substitutes, **answers}
        self.callers.clear()
        self._answerers.clear()

    def precede(self, adjusters: Mapping[str, Callable[[Call], Call]]) -> None:
        """Let the engine answer before any plugin, though within their wrappers.

        Each adjuster takes the function for the plugins' answer, and gives the one to use.
        """
        self._forerunners = {**self._forerunners, **adjusters}
        self.callers.clear()

    def arguments(self, hook: Hook, args: tuple[Any, ...], named: Mapping[str, Any]) -> Any:
        """The arguments with which a plugin asks a hook, all by position."""
        spec = self._registry.spec(hook)
        is_complete = not named and len(args) == len(spec.arguments)
        return args if is_complete else spec.by_position(args, named)

    def every(self, hook: Hook, *arguments: Any) -> Iterator[Any]:
        """Every answer but `None`, each worked out when it is needed.

        A refusal by `resolve_move` counts as the ruleset's answer to `validate_move`.
        """
        if self._registry.spec(hook).function is hookspecs.validate_move:
            resolved = self.callers["resolve_move"](*arguments, False)
            if isinstance(resolved, Refusal):
                yield resolved
        for _, call in self.answerers(hook):
            if (answer := call(*arguments)) is not None:
                yield answer

    def in_turn(self, hook: Hook, *arguments: Any) -> list[tuple[str, Any]]:
        """Each plugin that gives or wraps a hook's answer, with the answer that it returned."""
        answers: list[tuple[str, Any]] = []

        def noting(plugin: str, call: Call) -> Call:
            def noted(*given: Any) -> Any:
                if (answer := call(*given)) is not None:
                    answers.append((plugin, answer))
                return answer

            return noted

        if not self._registry.changed_by(hook):
            return [(self._registry.ruleset, self.callers[hook](*arguments))]
        self._combine(hook, noting)(*arguments)
        return answers

    def own(self, hook: Hook) -> Call:
        """The function for the ruleset's own answer, or else the engine's."""
        own = [call for name, call in self.answerers(hook) if not self._registry.is_variant(name)]
        return own[0] if len(own) == 1 else _first_of(own)

    def answerers(self, hook: Hook) -> list[Answerer]:
        """Who answers a hook, without its wrappers: the ruleset first, and then the variants."""
        if hook not in self._answerers:
            registry, spec = self._registry, self._registry.spec(hook)
            answering = [found for found in registry.implementations(hook) if not found.wrapper]
            everybody = [Answerer(found.plugin, self._adapted(spec, found)) for found in answering]
            variants = [one for one in everybody if registry.is_variant(one.plugin)]
            own = [one for one in everybody if one not in variants]
            if spec.name in self._substitutes:
                own = [Answerer(registry.ruleset, self._substitutes[spec.name])]
            if spec.function is hookspecs.fallback_moves:
                singles = [a for a in self.answerers("fallback_move") if registry.is_variant(a[0])]
                variants += [Answerer(name, partial(_as_choice, call)) for name, call in singles]
            self._answerers[hook] = own + variants
        return self._answerers[hook]

    def _combine(self, hook: Hook, watch: Callable[[str, Call], Call] = lambda _, c: c) -> Call:
        registry, spec, answerers = self._registry, self._registry.spec(hook), self.answerers(hook)
        if not spec.one_answer:
            raise TypeError(f"every answer to {spec.name} counts, so use ask_all")
        call = watch(registry.ruleset, self.own(hook))
        if variants := [one for one in answerers if registry.is_variant(one.plugin)]:
            call = _replacing(call, [Answerer(one.plugin, watch(*one)) for one in variants], spec)
        if spec.name in self._forerunners:
            call = self._forerunners[spec.name](call)
        wrappers = [found for found in registry.implementations(hook) if found.wrapper]
        for wrapper in reversed(wrappers):
            call = watch(wrapper.plugin, self._adapted(spec, wrapper, inner=call))
        if wrappers or spec.fits(None) or (answerers and self._trusted and spec.is_per_move):
            return call
        required = adapter(spec.arguments, spec.arguments, "required")
        return _with_defaults(required(call, partial(_checked, spec, registry.ruleset)), spec)

    def _adapted(self, spec: Spec, found: Implementation, inner: Call | None = None) -> Call:
        """Adapt a plugin's function to take all the hook's arguments, and to check its answer."""
        is_own = not self._registry.is_variant(found.plugin)
        is_checked = not (is_own and self._trusted and spec.is_per_move)
        if found.arguments == spec.arguments and not (is_checked or inner):
            return found.function
        kind = "wrapper" if inner else "checked" if is_checked else "unchecked"
        is_fold = is_own and spec.function is hookspecs.apply_move
        adapted = adapter(spec.arguments, found.arguments, kind)(
            found.function,
            _check=partial(_checked, spec, found.plugin),
            _sure=spec.sure_types,
            _name=f"plugin {found.plugin!r}: {spec.name}",
            _inner=inner,
            _steps_of=self._move_steps if is_fold else self.steps,
            _no_steps=partial(self._without_steps, spec),
        )
        return _with_defaults(adapted, spec)

    def steps(self, state: object, seat: int, move: Move) -> Resolved:
        """What a move does. Several hooks ask in a row, so the answers for one state are kept."""
        last_state, last_seat, known = self._resolved
        if last_state is not state or last_seat != seat:
            self._resolved = state, seat, (known := {})
        elif (kept := known.get(id(move))) is not None:
            return kept[1]
        try:
            steps: Resolved = self.callers["resolve_move"](state, seat, move, True)
        except (Peeked, TypeError) as error:
            if not is_a_peek(error):
                raise
            steps = _Unforeseen()
        known[id(move)] = move, steps  # the move is kept alive, so that its `id` isn't reused
        return steps

    def steps_to_take(self, state: object, seat: int, move: Move) -> Sequence[Any]:
        """The steps of a move that is being made, which may be none."""
        steps = self.steps(state, seat, move)
        if not steps or isinstance(steps, Refusal):
            steps = self._without_steps(self._registry.spec("apply_move"), move, steps)
        return steps if isinstance(steps, Sequence) else ()

    def _move_steps(self, state: object, seat: int, move: Move) -> Resolved:
        steps: Any = self.steps(state, seat, move)
        if steps is None or isinstance(steps, Refusal | _Unforeseen):
            return NoSteps.of((), seat, move) if steps is None else steps
        return MoveSteps.of(steps, seat, move)

    def _without_steps(self, spec: Spec, move: Move, resolved: Resolved) -> Resolved:
        """The `steps` for a move that has none, or `None` if the hook isn't to be called."""
        if isinstance(resolved, _Unforeseen) and spec.function is hookspecs.apply_move:
            raise Peeked
        if not isinstance(resolved, Refusal):
            return resolved if isinstance(resolved, MoveSteps) else ()
        if spec.function is hookspecs.validate_move:  # the move is refused already
            return None
        problem = f"refuses {move}, which is listed: {resolved.message}"
        raise self._registry.fault("resolve_move", problem)


def _with_defaults(adapted: Call, spec: Spec) -> Call:
    """A caller may leave out an argument that has a default, so that a hook can gain one."""
    adapted.__defaults__ = tuple(spec.defaults.values())
    return adapted


def _as_choice(fallback_move: Call, state: State, seat: int) -> list[Move] | None:
    """A variant that answers `fallback_move` thereby answers `fallback_moves`."""
    return None if fallback_move(state, seat) is None else defaults.fallback_moves(state, seat)


def _first_of(calls: Sequence[Call]) -> Call:
    def first(*arguments: Any) -> Any:
        for call in calls:
            if (answer := call(*arguments)) is not None:
                return answer
        return None

    return first


def _replacing(usual: Call, variants: Sequence[Answerer], spec: Spec) -> Call:
    """A variant's answer replaces the ruleset's. Two answers are a conflict, never a race.

    Variants that read a typed move alike don't conflict, since several may allow the same move.
    """
    may_agree = spec.function is hookspecs.parse_move

    def replaced(*arguments: Any) -> Any:
        winner = answer = None
        for plugin, call in variants:
            if plugin != winner and (given := call(*arguments)) is not None:
                if winner is not None and not (may_agree and given == answer):
                    about = ", ".join(repr(a) for a in arguments if isinstance(a, str | int))
                    raise conflict([winner, plugin], spec.name + (about and f" for {about}"))
                winner, answer = plugin, given
        return usual(*arguments) if winner is None else answer

    return replaced


def _checked(spec: Spec, plugin: str, answer: object) -> object:
    """The answer, if it fits. The error names only its type, as the value may be secret."""
    if spec.fits(answer):
        return answer
    found = type(answer).__name__.replace("NoneType", "None")
    if isinstance(answer, list | tuple) and answer:
        found += f" of {', '.join(sorted({type(item).__name__ for item in answer}))}"
    expected = type_name(spec.returns)
    raise PluginError(f"plugin {plugin!r}: {spec.name} returned {found}, not {expected}")
