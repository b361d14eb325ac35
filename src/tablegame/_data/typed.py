"""Plain data into typed values, by cattrs but with none of its silent coercions."""

import re
import types
import typing
from collections import abc
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, Literal, TypeVar

import attrs

from tablegame._data.plain import Data, fields_of, native
from tablegame._words.wording import Worded, brief, one_of, unknown

T = TypeVar("T")
_Reader = Callable[[Any, Any], Any]

_CONTAINERS: dict[Any, type] = {
    **dict.fromkeys([tuple, abc.Sequence, abc.Collection, abc.Iterable], tuple),
    **dict.fromkeys([list, abc.MutableSequence], list),
    **dict.fromkeys([frozenset, abc.Set], frozenset),
    **dict.fromkeys([set, abc.MutableSet], set),
}
_UNIONS = typing.Union, types.UnionType
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{1,30})?(e[-+]?[0-9]{1,2})?")


class Word(str):
    """A word typed without quotes. The field that it fills decides whether `7` is a number."""

    __slots__ = ()


class InvalidData(Exception):
    """Plain data that doesn't fit its type. Each caller makes it an error of its own kind."""

    def __str__(self) -> str:
        """The message as it was given, so that it keeps its template and its facts."""
        message: str = self.args[0]
        return message


def from_plain(data: object, kind: type[T], name: str = "") -> T:
    """Build a `kind` from plain data. Raises `InvalidData`, which calls the data by its `name`."""
    try:
        built: T = _converter().structure(data, kind)
    except (InvalidData, ExceptionGroup) as error:
        raise InvalidData(_first_problem(error, name)) from None
    return built


def with_known_keys(data: object, known: Iterable[str]) -> Data:
    """A mapping whose keys are all `known`, though typed in any letter case."""
    if not isinstance(data, Mapping):
        raise _expected(Worded("a mapping"), data)
    values = {}
    for key, value in data.items():
        name = key.lower() if isinstance(key, str) and key not in known else key
        if name not in known:
            raise InvalidData(unknown(Worded("key"), key, known))
        if name in values:
            raise InvalidData(Worded("{name!r} is given twice", name=name))
        values[name] = value
    return values


def require(values: Data, fields: Mapping[str, "attrs.Attribute[Any]"]) -> Data:
    """The values, if they have each field that has no default."""
    for name, field in fields.items():
        if field.default is attrs.NOTHING and name not in values:
            raise InvalidData(Worded("{name!r} is missing", name=name))
    return values


def _first_problem(error: BaseException, name: str) -> str:
    """cattrs finds the path, but makes plain text of a message, so the messages are kept aside."""
    from cattrs import transform_error

    problems: list[str] = []

    def keep(cause: BaseException, kind: object) -> str:
        said = cause.args[0] if cause.args else repr(cause)
        problems.append(said if isinstance(said, str) else str(said))
        return str(len(problems) - 1)

    number, _, path = transform_error(error, f"\0{name}", keep)[0].partition(" @ \0")
    problem = problems[int(number)] if number.isdigit() else number
    return Worded("{path}: {problem}", path=path.lstrip("."), problem=problem) if path else problem


def _expected(what: str, value: object) -> InvalidData:
    return InvalidData(Worded("expected {what}, not {value}", what=what, value=brief(value)))


def _read_int(value: Any, _: object) -> int:
    if isinstance(value, Word) and _INTEGER.fullmatch(value):
        return int(value)
    if type(value := native(value)) is not int or abs(value) >= 10**18:
        raise _expected(Worded("a whole number of at most 18 digits"), value)
    return value


def _read_float(value: Any, _: object) -> float:
    if isinstance(value, Word) and _DECIMAL.fullmatch(value.lower()):
        return float(value)
    if type(value := native(value)) not in (int, float) or not abs(value) < 1e99:
        raise _expected(Worded("a number"), value)
    return float(value)


def _read_bool(value: object, _: object) -> bool:
    if isinstance(value, Word) and value.lower() in _TRUTH:
        return _TRUTH[value.lower()]
    if not isinstance(value := native(value), bool):
        raise _expected(Worded("true or false"), value)
    return value


def _read_str(value: object, _: object) -> str:
    if not isinstance(value, str):
        raise _expected(Worded("text"), value)
    return str(value)


def _read_literal(value: object, kind: Any) -> object:
    value = native(value)
    for choice in typing.get_args(kind):
        is_spelt_alike = isinstance(value, str) and value.lower() == str(choice).lower()
        may_be_it = isinstance(value, Word) or type(value) is type(choice)
        if may_be_it and (is_spelt_alike or value == choice):
            return choice
    raise _expected(one_of(typing.get_args(kind)), value)


def _read_union(value: object, kind: Any) -> object:
    arms = [arm for arm in typing.get_args(kind) if arm is not type(None)]
    is_none = value is None or (isinstance(value, Word) and value.lower() in ("none", "null"))
    if is_none and type(None) in typing.get_args(kind):
        return None
    for arm in arms[:-1]:
        with suppress(InvalidData, ExceptionGroup):
            return _converter().structure(value, arm)
    return _converter().structure(value, arms[-1])


def _list_reader(kind: Any, converter: Any) -> _Reader:
    """cattrs would take text for a list of letters."""
    from cattrs.cols import list_structure_factory

    generic, container = _generic_base(kind), _CONTAINERS.get(_origin(kind), kind)
    first, *others = typing.get_args(generic) or (Any,)
    if others and others != [...]:
        read_items = converter.gen_structure_hetero_tuple(generic)
    else:
        read_items = list_structure_factory(list[first], converter)  # type: ignore[valid-type]

    def read(value: object, _: object) -> object:
        if not isinstance(value, (list, tuple, container)):
            raise _expected(Worded("a list"), value)
        return container(read_items(value, generic))

    return read


def _mapping_reader(kind: Any, converter: Any) -> _Reader:
    from cattrs.cols import mapping_structure_factory

    read_items = mapping_structure_factory(kind, converter, key_type=str)

    def read(value: object, _: object) -> object:
        if not isinstance(value, Mapping):
            raise _expected(Worded("a mapping"), value)
        return read_items(value, kind)

    return read


def _class_reader(kind: Any, converter: Any) -> _Reader:
    fields = fields_of(_origin(kind))
    read_fields = converter.gen_structure_attrs_fromdict(kind)
    return lambda value, _: read_fields(require(with_known_keys(value, fields), fields), kind)


def _origin(kind: Any) -> Any:
    return typing.get_origin(kind) or kind


def _generic_base(kind: Any) -> Any:
    """For a class such as `Meld(tuple[str, ...])` its base, and any other type as it is."""
    bases: Any = vars(kind).get("__orig_bases__", ()) if isinstance(kind, type) else ()
    return bases[0] if len(bases) == 1 and _origin(bases[0]) is tuple else kind


@cache
def _converter() -> Any:
    import cattrs  # here, as a game with no options or position has no need of it

    converter = cattrs.Converter()
    scalars = {int: _read_int, float: _read_float, bool: _read_bool, str: _read_str}
    register = converter.register_structure_hook_factory
    register(attrs.has, _class_reader)
    register(lambda kind: _origin(_generic_base(kind)) in _CONTAINERS, _list_reader)
    register(lambda kind: _origin(kind) in (dict, abc.Mapping, abc.MutableMapping), _mapping_reader)
    for scalar, read in scalars.items():
        converter.register_structure_hook(scalar, read)
    converter.register_structure_hook_func(lambda kind: _origin(kind) is Literal, _read_literal)
    converter.register_structure_hook_func(lambda kind: _origin(kind) in _UNIONS, _read_union)
    return converter
