"""A view, built up from what a set-up declares to be seen."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tablegame._data.plain import SCALARS, values_of
from tablegame._model.state import State

View = Callable[[State, int | None], Mapping[str, Any]]

_USUAL = SCALARS | {tuple}


def view_by_declaration(shown: Sequence[str], own: View | None) -> View:
    """A view has the piles' keys, and the ruleset's `own` view or else its `shown` fields."""
    fields = [name for name in shown if name != "scores"]

    def view(state: State, seat: int | None) -> Mapping[str, Any]:
        seen: dict[str, Any] = {}
        for pile in state.setup.piles:
            seen |= pile.view(state, seat)
        if own is not None:
            seen.update(own(state, seat))
            return seen
        for name in fields:
            seen[name] = value = getattr(state, name)
            if type(value) not in _USUAL and hasattr(value, "__attrs_attrs__"):
                seen[name] = values_of(value)
        if len(fields) < len(shown):
            seen["scores"] = state.setup.caller("scores")(state)
        return seen

    return view
