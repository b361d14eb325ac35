"""However a plugin writes its types, its schema says the same."""

from __future__ import annotations

from typing import Annotated, NewType, NotRequired, Required, TypedDict, TypeVar

import pytest
import typing_extensions as newer

from tablegame._data.json_schema import schema_of

T = TypeVar("T")
Seat = NewType("Seat", int)
Hand = newer.TypeAliasType("Hand", list[str])  # as the statement `type` makes one
Many = newer.TypeAliasType("Many", list[T], type_params=(T,))


class Postponed(TypedDict):
    seat: int
    hand: NotRequired[list[str]]


class Partial(TypedDict, total=False):
    seat: Required[Seat]
    hand: Hand


class Extended(newer.TypedDict):
    seat: newer.ReadOnly[int]
    hand: Annotated[newer.NotRequired[Many[str]], "cards"]


@pytest.mark.parametrize("kind", [Postponed, Partial, Extended])
def test_each_spelling_gives_the_same_schema(kind):
    hand = {"type": "array", "items": {"type": "string"}}
    assert schema_of(kind)["properties"] == {"seat": {"type": "integer"}, "hand": hand}
    assert schema_of(kind)["required"] == ["seat"]
