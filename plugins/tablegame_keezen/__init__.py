"""Keezen, the Dutch race game for partnerships, played with cards instead of dice.

A variant needs only the names exported here, and the hooks in `tablegame_keezen.hooks`.
"""

import tablegame
from tablegame_keezen import (
    _deals,
    _encoding,
    _heuristics,
    _imagination,
    _notation,
    _picture,
    _position,
    _refusals,
    _scoring,
    _turns,
    _views,
    hooks,
)
from tablegame_keezen._actions import Action, Enters, Splits, Swaps, Walks
from tablegame_keezen._board import is_home, lane
from tablegame_keezen._moves import Enter, Fold, Give, Leg, Move, Swap, Walk
from tablegame_keezen._options import Options
from tablegame_keezen._state import State

__all__ = [
    "Action",
    "Enter",
    "Enters",
    "Fold",
    "Give",
    "Leg",
    "Move",
    "Options",
    "Splits",
    "State",
    "Swap",
    "Swaps",
    "Walk",
    "Walks",
    "hooks",
    "is_home",
    "lane",
    "plugin",
]

plugin = tablegame.Ruleset(
    "keezen",
    summary="The Dutch race game for partnerships, played with cards",
    players=(4, 6, 8),
    options=Options,
    state=State,
    position=_position.Position,
    seats_key="hands",
    hooks=hooks,
    parts=(
        *(_deals, _turns, _refusals, _notation, _scoring, _position),
        *(_views, _picture, _heuristics, _imagination, _encoding),
    ),
    trusted=True,
)
