"""The engine's own answers, for a ruleset that gives none."""

from tablegame._plugins import hookspecs
from tablegame._plugins.markers import hookimpl
from tablegame._plugins.setup import Setup
from tablegame._plugins.state import State


@hookimpl
def teams(setup: Setup) -> list[tuple[int]]:
    """Each seat plays alone."""
    return [(seat,) for seat in range(setup.players)]


@hookimpl
def is_listed() -> bool:
    """There is no short cut."""
    return False


@hookimpl
def merit(state: State, seat: int) -> tuple[int]:
    """The highest score wins."""
    return (state.setup.ask(hookspecs.scores, state)[seat],)
