"""Who sees what."""

from tablegame import hookimpl, hooks
from tablegame_rami._rules.state import State
from tablegame_rami._show.shapes import Shown


@hookimpl
def view(state: State, seat: int | None) -> Shown:
    """Everybody sees the table, the counts and the last scored hands. A seat sees its own hand."""
    last = state.last_round
    return {
        "hand": None if seat is None else state.hand(seat),
        "hand_sizes": list(map(len, state.hands)),
        "stock_size": len(state.stock),
        "discard": state.discard,
        "melds": state.melds,
        "phase": state.phase,
        "turn": state.turn,
        "dealer": state.dealer,
        "totals": state.totals,
        "scores": state.setup.ask(hooks.scores, state),
        "idle": state.idle,
        "progress": state.progress,
        "round": state.round,
        "last_round": {"hands": last.hands, "points": last.points} if last else None,
    }
