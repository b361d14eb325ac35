"""The heuristic's ratings of all the exchanges or discards at once, without resolving each."""

from collections.abc import Sequence

import tablegame
from tablegame.cards import JOKER
from tablegame_rami._bots.dead_cards import dead_cards
from tablegame_rami._bots.heuristics import (
    A_FREE_DRAW,
    A_FRESH_CARD,
    A_JOKER,
    AN_UNSEEN_CARD,
    cards_cost_nothing,
    natural_worth,
    rate_move,
    worth_to_an_opening,
)
from tablegame_rami._masks import BIT, Mask, mask_of, next_on
from tablegame_rami._rules.aim import Aim
from tablegame_rami._rules.listing import PILES
from tablegame_rami._rules.moves import Add, Discard, Draw, Lay, Pass, Swap
from tablegame_rami._rules.resolve import resolve_move
from tablegame_rami._rules.state import State


def rate_moves(state: State, seat: int, moves: Sequence[tablegame.Move]) -> list[float]:
    """Rate moves from the seat's hand and the table alone."""
    if state.setup.table(Aim).keeps_cards:
        return _rate_by_cost(state, seat, moves)
    if state.settings.draws:
        return _rate_draws_and_discards(state, seat, moves)
    if state.phase != "swap" or dead_cards(state, seat):
        return [_by_the_heuristic(state, seat, move) for move in moves]
    hand, points, wild = state.hands[seat], state.settings.points, state.settings.wild
    fits, whole = next_on(state.settings.shapes, state.melds), mask_of(hand)
    others, has_doubles = len(hand) - 1, len(set(hand)) < len(hand)
    ratings, card, rest, given = [], "", 0, 0.0
    for move in moves:
        if type(move) is not Swap or move.pile not in PILES:
            ratings.append(_by_the_heuristic(state, seat, move))
            continue
        if move.card is not card:
            card = move.card
            is_spare = has_doubles and card != JOKER and hand.count(card) > 1
            rest = whole if is_spare else whole - BIT[card]
            given = (
                A_JOKER if card in wild else natural_worth(card, points[card], rest, others, fits)
            )
        if move.pile == "stock":
            ratings.append(A_FRESH_CARD - given)
        elif (top := state.discard[0]) in wild:
            ratings.append(A_JOKER - given)
        else:
            ratings.append(natural_worth(top, points[top], rest, others, fits) - given)
    return ratings


def _rate_by_cost(state: State, seat: int, moves: Sequence[tablegame.Move]) -> list[float]:
    taken = {"stock": AN_UNSEEN_CARD, "discard": state.points(state.discard[:1])}
    return [
        taken[move.pile] - state.points((move.card,))
        if type(move) is Swap and move.pile in PILES
        else _by_the_heuristic(state, seat, move)
        for move in moves
    ]


def _rate_draws_and_discards(
    state: State, seat: int, moves: Sequence[tablegame.Move]
) -> list[float]:
    settings, hand, builds = state.settings, state.hands[seat], cards_cost_nothing(state, seat)
    fits, whole = next_on(settings.shapes, state.melds), mask_of(hand)

    def worth(card: str, rest: Mask, others: int) -> float:
        if builds:
            return worth_to_an_opening(settings, card, rest, fits)
        if card in settings.wild:
            return A_JOKER
        return natural_worth(card, settings.points[card], rest, others, fits)

    ratings = []
    for move in moves:
        if type(move) is Discard:
            rest = whole if hand.count(move.card) > 1 else whole - BIT[move.card]
            ratings.append(-worth(move.card, rest, len(hand) - 1))
        elif type(move) is Draw and move.pile in PILES:
            is_blind = move.pile == "stock"
            ratings.append(A_FREE_DRAW if is_blind else worth(state.discard[0], whole, len(hand)))
        else:
            ratings.append(_by_the_heuristic(state, seat, move))
    return ratings


def _by_the_heuristic(state: State, seat: int, move: tablegame.Move) -> float:
    """Passes and deposits aren't resolved, because the heuristic doesn't need their steps."""
    steps = None if isinstance(move, Pass | Lay | Add) else resolve_move(state, seat, move, True)
    return rate_move(state, seat, move, steps if isinstance(steps, Sequence) else ())
