"""Keep the count at 99 or below. Everybody has three cards and starts with {tokens} tokens.

Play a card, add it to the count, and draw. An ace adds 1 or 11, and a ten adds or takes off 10, as
you choose. A jack or queen adds 10 and a king nothing. A nine makes the count 99. A four adds
nothing and reverses play. A three adds 3 and skips the next player. Other cards add their pips.

If you can't play, you lose a token and the cards are dealt again. With no token you are out.
The last player left wins.
"""

import attrs

import tablegame as tg
from tablegame import HANDS, STOCK, Memory, Pile, Refusal, Remembered, Transfer, hookimpl
from tablegame.cards import rank

CHOICES = {"A": (1, 11), "10": (10, -10)}
VALUES = {"4": 0, "J": 10, "Q": 10, "K": 0} | {pips: int(pips) for pips in "235678"}
DISCARD = Pile("discard", seen_by="all")
COUNT = Memory("count", int, 0, shown="all", lasts="round")
REVERSED = Memory("reversed", bool, False, shown="all", lasts="round")
TOKENS = Memory.per_seat("tokens", int, 0, shown="all")


@attrs.frozen
class Options:
    tokens: int = tg.option(3, "The tokens that each player starts with", allowed=range(1, 6))


plugin = tg.CardGame(
    "ninety-nine",
    title="Ninety-Nine",
    rules=__doc__,
    players=range(2, 9),
    options=Options,
    piles=[DISCARD],
    memory=[COUNT, REVERSED, TOKENS],
)


@attrs.frozen
class Play(tg.Move):
    card: str


@attrs.frozen
class Count(tg.Move, says="{player:name} plays {card:faces} as {value}"):
    card: str
    value: int


@attrs.frozen
class Bust(tg.Move, says="{player:name} can't play, and loses a token"):
    pass


def count_after(state, move):
    if isinstance(move, Count):
        return COUNT.get(state) + move.value
    return 99 if rank(move.card) == "9" else COUNT.get(state) + VALUES[rank(move.card)]


@hookimpl
def deal(state):
    tokens = state.setup.options(Options).tokens
    first = [Remembered(TOKENS, tokens, seat) for seat in state.seats_in if state.round == 1]
    return [*first, tg.Dealt(STOCK, HANDS, 3)]


@hookimpl
def list_moves(state, seat):
    moves = []
    for card in state.hand(seat):
        moves += [Count(card, value) for value in CHOICES.get(rank(card), ())] or [Play(card)]
    return moves


@hookimpl
def validate_move(state, move):
    if not isinstance(move, Bust) and (count := count_after(state, move)) > 99:
        return Refusal("over_99", "that would make {count}, which is over 99", {"count": count})


@hookimpl
def fallback_move():
    return Bust()


@hookimpl
def resolve_move(state, seat, move):
    if isinstance(move, Bust):
        left = TOKENS.get(state)[seat] - 1
        steps = [tg.Shown(HANDS[seat]), Remembered(TOKENS, left, seat)]
        return [*steps, *([] if left else [tg.Left(seat)]), tg.RoundEnded(seat, "bust")]
    steps = [Transfer(HANDS[seat], DISCARD, [move.card]), tg.Drew(seat, renewed_from=DISCARD)]
    steps += [Remembered(COUNT, count_after(state, move))]
    if rank(move.card) == "4":
        steps += [Remembered(REVERSED, not REVERSED.get(state))]
    return [*steps, tg.TurnEnded(seat)]


@hookimpl
def next_seat(state, seat):
    onward = state.right_of if REVERSED.get(state) else state.left_of
    skips = any(rank(card) == "3" for card in DISCARD.get(state)[:1])
    return onward(onward(seat)) if skips else onward(seat)


@hookimpl
def match_over(state):
    return len(state.seats_in) == 1


@hookimpl
def merit(state, seat):
    return (TOKENS.get(state)[seat],)
