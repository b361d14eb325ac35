"""An engine for card and board games: immutable events, replayed into state, under plugin rules."""

from tablegame import cards, svg
from tablegame._model.chance import Chance
from tablegame._model.errors import (
    IllegalMove,
    PluginError,
    RecordError,
    SetupError,
    StoreError,
    TablegameError,
    UnknownGame,
    UsageError,
    VersionConflict,
)
from tablegame._model.events import Drawn, Ended, Event, Move, Moved, Outcome, Refusal
from tablegame._plugins.declarations import Bot, Ruleset, Variant
from tablegame._plugins.encoding import Encoding
from tablegame._plugins.markers import hookimpl, hookspec
from tablegame._plugins.options import option
from tablegame._plugins.setup import Setup
from tablegame._plugins.state import Memory, State
from tablegame._records.game import Game, from_bytes, from_header, from_text, load, new
from tablegame._simulation.bots import choose
from tablegame._simulation.decision import Decision
from tablegame._simulation.report import Report
from tablegame._simulation.simulate import simulate
from tablegame._store.store import Store, open_store

__version__ = "1.0.0"

__all__ = [
    "Bot",
    "Chance",
    "Decision",
    "Drawn",
    "Encoding",
    "Ended",
    "Event",
    "Game",
    "IllegalMove",
    "Memory",
    "Move",
    "Moved",
    "Outcome",
    "PluginError",
    "RecordError",
    "Refusal",
    "Report",
    "Ruleset",
    "Setup",
    "SetupError",
    "State",
    "Store",
    "StoreError",
    "TablegameError",
    "UnknownGame",
    "UsageError",
    "Variant",
    "VersionConflict",
    "cards",
    "choose",
    "from_bytes",
    "from_header",
    "from_text",
    "hookimpl",
    "hookspec",
    "load",
    "new",
    "open_store",
    "option",
    "simulate",
    "svg",
]
