"""Registering a ruleset and its variants with pluggy, and catching the slips that it lets by."""

import inspect
import typing
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import attrs
import pluggy

from tablegame._model.errors import PluginError, SetupError
from tablegame._model.wording import unknown
from tablegame._plugins import defaults, hookspecs
from tablegame._plugins.calls import ENGINE, Hooks, conflict
from tablegame._plugins.declarations import RuleDeclaration, Ruleset, Variant
from tablegame._plugins.discovery import Plugin
from tablegame._plugins.markers import PROJECT
from tablegame._plugins.state import State


class _Manager(pluggy.PluginManager):
    """Runs whatever is registered while `underneath` is set after all that came before it."""

    underneath = False

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        if inspect.ismodule(plugin) and not hasattr(vars(plugin).get(name), f"{PROJECT}_impl"):
            return None  # pluggy's own look at every name of a module is most of a first `new`
        options = super().parse_hookimpl_opts(plugin, name)
        if options is not None and self.underneath:
            return {**options, "tryfirst": False, "trylast": True}
        return options


@lru_cache(maxsize=64)
def register(ruleset: Plugin[Ruleset], variants: tuple[Plugin[Variant], ...]) -> Hooks:
    """The hooks of a ruleset and of its variants, which come sorted by name."""
    _check_ruleset(ruleset.declared)
    _check_company([variant.declared for variant in variants])
    manager = _Manager(PROJECT)
    manager.add_hookspecs(hookspecs)
    if ruleset.declared.hooks is not None:
        try:
            manager.add_hookspecs(typing.cast(Any, ruleset.declared.hooks))
        except ValueError as error:
            raise PluginError(f"plugin {ruleset.name!r}: in its hooks, {error}") from error
    specs = {name: caller.spec for name, caller in vars(manager.hook).items()}
    for variant in reversed(variants):  # pluggy runs the last registered first
        _register(manager, variant, specs)
    manager.underneath = True
    _register(manager, ruleset, specs)
    manager.register(defaults, ENGINE)

    hooks = Hooks(manager, ruleset.name)
    own_position = ("read_position", "write_position") if ruleset.declared.position else ()
    for name in hookspecs.REQUIRED + own_position:
        if all(answerer.plugin != ruleset.name for answerer in hooks.answerers(name)):
            raise PluginError(f"plugin {ruleset.name!r}: a ruleset needs the hook {name}")
    for name, spec in specs.items() if len(variants) > 1 else ():
        rivals = [answerer.plugin for answerer in hooks.answerers(name, variants_only=True)]
        if len(rivals) > 1 and spec.opts["firstresult"] and not _may_abstain(spec.function):
            raise conflict(rivals, f"{name} (a wrapper can adjust it instead)")
    return hooks


def _may_abstain(spec: Any) -> bool:
    return type(None) in typing.get_args(typing.get_type_hints(spec).get("return"))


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


def _register(
    manager: pluggy.PluginManager, plugin: Plugin[RuleDeclaration], specs: Mapping[str, Any]
) -> None:
    for number, part in enumerate((plugin.source, *plugin.declared.parts)):
        try:
            for name in dir(part):
                _check_member(manager, part, name, specs)
            manager.register(part, f"{plugin.name}/{number}")
        except (ValueError, pluggy.PluginValidationError) as error:
            raise PluginError(f"plugin {plugin.name!r}: {' '.join(str(error).split())}") from error


def _check_member(
    manager: pluggy.PluginManager, part: object, name: str, specs: Mapping[str, Any]
) -> None:
    options = manager.parse_hookimpl_opts(part, name)
    if options is None:
        if name in specs and inspect.isfunction(member := inspect.getattr_static(part, name, None)):
            imported = inspect.ismodule(part) and member.__module__ != part.__name__
            if not imported:
                raise ValueError(f"{name} is named as a hook, but lacks @hookimpl")
        return
    hook = options.get("specname") or name
    if hook not in specs:
        if options.get("optionalhook"):
            return
        raise ValueError(unknown("hook", hook, sorted(specs)))
    spec = specs[hook]
    function = getattr(part, name)
    for argument, parameter in inspect.signature(function).parameters.items():
        if argument not in spec.argnames:
            raise ValueError(f"{hook} has an {unknown('argument', argument, spec.argnames)}")
        if parameter.kind is parameter.KEYWORD_ONLY or parameter.default is not parameter.empty:
            raise ValueError(f"{hook} would never be given {argument}; make it a plain argument")
    if options.get("hookwrapper"):
        raise ValueError(f"{hook} needs wrapper=True, not hookwrapper=True")
    if options.get("wrapper") and not spec.opts["firstresult"]:
        raise ValueError(f"{hook} can't be wrapped, as every answer to it counts")
    if inspect.isgeneratorfunction(function) and not options.get("wrapper"):
        raise ValueError(f"{hook} yields: mark it @hookimpl(wrapper=True), or return a list")
