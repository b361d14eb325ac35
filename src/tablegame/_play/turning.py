"""Keeping track of which cards of a face-down row have been turned up."""

from collections.abc import Sequence
from typing import Any, TypeVar

from tablegame._model.piles import Pile
from tablegame._model.state import State, with_values

S = TypeVar("S", bound=State)


def faces_left(state: State, pile: Pile, taken: Sequence[Any], place: int | None) -> list[Any]:
    """A row's faces once some cards have gone: from a place, or else from wherever they lay."""
    cards, faces = [*pile.get(state)], [*pile.faces(state)]
    for card in taken:
        gone = cards.index(card) if place is None else place
        del cards[gone], faces[gone]
    return faces


def with_faces(state: S, pile: Pile, faces: Sequence[Any]) -> S:
    """The state in which a row shows these faces, with `None` for each card face down."""
    value: Any = tuple(faces)
    if pile.index is not None:
        value = tuple(
            value if one is pile else one.faces(state) for one in pile.whole.places(state)
        )
    return with_values(state, {pile.faces_key: value})
