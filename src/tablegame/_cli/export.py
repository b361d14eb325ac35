"""`tablegame export`."""

import json
import tempfile
from collections.abc import Iterable, Iterator

import click

from tablegame._cli import flags
from tablegame._cli.folders import read_all
from tablegame._cli.spreadsheet import write_csv
from tablegame._cli.terminal import complain
from tablegame._data.plain import Data
from tablegame._studies.columns import COLUMNS
from tablegame._studies.dates import UnclearDate, read_day
from tablegame._studies.rows import rows_of


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, and not JSON Lines.")
@flags.as_excel
@flags.day_first
@flags.language
@flags.plugins
def export(
    paths: tuple[str, ...],
    as_csv: bool,
    excel: bool,
    day_first: bool,
    language: str | None,
    plugins: tuple[object, ...],
) -> None:
    """Print a row for each effect in some records, with nothing hidden."""
    bad = False

    def rows() -> Iterator[Data]:
        nonlocal bad
        for source, game in read_all(paths, language, plugins):
            if isinstance(game, str):
                complain(f"Left out: {game}")
                bad = True
                continue
            try:
                day = read_day(game.meta.get("date", ""), day_first)
            except UnclearDate as error:
                day = None
                complain(f"Exported as undated: {source}: {error}")
            for row in rows_of(game, source.number or 1, day):
                yield {"file": str(source.path)} | row

    if as_csv or excel:
        _write_table(rows(), excel=excel)
    else:
        for row in rows():
            print(json.dumps(row))
    if bad:
        raise SystemExit(1)


def _write_table(found: Iterable[Data], *, excel: bool) -> None:
    """The heading must name every column, so rows wait on disk until the last has been seen."""
    first, seen = ["file", *COLUMNS], set[str]()
    with tempfile.TemporaryFile("w+", encoding="ascii") as waiting:
        for row in found:
            seen.update(row)
            waiting.write(json.dumps(row) + "\n")
        waiting.seek(0)
        columns = [*first, *sorted(seen.difference(first))]
        cells = (list(map(json.loads(line).get, columns)) for line in waiting)
        write_csv(columns, cells, excel=excel)
