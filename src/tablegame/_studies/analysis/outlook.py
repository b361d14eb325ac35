"""What games between bots show of a set-up: how long they are, and whether the end is foreseen."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from random import Random
from statistics import fmean
from typing import NamedTuple

from tablegame._bots.playouts import Playouts
from tablegame._core.moment import Moment, moment_in
from tablegame._core.rules import Rules
from tablegame._model.state import State
from tablegame._plugins import hookspecs
from tablegame._studies.analysis.prospects import Prospects

_GAMES_TO_MEASURE = 2
_UNSTATED_ERRORS = 0.12, 0.06


class Outlook(NamedTuple):
    """A set-up's `foresee` function, its `errors`, and the mean number of `choices` in a game."""

    foresee: Callable[[State, int, int, Random], float | None] | None
    errors: tuple[float, float]
    choices: float


@lru_cache(maxsize=16)
def outlook_of(rules: Rules) -> Outlook:
    """The outlook for these rules. Its games have fixed seeds, so every process gets the same."""

    @lru_cache(_GAMES_TO_MEASURE)
    def game(luck: int) -> list[Moment]:
        return list(
            Playouts(rules).moments(moment_in(rules, rules.ask(hookspecs.start, rules.setup)), luck)
        )

    def choices(luck: int) -> int:
        due = ((moment.state, moment.to_move[0]) for moment in game(luck) if moment.to_move)
        return sum(len(rules.legal_moves(state, seat)) > 1 for state, seat in due)

    typical = fmean(map(choices, range(_GAMES_TO_MEASURE)))
    games: Iterator[list[State]] = ([moment.state for moment in game(luck)] for luck in count())
    foresee = rules.ask(hookspecs.foresee, rules.setup, games)
    if foresee is None and rules.is_card_game and (prospects := Prospects(rules, games)).are_known:
        foresee = prospects
    return Outlook(foresee, getattr(foresee, "errors", _UNSTATED_ERRORS), max(1, typical))
