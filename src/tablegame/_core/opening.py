"""Opening a game: from what a user asks for to the rules, the names and the first state."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from tablegame._core.positions import check_keys, count_seats, read_position
from tablegame._core.rules import Rules
from tablegame._model.errors import SetupError
from tablegame._model.events import Ended
from tablegame._model.plain import native
from tablegame._model.wording import brief, is_text, one_of
from tablegame._plugins.declarations import RuleDeclaration, Ruleset, Variant
from tablegame._plugins.discovery import Catalogue, Plugin
from tablegame._plugins.options import share_out
from tablegame._plugins.state import State

LONGEST_NAME = 200
LONGEST_REASON = 1000

_RULES_IN_USE: WeakValueDictionary[tuple[object, ...], Rules] = WeakValueDictionary()


class Opening(NamedTuple):
    """All that a game is before its first event."""

    rules: Rules
    names: tuple[str, ...]
    state: State
    ended: Ended | None
    from_position: bool
    plugins: tuple[object, ...]


def open_game(
    name: str,
    *,
    players: int | Sequence[str] | None = None,
    variants: Iterable[str] = (),
    options: Mapping[str, Any] | None = None,
    position: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
    versions: Mapping[str, int] | None = None,
) -> Opening:
    """Check a request for a game. `versions` are the rules versions that a record names."""
    catalogue = Catalogue(plugins)
    ruleset = catalogue.find(name, Ruleset)
    chosen = _find_variants(catalogue, name, variants)
    declared: tuple[RuleDeclaration, ...] = (ruleset.declared, *(v.declared for v in chosen))
    seats = None if position is None else count_seats(ruleset.declared, position)
    names = _seat(
        native(players), seats, ruleset.declared, [variant.declared for variant in chosen]
    )
    rules = _shared_rules(
        ruleset,
        chosen,
        share_out(declared, {} if options is None else options),
        tuple(_rules_version(plugin, versions or {}) for plugin in declared),
        len(names),
    )
    with rules.hooks.blaming(setting_up=True):
        if position is None:
            state, ended = rules.hooks.start(rules.setup), None
        else:
            state, ended = read_position(rules, position)
        rules.hooks.check_start(state)
    if ended is not None and (problem := ending_problem(ended.reason, ended.forfeit, len(names))):
        raise SetupError(f"bad position: {problem}")
    return Opening(rules, names, state, ended, position is not None, catalogue.extras)


def ending_problem(reason: object, forfeit: Sequence[object], players: int) -> str | None:
    """What is wrong with a host's ending, if anything."""
    if not is_text(reason, LONGEST_REASON):
        return f"the reason must be text of at most {LONGEST_REASON} characters"
    for seat in forfeit:
        if type(seat) is not int or not 0 <= seat < players:
            return f"there is no seat {brief(seat)} to forfeit"
    return None


@lru_cache(maxsize=32)
def _shared_rules(
    ruleset: Plugin[Ruleset],
    variants: tuple[Plugin[Variant], ...],
    options: tuple[Any, ...],
    versions: tuple[int, ...],
    players: int,
) -> Rules:
    """Games that are set up alike share their rules, however many set-ups are in use."""
    key = ruleset, variants, options, versions, players
    if (rules := _RULES_IN_USE.get(key)) is None:
        rules = Rules(*key)
        check_keys(rules)
        _RULES_IN_USE[key] = rules
    return rules


def _find_variants(catalogue: Catalogue, game: str, names: object) -> tuple[Plugin[Variant], ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise SetupError(f"variants must be a list of names, not {brief(names)}")
    found = {v.name: v for v in (catalogue.find(name, Variant, game=game) for name in names)}
    for name, variant in found.items():
        if variant.declared.extends != game:
            raise SetupError(f"{name!r} is a variant of {variant.declared.extends}, not of {game}")
    return tuple(found[name] for name in sorted(found))


def _rules_version(plugin: RuleDeclaration, versions: Mapping[str, int]) -> int:
    version = versions.get(plugin.name, plugin.rules_version)
    if version != plugin.rules_version and version not in plugin.older_versions:
        age = "newer" if version > plugin.rules_version else "older"
        raise SetupError(
            f"this needs version {version} of the rules of {plugin.name}, which is {age} than"
            f" the installed plugin's (version {plugin.rules_version})"
        )
    return version


def _seat(
    players: object, in_position: int | None, ruleset: Ruleset, variants: Sequence[Variant]
) -> tuple[str, ...]:
    """The players' names, made up where only their number is known."""
    allowed = next((variant.players for variant in variants if variant.players), ruleset.players)
    if players is None:
        usual = ruleset.players[0] if ruleset.players[0] in allowed else allowed[0]
        count = usual if in_position is None else in_position
    elif isinstance(players, list | tuple):
        count = len(players)
    elif isinstance(players, int) and not isinstance(players, bool):
        count = players
    else:
        raise SetupError(f"players must be a number or a list of names, not {brief(players)}")
    if in_position not in (None, count):
        raise SetupError(f"the position is for {in_position} players, not {brief(count)}")
    if count not in allowed:
        choices = one_of(allowed if isinstance(allowed, range) else sorted(allowed))
        raise SetupError(f"{ruleset.name} is for {choices} players, not {brief(count)}")
    if not isinstance(players, list | tuple):
        return default_names(count)
    for player in players:
        check_name(player)
    return tuple(map(str, players))


def check_name(name: object) -> None:
    """Refuse what can't be a player's name."""
    if not is_text(name, LONGEST_NAME) or not str(name).strip():
        raise SetupError(f"a name is 1 to {LONGEST_NAME} characters, not {brief(name)}")


def default_names(count: int) -> tuple[str, ...]:
    """The names of players who gave none."""
    return tuple([f"Seat {seat}" for seat in range(count)])
