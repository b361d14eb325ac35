"""The end of the game, scores and ranks."""

from tablegame import hookimpl
from tablegame_keezen._rules.state import State


@hookimpl
def match_over(state: State) -> bool:
    """The game ends when a team has all its pawns home, or is the only one left."""
    teams = {state.settings.team[seat] for seat in state.seats_in}
    is_alone = state.settings.seats_may_leave and len(teams) <= 1
    return is_alone or any(state.has_finished(team[0]) for team in teams)


@hookimpl
def scores(state: State) -> list[int]:
    """A seat scores its own pawns at home."""
    return [*map(state.at_home, range(len(state.pawns)))]


@hookimpl
def merit(state: State, seat: int) -> tuple[int, ...]:
    """Teams rank by their pawns at home."""
    return (sum(map(state.at_home, state.settings.team[seat])),)
