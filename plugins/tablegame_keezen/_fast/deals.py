"""Gifts and deals. Nearly a quarter of all decisions are gifts."""

from tablegame import Accelerator
from tablegame_keezen._rules import flow
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State

_with_gift = Accelerator.replacer(State, "hands", "gifts")
_delivered = Accelerator.replacer(State, "hands", "gifts", "phase")
_dealt = Accelerator.replacer(State, "hands", "stock", "gifts", "deal", "phase", "turn")


class Dealer:
    """What happens between the last card of one deal and the first of the next."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._place = settings.order.__getitem__
        self._no_gifts = (None,) * len(settings.partner)
        self._first_phase = "give" if settings.has_gifts else "play"

    def given(self, state: State, seat: int, card: str) -> State:
        """The state after a gift. Once the last seat has given, all the gifts arrive."""
        hands, gifts, kept = [*state.hands], [*state.gifts], [*state.hands[seat]]
        kept.remove(card)
        hands[seat], gifts[seat] = tuple(kept), card
        if None in gifts:
            return _with_gift(state, tuple(hands), tuple(gifts))
        if state.phase != "give":
            return flow.settled(_with_gift(state, tuple(hands), tuple(gifts)))
        for giver, partner in enumerate(self._settings.partner):
            cards = [*hands[partner], str(gifts[giver])]
            cards.sort(key=self._place)
            hands[partner] = tuple(cards)
        after = _delivered(state, tuple(hands), tuple(gifts), "play")
        return after if hands[state.turn] else flow.settled(after)

    def next_deal(self, state: State) -> State:
        """The state after a move that leaves every hand empty."""
        settings, stock, players = self._settings, state.stock, len(state.hands)
        if state.phase != "play" or state.deal >= len(settings.deals) or settings.deal_passes:
            return flow.settled(state)
        dealt, seats = settings.deals[state.deal] * players, settings.clockwise[state.dealer + 1]
        if dealt > len(stock) or state.memory:
            return flow.settled(state)
        hands = [*state.hands]
        for place, seat in enumerate(seats):
            cards = [*stock[place:dealt:players]]
            cards.sort(key=self._place)
            hands[seat] = tuple(cards)
        rest, deal = stock[dealt:], state.deal + 1
        return _dealt(state, tuple(hands), rest, self._no_gifts, deal, self._first_phase, seats[0])
