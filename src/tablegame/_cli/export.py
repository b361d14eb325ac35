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
from tablegame._game import Game
from tablegame._studies.rows import COLUMNS, rows


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, and not JSON Lines.")
@flags.as_excel
@flags.language
@flags.plugins
def export(
    paths: tuple[str, ...],
    as_csv: bool,
    excel: bool,
    language: str | None,
    plugins: tuple[object, ...],
) -> None:
    """Print a row for each effect in some records, with nothing hidden."""
    file, bad = "", 0

    def games() -> Iterator[Game]:
        nonlocal file, bad
        for source, result in read_all(paths, language, plugins):
            if isinstance(result, str):
                complain(f"Left out: {result}")
                bad += 1
            else:
                file = str(source.path)
                yield result

    named = ({"file": file} | row for row in rows(games()))
    if as_csv or excel:
        _write_table(named, excel=excel)
    else:
        for row in named:
            print(json.dumps(row))
    if bad:
        raise SystemExit(1)


def _write_table(found: Iterable[Data], *, excel: bool) -> None:
    """The heading must name every column, so rows wait on disk until the last has been seen."""
    columns = dict.fromkeys(["file", *COLUMNS])
    with tempfile.TemporaryFile("w+", encoding="ascii") as waiting:
        for row in found:
            columns |= row
            waiting.write(json.dumps(row) + "\n")
        waiting.seek(0)
        cells = (list(map(json.loads(line).get, columns)) for line in waiting)
        write_csv(list(columns), cells, excel=excel)
