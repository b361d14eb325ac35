"""Why a game can't start, in the reader's language."""

from collections.abc import Iterable
from typing import Any

from tablegame._errors import PluginError, TablegameError
from tablegame._words.catalogues import ENGINE
from tablegame._words.messages import Phrase, Translator
from tablegame._words.wording import Worded, printable


class SetupError(TablegameError):
    """A game can't start: a bad name, player count, option or position.

    Give a `Phrase` and its facts for a message that catalogues can translate:
    `SetupError(Phrase("this rule is for {most} players at most"), most=5)`.
    """

    _folders: tuple[str, ...] = (ENGINE,)
    _message: tuple[str, dict[str, Any]] | None = None

    def __init__(self, *args: object, **facts: Any) -> None:
        if args and isinstance(args[0], Phrase):
            self._message = args[0], facts
        elif args and isinstance(args[0], Worded):
            self._message = args[0].template, args[0].facts
        super().__init__(*([self.translate(None)] if self._message else args))

    def translate(self, language: str | None) -> str:
        """The message for a player who reads `"en"`, `"fr"` or `"nl"`."""
        template, facts = self._message or (str(self), {})
        return printable(Translator(language, self._folders)(template, **facts))


class Conflict(SetupError, PluginError):
    """Two variants can't be played together. Some conflicts show only when a move meets them."""


def conflict(variants: Iterable[str], subject: str) -> Conflict:
    """The error for variants that replace the same thing."""
    names = list(map(repr, sorted(variants)))
    problem = Phrase("the variants {names:and} conflict: each replaces {subject}")
    return Conflict(problem, names=names, subject=subject)
