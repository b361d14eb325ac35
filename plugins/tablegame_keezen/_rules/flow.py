"""What nobody chooses: gifts arrive, the turn passes, cards are dealt, a team wins."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import attrs

import tablegame
from tablegame import Dealt, Phrase, Step, Transfer
from tablegame_keezen._rules import hooks
from tablegame_keezen._rules.fields import Fields
from tablegame_keezen._rules.piles import GIFTS, HANDS, STOCK

S = TypeVar("S", bound=Fields)

Told = Sequence[Mapping[str, Any]]

BY_THE_RULES = "match_over"

taken = tablegame.State.after
"""The state after just these steps: no gift arrives, and no card is dealt."""


@attrs.frozen
class GameEnded(Step):
    """The game ends, for a `reason` that `text` puts into words."""

    reason: str
    text: str = ""

    def apply(self, state: S) -> S:
        """Each seat has its own colour again."""
        colours, endings = tuple(range(len(state.pawns))), (*state.endings, self.reason)
        return state.replace(phase="over", playing=colours, endings=endings)

    def tell(self, state: Fields, viewer: int | None) -> Told:
        """A `game_ends`."""
        text = self.text or Phrase("the game is over")
        return [{"type": "game_ends", "reason": self.reason, "text": text}]


@attrs.frozen
class DealMade(Step):
    """The next deal of a shuffle, one card at a time from the dealer's left."""

    def expand(self, state: Fields) -> list[Dealt]:
        """Each seat that is in gets its cards."""
        hands = [HANDS[seat] for seat in _seats_after(state, state.dealer)]
        return [Dealt(STOCK, hands, state.settings.deals[state.deal])]

    def apply(self, state: Fields) -> Any:
        """Gifts are chosen next, if there are any."""
        settings, first = state.settings, left_of_dealer(state)
        state = super().apply(state.forget("round").replace(gifts=GIFTS.emptied(state)))
        has_gifts = settings.has_gifts and (not settings.seats_may_leave or givers(state))
        return state.replace(deal=state.deal + 1, phase="give" if has_gifts else "play", turn=first)

    def tell(self, state: Fields, viewer: int | None) -> Told:
        """A `deal`."""
        hand, text = (
            None if viewer is None else state.hands[viewer],
            Phrase("deal {deal} of {deals}"),
        )
        which = {"deal": state.deal, "deals": len(state.settings.deals), "dealer": state.dealer}
        return [{"type": "deal", **which, "hand": hand, "text": text}]


@attrs.frozen
class GiftsArrived(Step):
    """Gifts arrive only when all have chosen, so nobody can pass one on."""

    def expand(self, state: Fields) -> list[Transfer]:
        """Each gift goes into the partner's hand."""
        return [Transfer(GIFTS[seat], HANDS[to]) for seat, to in enumerate(state.settings.partner)]

    def apply(self, state: S) -> Any:
        """The state still names the gifts."""
        return super().apply(state).replace(gifts=state.gifts, phase="play")

    def tell(self, state: Fields, viewer: int | None) -> Told:
        """A `gifts_arrive`."""
        got = None if viewer is None else state.gifts[state.settings.giver[viewer]]
        text = Phrase("the gift of {got:cards} arrives" if got else "the gifts arrive")
        return [{"type": "gifts_arrive", "got": got, "text": text}]

    def motions(self, state: Fields, viewer: int | None) -> Told:
        """A gift isn't drawn."""
        return []


def settled(state: S) -> S:
    """The state in which somebody has a choice to make, chance is due, or the game is over."""
    return moved_on(_ended_if_over(state) if state.settings.has_own_end else state)


def moved_on(state: S) -> S:
    """The state once any gifts have arrived, and the turn is with a seat that has cards."""
    if state.phase == "give" and not givers(state):
        state = taken(state, [GiftsArrived()])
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
    """Make the next deal, or after the last deal call for a shuffle."""
    settings = state.settings
    if state.deal == len(settings.deals):
        return state.replace(phase="shuffle")
    passes = (state.deal and settings.deal_passes) or state.dealer not in state.seats_in
    return taken(state.replace(dealer=left_of_dealer(state)) if passes else state, [DealMade()])


def after_homecoming(state: S) -> S:
    """A seat whose pawns are all home helps a teammate, and the game may be over."""
    playing = state.settings.colours_played(state.pawns)
    if playing != state.playing and state.phase != "over":
        state = state.replace(playing=playing)
    return state if state.settings.has_own_end else _ended_if_over(state)


def _ended_if_over(state: S) -> S:
    is_over = state.phase != "over" and state.setup.caller(hooks.match_over)(state)
    return GameEnded(BY_THE_RULES).apply(state) if is_over else state
