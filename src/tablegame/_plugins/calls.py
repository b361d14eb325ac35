"""Calling hooks: how answers combine, and whose fault it is when one goes wrong."""

import traceback
import typing
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import attrs
import pluggy

from tablegame._model.errors import IllegalMove, PluginError, SetupError
from tablegame._model.wording import brief, printable
from tablegame._plugins.answers import Check, checker, type_name

ENGINE = "tablegame"


@attrs.frozen
class Answerer:
    """One plugin's function for one hook, taking all the hook's arguments by position."""

    plugin: str
    call: Callable[..., Any]


class _Hook(NamedTuple):
    caller: pluggy.HookCaller
    arguments: tuple[str, ...]
    returns: Any
    fits: Check
    answerers: tuple[Answerer, ...]  # without wrappers, in pluggy's order: the variants first
    variants: tuple[Answerer, ...]
    wrappers: tuple[Answerer, ...]  # innermost first


class Hooks:
    """The hooks of one ruleset with one set of variants."""

    def __init__(self, manager: pluggy.PluginManager, ruleset: str) -> None:
        self._manager = manager
        self._ruleset = ruleset
        self._hooks: dict[str, _Hook] = {}

    def ask(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        """The one answer to a `firstresult` hook, checked."""
        hook = self._hook(name)
        named = dict(zip(hook.arguments, args, strict=False), **kwargs)
        if len(hook.variants) > 1:
            self._refuse_rivals(name, [named[argument] for argument in hook.arguments])
        answer = hook.caller(**named)
        if not hook.fits(answer):
            raise self.misfit(name, self._spoiler(name, [named[a] for a in hook.arguments]), answer)
        return answer

    def ask_all(self, name: str, /, *args: Any, **kwargs: Any) -> Iterator[Any]:
        """Every answer but `None`, checked: the ruleset's first, then the variants' in order."""
        hook = self._hook(name)
        args += tuple(kwargs[argument] for argument in hook.arguments[len(args) :])
        for answerer in self.answerers(name):
            if (answer := answerer.call(*args)) is not None:
                yield self.checked(name, answerer.plugin, answer)

    def answerers(self, name: str, *, variants_only: bool = False) -> tuple[Answerer, ...]:
        """Who answers a hook of which every answer counts, in order."""
        hook = self._hook(name)
        return (() if variants_only else hook.answerers[len(hook.variants) :]) + hook.variants

    def changed_by_variant(self, name: str) -> bool:
        """Whether any variant answers or wraps this hook."""
        hook = self._hook(name)
        return bool(hook.variants) or any(a.plugin != self._ruleset for a in hook.wrappers)

    def wrapped(self, name: str) -> bool:
        """Whether any plugin wraps this hook."""
        return bool(self._hook(name).wrappers)

    def direct(self, name: str) -> Callable[..., Any]:
        """`ask` for a per-move hook of a trusted ruleset, without the cost of a pluggy call."""
        hook = self._hook(name)
        answered = len(hook.answerers) == len(hook.variants) + 1
        if hook.wrappers or not answered or (hook.variants and len(hook.arguments) != 3):
            return partial(self.ask, name)
        own = hook.answerers[-1].call
        for variant in reversed(hook.variants):
            own = self._ahead_of(own, variant, name)
        return own

    def _ahead_of(self, rest: Callable[..., Any], first: Answerer, name: str) -> Callable[..., Any]:
        call = first.call

        def first_answer(state: object, seat: object, move: object) -> Any:  # `*args` is slow
            if (answer := call(state, seat, move)) is None:
                return rest(state, seat, move)
            return self.checked(name, first.plugin, answer)

        return first_answer

    def checked(self, name: str, plugin: str, answer: Any) -> Any:
        """A plugin's answer, if it has the right type."""
        if not self._hook(name).fits(answer):
            raise self.misfit(name, plugin, answer)
        return answer

    def misfit(self, name: str, plugin: str, answer: object) -> PluginError:
        """The error for an answer of the wrong type. It names the type: the value may be secret."""
        found = type(answer).__name__.replace("NoneType", "None")
        if isinstance(answer, list | tuple) and answer:
            found += f" of {', '.join(sorted({type(item).__name__ for item in answer}))}"
        expected = type_name(self._hook(name).returns)
        return PluginError(f"plugin {plugin!r}: {name} returned {found}, not {expected}")

    def fault(self, name: str, problem: str) -> PluginError:
        """The error for an answer that makes no sense, naming all who had a hand in it."""
        hook = self._hook(name)
        plugins = [*(answerer.plugin for answerer in hook.wrappers + hook.variants), self._ruleset]
        names = " or ".join(map(repr, dict.fromkeys(plugins)))
        return PluginError(f"plugin {names}: {name} {problem}")

    def blame(self, error: Exception) -> PluginError:
        """The error for an exception that came out of a hook, naming the plugin that raised it."""
        if isinstance(error, PluginError):
            return error
        owners = {
            getattr(impl.function, "__code__", None): f"plugin {_owner(impl)!r}: {name}"
            for name, caller in vars(self._manager.hook).items()
            for impl in caller.get_hookimpls()
        }
        culprit = f"plugin {self._ruleset!r} or a variant of it"
        for frame, _ in traceback.walk_tb(error.__traceback__):
            culprit = owners.get(frame.f_code, culprit)
        problem = f"{culprit} raised {type(error).__name__}: {printable(str(error)[:300])}"
        if isinstance(error, IllegalMove):
            problem += " (a move that is listed can't be refused later; use validate_move)"
        return PluginError(problem)

    def _hook(self, name: str) -> _Hook:
        if name not in self._hooks:
            self._hooks[name] = self._study(name)
        return self._hooks[name]

    def _study(self, name: str) -> _Hook:
        caller: pluggy.HookCaller | None = getattr(self._manager.hook, name, None)
        if caller is None or caller.spec is None:
            raise PluginError(f"plugin {self._ruleset!r} declares no hook {brief(name)}")
        arguments = tuple(caller.spec.argnames)
        returns = typing.get_type_hints(caller.spec.function).get("return", Any)
        impls = caller.get_hookimpls()
        answerers = tuple(_answerer(i, arguments) for i in reversed(impls) if not i.wrapper)
        variants = tuple(a for a in answerers if a.plugin not in (self._ruleset, ENGINE))
        wrappers = tuple(_answerer(i, arguments) for i in impls if i.wrapper)
        return _Hook(caller, arguments, returns, checker(returns), answerers, variants, wrappers)

    def _refuse_rivals(self, name: str, args: Sequence[Any]) -> None:
        rivals = [a.plugin for a in self._hook(name).variants if a.call(*args) is not None]
        if len(rivals) > 1:
            subject = ", ".join(repr(arg) for arg in args if isinstance(arg, str | int))
            raise conflict(rivals, f"{name} for {subject}" if subject else name)

    def _spoiler(self, name: str, args: Sequence[Any]) -> str:
        """Find who spoilt an answer by asking each plugin again, as hooks are pure."""
        hook = self._hook(name)
        answers = ((answerer.plugin, answerer.call(*args)) for answerer in hook.answerers)
        plugin, answer = next((a for a in answers if a[1] is not None), (self._ruleset, None))
        for wrapper in hook.wrappers:
            if not hook.fits(answer):
                break
            plugin, steps = wrapper.plugin, wrapper.call(*args)
            next(steps)
            try:
                steps.send(answer)
            except StopIteration as returned:
                answer = returned.value
        return plugin


def conflict(variants: Sequence[str], subject: str) -> SetupError:
    """The error for variants that replace the same thing."""
    names = " and ".join(map(repr, sorted(variants)))
    return SetupError(f"the variants {names} conflict: each replaces {subject}")


def _owner(impl: pluggy.HookImpl) -> str:
    """A plugin's parts are registered as `name/number`."""
    return impl.plugin_name.partition("/")[0]


def _answerer(impl: pluggy.HookImpl, arguments: tuple[str, ...]) -> Answerer:
    function = impl.function
    if tuple(impl.argnames) == arguments:
        return Answerer(_owner(impl), function)
    places = [arguments.index(name) for name in impl.argnames]
    return Answerer(_owner(impl), lambda *args: function(*[args[place] for place in places]))
