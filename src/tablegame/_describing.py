"""What a front end asks of a table before any game is played."""

from collections.abc import Iterable
from typing import Any

from tablegame._opening import open_game
from tablegame._plugins.declarations import Declaration
from tablegame._plugins.discovery import PluginFinder
from tablegame._show.schemas import schemas
from tablegame._words.catalogues import folders_of
from tablegame._words.messages import Translator


def schema(
    name: str, *, variants: Iterable[str] = (), plugins: Iterable[object] = ()
) -> dict[str, dict[str, Any]]:
    """JSON Schemas (2020-12) for a table, under the keys `view`, `feed_entry` and `move`.

    Where a plugin declares no types, the schemas allow anything. Raises `SetupError`.
    """
    table: dict[str, Any] = {"players": None, "options": None, "position": None}
    rules = open_game(name, variants=variants, plugins=plugins, **table).rules
    with rules.hooks.blaming():
        return schemas(rules)


def translator(name: str, language: str | None, *, plugins: Iterable[object] = ()) -> Translator:
    """A `Translator` with one plugin's catalogue, to translate its summary and its options."""
    return Translator(language, folders_of([PluginFinder(plugins).find(name, Declaration).source]))
