"""Keezen, the Dutch race game for partnerships, played with cards instead of dice.

A variant needs only the names exported here, and the hooks in `tablegame_keezen.hooks`.
"""

import typing as _typing

import tablegame
from tablegame_keezen import hooks
from tablegame_keezen._bots import encoding, heuristics, imagination, prospects
from tablegame_keezen._rules import (
    deals,
    listing,
    notation,
    paths,
    position,
    resolve,
    scoring,
    turns,
)
from tablegame_keezen._rules.actions import Action, Enters, Splits, Swaps, Walks
from tablegame_keezen._rules.board import Board, is_home, lane
from tablegame_keezen._rules.moves import Discard, Enter, Fold, Give, Leg, Move, Swap, Walk
from tablegame_keezen._rules.options import Options
from tablegame_keezen._rules.state import State
from tablegame_keezen._rules.steps import (
    Captured,
    Discarded,
    Entered,
    Folded,
    Gave,
    Played,
    Step,
    Swapped,
    TurnEnded,
    Walked,
)
from tablegame_keezen._show import effects, narration, picture, shapes, staging, text, views
from tablegame_keezen._show.shapes import Effect, View

__all__ = [
    "Action",
    "Board",
    "Captured",
    "Discard",
    "Discarded",
    "Effect",
    "Enter",
    "Entered",
    "Enters",
    "Fold",
    "Folded",
    "Gave",
    "Give",
    "Leg",
    "Move",
    "Options",
    "Played",
    "Splits",
    "State",
    "Step",
    "Swap",
    "Swapped",
    "Swaps",
    "TurnEnded",
    "View",
    "Walk",
    "Walked",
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
    position=position.Position,
    seats_key="hands",
    view=shapes.Shown,
    moves=(Give, Enter, Walk, Swap, Fold),
    effects=_typing.get_args(Effect),
    hooks=hooks,
    parts=(
        *(deals, turns, paths, resolve, listing, notation, scoring, position),
        *(views, effects, narration, text, picture, staging),
        *(heuristics, prospects, imagination, encoding),
    ),
    trusted=True,
    accelerator="tablegame_keezen._fast",
)
