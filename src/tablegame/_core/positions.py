"""A whole state to and from plain data."""

from collections.abc import Mapping, Sequence, ValuesView
from contextlib import suppress
from typing import Any

import attrs

from tablegame._core.rules import Rules
from tablegame._data.guesses import ARE_HIDDEN, hiding, put_unknown_last
from tablegame._data.plain import Data, fields_of, to_plain, values_of
from tablegame._data.typed import InvalidData, from_plain, require, with_known_keys
from tablegame._model.declarations import Ruleset
from tablegame._model.errors import (
    Conflict,
    PluginError,
    SetupError,
    at_odds,
    bad_position,
    card_too_many,
)
from tablegame._model.events import Ended
from tablegame._model.piles import Pile, all_faces
from tablegame._model.state import State, is_per_seat, with_values
from tablegame._play.agenda import Over
from tablegame._play.counting import extra_card
from tablegame._play.waiting import Asked
from tablegame._plugins import hookspecs
from tablegame._words.wording import Worded, brief, large_number, reworded, translatable

_ENGINE_KEYS = ("players", "ended", "due", "unusual")
_RENAME = "give the memory, pile or field another name"
_LARGEST = 100_000


def count_seats(ruleset: Ruleset, position: object) -> int | None:
    """The player count that a position sets, or `None` if it sets none."""
    if not isinstance(position, Mapping):
        raise SetupError(Worded("a position must be a mapping, not {value}", value=brief(position)))
    _check_size(position)
    key = ruleset.seats_key or "players"
    given = [value for k, value in position.items() if isinstance(k, str) and k.lower() == key]
    try:
        if given and ruleset.seats_key:
            return len(from_plain(given[0], tuple, key))
        return from_plain(given[0], int, key) if given else None
    except InvalidData as invalid:
        raise bad_position(str(invalid)) from None


def read_position(
    rules: Rules, position: object, *, is_recorded: bool = False
) -> tuple[State, Ended | None]:
    """The state that a position gives, and the host's ending if it has one.

    What the plain rules can't lead to is refused, unless variants are on and the position says that
    it is `unusual`. In a record it needn't say so, as earlier releases didn't.
    """
    fields = _fields(rules.ruleset)
    kinds: dict[str, Any] = {name: field.type for name, field in fields.items()}
    kinds |= {memory.name: memory.kind for memory in rules.memories}
    kinds |= {"ended": Ended | None, "due": tuple[str, ...], "unusual": bool}
    kinds |= {pile.name: _kind_of(rules, pile) for pile in _engines_piles(rules)}
    kinds |= {row.faces_key: _kind_of(rules, row, or_none=True) for row in rules.kept(_rows)}
    if rules.ruleset.seats_key is None:
        kinds["players"] = int
    try:
        given = with_known_keys(position, kinds)
        values = {key: from_plain(value, kinds[key], key) for key, value in given.items()}
        require(values, fields)
    except InvalidData as invalid:
        raise bad_position(str(invalid)) from None

    own = {name: value for name, value in values.items() if name in fields}
    if rules.ruleset.position is None:
        state = rules.ruleset.state(rules.setup, **own)
    else:
        state = rules.ask(hookspecs.read_position, rules.setup, rules.ruleset.position(**own))
    state = _with_due(rules, _with_memories(rules, state, values), values.get("due", ()))
    if not (rules.variants and (is_recorded or values.get("unusual"))):
        _check_is_usual(rules, state, own, values)
    state = _with_piles(rules, state, values) if rules.piles else state
    return rules.flow.after(state, ()), values.get("ended")


def _with_memories(rules: Rules, state: State, values: Data) -> State:
    for memory in rules.memories:
        if memory.name in values:
            if is_per_seat(memory) and len(values[memory.name]) != rules.setup.players:
                raise _not_for_each_seat(memory.name)
            state = memory.set(state, values[memory.name])
    return state


