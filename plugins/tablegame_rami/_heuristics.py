"""What looks good, for the bots. Only the seat's own cards and the table count."""

import math

import tablegame
from tablegame import hookimpl
from tablegame.cards import JOKER, PACK
from tablegame_rami._hands import (
    ALL_RANKS,
    EVERY_SUIT,
    JOKER_SHIFT,
    JOKERS,
    UNIT,
    Hand,
    cards_of,
    hand_of,
    size,
    third_cards,
)
from tablegame_rami._melds import SHORTEST
from tablegame_rami._moves import Add, Lay, Move, Pass, Swap
from tablegame_rami._state import State

_LAYABLE = 12.0
_A_FRESH_CARD = -2.0
_POINTS_A_ROUND, _SWING_OF_A_ROUND = 10, 20

# What a hand goes on to cost, by its number of loose cards: a least-squares fit to rounds between
# greedy bots. One is best, since every turn starts by giving a card up.
_COST = (-0.4, -4.1, 0.8, -0.6, 0.9, 1.9, 2.7, 4.3)
_COST_OF_A_POINT = (0.0, 0.04, 0.07, 0.18, 0.15, 0.17, 0.15, 0.13)
_GAIN_OF_A_SURE_DRAW = (40.0, 20.0, 23.0, 31.0, 18.0, 11.0, 8.0, 11.0)
_GAIN_OF_THE_DISCARD = (0.0, 7.1, 3.5, 15.5, 8.0, 4.4, 4.2, 4.0)
_PLACE = {card: divmod(bit, 13) for bit, card in enumerate(PACK)}


@hookimpl
def rate_move(state: State, seat: int, move: tablegame.Move) -> float:
    """Lay all that you can. Keep cards that go together, and shed the costliest of the rest."""
    if not isinstance(move, Swap):  # between deposits of the same cards, a variant's own wins
        cards = move.cards if isinstance(move, Move) else ()
        return 10.0 * len(cards) + state.points(cards) + (type(move) not in (Lay, Add, Pass))
    rest = state.packed_hands[seat] - UNIT[move.card]
    fits = state.tables.fits(state.melds)
    gained = _A_FRESH_CARD if move.pile == "stock" else _worth(state, state.discard[0], rest, fits)
    return gained - _worth(state, move.card, rest, fits)


@hookimpl
def rate_state(state: State, seat: int) -> float:
    """Compare totals with the best rival, counting what each hand is likely to cost.

    A lead is safer the fewer rounds are left, so this meets a playout that ends the match.
    """
    burdens = [float(total) for total in state.totals]
    if state.phase in ("swap", "deposit"):
        stock = hand_of(state.stock) & ~JOKERS
        burdens = [total + _burden(state, other, stock) for other, total in enumerate(burdens)]
    lead = min(burdens[:seat] + burdens[seat + 1 :]) - burdens[seat]
    rounds_left = 1 + max(0, state.tables.limit - max(state.totals)) / _POINTS_A_ROUND
    return 0.5 + 0.5 * math.tanh(lead / (_SWING_OF_A_ROUND * math.sqrt(rounds_left)))


def _burden(state: State, seat: int, stock: Hand) -> float:
    """The points that a seat can expect from this round, beside the others."""
    hand, fits = state.packed_hands[seat], state.tables.fits(state.melds)
    loose = [c for c in cards_of(hand) if _worth(state, c, hand - UNIT[c], fits) < _LAYABLE]
    count = len(loose)
    wanted = third_cards(hand_of(loose)) if count >= SHORTEST else fits
    burden = _COST[count] + _COST_OF_A_POINT[count] * state.points(tuple(loose))
    burden -= _GAIN_OF_A_SURE_DRAW[count] * (wanted & stock).bit_count() / (len(state.stock) or 1)
    if seat == state.turn and wanted & UNIT[state.discard[0]]:
        burden -= _GAIN_OF_THE_DISCARD[count]
    return burden + 0.8 * (size(hand) - count)


def _worth(state: State, card: str, rest: Hand, fits: Hand) -> float:
    """What a card is worth beside the rest of a hand."""
    if card == JOKER:
        return 2 * _LAYABLE
    points = state.tables.points[card]
    if fits & UNIT[card]:
        return _LAYABLE + points / 10
    suit, rank = _PLACE[card]
    around = (rest >> 13 * suit & ALL_RANKS) << 2 >> rank & 0b11011
    alike = (rest & EVERY_SUIT << rank).bit_count()
    friends = alike + (around & 0b01010).bit_count() + (around & 0b10001).bit_count() / 2
    in_run = around & 0b00011 == 0b00011 or around & 0b01010 == 0b01010 or around >= 0b11000
    if in_run or alike > 1 or (friends and rest >> JOKER_SHIFT):
        return _LAYABLE + points / 10 + friends
    return (4 * friends if friends and size(rest) > 1 else 0) - points
