"""Scores and ranks."""

from tablegame import hookimpl
from tablegame_keezen._rules.state import State


@hookimpl
def scores(state: State) -> list[int]:
    """A seat scores its own pawns at home."""
    return [state.at_home(seat) for seat in range(state.setup.players)]


@hookimpl
def merit(state: State, seat: int) -> tuple[int, ...]:
    """Teams rank by their pawns at home."""
    return (sum(map(state.at_home, state.settings.team[seat])),)
