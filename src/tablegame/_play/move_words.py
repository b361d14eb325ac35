"""The words of a move's usual notation, and what each stands for.

A field is known by its name: `card`, `suit`, `rank`, `seat`, `place` and `pile` are those things.
So is a name that ends in one of them, such as `trump_suit`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_args

import attrs

from tablegame._model.moves import Move, fields_of_several

Role = Literal["card", "suit", "rank", "seat", "place", "pile", "other"]


class Word(NamedTuple):
    """One word of a move, with its field and that field's role."""

    text: str
    role: Role
    field: str = ""


@lru_cache(256)
def roles_of(kind: Any) -> dict[str, Role]:
    """The role of each field of a class of move."""
    several = fields_of_several(kind)
    return {
        field.name: role_of(several.get(field.name, field.name)) for field in attrs.fields(kind)
    }


def role_of(name: str) -> Role:
    """What a field of this name holds."""
    last: Any = name.rpartition("_")[2]
    return last if last in get_args(Role) else "other"


def has_usual_notation(kind: type[Move]) -> bool:
    """Whether a class of move leaves its notation to the engine."""
    return kind.__str__ is Move.__str__


def is_public(move: Move) -> bool:
    """Whether a move's class says so, which no field can, or has only seats for fields."""
    kind: Any = type(move)
    return kind.public is True or {*roles_of(kind).values()} == {"seat"}


def clause_of(kind: type[Move]) -> str:
    """What a class of move `says`. A field of that name doesn't count."""
    return kind.says if isinstance(kind.says, str) else ""


def words_of(move: Move) -> Iterator[Word]:
    """The words that follow a move's verb. A field that is empty or `None` has none."""
    kind: Any = type(move)
    for name, role in roles_of(kind).items():
        value = getattr(move, name)
        for text in map(str, value if name in fields_of_several(kind) else [value]):
            if text and value is not None:
                yield Word(text, role, name)


def words_in(kind: Any, texts: Sequence[str]) -> list[Word] | None:
    """The same from the notation alone, or `None` if it is too long. The last may be missing."""
    roles, words = roles_of(kind), list[Word]()
    spare = len(texts) - len(roles)
    for name, role in roles.items():
        count, spare = (max(0, spare + 1), 0) if name in fields_of_several(kind) else (1, spare)
        words += [Word(text, role, name) for text in texts[len(words) :][:count]]
    return words if len(words) == len(texts) else None


def move_of(kind: Any, words: Sequence[Word], pack: Sequence[Any]) -> Move:
    """The move that has these words. Raises `TypeError` if a field has none."""
    cards, values = {str(card): card for card in pack}, dict[str, Any]()
    for text, role, field in words:
        value = (
            cards[text]
            if role == "card"
            else int(text)
            if role != "rank" and text.isdecimal()
            else text
        )
        values[field] = (
            (*values.get(field, ()), value) if field in fields_of_several(kind) else value
        )
    move: Move = kind(**values)
    return move
