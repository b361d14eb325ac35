"""`tablegame standings`."""

import os
from collections.abc import Sequence
from datetime import date

import click

from tablegame._cli import flags
from tablegame._cli.folders import read_all
from tablegame._cli.spreadsheet import write_csv
from tablegame._cli.terminal import complain, write, write_json, write_table
from tablegame._data.plain import Data
from tablegame._model.errors import UsageError
from tablegame._model.limits import MOST_BYTES
from tablegame._records import files
from tablegame._records.binary.format import is_binary
from tablegame._records.text.games import names_a_game
from tablegame._studies.dates import Period, UnclearDate, read_date
from tablegame._studies.standings.league import League
from tablegame._studies.standings.page import write_page
from tablegame._studies.standings.results import Source
from tablegame._studies.standings.tables import (
    COLUMNS,
    OPPONENT_COLUMNS,
    PARTNER_COLUMNS,
    Standings,
)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--since", metavar="DATE", help="Count only games from this day, month or year on.")
@click.option("--until", metavar="DATE", help="Count only games up to the end of it.")
@flags.day_first
@click.option("--pairs", is_flag=True, help="Print head-to-head and partners' records.")
@click.option("--html", metavar="OUT", help="Write a page to send round.")
@flags.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@flags.as_excel
@flags.language
@flags.plugins
def standings(
    paths: tuple[str, ...],
    since: str | None,
    until: str | None,
    day_first: bool,
    pairs: bool,
    html: str | None,
    as_json: bool,
    as_csv: bool,
    excel: bool,
    language: str | None,
    plugins: tuple[object, ...],
) -> None:
    """Make standings from records: games, wins and ratings."""
    if as_json and (as_csv or excel):
        raise UsageError("give --json or --csv, not both")
    if html is not None:
        _check_is_no_record(html, paths)
    league = League(*_limits(since, until, day_first), day_first=day_first)
    skipped, bad = list[Data](), False
    for source, result in read_all(paths, language, plugins):
        if isinstance(result, str):
            why, told, bad = result, result, True
        elif why := league.count(source, result) or "":
            told = f"{source}: {why}"
        else:
            continue
        skipped.append(_named(source, why))
        complain(f"Not counted: {told}")
    for place, why in (unclear := league.unclear_dates()):
        complain(f"Counted as undated: {place}: {why}")
    season = league.standings()
    if html is not None:
        files.write_file(html, write_page(season, len(skipped), language).encode())
    if as_json:
        write_json(
            {
                "standings": [row for one in season for row in one.rows()],
                "head_to_head": [row for one in season for row in one.head_to_head()],
                "partners": [row for one in season for row in one.partners()],
                "not_counted": skipped,
                "unclear_dates": [_named(place, why) for place, why in unclear],
            }
        )
    elif as_csv or excel:
        _write_sheet(season, pairs=pairs, excel=excel)
    elif html is not None:
        write(f"Wrote {html}")
    else:
        _write_tables(season, pairs=pairs)
    if bad:
        raise SystemExit(1)


def _limits(
    since: str | None, until: str | None, day_first: bool
) -> tuple[date | None, date | None]:
    def read(flag: str, text: str | None) -> Period | None:
        try:
            return None if text is None else read_date(text, day_first)
        except UnclearDate as error:
            raise UsageError(f"{flag}: {error}") from error

    start, end = read("--since", since), read("--until", until)
    if start and end and start.first > end.last:
        raise UsageError(f"--since {start.first} is after --until {end.last}")
    return start and start.first, end and end.last


def _check_is_no_record(html: str, paths: Sequence[str]) -> None:
    """A page may not replace a record, nor have a name by which a folder's records are known."""
    is_a_record = html.lower().endswith((".tgr", ".txt"))
    if os.path.isfile(html):
        held = files.read_start(html, MOST_BYTES)
        is_read = any(os.path.exists(path) and os.path.samefile(html, path) for path in paths)
        is_a_record |= is_read or is_binary(held) or names_a_game(held)
    if is_a_record:
        raise UsageError(f"--html {html} names a record: give the page a name such as season.html")


def _named(source: Source, reason: str) -> Data:
    game = {"game": source.number} if source.number else {}
    return {"file": str(source.path), "reason": reason, **game}


def _write_sheet(season: Sequence[Standings], *, pairs: bool, excel: bool) -> None:
    if pairs:
        columns = list(dict.fromkeys([*OPPONENT_COLUMNS[:3], *PARTNER_COLUMNS, *OPPONENT_COLUMNS]))
        rows = (row for one in season for row in (*one.head_to_head(), *one.partners()))
    else:
        columns, rows = list(COLUMNS), (row for one in season for row in one.rows())
    write_csv(columns, (list(map(row.get, columns)) for row in rows), excel=excel)


def _write_tables(season: Sequence[Standings], *, pairs: bool) -> None:
    tables: list[list[Data]] = []
    for one in season:
        tables += [[*one.head_to_head()], [*one.partners()]] if pairs else [_shown_rows(one)]
    for number, rows in enumerate(filter(None, tables)):
        if number:
            write()
        words = "game", "player", "opponent", "partner"
        headings = [key.capitalize() if key in words else f">{key.capitalize()}" for key in rows[0]]
        write_table(headings, (list(row.values()) for row in rows))
    if not season:
        write("No games were counted.")


def _shown_rows(standings: Standings) -> list[Data]:
    return [
        {"game": standings.game, "player": line.name, "games": line.games, "wins": line.wins}
        | ({"mean rank": f"{line.mean_rank:.2f}"} if standings.has_one_table_size else {})
        | {"beaten": f"{line.beaten:.0%}", "rating": "{:.1f} ± {:.1f}".format(*line.rating)}
        for line in standings.lines
    ]
