"""What nobody chooses: gifts arrive, the turn passes, cards are dealt, a team wins."""

from typing import Any, TypeVar

import attrs

from tablegame import Step, dealing
from tablegame_keezen._rules import hooks
from tablegame_keezen._rules.fields import Fields

S = TypeVar("S", bound=Fields)

BY_THE_RULES = "match_over"


@attrs.frozen
class GameEnded(Step):
    """The game ends, for a `reason` that `text` puts into words."""

    reason: str
    text: str = ""

    def apply(self, state: S) -> S:
        """Each seat has its own colour again."""
        return noting(state.replace(phase="over", playing=tuple(range(len(state.pawns)))), self)


def noting(state: S, step: Any) -> S:
    """Add a step that has already been taken to the state's trail."""
    return state.replace(trail=(*state.trail, step))


def settled(state: S) -> S:
    """The state in which somebody has a choice to make, chance is due, or the game is over."""
    return moved_on(_ended_if_over(state) if state.settings.has_own_end else state)


def moved_on(state: S) -> S:
    """The state once any gifts have arrived, and the turn is with a seat that has cards."""
    if state.phase == "give" and not givers(state):
        state = _with_gifts_delivered(state)
    if state.phase != "play" or state.hands[state.turn]:
        return state
    if not any(state.hands):
        return next_deal(state)
    return state.replace(turn=next_holder(state, state.turn))


def givers(state: Fields) -> list[int]:
    """The seats that have yet to choose a gift. A team with a seat that has left gives none."""
    waiting = [seat for seat, gift in enumerate(state.gifts) if gift is None]
    if not state.settings.seats_may_leave:
        return waiting
    has_cards = [bool(hand or gift) for hand, gift in zip(state.hands, state.gifts, strict=True)]
    return [seat for seat in waiting if all(has_cards[s] for s in state.settings.team[seat])]


def next_holder(state: Fields, seat: int) -> int:
    """Play goes clockwise, and skips empty hands. If all are empty it stays with the seat."""
    for other in state.settings.clockwise[seat + 1]:
        if state.hands[other]:
            return other
    return seat


def left_of_dealer(state: Fields) -> int:
    """The seat that gets the first card, and plays first."""
    return _seats_after(state, state.dealer)[0]


def _seats_after(state: Fields, seat: int) -> list[int]:
    playing = state.seats_in
    return [other for other in state.settings.clockwise[seat + 1] if other in playing]


def next_deal(state: S) -> S:
    """Deal one card at a time from the dealer's left, or after the last deal call for a shuffle."""
    settings, players = state.settings, len(state.hands)
    if state.deal == len(settings.deals):
        return state.replace(phase="shuffle")
    passes = (state.deal and settings.deal_passes) or state.dealer not in state.seats_in
    dealer = left_of_dealer(state) if passes else state.dealer
    seats = _seats_after(state, dealer)
    hands, stock = dealing.deal(state.stock, settings.deals[state.deal], seats)
    state = state.forget("round").replace(
        hands=tuple([settings.sorted_hand(hands.get(seat, ())) for seat in range(players)]),
        stock=stock,
        gifts=(None,) * players,
        deal=state.deal + 1,
        dealer=dealer,
        phase="give" if settings.has_gifts else "play",
        turn=seats[0],
    )
    return state.replace(phase="play") if settings.seats_may_leave and not givers(state) else state


def _with_gifts_delivered(state: S) -> S:
    """Gifts arrive only when all have chosen, so nobody can pass one on."""
    hands = list(state.hands)
    for partner, gift in zip(state.settings.partner, state.gifts, strict=True):
        if gift is not None:
            hands[partner] = state.settings.sorted_hand((*hands[partner], gift))
    return state.replace(hands=tuple(hands), phase="play")


def after_homecoming(state: S) -> S:
    """A seat whose pawns are all home helps a teammate, and the game may be over."""
    playing = state.settings.colours_played(state.pawns)
    if playing != state.playing and state.phase != "over":
        state = state.replace(playing=playing)
    return state if state.settings.has_own_end else _ended_if_over(state)


def _ended_if_over(state: S) -> S:
    is_over = state.phase != "over" and state.setup.caller(hooks.match_over)(state)
    return GameEnded(BY_THE_RULES).apply(state) if is_over else state
