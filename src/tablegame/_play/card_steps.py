"""The steps that move and show cards. All that anybody knows of a card follows from these."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from tablegame import dealing
from tablegame._model.chance import Chance
from tablegame._model.piles import OUT_OF_PLAY, Cards, Pile, with_cards
from tablegame._model.setup import Setup
from tablegame._model.state import State, with_values
from tablegame._model.steps import Step
from tablegame._model.unseen import UNSEEN
from tablegame._play import card_words
from tablegame._play.card_words import is_a_hand
from tablegame._play.turning import faces_left, with_faces

S = TypeVar("S", bound=State)
Choosing = TypeVar("Choosing", "Transfer", "Shown")
Told = Sequence[Mapping[str, Any]]


def _choice(cards: Iterable[Any] | int | None) -> Cards | int | None:
    if isinstance(cards, str):
        raise TypeError(f"cards are a list or a number, not the text {cards!r}")
    return cards if cards is None or isinstance(cards, int) else tuple(cards)


def as_pile(pile: Pile) -> Pile:
    """A step's pile. Raises `TypeError` for anything else."""
    if not isinstance(pile, Pile):
        raise TypeError(f"a step takes the Pile itself, and not a {type(pile).__name__}")
    return pile


def _piles(piles: Iterable[Pile] | Pile) -> tuple[Pile, ...]:
    if isinstance(piles, Pile):
        if piles.per_seat and piles.index is None:
            return (piles,)
        raise TypeError("the targets of a deal are a list, as in [pile[seat] for seat in seats]")
    return tuple(map(as_pile, piles))


def as_seats(seats: Iterable[int] | int | None) -> tuple[int, ...] | None:
    """A step's seats, which may be given as a single one."""
    return None if seats is None else (seats,) if isinstance(seats, int) else tuple(seats)


@attrs.frozen
class CardStep(Step):
    """A step that the engine itself understands."""

    def in_full(self, state: State) -> Sequence["CardStep"]:
        """The same, as steps that name their cards. `state` is the one before this step."""
        return [self]

    def is_seen_by(self, seat: int | None) -> bool:
        """Whether a seat sees this step's cards."""
        return True


