"""`tablegame standings`."""

import click

from tablegame._cli import flags
from tablegame._cli.folders import read_all
from tablegame._cli.spreadsheet import write_csv
from tablegame._cli.terminal import complain, write_json, write_table
from tablegame._model.errors import UsageError
from tablegame._studies.standings import COLUMNS, League


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@flags.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@flags.as_excel
@flags.language
@flags.plugins
def standings(
    paths: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    excel: bool,
    language: str | None,
    plugins: tuple[object, ...],
) -> None:
    """Make a league table from records: games, wins and mean rank."""
    if as_json and (as_csv or excel):
        raise UsageError("give --json or --csv, not both")
    league, skipped, bad = League(), list[dict[str, object]](), False
    for source, result in read_all(paths, language, plugins):
        if isinstance(result, str):
            why, told, bad = result, result, True
        elif why := league.count(str(source), result) or "":
            told = f"{source}: {why}"
        else:
            continue
        game = {"game": source.number} if source.number else {}
        skipped.append({"file": str(source.path), "reason": why, **game})
        complain(f"Not counted: {told}")
    rows = league.table()
    if as_json:
        write_json({"standings": rows, "not_counted": skipped})
    elif as_csv or excel:
        write_csv(COLUMNS, (list(row.values()) for row in rows), excel=excel)
    else:
        cells = ([*list(row.values())[:-1], f"{row['mean_rank']:.2f}"] for row in rows)
        write_table(["Game", "Player", ">Games", ">Wins", ">Mean rank"], cells)
    if bad:
        raise SystemExit(1)
