"""Who sees what."""

from typing import Any

import tablegame
from tablegame import Drawn, Moved, Refusal, hookimpl
from tablegame_keezen._board import COLOURS, STARTS
from tablegame_keezen._moves import Enter, Fold, Give, Move, Swap, Walk
from tablegame_keezen._position import last_move, written_pawns
from tablegame_keezen._refusals import follow
from tablegame_keezen._scoring import scores
from tablegame_keezen._state import State

Effect = dict[str, Any]


@hookimpl
def view(state: State, seat: int | None) -> dict[str, Any]:
    """Everybody sees the board and the cards played. A seat sees its hand and its own gifts."""
    return {
        "hand": None if seat is None else state.hands[seat],
        "gave": None if seat is None else state.gifts[seat],
        "got": _got(state, seat),
        "given": [gift is not None for gift in state.gifts],
        "hand_sizes": list(map(len, state.hands)),
        "stock_size": len(state.stock),
        "discard": state.discard,
        "pawns": written_pawns(state),
        "teams": state.setup.teams,
        "scores": state.setup.ask(scores, state),
        "phase": state.phase,
        "turn": state.turn,
        "dealer": state.dealer,
        "deal": state.deal,
        "last": last_move(state),
    }


@hookimpl
def mask_move(state: State, seat: int, move: tablegame.Move) -> str | None:
    """A gift is face down."""
    return "give ?" if isinstance(move, Give) else None


@hookimpl
def describe_move(
    state: State, seat: int, move: tablegame.Move, viewer: int | None
) -> list[Effect]:
    """Each pawn's path square by square, each followed by its capture."""
    if isinstance(move, Give):
        card = move.card if viewer == seat else None
        return [{"type": "give", "seat": seat, "to": state.tables.partner[seat], "card": card}]
    if isinstance(move, Fold):
        cards = state.hands[seat]
        return [{"type": "fold", "seat": seat, "cards": cards, "text": f"shows {' '.join(cards)}"}]
    if not isinstance(move, Move):
        return []
    effects: list[Effect] = [{"type": "card", "seat": seat, "card": move.card}]
    if isinstance(move, Enter):
        colour = state.playing[seat]
        start = STARTS[colour]
        effects.append({"type": "enter", "colour": colour, "from": None, "path": [start]})
        effects += _capture(state.colour_at(start), start)
    elif isinstance(move, Swap):
        for one, other in ((move.own, move.other), (move.other, move.own)):
            swapped = state.colour_at(one)
            effects.append({"type": "swap", "colour": swapped, "from": one, "path": [other]})
    elif isinstance(move, Walk) and not isinstance(strides := follow(state, seat, move), Refusal):
        for stride in strides:
            origin, path = stride.leg.origin, stride.path
            effects.append({"type": "walk", "colour": stride.colour, "from": origin, "path": path})
            effects += _capture(stride.captured, stride.leg.target)
    return effects


@hookimpl
def describe_change(
    before: State, event: Moved | Drawn, after: State, viewer: int | None
) -> list[Effect]:
    """The lot, the arrival of the gifts, and each deal."""
    if before.phase == "lot":
        return [{"type": "dealer", "seat": after.dealer, "text": f"seat {after.dealer}"}]
    if before.phase == "give" and after.phase == "play":
        got = _got(after, viewer)
        text = f"the gift of {got} arrives" if got else "the gifts arrive"
        return [{"type": "gifts_arrive", "got": got, "text": text}]
    if after.deal != before.deal:
        hand = None if viewer is None else after.hands[viewer]
        deal = {"type": "deal", "deal": after.deal, "dealer": after.dealer, "hand": hand}
        return [deal | {"text": f"deal {after.deal} of 3"}]
    return []


def _got(state: State, seat: int | None) -> str | None:
    if seat is None or state.phase == "give":
        return None
    return state.gifts[state.tables.partner.index(seat)]


def _capture(colour: int | None, square: str) -> list[Effect]:
    if colour is None:
        return []
    text = f"captures {COLOURS[colour]} on {square}"
    return [{"type": "capture", "colour": colour, "square": square, "text": text}]