@attrs.frozen
class Transfer(CardStep):
    """The step that moves cards from one pile to another, or within one, a card at a time.

    `cards` is a list, or a number of cards from the top; by default all of them move. With `place`
    each is taken from that depth, where 0 is the top and -1 the bottom. They go on top of the
    target, or else `under` it or `at` a depth in it. A seat sees them if it sees either pile, or if
    they are `face_up`.
    """

    source: Pile = attrs.field(converter=as_pile)
    target: Pile = attrs.field(converter=as_pile)
    cards: Any = attrs.field(default=None, converter=_choice)
    place: int | None = attrs.field(default=None, kw_only=True)
    under: bool = attrs.field(default=False, kw_only=True)
    at: int = attrs.field(default=0, kw_only=True)
    face_up: bool = attrs.field(default=False, kw_only=True)

    def apply(self, state: S) -> S:
        """The state after the cards have moved."""
        source, target = self.source, self.target
        moving, left = _parted(state, source, self.cards, self.place)
        after = self._with_the_cards_moved(state, moving, left)
        if source.has_places:
            place = self.place if isinstance(self.cards, tuple) else self.place or 0
            left = faces_left(state, source, moving, place)
            after = with_faces(after, source, left)
        if target.has_places:
            arriving = moving if self.face_up else (None,) * len(moving)
            there = left if target is source else target.faces(state)
            after = with_faces(after, target, self._joined(there, arriving))
        return after

    def _joined(self, there: Sequence[Any], moving: Cards) -> Cards:
        if self.under:
            return *there, *moving
        return *there[: self.at], *moving[::-1], *there[self.at :]

    def _with_the_cards_moved(self, state: S, moving: Cards, left: Sequence[Any]) -> S:
        source, target = self.source, self.target
        if target is OUT_OF_PLAY:
            return source.set(state, left)
        there = left if target is source else _cards_of(state, target)
        if not 0 <= self.at <= len(there):
            raise ValueError(f"the {target.label} has no place {self.at} to put a card at")
        cards = self._joined(there, moving)
        return with_cards(state, [(target, cards), (source, cards if target is source else left)])

    def in_full(self, state: State) -> list["Transfer"]:
        """The same, naming its cards."""
        return [_naming_its_cards(self, state)]

    def is_seen_by(self, seat: int | None) -> bool:
        """Whether a seat sees the cards that move."""
        return self.face_up or self.source.is_seen_by(seat) or self.target.is_seen_by(seat)

    def tell(self, state: State, viewer: int | None) -> Told:
        """The effect `transfer`."""
        told = card_words.transfer(
            self.source, self.target, self.cards, self.place, self.under, self.at
        )
        return [told] if self.cards else []

    def marks(self, state: State, viewer: int | None) -> list[str]:
        """The cards that leave the player's hand, and the other pile."""
        piles = [p for p in (self.source, self.target) if not is_a_hand(p) or p.index != viewer]
        cards = [] if self.source in piles else [f"card:{card}" for card in self.cards]
        return [
            *cards,
            *(mark for pile in piles if pile.mark for mark in self._touched(pile, viewer)),
        ]

    def _touched(self, pile: Pile, viewer: int | None) -> list[str]:
        """Where a card is taken from a pile that is spread, that card is touched."""
        if pile is self.source and pile.lies == "spread" and not is_a_hand(pile):
            if pile.is_seen_by(viewer):
                return [pile.mark_of(card, 0) for card in self.cards]
            if self.place is not None and self.place >= 0:
                return [pile.mark_of(None, self.place)]
        elif pile.has_places and not self.under:
            return [pile.mark_of(None, self.at)]
        return [pile.mark]

    def motions(self, state: State, viewer: int | None) -> Told:
        """The cards fly from their pile, or from the seat that held them."""
        source, target = self.source, self.target
        start = f"seat:{source.index}" if is_a_hand(source) else source.mark
        is_own = is_a_hand(target) and target.index == viewer
        ends = [f"card:{card}" for card in self.cards] if is_own else [target.mark]
        if target.lies == "spread" and target.seen_by == "all" and not is_a_hand(target):
            ends = [target.mark_of(card, 0) for card in self.cards]
        elif target.has_places and not self.under:
            ends = [target.mark_of(None, self.at)]
        return [{"mark": end, "path": [start]} for end in ends if start and end and self.cards]


@attrs.frozen
class Dealt(CardStep):
    """The step that deals `size` cards from the top of a pile to each of `targets`, in turn.

    A pile `per_seat` stands for those of all the seats that are in, from the dealer's left.
    With `up_to`, a target that has cards already is dealt only until it has `size`.
    """

    source: Pile = attrs.field(converter=as_pile)
    targets: tuple[Pile, ...] = attrs.field(converter=_piles)
    size: int
    up_to: bool = attrs.field(default=False, kw_only=True)

    def apply(self, state: S) -> S:
        """The state after the deal."""
        targets, order, cards = self._places(state), self._order(state), self.source.get(state)
        if len(order) > len(cards):
            problem = f"too few to deal {self.size} to {len(targets)} seats"
            raise ValueError(f"{len(cards)} cards are {problem}")
        hands = {target: [*_cards_of(state, target)][::-1] for target in targets}
        for target, card in zip(order, cards, strict=False):
            hands[target].append(card)
        dealt = [(target, hand[::-1]) for target, hand in hands.items()]
        after = with_cards(state, [(self.source, cards[len(order) :]), *dealt])
        for row in (target for target in targets if target.has_places):
            after = with_faces(after, row, [None] * order.count(row) + [*row.faces(state)])
        return after

    def in_full(self, state: State) -> list[Transfer]:
        """A transfer for each card."""
        dealt = zip(self._order(state), self.source.get(state), strict=False)
        return [Transfer(self.source, target, [card], place=0) for target, card in dealt]

    def _places(self, state: State) -> tuple[Pile, ...]:
        match self.targets:
            case [whole] if whole.per_seat and whole.index is None:
                seats = dealing.clockwise(getattr(state, "dealer", -1) + 1, state.setup.players)
                return tuple([whole[seat] for seat in seats if seat in state.seats_in])
        return self.targets

    def _order(self, state: State) -> Sequence[Pile]:
        """The pile that each card goes to."""
        targets = self._places(state)
        held = [len(target.get(state)) for target in targets] if self.up_to else ()
        if not any(held):
            return targets * self.size
        pairs = [*zip(targets, held, strict=True)]
        return [
            target for n in range(self.size) for target, count in pairs if n + count < self.size
        ]

    def tell(self, state: State, viewer: int | None) -> Told:
        """The effect `dealt`."""
        targets = self._places(state)
        own = [p.get(state) for p in targets if p.per_seat and p.index == viewer]
        if not targets:
            return []
        is_everybody = len(targets) >= len(state.seats_in)
        is_seen = own and not any(card is UNSEEN for card in own[0])
        return [
            card_words.dealt(self.size, targets, is_everybody, viewer, own[0] if is_seen else None)
        ]


