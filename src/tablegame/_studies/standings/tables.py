"""One game's standings: each player's line, and their record against and with each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction

import attrs

from tablegame._data.plain import Data
from tablegame._studies.standings.ratings import NEWCOMER, Rating, Stage, rate
from tablegame._studies.standings.results import Result, Side
from tablegame._words.wording import folded

COLUMNS = ("game", "player", "games", "wins", "mean_rank", "beaten", "rating", "uncertainty")
OPPONENT_COLUMNS = ("game", "player", "opponent", "games", "ahead", "behind", "level")
PARTNER_COLUMNS = ("game", "player", "partner", "games", "wins")

_Counts = defaultdict[str, Counter[str]]


@attrs.define
class Line:
    """A player's season in one game. Nothing in it is rounded."""

    name: str
    games: int = 0
    wins: int = 0
    rating: Rating = NEWCOMER
    _ranks: int = 0
    _beaten: Fraction = Fraction()
    _opponents: _Counts = attrs.field(factory=lambda: defaultdict(Counter))
    _partners: _Counts = attrs.field(factory=lambda: defaultdict(Counter))

    def add(self, own: Side, others: Sequence[Side]) -> None:
        """Count a game in which the player was on the side `own`."""
        self.games += 1
        self.wins += own.won
        self._ranks += own.rank
        halves = sum((own.rank < other.rank) + (own.rank <= other.rank) for other in others)
        self._beaten += Fraction(halves, 2 * len(others)) if others else 1
        for other in others:
            how = (
                "level"
                if own.rank == other.rank
                else "ahead"
                if own.rank < other.rank
                else "behind"
            )
            for name in other.players:
                self._opponents[name].update(("games", how))
        for name in own.players:
            if name != self.name:
                self._partners[name].update(games=1, wins=own.won)

    @property
    def mean_rank(self) -> float:
        """Two players' mean ranks can be compared only if their tables were of one size."""
        return self._ranks / self.games

    @property
    def beaten(self) -> float:
        """The mean share of a table's other sides that the player was ahead of. A tie is half."""
        return float(self._beaten / self.games)

    @property
    def merit(self) -> tuple[int, Fraction]:
        """What places the player in the table. Lower is better."""
        return -self.wins, -self._beaten / self.games

    def opponents(self) -> list[tuple[object, ...]]:
        """Each opponent's name, their games together, and how often this player ended how."""
        return _listed(self._opponents, OPPONENT_COLUMNS[3:])

    def partners(self) -> list[tuple[object, ...]]:
        """Each partner's name, and their games and wins together."""
        return _listed(self._partners, PARTNER_COLUMNS[3:])


def _listed(counts: _Counts, keys: Sequence[str]) -> list[tuple[object, ...]]:
    names = sorted(counts, key=lambda name: (-counts[name]["games"], folded(name)))
    return [(name, *(int(counts[name][key]) for key in keys)) for name in names]


@attrs.frozen
class Standings:
    """The season of one game.

    Attributes:
        titles: What players call the game, by language.
        lines: Sorted by wins, and then by the share beaten.
        days: The first and the last day on which it is known to have been played.
        has_one_table_size: Whether all its games had the same number of sides.
    """

    game: str
    titles: Mapping[str, str]
    lines: Sequence[Line]
    stages: Sequence[Stage]
    days: tuple[date, date] | None
    has_one_table_size: bool

    def rows(self) -> Iterator[Data]:
        """A row of `COLUMNS` for each player."""
        for line in self.lines:
            figures = (round(x, 3) for x in (line.mean_rank, line.beaten, *line.rating))
            cells = self.game, line.name, line.games, line.wins, *figures
            yield dict(zip(COLUMNS, cells, strict=True))

    def head_to_head(self) -> Iterator[Data]:
        """A row of `OPPONENT_COLUMNS` for each player and each of their opponents."""
        for line in self.lines:
            for cells in line.opponents():
                yield dict(zip(OPPONENT_COLUMNS, (self.game, line.name, *cells), strict=True))

    def partners(self) -> Iterator[Data]:
        """A row of `PARTNER_COLUMNS` for each player and each of their partners."""
        for line in self.lines:
            for cells in line.partners():
                yield dict(zip(PARTNER_COLUMNS, (self.game, line.name, *cells), strict=True))


def standings_of(game: str, titles: Mapping[str, str], results: Sequence[Result]) -> Standings:
    """The standings that some results give. The results are in order of play."""
    stages = rate(results)
    lines = {name: Line(name, rating=rating) for name, rating in stages[-1].ratings.items()}
    for result in results:
        for side in result.sides:
            others = [other for other in result.sides if other is not side]
            for name in side.players:
                lines[name].add(side, others)
    ranked = sorted(lines.values(), key=lambda one: (one.merit, folded(one.name)))
    dates = [result.when for result in results if result.when]
    days = (dates[0].first, max(when.last for when in dates)) if dates else None
    sizes = {len(result.sides) for result in results}
    return Standings(game, titles, ranked, stages, days, len(sizes) == 1)
