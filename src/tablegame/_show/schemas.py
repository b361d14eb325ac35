"""JSON Schemas for what a game shows, from the types that its plugins declare."""

import typing
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs

from tablegame._core.opening import open_game
from tablegame._core.rules import Rules
from tablegame._data import shapes
from tablegame._data.json_schema import any_of, schema_of, with_keys
from tablegame._data.plain import Data
from tablegame._model.declarations import RuleDeclaration
from tablegame._model.moves import Move, type_of
from tablegame._model.piles import Pile
from tablegame._model.setup import Hook
from tablegame._model.steps import Step
from tablegame._play import card_words, flow_words
from tablegame._play.card_state import SHOWN
from tablegame._plugins import hookspecs

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_LISTING = (
    hookspecs.list_moves,
    hookspecs.add_moves,
    hookspecs.fallback_move,
    hookspecs.fallback_moves,
)
_TELLING = hookspecs.describe_move, hookspecs.describe_change


def schema(
    name: str, *, variants: Iterable[str] = (), plugins: Iterable[object] = ()
) -> dict[str, dict[str, Any]]:
    """JSON Schemas (2020-12) for a set-up, under the keys `view`, `feed_entry` and `move`.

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
    piles = [pile for variant in rules.variants for pile in variant.piles]
    if rules.is_card_game and not rules.is_answered(hookspecs.view):
        fields, piles = attrs.fields_dict(rules.ruleset.state), [*rules.piles]
        kinds: Data = {name: fields[name if name in fields else "totals"].type for name in SHOWN}
        kinds["dealer"] = int | None  # a typed record may not know
        schema = with_keys(schema, {name: schema_of(kind) for name, kind in kinds.items()})
    elif declared is None or rules.changed_by(hookspecs.view):
        schema["additionalProperties"] = True
    else:
        own = schema_of(declared)
        schema["properties"] = own["properties"] | schema["properties"]
        schema["required"] = list(dict.fromkeys(schema["required"] + own["required"]))
    for pile in piles:
        schema = with_keys(schema, _keys_of(pile, type(rules.setup.pack[0])))
    for memory in rules.memories:
        kind = typing.get_args(memory.kind)[0] | None if memory.shown == "own" else memory.kind
        if memory.shown != "none":
            schema = with_keys(schema, {memory.name: schema_of(kind)})
    return schema


def _keys_of(pile: Pile, card: Any) -> Data:
    """The schemas of a pile's keys in a view."""
    kinds: Data = {f"{pile.singular}_sizes": list[int]}
    if pile.seen_by == "all":
        kinds = {pile.name: list[list[card]] if pile.per_seat else list[card]}
    elif pile.seen_by == "owner":
        kinds[pile.singular] = list[card] | None
    elif not pile.per_seat:
        kinds = {f"{pile.name}_size": int}
    if pile.has_places:
        kinds[pile.faces_key] = list[list[card | None]] if pile.per_seat else list[card | None]
    return {key: schema_of(kind) for key, kind in kinds.items()}


def _feed_entry(rules: Rules) -> Data:
    anything = {"type": "object", "properties": {"type": {"type": "string"}}}
    kinds = _declared(rules, lambda plugin: plugin.effects, _TELLING)
    if rules.is_card_game and kinds is None and not _tells_its_own(rules):
        kinds = []
    if kinds is not None and rules.piles:
        kinds += card_words.EFFECTS
    if kinds is not None and (rules.variants or rules.piles):
        kinds += flow_words.EFFECTS
    is_open = kinds is None or _tells_undeclared_steps(rules)
    effects = [anything] if is_open else list(map(schema_of, kinds or ()))
    listed = {"type": "array", "items": {"$ref": "#/$defs/Effect"}}
    entries = [schema_of(entry) for entry in typing.get_args(shapes.FeedEntry)]
    return any_of([with_keys(entry, {"effects": listed}) for entry in entries]) | {
        "$defs": {"Effect": {"title": "Effect"} | any_of(effects)}
    }


def _tells_undeclared_steps(rules: Rules) -> bool:
    """Whether a variant that declares no effects has a step that tells its own."""
    silent = [variant for variant in rules.agreement.variants if variant.declared.effects is None]
    members = [
        one for v in silent for part in v.parts for one in getattr(part, "__dict__", {}).values()
    ]
    steps = [one for one in members if isinstance(one, type) and issubclass(one, Step)]
    others = rules.ruleset.state.__module__.partition(".")[0], "tablegame"
    return any(step.tell.__module__.partition(".")[0] not in others for step in steps)


def _tells_its_own(rules: Rules) -> bool:
    """Whether a card game or a variant of it may have effects that aren't the engine's."""
    tellers = (step.tell.__module__ for step in rules.due_text.steps)
    has_own = any(module.partition(".")[0] != "tablegame" for module in tellers)
    return has_own or any(map(rules.is_answered, (*_TELLING, hookspecs.join_effects)))


def _move(rules: Rules) -> Data:
    kinds = _declared(rules, lambda plugin: plugin.moves, _LISTING)
    if rules.is_card_game and kinds is None:
        kinds = [*rules.due_text.moves] or None
    return {"type": "object"} if kinds is None else any_of(list(map(_one_move, kinds)))


def _one_move(kind: type[Move]) -> Data:
    """A move's data, which may come with the keys of its offer."""
    keys: Data = {"type": {"const": type_of(kind)}}
    for name in kind.derived:
        keys[name] = schema_of(typing.get_type_hints(getattr(kind, name).fget)["return"])
    schema = with_keys(schema_of(kind), keys)
    offer = schema_of(shapes.Offer)["properties"]
    return schema | {"properties": schema["properties"] | offer | schema["properties"]}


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
