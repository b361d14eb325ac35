"""Cards as bits, for the accelerator and the heuristics. The rules never use them.

Bit `13 * suit + rank` is set for each card held, however many copies there are, and the bits from
52 up count the jokers.
"""

from collections.abc import Sequence
from functools import lru_cache

from tablegame.cards import JOKER, PACK
from tablegame_rami._rules.melds import Meld, Shapes

Mask = int

JOKER_SHIFT = 52
ONE_JOKER = 1 << JOKER_SHIFT
JOKERS = 0xFF << JOKER_SHIFT
BIT = {card: 1 << bit for bit, card in enumerate((*PACK, JOKER))}
ALL_RANKS = 0x1FFF
SUIT_MASKS = tuple(ALL_RANKS << 13 * suit for suit in range(4))
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39  # times a rank's bit: that rank in all four suits
_TWO_SUITS = 0x3FFFFFF


def mask_of(cards: Sequence[str]) -> Mask:
    """These cards as bits."""
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask if mask < ONE_JOKER else mask + ONE_JOKER * (cards.count(JOKER) - 1)


def cards_of(mask: Mask) -> tuple[str, ...]:
    """A mask's cards by suit and then rank, jokers last."""
    cards = []
    real = mask & ~JOKERS
    while real:
        lowest = real & -real
        cards.append(PACK[lowest.bit_length() - 1])
        real ^= lowest
    return (*cards, *[JOKER] * (mask >> JOKER_SHIFT))


def ranks_for_sets(hand: Mask) -> int:
    """A bit for each rank of which a hand has three suits, counting its jokers."""
    low, high = hand & _TWO_SUITS, hand >> 26
    both, either = low & high, low | high  # of clubs and hearts, and above them of the other two
    if high <= _TWO_SUITS:
        return both & either >> 13 | both >> 13 & either
    jokers = hand >> JOKER_SHIFT
    if jokers == 1:
        return (both | both >> 13 | either & either >> 13) & ALL_RANKS
    return (either | either >> 13) & ALL_RANKS if jokers == 2 else ALL_RANKS


def third_cards(hand: Mask) -> Mask:
    """The cards that would make a run or a set with two in a hand without jokers."""
    below_king = EVERY_SUIT * (ALL_RANKS >> 1)
    above, below = (hand & below_king) << 1, hand >> 1 & below_king
    runs = above & (above & below_king) << 1 | below & below >> 1 & below_king | above & below
    return runs | ranks_for_sets(hand + ONE_JOKER) * EVERY_SUIT


@lru_cache(1024)
def next_on(shapes: Shapes, melds: tuple[Meld, ...]) -> Mask:
    """The cards that could be added to these melds next, with the jokers if any meld can grow."""
    mask = 0
    for meld in melds:
        for added in shapes.additions(meld.values):
            mask |= JOKERS | (BIT[added[0]] if len(added) == 1 else 0)
    return mask
