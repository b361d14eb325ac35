"""Gettext catalogues. Each is a file such as `locale/fr.po`, beside the code that it translates."""

import os
from collections.abc import Iterable
from functools import cache

from tablegame._words.wording import printable

ENGINE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")


def folders_of(sources: Iterable[object]) -> tuple[str, ...]:
    """Where the catalogues of these modules are, and last the engine's."""
    files = [file for source in sources if isinstance(file := getattr(source, "__file__", 0), str)]
    beside = [os.path.join(os.path.dirname(os.path.abspath(file)), "locale") for file in files]
    return tuple(dict.fromkeys([*beside, ENGINE]))


@cache
def translations(folders: tuple[str, ...], language: str) -> dict[str, str]:
    """Each English message that the folders translate. The first folder's translation wins."""
    found: dict[str, str] = {}
    for path in (path for folder in reversed(folders) for path in catalogues_in(folder, language)):
        try:
            found |= entries_in(path)
        except ValueError as error:
            import logging

            logging.getLogger("tablegame").warning("%s; its messages stay in English", error)
    return found


def catalogues_in(folder: str, language: str) -> list[str]:
    """A language's catalogues. Regional files like `fr_FR.po` come first, so that `fr.po` wins."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    own = [name for name in names if name.endswith(".po") and language_in(name[:-3]) == language]
    return [os.path.join(folder, name) for name in sorted(own, key=lambda name: (-len(name), name))]


def language_in(tag: str) -> str:
    """The language of a tag such as `fr-BE` or `nl_NL`."""
    return tag.replace("_", "-").partition("-")[0].lower()


@cache
def entries_in(path: str) -> dict[str, str]:
    """A catalogue's finished translations, other than plurals. Raises `ValueError`."""
    import polib  # only readers of another language wait for it

    try:
        entries = polib.pofile(path).translated_entries()
    except (OSError, ValueError, LookupError) as error:
        raise ValueError(printable(f"the catalogue {path} can't be read: {error}")) from error
    return {e.msgid: e.msgstr for e in entries if not (e.msgctxt or e.msgid_plural)}
