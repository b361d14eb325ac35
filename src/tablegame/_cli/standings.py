"""`tablegame standings`."""

from typing import Any

import attrs
import click

from tablegame._cli import flags
from tablegame._cli.folders import Source, read_all
from tablegame._cli.spreadsheet import write_csv
from tablegame._cli.terminal import complain, write_json, write_table
from tablegame._errors import UsageError
from tablegame._game import Game, log_of, record_of
from tablegame._records.digests import history_digest
from tablegame._words.wording import folded, printable

_COLUMNS = ("game", "player", "games", "wins", "mean_rank")
_WHEN = {"date", "round"}


@attrs.define
class _Row:
    game: str
    player: str
    games: int = 0
    wins: int = 0
    ranks: int = 0


class _League:
    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], _Row] = {}
        self._counted: dict[tuple[str, ...], list[tuple[Source, dict[str, str]]]] = {}

    def count(self, source: Source, game: Game) -> str | None:
        """Count a game, or say why not."""
        if game.outcome is None:
            return "unfinished"
        if not game.outcome.winners:
            return "unfinished: it was ended with no winner"
        names = list(map(folded, game.players))
        if twice := [name for name in game.players if names.count(folded(name)) > 1]:
            return f"two of its players are called {printable(twice[0])}; give each their own name"
        stands = attrs.evolve(record_of(game), events=tuple(log_of(game).standing(game.events)))
        alike = self._counted.setdefault((history_digest(stands, game.version), *names), [])
        when = {key: folded(text) for key, text in game.meta.items() if key in _WHEN}
        for first, then in alike:
            if when | then == then | when:  # no date or round tells the two games apart
                return f"a copy of {first}"
        alike.append((source, when))
        for seat, name in enumerate(names):
            row = self._rows.setdefault(
                (game.ruleset, name), _Row(game.ruleset, game.players[seat])
            )
            row.games += 1
            row.wins += seat in game.outcome.winners
            row.ranks += game.outcome.ranks[seat]
        return None

    def table(self) -> list[dict[str, Any]]:
        """The rows, sorted by game, then by wins, then by mean rank."""
        rows = sorted(
            self._rows.values(),
            key=lambda r: (r.game, -r.wins, r.ranks / r.games, folded(r.player)),
        )
        cells = [(r.game, r.player, r.games, r.wins, round(r.ranks / r.games, 3)) for r in rows]
        return [dict(zip(_COLUMNS, row, strict=True)) for row in cells]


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
    league, skipped, bad = _League(), list[dict[str, object]](), False
    for source, result in read_all(paths, language, plugins):
        why = result if isinstance(result, str) else league.count(source, result)
        bad |= isinstance(result, str)
        if why:
            skipped.append({"file": str(source.path), "reason": why})
            skipped[-1] |= {"game": source.number} if source.number else {}
            complain(
                f"Not counted: {why}"
                if isinstance(result, str)
                else f"Not counted: {source}: {why}"
            )
    rows = league.table()
    if as_json:
        write_json({"standings": rows, "not_counted": skipped})
    elif as_csv or excel:
        write_csv(_COLUMNS, (list(row.values()) for row in rows), excel=excel)
    else:
        cells = ([*list(row.values())[:-1], f"{row['mean_rank']:.2f}"] for row in rows)
        write_table(["Game", "Player", ">Games", ">Wins", ">Mean rank"], cells)
    if bad:
        raise SystemExit(1)
