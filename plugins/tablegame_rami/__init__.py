"""Rami, the French family rummy with seven cards.

A variant needs only the names exported here, and the hooks in `tablegame_rami.hooks`.
"""

import tablegame
from tablegame_rami import (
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
from tablegame_rami._melds import Meld
from tablegame_rami._moves import Add, Lay, Move, Pass, Swap
from tablegame_rami._notation import read_cards, read_melds
from tablegame_rami._options import Options
from tablegame_rami._state import State

__all__ = [
    "Add",
    "Lay",
    "Meld",
    "Move",
    "Options",
    "Pass",
    "State",
    "Swap",
    "hooks",
    "plugin",
    "read_cards",
    "read_melds",
]

plugin = tablegame.Ruleset(
    "rami",
    summary="The French family rummy with seven cards",
    players=range(2, 7),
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
