"""A seat's chance of winning between rounds, from bots' rounds scored by the rules in force."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import count, cycle, pairwise
from operator import add, itemgetter
from random import Random
from typing import NamedTuple

import attrs

from tablegame import OUT, Accelerator, RoundEnded, Scored, Setup, dealing, hookimpl, hooks
from tablegame_rami._rules import hooks as own_hooks
from tablegame_rami._rules.aim import made_up_ending
from tablegame_rami._rules.deals import dealer_after
from tablegame_rami._rules.lines import plus
from tablegame_rami._rules.moves import PASS
from tablegame_rami._rules.state import ScoredRound, State

_ROUNDS_SAMPLED, _MOST_GAMES, _MOST_STATES = 160, 160, 14_000
_QUICK_FUTURES, _SLOW_FUTURES = 10, 4
_LONGEST_MATCH, _ROWS_OF_PICKS = 300, 2048
_BETWEEN_ROUNDS = "settle_round", "match_over", "carry_over", "seats_in"
_clockwise = lru_cache(64)(dealing.clockwise)
_scored = Accelerator.replacer(
    State, "round", "totals", "hands", "last_round", "turn", "phase", "notes"
)


@attrs.frozen(eq=False)
class Round:
    """How a round ended, for each seat that was in, from the dealer on."""

    points: tuple[int, ...]
    hands: tuple[tuple[str, ...], ...]
    last_mover: int


@hookimpl
def foresee(setup: Setup, games: Iterator[Sequence[State]]) -> "Futures | None":
    """`None` if sampled rounds can't stand in for real rounds. Rollouts then play to the end."""
    if setup.varies_by_round:
        return None
    rounds: list[Round] = []
    states_seen = 0
    for _, states in zip(range(_MOST_GAMES), games, strict=False):
        dealt = states[0]
        for before, after in pairwise(states):
            dealt = before if before.phase == "deal" else dealt
            if after.last_round and after.last_round is not before.last_round:
                rounds.append(_round(dealt, before, after, after.last_round))
                seated = _seated(rounds[-1], _from_the_dealer(dealt), setup.players)
                if _standing(skip(dealt, seated)) != _standing(after):
                    return None
            elif after.phase == "over":
                return None
        if (
            len(rounds) >= _ROUNDS_SAMPLED
            or (states_seen := states_seen + len(states)) > _MOST_STATES
        ):
            break
    return Futures(setup, rounds) if rounds and _scores_alike(setup) else None


def _round(dealt: State, before: State, after: State, scored: ScoredRound) -> Round:
    ending = next((n for n, step in enumerate(after.notes) if isinstance(step, RoundEnded)), 0)
    points = plus(scored.points, *(s for s in after.notes[:ending] if isinstance(s, Scored)))
    seats = _from_the_dealer(dealt)
    mover = seats.index(before.turn) if before.turn in seats else 0
    return Round(tuple(points[s] for s in seats), tuple(scored.hands[s] for s in seats), mover)


def _from_the_dealer(state: State) -> tuple[int, ...]:
    seats = _clockwise(state.dealer, len(state.totals))
    if not state.settings.seats_may_sit_out:
        return seats
    return tuple(filter(state.forget("round").seats_in.__contains__, seats))


def _standing(state: State) -> object:
    """All that a skipped round must get right."""
    merits = [state.setup.ask(hooks.merit, state, seat) for seat in range(len(state.totals))]
    return state.totals, state.phase, state.dealer, merits if state.phase == "over" else None


def _scores_alike(setup: Setup) -> bool:
    """Whether a round's points are the same whatever its number and the totals."""
    state, seats = made_up_ending(setup), range(setup.players)
    others = [
        state.replace(round=n, totals=tuple(n * (1 + s) for s in seats)) for n in range(2, 30)
    ]
    with suppress(Exception):
        return (
            len({tuple(setup.ask(own_hooks.score_round, s, PASS)) for s in (state, *others)}) == 1
        )
    return False


class Seated(NamedTuple):
    """A sampled round, assigned to the seats of a table."""

    scored: ScoredRound
    turn: int


