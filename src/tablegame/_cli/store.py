"""`tablegame store copy` and `tablegame store check`."""

import click

from tablegame._cli import flags
from tablegame._cli.terminal import complain, write
from tablegame._store.store import repository_of
from tablegame._tables.checking import check_games
from tablegame._tables.storage import opened_unchanged


@click.group()
def store() -> None:
    """Back up, move or check a store: a SQLite file or a PostgreSQL address."""


@store.command()
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
@flags.plugins
def copy(source: str, target: str, plugins: tuple[object, ...]) -> None:
    """Copy a store, even while it is in use, into a new one. FROM is only read."""
    with opened_unchanged(source, plugins) as opened:
        count = opened.copy_to(target)
    write(f"Copied {count} {'game' if count == 1 else 'games'}")


@store.command()
@click.argument("location", metavar="STORE")
@flags.plugins
def check(location: str, plugins: tuple[object, ...]) -> None:
    """Name each game whose rules or bots are missing or changed, or that is damaged.

    The store is only read, so it may be in use by an older release.
    """
    good = bad = 0
    with opened_unchanged(location, plugins) as opened:
        for game_id, error in check_games(repository_of(opened)):
            if error is None:
                good += 1
            else:
                complain(str(error) if game_id in str(error) else f"{game_id}: {error}")
                bad += 1
    write(f"{good} good, {bad} bad")
    if bad:
        raise SystemExit(1)
