"""Views as plain data at once."""

from functools import partial
from typing import Any

from tablegame import Setup, hooks
from tablegame_keezen._fast.masks import Lazy
from tablegame_keezen._rules.board import STARTS, is_home
from tablegame_keezen._rules.moves import Enter, Fold, Swap, Walk
from tablegame_keezen._rules.position import last_move
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State
from tablegame_keezen._show.views import gift_received


class Views:
    """What doesn't change from one view to the next is worked out once."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._settings = setup.table(Settings)
        self._has_own_scores = not setup.is_changed(hooks.scores)
        self._colours = [Lazy(partial(self._written, c), 4096) for c in range(setup.players)]

    def view(self, state: State, seat: int | None) -> dict[str, Any]:
        """As the hook gives it."""
        pawns, scores, gifts = [], [], state.gifts
        for colour, squares in enumerate(state.pawns):
            usual, guarded, at_home = self._colours[colour][squares]
            pawns.append([*guarded] if STARTS[colour] in state.entered else [*usual])
            scores.append(at_home)
        if not self._has_own_scores:
            scores = list(self._setup.ask(hooks.scores, state))
        return {
            "hand": None if seat is None else [*state.hands[seat]],
            "gave": None if seat is None else gifts[seat],
            "got": gift_received(state, seat),
            "given": [gift is not None for gift in gifts],
            "hand_sizes": [*map(len, state.hands)],
            "stock_size": len(state.stock),
            "discard": [*state.discard],
            "pawns": pawns,
            "teams": [*map(list, self._setup.teams)],
            "scores": scores,
            "phase": state.phase,
            "turn": state.turn,
            "dealer": state.dealer,
            "deal": state.deal,
            "last": _last(state),
        }

    def _written(self, colour: int, squares: tuple[str, ...]) -> tuple[list[str], list[str], int]:
        """A colour's pawns if none has just entered and if one has, and how many are home."""
        start, in_order = (
            STARTS[colour],
            sorted(squares, key=self._settings.board.lane(colour).index),
        )
        guarded = [square + "*" * (square == start) for square in in_order]
        usual = guarded if self._settings.guards_on_arrival else in_order
        return usual, guarded, sum(map(is_home, squares))


def _last(state: State) -> dict[str, Any] | None:
    if state.last is not None and type(state.last[1]) in (Walk, Enter, Swap, Fold):
        return {"seat": state.last[0], "move": str(state.last[1])}
    last = last_move(state)
    return None if last is None else {"seat": last.seat, "move": last.move}
