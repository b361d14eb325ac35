"""Whether a hook's answer is of the type that the hook promises."""

import re
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Any

Check = Callable[[Any], bool]


def checker(kind: Any) -> Check:
    """A test for values of an annotated type. It lets through whatever it can't judge."""
    origin, arms = typing.get_origin(kind) or kind, typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        return reduce(_either, map(checker, arms))
    if origin is typing.Literal:
        return lambda value: value in arms
    if (sure := sure_types(kind)) == (kind,):
        return partial(type(kind).__instancecheck__, kind)  # `isinstance` with no Python frame
    if sure:
        return lambda value: isinstance(value, sure)
    if origin in (Mapping, dict):
        key = checker(arms[0])
        return lambda value: isinstance(value, Mapping) and all(map(key, value))
    item = checker(arms[0])
    containers: Any = _containers(origin)
    return lambda value: isinstance(value, containers) and all(map(item, value))


def sure_types(kind: Any) -> tuple[type, ...]:
    """The classes whose instances are of an annotated type, whatever they hold."""
    origin, arms = typing.get_origin(kind) or kind, typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        return tuple([sure for arm in arms for sure in sure_types(arm)])
    if origin is typing.Literal or (arms and origin in (Mapping, dict)):
        return ()
    if origin is Any or not isinstance(origin, type):
        return (object,)
    if arms and (origin in (Sequence, list) or arms[-1] is Ellipsis):
        return _containers(origin) if arms[0] is Any else ()
    return (int, float) if origin is float else (origin,)


def _containers(origin: type) -> tuple[type, ...]:
    return (list, tuple, range) if origin is Sequence else (origin,)


def _either(one: Check, other: Check) -> Check:
    return lambda value: one(value) or other(value)


def type_name(kind: Any) -> str:
    """An annotation as its author would write it."""
    name = kind.__name__ if isinstance(kind, type) else str(kind)
    return re.sub(r"(\w+\.)+(?=\w)", "", name).replace("NoneType", "None")
