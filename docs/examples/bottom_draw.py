"""Rami: a draw from the stock takes its bottom card."""

from collections.abc import Generator, Sequence

import tablegame_rami as rami
from tablegame import Refusal, Variant, hookimpl

plugin = Variant(
    "bottom-draw", extends="rami", title="Bottom draw", summary="The stock is drawn from the bottom"
)

Resolved = Sequence[rami.Step] | Refusal | None


@hookimpl(wrapper=True)
def resolve_move(state: rami.State, seat: int) -> Generator[None, Resolved, Resolved]:
    """Change the step, and the state, the feed and the bots follow."""
    steps = yield
    if steps is None or isinstance(steps, Refusal):
        return steps
    bottom = [rami.Took(seat, card, "stock", place=-1) for card in state.stock[-1:]]
    return [bottom[0] if isinstance(s, rami.Took) and s.pile == "stock" else s for s in steps]
