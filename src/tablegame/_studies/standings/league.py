"""Which games count in a season."""

from datetime import date

from tablegame._game import Game, log_of
from tablegame._model.declarations import game_name, games_in_force, title_of
from tablegame._model.events import Outcome
from tablegame._studies.dates import AmbiguousDate, Period, UnclearDate, read_date
from tablegame._studies.standings.copies import Copies
from tablegame._studies.standings.results import Result, Side, Source, in_order_of_play
from tablegame._studies.standings.tables import Standings, standings_of
from tablegame._words.courts import LANGUAGES
from tablegame._words.wording import brief, folded, printable


class League:
    """The results of the games from `since` to `until`. A game that is given twice counts once."""

    def __init__(self, since: date | None, until: date | None, *, day_first: bool) -> None:
        self._since, self._until = since or date.min, until or date.max
        self._is_limited = bool(since or until)
        self._day_first = day_first
        self._results: dict[str, list[Result]] = {}
        self._titles: dict[str, dict[str, str]] = {}
        self._names: dict[str, str] = {}  # each player's first spelling
        self._sides: dict[Side, Side] = {}  # results share equal sides, to save memory
        self._copies = Copies()
        self._unclear: list[tuple[Source, str, bool]] = []

    def count(self, source: Source, game: Game) -> str | None:
        """Count a game, or say why not. A game outside the limits is left out with no reason."""
        when, doubt, written = None, None, game.meta.get("date", "").strip()
        try:
            when = read_date(written, self._day_first) if written else None
        except UnclearDate as error:
            doubt = str(error), isinstance(error, AmbiguousDate)
        if self._is_limited:
            if when is None:
                return doubt[0] if doubt else "it has no date"
            if when.last < self._since or when.first > self._until:
                return None
            if when.first < self._since or when.last > self._until:
                return f"the date {brief(written)} is only partly within the limits; give the day"
        why_not = self._add(source, game, when)
        if doubt and not why_not:
            self._unclear.append((source, *doubt))
        return why_not

    def _add(self, source: Source, game: Game, when: Period | None) -> str | None:
        if game.outcome is None:
            return "unfinished"
        if not game.outcome.winners:
            return "unfinished: it was ended with no winner"
        names = list(map(folded, game.players))
        if twice := [name for name in game.players if names.count(folded(name)) > 1]:
            return f"two of its players are called {printable(twice[0])}; give each their own name"
        spelt = list(map(self._names.setdefault, names, game.players))
        made = [_side(team, spelt, game.outcome) for team in game.teams]
        sides = tuple(map(self._sides.setdefault, made, made))
        if copy := self._copies.add(source, game, when, sides):
            return copy
        self._results_of(game).append(Result(source, when, sides))
        return None

    def _results_of(self, game: Game) -> list[Result]:
        rules = log_of(game).opening.rules
        if (name := game_name(game.ruleset, rules.variants)) not in self._results:
            games = games_in_force(rules.ruleset, rules.variants)
            self._results[name] = []
            self._titles[name] = {
                language: " + ".join(title_of(one, rules.translator(language, ())) for one in games)
                for language in LANGUAGES
            }
        return self._results[name]

    def unclear_dates(self) -> list[tuple[Source, str]]:
        """The games that count as undated though they have a date, each with the reason.

        Where no game has a clear date, all are rated as they were read, and only the ambiguous
        dates are named.
        """
        any_dated = any(result.when for some in self._results.values() for result in some)
        return [(one, why) for one, why, is_ambiguous in self._unclear if any_dated or is_ambiguous]

    def standings(self) -> list[Standings]:
        """The standings of each game, in order of name."""
        return [
            standings_of(name, self._titles[name], in_order_of_play(self._results[name]))
            for name in sorted(self._results)
        ]


def _side(team: tuple[int, ...], names: list[str], outcome: Outcome) -> Side:
    rank = min(outcome.ranks[seat] for seat in team)
    won = any(seat in outcome.winners for seat in team)
    return Side(tuple(names[seat] for seat in team), rank, won)
