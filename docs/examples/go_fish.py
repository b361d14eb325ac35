"""Collect the most sets: all four cards of a rank are laid at once, for a point.

Ask a player for a rank that you hold. If they have any, you get them all and go again. Otherwise
draw a card, and go again only if it has that rank. An empty hand draws a card, or leaves the game
when the stock is empty. The game ends with the thirteenth set.
"""

from collections import Counter

import attrs

import tablegame as tg
from tablegame import HANDS, STOCK, Lacks, Pile, Shown, Transfer, hookimpl
from tablegame.cards import RANKS, pack, rank

SETS = Pile("sets", per_seat=True, seen_by="all")
PACK = [card for one in RANKS for card in pack([one])]
plugin = tg.CardGame(
    "go-fish", title="Go Fish", rules=__doc__, players=range(2, 6), pack=PACK, piles=[SETS]
)


@attrs.frozen
class Ask(tg.Move):
    seat: int
    rank: str


@hookimpl
def deal(state):
    return [tg.Dealt(STOCK, HANDS, 7 if state.setup.players <= 3 else 5)]


@hookimpl
def list_moves(state, seat):
    ranks = dict.fromkeys(map(rank, state.hand(seat)))
    return [Ask(other, one) for other in state.seats_after(seat) for one in ranks]


@hookimpl
def resolve_move(state, seat, move):
    wanted, theirs = pack([move.rank]), HANDS[move.seat]
    holds = tg.Holds(HANDS[seat], wanted)
    if caught := [card for card in theirs.get(state) if card in wanted]:
        return [holds, Transfer(theirs, HANDS[seat], caught, face_up=True), Lacks(theirs, wanted)]
    steps, drawn = [holds, Lacks(theirs, wanted)], rank(state.stock[0]) if state.stock else None
    if drawn == move.rank or [*map(rank, state.hand(seat))].count(drawn) == 3:  # it will be seen
        steps.append(Shown(STOCK, 1))
    return [*steps, tg.Drew(seat), *([] if drawn == move.rank else [tg.TurnEnded(seat)])]


@hookimpl
def follow_step(state, step):
    """One thing is set right at a time: the steps that do so are followed in their turn."""
    if not isinstance(step, Transfer | tg.Dealt | tg.Left):
        return None
    for seat in state.seats_in:
        for one, count in Counter(map(rank, state.hand(seat))).items():
            if count == 4:
                return [Transfer(HANDS[seat], SETS[seat], pack([one])), tg.Scored(seat, 1, "a set")]
    if not (state.stock or any(state.hands)):
        return [tg.RoundEnded(state.turn, "last_set")]
    for seat in (state.turn, *state.seats_after(state.turn)):
        if seat in state.seats_in and not state.hand(seat):
            return [tg.Drew(seat) if state.stock else tg.Left(seat)]
