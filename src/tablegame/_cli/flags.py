"""Flags that several commands share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from tablegame._data.typed import Word
from tablegame._plugins.discovery import PluginFinder
from tablegame._plugins.sources import load_file
from tablegame._words.wording import brief

F = TypeVar("F", bound=Callable[..., Any])


def _read_players(_: object, __: object, value: str | None) -> int | list[str] | None:
    if value is None:
        return None
    if value.isascii() and value.lstrip("-").isdigit() and len(value) < 10:
        return click.INT(value)
    return split_list(value)


def _read_options(_: object, __: object, given: Sequence[str]) -> dict[str, Word]:
    options: dict[str, Word] = {}
    for pair in given:
        name, value = split_pair(pair)
        if name in options:
            raise click.BadParameter(f"{brief(name)} is given twice")
        options[name] = Word(value)
    return options


def _read_plugins(_: object, __: object, files: Sequence[str]) -> tuple[object, ...]:
    return PluginFinder(list(map(load_file, files))).extras


def split_pair(pair: str) -> tuple[str, str]:
    """The two sides of `NAME=VALUE`."""
    name, equals, value = (part.strip() for part in pair.partition("="))
    if not equals:
        raise click.BadParameter(f"{brief(name)} is not of the form NAME=VALUE")
    return name, value


def split_list(value: str) -> list[str]:
    """The items between commas."""
    return [item.strip() for item in value.split(",")]


def options(flag: str, name: str, help: str) -> Callable[[F], F]:
    """A flag that sets one option each time."""
    return click.option(flag, name, metavar="K=V", multiple=True, callback=_read_options, help=help)


def table(command: F) -> F:
    """`--players`, `--variant` and `--option`."""
    explained = "May be repeated. `tablegame list` shows the options."
    return players(variants(options("--option", "options", explained)(command)))


def bot_games(command: F) -> F:
    """`--seed`, `--jobs` and `--scheduler`, for games between bots."""
    seed = click.option("--seed", type=int, help="Fixes the results, whatever --jobs is.")
    jobs = click.option(
        "--jobs", type=click.IntRange(1), default=1, help="How many processes to use."
    )
    scheduler = click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
    return seed(jobs(scheduler(command)))


def analysis(command: F) -> F:
    """`--seed` and `--jobs`, for an analysis."""
    seed = click.option("--seed", type=int, default=0, help="Fixes the analysis.")
    jobs = click.option("--jobs", type=click.IntRange(1), help="Processes to analyse with.")
    return seed(jobs(command))


players = click.option(
    "--players", metavar="N", callback=_read_players, help="A count, or names: Anne,Bruno."
)
variants = click.option(
    "--variant", "variants", metavar="V", multiple=True, help="May be repeated."
)
language = click.option(
    "--language",
    type=click.Choice(["en", "fr", "nl"], case_sensitive=False),
    callback=lambda context, _, value: context.meta.setdefault("language", value),  # for errors
    help="The language of the game. Court cards are J Q K, V D R (fr) or B V H (nl).",
)
plugins = click.option(
    "--plugin",
    "plugins",
    metavar="FILE.py",
    multiple=True,
    callback=_read_plugins,
    help="A plugin that isn't installed. May be repeated.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
number = click.option(
    "--game", "number", metavar="N", type=click.IntRange(1), help="One game of several in a file."
)
as_excel = click.option(
    "--excel", is_flag=True, help="Print CSV for Excel in France and the Netherlands."
)
day_first = click.option("--day-first", is_flag=True, help="Read 03/04/2026 as 3 April.")
