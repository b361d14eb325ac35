"""Plain data: what JSON can hold."""

import json
import math
import operator
from collections.abc import Mapping
from functools import cache
from typing import Any

import attrs

from tablegame._data.guesses import Guess
from tablegame._words.wording import brief

Data = dict[str, Any]

SCALARS = frozenset({str, int, bool, type(None)})


def native(value: Any) -> Any:
    """A NumPy number or truth value as Python's own, and anything else as it is."""
    from_numpy = type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()
    return value.item() if from_numpy else value


def as_index(number: Any) -> int:
    """Any kind of integer as an `int`, and anything that is no integer as -1."""
    try:
        return -1 if isinstance(number, bool) else operator.index(number)
    except TypeError:
        return -1


def to_plain(value: Any) -> Any:
    """A JSON-ready copy that shares nothing mutable with `value`."""
    if (kind := type(value)) in SCALARS:
        return value
    if kind is tuple or kind is list or (kind is not dict and isinstance(value, (list, tuple))):
        for item in value:  # for short lists, a loop is quicker than any call
            if type(item) not in SCALARS:
                return [*map(to_plain, value)]
        return [*value]
    if kind is dict or isinstance(value, Mapping):
        copy = {**value}
        for key, item in value.items():
            if type(key) is not str and not isinstance(key, str):
                raise TypeError(f"{brief(key)} is not a key of JSON-ready data")
            if type(item) not in SCALARS:
                copy[key] = to_plain(item)
        return copy
    if isinstance(value, str):
        return str(value) if kind is Guess else str.__str__(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    if attrs.has(type(value)):
        return to_plain(values_of(value))
    raise TypeError(f"{brief(value)} is not JSON-ready data")


def values_of(instance: Any) -> Data:
    """An attrs instance's values by name. It is several times as quick as `attrs.asdict`."""
    values = {}
    for field in instance.__attrs_attrs__:
        values[field.name] = getattr(instance, field.name)
    return values


as_json = json.JSONEncoder(default=values_of, check_circular=False).encode
"""JSON for plain data and attrs instances. It is quicker than going through `to_plain`."""


@cache
def fields_of(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    """The fields that an attrs class takes, with their annotations resolved."""
    try:
        attrs.resolve_types(cls)
    except NameError as error:
        raise TypeError(
            f"the fields of {cls.__name__} are read by their types, which can't be imported under"
            f" TYPE_CHECKING ({error})"
        ) from error
    return {field.name: field for field in attrs.fields(cls) if field.init}
