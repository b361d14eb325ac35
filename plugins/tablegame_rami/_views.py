"""Who sees what."""

from typing import Any

import tablegame
from tablegame import Drawn, Moved, hookimpl
from tablegame_rami._hands import size
from tablegame_rami._moves import Add, Lay, Swap
from tablegame_rami._scoring import scores
from tablegame_rami._state import State

Effect = dict[str, Any]


@hookimpl
def view(state: State, seat: int | None) -> dict[str, Any]:
    """Everybody sees the table, the counts and the last scored hands. A seat sees its own hand."""
    return {
        "hand": None if seat is None else state.hand(seat),
        "hand_sizes": list(map(size, state.packed_hands)),
        "stock_size": len(state.stock),
        "discard": state.discard,
        "melds": state.melds,
        "phase": state.phase,
        "turn": state.turn,
        "dealer": state.dealer,
        "totals": state.totals,
        "scores": state.setup.ask(scores, state),
        "idle": state.idle,
        "progress": state.progress,
        "round": state.round,
        "last_round": state.last_round,
    }


@hookimpl
def mask_move(state: State, seat: int, move: tablegame.Move) -> str | None:
    """A card put back on or under the stock goes face down."""
    return "swap ? stock" if isinstance(move, Swap) and _goes_to(state, move) != "discard" else None


@hookimpl
def describe_move(
    state: State, seat: int, move: tablegame.Move, viewer: int | None
) -> list[Effect]:
    """What leaves the hand, and where it goes."""
    if isinstance(move, Swap):
        to = _goes_to(state, move)
        gave = move.card if to == "discard" or viewer == seat else None
        took = state.discard[0] if move.pile == "discard" else None
        effect = {"type": "exchange", "seat": seat, "pile": move.pile, "to": to}
        return [effect | {"gave": gave, "took": took} | ({"text": f"takes {took}"} if took else {})]
    if isinstance(move, Lay):
        return [
            {"type": "meld", "seat": seat, "number": number, "cards": meld.cards, "meld": meld}
            for number, meld in enumerate(move.melds, len(state.melds) + 1)
        ]
    if isinstance(move, Add):
        meld = state.tables.arranged(state.melds[move.number - 1] + move.added)
        return [
            {"type": "add", "seat": seat, "number": move.number, "cards": move.cards, "meld": meld}
        ]
    return []


@hookimpl
def describe_change(
    before: State, event: Moved | Drawn, after: State, viewer: int | None
) -> list[Effect]:
    """The lot, a deal, the card that a seat drew, and the end of a round."""
    if isinstance(event, Drawn):
        if before.phase == "lot":
            return [{"type": "dealer", "seat": after.dealer, "text": f"seat {after.dealer}"}]
        return [_deal(after, viewer)]
    if isinstance(event.move, Swap) and event.move.pile == "stock" and viewer == event.seat:
        card = before.stock[0]
        return [{"type": "draw", "seat": viewer, "card": card, "text": f"draws {card}"}]
    if after.phase in ("deal", "over") and (scored := after.last_round):
        return [
            {
                "type": "round_scored",
                "hands": scored.hands,
                "points": scored.points,
                "totals": list(map(sum, zip(before.totals, scored.points, strict=True))),
                "match_over": after.phase == "over",
                "text": f"round {after.round} scores {', '.join(map(str, scored.points))}",
            }
        ]
    return []


def _deal(state: State, viewer: int | None) -> Effect:
    return {
        "type": "deal",
        "round": state.round,
        "dealer": state.dealer,
        "discard": state.discard[0],
        "hand": None if viewer is None else state.hand(viewer),
        "text": f"round {state.round} is dealt",
    }


def _goes_to(state: State, move: Swap) -> str:
    return "discard" if move.pile == "discard" else state.tables.stock_return
