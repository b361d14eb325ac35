"""A game in numbers, as learning agents need it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import attrs

from tablegame._model.moves import Move


@attrs.frozen(kw_only=True)
class Encoding:
    """How a ruleset turns views and moves into numbers.

    Attributes:
        observe: Takes a view, and returns numbers from 0 to 1, always the same count of them.
        actions: A key for each action, in the order of the action space.
        action: Takes a view and a legal move, and returns the move's key, or `None` if it has none.
        spare: How many actions to add for the legal moves that have no key of their own.
    """

    observe: Callable[[Mapping[str, Any]], Sequence[float]]
    actions: Sequence[Hashable]
    action: Callable[[Mapping[str, Any], Move], Hashable]
    spare: int = 64
