"""`tablegame advise`."""

import click

from tablegame._cli import flags
from tablegame._cli.folders import find_seat, read_game
from tablegame._cli.terminal import progress_bar, write, write_json, write_table
from tablegame._game import log_of
from tablegame._studies.analysis.advising import advise
from tablegame._studies.estimates import with_error


@click.command("advise")
@click.argument("file")
@flags.number
@click.option("--seat", metavar="S", help="By number or name. By default, the seat to move.")
@click.option("--to", "version", type=click.IntRange(0), help="Stop after so many events.")
@click.option("--seed", type=int, default=0, help="Fixes the advice.")
@flags.as_json
@flags.language
@flags.plugins
def advise_on_a_position(
    file: str,
    number: int | None,
    seat: str | None,
    version: int | None,
    seed: int,
    as_json: bool,
    language: str | None,
    plugins: tuple[object, ...],
) -> None:
    """Rank the moves where a record stops, by what the player knows."""
    game = read_game(file, number, language, plugins)
    game = game if version is None else game.at(version)
    mover = next(iter(game.to_move), 0) if seat is None else find_seat(game, seat)
    with progress_bar("Thinking") as update:
        advice = advise(game, mover, seed=seed, progress=update)
    if as_json:
        write_json({"seed": seed, "seat": mover, "moves": [one.to_data() for one in advice]})
        return
    say = log_of(game).opening.rules.translator(game.language, game.players)
    rows = [
        [
            say("{move:cards}", move=one.move),
            with_error(one.chance, one.error, 0, game.language),
            with_error(one.loss, one.loss_error, 1, game.language) if place else "",
            one.reason,
        ]
        for place, one in enumerate(advice)
    ]
    write(say("{seat:owner} moves, best first", seat=mover), "bold")
    numbers = f">{say('Winning chance')}", f">{say('Given up')}"
    write_table([say("Move"), *numbers, say("Why")], rows)
    if (others := len(game.legal_moves(mover)) - len(advice)) > 0:
        write(say("Other moves, which looked worse at first sight: {count}.", count=others))
