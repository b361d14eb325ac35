"""Views as plain data at once."""

from typing import Any

from tablegame import Setup, hooks
from tablegame_rami._rules.state import State


def view(state: State, seat: int | None) -> dict[str, Any]:
    """As the hook gives it."""
    last, setup = state.last_round, state.setup
    scores = setup.ask(hooks.scores, state) if setup.table(_has_other_scores) else state.totals
    return {
        "hand": None if seat is None else [*state.hands[seat]],
        "hand_sizes": [*map(len, state.hands)],
        "stock_size": len(state.stock),
        "discard": [*state.discard],
        "melds": [*map(list, state.melds)],
        "phase": state.phase,
        "turn": state.turn,
        "dealer": state.dealer,
        "totals": [*state.totals],
        "scores": [*scores],
        "idle": state.idle,
        "progress": state.progress,
        "round": state.round,
        "last_round": last and {"hands": [*map(list, last.hands)], "points": [*last.points]},
    }


def _has_other_scores(setup: Setup) -> bool:
    return setup.is_changed(hooks.scores)
