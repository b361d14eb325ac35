"""Who answers each hook of a ruleset and its variants, if they can be played together."""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

import attrs

from tablegame._errors import PluginError
from tablegame._model.moves import Move
from tablegame._model.setup_errors import SetupError, conflict
from tablegame._plugins import defaults, hookspecs
from tablegame._plugins.declarations import Ruleset, Variant, player_counts
from tablegame._plugins.discovery import Plugin
from tablegame._plugins.manager import Manager
from tablegame._plugins.markers import hookimpl
from tablegame._plugins.specs import Spec, parameters_of, specs_in
from tablegame._plugins.state import State
from tablegame._words.catalogues import folders_of
from tablegame._words.messages import Phrase
from tablegame._words.wording import Worded

ENGINE = "the engine"

Fallbacks = Sequence[Move] | None


class Implementation(NamedTuple):
    """One plugin's function for one hook."""

    plugin: str
    function: Callable[..., Any]
    arguments: tuple[str, ...]
    wrapper: bool


class Registry:
    """The hooks of a ruleset with a set of variants, which come sorted by name."""

    def __init__(self, ruleset: Plugin[Ruleset], variants: Sequence[Plugin[Variant]]) -> None:
        self.ruleset = ruleset.name
        self.state_class = ruleset.declared.state
        self.folders = folders_of(part for one in (*variants, ruleset) for part in one.parts)
        self.engine_specs = specs_in(hookspecs)
        self.specs = {**self.engine_specs, **_own_specs(ruleset.declared, self.engine_specs)}
        manager = Manager(self.specs)
        for plugin in (*reversed(variants), ruleset):  # pluggy runs the last registered first
            for part in plugin.parts:
                manager.add(plugin.name, part, underneath=plugin is ruleset)
        engine = Manager(self.engine_specs)
        engine.add(ENGINE, defaults)
        has_choice = _implementations(manager, self.engine_specs["fallback_moves"])
        merged = self._one_fallback_hook if has_choice else _single_fallback
        engine.add(ENGINE, SimpleNamespace(fallback_moves=merged))
        self._found = {spec: _implementations(manager, spec) for spec in self.specs.values()}
        for spec in self.engine_specs.values():
            own, found = _implementations(engine, spec), self._found.get(spec, [])
            self._found[spec] = [*own, *found] if own and own[0].wrapper else [*found, *own]

    def implementations(self, spec: Spec) -> list[Implementation]:
        """All who answer or wrap a hook, in the order of calling: the variants first."""
        return self._found[spec]

    def variants_in(self, spec: Spec) -> list[Implementation]:
        """The variants that answer or wrap a hook."""
        return [found for found in self._found[spec] if found.plugin not in (self.ruleset, ENGINE)]

    def fault(self, spec: Spec, problem: str) -> PluginError:
        """The error for an answer that makes no sense, naming all who had a hand in it."""
        plugins = [*(variant.plugin for variant in self.variants_in(spec)), self.ruleset]
        names = " or ".join(map(repr, dict.fromkeys(plugins)))
        return PluginError(f"plugin {names}: {spec.name} {problem}")

    @hookimpl(wrapper=True)
    def _one_fallback_hook(self, state: State, seat: int) -> Generator[None, Fallbacks, Fallbacks]:
        """Use `fallback_move` where `fallback_moves` has no answer, so the core asks one hook."""
        if (several := (yield)) is None:
            return _single_fallback(state, seat)
        choosers = [found.plugin for found in self.variants_in(self.engine_specs["fallback_moves"])]
        for rival in self.variants_in(self.engine_specs["fallback_move"]) if choosers else ():
            arguments = [state if name == "state" else seat for name in rival.arguments]
            is_rival = not rival.wrapper and rival.plugin not in choosers
            if is_rival and rival.function(*arguments) is not None:
                raise conflict([rival.plugin, choosers[0]], Worded("what a seat with no move does"))
        return several


@hookimpl
def _single_fallback(state: State, seat: int) -> Fallbacks:
    move = state.setup.caller(hookspecs.fallback_move)(state, seat)
    return None if move is None else (move,)


def _implementations(manager: Manager, spec: Spec) -> list[Implementation]:
    caller = getattr(manager.hook, spec.name, None)
    return [
        Implementation(
            manager.owner(hook), hook.function, tuple(parameters_of(hook.function)), hook.wrapper
        )
        for hook in reversed(caller.get_hookimpls() if caller else [])
    ]


@lru_cache(maxsize=64)
def register(ruleset: Plugin[Ruleset], variants: tuple[Plugin[Variant], ...]) -> Registry:
    """The hooks of a ruleset and its variants, if they can be played together."""
    _check_ruleset(ruleset.declared)
    _check_company(ruleset.declared, [variant.declared for variant in variants])
    registry = Registry(ruleset, variants)
    own_position = ("read_position", "write_position") if ruleset.declared.position else ()
    for name in hookspecs.REQUIRED + own_position:
        found = registry.implementations(registry.specs[name])
        if not any(one.plugin == ruleset.name and not one.wrapper for one in found):
            raise PluginError(f"plugin {ruleset.name!r}: a ruleset needs the hook {name}")
    for spec in registry.specs.values() if len(variants) > 1 else ():
        rivals = {one.plugin for one in registry.variants_in(spec) if not one.wrapper}
        if len(rivals) > 1 and spec.one_answer and not spec.may_abstain:
            raise conflict(
                rivals, Worded("{hook} (a wrapper can adjust it instead)", hook=spec.name)
            )
    return registry


def _own_specs(ruleset: Ruleset, engine: Mapping[str, Spec]) -> Mapping[str, Spec]:
    """The ruleset's own hooks. They may share a name only with an engine hook in `LATER`."""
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


def _check_company(ruleset: Ruleset, variants: list[Variant]) -> None:
    names = [variant.name for variant in variants]
    for variant in variants:
        for other in variant.conflicts:
            if other in names:
                problem = Phrase("the variant {name!r} conflicts with {other!r}")
                raise SetupError(problem, name=variant.name, other=other)
    if not player_counts(ruleset, variants):
        raise conflict(
            [one.name for one in variants if one.players], Worded("the number of players")
        )
