"""Keezen as Dutch clubs commonly play it."""

from tablegame import Variant, hookimpl
from tablegame_keezen import Action, Enters, State, Swaps

__all__ = ["plugin"]

plugin = Variant("keezen-tournament", extends="keezen", summary="Dutch club rules and scoring")


@hookimpl
def guards_on_arrival() -> bool:
    """Every pawn on its own start is a guard, however it got there."""
    return True


@hookimpl
def card_actions(card: str) -> list[Action] | None:
    """The jack may swap your own guard, and the king only enters."""
    changed: dict[str, list[Action]] = {"J": [Swaps(own_guard=True)], "K": [Enters()]}
    return changed.get(card)


@hookimpl
def has_gifts() -> bool:
    """There are no gifts."""
    return False


@hookimpl
def scores(state: State) -> list[int]:
    """Each seat scores 2 for every pawn that its team has home, and 10 more if that is all."""
    points: dict[int, int] = {}
    for team in state.setup.teams:
        home = sum(map(state.at_home, team))
        points |= dict.fromkeys(team, 2 * home + (10 if home == 4 * len(team) else 0))
    return [points[seat] for seat in range(state.setup.players)]
