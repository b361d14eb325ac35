"""Keezen: a king captures all that it passes."""

from collections.abc import Generator, Sequence

import attrs

from tablegame import Variant, hookimpl
from tablegame_keezen import Action, Walks

plugin = Variant(
    "king-sweeps",
    extends="keezen",
    title="Sweeping king",
    summary="A king captures all that it passes",
)

Actions = Sequence[Action] | None


@hookimpl(wrapper=True)
def card_actions(card: str) -> Generator[None, Actions, Actions]:
    """Whatever walk the king has, it sweeps."""
    actions = yield
    if card != "K" or actions is None:
        return actions
    return [attrs.evolve(a, sweeps=True) if isinstance(a, Walks) else a for a in actions]
