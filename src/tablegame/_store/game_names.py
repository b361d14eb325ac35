"""Which game a stored game is. Its row names its variants; their plugins say which are games."""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from tablegame._model.declarations import Variant, game_name
from tablegame._model.errors import TablegameError
from tablegame._plugins.discovery import PluginFinder
from tablegame._store.database import Statement

_HAS_VARIANT = "replace(variants, ?, '') <> variants"


class GameNames:
    """A variant whose plugin is missing or broken counts as a house rule."""

    def __init__(self, plugins: Iterable[object]) -> None:
        self._finder = PluginFinder(plugins)
        self._variants: dict[str, Variant | None] = {}

    def of(self, ruleset: str, variants: Iterable[str]) -> str:
        """The name of the game that has these rules."""
        return game_name(ruleset, filter(None, map(self._variant, variants)))

    def test_for(self, name: str) -> Statement:
        """The test that a summary is of this game. A missing plugin's games are found by name."""
        own = [json.dumps(one.name) for one in self._standalone if one.extends == name]
        test = " AND NOT ".join(["ruleset = ?", *[_HAS_VARIANT] * len(own)])
        if name in self._finder and all(one.name != name for one in self._standalone):
            return test, [json.dumps(name), *own]
        return f"({test} OR {_HAS_VARIANT})", [json.dumps(name), *own, json.dumps(name)]

    @cached_property
    def _standalone(self) -> list[Variant]:
        return [one.declared for one in self._finder.survey(Variant)[0] if one.declared.standalone]

    def _variant(self, name: str) -> Variant | None:
        if name not in self._variants:
            found = None
            with suppress(TablegameError):
                found = self._finder.find(name, Variant).declared if name in self._finder else None
            self._variants[name] = found
        return self._variants[name]
