"""Things that many card games do, each made of card steps."""

from collections.abc import Sequence
from typing import Any

import attrs

from tablegame._model.piles import Pile
from tablegame._model.state import State
from tablegame._model.steps import Step
from tablegame._play import card_words
from tablegame._play.card_steps import Shuffled, Told, Transfer, as_pile


@attrs.frozen
class Gathered(Step):
    """The step in which all the cards of a pile go to a `target`, as when a trick is taken.

    For a pile `per_seat` that is given no seat, every seat's cards go.
    """

    pile: Pile = attrs.field(converter=as_pile)
    target: Pile = attrs.field(converter=as_pile)

    def expand(self, state: State) -> Sequence[Step]:
        """A transfer for each place that has cards. With none, nothing is told."""
        places = self.pile.places(state) if self.pile.index is None else [self.pile]
        transfers = tuple(Transfer(place, self.target) for place in places if place.get(state))
        return [_Gathering(self.pile, self.target, transfers)] if transfers else ()

    def marks(self, state: State, viewer: int | None) -> list[str]:
        """The pile is touched, if there is only one."""
        is_one = self.pile.mark and not (self.pile.per_seat and self.pile.index is None)
        return [self.pile.mark] if is_one else []


@attrs.frozen
class _Gathering(Step):
    pile: Pile
    target: Pile
    transfers: tuple[Transfer, ...]

    def expand(self, state: State) -> Sequence[Transfer]:
        return self.transfers

    def tell(self, state: State, viewer: int | None) -> Told:
        return [card_words.gathered(self.pile, self.target)]

    def motions(self, state: State, viewer: int | None) -> Told:
        """One card stands for them all."""
        start, end = self.transfers[0].source.mark, self.target.mark
        return [{"mark": end, "path": [start]}] if start and end else []


@attrs.frozen
class TurnedUp(Step):
    """The step that turns the card at a `place` of a row face up, where it stays."""

    pile: Pile = attrs.field(converter=as_pile)
    place: int

    def expand(self, state: State) -> list[Transfer]:
        """The card is taken out, and put back face up."""
        if not self.pile.has_places:
            raise ValueError(
                f"the pile {self.pile!r} is no row: it must lie spread, seen by nobody"
            )
        return [Transfer(self.pile, self.pile, 1, place=self.place, at=self.place, face_up=True)]


@attrs.frozen
class Drew(Step):
    """The step in which a seat draws `count` cards from the stock, or as many as there are.

    If the stock runs short, the pile `renewed_from` is shuffled into a new one, but for its top.
    """

    seat: int
    count: int = 1
    renewed_from: Pile | None = attrs.field(default=None, kw_only=True)

    def expand(self, state: State) -> Sequence[Step]:
        """What the stock has is drawn before it is renewed."""
        stock, hand = _declared(state, "stock"), _declared(state, "hands")[self.seat]
        first = min(self.count, len(stock.get(state)))
        steps: list[Step] = [Transfer(stock, hand, first)] if first else []
        if first < self.count and self.renewed_from is not None:
            spare = len(self.renewed_from.get(state)) - 1
            if spare > 0:
                rest = Transfer(stock, hand, min(self.count - first, spare))
                steps += [_Renewed(self.renewed_from, stock, spare), Shuffled(stock), rest]
        return steps

    def marks(self, state: State, viewer: int | None) -> list[str]:
        """The stock is touched, also when it is empty."""
        return [_declared(state, "stock").mark]


@attrs.frozen
class _Renewed(Step):
    source: Pile
    stock: Pile
    count: int

    def expand(self, state: State) -> list[Transfer]:
        return [Transfer(self.source, self.stock, self.count, place=1)]

    def tell(self, state: State, viewer: int | None) -> Told:
        return [card_words.renewed(self.source, self.count)]


def _declared(state: State, name: str) -> Any:
    for pile in state.setup.piles:
        if pile.name == name:
            return pile
    raise ValueError(f"drawing needs a pile named {name!r}")
