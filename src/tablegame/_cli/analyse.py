"""`tablegame analyse`."""

import os

import click

from tablegame._cli import flags
from tablegame._cli.folders import find_seat, read_game
from tablegame._cli.terminal import progress_bar, write, write_json, write_table
from tablegame._core.veiled import unsure_at
from tablegame._game import Game, log_of
from tablegame._studies.analysis.analyse import analyse
from tablegame._studies.analysis.verdicts import Verdict
from tablegame._studies.estimates import with_error


@click.command("analyse")
@click.argument("file")
@flags.number
@click.option("--seat", metavar="S", help="Judge only this seat, by number or name.")
@flags.analysis
@flags.as_json
@flags.language
@flags.plugins
def analyse_game(
    file: str,
    number: int | None,
    seat: str | None,
    seed: int,
    jobs: int | None,
    as_json: bool,
    language: str | None,
    plugins: tuple[object, ...],
) -> None:
    """Judge each choice by what its player knew, and name each one's costliest mistakes."""
    game = read_game(file, number, language, plugins)
    judged = None if seat is None else find_seat(game, seat)
    verdicts = with_progress(game, judged, seed, jobs)
    if as_json:
        write_json({"seed": seed, "moves": [verdict.to_data() for verdict in verdicts]})
        return
    say = log_of(game).opening.rules.translator(game.language, game.players)
    mistakes = [one for one in verdicts if one.verdict == "mistake"]
    rows = [
        [
            say("{seat:name}", seat=one.seat),
            one.version,
            *(say("{move:cards}", move=move) for move in (one.move, one.best)),
            with_error(one.chance, one.chance_error, 0, game.language),
            with_error(one.loss, one.error, 1, game.language),
            one.reason,
        ]
        for one in sorted(mistakes, key=lambda one: (one.seat, -one.loss))
    ]
    if rows:
        moves = [say("Player"), f">{say('Move')}", say("Played"), say("Better")]
        numbers = [f">{say('Winning chance')}", f">{say('Given up')}"]
        write_table([*moves, *numbers, say("Why")], rows)
    tally = "Choices judged: {choices}. Clear mistakes: {mistakes}. Too close to tell: {unclear}."
    unclear = sum(one.verdict == "unclear" for one in verdicts)
    write(say(tally, choices=len(verdicts), mistakes=len(mistakes), unclear=unclear))
    if not verdicts and game.to_move:
        write(say("For the move that is due, ask `tablegame advise`."))
    if unsure_at(log_of(game), game.version):
        write(say("A choice is judged only if the record has its player's whole hand."))


def with_progress(game: Game, seat: int | None, seed: int, jobs: int | None) -> list[Verdict]:
    """`analyse` with a progress bar, by default on the machine's cores, up to eight."""
    with progress_bar("Analysing") as update:
        cores = min(8, os.cpu_count() or 1)
        return analyse(game, seat, seed=seed, jobs=jobs or cores, progress=update)
