"""Finding the hooks of a ruleset and its variants, putting them in order, and catching slips."""

import inspect
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

import attrs
import pluggy

from tablegame._model.catalogues import folders_of
from tablegame._model.errors import Conflict, IllegalMove, PluginError, SetupError
from tablegame._model.wording import printable, unknown
from tablegame._plugins import defaults, hookspecs
from tablegame._plugins.declarations import Ruleset, Variant
from tablegame._plugins.discovery import Plugin
from tablegame._plugins.markers import PROJECT
from tablegame._plugins.specs import Spec, parameters_of, specs_in
from tablegame._plugins.state import State

ENGINE = "the engine"

_MARK = f"{PROJECT}_impl"
_UNDERNEATH = {"tryfirst": False, "trylast": True}


class Implementation(NamedTuple):
    """One plugin's function for one hook."""

    plugin: str
    function: Callable[..., Any]
    arguments: tuple[str, ...]
    wrapper: bool


class Registry:
    """Who answers each hook of a ruleset with a set of variants, which come sorted by name."""

    def __init__(self, ruleset: Plugin[Ruleset], variants: Sequence[Plugin[Variant]]) -> None:
        self.ruleset = ruleset.name
        self.folders = folders_of(
            source for one in (*variants, ruleset) for source in (one.source, *one.declared.parts)
        )
        self.engine_specs = specs_in(hookspecs)
        self.specs = {**self.engine_specs, **_own_specs(ruleset.declared, self.engine_specs)}
        self._manager = pluggy.PluginManager(PROJECT)
        self._stood_for: dict[object, Implementation] = {}
        for variant in reversed(variants):  # pluggy runs the last registered first
            self._register(variant.name, (variant.source, *variant.declared.parts), {})
        self._register(ruleset.name, (ruleset.source, *ruleset.declared.parts), _UNDERNEATH)
        self._register(ENGINE, (defaults,), _UNDERNEATH)

    def implementations(self, spec: Spec) -> list[Implementation]:
        """All who answer or wrap a hook, in the order of calling: the variants first."""
        caller = getattr(self._manager.hook, spec.name, None)
        if caller is None or self.specs[spec.name] is not spec:
            return []
        return [self._stood_for[impl.function] for impl in reversed(caller.get_hookimpls())]

    def variants_in(self, spec: Spec) -> list[Implementation]:
        """Those of them that are variants."""
        return [i for i in self.implementations(spec) if i.plugin not in (self.ruleset, ENGINE)]

    def fault(self, spec: Spec, problem: str) -> PluginError:
        """The error for an answer that makes no sense, naming all who had a hand in it."""
        plugins = [*(variant.plugin for variant in self.variants_in(spec)), self.ruleset]
        names = " or ".join(map(repr, dict.fromkeys(plugins)))
        return PluginError(f"plugin {names}: {spec.name} {problem}")

    def blame(self, error: Exception) -> PluginError:
        """The error for an exception that came out of a hook, naming the plugin that raised it."""
        if isinstance(error, PluginError):
            return error
        owners = {
            getattr(inspect.unwrap(found.function), "__code__", None): (found.plugin, spec.name)
            for spec in self.specs.values()
            for found in self.implementations(spec)
            if found.plugin != ENGINE
        }
        culprit = f"plugin {self.ruleset!r} or a variant of it"
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_code in owners:
                culprit = "plugin {!r}: {}".format(*owners[frame.f_code])
        problem = f"{culprit} raised {type(error).__name__}: {printable(str(error)[:300])}"
        if isinstance(error, IllegalMove):
            problem += " (a move that is listed can't be refused later; use validate_move)"
        return PluginError(problem)

    @contextmanager
    def blaming(self, *, setting_up: bool = False) -> Iterator[None]:
        """Make any exception a `PluginError`. While setting up, a plugin may refuse the table."""
        try:
            yield
        except Exception as error:
            if isinstance(error, PluginError) or (setting_up and isinstance(error, SetupError)):
                raise
            raise self.blame(error) from error

    def _register(self, plugin: str, parts: Sequence[object], order: Mapping[str, bool]) -> None:
        """pluggy orders plain functions that stand in for the hooks, as it skips cached ones."""
        for part in parts:
            stand_ins = {}
            try:
                for name, function, options in _hooks_in(part, plugin, self.specs):
                    stand_ins[name] = stand_in = _stand_in({**options, **order})
                    arguments, wrapper = tuple(parameters_of(function)), options.get("wrapper")
                    self._stood_for[stand_in] = Implementation(
                        plugin, function, arguments, bool(wrapper)
                    )
            except ValueError as error:
                raise PluginError(f"plugin {plugin!r}: {error}") from error
            if stand_ins:
                self._manager.register(SimpleNamespace(**stand_ins))


