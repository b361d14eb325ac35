"""Keezen as Dutch clubs commonly play it."""

from tablegame import Paragraph, Translator, Variant, hookimpl
from tablegame_keezen import Action, Enters, State, Swaps

plugin = Variant(
    "keezen-tournament",
    extends="keezen",
    title="Club rules",
    summary="Dutch club rules and scoring",
)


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
    """Each seat scores 2 for every pawn that its team has home, and 10 more if all are."""
    points: dict[int, int] = {}
    for team in state.setup.teams:
        home = sum(map(state.at_home, team))
        points |= dict.fromkeys(team, 2 * home + (10 if state.has_finished(team[0]) else 0))
    return [points[seat] for seat in range(state.setup.players)]


@hookimpl
def how_to_play(say: Translator) -> list[Paragraph]:
    """Keezen explains the rest from the hooks."""
    text = say(
        "You score 2 for each pawn that your team has home, and 10 more if that is all of them."
    )
    return [Paragraph("scoring", text, replaces=True)]
