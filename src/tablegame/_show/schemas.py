"""JSON Schemas for what a table shows, from the types that its plugins declare."""

import typing
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tablegame._core.opening import open_game
from tablegame._core.rules import Rules
from tablegame._data import shapes
from tablegame._data.json_schema import any_of, schema_of, with_keys
from tablegame._data.plain import Data
from tablegame._model.declarations import RuleDeclaration
from tablegame._model.moves import Move, type_of
from tablegame._model.setup import Hook
from tablegame._plugins import hookspecs

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_LISTING = (
    hookspecs.list_moves,
    hookspecs.add_moves,
    hookspecs.fallback_move,
    hookspecs.fallback_moves,
)
_TELLING = hookspecs.describe_move, hookspecs.describe_change, hookspecs.describe_untold


def schema(
    name: str, *, variants: Iterable[str] = (), plugins: Iterable[object] = ()
) -> dict[str, dict[str, Any]]:
    """JSON Schemas (2020-12) for a table, under the keys `view`, `feed_entry` and `move`.

    Where a plugin declares no types, the schemas allow anything. Raises `SetupError`.
    """
    return schemas(open_game(name, variants=variants, plugins=plugins).rules)


def schemas(rules: Rules) -> dict[str, Data]:
    """The schemas of a view, a feed entry and a move's `to_data()`."""
    with rules.blaming():
        found = {"view": _view(rules), "feed_entry": _feed_entry(rules), "move": _move(rules)}
    return {
        key: {"$schema": _DIALECT, **schema, "title": key.title().replace("_", "")}
        for key, schema in found.items()
    }


def _view(rules: Rules) -> Data:
    schema, declared = schema_of(shapes.View), rules.ruleset.view
    if declared is None or rules.changed_by(hookspecs.view):
        schema["additionalProperties"] = True
    else:
        own = schema_of(declared)
        schema["properties"] = own["properties"] | schema["properties"]
        schema["required"] = list(dict.fromkeys(schema["required"] + own["required"]))
    for memory in rules.memories:
        kind = typing.get_args(memory.kind)[0] | None if memory.shown == "own" else memory.kind
        if memory.shown != "none":
            schema = with_keys(schema, {memory.name: schema_of(kind)})
    return schema


def _feed_entry(rules: Rules) -> Data:
    anything = {"type": "object", "properties": {"type": {"type": "string"}}}
    kinds = _declared(rules, lambda plugin: plugin.effects, _TELLING)
    effects = [anything] if kinds is None else list(map(schema_of, kinds))
    listed = {"type": "array", "items": {"$ref": "#/$defs/Effect"}}
    entries = [schema_of(entry) for entry in typing.get_args(shapes.FeedEntry)]
    return any_of([with_keys(entry, {"effects": listed}) for entry in entries]) | {
        "$defs": {"Effect": {"title": "Effect"} | any_of(effects)}
    }


def _move(rules: Rules) -> Data:
    kinds = _declared(rules, lambda plugin: plugin.moves, _LISTING)
    return {"type": "object"} if kinds is None else any_of(list(map(_one_move, kinds)))


def _one_move(kind: type[Move]) -> Data:
    keys: Data = {"type": {"const": type_of(kind)}}
    for name in kind.derived:
        keys[name] = schema_of(typing.get_type_hints(getattr(kind, name).fget)["return"])
    return with_keys(schema_of(kind), keys)


def _declared(
    rules: Rules,
    declared_by: Callable[[RuleDeclaration], Sequence[type] | None],
    hooks: Sequence[Hook],
) -> list[type] | None:
    """The declared types of moves or effects, or `None` if a plugin may make undeclared ones."""
    makers = {rules.ruleset.name, *(name for h in hooks for name in rules.changed_by(h))}
    if any(declared_by(plugin) is None and plugin.name in makers for plugin in rules.plugins):
        return None
    return [kind for plugin in rules.plugins for kind in declared_by(plugin) or ()]
