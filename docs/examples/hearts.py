"""Take as few points as you can. Each heart in your tricks costs 1, and the queen of spades 13.

First pass three cards. The 2 of clubs leads. Follow suit if you can: the highest card of the suit
led takes the trick, and aces are high. No points may be played to the first trick, and no heart may
be led until points have been played, unless you hold nothing else.

If you take all 26 points, the others pay them instead.
"""

from itertools import combinations

import attrs

import tablegame as tg
from tablegame import HANDS, Memory, Phrase, Pile, Refusal, Remembered, Transfer, hookimpl
from tablegame.cards import ACES_HIGH, pack, suit

PACK = pack(ACES_HIGH)
POINTS = dict.fromkeys(pack(suits="H"), 1) | {"QS": 13}
PASSES = {
    1: Phrase("Pass three cards to the left"),
    2: Phrase("Pass three cards across"),
    3: Phrase("Pass three cards to the right"),
}
PASSED = Pile("passed", per_seat=True, seen_by="owner", lies="aside")
TRICK = Pile("trick", per_seat=True, seen_by="all", lies="in front")
WON = Pile("won", per_seat=True, seen_by="all", lies="aside")
LED = Memory("led", str, "", shown="all", lasts="round")
TAKEN = Memory.per_seat("taken", int, 0, shown="all", lasts="round")
plugin = tg.CardGame(
    "hearts", title="Hearts", rules=__doc__, players=[4], limit=100, lowest_wins=True,
    pack=PACK, piles=[PASSED, TRICK, WON], memory=[LED, TAKEN], trusted=True,
)  # fmt: skip


@attrs.frozen
class Pass(tg.Move, answers="pass"):
    cards: tg.Cards


@attrs.frozen
class Play(tg.Move):
    card: str


@hookimpl
def deal(state):
    steps = [tg.Dealt(tg.STOCK, HANDS, 13)]
    if places := state.round % 4:
        steps += [tg.Asked(range(4), "pass", PASSES[places])]
        steps += [Transfer(PASSED[seat], HANDS[(seat + places) % 4]) for seat in range(4)]
    return steps


@hookimpl
def next_seat(state):
    for seat, hand in enumerate(state.hands):
        if len(hand) == 13 and "2C" in hand:
            return seat


def playable(hand, led, taken):
    """The cards that may be played, and what to say of the others."""
    if len(hand) == 13 and "2C" in hand:
        return ["2C"], Phrase("the 2 of clubs leads")
    if following := led and [card for card in hand if suit(card) == led]:
        return following, Phrase("you must follow {led:suit}")
    if len(hand) == 13 and (harmless := [card for card in hand if card not in POINTS]):
        return harmless, Phrase("no points may be played to the first trick")
    if not (led or any(taken)) and (others := [card for card in hand if suit(card) != "H"]):
        return others, Phrase("no heart may be led until points have been played")
    return hand, ""


@hookimpl
def list_moves(state, seat):
    if state.question:
        return Pass.each(combinations(state.hand(seat), 3))
    return Play.each(playable(state.hand(seat), LED.get(state), TAKEN.get(state))[0])


@hookimpl
def validate_move(state, seat, move):
    cards, why = playable(state.hand(seat), LED.get(state), TAKEN.get(state))
    if isinstance(move, Play) and move.card not in cards:
        return Refusal("not_playable", why, {"led": LED.get(state)})


@hookimpl
def resolve_move(state, seat, move):
    if isinstance(move, Pass):
        return [Transfer(HANDS[seat], PASSED[seat], move.cards)]
    steps, led = [Transfer(HANDS[seat], TRICK[seat], [move.card])], LED.get(state)
    if not led:
        steps += [Remembered(LED, suit(move.card))]
    elif suit(move.card) != led:
        steps += [tg.Lacks(HANDS[seat], pack(suits=led))]
    return [*steps, tg.TurnEnded(seat)]


@hookimpl
def follow_move(state):
    if all(TRICK.get(state)):
        trick = [cards[0] for cards in TRICK.get(state)]
        winner = trick.index(max((c for c in trick if suit(c) == LED.get(state)), key=PACK.index))
        taken = TAKEN.get(state)[winner] + sum(POINTS.get(card, 0) for card in trick)
        then = tg.TurnPassed(winner) if any(state.hands) else tg.RoundEnded(winner, "last_trick")
        notes = [Remembered(TAKEN, taken, winner), Remembered(LED, "")]
        return [tg.Gathered(TRICK, WON[winner]), *notes, then]


@hookimpl
def score_round(state):
    taken = TAKEN.get(state)
    if 26 in taken:
        return [tg.Scored(seat, 26 - n, "moon", "another took all") for seat, n in enumerate(taken)]
    return [tg.Scored(seat, points, "tricks") for seat, points in enumerate(taken)]
