"""`tablegame standings`."""

from pathlib import Path
from typing import Any

import attrs
import click

from tablegame._cli import flags
from tablegame._cli.folders import read_all
from tablegame._cli.spreadsheet import write_csv
from tablegame._cli.terminal import complain, write_json, write_table
from tablegame._game import Game, record_of
from tablegame._model.errors import UsageError
from tablegame._model.events import Outcome
from tablegame._model.wording import folded
from tablegame._records.digests import history_digest

_COLUMNS = ("game", "player", "games", "wins", "mean_rank")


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
        self._counted: dict[tuple[str, ...], Path] = {}

    def count(self, path: Path, game: Game) -> str | None:
        """Count a game, or say why not."""
        if game.outcome is None:
            return "unfinished"
        if not game.outcome.winners:
            return "unfinished: it was ended with no winner"
        identity = (history_digest(record_of(game), game.version), *map(folded, game.players))
        if (first := self._counted.setdefault(identity, path)) != path:
            return f"a copy of {first}"
        self._add(game, game.outcome)
        return None

    def _add(self, game: Game, outcome: Outcome) -> None:
        """A player who held several seats is counted once, for the best of them."""
        best_first = sorted(range(len(game.players)), key=outcome.ranks.__getitem__)
        for key, seat in {folded(game.players[s]): s for s in reversed(best_first)}.items():
            row = self._rows.setdefault((game.ruleset, key), _Row(game.ruleset, game.players[seat]))
            row.games += 1
            row.wins += seat in outcome.winners
            row.ranks += outcome.ranks[seat]

    def table(self) -> list[dict[str, Any]]:
        """By game, then by wins, then by mean rank."""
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
@flags.language
@flags.plugins
def standings(
    paths: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    language: str | None,
    plugins: tuple[object, ...],
) -> None:
    """Make a league table from records: games, wins and mean rank."""
    if as_json and as_csv:
        raise UsageError("give --json or --csv, not both")
    league, skipped, bad = _League(), [], False
    for path, result in read_all(paths, language, plugins):
        why = result if isinstance(result, str) else league.count(path, result)
        bad |= isinstance(result, str)
        if why:
            skipped.append({"file": str(path), "reason": why})
            complain(
                f"Not counted: {why}" if isinstance(result, str) else f"Not counted: {path}: {why}"
            )
    rows = league.table()
    if as_json:
        write_json({"standings": rows, "not_counted": skipped})
    elif as_csv:
        write_csv(_COLUMNS, (list(row.values()) for row in rows), excel=False)
    else:
        cells = ([*list(row.values())[:-1], f"{row['mean_rank']:.2f}"] for row in rows)
        write_table(["Game", "Player", ">Games", ">Wins", ">Mean rank"], cells)
    if bad:
        raise SystemExit(1)
