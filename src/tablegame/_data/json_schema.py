"""A type as the JSON Schema of the plain data that its values become."""

import types
import typing
from collections import abc
from typing import Any, Literal

import attrs

from tablegame._data.plain import Data, fields_of

_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
# Matched by name, since `typing_extensions` may define its own versions, as it does `TypedDict`.
_QUALIFIERS = ("Required", "NotRequired", "ReadOnly", "Annotated")


def schema_of(kind: Any, within: tuple[Any, ...] = ()) -> Data:
    """A type's schema. It allows anything where a type is unknown or contains itself.

    A sentence in `Annotated` becomes its description.
    """
    origin, arms = typing.get_origin(kind) or kind, typing.get_args(kind)
    if _name_of(origin) in _QUALIFIERS:
        notes = [note for note in arms[1:] if isinstance(note, str) and note.endswith(".")]
        schema = schema_of(arms[0], within)
        return schema | {"description": notes[0]} if notes and "title" not in schema else schema
    if type(origin).__name__ == "TypeAliasType" and kind not in within:
        named = origin.__value__[arms] if arms else origin.__value__
        return schema_of(named, (*within, kind))
    if isinstance(kind, typing.NewType):
        return schema_of(kind.__supertype__, within)
    if origin is Literal:
        return {"const": arms[0]} if len(arms) == 1 else {"enum": list(arms)}
    if origin in (typing.Union, types.UnionType):
        return any_of([schema_of(arm, within) for arm in arms])
    if not isinstance(origin, type) or origin in within:
        return {}
    if origin in _SCALARS:
        return {"type": _SCALARS[origin]}
    within = (*within, origin) if not arms else within
    if hasattr(origin, "__required_keys__") or attrs.has(origin):
        return _class_schema(origin, within)
    if not arms:  # a subclass of a container, such as `class Meld(tuple[str, ...])`
        bases = [b for b in getattr(origin, "__orig_bases__", ()) if typing.get_origin(b)]
        return schema_of(bases[0], within) if bases else {}
    parts = [schema_of(arm, within) for arm in arms if arm is not Ellipsis]
    if issubclass(origin, abc.Mapping):
        return {"type": "object", "additionalProperties": parts[-1]}
    return {"type": "array", "items": any_of(parts)} if issubclass(origin, abc.Iterable) else {}


def _class_schema(kind: type, within: tuple[Any, ...]) -> Data:
    if attrs.has(kind):
        fields_of(kind)  # which resolves their types
        kinds, optional = {field.name: field.type for field in attrs.fields(kind)}, frozenset[str]()
    else:
        kinds = typing.get_type_hints(kind, include_extras=True)
        usual = kind.__optional_keys__  # type: ignore[attr-defined]
        optional = frozenset(name for name in kinds if _is_optional(kinds[name], name in usual))
    schema = {"title": kind.__name__.lstrip("_"), "type": "object"}
    if about := vars(kind).get("__doc__"):
        schema["description"] = about.strip().splitlines()[0]
    return schema | {
        "properties": {name: schema_of(one, within) for name, one in kinds.items()},
        "required": [name for name in kinds if name not in optional],
        "additionalProperties": False,
    }


def _is_optional(kind: Any, by_its_class: bool) -> bool:
    """Whether a key is optional. `__optional_keys__` misses qualifiers in string annotations."""
    while (name := _name_of(typing.get_origin(kind))) in _QUALIFIERS:
        if name.endswith("Required"):
            return name == "NotRequired"
        kind = typing.get_args(kind)[0]
    return by_its_class


def _name_of(origin: Any) -> str:
    return str(getattr(origin, "__name__", ""))


def with_keys(schema: Data, keys: Data) -> Data:
    """An object's schema with more keys, or with other schemas for some that it has."""
    required = list(dict.fromkeys([*schema["required"], *keys]))
    return schema | {"properties": schema["properties"] | keys, "required": required}


def any_of(schemas: list[Data]) -> Data:
    """The schema for data that fits at least one of these schemas."""
    distinct = [one for place, one in enumerate(schemas) if one not in schemas[:place]]
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct} if distinct else {"not": {}}
