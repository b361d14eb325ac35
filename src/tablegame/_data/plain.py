"""Typed values to and from plain data, with none of cattrs' silent coercions."""

import json
import math
import operator
import re
import types
import typing
from collections import abc
from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import attrs

from tablegame._errors import PluginError
from tablegame._words.wording import brief, one_of, unknown

if TYPE_CHECKING:
    import cattrs

T = TypeVar("T")
Data = dict[str, Any]
_Reader = Callable[[Any, Any], Any]

_CONTAINERS: dict[Any, type] = {
    **dict.fromkeys([tuple, abc.Sequence, abc.Collection, abc.Iterable], tuple),
    **dict.fromkeys([list, abc.MutableSequence], list),
    **dict.fromkeys([frozenset, abc.Set], frozenset),
    **dict.fromkeys([set, abc.MutableSet], set),
}
_MAPPINGS = (dict, abc.Mapping, abc.MutableMapping)
_SCALARS = frozenset({str, int, bool, type(None)})
_are_scalars = _SCALARS.issuperset
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{1,30})?(e[-+]?[0-9]{1,2})?")


class Word(str):
    """A word typed without quotes. The field that it fills decides whether `7` is a number."""

    __slots__ = ()


class InvalidData(Exception):
    """Plain data that doesn't fit its type. Each caller makes it an error of its own kind."""

    def __init__(self, problem: str) -> None:
        self.problem = problem
        self.path = ""

    def __str__(self) -> str:
        return f"{self.path.lstrip('.')}: {self.problem}" if self.path else self.problem


def from_plain(data: object, kind: type[T]) -> T:
    """Build a `kind` from plain data, or raise `InvalidData`."""
    return _converter().structure(native(data), kind)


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
    if type(value) in _SCALARS:
        return value
    if isinstance(value, (list, tuple)):
        return [*value] if _are_scalars(map(type, value)) else [*map(to_plain, value)]
    if type(value) is dict or isinstance(value, Mapping):
        copy = {**value}
        for key, item in value.items():
            if not isinstance(key, str):
                raise TypeError(f"{brief(key)} is not a key of JSON-ready data")
            if type(item) not in _SCALARS:
                copy[key] = to_plain(item)
        return copy
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    if attrs.has(type(value)):
        return to_plain(_converter().unstructure(value))
    raise TypeError(f"{brief(value)} is not JSON-ready data")


def values_of(instance: Any) -> Data:
    """An attrs instance's values by name. It is several times as quick as `attrs.asdict`."""
    return {field.name: getattr(instance, field.name) for field in instance.__attrs_attrs__}


as_json = json.JSONEncoder(default=values_of, check_circular=False).encode
"""JSON for plain data and attrs instances. It is quicker than going through `to_plain`."""


def read_fields(data: object, kinds: Mapping[str, Any]) -> Data:
    """Read a mapping whose keys must be among those of `kinds`."""
    if not isinstance(data, Mapping):
        raise _expected("a mapping", data)
    values = {}
    for key, value in data.items():
        name = key.lower() if isinstance(key, str) and key not in kinds else key
        if name not in kinds:
            raise InvalidData(unknown("key", key, kinds))
        if name in values:
            raise InvalidData(f"{name!r} is given twice")
        values[name] = _read_part(value, kinds[name], f".{name}")
    return values


def require(values: Data, fields: typing.Iterable["attrs.Attribute[Any]"]) -> None:
    """Refuse values that lack a field which has no default."""
    for field in fields:
        if field.default is attrs.NOTHING and field.name not in values:
            raise InvalidData(f"{field.name!r} is missing")


