"""Calling hooks: each becomes one function, in which the plugins' answers combine."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from tablegame._errors import PluginError
from tablegame._model.moves import Move
from tablegame._model.refusals import Refusal
from tablegame._model.setup_errors import conflict
from tablegame._model.steps import NoSteps
from tablegame._plugins import hookspecs
from tablegame._plugins.adapters import Call, adapter
from tablegame._plugins.answers import type_name
from tablegame._plugins.registration import ENGINE, Implementation, Registry
from tablegame._plugins.specs import Spec
from tablegame._words.wording import unknown

Resolved = Sequence[object] | Refusal | None


class Answerer(NamedTuple):
    """One plugin's function for one hook, taking all the hook's arguments by position."""

    plugin: str
    call: Call


class Calls:
    """The hooks of one ruleset and its variants, ready to call.

    For the hooks named in `unchecked`, the ruleset's own answers aren't type-checked.
    """

    def __init__(self, registry: Registry, unchecked: Collection[str] = ()) -> None:
        self.registry = registry
        self.unchecked = unchecked
        self.callers: dict[object, Call] = {}
        """The functions that plugins have asked for, by the hook as they named it."""
        self._substitutes: Mapping[Spec, Call] = {}
        self._combined: dict[Spec, Call] = {}
        self._answerers: dict[Spec, tuple[Answerer, ...]] = {}
        self._resolve_move = registry.engine_specs[hookspecs.resolve_move.__name__]
        self._resolved: tuple[object, int, dict[int, tuple[Move, Resolved]]] = None, -1, {}

    def substitute(self, answers: Mapping[Spec, Call]) -> None:
        """From now on these functions give the ruleset's own answers, beneath the variants'."""
        self._substitutes = answers
        self.callers, self._combined, self._answerers = {}, {}, {}

    def spec(self, hook: object) -> Spec:
        """A hook's specification, from its name or from any function of that name."""
        name: Any = getattr(hook, "__name__", hook)
        try:
            return self.registry.specs[name]
        except (KeyError, TypeError):
            problem = unknown("hook", name, sorted(self.registry.specs))
        raise PluginError(f"plugin {self.registry.ruleset!r} declares no such hook: {problem}")

    def one(self, spec: Spec) -> Call:
        """The function for a hook that has one answer."""
        if (call := self._combined.get(spec)) is None:
            call = self._combined[spec] = self._combine(spec)
        return call

    def in_turn(self, spec: Spec, arguments: Sequence[Any]) -> list[tuple[str, Any]]:
        """Each plugin that gives or wraps a hook's answer, with the answer that it returned."""
        answers: list[tuple[str, Any]] = []

        def noting(plugin: str, call: Call) -> Call:
            def noted(*given: Any) -> Any:
                if (answer := call(*given)) is not None:
                    answers.append((plugin, answer))
                return answer

            return noted

        if not self.registry.variants_in(spec):
            return [(self.registry.ruleset, self.one(spec)(*arguments))]
        self._combine(spec, noting)(*arguments)
        return answers

    def own(self, spec: Spec) -> Call:
        """The function for the ruleset's own answer, or else the engine's."""
        own = [a.call for a in self.answerers(spec) if a.plugin in (self.registry.ruleset, ENGINE)]
        return own[0] if len(own) == 1 else _first_of(own)

    def answerers(self, spec: Spec) -> tuple[Answerer, ...]:
        """Who answers a hook, without its wrappers: the ruleset first, and then the variants."""
        if spec not in self._answerers:
            variants = self.registry.variants_in(spec)
            own = [found for found in self.registry.implementations(spec) if found not in variants]
            substitute = self._substitutes.get(spec)
            self._answerers[spec] = (
                *([Answerer(self.registry.ruleset, substitute)] if substitute else ()),
                *(
                    Answerer(found.plugin, self._adapted(spec, found))
                    for found in (variants if substitute else own + variants)
                    if not found.wrapper
                ),
            )
        return self._answerers[spec]

    def every(self, spec: Spec, arguments: Sequence[Any]) -> Iterator[Any]:
        """Every answer but `None`, each worked out when it is needed.

        A refusal by `resolve_move` counts as the ruleset's answer to `validate_move`.
        """
        if spec.function is hookspecs.validate_move:
            resolved = self.one(self._resolve_move)(*arguments, False)
            yield from [resolved] if isinstance(resolved, Refusal) else ()
        for answerer in self.answerers(spec):
            if (answer := answerer.call(*arguments)) is not None:
                yield answer

    def _combine(self, spec: Spec, watch: Callable[[str, Call], Call] = lambda _, c: c) -> Call:
        answerers, call = self.answerers(spec), watch(self.registry.ruleset, self.own(spec))
        if variants := [a for a in answerers if a.plugin not in (self.registry.ruleset, ENGINE)]:
            call = _replacing(call, [Answerer(a.plugin, watch(*a)) for a in variants], spec)
        wrappers = [found for found in self.registry.implementations(spec) if found.wrapper]
        for wrapper in reversed(wrappers):
            call = watch(wrapper.plugin, self._adapted(spec, wrapper, inner=call))
        if wrappers or spec.fits(None) or (answerers and spec.name in self.unchecked):
            return call
        checked = adapter(spec.arguments, spec.arguments, "required")
        return checked(call, check=partial(_checked, spec, self.registry.ruleset))

    def _adapted(self, spec: Spec, found: Implementation, inner: Call | None = None) -> Call:
        """Adapt a plugin's function to take all the hook's arguments, and to check its answer."""
        is_own = found.plugin in (self.registry.ruleset, ENGINE)
        is_checked = not (is_own and spec.name in self.unchecked)
        if found.arguments == spec.arguments and not (is_checked or inner):
            return found.function
        kind = "wrapper" if inner else "checked" if is_checked else "unchecked"
        is_fold = is_own and spec.function is hookspecs.apply_move
        return adapter(spec.arguments, found.arguments, kind)(
            found.function,
            inner=inner,
            steps_of=self.steps,
            without_steps=partial(self._without_steps, spec, is_fold),
            sure=spec.sure_types,
            check=partial(_checked, spec, found.plugin),
            name=f"plugin {found.plugin!r}: {spec.name}",
        )

    def steps(self, state: object, seat: int, move: Move) -> Resolved:
        """What a move does. Several hooks ask in a row, so the answers for one state are kept."""
        last_state, last_seat, known = self._resolved
        if last_state is not state or last_seat != seat:
            self._resolved = state, seat, (known := {})
        elif (kept := known.get(id(move))) is not None:
            return kept[1]
        resolve = self._combined.get(self._resolve_move) or self.one(self._resolve_move)
        steps: Resolved = resolve(state, seat, move, True)
        known[id(move)] = move, steps  # the move is kept alive, so that its `id` isn't reused
        return steps

    def _without_steps(
        self, spec: Spec, is_fold: bool, move: Move, resolved: Resolved
    ) -> tuple[()] | None:
        """The `steps` for a move that has none, or `None` if the hook isn't to be called."""
        if not isinstance(resolved, Refusal):
            return NoSteps.of(move) if is_fold else ()
        if spec.function is hookspecs.validate_move:  # the move is refused already
            return None
        problem = f"refuses {move}, which is listed: {resolved.message}"
        raise self.registry.fault(self._resolve_move, problem)


def _first_of(calls: Sequence[Call]) -> Call:
    def first(*arguments: Any) -> Any:
        for call in calls:
            if (answer := call(*arguments)) is not None:
                return answer
        return None

    return first


def _replacing(usual: Call, variants: Sequence[Answerer], spec: Spec) -> Call:
    """A variant's answer replaces the ruleset's. Two answers are a conflict, never a race."""

    def replaced(*arguments: Any) -> Any:
        winner = answer = None
        for plugin, call in variants:
            if plugin != winner and (given := call(*arguments)) is not None:
                if winner is not None:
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
