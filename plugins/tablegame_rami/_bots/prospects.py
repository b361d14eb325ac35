"""A seat's chance of winning: its total and its hand's likely cost, beside the others'."""

import math
from collections.abc import Sequence

from tablegame import hookimpl
from tablegame_rami import hooks
from tablegame_rami._bots.heuristics import LAYABLE, card_worth, cards_cost_nothing
from tablegame_rami._bots.weights import COSTS, POINTS_A_ROUND, SWING
from tablegame_rami._masks import JOKERS, mask_of, next_on, third_cards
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
    unopened = settings.draws and cards_cost_nothing(state, seat, PASS)
    size = min(SIZES - 1, (len(loose) + 1) // 2 if settings.draws else len(loose))
    return size, [1, state.points(tuple(loose)), draws, takes, len(hand) - len(loose), unopened]


def burdens(state: State, seats: Sequence[int]) -> list[float]:
    """Each seat's total, with the points that it can expect from this round beside the others."""
    if state.phase not in ("swap", "draw", "deposit"):
        return [state.totals[seat] for seat in seats]
    costs = COSTS[state.settings.first_phase]
    return [
        state.totals[seat] + sum(w * value for w, value in zip(costs[size], values, strict=True))
        for seat in seats
        for size, values in [features(state, seat)]
    ]


def rounds_left(state: State) -> float:
    """About how many rounds are still to be scored."""
    to_go = max(0, state.settings.limit - max(state.totals))
    return 1 + to_go / POINTS_A_ROUND[state.settings.first_phase]


@hookimpl
def rate_state(state: State, seat: int) -> float:
    """Each seat's odds fall exponentially with its burden, and faster the fewer rounds are left."""
    seats = list(state.setup.ask(hooks.seats_in, state))
    if seat not in seats:
        return 0.0
    found = burdens(state, seats)
    swing = SWING[state.settings.first_phase] * math.sqrt(rounds_left(state))
    odds = [math.exp((min(found) - burden) / swing) for burden in found]
    return odds[seats.index(seat)] / sum(odds)
