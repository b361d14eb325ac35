"""Reading moves as they are typed: a split in either order, and a swap from either end."""

import re

from tablegame import Refusal, hookimpl
from tablegame.cards import JOKER, RANKS, rank
from tablegame_keezen._board import HOMES, track
from tablegame_keezen._moves import Enter, Give, Leg, Move, Swap, Walk
from tablegame_keezen._refusals import follow
from tablegame_keezen._state import State


@hookimpl
def parse_move(state: State, seat: int, text: str) -> list[Move] | Refusal | None:
    """`give CARD`, `CARD enter`, `CARD swap SQUARE SQUARE` or `CARD LEG...`."""
    first, *rest = re.sub(r" ?- ?", "-", text).replace(",", " ").replace("*", "").split() or [""]
    if first == "give":
        card = _card(state, rest[0]) if len(rest) == 1 else None
        return [Give(card)] if card else None
    if not (card := _card(state, first)) or not rest:
        return None
    if rest == ["enter"]:
        return [Enter(card)]
    swapping = rest[0] == "swap"
    pairs = (
        [" ".join(rest[1:]).replace("-", " ").split()] if swapping else [w.split("-") for w in rest]
    )
    if any(len(pair) != 2 for pair in pairs):
        return None
    players = state.setup.players
    for square in (square for pair in pairs for square in pair):
        if square not in track(players) and not any(square in home for home in HOMES[:players]):
            return Refusal("bad_notation", f"this board has no square {square[:20]!r}")
    if swapping:
        return [Swap(card, *pairs[0]), Swap(card, *pairs[0][::-1])]
    walk = Walk(card, tuple(Leg(*pair) for pair in pairs))
    legal_as_typed = card in state.hands[seat] and not isinstance(
        follow(state, seat, walk), Refusal
    )
    return [walk, Walk(card, walk.legs[::-1])] if legal_as_typed else [walk]


def _card(state: State, word: str) -> str | None:
    """Suits play no part, but a person may well type one."""
    for card in (word.upper(), rank(word.upper())):
        if card in state.tables.order or card in (*RANKS, JOKER):
            return card
    return None
