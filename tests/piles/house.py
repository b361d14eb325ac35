"""House rules that take the engine's card steps, made on the spot."""

import attrs

import tablegame_rami
from plugins.making import variant
from tablegame import hookimpl


@attrs.frozen
class Do(tablegame_rami.Move):
    """Written `do`."""


def with_move(moves, steps, *hooks, extends="rami", phase="deposit", **declared):
    """A table with more moves, `moves(state, seat)`, whose steps are `steps(state, seat, move)`."""

    @hookimpl
    def add_moves(state, seat):
        return moves(state, seat) if state.phase == phase else None

    @hookimpl
    def resolve_move(state, seat, move):
        is_new = type(move).__module__.partition(".")[0] not in (
            "tablegame_rami",
            "tablegame_keezen",
        )
        return steps(state, seat, move) if is_new else None

    house = variant(extends=extends, hooks=[add_moves, resolve_move, *hooks], **declared)
    return {"variants": ["house"], "plugins": [house]}


def doing(*steps, **declared):
    """A table of Rami at which the move `do` takes these steps."""
    return with_move(lambda state, seat: [Do()], lambda *_: list(steps), **declared)
