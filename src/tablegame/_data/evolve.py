"""Copies of frozen instances for the hot path, where `attrs.evolve` would be a third of a decision.

A frozen class pays for a call of `object.__setattr__` on every field. The functions written here
fill an unfrozen subclass instead, with plain assignments, and then give the copy its real class.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import attrs


def draft_of(cls: type) -> Any:
    """A subclass whose instances start empty, take assignments, and can then become a `cls`."""
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(cls.__name__, (cls,), {"__slots__": (), **thawed})


@lru_cache(maxsize=256)
def quick_evolve(cls: type) -> Callable[..., Any]:
    """A quicker `attrs.evolve` for instances of one frozen class."""
    if not _only_holds_values(cls):
        return lambda self, **changes: attrs.evolve(self, **changes)
    names = list(attrs.fields_dict(cls))
    values = [f"_old.{name} if {name} is _KEEP else {name}" for name in names]
    return _copier(cls, [f"{name}=_KEEP" for name in names], values)


@lru_cache(maxsize=256)
def positional_evolve(cls: type, changed: tuple[str, ...]) -> Callable[..., Any]:
    """Like `quick_evolve`, but quicker still: it takes just the `changed` fields, by position."""
    names = list(attrs.fields_dict(cls))
    if unknown := set(changed) - set(names):
        raise TypeError(f"{cls.__name__} has no field {min(unknown)!r}")
    if not _only_holds_values(cls):
        return lambda self, *values: attrs.evolve(self, **dict(zip(changed, values, strict=True)))
    return _copier(cls, changed, [name if name in changed else f"_old.{name}" for name in names])


@lru_cache(maxsize=256)
def maker_of_many(cls: type) -> Callable[[Iterable[Any]], list[Any]]:
    """For a frozen class with one field, a quicker `[cls(value) for value in values]`."""
    if not _only_holds_values(cls) or len(attrs.fields(cls)) != 1:
        return lambda values: [*map(cls, values)]
    lines = [
        "def make(_values):",
        "_made = []",
        "for _value in _values:",
        "    _made.append(_new := _Draft())",
        f"    _new.{attrs.fields(cls)[0].name} = _value",
        "    _new.__class__ = _Real",
        "return _made",
    ]
    scope: dict[str, Any] = {"_Real": cls, "_Draft": draft_of(cls)}
    exec("\n    ".join(lines), scope)
    return scope["make"]  # type: ignore[no-any-return]


def _only_holds_values(cls: type) -> bool:
    return (
        "__slots__" in vars(cls)
        and not hasattr(cls, "__attrs_post_init__")
        and all(
            field.init and field.alias == field.name and not (field.converter or field.validator)
            for field in attrs.fields(cls)
        )
    )


def _copier(cls: type, parameters: Iterable[str], values: Iterable[str]) -> Callable[..., Any]:
    scope: dict[str, Any] = {"_Real": cls, "_Draft": draft_of(cls), "_KEEP": object()}
    lines = [
        f"def replace(_old, /, {', '.join(parameters)}):",
        "_new = _Draft()",
        *(f"_new.{n} = {v}" for n, v in zip(attrs.fields_dict(cls), values, strict=True)),
        "_new.__class__ = _Real",
        "return _new",
    ]
    exec("\n    ".join(lines), scope)
    function: Callable[..., Any] = scope["replace"]
    return function
