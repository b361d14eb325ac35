"""`tablegame simulate`."""

from typing import Any

import click

from tablegame._cli import flags
from tablegame._cli.cluster import executor_at
from tablegame._cli.terminal import complain, progress_bar, write, write_json, write_table
from tablegame._model.errors import TablegameError
from tablegame._studies.report import Report
from tablegame._studies.simulate import simulate


@click.command("simulate")
@click.argument("game")
@flags.table
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--bots", metavar="A,B", default="random", help="Repeated to fill the seats.")
@click.option("--rotate", is_flag=True, help="Move the bots one seat on after each game.")
@flags.bot_games
@click.option("--out", metavar="DIR", help="Save each record in this folder.")
@flags.as_json
@flags.plugins
def simulate_games(game: str, bots: str, scheduler: str | None, as_json: bool, **rest: Any) -> None:
    """Play games between bots. The report says who wins, and how long it takes."""
    with executor_at(scheduler) as executor, progress_bar(f"Playing {game}") as update:
        report = simulate(
            game,
            bots=flags.split_list(bots),
            executor=executor,
            progress=lambda done: update(done, rest["games"]),
            **rest,
        )
    if as_json:
        write_json(report.to_data())
    else:
        _say_report(" + ".join([game, *sorted(set(rest["variants"]))]), report, rest["out"])
    for failure in report.failures:
        again = f"--games 1 --seed {failure.seed} --bots {','.join(failure.bots)}"
        complain(f"Game {failure.number} crashed ({again}): {failure.error}")
    if report.crashed:
        raise TablegameError(f"{report.crashed} of {rest['games']} games crashed")


def _say_report(table: str, report: Report, out: str | None) -> None:
    columns = ["Winner", ">Wins", ">Rate", ">95% interval"]
    shares = {f"seat {seat}": share for seat, share in enumerate(report.by_seat)}
    if len(report.by_bot) > 1:
        columns.append(">By luck")
        shares |= report.by_bot
    rows = [
        [name, s.wins, f"{s.rate:.1%}", f"{s.low:.1%} to {s.high:.1%}", f"{s.by_luck:.1%}"]
        for name, s in shares.items()
    ]
    write(f"{table}: {report.games} games, seed {report.seed}", "bold")
    write_table(columns, [row[: len(columns)] for row in rows])
    for unit, length in (
        ("Turns", report.turns),
        ("Rounds", report.rounds),
        ("Moves", report.length),
    ):
        write(
            f"{unit} in a game: mean {length.mean:.1f} ({length.low:.1f} to {length.high:.1f}),"
            f" median {length.median}\n  80% from {length.p10} to {length.p90},"
            f" all from {length.shortest} to {length.longest}"
        )
    if out:
        write(f"Records saved in {out}")
