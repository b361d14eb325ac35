"""Be the first to play all your cards. Match the suit or the rank of the top discard. An eight
always fits, and you then name a suit. If you can't play, draw a card. If you still can't, pass.

Whoever goes out scores the others' hands: 50 for an eight, 10 for a court card, and otherwise the
pips. If nobody can play or draw, the round is dealt again.
"""

import attrs

import tablegame as tg
from tablegame import HANDS, STOCK, Memory, Pile, Refusal, Remembered, Transfer, hookimpl
from tablegame.cards import RANKS, SUITS, rank, suit

POINTS = {rank: min(pips, 10) for pips, rank in enumerate(RANKS, 1)} | {"8": 50}
DISCARD = Pile("discard", seen_by="all")
NAMED = Memory("suit", str, "", shown="all", lasts="round")
HAS_DRAWN = Memory("has_drawn", bool, False, shown="all", lasts="turn", label="")
PASSES = Memory("passes", int, 0, shown="all", lasts="round", label="")
plugin = tg.CardGame(
    "crazy-eights", title="Crazy Eights", rules=__doc__, players=range(2, 6), limit=100,
    piles=[DISCARD], memory=[NAMED, HAS_DRAWN, PASSES],
)  # fmt: skip


@attrs.frozen
class Play(tg.Move):
    card: str


@attrs.frozen
class Name(tg.Move, answers="suit"):
    suit: str


@attrs.frozen
class Draw(tg.Move):
    pass


@attrs.frozen
class Pass(tg.Move):
    pass


def fits(state, card):
    top = DISCARD.get(state)[0]
    return rank(card) in ("8", rank(top)) or suit(card) == (NAMED.get(state) or suit(top))


@hookimpl
def deal(state):
    size = 7 if state.setup.players == 2 else 5
    return [tg.Dealt(STOCK, HANDS, size), Transfer(STOCK, DISCARD, 1)]


@hookimpl
def list_moves(state, seat):
    return [*map(Name, SUITS)] if state.question else [*map(Play, state.hand(seat))]


@hookimpl
def validate_move(state, move):
    if isinstance(move, Play) and not fits(state, move.card):
        top = DISCARD.get(state)[0]
        facts = {"suit": NAMED.get(state) or suit(top), "rank": rank(top)}
        return Refusal("no_match", "play {suit:suit}, {rank:rank} or an eight", facts)


@hookimpl
def fallback_move(state):
    can_draw = state.stock or DISCARD.get(state)[1:]
    return Draw() if can_draw and not HAS_DRAWN.get(state) else Pass()


@hookimpl
def resolve_move(state, seat, move):
    match move:
        case Play(card):
            steps = [Transfer(HANDS[seat], DISCARD, [card]), Remembered(NAMED, "")]
            if len(state.hand(seat)) == 1:
                return [*steps, tg.RoundEnded(seat, "out", tg.Phrase("{seat:name} goes out"))]
            steps += [tg.Asked([seat], "suit", "Name a suit")] if rank(card) == "8" else []
            return [*steps, Remembered(PASSES, 0), tg.TurnEnded(seat)]
        case Name(named):
            return [Remembered(NAMED, named)]
        case Draw():
            return [Remembered(HAS_DRAWN, True), tg.Drew(seat, renewed_from=DISCARD)]
        case Pass():
            passes = 0 if HAS_DRAWN.get(state) else PASSES.get(state) + 1
            if passes == len(state.seats_in):
                return [tg.RoundEnded(seat, "blocked", "nobody can play", void=True)]
            return [Remembered(PASSES, passes), tg.TurnEnded(seat)]


@hookimpl
def score_round(state, seat):
    points = sum(POINTS[rank(card)] for hand in state.hands for card in hand)
    return [*map(tg.Shown, HANDS.places(state)), tg.Scored(seat, points, "the others' cards")]
