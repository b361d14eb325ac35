"""`tablegame list`."""

import json

import click

from tablegame._bots.players import BUILT_IN
from tablegame._cli import flags
from tablegame._cli.terminal import complain, write, write_table
from tablegame._model.declarations import Bot, RuleDeclaration, Ruleset, Variant
from tablegame._model.errors import PluginError
from tablegame._model.options import options_of
from tablegame._plugins.discovery import PluginFinder, translator
from tablegame._words.wording import one_of


@click.command("list")
@flags.language
@flags.plugins
def list_plugins(language: str | None, plugins: tuple[object, ...]) -> None:
    """Show the installed games, variants, bots and options."""
    finder = PluginFinder(plugins)
    found, broken = finder.survey(RuleDeclaration)
    declared = sorted(
        (plugin.declared for plugin in found),
        key=lambda p: (p.extends, p.name) if isinstance(p, Variant) else (p.name, ""),
    )
    rows, options = [], []
    for plugin in declared:
        players = plugin.players if isinstance(plugin, Ruleset | Variant) else None
        local = translator(plugin.name, language, plugins=plugins)
        kind = f"variant of {plugin.extends}" if isinstance(plugin, Variant) else "game"
        rows.append([plugin.name, kind, one_of(players) if players else "", local(plugin.summary)])
        try:
            options += [
                [plugin.name, f"{o.name}={_typed(o.default)}", o.allowed, local(o.summary)]
                for o in options_of((plugin,))
            ]
            if isinstance(plugin, Variant):
                about = f"another default for {plugin.extends}'s option"
                changed = plugin.defaults.items()
                options += [[plugin.name, f"{key}={_typed(v)}", "", about] for key, v in changed]
        except PluginError as error:
            broken.append(error)
    bots = [*BUILT_IN.values(), *(plugin.declared for plugin in finder.survey(Bot)[0])]
    rows += [[bot.name, "bot", "", bot.summary] for bot in bots]
    write_table(["Name", "Kind", "Players", "What it is"], rows)
    write()
    write_table(["Plugin", "Option=default", "Allowed", "What it sets"], options)
    for problem in broken:
        complain(f"Warning: {problem}")


def _typed(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value).replace("null", "none")
