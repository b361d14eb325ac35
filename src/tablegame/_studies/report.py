"""Counting games as they finish, in constant memory and in any order."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import attrs

from tablegame._data.plain import Data, to_plain
from tablegame._studies.estimates import Z, students_t

_FAILURES_KEPT = 100


@attrs.frozen
class Share:
    """`wins` out of `games`, with the 95% Wilson interval of that rate from `low` to `high`.

    `by_luck` is the rate to expect if all players were equal: the share of the teams in which the
    seat or the bot played.
    """

    wins: int
    games: int
    rate: float
    low: float
    high: float
    by_luck: float = 0.0


@attrs.frozen
class Spread:
    """The length of the games, with the 95% interval of the mean."""

    mean: float
    low: float
    high: float
    deviation: float
    shortest: int
    p10: int
    median: int
    p90: int
    longest: int


@attrs.frozen
class Finished:
    """A game that was played to its end. Its `lengths` are in moves, in turns and in rounds."""

    number: int
    bots: tuple[str, ...]
    winners: tuple[int, ...]
    lengths: tuple[int, int, int]
    record: bytes | None


@attrs.frozen(order=True)
class Failure:
    """A game that crashed. Simulating one game with this `seed` and these `bots` repeats it."""

    number: int
    seed: int
    bots: tuple[str, ...]
    error: str


@attrs.frozen
class Report:
    """The results of a simulation.

    Attributes:
        games: How many games finished.
        seed: The seed that gives this report again.
        wins: For each seat, the games that it won. A shared win counts for each winner.
        by_seat: For each seat, its wins with their rate and interval.
        by_bot: For each bot, the games that any of its seats won.
        length: The spread of game length, in moves of every kind.
        crashed: How many games crashed.
        failures: The first hundred games that crashed.
        turns: The same as `length` in turns, which leave out gifts and answers to questions.
        rounds: The same in rounds, each of which begins with a deal.
    """

    games: int
    seed: int
    wins: tuple[int, ...]
    by_seat: tuple[Share, ...]
    by_bot: Mapping[str, Share]
    length: Spread
    crashed: int
    failures: tuple[Failure, ...]
    turns: Spread
    rounds: Spread

    def to_data(self) -> dict[str, Any]:
        """The report as JSON-ready data."""
        data: Data = to_plain(attrs.asdict(self))
        return data


class Tally:
    """A report in the making."""

    def __init__(self, seed: int, teams: Sequence[Sequence[int]], bots: Sequence[str]) -> None:
        self._seed = seed
        self._teams = teams
        self._seats = [0] * sum(map(len, teams))
        self._bot_teams = dict.fromkeys(bots, 0)
        self._bot_games = dict.fromkeys(bots, 0)
        self._bot_wins = dict.fromkeys(bots, 0)
        self._lengths = Counter[int](), Counter[int](), Counter[int]()
        self._crashed = 0
        self._failures: list[Failure] = []

    def count(self, game: Finished) -> None:
        """Count a game that finished."""
        bots, winners = game.bots, game.winners
        for lengths, length in zip(self._lengths, game.lengths, strict=True):
            lengths[length] += 1
        for seat in winners:
            self._seats[seat] += 1
        for bot in set(bots):
            self._bot_games[bot] += 1
            self._bot_teams[bot] += sum(any(bots[s] == bot for s in team) for team in self._teams)
            self._bot_wins[bot] += any(bots[seat] == bot for seat in winners)

    def count_failure(self, failure: Failure) -> None:
        """Count a game that crashed."""
        self._crashed += 1
        self._failures = sorted([*self._failures, failure])[:_FAILURES_KEPT]

    def report(self) -> Report:
        """The results so far."""
        games, teams = self._lengths[0].total(), len(self._teams)
        moves, turns, rounds = (_spread(lengths or Counter([0])) for lengths in self._lengths)
        return Report(
            games=games,
            seed=self._seed,
            wins=tuple(self._seats),
            by_seat=tuple(_share(wins, games, games / teams) for wins in self._seats),
            by_bot={
                bot: _share(self._bot_wins[bot], n, self._bot_teams[bot] / teams)
                for bot, n in self._bot_games.items()
            },
            length=moves,
            crashed=self._crashed,
            failures=tuple(self._failures),
            turns=turns,
            rounds=rounds,
        )


def _share(wins: int, games: int, lucky_wins: float) -> Share:
    if not games:
        return Share(0, 0, 0.0, 0.0, 1.0)
    centre = (wins + Z**2 / 2) / (games + Z**2)
    margin = Z * math.sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    low, high = centre - margin if wins else 0.0, centre + margin if wins < games else 1.0
    return Share(wins, games, wins / games, low, high, lucky_wins / games)


def _spread(lengths: Counter[int]) -> Spread:
    games, values = lengths.total(), sorted(lengths)
    total = sum(value * lengths[value] for value in values)
    squares = sum(value**2 * lengths[value] for value in values)
    deviation = math.sqrt((games * squares - total**2) / (games * max(1, games - 1)))
    mean, margin = total / games, students_t(max(2, games)) * deviation / math.sqrt(games)
    up_to = list(zip(values, accumulate(lengths[value] for value in values), strict=True))
    p10, median, p90 = (next(v for v, n in up_to if n >= part * games) for part in (0.1, 0.5, 0.9))
    return Spread(
        mean, mean - margin, mean + margin, deviation, values[0], p10, median, p90, values[-1]
    )
