"""pluggy's manager, taught to find decorated hooks and to catch an author's slips."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

import pluggy

from tablegame._model.errors import PluginError
from tablegame._plugins.markers import PROJECT
from tablegame._plugins.specs import Spec, parameters_of
from tablegame._words.wording import unknown


class Manager(pluggy.PluginManager):
    """The hooks of one ruleset and its variants, in pluggy's order."""

    def __init__(self, specs: Mapping[str, Spec]) -> None:
        super().__init__(PROJECT)
        self._specs = specs
        self._parts: dict[object, tuple[str, object, bool]] = {}

    def add(self, plugin: str, part: object, *, underneath: bool = False) -> None:
        """Register one module or object of a plugin. Variants run before what is `underneath`."""
        functions = _Functions(part)
        self._parts[functions] = plugin, part, underneath
        try:
            self.register(functions)
        except ValueError as error:
            raise PluginError(f"plugin {plugin!r}: {error}") from error

    def owner(self, hook: pluggy.HookImpl) -> str:
        """The name of the plugin that a hook's implementation belongs to."""
        return self._parts[hook.plugin][0]

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        """Like pluggy's, but a hook that could never be called as written raises `ValueError`."""
        if (function := vars(plugin).get(name)) is None:
            return None
        _, part, underneath = self._parts[plugin]
        if (options := super().parse_hookimpl_opts(plugin, name)) is None:
            if name in self._specs and _is_written_in(part, function):
                raise ValueError(f"{name} is named as a hook, but lacks @hookimpl")
            return None
        if (hook := options.get("specname") or name) in self._specs:
            _check_function(function, options, self._specs[hook])
        elif not options.get("optionalhook"):
            raise ValueError(unknown("hook", hook, sorted(self._specs)))
        return options | {"tryfirst": False, "trylast": True} if underneath else options


class _Functions:
    """All the functions of a module or object. No property is run.

    pluggy would skip a cached hook, and refuse a module that two plugins have as a part.
    """

    def __init__(self, part: object) -> None:
        for name in (name for name in dir(part) if not name.startswith("__")):
            if inspect.ismodule(part):
                member = vars(part).get(name)
            else:
                member = inspect.getattr_static(part, name, None)
            if inspect.isfunction(member) or inspect.ismethod(member):
                setattr(self, name, getattr(part, name))
            elif isinstance(member, classmethod) or _is_decorated_function(member):
                setattr(self, name, _as_plain_function(getattr(part, name), member))


def _is_written_in(part: object, function: Callable[..., Any]) -> bool:
    is_imported = inspect.ismodule(part) and function.__module__ != part.__name__
    return inspect.isroutine(inspect.unwrap(function)) and not is_imported


def _is_decorated_function(member: object) -> bool:
    return callable(member) and not inspect.isclass(member) and hasattr(member, "__dict__")


def _as_plain_function(hook: Callable[..., Any], decorated: object) -> Callable[..., Any]:
    function = functools.wraps(hook)(lambda *arguments: hook(*arguments))
    vars(function).update(vars(decorated), __wrapped__=hook)
    return function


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
    if yields and hasattr(function, "cache_parameters"):
        raise ValueError(f"{hook} is a wrapper, which can run only once, so it can't be cached")
