"""`attrs.evolve` for the hot path, where it would be a third of a whole decision.

A frozen class pays for a call of `object.__setattr__` on every field. The function written here
fills an unfrozen subclass instead, with plain assignments, and then gives the copy its real class.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import attrs


@lru_cache(maxsize=256)
def quick_evolve(cls: type) -> Callable[..., Any]:
    """A function that does as `attrs.evolve` for instances of one frozen class."""
    fields = attrs.fields(cls)
    builds_nothing = not hasattr(cls, "__attrs_post_init__") and all(
        field.init and field.alias == field.name and not (field.converter or field.validator)
        for field in fields
    )
    if not builds_nothing or "__slots__" not in vars(cls):
        return lambda self, **changes: attrs.evolve(self, **changes)
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    scope: dict[str, Any] = {
        "_Real": cls,
        "_Draft": type(cls.__name__, (cls,), {"__slots__": (), **thawed}),
        "_KEEP": object(),
    }
    names = [field.name for field in fields]
    lines = [
        f"def replace(_old, /, {', '.join(f'{name}=_KEEP' for name in names)}):",
        "_new = _Draft()",
        *(f"_new.{name} = _old.{name} if {name} is _KEEP else {name}" for name in names),
        "_new.__class__ = _Real",
        "return _new",
    ]
    exec("\n    ".join(lines), scope)
    function: Callable[..., Any] = scope["replace"]
    return function
