"""From a typed move to a legal one, with stand-ins in the hand that let it be made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tablegame._core.moment import Moment
from tablegame._model.errors import RecordError
from tablegame._model.events import Moved
from tablegame._model.piles import Pile
from tablegame._model.refusals import IllegalMove
from tablegame._play.masking import cards_of
from tablegame._records.deals.entries import Played
from tablegame._records.deals.network import Network
from tablegame._records.deals.stand_ins import (
    allowed_beside,
    hand_of,
    holding,
    neighbours,
    with_hand,
)
from tablegame.cards import SUITS

_MOST_SUITS_TRIED = 300


class Fit(NamedTuple):
    """A move, and the moment in which it is legal."""

    moment: Moment
    event: Moved
    unknown: Sequence[str]
    """Its cards that stand in for a `?`."""
    allowed: set[str] | None = None
    """The only cards that the hand may have, if the move says so much."""
    is_real: bool = True
    """Whether the moment's hand is made of the pack's cards."""


def code_of(error: RecordError) -> str:
    """The code of the refusal behind an error."""
    cause: BaseException | None = error
    while cause is not None and not isinstance(cause, IllegalMove):
        cause = cause.__cause__
    return cause.code if cause else ""


class Fitting:
    """`hint` has the cards to try first for its `?`. `ahead` has those of the seat's next moves."""

    def __init__(
        self,
        network: Network,
        moment: Moment,
        entry: Played,
        hint: Sequence[str] = (),
        ahead: Sequence[str] = (),
    ) -> None:
        self._network, self._moment, self._entry = network, moment, entry
        self._hint, self._ahead = hint, ahead
        self._kinds = network.tallies.cards
        self._hand = hand_of(moment.state, entry.seat)

    def fit(self, *, is_thorough: bool = True) -> Fit:
        """Raises the `RecordError` that the rules give."""
        entry, hand = self._entry, self._hand
        if hand is None or entry.seat not in self._moment.to_move:
            return Fit(self._moment, entry.read(self._moment, ()), ())
        try:
            fit = self._holding(hand, entry.cards(in_any_spelling=False))
        except RecordError:
            if not is_thorough:
                raise
            fit = self._by_other_means(hand)
        if fit.allowed is None and is_forced(fit.moment, fit.event):
            fit = fit._replace(allowed=self._allowed(hand, fit))
        return fit

    def fit_its_cards(self, hand: Pile) -> Fit:
        """The same, but it changes no other card of the hand."""
        return self._holding(hand, self._entry.cards(in_any_spelling=True))

    def _by_other_means(self, hand: Pile) -> Fit:
        named = self._entry.cards(in_any_spelling=True)
        possible = {*self._network.tallies.listed(self._network.most(hand))}
        try:
            return self._holding(hand, named, possible, self._ahead)
        except RecordError as error:
            fault = error
        is_read = code_of(fault) != "bad_notation" and self._entry.unknown < 2
        if is_read and not self._moment.state._due and (probed := self._probed(hand, named)):
            allowed = self._allowed(hand, probed)
            with suppress(RecordError):
                return self._holding(hand, named, allowed & possible)._replace(allowed=allowed)
            return probed._replace(allowed=allowed, is_real=False)
        if fits := self._with_suits(hand, possible):
            if len(fits) > 1:
                raise RecordError(f"that could mean {' or '.join([*fits][:4])}; say which")
            return fits.popitem()[1]
        if is_read and code_of(fault) not in ("card_not_held", "ambiguous"):
            for others in neighbours(self._network, self._moment.state, hand):
                with suppress(RecordError):
                    return self._holding(hand, named, None, others)
        raise fault

    def _holding(
        self,
        hand: Pile,
        named: Sequence[str],
        allowed: set[str] | None = None,
        ahead: Sequence[str] = (),
    ) -> Fit:
        wanted = [*named, *self._hint, *ahead]
        state = holding(self._network, self._moment.state, hand, wanted, allowed)
        is_same = state is self._moment.state
        return self._read(self._moment if is_same else self._moment.in_state(state), named)

    def _read(self, moment: Moment, named: Sequence[str]) -> Fit:
        faults = []
        for guesses in self._guesses(moment, named):
            try:
                event = self._entry.read(moment, guesses)
            except RecordError as error:
                faults.append(error)
                if code_of(error) == "bad_notation":
                    break
                continue
            untyped = Counter(cards_of(event.move, self._kinds)) - Counter(named)
            unknown = [*(untyped & Counter(guesses)).elements()]
            if self._are_facts(moment, untyped - Counter(unknown)):
                return Fit(moment, event, unknown)
            faults.append(
                RecordError("name each card in full, or write ? for one that wasn't seen")
            )
        raise faults[0]

    def _guesses(self, moment: Moment, named: Sequence[str]) -> Iterator[Sequence[str]]:
        count = self._entry.unknown
        held = self._hand.get(moment.state) if count and self._hand else ()
        spare = [*(Counter(held) - Counter(named)).elements()]
        if self._hint and Counter(self._hint) <= Counter(spare):
            yield self._hint
        for first in range(max(len(spare), 1)):
            yield (spare[first:] + spare[:first])[:count]

    def _are_facts(self, moment: Moment, cards: Counter[str]) -> bool:
        """A short move may leave out a card, but only if no stand-in decides which."""
        if not cards or self._hand is None or self._network.is_known(self._hand):
            return True
        return cards.keys().isdisjoint(self._hand.get(moment.state))

    def _probed(self, hand: Pile, named: Sequence[str]) -> Fit | None:
        """The move, as it is read beside copies of some card that doesn't forbid it."""
        others = len(hand.get(self._moment.state)) - len(named)
        if self._network.tallies.beyond(self._network.tallies.of(named), self._network.most(hand)):
            return None
        for card in dict.fromkeys([*named, *self._kinds]) if others > 0 else ():
            with suppress(Exception):  # no real hand has so many copies of a card
                return self._read(with_hand(self._moment, hand, [*named, *[card] * others]), named)
        return None

    def _allowed(self, hand: Pile, fit: Fit) -> set[str]:
        own = Counter(cards_of(fit.event.move, self._kinds)) & Counter(hand.get(fit.moment.state))
        return allowed_beside(fit.moment, hand, fit.event.move, [*own.elements()], self._kinds)

    def _with_suits(self, hand: Pile, possible: set[str]) -> dict[str, Fit]:
        fits, sure = {}, self._network.tallies.listed(self._network.known(hand))
        entries = [*islice(self._entry.with_suits(possible), _MOST_SUITS_TRIED)]
        is_one_card = len(entries) <= len(SUITS)  # else trying other means takes too long
        for entry in entries:
            with suppress(RecordError):
                fitting = Fitting(self._network, self._moment, entry, self._hint)
                fit = fitting.fit() if is_one_card else fitting.fit_its_cards(hand)
                if fit.allowed is None or fit.allowed.issuperset(sure):
                    fits[str(fit.event.move)] = fit
        return fits


def is_forced(moment: Moment, event: Moved) -> bool:
    """Whether a move is legal only because no other is."""
    rules, state, seat = moment.rules, moment.state, event.seat
    with rules.blaming():
        is_a_last_resort = not state._due and event.move in rules.fallbacks(state, seat)
        return is_a_last_resort and not rules.open_moves(state, seat)
