"""All that stands between a state and a player. Nothing here starts from the state and filters."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablegame._game.rules import Rules
from tablegame._model.errors import PluginError
from tablegame._model.events import Drawn, Ended, Event, Move
from tablegame._model.plain import Data, to_plain
from tablegame._plugins.state import State


def view(rules: Rules, state: State, seat: int | None, facts: Data) -> Data:
    """The engine's public `facts`, what the ruleset shows a seat, and what its variants show."""
    seen: Data = _plain(rules, "view", rules.hooks.ask("view", state, seat))
    for variant in rules.variants:
        for memory in variant.memory:
            if memory.shown == "none":
                continue
            if memory.name in seen or memory.name in facts:
                raise PluginError(f"plugin {variant.name!r}: the key {memory.name!r} is taken")
            value = memory.get(state)
            if memory.shown == "own":
                value = None if seat is None else value[seat]
            seen[memory.name] = to_plain(value)
    return facts | seen | facts


def move_effects(
    rules: Rules, state: State, seat: int, move: Move, viewer: int | None
) -> list[Data]:
    """What a viewer can know of a move before it is made."""
    return _effects(rules, "describe_move", state, seat, move, viewer)


def feed_entry(
    rules: Rules, version: int, before: State, event: Event, after: State, viewer: int | None
) -> Data:
    """What a viewer saw of the event that led to `version`."""
    if isinstance(event, Ended):
        return {"version": version, **event.to_data(), "effects": []}
    changes = _effects(rules, "describe_change", before, event, after, viewer)
    if isinstance(event, Drawn):
        return {"version": version, "kind": "chance", "name": event.name, "effects": changes}
    seat, move = event.seat, event.move
    masked = None if viewer == seat else rules.hooks.ask("mask_move", before, seat, move)
    return {
        "version": version,
        "kind": "move",
        "seat": seat,
        "move": str(move) if masked is None else masked,
        "effects": move_effects(rules, before, seat, move, viewer) + changes,
    }


def _effects(rules: Rules, hook: str, *args: object) -> list[Data]:
    answers: Iterable[Sequence[Mapping[str, Any]]] = rules.hooks.ask_all(hook, *args)
    return [_plain(rules, hook, effect) for effects in answers for effect in effects]


def _plain(rules: Rules, hook: str, value: object) -> Any:
    try:
        return to_plain(value)
    except TypeError as error:
        raise rules.hooks.fault(hook, "returned something that is not JSON-ready data") from error
