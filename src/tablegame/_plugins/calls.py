"""Calling hooks: each becomes one function, in which the plugins' answers combine."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from tablegame._model.errors import PluginError
from tablegame._model.events import Move, Refusal
from tablegame._model.wording import unknown
from tablegame._plugins import hookspecs
from tablegame._plugins.answers import type_name
from tablegame._plugins.registration import ENGINE, Implementation, Registry, conflict
from tablegame._plugins.specs import Spec

if TYPE_CHECKING:
    from tablegame._plugins.state import State

Call = Callable[..., Any]


class Answerer(NamedTuple):
    """One plugin's function for one hook, taking all the hook's arguments by position."""

    plugin: str
    call: Call


class Calls:
    """The hooks of one ruleset and its variants, ready to call.

    Args:
        unchecked: The ruleset's answers to these hooks are taken on trust.
        quicker: By hook, a function that gives the same answer as the ruleset's own.
    """

    def __init__(
        self,
        registry: Registry,
        unchecked: Sequence[str] = (),
        quicker: Mapping[str, Call] | None = None,
    ) -> None:
        self.registry = registry
        self._unchecked = unchecked
        self._quicker = quicker or {}
        self._ones: dict[Spec, Call] = {}
        self._answerers: dict[Spec, tuple[Answerer, ...]] = {}
        self._resolved: tuple[object, int, object, Any] = (None, -1, None, None)

    def spec(self, hook: object) -> Spec:
        """A hook's specification, from its name or from any function of that name."""
        name = getattr(hook, "__name__", hook)
        specs = self.registry.specs
        if not isinstance(name, str) or name not in specs:
            problem = unknown("hook", name, sorted(specs))
            raise PluginError(f"plugin {self.registry.ruleset!r} declares no such hook: {problem}")
        return specs[name]

    def one(self, spec: Spec) -> Call:
        """The function for a hook that has one answer."""
        if spec not in self._ones:
            self._ones[spec] = self._combined(spec)
        return self._ones[spec]

    def answerers(self, spec: Spec) -> tuple[Answerer, ...]:
        """Who answers a hook, without its wrappers: the ruleset first, and then the variants."""
        if spec not in self._answerers:
            variants = self.registry.variants_in(spec)
            own = [i for i in self.registry.implementations(spec) if i not in variants]
            quicker = self._quicker.get(spec.name)
            self._answerers[spec] = (
                *([Answerer(self.registry.ruleset, quicker)] if quicker else ()),
                *(
                    Answerer(found.plugin, self._checked(spec, found))
                    for found in (variants if quicker else own + variants)
                    if not found.wrapper
                ),
            )
        return self._answerers[spec]

    def every(self, spec: Spec, arguments: Sequence[Any]) -> Iterator[Any]:
        """Every answer but `None`, each worked out when it is needed.

        A refusal by `resolve_move` counts as the ruleset's answer to `validate_move`.
        """
        validating = spec.function is hookspecs.validate_move
        if validating and isinstance(resolved := self._resolve(*arguments, False), Refusal):
            yield resolved
        for answerer in self.answerers(spec):
            if (answer := answerer.call(*arguments)) is not None:
                yield answer

    @cached_property
    def _resolve(self) -> Call:
        return self.one(self.registry.engine_specs[hookspecs.resolve_move.__name__])

    def _combined(self, spec: Spec) -> Call:
        answerers = self.answerers(spec)
        own = [a.call for a in answerers if a.plugin in (self.registry.ruleset, ENGINE)]
        call = own[0] if len(own) == 1 else _first_of(own)
        if variants := answerers[len(own) :]:
            call = _replacing(call, variants, spec)
        wrappers = [found for found in self.registry.implementations(spec) if found.wrapper]
        for wrapper in reversed(wrappers):
            call = self._wrapping(call, wrapper, spec)
        if wrappers or spec.fits(None) or (own and spec.name in self._unchecked):
            return call

        def answered(*arguments: Any) -> Any:
            if (answer := call(*arguments)) is None:
                raise _wrong_type(spec, self.registry.ruleset, None)
            return answer

        return answered

    def _wrapping(self, inner: Call, wrapper: Implementation, spec: Spec) -> Call:
        begin, fits = self._positional(spec, wrapper), spec.fits

        def wrapped(*arguments: Any) -> Any:
            running = begin(*arguments)
            if not hasattr(running, "send") or next(running, running) is running:
                raise PluginError(f"plugin {wrapper.plugin!r}: {spec.name} wraps, so it must yield")
            try:
                resume, answer = running.send, inner(*arguments)
            except Exception as error:
                resume, answer = running.throw, error
            try:
                resume(answer)
            except StopIteration as returned:
                if not fits(returned.value):
                    raise _wrong_type(spec, wrapper.plugin, returned.value) from None
                return returned.value
            raise PluginError(f"plugin {wrapper.plugin!r}: {spec.name} must yield only once")

        return wrapped

    def _checked(self, spec: Spec, found: Implementation) -> Call:
        call = self._positional(spec, found)
        if found.plugin == self.registry.ruleset and spec.name in self._unchecked:
            return call

        def checked(*arguments: Any) -> Any:
            answer = call(*arguments)
            if answer is not None and not spec.fits(answer):
                raise _wrong_type(spec, found.plugin, answer)
            return answer

        return checked

    def _positional(self, spec: Spec, found: Implementation) -> Call:
        if not (spec.offers_steps and "steps" in found.arguments):
            return _picking(found.function, found.arguments, spec.arguments)
        call = _picking(found.function, found.arguments, (*spec.arguments, "steps"))

        def with_steps(*arguments: Any) -> Any:
            steps = self._steps(*arguments[:3])
            if not isinstance(steps, Refusal):
                return call(*arguments, steps or ())
            if spec.function is hookspecs.validate_move:
                return None  # a move that does nothing has been refused already
            problem = f"refuses {arguments[2]}, which is listed: {steps.message}"
            raise self.registry.fault(self.spec(hookspecs.resolve_move), problem)

        return with_steps

    def _steps(self, state: "State", seat: int, move: Move) -> Sequence[object] | Refusal | None:
        """What a move does. Several hooks ask in a row, so the last answer is kept."""
        last = self._resolved
        if last[0] is not state or last[2] is not move or last[1] != seat:
            last = self._resolved = state, seat, move, self._resolve(state, seat, move, True)
        steps: Sequence[object] | Refusal | None = last[3]
        return steps


def _picking(function: Call, wanted: Sequence[str], given: Sequence[str]) -> Call:
    """A plugin names only the arguments that it needs, in any order."""
    if wanted == given:
        return function
    places = [given.index(name) for name in wanted]
    pick: Call
    if len(places) > 1:
        pick = itemgetter(*places)
    else:
        pick = itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
    return lambda *arguments: function(*pick(arguments))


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


def _wrong_type(spec: Spec, plugin: str, answer: object) -> PluginError:
    """It names the type, as the value may be secret."""
    found = type(answer).__name__.replace("NoneType", "None")
    if isinstance(answer, list | tuple) and answer:
        found += f" of {', '.join(sorted({type(item).__name__ for item in answer}))}"
    expected = type_name(spec.returns)
    return PluginError(f"plugin {plugin!r}: {spec.name} returned {found}, not {expected}")