def _check_is_usual(rules: Rules, state: State, own: Data, values: Data) -> None:
    """It is the position that is judged, and not what a variant makes of it."""
    if rules.ruleset.position is not None and rules.changed_by(hookspecs.read_position):
        read = rules.calls.own(hookspecs.read_position)
        with suppress(SetupError):
            state = _with_memories(rules, read(rules.setup, rules.ruleset.position(**own)), values)
    if oddity := state.oddity():
        hint = "{oddity}; if a house rule allows that, add unusual: true"
        raise bad_position(Worded(hint, oddity=translatable(oddity)) if rules.variants else oddity)


def _not_for_each_seat(key: str) -> SetupError:
    return bad_position(Worded("{key} needs one entry for each seat", key=key))


def _with_due(rules: Rules, state: State, lines: Sequence[str]) -> State:
    if not lines:
        return state
    due = rules.due_text.read(lines)
    if not (due[0].waits or isinstance(due[0], Over)):
        raise bad_position(Worded("the first step that is due must be one that waits"))
    named = [seat for step in due if isinstance(step, Asked) for seat in step.seats]
    named += [seat for step in due if isinstance(step, Over) for seat in step.winners or ()]
    if not all(type(seat) is int and 0 <= seat < rules.setup.players for seat in named):
        raise bad_position(Worded("due names seats from 0 to {last}", last=rules.setup.players - 1))
    if isinstance(due[0], Asked) and not (rules.variants or rules.due_text.has_questions):
        raise bad_position(Worded("these rules ask no question"))
    return state.replace(_due=due)


def _with_piles(rules: Rules, state: State, values: Data) -> State:
    """The state with the piles that the engine keeps, once all its cards are checked."""
    spellings = {str(card).lower(): card for card in rules.setup.pack}
    kept = {pile.name: values[pile.name] for pile in _engines_piles(rules) if pile.name in values}
    state = with_values(state, kept)
    for pile in rules.piles:
        if pile.per_seat and len(pile.stored(state)) != rules.setup.players:
            raise _not_for_each_seat(pile.name)
        for place in pile.places(state):
            cards = place.get(state)
            if stray := [card for card in cards if str(card).lower() not in spellings]:
                raise bad_position(Worded("the pack has no card {card}", card=brief(stray[0])))
            spelt = tuple([spellings[str(card).lower()] for card in cards])
            state = place.set(state, spelt) if spelt != cards or place.is_sorted else state
    for row in (row for row in rules.kept(_rows) if row.faces_key in values):
        faces = values[row.faces_key]
        state = with_values(state, {row.faces_key: faces})
        if (row.per_seat and len(faces) != rules.setup.players) or all_faces(row, state) != faces:
            problem = "{key} has each card of {pile}, or null"
            raise bad_position(Worded(problem, key=row.faces_key, pile=row.name))
    if extra := extra_card(state):
        raise card_too_many(*extra)
    if flaw := state.flaw():
        raise bad_position(flaw)
    return state


def _engines_piles(rules: Rules) -> list[Pile]:
    """The piles that the state has no field for."""
    return [pile for pile in rules.piles if not hasattr(rules.ruleset.state, pile.name)]


def _rows(rules: Rules) -> list[Pile]:
    return [pile for pile in rules.piles if pile.has_places]


def _kind_of(rules: Rules, pile: Pile, *, or_none: bool = False) -> Any:
    card: Any = type(rules.setup.pack[0])
    cards: Any = tuple[card | None if or_none else card, ...]  # type: ignore[misc]
    return tuple[cards, ...] if pile.per_seat else cards


def write_position(rules: Rules, state: State, ended: Ended | None) -> Data:
    """The position from which a state resumes exactly. Raises `PluginError`."""
    if rules.has_guesses and not ARE_HIDDEN.get():
        data = hiding(write_position, rules, state, ended)
        for pile in (pile for pile in rules.piles if pile.is_sorted and type(pile) is Pile):
            put_unknown_last(data.get(pile.name))
        return data
    with rules.blaming():
        position = position_values(rules, state)
        if ended is not None:
            position["ended"] = ended
        plain: Data = to_plain(position)
        return plain


