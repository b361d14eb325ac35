"""`tablegame store copy` and `tablegame store check`."""

import click

from tablegame._cli import flags
from tablegame._cli.terminal import complain, write
from tablegame._errors import TablegameError
from tablegame._store.store import open_existing


@click.group()
def store() -> None:
    """Back up, move or check a store: a SQLite file or a PostgreSQL address."""


@store.command()
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
@flags.plugins
def copy(source: str, target: str, plugins: tuple[object, ...]) -> None:
    """Copy a store, even while it is in use, into a new one."""
    with open_existing(source, plugins) as opened:
        count = opened.copy_to(target)
    write(f"Copied {count} game{'s' * (count != 1)}")


@store.command()
@click.argument("location", metavar="STORE")
@flags.plugins
def check(location: str, plugins: tuple[object, ...]) -> None:
    """Replay every game of a store, and name the bad ones."""
    good = bad = 0
    with open_existing(location, plugins) as opened:
        after = None
        while page := opened.games(after=after):
            for game_id in page:
                try:
                    opened.load(game_id)
                    good += 1
                except TablegameError as error:
                    if game_id in opened.games(after=after):  # or else it has just been deleted
                        complain(str(error) if game_id in str(error) else f"{game_id}: {error}")
                        bad += 1
            after = page[-1]
    write(f"{good} good, {bad} bad")
    if bad:
        raise SystemExit(1)
