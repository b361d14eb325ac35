"""Reclaiming a joker. Rami has no such move: a variant adds it with `parts=[rami.reclaiming]`."""

import re

from tablegame import Refusal, hookimpl
from tablegame.cards import PACK
from tablegame_rami._rules.moves import Reclaim
from tablegame_rami._rules.state import State

__all__ = ["add_moves", "parse_move"]


@hookimpl
def add_moves(state: State, seat: int) -> list[Reclaim] | None:
    """At any point among its deposits, a seat may reclaim a joker whose card it holds."""
    if state.phase != "deposit" or not state.melds:
        return None
    return [
        Reclaim(number, card)
        for number, meld in enumerate(state.melds, 1)
        for card in meld.jokers
        if state.holds(seat, card)
    ] or None


@hookimpl
def parse_move(text: str) -> list[Reclaim] | Refusal | None:
    """`reclaim NUMBER CARD`."""
    if not text.startswith("reclaim"):
        return None
    found = re.fullmatch(r"RECLAIM ([0-9]{1,4}) (\w+)", text.upper())
    if not found or found[2] not in PACK:
        example = {"example": "reclaim 2 JH"}
        return Refusal("bad_notation", "reclaiming looks like {example:cards}", example)
    return [Reclaim(int(found[1]), found[2])]
