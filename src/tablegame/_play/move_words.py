"""The words of a move's usual notation, and what each stands for.

A field is known by its name: `card`, `suit`, `rank` and `seat` are those things. So is a name that
ends in one of them, such as `trump_suit`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_args

import attrs

from tablegame._model.moves import Move, fields_with_cards

Role = Literal["card", "suit", "rank", "seat", "other"]


class Word(NamedTuple):
    """One word of a move, with its field's role. A card of several is `in_any_order`."""

    text: str
    role: Role
    in_any_order: bool = False


@lru_cache(256)
def roles_of(kind: Any) -> dict[str, Role]:
    """The role of each field of a class of move."""
    several = fields_with_cards(kind)
    return {f.name: "card" if f.name in several else role_of(f.name) for f in attrs.fields(kind)}


def role_of(name: str) -> Role:
    """What a field of this name holds."""
    last: Any = name.rpartition("_")[2]
    return last if last in get_args(Role) else "other"


def has_usual_notation(kind: type[Move]) -> bool:
    """Whether a class of move leaves its notation to the engine."""
    return kind.__str__ is Move.__str__


def words_of(move: Move) -> Iterator[Word]:
    """The words that follow a move's verb. An empty field has none."""
    kind: Any = type(move)
    for name, role in roles_of(kind).items():
        if name in fields_with_cards(kind):
            yield from (Word(str(card), role, True) for card in getattr(move, name))
        elif text := str(getattr(move, name)):
            yield Word(text, role)


def words_in(kind: Any, texts: Sequence[str]) -> list[Word] | None:
    """The same from the notation alone, or `None` if it is too long. The last may be missing."""
    roles, several, words = roles_of(kind), fields_with_cards(kind), list[Word]()
    spare = len(texts) - len(roles)
    for name, role in roles.items():
        count, spare = (max(0, spare + 1), 0) if name in several else (1, spare)
        words += [Word(text, role, name in several) for text in texts[len(words) :][:count]]
    return words if len(words) == len(texts) else None