def position_values(rules: Rules, state: State) -> dict[str, Any]:
    """A position's values as the plugins hold them, before they are made plain."""
    if rules.ruleset.position is None:
        position = {name: getattr(state, name) for name in _fields(rules.ruleset)}
    else:
        position = values_of(rules.ask(hookspecs.write_position, state))
    for key in rules.kept(rare_keys):
        if not position.get(key, True):
            del position[key]
    for memory in rules.memories:
        position[memory.name] = memory.get(state)
    for pile in rules.kept(_engines_piles):
        position[pile.name] = pile.stored(state)
    for row in rules.kept(_rows):
        position[row.faces_key] = all_faces(row, state)
    if rules.ruleset.seats_key is None:
        position["players"] = rules.setup.players
    if state._due:
        position["due"] = [*map(rules.due_text.write, state._due)]
    if rules.variants and state.oddity():
        position["unusual"] = True
    return position


def rare_keys(rules: Rules) -> list[str]:
    """The keys that are written only when they aren't blank, and that no digest covers.

    So a ruleset can add a key that isn't blank in every old record.
    """
    own = [name for name, field in _fields(rules.ruleset).items() if "is_rare" in field.metadata]
    return [*own, "due", "unusual"]


def check_keys(rules: Rules) -> None:
    """Refuse plugins that want the same key of the position, or a memory that can't be kept."""
    owners = dict.fromkeys(_ENGINE_KEYS, "the engine")
    claims = [(rules.ruleset.name, name) for name in _fields(rules.ruleset)]
    keepers = {m: one.name for one in rules.plugins for m in one.memory if m in rules.memories}
    claims += [(plugin, memory.name) for memory, plugin in keepers.items()]
    declarers = {pile: plugin for plugin in reversed(rules.plugins) for pile in plugin.piles}
    for pile, declarer in declarers.items():
        if not hasattr(rules.ruleset.state, pile.name):
            claims.append((declarer.name, pile.name))
        elif declarer is not rules.ruleset:
            owners.setdefault(pile.name, repr(rules.ruleset.name))
            claims.insert(0, (declarer.name, pile.name))
    for memory, plugin in keepers.items():
        if memory.lasts not in ("game", "match", *rules.ruleset.periods):
            game = rules.ruleset.name
            raise PluginError(f"plugin {plugin!r}: in {game} no memory lasts a {memory.lasts!r}")
    for plugin, key in claims:
        if key in owners:
            taken = f"plugin {plugin!r}: the key {key!r} is taken by {owners[key]}; {_RENAME}"
            if rivals := [one.name for one in rules.variants if repr(one.name) == owners[key]]:
                raise Conflict(reworded(taken, at_odds([*rivals, plugin])))
            raise PluginError(taken)
        owners[key] = repr(plugin)


def _fields(ruleset: Ruleset) -> dict[str, "attrs.Attribute[Any]"]:
    if ruleset.position is not None:
        return fields_of(ruleset.position)
    state: type = ruleset.state
    inherited = attrs.fields_dict(State)
    return {name: f for name, f in fields_of(state).items() if name not in inherited}


def _check_size(position: object) -> None:
    layer: list[Any] = [position]
    room = _LARGEST
    for _ in range(31):  # a record's 32 levels, less the one that holds the position
        parts = [p.values() if isinstance(p, Mapping) else p for p in layer]
        nested = [p for p in parts if isinstance(p, list | tuple | ValuesView)]
        room -= sum(map(len, nested))
        if room < 0:
            raise bad_position(
                Worded("it has more than {most} values", most=large_number(_LARGEST))
            )
        layer = [item for part in nested for item in part]
        if not layer:
            return
    raise bad_position(Worded("its nesting goes past the limit of 32"))
