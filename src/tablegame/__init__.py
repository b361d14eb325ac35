"""An engine for card and board games: immutable events, replayed into state, under plugin rules."""

import importlib as _importlib
import typing as _typing

from tablegame import cards, dealing, felt, hooks, svg
from tablegame._core.accelerator import Accelerator
from tablegame._data.shapes import Effect, FeedEntry, View
from tablegame._game import Game, new
from tablegame._loading import from_bytes, from_header, from_text, load, load_all
from tablegame._model.chance import Chance
from tablegame._model.declarations import Bot, Ruleset, Variant
from tablegame._model.encoding import Encoding
from tablegame._model.errors import (
    PluginError,
    RecordError,
    SetupError,
    StoreError,
    TablegameError,
    UnknownGame,
    UsageError,
    VersionConflict,
)
from tablegame._model.events import Drawn, Ended, Event, Moved, Outcome, TakenBack
from tablegame._model.labels import Label
from tablegame._model.moves import Cards, Move, Places
from tablegame._model.options import option
from tablegame._model.paragraphs import Paragraph
from tablegame._model.piles import OUT_OF_PLAY, Pile
from tablegame._model.refusals import IllegalMove, Refusal
from tablegame._model.setup import Setup
from tablegame._model.state import OUT, Memory, State
from tablegame._model.steps import Step
from tablegame._play.card_game import CardGame
from tablegame._play.card_rounds import DroppedOut
from tablegame._play.card_state import HANDS, STOCK, CardState
from tablegame._play.card_steps import Dealt, Holds, Lacks, Shown, Shuffled, Transfer
from tablegame._play.flow_steps import (
    TOTALS,
    GameBegan,
    GameEnded,
    Left,
    PlayGoesOn,
    RoundBegan,
    RoundEnded,
    Scored,
    TurnEnded,
    TurnPassed,
)
from tablegame._play.steps import Remembered
from tablegame._play.table_steps import Drew, Gathered, TurnedUp
from tablegame._play.waiting import Answered, Asked, Picked
from tablegame._plugins.discovery import installed, translator
from tablegame._plugins.markers import hookimpl, hookspec
from tablegame._words.messages import Phrase, Translator

# These load on first use, to keep `import tablegame` quick. Type checkers see only the imports, so
# they still catch a misspelt name.
if _typing.TYPE_CHECKING:
    from tablegame._bots.decision import Decision
    from tablegame._bots.players import choose
    from tablegame._show.schemas import schema
    from tablegame._store.results import Change, Look, Summary
    from tablegame._store.store import Store
    from tablegame._studies.analysis.advising import advise
    from tablegame._studies.analysis.analyse import analyse
    from tablegame._studies.analysis.verdicts import Advice, Verdict
    from tablegame._studies.comparison.compare import compare
    from tablegame._studies.comparison.differences import Comparison, Difference
    from tablegame._studies.report import Report
    from tablegame._studies.rows import rows
    from tablegame._studies.simulate import simulate
    from tablegame._tables.results import Snapshot, Table
    from tablegame._tables.storage import open_store
    from tablegame._tables.tables import Tables
else:
    _LAZY = {
        "choose": "_bots.players",
        "Decision": "_bots.decision",
        "schema": "_show.schemas",
        **dict.fromkeys(["Change", "Look", "Summary"], "_store.results"),
        "Store": "_store.store",
        "analyse": "_studies.analysis.analyse",
        "advise": "_studies.analysis.advising",
        **dict.fromkeys(["Advice", "Verdict"], "_studies.analysis.verdicts"),
        "compare": "_studies.comparison.compare",
        **dict.fromkeys(["Comparison", "Difference"], "_studies.comparison.differences"),
        "Report": "_studies.report",
        "rows": "_studies.rows",
        "simulate": "_studies.simulate",
        **dict.fromkeys(["Snapshot", "Table"], "_tables.results"),
        "open_store": "_tables.storage",
        "Tables": "_tables.tables",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'tablegame' has no attribute {name!r}")
        globals()[name] = getattr(_importlib.import_module(f"tablegame.{_LAZY[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})


__version__ = "2.0.0"

__all__ = [
    "HANDS",
    "OUT",
    "OUT_OF_PLAY",
    "STOCK",
    "TOTALS",
    "Accelerator",
    "Advice",
    "Answered",
    "Asked",
    "Bot",
    "CardGame",
    "CardState",
    "Cards",
    "Chance",
    "Change",
    "Comparison",
    "Dealt",
    "Decision",
    "Difference",
    "Drawn",
    "Drew",
    "DroppedOut",
    "Effect",
    "Encoding",
    "Ended",
    "Event",
    "FeedEntry",
    "Game",
    "GameBegan",
    "GameEnded",
    "Gathered",
    "Holds",
    "IllegalMove",
    "Label",
    "Lacks",
    "Left",
    "Look",
    "Memory",
    "Move",
    "Moved",
    "Outcome",
    "Paragraph",
    "Phrase",
    "Picked",
    "Pile",
    "Places",
    "PlayGoesOn",
    "PluginError",
    "RecordError",
    "Refusal",
    "Remembered",
    "Report",
    "RoundBegan",
    "RoundEnded",
    "Ruleset",
    "Scored",
    "Setup",
    "SetupError",
    "Shown",
    "Shuffled",
    "Snapshot",
    "State",
    "Step",
    "Store",
    "StoreError",
    "Summary",
    "Table",
    "TablegameError",
    "Tables",
    "TakenBack",
    "Transfer",
    "Translator",
    "TurnEnded",
    "TurnPassed",
    "TurnedUp",
    "UnknownGame",
    "UsageError",
    "Variant",
    "Verdict",
    "VersionConflict",
    "View",
    "advise",
    "analyse",
    "cards",
    "choose",
    "compare",
    "dealing",
    "felt",
    "from_bytes",
    "from_header",
    "from_text",
    "hookimpl",
    "hooks",
    "hookspec",
    "installed",
    "load",
    "load_all",
    "new",
    "open_store",
    "option",
    "rows",
    "schema",
    "simulate",
    "svg",
    "translator",
]