@attrs.frozen
class Shuffled(CardStep):
    """The step that has chance shuffle a pile, or that lays it in an order which chance has given.

    Of the `cards` given, those that weren't in the pile come from `OUT_OF_PLAY`. A shuffle of the
    whole pack gathers every other pile too.
    """

    pile: Pile = attrs.field(converter=as_pile)
    cards: Any = attrs.field(default=None, converter=_choice)

    @property
    def waits(self) -> bool:  # type: ignore[override]
        """Whether chance has yet to give the order."""
        return self.cards is None

    def chance(self, state: State) -> Chance | None:
        """The question for chance, unless the pile has fewer than two cards."""
        cards = _cards_of(state, self.pile)
        return Chance.shuffle(self.pile.key, cards) if len(cards) > 1 else None

    def decided(self, values: Sequence[Any]) -> "Shuffled":
        """The step with chance's answer."""
        return Shuffled(self.pile, values)

    def apply(self, state: S) -> S:
        """The state after the shuffle."""
        if len(self.cards) == len(state.setup.pack):
            state = with_values(state, {p.name: p.emptied(state) for p in state.setup.piles})
            if rows := [pile for pile in state.setup.piles if pile.has_places]:
                state = with_values(state, {row.faces_key: row.emptied(state) for row in rows})
        else:
            _parted(state, OUT_OF_PLAY, self.gathered(state), None)
            state = with_faces(state, self.pile, ()) if self.pile.has_places else state
        return self.pile.set(state, self.cards)

    def gathered(self, state: State) -> Cards:
        """The cards that come from elsewhere."""
        return dealing.without(self.cards, _cards_of(state, self.pile))

    def is_seen_by(self, seat: int | None) -> bool:
        """Whether a seat sees the new order."""
        return self.pile.is_seen_by(seat)


@attrs.frozen
class Shown(CardStep):
    """The step that shows cards where they lie, to the seats in `to` or else to everybody.

    `cards` and `place` are as for a `Transfer`.
    """

    pile: Pile = attrs.field(converter=as_pile)
    cards: Any = attrs.field(default=None, converter=_choice)
    to: tuple[int, ...] | None = attrs.field(default=None, kw_only=True, converter=as_seats)
    place: int | None = attrs.field(default=None, kw_only=True)

    def apply(self, state: S) -> S:
        """The state stays as it is, if the pile has those cards."""
        _parted(state, self.pile, self.cards, self.place)
        return state

    def in_full(self, state: State) -> list["Shown"]:
        """The same, naming its cards."""
        return [_naming_its_cards(self, state)]

    def is_seen_by(self, seat: int | None) -> bool:
        """Whether a seat sees the cards that are shown."""
        return self.to is None or seat in self.to or self.pile.is_seen_by(seat)

    def tell(self, state: State, viewer: int | None) -> Told:
        """The effect `shown`."""
        return [card_words.shown(self.pile, self.cards, self.place, self.to)] if self.cards else []

    def marks(self, state: State, viewer: int | None) -> list[str]:
        """The player's own cards, or else the pile."""
        if self.pile.has_places and self.place is not None and self.place >= 0:
            return [self.pile.mark_of(None, self.place)]
        is_own = is_a_hand(self.pile) and self.pile.index == viewer
        return (
            [f"card:{card}" for card in self.cards] if is_own else [*filter(None, [self.pile.mark])]
        )


