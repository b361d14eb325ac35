"""The heuristic's ratings of all the exchanges at once, without resolving each of them."""

from collections.abc import Sequence

import tablegame
from tablegame.cards import JOKER
from tablegame_rami._bots.heuristics import A_FRESH_CARD, A_JOKER, natural_worth, rate_move
from tablegame_rami._masks import BIT, mask_of, next_on
from tablegame_rami._rules.moves import Add, Lay, Pass, Swap
from tablegame_rami._rules.resolve import resolve_move
from tablegame_rami._rules.state import State
from tablegame_rami._rules.steps import Step


def rate_moves(state: State, seat: int, moves: Sequence[tablegame.Move]) -> list[float]:
    """For turns that start with an exchange. It looks at the seat's hand and the table alone."""
    if state.phase != "swap":
        return [rate_move(state, seat, move, _steps(state, seat, move)) for move in moves]
    hand, points = state.hands[seat], state.settings.points
    fits, whole = next_on(state.settings.shapes, state.melds), mask_of(hand)
    others, has_doubles = len(hand) - 1, len(set(hand)) < len(hand)
    ratings, card, rest, given = [], "", 0, 0.0
    for move in moves:
        if type(move) is not Swap:
            ratings.append(rate_move(state, seat, move, _steps(state, seat, move)))
            continue
        if move.card is not card:
            card = move.card
            is_spare = has_doubles and card != JOKER and hand.count(card) > 1
            rest = whole if is_spare else whole - BIT[card]
            given = (
                A_JOKER if card == JOKER else natural_worth(card, points[card], rest, others, fits)
            )
        if move.pile == "stock":
            ratings.append(A_FRESH_CARD - given)
        elif (top := state.discard[0]) == JOKER:
            ratings.append(A_JOKER - given)
        else:
            ratings.append(natural_worth(top, points[top], rest, others, fits) - given)
    return ratings


def _steps(state: State, seat: int, move: tablegame.Move) -> Sequence[Step]:
    """The heuristic has no use for those of a pass or a deposit."""
    steps = None if isinstance(move, Pass | Lay | Add) else resolve_move(state, seat, move, True)
    return steps if isinstance(steps, Sequence) else ()
