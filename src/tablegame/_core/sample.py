"""Random play that is no real game, for the defaults that need to know what to expect."""

from contextlib import suppress
from functools import cached_property
from random import Random
from statistics import fmean
from typing import Any

from tablegame._core.moment import draw_chance, moment_in, step
from tablegame._core.rules import Rules
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._model.piles import Pile
from tablegame._model.state import State
from tablegame._plugins import hookspecs

_MOVES, _MOST_LISTED = 400, 50_000


class Sample:
    """It is the same in every process. Get it with `rules.kept(Sample)`.

    Attributes:
        states: Each state in which a seat was to move.
        seats: That seat, in each of them.
        choices: Its legal moves.
    """

    def __init__(self, rules: Rules) -> None:
        self.states: list[State] = []
        self.seats: list[int] = []
        self.choices: list[tuple[Move, ...]] = []
        self._gains: list[list[int]] = []
        self._most: dict[Pile, int] = {}
        self._listed, random = 0, Random(0)
        for seed in range(_MOVES):
            with suppress(Exception):  # a plugin that is at fault raises again in a real game
                self._play(rules, seed, random)
            if self._is_enough or not self.states:
                break

    @property
    def _is_enough(self) -> bool:
        return len(self.states) >= _MOVES or self._listed >= _MOST_LISTED

    def _play(self, rules: Rules, seed: int, random: Random) -> None:
        moment = draw_chance(moment_in(rules, rules.ask(hookspecs.start, rules.setup)), seed)[1]
        while moment.to_move and not self._is_enough:
            state, seat = moment.state, moment.to_move[0]
            moves = rules.legal_moves(state, seat)
            self.states.append(state)
            self.seats.append(seat)
            self.choices.append(moves)
            self._listed += len(moves)
            moment = step(moment, Moved(seat, moves[int(random.random() * len(moves))]))
            if rules.is_card_game and (moment.awaits_a_deal or moment.outcome):
                self._gains.append(gains_in(moment.state))
            moment = draw_chance(moment, seed)[1]

    def most(self, pile: Pile) -> int:
        """The most cards that a pile has had, or that any one seat's has."""
        if pile not in self._most:
            sizes = (len(one.get(state)) for state in self.states for one in pile.places(state))
            self._most[pile] = max(sizes, default=0)
        return self._most[pile]

    @cached_property
    def has_points(self) -> bool:
        """In a card game, whether anybody has scored."""
        return any(map(any, self._gains)) or any(any(gains_in(state)) for state in self.states)

    @cached_property
    def stake(self) -> float:
        """In a card game, the usual gap between the best and the worst score of a round."""
        return fmean([max(gains) - min(gains) for gains in self._gains] or [0])


def gains_in(state: Any) -> list[int]:
    """What each seat of a card game has scored in this round."""
    return [new - old for new, old in zip(state.totals, state.old_totals, strict=True)]
