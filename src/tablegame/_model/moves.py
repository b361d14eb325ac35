"""The base of every move."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self, cast

import attrs

from tablegame._data.evolve import maker_of_many
from tablegame._data.plain import Data, fields_of, to_plain

Cards = Annotated[tuple[Any, ...], "card"]
"""The type of a move's field that has several cards. In notation each is a word: `pass 2C 9H`."""

Places = Annotated[tuple[int, ...], "place"]
"""The same for several places in a pile, counted from 0."""


@attrs.frozen
class Move:
    """The base of every move. Subclass it with `@attrs.frozen`; `str(move)` is its notation."""

    derived: ClassVar[tuple[str, ...]] = ()
    """The names of properties that `to_data` includes besides the fields."""

    answers: ClassVar[str] = ""
    """The question that it answers, as in `class Buy(Move, answers="buy")`."""

    says: ClassVar[str] = ""
    """In a game with piles, its clause: a `Phrase` of its fields, `player` and card `count`."""

    public: ClassVar[bool] = False
    """Whether everybody sees its whole notation, even where cards then move in secret."""

    def __init_subclass__(
        cls, answers: str | None = None, says: str | None = None, public: bool | None = None
    ) -> None:
        if public is not None:
            cls.public = public
        if says is not None:
            cls.says = says
        if answers is not None:
            cls.answers = answers

    def __str__(self) -> str:
        """By default the class's name in lower case, then each field: `bid 3`."""
        words, several = [type(self).__name__.lower()], fields_of_several(cast(type, type(self)))
        for field, value in zip(attrs.fields(type(self)), attrs.astuple(self), strict=True):
            words += map(str, value) if field.name in several else [str(value)]
        return " ".join(words)

    @classmethod
    def each(cls, values: Iterable[Any]) -> list[Self]:
        """A move for each value of its one field: `Play.each(hand)`. It is quicker than a loop."""
        return maker_of_many(cast(type, cls))(values)

    def to_data(self) -> Data:
        """The move's parts as JSON-ready data: its `type`, and by default each field."""
        derived = {name: to_plain(getattr(self, name)) for name in self.derived}
        return {"type": type_of(type(self)), **to_plain(self), **derived}


@lru_cache(256)
def fields_of_several(kind: Any) -> dict[str, str]:
    """Each field of a move whose type is `Cards` or `Places`, with the name for one of those."""
    try:
        types: dict[str, Any] = {name: field.type for name, field in fields_of(kind).items()}
    except Exception:  # types that only a type checker can read are neither of those
        return {}
    return {name: one.__metadata__[0] for name, one in types.items() if one in (Cards, Places)}


def type_of(kind: type[Move]) -> str:
    """The `type` in the data of a kind of move."""
    return kind.__name__.lower()
