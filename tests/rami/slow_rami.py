"""Rami's deposits found by trying every part of a hand, with none of the plugin."""

import itertools
from collections import Counter
from functools import cache

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = "CDHS"


def place(written):
    card = written.removeprefix("JK=")
    return RANKS.index(card[:-1]), SUITS.index(card[-1])


def as_meld(cards, most_jokers, ace_high):
    """The cards in the order that they are written, if they make a meld."""
    jokers = sum("=" in card for card in cards)
    if len(cards) < 3 or jokers > min(most_jokers, len(cards) - 1):
        return None
    ranks, suits = zip(*map(place, cards), strict=True)
    if len(set(ranks)) == 1:
        return sorted(cards, key=place) if len(set(suits)) == len(cards) else None
    for ace in (0, 13) if ace_high else (0,):
        heights = sorted(zip([rank or ace for rank in ranks], cards, strict=True))
        low = heights[0][0]
        if len(set(suits)) == 1 and [h for h, _ in heights] == list(range(low, low + len(cards))):
            return [card for _, card in heights]
    return None


def choices(hand, beside=(), most_jokers=4):
    """Every part of a hand, with its jokers named as any card of a suit or rank in sight."""
    real = sorted({card for card in hand if card != "JK"})
    for size in range(len(real) + 1):
        for some in itertools.combinations(real, size):
            ranks, suits = ({place(c)[i] for c in (*some, *beside)} for i in (0, 1))
            near = [f"JK={r}{SUITS[s]}" for r in RANKS for s in suits if len(suits) == 1]
            near += [f"JK={RANKS[r]}{s}" for s in SUITS for r in ranks if len(ranks) == 1]
            for count in range(min(hand.count("JK"), most_jokers) + 1) if near else ():
                for named in itertools.combinations(sorted(set(near)), count):
                    if some or named:
                        yield [*some, *named]


def new_melds(hand, most_jokers, ace_high=False):
    found = (as_meld(cards, most_jokers, ace_high) for cards in choices(hand, (), most_jokers))
    return [meld for meld in found if meld]


def additions(hand, melds, most_jokers, ace_high=False):
    for number, meld in enumerate(melds, 1):
        for cards in choices(hand, meld, most_jokers):
            if grown := as_meld(meld + cards, most_jokers, ace_high):
                added = [card for card in grown if card in cards]
                is_set = place(grown[0])[0] == place(grown[-1])[0]
                if is_set or grown in (meld + added, added + meld):
                    yield number, added


def deposits(hand, melds, most_jokers):
    found = {"pass", *(f"meld {' '.join(meld)}" for meld in new_melds(hand, most_jokers))}
    found |= {f"add {n} {' '.join(added)}" for n, added in additions(hand, melds, most_jokers)}
    return sorted(found)


def worth(meld):
    ranks = [place(card)[0] for card in meld]
    return sum(min(rank + 1, 10) if rank or ranks[:2] == [0, 1] else 11 for rank in ranks)


def is_pure_run(meld):
    return "=" not in "".join(meld) and place(meld[0])[0] != place(meld[1])[0]


def without(hand, meld):
    return tuple(sorted((Counter(hand) - Counter(c.split("=")[0] for c in meld)).elements()))


@cache
def can_open(hand, needed, has_run):
    if not hand:
        return False
    return (needed <= 0 and has_run) or any(
        can_open(without(hand, meld), needed - worth(meld), has_run or is_pure_run(meld))
        for meld in new_melds(hand, 1, ace_high=True)
    )


def moves_of_51(hand, melds, opened, laid, opening):
    """After the draw. `laid` are the melds of an opening that has begun."""
    lays = [meld for meld in new_melds(hand, 1, ace_high=True) if len(meld) < len(hand)]
    discards = {f"discard {card}" for card in hand}
    if not opened:
        needed, has_run = opening - sum(map(worth, laid)), any(map(is_pure_run, laid))
        lays = [
            meld
            for meld in lays
            if can_open(without(hand, meld), needed - worth(meld), has_run or is_pure_run(meld))
        ]
    found = {f"meld {' '.join(meld)}" for meld in lays}
    if opened:
        for number, added in additions(hand, melds, 1, ace_high=True):
            found |= {f"add {number} {' '.join(added)}"} if len(added) < len(hand) else set()
        for number, meld in enumerate(melds, 1):
            found |= {f"reclaim {number} {c[3:]}" for c in meld if "=" in c and c[3:] in hand}
    return sorted(found | discards if opened or not laid else found)
