"""Play all your cards to the layout. Everybody gets seven. Four cards are turned up north, east,
south and west of the stock, and the four corners between them start empty.

Begin your turn by drawing a card, if the stock has one. Then make as many moves as you like. Play
a card on one that is a rank higher and of the other colour; aces are low. Or move a whole pile on
to another, if its bottom card fits there. Any card may fill an empty side, and only a king may
start a corner. A king that was dealt to a side may be moved to a corner.

The round ends when a hand is empty, or when the stock is gone and everybody passes. Each king left
in your hand costs 10, and any other card 1. When a total reaches {limit}, the lowest wins.
"""

import attrs

import tablegame as tg
from tablegame import HANDS, STOCK, Memory, Pile, Refusal, Remembered, Transfer, hookimpl
from tablegame.cards import RANKS, rank, suit

SIDES = ["north", "east", "south", "west"]
CORNERS = ["northeast", "southeast", "southwest", "northwest"]
PILES = {name: Pile(name, seen_by="all", lies="spread") for name in SIDES + CORNERS}
IDLE = Memory("idle", int, 0, shown="all", lasts="round", label="")
plugin = tg.CardGame(
    "kings",
    title="Kings in the Corner",
    rules=__doc__,
    players=range(2, 7),
    limit=25,
    lowest_wins=True,
    piles=PILES.values(),
    memory=[IDLE],
)


@attrs.frozen
class Play(tg.Move):
    card: str
    pile: str


@attrs.frozen
class Shift(tg.Move):
    source: str
    target: str


@attrs.frozen
class Done(tg.Move):
    pass


def misfit(state, card, name):
    pile = PILES[name].get(state)
    if not pile:
        if name in CORNERS and rank(card) != "K":
            return Refusal("kings_only", "only a king starts a corner")
    elif RANKS.index(rank(card)) + 1 != RANKS.index(rank(pile[0])):
        return Refusal("wrong_rank", "that isn't one rank below {top:faces}", {"top": pile[0]})
    elif (suit(card) in "DH") == (suit(pile[0]) in "DH"):
        return Refusal("same_colour", "the colours must alternate")


@hookimpl
def deal():
    return [tg.Dealt(STOCK, HANDS, 7), tg.Dealt(STOCK, [PILES[name] for name in SIDES], 1)]


@hookimpl
def follow_step(step):
    if isinstance(step, tg.TurnPassed):
        return [tg.Drew(step.seat)]


@hookimpl
def list_moves(state, seat):
    plays = [Play(card, name) for card in state.hand(seat) for name in PILES]
    sources = [name for name in SIDES if PILES[name].get(state)]
    return [*plays, *(Shift(a, b) for a in sources for b in PILES if a != b), Done()]


@hookimpl
def validate_move(state, move):
    match move:
        case Play(card, name):
            return misfit(state, card, name)
        case Shift(source, target):
            if target in SIDES and not PILES[target].get(state):
                return Refusal("from_hand", "an empty side is filled from the hand")
            return misfit(state, PILES[source].get(state)[-1], target)


@hookimpl
def resolve_move(state, seat, move):
    match move:
        case Play(card, name):
            steps = [Transfer(HANDS[seat], PILES[name], [card]), Remembered(IDLE, 0)]
            return [*steps, tg.RoundEnded(seat, "out")] if len(state.hand(seat)) == 1 else steps
        case Shift(source, target):
            cards = PILES[source].get(state)[::-1]
            return [Transfer(PILES[source], PILES[target], cards), Remembered(IDLE, 0)]
    idle = 0 if state.stock else IDLE.get(state) + 1
    if idle > state.setup.players:
        return [tg.RoundEnded(seat, "blocked")]
    return [Remembered(IDLE, idle), tg.TurnEnded(seat)]


@hookimpl
def score_round(state):
    costs = [sum(10 if rank(card) == "K" else 1 for card in hand) for hand in state.hands]
    return [tg.Scored(seat, cost, "cards left") for seat, cost in enumerate(costs)]