@lru_cache(maxsize=64)
def register(ruleset: Plugin[Ruleset], variants: tuple[Plugin[Variant], ...]) -> Registry:
    """The hooks of a ruleset and its variants, if they can be played together."""
    _check_ruleset(ruleset.declared)
    _check_company([variant.declared for variant in variants])
    registry = Registry(ruleset, variants)
    own_position = ("read_position", "write_position") if ruleset.declared.position else ()
    for name in hookspecs.REQUIRED + own_position:
        found = registry.implementations(registry.specs[name])
        if not any(one.plugin == ruleset.name and not one.wrapper for one in found):
            raise PluginError(f"plugin {ruleset.name!r}: a ruleset needs the hook {name}")
    for spec in registry.specs.values() if len(variants) > 1 else ():
        rivals = {one.plugin for one in registry.variants_in(spec) if not one.wrapper}
        if len(rivals) > 1 and spec.one_answer and not spec.may_abstain:
            raise conflict(list(rivals), f"{spec.name} (a wrapper can adjust it instead)")
    return registry


def conflict(variants: Sequence[str], subject: str) -> Conflict:
    """The error for variants that replace the same thing."""
    names = " and ".join(map(repr, sorted(variants)))
    return Conflict(f"the variants {names} conflict: each replaces {subject}")


def _stand_in(options: Mapping[str, Any]) -> Callable[[], None]:
    def stand_in() -> None:
        pass

    setattr(stand_in, _MARK, dict(options))
    return stand_in


def _own_specs(ruleset: Ruleset, engine: Mapping[str, Spec]) -> Mapping[str, Spec]:
    """A ruleset keeps a hook of its own whose name the engine has since taken."""
    if ruleset.hooks is None:
        return {}
    hashable = type(ruleset.hooks).__hash__ is not None
    own = (specs_in if hashable else specs_in.__wrapped__)(ruleset.hooks)
    if not own:
        raise PluginError(f"plugin {ruleset.name!r}: in its hooks, none has @hookspec")
    for name in own:
        if name in engine and not engine[name].later:
            raise PluginError(f"plugin {ruleset.name!r}: in its hooks, {name} is the engine's")
    return own


def _check_ruleset(ruleset: Ruleset) -> None:
    state = ruleset.state
    if not (isinstance(state, type) and issubclass(state, State)):
        raise PluginError(f"plugin {ruleset.name!r}: its state must subclass tablegame.State")
    if "__attrs_attrs__" not in vars(state):
        raise PluginError(f"plugin {ruleset.name!r}: {state.__name__} needs @attrs.frozen")
    if ruleset.position is not None and not attrs.has(ruleset.position):
        raise PluginError(f"plugin {ruleset.name!r}: its position must be an attrs class")


def _check_company(variants: list[Variant]) -> None:
    names = [variant.name for variant in variants]
    for variant in variants:
        for other in variant.conflicts:
            if other in names:
                raise SetupError(f"the variant {variant.name!r} conflicts with {other!r}")
    if len(seating := [variant.name for variant in variants if variant.players]) > 1:
        raise conflict(seating, "the number of players")


def _hooks_in(
    part: object, plugin: str, specs: Mapping[str, Spec]
) -> Iterator[tuple[str, Callable[..., Any], dict[str, Any]]]:
    """Whatever is marked `@hookimpl`, under any other decorators. No property is run."""
    members = vars(part) if inspect.ismodule(part) else None
    for name in dir(part):
        member = members.get(name) if members else inspect.getattr_static(part, name, None)
        options = getattr(member, _MARK, None)
        if isinstance(member, staticmethod | classmethod) and options is None:
            options = getattr(member.__func__, _MARK, None)
        if not isinstance(options, dict):
            if name in specs and _is_own_function(part, member):
                _complain_of_no_mark(plugin, specs[name])
            continue
        hook = options.get("specname") or name
        if hook in specs:
            _check_function(function := getattr(part, name), options, specs[hook])
            yield name, function, options
        elif not options.get("optionalhook"):
            raise ValueError(unknown("hook", hook, sorted(specs)))


def _is_own_function(part: object, member: Any) -> bool:
    if not callable(member) or not inspect.isfunction(inspect.unwrap(member)):
        return False
    return not inspect.ismodule(part) or member.__module__ == part.__name__


def _complain_of_no_mark(plugin: str, spec: Spec) -> None:
    problem = f"{spec.name} is named as a hook, but lacks @hookimpl"
    if not spec.later:
        raise ValueError(problem)
    # It may be a helper, named before there was such a hook.
    warnings.warn(f"plugin {plugin!r}: {problem}, so it isn't called", stacklevel=1)


def _check_function(function: Callable[..., Any], options: Mapping[str, Any], spec: Spec) -> None:
    hook = spec.name
    for argument, parameter in parameters_of(function).items():
        if argument not in spec.offered:
            raise ValueError(f"{hook} has an {unknown('argument', argument, spec.offered)}")
        if parameter.kind is parameter.KEYWORD_ONLY or parameter.default is not parameter.empty:
            raise ValueError(f"{hook} would never be given {argument}; make it a plain argument")
    yields = inspect.isgeneratorfunction(inspect.unwrap(function))
    if options.get("hookwrapper"):
        raise ValueError(f"{hook} needs wrapper=True, not hookwrapper=True")
    if options.get("wrapper") and not spec.one_answer:
        raise ValueError(f"{hook} can't be wrapped, as every answer to it counts")
    if yields and not options.get("wrapper"):
        raise ValueError(f"{hook} yields: mark it @hookimpl(wrapper=True), or return a list")
    if yields and hasattr(function, "cache_info"):
        raise ValueError(f"{hook} is a wrapper, which can run only once, so it can't be cached")
