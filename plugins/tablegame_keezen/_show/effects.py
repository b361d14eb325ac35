"""What no step tells by itself: the lot, and the end of a game by its own rules."""

from typing import Any

from tablegame import Phrase, hookimpl
from tablegame_keezen._rules.flow import BY_THE_RULES, GameEnded
from tablegame_keezen._rules.state import State


@hookimpl
def describe_change(before: State, after: State) -> Any:
    """The first dealer, or the end. The end comes within a walk, which tells only of its pawn."""
    if before.phase == "lot" and after.phase != "lot":
        return [{"type": "dealer", "seat": after.dealer, "text": Phrase("{seat:name}")}]
    if BY_THE_RULES in after.endings[len(before.endings) :]:
        return GameEnded(BY_THE_RULES).tell(after, None)
    return None
