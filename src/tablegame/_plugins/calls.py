"""Calling hooks: each becomes one function, in which the plugins' answers combine."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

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
                    Answerer(found.plugin, self._adapted(spec, found))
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
                _refuse(spec, self.registry.ruleset, None)
            return answer

        return answered

    def _wrapping(self, inner: Call, wrapper: Implementation, spec: Spec) -> Call:
        begin, fits = self._adapted(spec, wrapper), spec.fits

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
                answer = returned.value
            else:
                raise PluginError(f"plugin {wrapper.plugin!r}: {spec.name} must yield only once")
            return answer if fits(answer) else _refuse(spec, wrapper.plugin, answer)

        return wrapped

    def _adapted(self, spec: Spec, found: Implementation) -> Call:
        """A plugin's function as one that takes all the hook's arguments, and checks its answer."""
        trusted = found.plugin == self.registry.ruleset and spec.name in self._unchecked
        checks = not (trusted or found.wrapper)
        if found.arguments == spec.arguments and not checks:
            return found.function
        takes_steps = spec.offers_steps and "steps" in found.arguments
        adapter = _adapter(spec.arguments, found.arguments, takes_steps, checks)
        return adapter(
            found.function,
            self._steps,
            partial(self._no_steps, spec),
            lambda answer: answer if spec.fits(answer) else _refuse(spec, found.plugin, answer),
        )

    def _no_steps(self, spec: Spec, move: Move, refusal: Refusal) -> None:
        """A validator needn't judge a move that does nothing. No other hook should meet one."""
        if spec.function is not hookspecs.validate_move:
            problem = f"refuses {move}, which is listed: {refusal.message}"
            raise self.registry.fault(self.spec(hookspecs.resolve_move), problem)

    def _steps(self, state: "State", seat: int, move: Move) -> Sequence[object] | Refusal | None:
        """What a move does. Several hooks ask in a row, so the last answer is kept."""
        last = self._resolved
        if last[0] is not state or last[2] is not move or last[1] != seat:
            last = self._resolved = state, seat, move, self._resolve(state, seat, move, True)
        steps: Sequence[object] | Refusal | None = last[3]
        return steps


@cache
def _adapter(
    given: tuple[str, ...], wanted: tuple[str, ...], takes_steps: bool, checks: bool
) -> Callable[[Call, Call, Call, Call], Call]:
    """A plugin names only the arguments that it needs, in any order.

    The function that picks them is generated, as `*arguments` would treble the cost of a call.
    """
    body = [
        *[
            "steps = _steps(state, seat, move) or ()",
            "if isinstance(steps, _Refusal): return _no_steps(move, steps)",
        ]
        * takes_steps,
        f"_answer = _function({', '.join(wanted)})",
        "return None if _answer is None else _check(_answer)" if checks else "return _answer",
    ]
    lines = [
        "def adapter(_function, _steps, _no_steps, _check):",
        f"    def adapted({', '.join(given)}):",
        *(f"        {line}" for line in body),
        "    return adapted",
    ]
    scope: dict[str, Any] = {"_Refusal": Refusal}
    exec("\n".join(lines), scope)
    adapter: Callable[[Call, Call, Call, Call], Call] = scope["adapter"]
    return adapter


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


def _refuse(spec: Spec, plugin: str, answer: object) -> NoReturn:
    """An answer has the wrong type. The error names the type, as the value may be secret."""
    found = type(answer).__name__.replace("NoneType", "None")
    if isinstance(answer, list | tuple) and answer:
        found += f" of {', '.join(sorted({type(item).__name__ for item in answer}))}"
    expected = type_name(spec.returns)
    raise PluginError(f"plugin {plugin!r}: {spec.name} returned {found}, not {expected}")