@cache
def fields_of(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    """The fields that an attrs class takes, with their annotations resolved."""
    try:
        attrs.resolve_types(cls)
    except NameError as error:
        raise PluginError(
            f"plugin module {cls.__module__!r}: the fields of {cls.__name__} are read by their"
            f" types, which can't be imported under TYPE_CHECKING ({error})"
        ) from error
    return {field.name: field for field in attrs.fields(cls) if field.init}


def _expected(what: str, value: object) -> InvalidData:
    return InvalidData(f"expected {what}, not {brief(value)}")


def _read_part(value: object, kind: Any, step: str) -> Any:
    try:
        return from_plain(value, kind)
    except InvalidData as invalid:
        invalid.path = step + invalid.path
        raise


def _read_int(value: object, _: object) -> int:
    if isinstance(value, Word) and _INTEGER.fullmatch(value):
        return int(value)
    if type(value) is not int or abs(value) >= 10**18:
        raise _expected("a whole number of at most 18 digits", value)
    return value


def _read_float(value: object, _: object) -> float:
    if isinstance(value, Word) and _DECIMAL.fullmatch(value.lower()):
        return float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e99:
        raise _expected("a number", value)
    return float(value)


def _read_bool(value: object, _: object) -> bool:
    if isinstance(value, Word) and value.lower() in _TRUTH:
        return _TRUTH[value.lower()]
    if not isinstance(value, bool):
        raise _expected("true or false", value)
    return value


def _read_str(value: object, _: object) -> str:
    if not isinstance(value, str):
        raise _expected("text", value)
    return str(value)


def _read_literal(value: object, kind: Any) -> object:
    for choice in typing.get_args(kind):
        same_kind = isinstance(value, Word) or type(value) is type(choice)
        if same_kind and (value == choice or (isinstance(value, str) and _spells(value, choice))):
            return choice
    raise _expected(one_of(typing.get_args(kind)), value)


def _spells(word: str, choice: object) -> bool:
    return word.lower() == str(choice).lower()


def _read_union(value: object, kind: Any) -> object:
    kinds = [arm for arm in typing.get_args(kind) if arm is not type(None)]
    is_none = value is None or (isinstance(value, Word) and value.lower() in ("none", "null"))
    if is_none and len(kinds) < len(typing.get_args(kind)):
        return None
    for arm in kinds[:-1]:
        try:
            return from_plain(value, arm)
        except InvalidData:
            continue
    return from_plain(value, kinds[-1])


def _read_sequence(value: object, kind: Any) -> object:
    origin, arms = _origin(kind), typing.get_args(kind) or (Any, ...)
    if not isinstance(value, (list, tuple, _CONTAINERS[origin])):
        raise _expected("a list", value)
    value = list(typing.cast(abc.Iterable[object], value))
    if origin is not tuple or arms[-1] is Ellipsis:
        arms = arms[:1] * len(value)
    elif len(arms) != len(value):
        raise _expected(f"a list of {len(arms)}", value)
    return _CONTAINERS[origin](_read_part(item, arms[i], f"[{i}]") for i, item in enumerate(value))


def _is_own_tuple(kind: Any) -> bool:
    """Whether this is a class such as `class Meld(tuple[str, ...])`."""
    bases: Any = vars(kind).get("__orig_bases__", ()) if isinstance(kind, type) else ()
    return len(bases) == 1 and _origin(bases[0]) is tuple


def _read_own_tuple(value: object, kind: Any) -> object:
    return kind(_read_sequence(value, kind.__orig_bases__[0]))


def _origin(kind: Any) -> Any:
    return typing.get_origin(kind) or kind


def _read_dict(value: object, kind: Any) -> object:
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        raise _expected("a mapping with text keys", value)
    arm = (typing.get_args(kind) or (str, Any))[1]
    return {str(key): _read_part(item, arm, f"[{brief(key)}]") for key, item in value.items()}


def _read_class(value: object, kind: type) -> object:
    fields = fields_of(kind)
    values = read_fields(value, {name: field.type for name, field in fields.items()})
    require(values, fields.values())
    try:
        return kind(**values)
    except (ValueError, TypeError) as error:
        raise InvalidData(str(error.args[0]) if error.args else repr(error)) from error


@cache
def _converter() -> "cattrs.Converter":
    import cattrs  # here, as a game with no options or position has no need of it

    converter = cattrs.Converter()
    scalars: dict[type, _Reader] = {
        int: _read_int,
        float: _read_float,
        bool: _read_bool,
        str: _read_str,
    }
    for scalar, reader in scalars.items():
        converter.register_structure_hook(scalar, reader)
    generics: dict[object, _Reader] = {
        Literal: _read_literal,
        typing.Union: _read_union,
        types.UnionType: _read_union,
        **dict.fromkeys(_CONTAINERS, _read_sequence),
        **dict.fromkeys(_MAPPINGS, _read_dict),
    }
    converter.register_structure_hook_factory(
        lambda kind: _origin(kind) in generics, lambda kind: generics[_origin(kind)]
    )
    converter.register_structure_hook_func(_is_own_tuple, _read_own_tuple)
    converter.register_structure_hook_func(attrs.has, _read_class)
    return converter
