"""`tablegame rules`."""

import textwrap
from typing import Any

import click

from tablegame._cli import flags
from tablegame._cli.terminal import write
from tablegame._game import log_of, new

_WIDTH = 88


@click.command("rules")
@click.argument("name", metavar="GAME")
@flags.table
@flags.language
@flags.plugins
def how_to_play(name: str, language: str | None, **table: Any) -> None:
    """Explain how to play a game, with these variants and options."""
    game = new(name, **table)
    rules = log_of(game).opening.rules
    write(rules.title(rules.translator(language, game.players)))
    for paragraph in game.how_to_play(language=language):
        write()
        write(paragraph["title"])
        for line in paragraph["text"].splitlines():
            for part in textwrap.wrap(line, _WIDTH, initial_indent="  ", subsequent_indent="  "):
                write(part)
