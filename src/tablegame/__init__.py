"""An engine for card and board games: immutable events, replayed into state, under plugin rules."""

import importlib as _importlib
import typing as _typing

from tablegame import cards, dealing, hooks, svg
from tablegame._accelerator import Accelerator
from tablegame._data.shapes import Effect, FeedEntry, View
from tablegame._errors import (
    PluginError,
    RecordError,
    StoreError,
    TablegameError,
    UnknownGame,
    UsageError,
    VersionConflict,
)
from tablegame._game import Game, from_header, new
from tablegame._loading import from_bytes, from_text, load, load_all
from tablegame._model.chance import Chance
from tablegame._model.events import Drawn, Ended, Event, Moved, Outcome, TakenBack
from tablegame._model.moves import Move
from tablegame._model.paragraphs import Paragraph
from tablegame._model.refusals import IllegalMove, Refusal
from tablegame._model.setup_errors import SetupError
from tablegame._model.steps import Step
from tablegame._plugins.declarations import Bot, Ruleset, Variant
from tablegame._plugins.discovery import installed
from tablegame._plugins.encoding import Encoding
from tablegame._plugins.markers import hookimpl, hookspec
from tablegame._plugins.options import option
from tablegame._plugins.setup import Setup
from tablegame._plugins.state import Memory, Remembered, State
from tablegame._words.messages import Phrase, Translator

# These load on first use, to keep `import tablegame` quick. Type checkers see only the imports, so
# they still catch a misspelt name.
if _typing.TYPE_CHECKING:
    from tablegame._analysis.analyse import analyse
    from tablegame._analysis.rows import rows
    from tablegame._analysis.verdicts import Verdict
    from tablegame._describing import schema, translator
    from tablegame._simulation.bots import choose
    from tablegame._simulation.decision import Decision
    from tablegame._simulation.report import Report
    from tablegame._simulation.simulate import simulate
    from tablegame._store.results import Change, Look, Summary
    from tablegame._store.store import Store, open_store
    from tablegame._tables.results import Table
    from tablegame._tables.tables import Tables
else:
    _LATER = {
        "analyse": "_analysis.analyse",
        "rows": "_analysis.rows",
        "Verdict": "_analysis.verdicts",
        "schema": "_describing",
        "translator": "_describing",
        "choose": "_simulation.bots",
        "Decision": "_simulation.decision",
        "Report": "_simulation.report",
        "simulate": "_simulation.simulate",
        "Change": "_store.results",
        "Look": "_store.results",
        "Summary": "_store.results",
        "Store": "_store.store",
        "open_store": "_store.store",
        "Table": "_tables.results",
        "Tables": "_tables.tables",
    }

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'tablegame' has no attribute {name!r}")
        globals()[name] = getattr(_importlib.import_module(f"tablegame.{_LATER[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATER})


__version__ = "1.2.0"

__all__ = [
    "Accelerator",
    "Bot",
    "Chance",
    "Change",
    "Decision",
    "Drawn",
    "Effect",
    "Encoding",
    "Ended",
    "Event",
    "FeedEntry",
    "Game",
    "IllegalMove",
    "Look",
    "Memory",
    "Move",
    "Moved",
    "Outcome",
    "Paragraph",
    "Phrase",
    "PluginError",
    "RecordError",
    "Refusal",
    "Remembered",
    "Report",
    "Ruleset",
    "Setup",
    "SetupError",
    "State",
    "Step",
    "Store",
    "StoreError",
    "Summary",
    "Table",
    "TablegameError",
    "Tables",
    "TakenBack",
    "Translator",
    "UnknownGame",
    "UsageError",
    "Variant",
    "Verdict",
    "VersionConflict",
    "View",
    "analyse",
    "cards",
    "choose",
    "dealing",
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
