"""Tien Len: be the first to shed your thirteen cards.

Ranks climb from 3 to ace, and then 2. Within a rank, suits climb spades, clubs, diamonds,
hearts. Lead a single, a pair, a triple, a quad, a run of three or more, or a run of three or
more pairs. No run has a 2. In the first deal the lowest card dealt leads, and must be part of
the lead. Later the last winner leads. Whoever is dealt all four 2s goes out at once.

In turn, play the same kind and number of cards with a higher top card, or pass. Once you pass
you sit out the trick. When all others have passed, the last player leads, or the next if that
one is out.

Bombs climb from a run of three pairs, to a quad, to a run of four pairs. Each beats a single 2
and any lesser bomb. The last two also beat a pair of 2s. Four pairs may bomb even after a pass.

Play on until one player is left. Going out scores a point for each player who still has cards.
The match ends when a total reaches {limit}.
"""

from itertools import combinations, product

import attrs

import tablegame as tg
from tablegame import HANDS, Memory, Pile, Refusal, Remembered, Transfer, hookimpl
from tablegame.cards import rank

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
PACK = [r + s for r in RANKS for s in "SCDH"]
BOMBS = {(3, 2): 1, (1, 4): 2, (4, 2): 3}  # by shape: how many ranks, and how many of each
TABLE = Pile("table", seen_by="all", lies="spread")
PLAYED = Pile("played", seen_by="all", lies="aside")
LAST = Memory("last", int | None, None, shown="all", label="", lasts="round")
PASSED = Memory.per_seat("passed", bool, False, shown="all", lasts="round")
WINNER = Memory("winner", int | None, None, shown="all", label="")
plugin = tg.CardGame(
    "tien-len",
    rules=__doc__,
    players=[4, 2, 3],
    limit=10,
    pack=PACK,
    piles=[TABLE, PLAYED],
    memory=[LAST, PASSED, WINNER],
)


@attrs.frozen
class Play(tg.Move):
    cards: tg.Cards


@attrs.frozen
class Pass(tg.Move):
    pass


def shape(cards):
    ranks = len({*map(rank, cards)})
    return ranks, len(cards) // ranks


def bombs(cards, table):
    twos = len(table) if {*map(rank, table)} == {"2"} else 0
    return BOMBS.get(shape(cards), 0) > BOMBS.get(shape(table), {1: 0, 2: 1}.get(twos, 3))


def holders(state):
    return [seat for seat, hand in enumerate(state.hands) if hand]


def goes_out(state, seat):
    others = [other for other in holders(state) if other != seat]
    steps = [tg.Scored(seat, len(others), "going_out")]
    if len(others) == state.setup.players - 1:
        steps.append(Remembered(WINNER, seat))
    return steps if len(others) > 1 else [*steps, tg.RoundEnded(seat, "one_left")]


@hookimpl
def deal():
    return [tg.Dealt(tg.STOCK, HANDS, 13), Transfer(tg.STOCK, tg.OUT_OF_PLAY)]


@hookimpl
def follow_step(state, step):
    if isinstance(step, tg.Dealt):
        for seat, hand in enumerate(state.hands):
            if {*PACK[-4:]} <= {*hand}:
                out = [Transfer(HANDS[seat], PLAYED), *goes_out(state, seat)]
                return [*out, tg.TurnPassed(state.left_of(seat))]
        lowest = min(holders(state), key=lambda seat: PACK.index(state.hand(seat)[0]))
        return [tg.TurnPassed(lowest if state.round == 1 else WINNER.get(state))]


@hookimpl
def list_moves(state, seat):
    groups = [[card for card in state.hand(seat) if rank(card) == r] for r in RANKS]
    plays = [cards for group in groups for n in (1, 2, 3, 4) for cards in combinations(group, n)]
    for (low, high), n in product(combinations(range(13), 2), (1, 2)):
        if high - low >= 3:
            runs = product(*(combinations(group, n) for group in groups[low:high]))
            plays += [sum(run, ()) for run in runs]
    return [*map(Play, plays), Pass()]


@hookimpl
def validate_move(state, seat, move):
    table = TABLE.get(state)
    if isinstance(move, Pass):
        return None if table else Refusal("must_lead", "you must lead")
    cards, lowest = move.cards, state.hand(seat)[0]
    if not table:
        if state.round == 1 and not PLAYED.get(state) and lowest not in cards:
            return Refusal("lowest", "the first lead must have {card:faces}", {"card": lowest})
    elif PASSED.get(state)[seat] and shape(cards) != (4, 2):
        return Refusal("passed", "after a pass you may only bomb with four pairs")
    elif not bombs(cards, table):
        if shape(cards) != shape(table):
            return Refusal("shape", "you must play the same kind and number of cards")
        if max(map(PACK.index, cards)) < max(map(PACK.index, table)):
            return Refusal("too_low", "you must beat {cards:faces}", {"cards": table})


@hookimpl
def resolve_move(state, seat, move):
    if isinstance(move, Pass):
        return [Remembered(PASSED, True, seat)]
    steps = [tg.Gathered(TABLE, PLAYED), Transfer(HANDS[seat], TABLE, move.cards)]
    return [*steps, Remembered(LAST, seat), Remembered(PASSED, False, seat)]


@hookimpl
def follow_move(state, seat):
    steps = [] if state.hand(seat) else goes_out(state, seat)
    table, last = TABLE.get(state), LAST.get(state)
    reopens = shape(table) in BOMBS or (rank(table[0]) == "2" and len(table) < 3)
    for other in state.seats_after(seat):
        if other == last:
            break
        if state.hand(other) and (reopens or not PASSED.get(state)[other]):
            return [*steps, tg.TurnPassed(other)]
    leader = next(s for s in [last, *state.seats_after(last)] if state.hand(s))
    fresh = [Remembered(PASSED, False, s) for s in state.seats_in]
    return [*steps, tg.Gathered(TABLE, PLAYED), *fresh, tg.TurnPassed(leader)]
