"""Each colour begins with one pawn on its start."""

from collections.abc import Generator

from tablegame import Variant, hookimpl
from tablegame_keezen import State

plugin = Variant(
    "keezen-head-start",
    extends="keezen",
    title="Head start",
    summary="Each colour begins with a pawn on its start",
)


@hookimpl(wrapper=True)
def start() -> Generator[None, State, State]:
    """The pawn on each start is a guard."""
    state = yield
    for colour, squares in enumerate(state.pawns):
        start = state.board.start(colour)
        state = state.with_pawns(colour, [*(s for s in squares if s != start), f"{start}*"])
    return state
