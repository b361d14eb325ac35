"""Who answers each hook of a ruleset and its variants, if they can be played together."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import attrs

from tablegame._model.declarations import Ruleset, Variant, player_counts
from tablegame._model.errors import PluginError, SetupError, at_odds, conflict
from tablegame._model.setup import Hook
from tablegame._model.state import State
from tablegame._plugins import defaults, hookspecs
from tablegame._plugins.discovery import Plugin
from tablegame._plugins.manager import Manager
from tablegame._plugins.specs import Spec, parameters_of, specs_in
from tablegame._words.catalogues import folders_of
from tablegame._words.messages import Phrase
from tablegame._words.wording import Worded, reworded, unknown

ENGINE = "the engine"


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
        self.base = ruleset.declared.base
        self.specs = {n: s for part in (hookspecs, *self.base) for n, s in specs_in(part).items()}
        self.specs |= _own_specs(ruleset.declared, self.specs)
        manager = Manager(self.specs)
        for plugin in (*reversed(variants), ruleset):  # pluggy runs the last registered first
            for part in plugin.parts:
                manager.add(plugin.name, part, underneath=plugin is ruleset)
        for part in (*self.base[1:], defaults):
            manager.add(ENGINE, part, underneath=True)
        self._found = {name: _implementations(manager, name) for name in self.specs}
        self._changers: dict[tuple[Hook, str | None], list[str]] = {}

    def spec(self, hook: Hook) -> Spec:
        """A hook's specification."""
        name: Any = getattr(hook, "__name__", hook)
        try:
            return self.specs[name]
        except (KeyError, TypeError):
            problem = unknown("hook", name, sorted(self.specs))
        raise PluginError(f"plugin {self.ruleset!r} declares no such hook: {problem}")

    def implementations(self, hook: Hook) -> list[Implementation]:
        """All who answer or wrap a hook, in the order of calling: the variants first."""
        return self._found[self.spec(hook).name]

    def is_variant(self, plugin: str) -> bool:
        """Whether a name is a variant's, and not the ruleset's or the engine's."""
        return plugin not in (self.ruleset, ENGINE)

    def variants_in(self, hook: Hook) -> list[Implementation]:
        """The variants' functions that answer or wrap a hook."""
        return [found for found in self.implementations(hook) if self.is_variant(found.plugin)]

    def changed_by(self, hook: Hook, using: str | None = None) -> list[str]:
        """The variants that answer or wrap a hook. With `using`, those that take that argument."""
        if (changers := self._changers.get((hook, using))) is None:
            found = [one for one in self.variants_in(hook) if using in (None, *one.arguments)]
            changers = self._changers[hook, using] = [one.plugin for one in found]
        return changers

    def is_answered(self, hook: Hook, using: str | None = None) -> bool:
        """Whether any plugin answers or wraps a hook. With `using`, it must take that argument."""
        found = self.implementations(hook)
        return any(one.plugin != ENGINE and using in (None, *one.arguments) for one in found)

    def fault(self, hook: Hook, problem: str) -> PluginError:
        """The error for an answer that makes no sense, naming all who had a hand in it."""
        names = " or ".join(map(repr, dict.fromkeys([*self.changed_by(hook), self.ruleset])))
        return PluginError(f"plugin {names}: {self.spec(hook).name} {problem}")


def _implementations(manager: Manager, name: str) -> list[Implementation]:
    caller = getattr(manager.hook, name, None)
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
    needed = [name for name, spec in registry.specs.items() if spec.is_required]
    if not any(one.plugin == ruleset.name for one in registry.implementations("resolve_move")):
        needed.append("apply_move")
    if ruleset.declared.position:
        needed += ["read_position", "write_position"]
    if not (ruleset.declared.piles or ruleset.declared.shown):
        needed.append("view")
    if registry.base:
        needed = ["resolve_move", *(name for name in needed if not hasattr(registry.base[1], name))]
    for name in needed:
        found = registry.implementations(name)
        if not any(one.plugin == ruleset.name and not one.wrapper for one in found):
            raise PluginError(f"plugin {ruleset.name!r}: a ruleset needs the hook {name}")
    for spec in registry.specs.values():
        rivals = {one.plugin for one in registry.variants_in(spec.name) if not one.wrapper}
        if len(rivals) > 1 and spec.one_answer and not spec.may_abstain:
            raise conflict(
                rivals, Worded("{hook} (a wrapper can adjust it instead)", hook=spec.name)
            )
    return registry


def _own_specs(ruleset: Ruleset, engines: Mapping[str, Spec]) -> Mapping[str, Spec]:
    if ruleset.hooks is None:
        return {}
    hashable = type(ruleset.hooks).__hash__ is not None
    own = (specs_in if hashable else specs_in.__wrapped__)(ruleset.hooks)
    if not own:
        raise PluginError(f"plugin {ruleset.name!r}: in its hooks, none has @hookspec")
    for name in own:
        if name in engines:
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
    for name in ruleset.shown:
        if name != "scores" and name not in attrs.fields_dict(state) and not hasattr(state, name):
            raise PluginError(f"plugin {ruleset.name!r}: its state has no {name!r} to be shown")


def _check_company(ruleset: Ruleset, variants: list[Variant]) -> None:
    names = [variant.name for variant in variants]
    for variant in variants:
        if variant.piles and not ruleset.piles:
            raise PluginError(f"plugin {variant.name!r}: {ruleset.name} has no piles to add to")
        for other in variant.conflicts:
            if other in names:
                problem = Phrase("the variant {name!r} conflicts with {other!r}")
                exactly = problem.filled(name=variant.name, other=other)
                raise SetupError(reworded(exactly, at_odds([variant.name, other])))
    if not player_counts(ruleset, variants):
        raise conflict(
            [one.name for one in variants if one.players], Worded("the number of players")
        )