@attrs.frozen
class Lacks(CardStep):
    """The step that makes it known that a pile, such as a hand, has none of these cards."""

    pile: Pile = attrs.field(converter=as_pile)
    cards: Cards = attrs.field(converter=_choice)

    def apply(self, state: S) -> S:
        """The state stays as it is, if that is true."""
        if not set(self.cards).isdisjoint(_cards_of(state, self.pile)):
            raise ValueError(f"the pile {self.pile!r} has a card that it is said to lack")
        return state

    def tell(self, state: State, viewer: int | None) -> Told:
        """The effect `lacks`, which has no sentence."""
        return [card_words.lacks(self.pile, self.cards)]


@attrs.frozen
class Holds(CardStep):
    """The step that makes it known that a pile, such as a hand, has at least one of these cards."""

    pile: Pile = attrs.field(converter=as_pile)
    cards: Cards = attrs.field(converter=_choice)

    def apply(self, state: S) -> S:
        """The state stays as it is, if that is true."""
        if set(self.cards).isdisjoint(_cards_of(state, self.pile)):
            raise ValueError(f"the pile {self.pile!r} has no card that it is said to hold")
        return state

    def tell(self, state: State, viewer: int | None) -> Told:
        """The effect `holds`, which has no sentence."""
        return [{**card_words.lacks(self.pile, self.cards), "type": "holds"}]


def pile_of(step: Transfer | Shown) -> Pile:
    """The pile in which a step's cards lie before it."""
    return step.pile if isinstance(step, Shown) else step.source


def _naming_its_cards(step: Choosing, state: State) -> Choosing:
    if isinstance(step.cards, tuple):
        return step
    cards = _parted(state, pile_of(step), step.cards, step.place)[0]
    return attrs.evolve(step, cards=cards, place=step.place or 0)


def _cards_of(state: State, pile: Pile) -> Cards:
    if pile not in (checked := state.setup.table(_checked_piles)):
        if pile.whole not in state.setup.piles:
            raise ValueError(f"no plugin declares the pile {pile.name!r} among its piles")
        if pile.index is None and pile.places(state) != [pile]:
            raise ValueError(f"say which of the piles {pile.name!r} is meant, as in pile[seat]")
        checked.add(pile)
    return pile.get(state)


def _checked_piles(setup: Setup) -> set[Pile]:
    return {OUT_OF_PLAY}


def _parted(
    state: State, pile: Pile, cards: Cards | int | None, place: int | None
) -> tuple[Cards, list[Any]]:
    """The cards that are meant, and the rest of their pile."""
    left = [*_cards_of(state, pile)]
    if isinstance(cards, tuple) and place is None:
        try:
            for card in cards:
                left.remove(card)
        except ValueError:
            raise ValueError(f"there is no {card} to give up in the pile {pile!r}") from None
        return cards, left
    count = len(left) if cards is None else cards if isinstance(cards, int) else len(cards)
    depth = place or 0
    if not 0 <= count <= len(left) - (depth if depth >= 0 else -depth - 1):
        raise ValueError(f"it takes a card that isn't at place {depth} of the {pile.label}")
    if depth >= 0:
        taken, left[depth : depth + count] = tuple(left[depth : depth + count]), ()
    else:
        taken = tuple([left.pop(depth) for _ in range(count)])
    if isinstance(cards, tuple) and cards != taken:
        raise ValueError(f"it takes a card that isn't at place {depth} of the {pile.label}")
    return taken, left
