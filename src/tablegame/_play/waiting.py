"""The steps that wait for players or for chance. The steps after them stay due until then."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

import attrs

from tablegame._model.chance import Chance
from tablegame._model.moves import Move
from tablegame._model.piles import Pile
from tablegame._model.state import State
from tablegame._model.steps import Step
from tablegame._play import flow_words


def _seats(seats: Iterable[int] | int) -> tuple[int, ...]:
    return (seats,) if isinstance(seats, int) else tuple(dict.fromkeys(seats))


def _items(items: Iterable[str | int] | Pile) -> tuple[str | int, ...] | Pile:
    return items if isinstance(items, Pile) else tuple(items)


@attrs.frozen
class Asked(Step):
    """The step that suspends play until each of these seats has answered a question.

    An answer is a move whose class says `answers=question`, and no other move is legal. The seats
    answer at once, or else `in_order`. An answer of the class `until` closes the question for the
    rest. Everybody sees the `text`. `about` is any public value that the answers' hooks need: they
    find this step in `state.question`.
    """

    waits: ClassVar[bool] = True

    seats: tuple[int, ...] = attrs.field(converter=_seats)
    question: str = attrs.field(validator=attrs.validators.min_len(1))
    text: str = ""
    in_order: bool = attrs.field(default=False, kw_only=True)
    until: type[Move] | None = attrs.field(default=None, kw_only=True)
    about: Any = attrs.field(default=None, kw_only=True)

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that may answer now."""
        return self.seats[:1] if self.in_order else tuple(sorted(self.seats))

    def among(self, seats: Sequence[int]) -> Self:
        """The question for only those of its seats that are among these."""
        left = [seat for seat in self.seats if seat in seats]
        return self if len(left) == len(self.seats) else attrs.evolve(self, seats=left)

    def after_answer(self, seat: int, move: Move) -> Self:
        """The question for the seats that have yet to answer."""
        is_closed = self.until is not None and isinstance(move, self.until)
        return self.among([] if is_closed else [other for other in self.seats if other != seat])


@attrs.frozen
class Answered(Step):
    """The engine takes this step when a question is closed. Follow it to act on all the answers."""

    question: str
    about: Any = None


@attrs.frozen
class Picked(Step):
    """The step in which chance picks one of the `items`, or a card of a pile.

    Follow this step to act on its `value`. Everybody is told the value, unless it is a card.
    """

    name: str
    items: Any = attrs.field(converter=_items)
    value: Any = attrs.field(default=None, kw_only=True)

    @property
    def waits(self) -> bool:  # type: ignore[override]
        """Whether chance has yet to pick."""
        return self.value is None

    def chance(self, state: State) -> Chance | None:
        """The question for chance, unless there is nothing to pick."""
        items = self.items.get(state) if isinstance(self.items, Pile) else self.items
        return Chance.pick(self.name, items) if items else None

    def decided(self, values: Sequence[Any]) -> Self:
        """The step with chance's answer."""
        return attrs.evolve(self, value=values[0])

    def tell(self, state: State, viewer: int | None) -> Sequence[Mapping[str, Any]]:
        """The effect `picked`."""
        is_secret = self.value is None or isinstance(self.items, Pile)
        is_a_card = isinstance(self.value, str) and state.setup.piles
        if is_secret or (is_a_card and self.value in state.setup.pack):
            return []
        return [flow_words.picked(self.name, self.value)]
