"""What a hook's specification says: its arguments, its type of answer, and how answers combine."""

import inspect
import sys
import typing
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any

import pluggy

from tablegame._data.annotations import Check, checker, sure_types
from tablegame._plugins.markers import PROJECT
from tablegame._words.wording import unknown


class Spec:
    """One hook. Its `arguments` are those that a caller gives: the engine itself adds `steps`."""

    def __init__(self, name: str, function: Callable[..., Any], *, one_answer: bool) -> None:
        parameters = parameters_of(function)
        self.name = name
        self.function = function
        self.is_required = hasattr(function, "is_required")
        self.is_per_move = hasattr(function, "is_per_move")
        self.one_answer = one_answer
        self.defaults = {n: p.default for n, p in parameters.items() if p.default is not p.empty}
        is_given_steps = self.defaults.pop("steps", None) is not None
        self.offered = tuple(parameters)
        self.arguments = tuple(n for n in parameters if n != "steps" or not is_given_steps)

    @cached_property
    def returns(self) -> Any:
        """The type of an answer: `Any` if the annotation names what only a type checker imports."""
        try:
            written = _signature(self.function).return_annotation
            if isinstance(written, str):
                written = eval(written, inspect.unwrap(self.function).__globals__)
        except NameError:
            return Any
        return Any if written is inspect.Signature.empty else written or type(None)

    @cached_property
    def fits(self) -> Check:
        """Whether an answer has that type."""
        return checker(self.returns)

    @cached_property
    def sure_types(self) -> tuple[type, ...]:
        """The classes whose instances fit, whatever they hold. Quicker to test than `fits`."""
        return sure_types(self.returns)

    @property
    def may_abstain(self) -> bool:
        """Whether an answer of `None` passes the question on, so several variants may answer."""
        return self.returns is Any or type(None) in typing.get_args(self.returns)

    def by_position(self, args: tuple[Any, ...], named: Mapping[str, Any]) -> tuple[Any, ...]:
        """The arguments of a plugin's question. The `TypeError` is blamed on that plugin."""
        asked = f"{self.name}({', '.join(self.arguments)}) was asked"
        if len(args) > len(self.offered):
            raise TypeError(f"{asked} with {len(args)} arguments")
        given = {**self.defaults, **dict(zip(self.offered, args, strict=False)), **named}
        if missing := [name for name in self.arguments if name not in given]:
            strays = [name for name in named if name not in self.offered]
            hints = [unknown("argument", name, self.arguments) for name in strays]
            raise TypeError("; ".join([f"{asked} without {' and '.join(missing)}", *hints]))
        return tuple([given[name] for name in self.arguments])


@lru_cache(maxsize=64)
def specs_in(source: object) -> Mapping[str, Spec]:
    """The hooks of a module or class."""
    manager = pluggy.PluginManager(PROJECT)
    return {
        name: Spec(name, getattr(source, name), one_answer=options["firstresult"])
        for name in dir(source)
        if not name.startswith("__") and (options := manager.parse_hookspec_opts(source, name))  # type: ignore[arg-type]
    }


def parameters_of(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """A function's parameters, without the `self` of a method that isn't bound."""
    return {name: p for name, p in _signature(function).parameters.items() if name != "self"}


def _signature(function: Callable[..., Any]) -> inspect.Signature:
    if sys.version_info >= (3, 14):
        # By default `signature` would evaluate names that only a type checker imports.
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    else:
        return inspect.signature(function)
