"""`tablegame play`: seating people and bots."""

import os
from collections.abc import Mapping, Sequence
from itertools import count, cycle, islice
from typing import Any

import click

from tablegame._bots.players import find_bot, usual_bot
from tablegame._cli import flags
from tablegame._cli.saving import SavedGame, check_keeps_comments
from tablegame._cli.sitting import HUMAN, Sitting
from tablegame._game import Game, game_of, new
from tablegame._model.errors import UsageError
from tablegame._plugins.discovery import PluginFinder
from tablegame._records.reading import games_in_file, the_only


@click.command()
@click.argument("name", metavar="GAME", required=False)
@flags.table
@click.option(
    "--bots",
    metavar="A,B",
    help="Who plays, repeated to fill the seats; `human` is a person. By default named players are"
    " people; with no names, seat 0 is a person and the rest are bots.",
)
@click.option("--seed", type=int, help="Fixes the deals.")
@click.option("--save", metavar="FILE", help="Where to save. By default GAME-1.tgr, or the next.")
@click.option("--resume", metavar="FILE", help="Go on with a saved game.")
@flags.language
@flags.plugins
def play(
    name: str | None,
    bots: str | None,
    seed: int | None,
    save: str | None,
    resume: str | None,
    language: str | None,
    plugins: tuple[object, ...],
    **table: Any,
) -> None:
    """Play at the terminal. The game is saved as it goes."""
    comments: Mapping[int, Sequence[str]] = {}
    if resume is not None:
        if any(table.values()):
            raise UsageError("a saved game keeps its players, variants and options")
        record = the_only(games_in_file(resume, plugins, language))
        game, comments = game_of(record, seed), record.comments
        if record.veiled:
            record.veiled.refuse("played on")
        game.resume()
        if save in (None, resume):
            check_keeps_comments(record, resume)
        if name not in (None, game.ruleset):
            raise UsageError(f"{resume} is a game of {game.ruleset}, not of {name}")
    elif name is None:
        raise UsageError("name a game (see `tablegame list`), or give --resume FILE")
    else:
        game = new(name, seed=seed, plugins=plugins, **table)
        game.language = language
        bots = bots or (HUMAN if isinstance(table["players"], list) else None)
    if save is not None and save != resume and os.path.exists(save):
        raise UsageError(f"{save} exists: go on with it by --resume, or name another file")
    free = (path for n in count(1) if not os.path.exists(path := f"{game.ruleset}-{n}.tgr"))
    finder = PluginFinder(plugins)
    seats = _seats(game, bots or game.meta.get("bots"), finder)
    game.meta["bots"] = ", ".join(seats)
    file = SavedGame(save or resume or next(free), comments)
    Sitting(game, seats, file, seed, finder).run()


def _seats(game: Game, bots: str | None, finder: PluginFinder) -> list[str]:
    players = len(game.players)
    names = flags.split_list(bots) if bots else [HUMAN, *[usual_bot(game)] * (players - 1)]
    if len(names) > players:
        raise UsageError(f"--bots names {len(names)} players for {players} seats")
    for name in names:
        if name != HUMAN:
            find_bot(name, game, finder)
    return list(islice(cycle(names), players))
