"""Who sees what."""

from tablegame import hookimpl, hooks
from tablegame_keezen._rules.position import last_move, written_pawns
from tablegame_keezen._rules.state import State
from tablegame_keezen._show.shapes import Shown


@hookimpl
def view(state: State, seat: int | None) -> Shown:
    """Everybody sees the board and the cards played. A seat sees its hand and its own gifts."""
    last = last_move(state)
    return {
        "hand": None if seat is None else state.hands[seat],
        "gave": None if seat is None else state.gifts[seat],
        "got": gift_received(state, seat),
        "given": [gift is not None for gift in state.gifts],
        "hand_sizes": list(map(len, state.hands)),
        "stock_size": len(state.stock),
        "discard": state.discard,
        "pawns": written_pawns(state),
        "teams": state.setup.teams,
        "scores": state.setup.ask(hooks.scores, state),
        "phase": state.phase,
        "turn": state.turn,
        "dealer": state.dealer,
        "deal": state.deal,
        "last": {"seat": last.seat, "move": last.move} if last else None,
    }


def gift_received(state: State, seat: int | None) -> str | None:
    """The card that a seat got, once it has arrived."""
    if seat is None or state.phase == "give":
        return None
    return state.gifts[state.settings.partner.index(seat)]
