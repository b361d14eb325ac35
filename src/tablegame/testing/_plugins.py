"""Choosing the set-ups at which a plugin is tried."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from tablegame._game import Game, log_of, new
from tablegame._model.declarations import RuleDeclaration, Variant, player_counts
from tablegame._model.errors import SetupError
from tablegame._plugins.discovery import PluginFinder
from tablegame.testing._idle import check_idle_hooks
from tablegame.testing._trial import Trial
from tablegame.testing._verdict import Breach, LawBroken

_Table = tuple[tuple[str, ...], int | None]
"""The other variants that are on, and the player count."""


def check_plugin(
    plugin: object,
    *,
    games: int = 2,
    seed: int = 0,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
    together_with: Sequence[str] | None = None,
    secrets: Mapping[str, Literal["own", "none"]] | None = None,
    most_moves: int = 50_000,
    quick: bool = False,
) -> None:
    """Check a ruleset or a variant against the laws by random play. Raises `LawBroken`.

    The plugin is played alone, with each other variant of its game, and with as many variants at
    once as don't conflict. The first and the last of these set-ups are also played with the fewest
    and the most players.

    Args:
        plugin: Its name, or its module or object.
        games: How many games to play at each set-up, with seeds from `seed` up.
        plugins: More plugins that aren't installed.
        together_with: The other variants to try. By default all that there are.
        secrets: The keys of the position that are hidden: `"own"` if the key has an entry for
            each seat that only that seat sees, `"none"` if nobody sees it. Needed only for a
            game that shuffles, and has no piles and no `imagine` hook. `{}` says that nothing is
            hidden.
        most_moves: A game that lasts longer counts as one that never ends.
        quick: Play at most three set-ups: the plugin alone with the usual number of players and
            with the next larger number, and with all the variants at once.
    """
    __tracebackhide__ = True
    finder = PluginFinder(plugins if isinstance(plugin, str) else [plugin, *plugins])
    name = plugin if isinstance(plugin, str) else getattr(plugin, "plugin").name  # noqa: B009
    declared = finder.find(name, RuleDeclaration).declared
    ruleset, own = (declared.extends, [name]) if isinstance(declared, Variant) else (name, [])
    if together_with is None:
        variants = finder.survey(Variant)[0]
        others = [v.name for v in variants if v.declared.extends == ruleset and v.name != name]
    else:
        others = list(together_with)

    def start(variants: Sequence[str], count: int | None, seed: int) -> Game:
        on, extras = [*own, *variants], finder.extras
        return new(ruleset, variants=on, players=count, options=options, seed=seed, plugins=extras)

    def can_start(variants: list[str]) -> bool:
        try:
            start(variants, players, seed)
        except SetupError:
            if together_with is not None and len(variants) == 1:
                raise
            return False
        return True

    start([], players, seed)
    company: list[str] = []
    for other in others:
        if can_start([*company, other]):
            company.append(other)

    def at_each_count(variants: tuple[str, ...]) -> list[_Table]:
        counts = [players] if players else counts_to_try(start(variants, None, seed), quick)
        return [(variants, count) for count in counts]

    alone, all_at_once = at_each_count(()), at_each_count(tuple(company))
    if quick:
        tables = alone + all_at_once[:1]
    else:
        tables = alone + [((one,), players) for one in others if can_start([one])] + all_at_once
    for variants_on, count in dict.fromkeys(tables):
        for game_seed in range(seed, seed + games):
            try:
                game = start(variants_on, count, game_seed)
            except SetupError:  # the options given don't suit this player count
                continue
            try:
                Trial(game, game_seed, secrets, most_moves).run()
                if (variants_on, count) == tables[0] and game_seed == seed:
                    check_idle_hooks(game, seed)
            except Breach as breach:
                raise LawBroken(breach.law, str(breach), game_seed, game) from breach.__cause__


def counts_to_try(game: Game, quick: bool) -> list[int | None]:
    """The player counts to try. `None` is the usual count."""
    rules, usual = log_of(game).opening.rules, len(game.players)
    allowed = player_counts(rules.ruleset, rules.variants)
    larger = min((count for count in allowed if count > usual), default=usual)
    others = [larger] if quick else [min(allowed), max(allowed)]
    return [None, *(count for count in others if count != usual)]
