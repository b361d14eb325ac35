"""Joker house rules: more jokers, a limit to each meld, and reclaiming one from the table."""

import re
from collections.abc import Sequence
from typing import Any

import attrs

import tablegame_rami as rami
from tablegame import Move, Refusal, Setup, Variant, hookimpl, option
from tablegame.cards import JOKER, PACK

__all__ = ["Reclaim", "plugin"]


@attrs.frozen
class _Options:
    jokers: int = option(2, "the jokers in the pack", allowed=range(1, 5))
    jokers_per_meld: int = option(1, "the most jokers in one meld", allowed=range(1, 5))
    reclaim: bool = option(True, "whether the real card may take a joker's place")


plugin = Variant(
    "rami-jokers", extends="rami", summary="More jokers, and reclaiming them", options=_Options
)


@attrs.frozen
class Reclaim(rami.Move):
    """Put a card in the place of the joker that stands for it in a meld, and take the joker."""

    number: int
    card: str

    @property
    def cards(self) -> tuple[str, ...]:
        """The card put down."""
        return (self.card,)


@hookimpl
def extra_cards(setup: Setup) -> list[str]:
    """The pack has one joker already."""
    return [JOKER] * (setup.options(_Options).jokers - 1)


@hookimpl
def validate_meld(setup: Setup, meld: rami.Meld) -> Refusal | None:
    """A meld has a real card, and no more than its share of jokers."""
    most = setup.options(_Options).jokers_per_meld
    if len(meld.jokers) > most:
        return Refusal("too_many_jokers", f"a meld may hold no more than {most} joker(s)")
    if len(meld.jokers) == len(meld):
        return Refusal("no_real_card", "a meld needs at least one real card")
    return None


@hookimpl
def add_moves(state: rami.State, seat: int, listed: Sequence[Move]) -> list[Reclaim] | None:
    """After the exchange, a seat may reclaim any joker whose card it holds."""
    if state.phase != "deposit" or not state.melds:
        return None
    moves = []
    for number, meld in enumerate(state.melds, 1):
        for card in meld.jokers:
            if state.holds(seat, card):
                moves.append(Reclaim(number, card))
    return moves if moves and state.setup.options(_Options).reclaim else None


@hookimpl
def parse_move(state: rami.State, seat: int, text: str) -> list[Reclaim] | Refusal | None:
    """`reclaim NUMBER CARD`."""
    if not text.startswith("reclaim"):
        return None
    found = re.fullmatch(r"RECLAIM ([0-9]{1,4}) (\w+)", text.upper())
    if not found or found[2] not in PACK:
        return Refusal("bad_notation", "reclaiming looks like reclaim 2 JH")
    number, card = int(found[1]), found[2]
    if not state.setup.options(_Options).reclaim:
        return Refusal("no_reclaiming", "at this table a joker stays where it is laid")
    if not 1 <= number <= len(state.melds) or card not in state.melds[number - 1].jokers:
        return Refusal("no_such_joker", f"no joker in meld {number} stands for {card}")
    return [Reclaim(number, card)]


@hookimpl
def apply_move(state: rami.State, seat: int, move: Move) -> rami.State | None:
    """Reclaiming changes the table, but it is no deposit: the turn goes on."""
    if type(move) is not Reclaim:
        return None
    melds = list(state.melds)
    melds[move.number - 1] = _restored(state, move)
    return state.exchanged(seat, move.cards, (JOKER,)).replace(melds=tuple(melds), progress=True)


@hookimpl
def describe_move(state: rami.State, seat: int, move: Move) -> list[dict[str, Any]] | None:
    """Everybody sees the joker taken."""
    if not isinstance(move, Reclaim):
        return None
    effect = {"type": "reclaim", "seat": seat, "number": move.number}
    return [effect | {"gave": move.card, "took": JOKER, "meld": _restored(state, move)}]


@hookimpl
def rate_move(move: Move) -> float | None:
    """A joker is better than any card, and the deposit is still to come."""
    return 1000.0 if isinstance(move, Reclaim) else None


def _restored(state: rami.State, move: Reclaim) -> rami.Meld:
    joker = f"{JOKER}={move.card}"
    return rami.Meld(move.card if card == joker else card for card in state.melds[move.number - 1])
