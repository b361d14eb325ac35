"""The places in which cards lie, and who sees them there."""

import copy
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import Any, Literal, Self, TypeVar

from tablegame._data.lazy import lazy
from tablegame._model.setup import Setup
from tablegame._model.state import State, with_values
from tablegame._model.unseen import UNSEEN, Peeked, face_down, partly_face_down

S = TypeVar("S", bound=State)
Cards = tuple[Any, ...]


class Pile:
    """A place in which cards lie. Declare it in the `piles` of a ruleset or a variant.

    Everybody sees how many cards it has. The cards themselves are `seen_by` `"nobody"`, by `"all"`,
    or by their `"owner"`. With `per_seat` each seat has one such pile, which is `pile[seat]`.
    `label` is what players call it, such as `"second discard"`. In a picture it `lies` `"stacked"`
    or `"spread"`. By default only a pile that its owner alone sees is spread. A pile that lies
    `"aside"` isn't drawn: it is for cards on their way from one seat to another. A seat's pile that
    lies `"in front"` of it is in the middle of the table, as its card of a trick is.

    A pile that nobody sees and that lies spread is a row, and a card that is put there `face_up`
    stays so. Any pile that is spread may be drawn in so many `columns`.

    A pile lies top first, except that one which only its owner sees is sorted as the pack is. It is
    kept in the state's field of the same name, or else by the engine. A ruleset that keeps cards in
    another form overrides `get`, `set` and what else it needs.
    """

    index: int | None = None
    """The number in `pile[number]`, or `None` for the pile as it was declared."""

    UNSEEN: Any = UNSEEN
    """What `sealed` gives for a card that can't be seen."""

    __iter__ = None

    def __init__(
        self,
        name: str,
        *,
        per_seat: bool = False,
        seen_by: Literal["nobody", "owner", "all"] = "nobody",
        label: str = "",
        lies: Literal["stacked", "spread", "in front", "aside"] | None = None,
        columns: int | None = None,
    ) -> None:
        if not (name.isidentifier() and name.isascii() and name.islower()):
            raise ValueError(f"a pile's name is one word in lower case, not {name!r}")
        if seen_by not in ("nobody", "owner", "all"):
            raise ValueError(f"seen_by is 'nobody', 'owner' or 'all', not {seen_by!r}")
        if seen_by == "owner" and not per_seat:
            raise ValueError("only a pile with per_seat=True has an owner")
        if lies not in (None, "stacked", "spread", "in front", "aside"):
            raise ValueError(
                f"a pile lies 'in front', 'aside', 'stacked' or 'spread', not {lies!r}"
            )
        if lies == "in front" and not per_seat:
            raise ValueError("only a pile with per_seat=True lies in front of a seat")
        if columns is not None and (columns < 1 or lies != "spread"):
            raise ValueError("only a pile that lies spread has columns, and at least one")
        self.columns = columns
        self.has_places = lies == "spread" and seen_by == "nobody"
        """Whether it is a row, whose cards are known by their places."""
        self.lies = lies or ("spread" if seen_by == "owner" else "stacked")
        self.name, self.per_seat, self.seen_by = name, per_seat, seen_by
        usual = name.removesuffix("s") if per_seat and self.has_places else name
        self.label = label or usual.replace("_", " ")
        self.is_sorted = seen_by == "owner"  # the order of arrival would betray a draw
        self.whole = self
        self._places: dict[int, Self] = {}

    def __getitem__(self, index: int) -> Self:
        if (place := self._places.get(index)) is None:
            is_several = self.per_seat or type(self).places is not Pile.places
            if self.index is not None or not is_several or index < 0:
                raise ValueError(f"there is no pile {self!r}[{index!r}]")
            place = copy.copy(self)
            place.index, place._places = index, {}  # noqa: SLF001
            place = self._places.setdefault(index, place)
        return place

    def __repr__(self) -> str:
        return self.name if self.index is None else f"{self.name}[{self.index}]"

    @lazy
    def singular(self) -> str:
        """What one of several is called in views and marks: `hand` for `hands`."""
        if not self.per_seat:
            return self.name
        return self.label if self.name == f"{self.label}es" else self.name.removesuffix("s")

    @property
    def key(self) -> str:
        """Its name in a record: `stock`, or `hand-1` for one of several."""
        return self.name if self.index is None else f"{self.singular}-{self.index}"

    @property
    def mark(self) -> str:
        """Its mark in a picture, if it is drawn."""
        return "" if self.lies == "aside" else f"pile:{self.key}"

    def mark_of(self, card: Any, place: int) -> str:
        """The mark of one card of a pile that is spread. In a row, it goes by the card's place."""
        return (
            f"{self.mark}-at{place}" if card is None or self.has_places else f"{self.mark}-{card}"
        )

    def is_seen_by(self, seat: int | None) -> bool:
        """Whether a seat sees these cards. `None` is a spectator."""
        is_own = self.seen_by == "owner" and seat is not None and seat == self.index
        return is_own or self.seen_by == "all"

    def places(self, state: State) -> Sequence["Pile"]:
        """The pile of each seat, or else just this pile."""
        return [*map(self.__getitem__, range(state.setup.players))] if self.per_seat else [self]

    def get(self, state: State) -> Cards:
        """Its cards. For a pile `per_seat` that is given no seat, each seat's cards."""
        name = self.name
        cards: Cards = getattr(state, name, None) or state.memory.get(name) or self.stored(state)
        return cards if self.index is None else cards[self.index]

    def faces(self, state: State) -> Cards:
        """For a row: each card that lies face up, and `None` for each that doesn't."""
        cards, noted = self.get(state), state.memory.get(self.faces_key)
        if not isinstance(noted, tuple):
            return (None,) * len(cards)
        # A card counts only if it still lies there, so that no other change can turn one up.
        pairs = zip(
            cards,
            chain(noted if self.index is None else noted[self.index], repeat(None)),
            strict=False,
        )
        return tuple(
            face if UNSEEN is not card and UNSEEN is not face and face == card else None
            for card, face in pairs
        )

    @property
    def faces_key(self) -> str:
        """The key of a row's faces, in a view and in a position."""
        return f"{self.singular}_faces"

    def set(self, state: S, cards: Iterable[Any]) -> S:
        """A copy of the state with these cards here. Rules move cards with `Transfer` instead."""
        return _with_plain_piles(state, [(self, cards)])

    def stored(self, state: State) -> Any:
        """The value in which the state keeps the whole pile."""
        if (value := getattr(state, self.name, None)) is None:
            return state.memory.get(self.name) or self.emptied(state)
        return value

    def emptied(self, state: State) -> Any:
        """That value with no cards."""
        return ((),) * state.setup.players if self.per_seat else ()

    def sealed(self, state: State, seat: int | None) -> Any:
        """That value as a seat sees it: each card that it can't see raises when it is looked at."""
        value = self.stored(state)
        if self.has_places and self.faces_key in state.memory:
            rows = [partly_face_down(place.faces(state)) for place in self.places(state)]
            return tuple(rows) if self.per_seat else rows[0]
        if not self.per_seat:
            return face_down(len(value))
        several = [*map(face_down, map(len, value))]
        if seat is not None and self.seen_by == "owner":
            several[seat] = value[seat]
        return tuple(several)

    def view(self, state: State, seat: int | None) -> dict[str, Any]:
        """Its keys in a seat's view."""
        value = self.stored(state)
        if self.seen_by == "all":
            return {self.name: value}
        size = [*map(len, value)] if self.per_seat else len(value)
        if self.seen_by == "owner":
            return {self.singular: None if seat is None else value[seat], self._size_key: size}
        if self.has_places:
            return {self._size_key: size, self.faces_key: all_faces(self, state)}
        return {self._size_key: size}

    @lazy
    def _size_key(self) -> str:
        return f"{self.singular}_sizes" if self.per_seat else f"{self.name}_size"


