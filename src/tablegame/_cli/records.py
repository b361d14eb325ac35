"""`tablegame replay`, `verify` and `convert`."""

import os

import click

from tablegame._cli import flags
from tablegame._cli.analyse import with_progress
from tablegame._cli.folders import find_seat, read_all, read_game, read_records
from tablegame._cli.saving import check_keeps_comments, save_records
from tablegame._cli.terminal import complain, write, write_game, write_json
from tablegame._core.positions import write_position
from tablegame._core.veiled import NO_MOVES, is_a_result_alone
from tablegame._core.views import Viewer
from tablegame._data.plain import to_plain
from tablegame._game import Game, log_of
from tablegame._model.errors import UsageError
from tablegame._records import files
from tablegame._show.drawing import as_text, holds
from tablegame._show.frames import Frames
from tablegame._show.transcript import narrate
from tablegame._words.wording import printable


@click.command()
@click.argument("file")
@flags.number
@click.option("--to", type=int, metavar="VERSION", help="Stop after this many events.")
@click.option("--seat", metavar="S", help="Show only what this seat, by number or name, knew.")
@click.option("--html", metavar="OUT", help="Write a page to step through the game.")
@click.option("--analyse", is_flag=True, help="Put winning chances and mistakes on that page.")
@flags.analysis
@flags.as_json
@flags.language
@flags.plugins
def replay(
    file: str,
    number: int | None,
    to: int | None,
    seat: str | None,
    html: str | None,
    analyse: bool,
    seed: int,
    jobs: int | None,
    as_json: bool,
    language: str | None,
    plugins: tuple[object, ...],
) -> None:
    """Show a recorded game: its moves, and the position after them."""
    if analyse and html is None:
        raise UsageError(
            "--analyse goes with --html; for the terminal there is `tablegame analyse`"
        )
    game = read_game(file, number, language, plugins, to)
    viewer = None if seat is None else find_seat(game, seat)
    if html is not None:
        if os.path.exists(html) and os.path.samefile(html, file):
            raise UsageError("--html names the record itself, which it would replace")
        verdicts = with_progress(game, viewer, seed, jobs) if analyse else ()
        page = game.to_html(viewer, language=language, verdicts=verdicts)
        files.write_file(html, page.encode())
    if as_json:
        now = log_of(game).now
        shown: dict[str, object] = {}
        if viewer is None and not is_a_result_alone(log_of(game)):
            shown = {"position": write_position(now.rules, now.state, now.ended)}
        elif viewer is not None:
            shown = {"view": Viewer(viewer, game.players).glimpse(now)}
        write_json({"version": game.version, "outcome": to_plain(game.outcome), **shown})
    elif html is not None:
        write(f"Wrote {html}")
    elif is_a_result_alone(log_of(game)):
        about = [printable(f"{key}: {value}") for key, value in game.meta.items()]
        write("\n".join([*about, game.show(), f"{NO_MOVES.capitalize()}."]))
    else:
        _write_replay(game, viewer)


def _write_replay(game: Game, viewer: int | None) -> None:
    """Print the game as a seat saw it. With no seat, add face-down moves, notes and all hands."""
    host = viewer is None
    lines = [f"{key}: {value}" for key, value in game.meta.items() if host]
    for index, told in enumerate(narrate(log_of(game), "all" if host else viewer, game.language)):
        lines.append(f"{index + 1:>4}. {told}")
        lines += [f"        {line}" for line in game.notes.get(index, "").splitlines() if host]
    now, frames = log_of(game).now, Frames(log_of(game).opening, viewer, game.language)
    table = []
    if (view := frames.view(now)) is not None:
        with now.rules.blaming():
            table = as_text(now.rules, view, frames.say).splitlines()
        seats = [Viewer(seat, game.players) for seat in range(len(game.players)) if host]
        lines += ["", *table, *holds([one.shown(now).get("hand") for one in seats], frames.say)]
    write_game("\n".join(map(printable, lines)), bold="".join(table[-1:]))


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@flags.language
@flags.plugins
def verify(paths: tuple[str, ...], language: str | None, plugins: tuple[object, ...]) -> None:
    """Replay files and whole folders, and name each bad record."""
    good = bad = 0
    for _, result in read_all(paths, language, plugins, with_tables=True):
        if isinstance(result, str):
            complain(result)
            bad += 1
        else:
            good += 1
    write(f"{good} good, {bad} bad")
    if bad:
        raise SystemExit(1)


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@flags.number
@flags.language
@flags.plugins
def convert(
    source: str, target: str, number: int | None, language: str | None, plugins: tuple[object, ...]
) -> None:
    """Convert a record to text (.txt, .md), a spreadsheet (.csv, .tsv) or msgpack (.tgr)."""
    records = read_records(source, number, language, plugins)
    if os.path.exists(target) and os.path.samefile(source, target):
        if number is not None and len(read_records(source, None, language, plugins)) > 1:
            raise UsageError(f"that would lose the other games in {source}: name another file")
        check_keeps_comments(records[0], target)
    save_records(records, target)
