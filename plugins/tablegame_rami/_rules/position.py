"""A match to and from its position."""

from typing import Any, Literal, cast

import attrs

from tablegame import Phrase, Setup, SetupError, hookimpl
from tablegame.cards import JOKER, RANKS
from tablegame_rami._rules.aim import made_up_ending
from tablegame_rami._rules.melds import Cards, Meld
from tablegame_rami._rules.notation import read_cards
from tablegame_rami._rules.settings import OUT, PLACE, Settings
from tablegame_rami._rules.state import IN_A_TURN, ScoredRound, State, set_out, sorted_hand

Phase = Literal["swap", "draw", "deposit"]

_ROUNDS_CHECKED = 20


class _Unsaid(str):
    """Marks a `phase` that a position leaves out. It then means the start of a turn."""


_UNSAID = cast(Phase, _Unsaid("swap"))


@attrs.frozen
class Position:
    """The keys of a position."""

    hands: tuple[Cards, ...]
    stock: Cards
    discard: Cards
    melds: tuple[Cards, ...] = ()
    turn: int = 0
    phase: Phase = _UNSAID
    dealer: int | None = None
    totals: tuple[int, ...] | None = None
    idle: int = 0
    progress: bool = False
    round: int = 1
    last_round: ScoredRound | None = None
    over: bool = False
    shuffle_due: Literal["", "deal", "reshuffle"] = attrs.field(
        default="", metadata={"is_rare": True}
    )
    """The chance that comes once a question is answered."""


@hookimpl
def write_position(state: State) -> Position:
    """A match that is over stays as its last deposit left it."""
    first = state.settings.first_phase
    awaits_a_shuffle = state.question and state.phase in ("deal", "reshuffle")
    return Position(
        hands=state.hands,
        stock=state.stock,
        discard=state.discard,
        melds=state.melds,
        turn=state.turn,
        phase=first if state.phase == first else "deposit",
        dealer=state.dealer,
        totals=state.totals,
        idle=state.idle,
        progress=state.progress,
        round=state.round,
        last_round=state.last_round,
        over=state.phase == "over",
        shuffle_due=cast(Any, state.phase if awaits_a_shuffle else ""),
    )


@hookimpl
def read_position(setup: Setup, position: Position) -> State:
    """Cards that a position doesn't list are out of play for the round."""
    settings, players = Settings.of(setup, position.round), setup.players
    hands = tuple(map(_cards, position.hands))
    stock, discard = _cards(position.stock), _cards(position.discard)
    melds = tuple(_meld(settings, written) for written in position.melds)
    dealer = players - 1 if position.dealer is None else position.dealer
    totals = (0,) * players if position.totals is None else position.totals

    if position.round == 0 and not any((*hands, stock, discard, melds, *totals)):
        return set_out(setup)  # as a walkover leaves it
    phase = settings.first_phase if position.phase is _UNSAID else position.phase
    if phase not in (settings.first_phase, "deposit"):
        problem = Phrase("the phase is {first} or deposit, not {phase}")
        raise _bad(problem.filled(first=settings.first_phase, phase=phase))
    if not (0 <= position.turn < players and 0 <= dealer < players):
        raise _bad(Phrase("turn and dealer are seats, 0 to {last}").filled(last=players - 1))
    if len(totals) != players or max(map(abs, totals)) > 10**9:
        raise _bad(Phrase("totals needs one total for each seat, of at most a billion"))
    if not (0 <= position.idle <= 10**9 and 1 <= position.round <= 10**9):
        raise _bad(Phrase("idle counts from 0, and round from 1"))

    return set_out(setup).replace(
        hands=tuple(map(sorted_hand, hands)),
        stock=stock,
        discard=discard,
        melds=melds,
        turn=position.turn,
        phase="over" if position.over else position.shuffle_due or phase,
        dealer=dealer,
        totals=totals,
        idle=position.idle,
        progress=position.progress and phase == "deposit",
        round=position.round,
        last_round=_scored(position.last_round, players, len(settings.pack)),
    )


@hookimpl
def check_start(state: State) -> None:
    """Melds are valid, a seat that is out doesn't play, and the pack suits later rounds.

    These may depend on variants' keys, so they are checked here, after those have been read.
    """
    _check_melds(state)
    setup, may_leave = state.setup, state.settings.seats_may_leave
    if state.phase in IN_A_TURN and not state.question:
        playing = state.seats_in
        for seat, hand in enumerate(state.hands):
            has_left = may_leave and OUT.get(state)[seat]
            if seat not in playing and (seat == state.turn or (hand and has_left)):
                problem = Phrase("seat {seat} is out, so it may have neither cards nor the turn")
                raise _bad(problem.filled(seat=seat))
    if may_leave and not all(0 <= out <= state.round for out in OUT.get(state)):
        raise _bad(Phrase("out is 0, or a round before this one"))
    if setup.is_changed("deal_size", using="round"):
        setup.table(_check_later_deals)


def _check_later_deals(setup: Setup) -> None:
    for round in range(1, _ROUNDS_CHECKED):
        if setup.ask("match_over", made_up_ending(setup).replace(round=round)):
            break
        Settings.of(setup, round + 1)


def _cards(written: Cards) -> Cards:
    cards = tuple([card.upper() for card in written])
    for card in cards:
        if card not in PLACE:
            raise _bad(Phrase("{card!r} is not a card").filled(card=card[:20]))
    return cards


def _meld(settings: Settings, written: Cards) -> Meld:
    typed = read_cards(" ".join(written), PLACE)
    if typed is None or len(typed) != len(written) or len(typed) > len(RANKS):
        problem = Phrase("a meld is a list of up to 13 cards, not {meld!r}")
        raise _bad(problem.filled(meld=" ".join(written)[:60]))
    if JOKER in typed:
        raise _bad(Phrase("a joker in a meld names its card, as in JK=JH"))
    return settings.shapes.arranged(typed)


def _check_melds(state: State) -> None:
    for meld in state.melds:
        if read_cards(str(meld), state.settings.wild) is None:
            problem = Phrase("in the meld {meld}, a card that isn't wild stands for another")
            raise _bad(problem.filled(meld=str(meld)))
        if refusal := state.settings.refusal(meld):
            raise _bad(Phrase("invalid meld: {why}").filled(why=refusal.message))


def _scored(last: ScoredRound | None, players: int, most: int) -> ScoredRound | None:
    if last is None:
        return None
    if not len(last.hands) == len(last.points) == players or max(map(len, last.hands)) > most:
        raise _bad(Phrase("last_round needs a hand and its points for each seat"))
    return ScoredRound(tuple(map(_cards, last.hands)), last.points)


def _bad(problem: str) -> SetupError:
    return SetupError(Phrase("bad position: {problem}"), problem=problem)
