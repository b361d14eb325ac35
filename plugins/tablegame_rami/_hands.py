"""Hands as integers, for speed.

Bit `13 * suit + rank` is set for each card held, and the bits from 52 up count the jokers. So
`hand + UNIT[card]` takes a card, and `hand - UNIT[card]` gives one up.
"""

from collections.abc import Iterable

from tablegame.cards import JOKER, PACK

Hand = int

HAND_SIZE = 7
UNIT = {card: 1 << bit for bit, card in enumerate((*PACK, JOKER))}
JOKER_SHIFT = 52
JOKERS = 0xFF << JOKER_SHIFT
BITS = UNIT | {JOKER: JOKERS}  # a hand has a card if `hand & BITS[card]`
ALL_RANKS = 0x1FFF
_TWO_SUITS = 0x3FFFFFF
SUIT_MASKS = tuple(ALL_RANKS << 13 * suit for suit in range(4))
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39  # times a rank's bit: that rank in all four suits


def hand_of(cards: Iterable[str]) -> Hand:
    """The hand that holds these cards."""
    return sum(map(UNIT.__getitem__, cards))


def cards_of(hand: Hand) -> tuple[str, ...]:
    """A hand's cards by suit and then rank, jokers last."""
    cards = []
    real = hand & ~JOKERS
    while real:
        lowest = real & -real
        cards.append(PACK[lowest.bit_length() - 1])
        real ^= lowest
    return (*cards, *[JOKER] * (hand >> JOKER_SHIFT))


def copies(hand: Hand, card: str) -> int:
    """How many times a hand has this card."""
    return (hand & BITS[card]) // UNIT[card]


def size(hand: Hand) -> int:
    """How many cards a hand has."""
    return (hand & ~JOKERS).bit_count() + (hand >> JOKER_SHIFT)


def ranks_for_sets(hand: Hand) -> int:
    """A bit for each rank of which a hand has three cards, counting its jokers."""
    low, high = hand & _TWO_SUITS, hand >> 26
    both, either = low & high, low | high  # of clubs and hearts, and above them of the other two
    if high <= _TWO_SUITS:
        return both & either >> 13 | both >> 13 & either
    jokers = hand >> JOKER_SHIFT
    if jokers == 1:
        return (both | both >> 13 | either & either >> 13) & ALL_RANKS
    return (either | either >> 13) & ALL_RANKS if jokers == 2 else ALL_RANKS


def third_cards(hand: Hand) -> Hand:
    """The cards that would make a run or a set with two in a hand without jokers."""
    below_king = EVERY_SUIT * (ALL_RANKS >> 1)
    above, below = (hand & below_king) << 1, hand >> 1 & below_king
    runs = above & (above & below_king) << 1 | below & below >> 1 & below_king | above & below
    return runs | ranks_for_sets(hand + UNIT[JOKER]) * EVERY_SUIT
