"""`tablegame schema`."""

import click

from tablegame._cli import flags
from tablegame._cli.terminal import write_json
from tablegame._show import schemas


@click.command()
@click.argument("name", metavar="GAME")
@flags.variants
@click.option(
    "--only", type=click.Choice(["view", "feed_entry", "move"]), help="Print just this schema."
)
@flags.plugins
def schema(
    name: str, variants: tuple[str, ...], only: str | None, plugins: tuple[object, ...]
) -> None:
    """Print JSON Schemas for a game's view, feed entries and moves."""
    found = schemas.schema(name, variants=variants, plugins=plugins)
    write_json(found[only] if only else found)