class _OutOfPlay(Pile):
    def __init__(self) -> None:
        super().__init__("out_of_play")
        self.is_sorted = True

    @property
    def mark(self) -> str:
        return ""

    def get(self, state: State) -> Cards:
        left = Counter(state.setup.pack)
        left.subtract(cards_in_play(state))
        return tuple(left.elements())

    def set(self, state: S, cards: Iterable[Any]) -> S:
        return state


OUT_OF_PLAY: Pile = _OutOfPlay()
"""The pile of the cards that are in no other. Every game has it, and nobody sees it."""


def all_faces(row: Pile, state: State) -> Cards:
    """The faces of a row, or of each seat's."""
    return (
        tuple(one.faces(state) for one in row.places(state)) if row.per_seat else row.faces(state)
    )


def with_cards(state: S, piles: Iterable[tuple[Pile, Iterable[Any]]]) -> S:
    """`set` for several piles, with as few copies of the state as can be."""
    plain = []
    for pile, cards in piles:
        if type(pile).set is Pile.set:
            plain.append((pile, cards))
        else:
            state = pile.set(state, cards)
    return _with_plain_piles(state, plain) if plain else state


def _with_plain_piles(state: S, piles: Iterable[tuple[Pile, Iterable[Any]]]) -> S:
    values: dict[str, Any] = {}
    for pile, cards in piles:
        value = _in_pack_order(state.setup, cards) if pile.is_sorted else tuple(cards)
        if pile.index is not None:
            several = [*(values.get(pile.name) or pile.stored(state))]
            several[pile.index] = value
            value = tuple(several)
        values[pile.name] = value
    return with_values(state, values)


def places_of(state: State) -> list[Pile]:
    """Every declared pile, with each seat's pile apart."""
    return [place for pile in state.setup.piles for place in pile.places(state)]


def cards_in_play(state: State) -> list[Any]:
    """The cards of all the declared piles."""
    cards: list[Any] = []
    for pile in state.setup.piles:
        if pile.per_seat and type(pile) is Pile:
            cards += chain.from_iterable(pile.stored(state))
        else:
            for place in pile.places(state):
                cards += place.get(state)
    return cards


def _in_pack_order(setup: Setup, cards: Iterable[Any]) -> Cards:
    """Cards sorted as the pack is. Raises `ValueError` for one that the pack lacks."""
    cards = tuple(cards)
    try:
        return tuple(sorted(cards, key=setup.table(pack_order).__getitem__))
    except KeyError as error:
        raise ValueError(f"the pack has no card {str(error.args[0])[:20]!r}") from None
    except Peeked:
        return cards


def pack_order(setup: Setup) -> dict[Any, int]:
    """Each card's place among the different cards of the pack."""
    return {card: place for place, card in enumerate(dict.fromkeys(setup.pack))}
