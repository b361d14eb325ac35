"""Rami's validators: why a move or a meld is wrong, in a player's words."""

from collections import Counter
from itertools import combinations

import tablegame
from tablegame import Refusal, Setup, hookimpl
from tablegame.cards import JOKER, rank, suit
from tablegame_rami._hands import HAND_SIZE, copies
from tablegame_rami._melds import SHORTEST, Meld
from tablegame_rami._moves import Add, Lay, Move, Swap
from tablegame_rami._state import State
from tablegame_rami._tables import Tables


@hookimpl
def validate_move(state: State, seat: int, move: tablegame.Move) -> Refusal | None:
    """A move comes at its point of the turn, uses cards in hand, and leaves valid melds."""
    if not isinstance(move, Move):
        return None
    if isinstance(move, Swap) and state.phase != "swap":
        return Refusal("already_exchanged", "you have made your exchange: now deposit or pass")
    if not isinstance(move, Swap) and state.phase != "deposit":
        return Refusal("exchange_first", "a turn starts with an exchange: swap a card first")
    for card in (cards := move.cards):
        if (held := copies(state.packed_hands[seat], card)) < cards.count(card):
            lack = f"you hold only {held}" if held else "you don't hold"
            return Refusal("card_not_held", f"{lack} {card}")
    if isinstance(move, Add):
        return _check_addition(state, move)
    if type(move) is Lay and len(move.melds) > 1:
        return _TWO_MELDS
    return next(filter(None, map(state.tables.refusal, move.melds)), None)


@hookimpl
def validate_meld(setup: Setup, meld: Meld) -> Refusal | None:
    """A meld is a run or a set."""
    tables = setup.table(Tables)
    named = tuple([card for card in meld.values if card != JOKER])
    if len(meld) < SHORTEST:
        return Refusal("meld_too_short", "a meld needs at least three cards")
    if len(named) == len(meld) and tables.shape_of(named):
        return None
    for card, count in Counter(named).items():
        if count > 1:
            return Refusal("card_twice", f"a meld can't have {card} twice, not even as a joker")
    if _splits_in_two(tables, named):
        return _TWO_MELDS
    ranks, suits = set(map(rank, named)), set(map(suit, named))
    if len(ranks) > 1 and len(suits) > 1:
        return Refusal("not_a_meld", f"{meld} is neither a run in one suit nor a set of one rank")
    if len(ranks) == 1:
        return Refusal("not_a_meld", "a set has three or four cards")
    if {"K", "A"} <= ranks and not tables.shape_of(("QC", "KC", "AC")):
        return _ACE_IS_LOW
    return Refusal("not_in_sequence", f"the cards of a run follow one another, and {meld} don't")


_TWO_MELDS = Refusal("two_deposits", "that would be two deposits: lay one meld this turn")
_ACE_IS_LOW = Refusal("ace_is_low", "the ace is low only: it goes under the 2, never over the king")


def _splits_in_two(tables: Tables, cards: tuple[str, ...]) -> bool:
    return len(cards) <= HAND_SIZE and any(
        tables.shape_of(three) and tables.shape_of(tuple(set(cards) - set(three)))
        for three in combinations(cards, SHORTEST)
    )


def _check_addition(state: State, move: Add) -> Refusal | None:
    tables, number = state.tables, move.number
    if not 1 <= number <= len(state.melds):
        there = f"the melds are 1 to {len(state.melds)}" if state.melds else "none has been laid"
        return Refusal("no_such_meld", f"there is no meld {number}: {there}")
    meld = state.melds[number - 1]
    additions = tables.growth(meld).additions.values()
    if move.added.values in additions:
        return tables.refusal(tables.arranged(meld + move.added))
    for card in move.added.values:
        if card in meld.values:
            there = "a joker stands for" if card in meld.jokers else "there is already"
            return Refusal("card_twice", f"in meld {number} {there} {card}")
    if not additions:
        return Refusal("meld_complete", f"meld {number} is complete")
    values = meld.values + move.added.values
    if JOKER not in values and tables.shape_of(values):
        return Refusal("two_deposits", "that would be two deposits: add to one end of a run only")
    if tables.refusal(Meld(values)) is _ACE_IS_LOW:
        return _ACE_IS_LOW
    return Refusal("does_not_fit", f"{move.added} doesn't fit meld {number}, {meld}")