def _seated(played: Round, seats: tuple[int, ...], players: int) -> Seated:
    points, hands = [0] * players, list[tuple[str, ...]]([()] * players)
    for seat, own, hand in zip(seats, played.points, played.hands, strict=True):
        points[seat], hands[seat] = own, hand
    return Seated(ScoredRound(tuple(hands), tuple(points)), seats[played.last_mover])


def skip(state: State, seated: Seated) -> State:
    """The state after a round that goes as a sampled round went."""
    scored, turn = seated
    totals = tuple(map(add, state.totals, scored.points))
    state = _scored(state, state.round + 1, totals, scored.hands, scored, turn, "deposit", ())
    ask = state.setup.caller
    state = ask(own_hooks.settle_round)(state)
    if state.phase == "over" or ask(hooks.match_over)(state):
        return state.replace(phase="over")
    state = ask(own_hooks.carry_over)(state)
    return state.replace(phase="deal", dealer=dealer_after(state))


class Futures:
    """Plays a match to its end several times, from rounds that are picked at random.

    In each round the futures share out the seat's luck, from the best rounds to the worst. So a few
    futures say as much as many that are left wholly to chance.
    """

    errors = 0.06, 0.008  # what so few rounds leave open

    def __init__(self, setup: Setup, rounds: Sequence[Round]) -> None:
        is_changed = OUT in setup.memories or any(map(setup.is_changed, _BETWEEN_ROUNDS))
        self._end = self._to_the_end if is_changed else self._by_totals_alone
        self._futures = futures = _SLOW_FUTURES if is_changed else _QUICK_FUTURES
        self._setup, self._rounds, dice = setup, rounds, Random(0)
        self._by_luck = cache(self._in_order_of_luck)
        self._by_dealer = cache(self._from_one_dealer_on)
        self._picks = [
            [(part + dice.random()) / futures for part in dice.sample(range(futures), futures)]
            for _ in range(_ROWS_OF_PICKS)
        ]

    def __call__(self, state: State, seat: int, moves: int, random: Random) -> float | None:
        """The share of futures won. The same `random` gives any two states the same rounds."""
        if state.phase != "deal":
            return None
        state, first = state.forget("round"), random.randrange(_ROWS_OF_PICKS - _LONGEST_MATCH)
        wins, team, merit = 0, state.setup.team_of(seat), state.setup.caller(hooks.merit)
        rows = self._picks[first : first + _LONGEST_MATCH]
        for future in range(self._futures):
            if (end := self._end(state, seat, map(itemgetter(future), rows))) is None:
                return None
            merits = [merit(end, other) for other in range(len(end.totals))]
            wins += max(merits) in [merits[partner] for partner in team]
        return wins / self._futures

    def _in_order_of_luck(self, seats: tuple[int, ...], seat: int) -> list[Seated]:
        """The sampled rounds that these seats could play, by one seat's points against the mean."""
        fitting = (one for one in self._rounds if len(one.points) == len(seats))
        seated = [_seated(one, seats, self._setup.players) for one in fitting]
        return sorted(seated, key=lambda one: _above_the_mean(one.scored.points, seat))

    def _to_the_end(self, state: State, seat: int, picks: Iterable[float]) -> State | None:
        for pick in picks:
            if not (rounds := self._by_luck(_from_the_dealer(state), seat)):
                return None
            state = skip(state, rounds[int(pick * len(rounds))])
            if state.phase == "over":
                return state
        return None

    def _by_totals_alone(self, state: State, seat: int, picks: Iterable[float]) -> State | None:
        """As `_to_the_end` but quicker, where rounds only add up until the limit is reached."""
        totals, limit = state.totals, state.settings.limit
        dealers = cycle(self._by_dealer(state.dealer, seat))
        for number, pick, rounds in zip(count(state.round + 1), picks, dealers):
            scored, turn = rounds[int(pick * len(rounds))]
            if max(totals := (*map(add, totals, scored.points),)) >= limit:
                return _scored(state, number, totals, scored.hands, scored, turn, "over", ())
        return None

    def _from_one_dealer_on(self, dealer: int, seat: int) -> list[list[Seated]]:
        players = self._setup.players
        return [
            self._by_luck(_clockwise(one, players), seat) for one in _clockwise(dealer, players)
        ]


def _above_the_mean(points: Sequence[int], seat: int) -> float:
    return points[seat] - sum(points) / len(points)
