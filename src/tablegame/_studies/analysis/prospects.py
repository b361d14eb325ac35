"""The rest of a card game's match, from the scores that its rounds usually have."""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import add
from random import Random
from statistics import fmean, pstdev
from typing import Any

from tablegame._core.rules import Rules
from tablegame._core.sample import gains_in
from tablegame._play.ranking import winners_of_a_game

_GAMES, _MATCHES, _MOST_ROUNDS = 32, 16, 200


class Prospects:
    """Draws whole rounds from games that were played, in place of playing them.

    That is right only if a round hands on nothing but the totals, so check `are_known` first.
    """

    errors = 0.06, 0.008  # what so few games leave open

    def __init__(self, rules: Rules, games: Iterator[Sequence[Any]]) -> None:
        self._match_over = rules.setup.caller("match_over")
        self._rounds: dict[int, list[list[int]]] = {}
        """For each round's number, its scores in those games, from the dealer on."""
        self.are_known = all(memory.lasts in ("turn", "round") for memory in rules.memories)
        for states in islice(games, _GAMES) if self.are_known else ():
            dealers = {state.round: state.dealer for state in states if state.phase == "play"}
            ends = {state.round: state for state in states if state.phase in ("deal", "over")}
            for number, dealer in dealers.items():
                end = ends.get(number, states[-1])
                gains = gains_in(end)
                self._rounds.setdefault(number, []).append(gains[dealer:] + gains[:dealer])
                self.are_known &= max(end.out) <= 0 and not end._due
            self.are_known &= len(dealers) > 1
        self._any_round = [gains for rounds in self._rounds.values() for gains in rounds]
        self._dealer_matters = _seats_differ(self._any_round)

    def __call__(self, state: Any, seat: int, moves: int, random: Random) -> float | None:
        """The hook `foresee`'s function: it answers once a round is over."""
        if state.phase != "deal":
            return None
        return sum(seat in self._winners(state, random) for _ in range(_MATCHES)) / _MATCHES

    def _winners(self, state: Any, random: Random) -> list[int]:
        for _ in range(_MOST_ROUNDS):
            alike = self._rounds.get(state.round + 1, ())
            gains = random.choice(alike if len(alike) >= _GAMES else self._any_round)
            # Where the seats are alike, a chance lead in the sample mustn't favour one of them.
            first = state.dealer if self._dealer_matters else random.randrange(len(gains))
            gains = gains[-first:] + gains[:-first]
            totals, dealer = tuple(map(add, state.totals, gains)), state.left_of(state.dealer)
            state = state.replace(totals=totals, round=state.round + 1, dealer=dealer)
            if self._match_over(state):
                break
        return winners_of_a_game(state, None)


def _seats_differ(rounds: Sequence[Sequence[int]]) -> bool:
    """Whether some place after the dealer scores three standard errors more or less than usual."""
    leads = zip(*([gain - fmean(gains) for gain in gains] for gains in rounds), strict=True)
    return any(abs(fmean(own)) > 3 * pstdev(own) / len(own) ** 0.5 for own in leads)
