"""What a table plays for, found by asking its scoring hooks about made-up endings."""

from contextlib import suppress

from tablegame import Setup, hooks
from tablegame_rami._rules import hooks as own_hooks
from tablegame_rami._rules.moves import PASS
from tablegame_rami._rules.state import ScoredRound, State, set_out

_LIGHT, _HEAVY = ("2C", "4D"), ("2C", "9D")


class Aim:
    """The aim of a set-up. If a scoring hook raises on a made-up state, the usual aim is assumed.

    Attributes:
        direction: 1 if `merit` prefers a higher total, -1 if a lower one, and otherwise 0.
        shares: For each seat, the points that it gets for one point in each seat's hand.
        is_usual: Each seat just pays for its own hand.
        keeps_cards: A costly hand is good for its holder, as in misère.
    """

    def __init__(self, setup: Setup) -> None:
        seats, state = range(setup.players), made_up_ending(setup)
        usual = [[float(seat == other) for other in seats] for seat in seats]
        self.direction, self.shares = -1, usual
        with suppress(Exception):
            low, high = (_merit(state, total) for total in (1, 3))
            self.direction = (high > low) - (high < low)
            shares = [list(row) for row in zip(*(_rise(state, s) for s in seats), strict=True)]
            self.shares = shares if shares[0][0] else usual  # before an opening no hand counts
        self.is_usual = self.shares == usual
        self.keeps_cards = self.direction * self.shares[0][0] > 0


def made_up_ending(setup: Setup) -> State:
    """A first round that ends with two low cards in every hand."""
    hands, points = (_LIGHT,) * setup.players, (6,) * setup.players
    last = ScoredRound(hands, points)
    return set_out(setup).replace(
        hands=hands, discard=("5S",), phase="deposit", round=1, last_round=last
    )


def _merit(state: State, total: int) -> tuple[int, ...]:
    totals = (total, *[2] * (len(state.totals) - 1))
    return state.setup.ask(hooks.merit, state.replace(totals=totals), 0)


def _rise(state: State, holder: int) -> list[float]:
    """How each seat's points rise with the cost of one seat's hand."""
    hands = tuple([_HEAVY if seat == holder else hand for seat, hand in enumerate(state.hands)])
    score_round = state.setup.caller(own_hooks.score_round)
    before, after = score_round(state, PASS), score_round(state.replace(hands=hands), PASS)
    more = state.points(_HEAVY) - state.points(_LIGHT)
    return [(heavy - light) / more for light, heavy in zip(before, after, strict=True)]
