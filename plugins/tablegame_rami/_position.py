"""A match to and from its position."""

from collections import Counter
from typing import Literal

import attrs

from tablegame import Setup, SetupError, hookimpl
from tablegame.cards import JOKER, RANKS
from tablegame_rami import hooks
from tablegame_rami._hands import HAND_SIZE, UNIT, hand_of
from tablegame_rami._melds import Meld
from tablegame_rami._notation import read_cards
from tablegame_rami._state import ScoredRound, State, set_out
from tablegame_rami._tables import Tables

Cards = tuple[str, ...]


@attrs.frozen
class Position:
    """The keys of a position."""

    hands: tuple[Cards, ...]
    stock: Cards
    discard: Cards
    melds: tuple[Cards, ...] = ()
    turn: int = 0
    phase: Literal["swap", "deposit"] = "swap"
    dealer: int | None = None
    totals: tuple[int, ...] | None = None
    idle: int = 0
    progress: bool = False
    round: int = 1
    last_round: ScoredRound | None = None
    over: bool = False


@hookimpl
def write_position(state: State) -> Position:
    """A match that is over stays as its last deposit left it."""
    return Position(
        hands=tuple(map(state.hand, range(state.setup.players))),
        stock=state.stock,
        discard=state.discard,
        melds=state.melds,
        turn=state.turn,
        phase="swap" if state.phase == "swap" else "deposit",
        dealer=state.dealer,
        totals=state.totals,
        idle=state.idle,
        progress=state.progress,
        round=state.round,
        last_round=state.last_round,
        over=state.phase == "over",
    )


@hookimpl
def read_position(setup: Setup, position: Position) -> State:
    """Cards that a position doesn't list are out of play for the round."""
    tables, players = setup.table(Tables), setup.players
    hands = tuple(map(_cards, position.hands))
    stock, discard = _cards(position.stock), _cards(position.discard)
    melds = tuple(_meld(tables, written) for written in position.melds)
    dealer = players - 1 if position.dealer is None else position.dealer
    totals = (0,) * players if position.totals is None else position.totals

    listed = Counter(
        c for cards in (*hands, stock, discard, *(m.cards for m in melds)) for c in cards
    )
    for card in listed - Counter(tables.pack):
        raise _bad(
            f"it has {card} {listed[card]} times, and the pack has {tables.pack.count(card)}"
        )
    for seat, hand in enumerate(hands):
        if len(hand) > HAND_SIZE or not (hand or position.over):
            raise _bad(f"a hand has 1 to {HAND_SIZE} cards, and seat {seat} has {len(hand)}")
    if not discard:
        raise _bad("the discard can't be empty")
    if not stock and position.phase == "swap":
        raise _bad("the stock can't be empty before the exchange")
    if not (0 <= position.turn < players and 0 <= dealer < players):
        raise _bad(f"turn and dealer are seats, 0 to {players - 1}")
    if len(totals) != players or max(map(abs, totals)) > 10**9:
        raise _bad("totals needs one total for each seat, of at most a billion")
    if not (0 <= position.idle <= 10**9 and 1 <= position.round <= 10**9):
        raise _bad("idle counts from 0, and round from 1")

    return set_out(setup).replace(
        packed_hands=tuple(map(hand_of, hands)),
        stock=stock,
        discard=discard,
        melds=melds,
        turn=position.turn,
        phase="over" if position.over else position.phase,
        dealer=dealer,
        totals=totals,
        idle=position.idle,
        progress=position.progress and position.phase == "deposit",
        round=position.round,
        last_round=_scored(position.last_round, players),
    )


@hookimpl
def check_start(state: State) -> None:
    """A position may say that the match is over only if it is."""
    if state.phase == "over" and not state.setup.ask(hooks.match_over, state):
        raise _bad("it says that the match is over, and by its totals it isn't")


def _cards(written: Cards) -> Cards:
    cards = tuple([card.upper() for card in written])
    for card in cards:
        if card not in UNIT:
            raise _bad(f"{card[:20]!r} is not a card")
    return cards


def _meld(tables: Tables, written: Cards) -> Meld:
    typed = read_cards(" ".join(written))
    if typed is None or len(typed) != len(written) or len(typed) > len(RANKS):
        raise _bad(f"a meld is a list of up to 13 cards, not {' '.join(written)[:60]!r}")
    if JOKER in typed:
        raise _bad("a joker in a meld names its card, as in JK=JH")
    meld = tables.arranged(typed)
    if refusal := tables.refusal(meld):
        raise _bad(f"invalid meld: {refusal.message}")
    return meld


def _scored(last: ScoredRound | None, players: int) -> ScoredRound | None:
    if last is None:
        return None
    if not len(last.hands) == len(last.points) == players or max(map(len, last.hands)) > HAND_SIZE:
        raise _bad("last_round needs a hand and its points for each seat")
    return ScoredRound(tuple(map(_cards, last.hands)), last.points)


def _bad(problem: str) -> SetupError:
    return SetupError(f"bad position: {problem}")
