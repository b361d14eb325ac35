"""A league table, made from finished games."""

from typing import Any

import attrs

from tablegame._game import Game, log_of, record_of
from tablegame._records.digests import history_digest
from tablegame._words.wording import folded, printable

COLUMNS = ("game", "player", "games", "wins", "mean_rank")
_WHEN = {"date", "round"}


@attrs.define
class _Row:
    game: str
    player: str
    games: int = 0
    wins: int = 0
    ranks: int = 0


class League:
    """Each player's games, wins and ranks. A game that is given twice counts once."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], _Row] = {}
        self._counted: dict[tuple[str, ...], list[tuple[str, dict[str, str]]]] = {}

    def count(self, source: str, game: Game) -> str | None:
        """Count a game, or say why not. `source` is what to call it if a copy turns up."""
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
        return [dict(zip(COLUMNS, row, strict=True)) for row in cells]
