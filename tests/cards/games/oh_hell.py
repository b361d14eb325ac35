"""Take exactly as many tricks as you bid. The first deal is of {cards} cards each, or as many as
the pack allows. Deals then shrink to one card, and grow back again. The next card shows trumps.

Bid in turn from the dealer's left. The dealer may not bring the bids up to the number of tricks.
The player on the dealer's left leads. Follow suit if you can. The highest trump takes the trick, or
else the highest card of the suit led. Aces are high.

Each trick scores 1, and an exact bid 10 more. The highest total after the last deal wins.
"""

import attrs

import tablegame as tg
from tablegame import HANDS, STOCK, Memory, Pile, Refusal, Remembered, Transfer, hookimpl
from tablegame.cards import ACES_HIGH, pack, suit

PACK = pack(ACES_HIGH)
TRUMP = Pile("trump", seen_by="all")
TRICK = Pile("trick", per_seat=True, seen_by="all", lies="in front")
WON = Pile("won", per_seat=True, lies="aside")
LED = Memory("led", str, "", shown="all", lasts="round")
BID = Memory.per_seat("bid", int | None, None, shown="all", lasts="round")
TRICKS = Memory.per_seat("tricks", int, 0, shown="all", lasts="round")


@attrs.frozen
class Options:
    cards: int = tg.option(10, "The size of the largest hand", allowed=range(1, 11))


plugin = tg.CardGame(
    "oh-hell",
    title="Oh Hell",
    rules=__doc__,
    players=range(3, 8),
    options=Options,
    pack=PACK,
    piles=[TRUMP, TRICK, WON],
    memory=[LED, BID, TRICKS],
)


@attrs.frozen
class Bid(tg.Move, answers="bid"):
    tricks: int


@attrs.frozen
class Play(tg.Move):
    card: str


def hand_sizes(setup):
    most = min(setup.options(Options).cards, 51 // setup.players)
    return [*range(most, 1, -1), *range(1, most + 1)]


@hookimpl
def deal(state):
    size = hand_sizes(state.setup)[state.round - 1]
    bidders = [*state.seats_after(state.dealer), state.dealer]
    bidding = tg.Asked(bidders, "bid", "How many tricks will you take?", in_order=True)
    return [tg.Dealt(STOCK, HANDS, size), Transfer(STOCK, TRUMP, 1), bidding]


@hookimpl
def list_moves(state, seat):
    hand = state.hand(seat)
    return [Bid(n) for n in range(len(hand) + 1)] if state.question else Play.each(hand)


@hookimpl
def validate_move(state, seat, move):
    hand, led = state.hand(seat), LED.get(state)
    if isinstance(move, Bid):
        total = move.tricks + sum(bid or 0 for bid in BID.get(state))
        if seat == state.dealer and total == len(hand):
            return Refusal("hook", "the dealer may not make the bids add up to {n}", {"n": total})
    elif suit(move.card) != led and led in map(suit, hand):
        return Refusal("follow_suit", "you must follow {led:suit}", {"led": led})


@hookimpl
def resolve_move(state, seat, move):
    if isinstance(move, Bid):
        return [Remembered(BID, move.tricks, seat)]
    steps, led = [Transfer(HANDS[seat], TRICK[seat], [move.card])], LED.get(state)
    if not led:
        steps += [Remembered(LED, suit(move.card))]
    elif suit(move.card) != led:
        steps += [tg.Lacks(HANDS[seat], pack(suits=led))]
    return [*steps, tg.TurnEnded(seat)]


@hookimpl
def follow_move(state):
    if all(TRICK.get(state)):
        trump, led = suit(TRUMP.get(state)[0]), LED.get(state)
        trick = [pile[0] for pile in TRICK.get(state)]
        strength = [(suit(card) == trump, suit(card) == led, PACK.index(card)) for card in trick]
        taker = strength.index(max(strength))
        notes = [Remembered(TRICKS, TRICKS.get(state)[taker] + 1, taker), Remembered(LED, "")]
        then = tg.TurnPassed(taker) if any(state.hands) else tg.RoundEnded(taker, "last_trick")
        return [tg.Gathered(TRICK, WON[taker]), *notes, then]


@hookimpl
def score_round(state):
    steps = []
    for seat, (bid, tricks) in enumerate(zip(BID.get(state), TRICKS.get(state), strict=True)):
        steps += [tg.Scored(seat, tricks, "tricks")]
        if bid == tricks:
            steps += [tg.Scored(seat, 10, "exact", "an exact bid")]
    return steps


@hookimpl
def match_over(state):
    return state.round == len(hand_sizes(state.setup))
