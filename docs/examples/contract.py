"""Rami: a seat's first deposit of each round must meet that round's contract."""

import tablegame_rami as rami
from tablegame import Memory, Phrase, Refusal, Remembered, Variant, hookimpl

MET = Memory.per_seat("contract_met", bool, False, shown="all", label="contract met", lasts="round")
CONTRACTS = [
    (Phrase("Contract: a set"), lambda meld: not meld.is_run),
    (Phrase("Contract: a run"), lambda meld: meld.is_run),
    (Phrase("Contract: a run of four or more"), lambda meld: meld.is_run and len(meld) >= 4),
]

plugin = Variant(
    "contract",
    extends="rami",
    title="Contracts",
    summary="Your first deposit must be a set in round 1, a run in round 2, then a run of four",
    memory=[MET],
)


@hookimpl
def validate_move(state, seat, move):
    """An addition is a deposit too, and meets no contract."""
    if isinstance(move, rami.Lay | rami.Add) and not MET.get(state)[seat]:
        _, is_met_by = CONTRACTS[(state.round - 1) % len(CONTRACTS)]
        if not any(map(is_met_by, move.melds)):
            return Refusal("contract", "your first deposit must meet this round's contract")
    return None


@hookimpl
def follow_move(seat, move):
    """Whoever lays a meld has met the contract."""
    return [Remembered(MET, True, seat)] if move.melds else None


@hookimpl
def status_line(view, say):
    """The table shows the contract that is due."""
    due, _ = CONTRACTS[(max(1, view["round"]) - 1) % len(CONTRACTS)]
    return say(due)
