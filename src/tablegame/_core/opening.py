"""Opening a game: from what a user asks for to the rules, the names and the first state."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

from tablegame._core.accelerator import accelerate
from tablegame._core.admission import ending_problem
from tablegame._core.log import Opening
from tablegame._core.notation import check_notations
from tablegame._core.points import count_points
from tablegame._core.positions import check_keys, count_seats, read_position
from tablegame._core.rules import Agreement, Rules
from tablegame._data.plain import native
from tablegame._model.declarations import (
    RuleDeclaration,
    Ruleset,
    Variant,
    game_and_house_rules,
    player_counts,
)
from tablegame._model.errors import SetupError, bad_position
from tablegame._model.names import check_name, default_names
from tablegame._model.options import share_out
from tablegame._plugins import hookspecs
from tablegame._plugins.discovery import Plugin, PluginFinder, about
from tablegame._plugins.registration import register
from tablegame._words.messages import Phrase
from tablegame._words.wording import Worded, brief, one_of, plugin_named, reworded

_RULES_IN_USE: WeakValueDictionary[Agreement, Rules] = WeakValueDictionary()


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
    finder = PluginFinder(plugins)
    ruleset, own = finder.game(name)
    chosen = _find_variants(finder, ruleset, variants, own)
    declared: tuple[RuleDeclaration, ...] = (ruleset.declared, *(v.declared for v in chosen))
    try:
        register(ruleset, chosen)
        seats = None if position is None else count_seats(ruleset.declared, position)
        names = _seat(
            native(players), seats, ruleset.declared, [variant.declared for variant in chosen]
        )
        values = share_out(declared, {} if options is None else options)
        in_force = tuple(_rules_version(plugin, versions or {}) for plugin in declared)
        rules = _shared_rules(Agreement(ruleset, chosen, values, in_force, len(names)))
        with rules.blaming(setting_up=True):
            if position is None:
                state, ended = rules.ask(hookspecs.start, rules.setup), None
            else:
                state, ended = read_position(rules, position, is_recorded=versions is not None)
            rules.ask_all(hookspecs.check_start, state)
        if ended is not None and (
            problem := ending_problem(ended.reason, ended.forfeit, len(names))
        ):
            raise bad_position(problem)
    except SetupError as error:
        about(error, [*chosen, ruleset])
        raise
    return Opening(rules, names, state, ended, position is not None, finder.extras)


@lru_cache(maxsize=32)
def _shared_rules(agreement: Agreement) -> Rules:
    """Games that are set up alike share their rules, however many set-ups are in use."""
    if (rules := _RULES_IN_USE.get(agreement)) is None:
        rules = Rules(agreement)
        with rules.blaming(setting_up=True):
            check_keys(rules)
            check_notations(rules)
        accelerate(rules)
        count_points(rules)
        _RULES_IN_USE[agreement] = rules
    return rules


def _find_variants(
    finder: PluginFinder, ruleset: Plugin[Ruleset], names: object, own: list[str]
) -> tuple[Plugin[Variant], ...]:
    game = ruleset.name
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise SetupError(f"variants must be a list of names, not {brief(names)}")
    found = {v.name: v for v in (finder.find(name, Variant, game=game) for name in (*own, *names))}
    for name, variant in found.items():
        if variant.declared.extends != game:
            problem = Phrase("{name!r} is a variant of {other}, not of {game}")
            plainly = Phrase("{name} is no variant of {game}")
            named = {"name": plugin_named(name), "game": plugin_named(game)}
            error = SetupError(
                problem, for_players=plainly, other=variant.declared.extends, **named
            )
            raise about(error, [variant, ruleset])
    return tuple(found[name] for name in sorted(found))


def _rules_version(plugin: RuleDeclaration, versions: Mapping[str, int]) -> int:
    version = versions.get(plugin.name, plugin.rules_version)
    if version != plugin.rules_version and version not in plugin.older_versions:
        problem = Phrase(
            "this needs version {version} of the rules of {plugin}, which is {age} than"
            " the installed plugin's (version {installed})"
        )
        age = Worded("newer" if version > plugin.rules_version else "older")
        name = plugin_named(plugin.name)
        raise SetupError(
            problem, version=version, plugin=name, age=age, installed=plugin.rules_version
        )
    return version


def _seat(
    players: object, in_position: int | None, ruleset: Ruleset, variants: Sequence[Variant]
) -> tuple[str, ...]:
    """The players' names, made up where only their number is known."""
    allowed = player_counts(ruleset, variants)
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
        problem = Phrase("the position is for {seats} players, not {count}")
        raise SetupError(problem, seats=in_position, count=brief(count))
    if count not in allowed:
        choices = one_of(allowed if isinstance(allowed, range) else sorted(allowed))
        problem = Phrase("{game} is for {choices} players, not {count}")
        game = game_and_house_rules(ruleset, variants)[0]
        limiting = [game.name, *(one.name for one in variants if one.players and one is not game)]
        title = reworded(ruleset.name, Worded.later("{names:title}", names=limiting))
        raise SetupError(problem, game=title, choices=choices, count=brief(count))
    if not isinstance(players, list | tuple):
        return default_names(count)
    for player in players:
        check_name(player)
    return tuple(map(str, players))
