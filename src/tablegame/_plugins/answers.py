"""Whether a hook's answer is of the type that the hook promises."""

import re
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

Check = Callable[[Any], bool]


def checker(kind: Any) -> Check:
    """A test for values of an annotated type. What it can't judge, it lets through."""
    origin, arms = typing.get_origin(kind) or kind, typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        if all(type(arm) is type and arm not in (float, Any) for arm in arms):
            return lambda value: isinstance(value, arms)
        return reduce(_either, map(checker, arms))
    if origin is typing.Literal:
        return lambda value: value in arms
    if origin is float:
        return lambda value: isinstance(value, int | float)
    if origin is Any or not isinstance(origin, type):
        return lambda value: True
    if arms and (origin in (Sequence, list) or arms[-1] is Ellipsis):
        item = checker(arms[0])
        container: Any = (list, tuple, range) if origin is Sequence else origin
        return lambda value: isinstance(value, container) and all(map(item, value))
    if arms and origin in (Mapping, dict):
        key = checker(arms[0])
        return lambda value: isinstance(value, Mapping) and all(map(key, value))
    return lambda value: isinstance(value, origin)


def _either(one: Check, other: Check) -> Check:
    return lambda value: one(value) or other(value)


def type_name(kind: Any) -> str:
    """An annotation as its author would write it."""
    name = kind.__name__ if isinstance(kind, type) else str(kind)
    return re.sub(r"(\w+\.)+(?=\w)", "", name).replace("NoneType", "None")
