"""A seat's chance of winning: its total and its hand's likely cost. It is a rough guess."""

import math
from collections.abc import Sequence
from operator import add, mul

from tablegame import hookimpl
from tablegame_rami._bots.heuristics import LAYABLE, card_worth, cards_cost_nothing
from tablegame_rami._bots.weights import COSTS, POINTS_A_ROUND, SWING
from tablegame_rami._masks import JOKERS, mask_of, next_on, third_cards
from tablegame_rami._rules import hooks
from tablegame_rami._rules.aim import Aim
from tablegame_rami._rules.melds import SHORTEST
from tablegame_rami._rules.moves import PASS
from tablegame_rami._rules.state import State

SIZES = 8
FEATURES = (
    "hand",
    "points",
    "chance of a useful draw",
    "useful discard",
    "cards to lay",
    "unopened",
)


def features(state: State, seat: int) -> tuple[int, list[float]]:
    """A hand's size in loose cards, and its `FEATURES`. `COSTS` has weights for each size."""
    settings, hand = state.settings, state.hands[seat]
    fits = next_on(settings.shapes, state.melds)
    loose = [
        card
        for place, card in enumerate(hand)
        if card_worth(state, card, hand[:place] + hand[place + 1 :], fits) < LAYABLE
    ]
    wanted = third_cards(mask_of(loose)) if len(loose) >= SHORTEST else fits
    draws = (wanted & mask_of(state.stock) & ~JOKERS).bit_count() / (len(state.stock) or 1)
    takes = seat == state.turn and bool(wanted & mask_of(state.discard[:1]))
    unopened = settings.draws and cards_cost_nothing(state, seat)
    size = min(SIZES - 1, (len(loose) + 1) // 2 if settings.draws else len(loose))
    return size, [1, state.points(tuple(loose)), draws, takes, len(hand) - len(loose), unopened]


def expected_totals(state: State) -> list[float]:
    """Each seat's total, plus what it can expect from this round relative to the other seats."""
    if state.phase not in ("swap", "draw", "deposit"):
        return list(state.totals)
    aim, seats = state.setup.table(Aim), range(len(state.totals))
    if aim.keeps_cards:
        points: Sequence[float] = state.setup.ask(hooks.score_round, state, PASS)
    elif aim.is_usual:
        points = [_likely_cost(state, seat) for seat in seats]
    else:  # score the hands as they are, then add each seat's share of their likely changes
        changes = [_likely_cost(state, seat) - state.points(state.hands[seat]) for seat in seats]
        now = state.setup.ask(hooks.score_round, state, PASS)
        points = [now[seat] + sum(map(mul, aim.shares[seat], changes)) for seat in seats]
    return list(map(add, state.totals, points))


def _likely_cost(state: State, seat: int) -> float:
    size, values = features(state, seat)
    return float(sum(map(mul, COSTS[state.settings.first_phase][size], values)))


def rounds_left(state: State) -> float:
    """About how many rounds are still to be scored."""
    to_go = max(0, state.settings.limit - max(state.totals))
    return 1 + to_go / POINTS_A_ROUND[state.settings.first_phase]


@hookimpl
def rate_state(state: State, seat: int) -> float:
    """A team's odds grow exponentially with its lead, and faster the fewer rounds are left."""
    playing, aim = state.seats_in, state.setup.table(Aim)
    teams = [team for team in state.setup.teams if any(one in playing for one in team)]
    totals, direction = expected_totals(state), aim.direction or -1
    leads = [max(direction * totals[one] for one in team) for team in teams]
    swing = SWING[state.settings.first_phase] * math.sqrt(rounds_left(state))
    swing *= math.hypot(*aim.shares[0])
    odds = [math.exp((lead - max(leads)) / swing) for lead in leads]
    return sum(own for own, team in zip(odds, teams, strict=True) if seat in team) / sum(odds)
