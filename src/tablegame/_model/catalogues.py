"""Gettext catalogues. Each is a file such as `locale/fr.po`, beside the code that it translates."""

import os
from collections.abc import Iterable
from functools import cache

from tablegame._model.errors import PluginError
from tablegame._model.wording import printable

ENGINE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")


def folders_of(sources: Iterable[object]) -> tuple[str, ...]:
    """Where the catalogues of these modules are, and last the engine's."""
    files = [file for source in sources if isinstance(file := getattr(source, "__file__", 0), str)]
    beside = [os.path.join(os.path.dirname(os.path.abspath(file)), "locale") for file in files]
    return tuple(dict.fromkeys([*beside, ENGINE]))


@cache
def translations(folders: tuple[str, ...], language: str) -> dict[str, str]:
    """Each English message that the folders translate. An earlier folder has the last word."""
    paths = [os.path.join(folder, f"{language}.po") for folder in reversed(folders)]
    return {english: local for path in paths for english, local in entries_in(path).items()}


@cache
def entries_in(path: str) -> dict[str, str]:
    """The finished translations in a catalogue: none if there is no such file."""
    if not os.path.isfile(path):
        return {}
    import polib  # only readers of another language wait for it

    try:
        return {entry.msgid: entry.msgstr for entry in polib.pofile(path).translated_entries()}
    except (OSError, ValueError, LookupError) as error:
        raise PluginError(printable(f"the catalogue {path} can't be read: {error}")) from error
