"""The steps that a move takes."""

import attrs

from tablegame import Phrase, Step, dealing
from tablegame_keezen._rules import flow
from tablegame_keezen._rules.board import STARTS, is_home
from tablegame_keezen._rules.settings import OUT
from tablegame_keezen._rules.state import State


@attrs.frozen
class Gave(Step):
    """A seat chooses its gift."""

    seat: int
    card: str

    def apply(self, state: State) -> State:
        """The card leaves the hand at once."""
        gifts = (*state.gifts[: self.seat], self.card, *state.gifts[self.seat + 1 :])
        return _without_cards(state, self.seat, (self.card,)).replace(gifts=gifts)


@attrs.frozen
class Played(Step):
    """A seat plays a card."""

    seat: int
    card: str

    def apply(self, state: State) -> State:
        """The card goes on the discard pile."""
        return _spent(state, self.seat, (self.card,))


@attrs.frozen
class Discarded(Step):
    """A seat gives up a card, face up, and gets no move for it."""

    seat: int
    card: str

    def apply(self, state: State) -> State:
        """The card goes on the discard pile."""
        return _spent(state, self.seat, (self.card,))


@attrs.frozen
class Folded(Step):
    """A seat gives up its whole hand, face up."""

    seat: int
    cards: tuple[str, ...]

    def apply(self, state: State) -> State:
        """The cards go on the discard pile."""
        return _spent(state, self.seat, self.cards)


@attrs.frozen
class Entered(Step):
    """A pawn goes from the nest to its start."""

    colour: int

    def apply(self, state: State) -> State:
        """The pawn is a guard until it moves."""
        start = STARTS[self.colour]
        return _moved(state, self.colour, None, start).replace(entered=state.entered | {start})


@attrs.frozen
class Walked(Step):
    """A pawn leaves `origin`, and steps on each square of `path`."""

    colour: int
    origin: str
    path: tuple[str, ...]

    @property
    def target(self) -> str:
        """The square where it ends."""
        return self.path[-1]

    def apply(self, state: State) -> State:
        """The walk may bring a colour's last pawn home, or win the game."""
        state = _moved(state, self.colour, self.origin, self.target)
        homecoming = is_home(self.target) or is_home(self.origin)
        return flow.after_homecoming(state) if homecoming else state


@attrs.frozen
class Swapped(Step):
    """The pawn of `colour` on `square` changes places with the other."""

    colour: int
    square: str
    other_colour: int
    other_square: str

    def apply(self, state: State) -> State:
        """Neither pawn counts as just entered any more."""
        state = _moved(state, self.colour, self.square, self.other_square)
        return _moved(state, self.other_colour, self.other_square, self.square)


@attrs.frozen
class Captured(Step):
    """The pawn of `colour` on `square` is captured by a pawn of the colour `by`."""

    colour: int
    square: str
    by: int

    def apply(self, state: State) -> State:
        """The captured pawn goes back to its nest."""
        state = _moved(state, self.colour, self.square, None)
        return flow.after_homecoming(state) if is_home(self.square) else state


@attrs.frozen
class TurnEnded(Step):
    """A seat's turn is over."""

    ends_turn = True

    seat: int

    def apply(self, state: State) -> State:
        """The next seat that has cards is to play."""
        return state.replace(turn=flow.next_holder(state, self.seat))


@attrs.frozen
class Left(Step):
    """A seat is out of the game. Its pawns stay where they are. It needs `memory=[keezen.OUT]`."""

    seat: int
    text: str = Phrase("{seat:name} is out")

    def apply(self, state: State) -> State:
        """The seat's cards are discarded, and it is dealt no more."""
        if not state.settings.seats_may_leave:
            raise ValueError("a variant in which seats leave declares memory=[keezen.OUT]")
        out, hand = list(OUT.get(state)), state.hands[self.seat]
        out[self.seat] = max(out) + 1
        return flow.noting(OUT.set(_spent(state, self.seat, hand), tuple(out)), self)


def _without_cards(state: State, seat: int, cards: tuple[str, ...]) -> State:
    hands = list(state.hands)
    hands[seat] = dealing.without(hands[seat], cards)
    return state.replace(hands=tuple(hands))


def _spent(state: State, seat: int, cards: tuple[str, ...]) -> State:
    return _without_cards(state, seat, cards).replace(discard=state.discard + cards)


def _moved(state: State, colour: int, origin: str | None, target: str | None) -> State:
    """`None` is the nest. Two pawns share a square until the step that captures one of them."""
    pawns, squares = list(state.pawns), list(state.pawns[colour])
    if origin in squares:
        squares.remove(origin)
    elif origin is not None or len(squares) == state.settings.pawns:
        raise ValueError(
            f"colour {colour} has no pawn {f'on {origin}' if origin else 'in its nest'}"
        )
    pawns[colour] = tuple(sorted([*squares, target] if target else squares))
    entered = state.entered - {origin, target} if target else state.entered
    return state.replace(pawns=tuple(pawns), entered=entered)
