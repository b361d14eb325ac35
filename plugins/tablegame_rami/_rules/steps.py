"""The steps that a move takes."""

from typing import Literal

import attrs

import tablegame
from tablegame_rami._rules.melds import Meld
from tablegame_rami._rules.state import State


@attrs.frozen
class Step(tablegame.Step):
    """One thing that a move does to a seat. A variant may define more."""

    seat: int


@attrs.frozen
class Took(Step):
    """The seat takes the `card` at a `place` in a pile: 0 is the top, and -1 the bottom.

    The pile is as earlier steps have left it. A card from the stock is still a secret to the
    seat, so no veto may depend on it.
    """

    card: str
    pile: Literal["stock", "discard"]
    place: int = 0

    def apply(self, state: State) -> State:
        """The turn goes on to its deposit."""
        cards = list(getattr(state, self.pile))
        if not -len(cards) <= self.place < len(cards) or cards.pop(self.place) != self.card:
            raise ValueError(
                f"Took names a card that isn't at place {self.place} of the {self.pile}"
            )
        state = state.exchanged(self.seat, (), (self.card,))
        return state.replace(phase="deposit", **{self.pile: tuple(cards)})


@attrs.frozen
class Gave(Step):
    """The seat puts a card on the `discard`, or face down on `top` of the stock or `under` it."""

    card: str
    to: Literal["discard", "top", "under"]

    def apply(self, state: State) -> State:
        """A card under the stock is out of play."""
        state = state.exchanged(self.seat, (self.card,))
        if self.to == "discard":
            return state.replace(discard=(self.card, *state.discard))
        return state.replace(stock=(self.card, *state.stock)) if self.to == "top" else state


@attrs.frozen
class Laid(Step):
    """The seat lays a new meld."""

    meld: Meld

    def apply(self, state: State) -> State:
        """The meld gets the next number."""
        return state.exchanged(self.seat, self.meld.cards).replace(melds=(*state.melds, self.meld))


@attrs.frozen
class Added(Step):
    """The seat puts `cards` on the meld with this `number`, which then lies as `meld`."""

    number: int
    cards: tuple[str, ...]
    meld: Meld

    def apply(self, state: State) -> State:
        """The meld keeps its number."""
        return _relaid(state.exchanged(self.seat, self.cards), self.number, self.meld)


@attrs.frozen
class Reclaimed(Step):
    """The seat trades a `card` for the `joker` in a meld, which then lies as `meld`."""

    number: int
    card: str
    joker: str
    meld: Meld

    def apply(self, state: State) -> State:
        """The meld keeps its number."""
        state = state.exchanged(self.seat, (self.card,), (self.joker,))
        return _relaid(state, self.number, self.meld)


@attrs.frozen
class TurnEnded(Step):
    """The seat's turn is complete, once all the move's other steps are taken."""

    ends_turn = True


def _relaid(state: State, number: int, meld: Meld) -> State:
    return state.replace(melds=(*state.melds[: number - 1], meld, *state.melds[number:]))
