"""Ratings, by openskill's Plackett-Luce model, which takes any number of teams of any size."""

from collections.abc import Sequence
from typing import NamedTuple

from tablegame._studies.dates import Period
from tablegame._studies.standings.results import Result

START = 25.0
_MOST_STAGES = 48


class Rating(NamedTuple):
    """A player's estimated strength, and the standard deviation of that estimate."""

    value: float
    uncertainty: float


class Stage(NamedTuple):
    """The ratings after so many games, of all who had played by then."""

    games: int
    when: Period | None
    ratings: dict[str, Rating]


NEWCOMER = Rating(START, START / 3)


def rate(results: Sequence[Result]) -> list[Stage]:
    """The ratings at evenly spread stages of a season. The last stage is its end."""
    from openskill.models import PlackettLuce  # only this command waits for it

    model, stages = PlackettLuce(*NEWCOMER), []
    ratings: dict[str, Rating] = {}
    stops = {-(-len(results) * stage // _MOST_STAGES) for stage in range(1, _MOST_STAGES + 1)}
    for games, (_, when, sides) in enumerate(results, 1):
        teams = [
            [model.rating(*ratings.get(name, NEWCOMER)) for name in side.players] for side in sides
        ]
        if len(teams) > 1:  # a game with no opponents tells nothing of strength
            teams = model.rate(teams, ranks=[float(side.rank) for side in sides])
        for side, team in zip(sides, teams, strict=True):
            for name, rated in zip(side.players, team, strict=True):
                ratings[name] = Rating(rated.mu, rated.sigma)
        if games in stops:
            stages.append(Stage(games, when, dict(ratings)))
    return stages
