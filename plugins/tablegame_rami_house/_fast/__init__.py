"""The accelerator of Rami 51: it judges all of a turn's moves at once, and most at a glance."""

from collections.abc import Sequence
from functools import partial

import tablegame_rami as rami
from tablegame import Accelerator, Move, Setup
from tablegame.cards import JOKER, PACK
from tablegame_rami_house._openings import (
    OPENED,
    OPENING,
    Option,
    Prospects,
    laid,
    option_of,
    worth,
)
from tablegame_rami_house.rami_51 import plugin

_MOST_WORTH = {card: worth([rami.Meld([card])]) for card in PACK}


def accelerator(setup: Setup) -> Accelerator | None:
    """`None` if cards other than jokers are wild, as they may be worth more than their number."""
    if setup.is_changed(rami.hooks.wild_cards) or plugin.options is None:
        return None
    return Accelerator(valid_moves=partial(_valid_moves, setup.options(plugin.options).opening))


def _valid_moves(
    opening: int, state: rami.State, seat: int, moves: Sequence[Move]
) -> Sequence[Move]:
    """Rami lists the new melds first, then the additions, and then the discards."""
    if state.phase != "deposit" or OPENED.get(state)[seat]:
        return moves
    is_under_way = OPENING.get(state) > 0
    if not moves or (type(moves[0]) is rami.Discard and not is_under_way):
        return moves
    melds, lays, discards = [], [], 0
    for move in moves:
        if type(move) is rami.Discard:
            break
        if type(move) is rami.Lay:
            lays.append(move)
            melds.append(move.melds[0])
        discards += 1
    done = list(map(option_of, laid(state))) if is_under_way else []
    others = () if done else moves[discards:]
    if not melds:
        return others
    options = list(map(option_of, melds))
    lacking = opening - sum([option.points for option in done])
    needs_run = True not in [option.is_pure_run for option in done]
    if needs_run and True not in [option.is_pure_run for option in options]:
        return others
    hand = state.hand(seat)
    if _at_most(hand, melds, options) < lacking:
        return others
    can_add, valid = Prospects(hand, melds).can_add, list[Move]()
    for lay, meld, (points, is_pure_run, *_) in zip(lays, melds, options, strict=True):
        if can_add(lacking - points, meld.cards, needs_run=needs_run and not is_pure_run):
            valid.append(lay)
    return [*valid, *others]


def _at_most(hand: Sequence[str], melds: list[rami.Meld], options: list[Option]) -> int:
    """An upper bound on an opening: the cards in jokerless melds, plus the best meld per joker."""
    useful: set[str] = set()
    best = 0
    for meld, option in zip(melds, options, strict=True):
        if not meld.jokers:
            useful.update(meld)
        elif option.points > best:
            best = option.points
    return sum([_MOST_WORTH[card] for card in hand if card in useful]) + best * hand.count(JOKER)
