"""The scripts and styles of the board and the replay, and the words that they use."""

import re
from functools import cache
from importlib import resources

from tablegame._model.catalogues import ENGINE, translations

_SAID = re.compile(r'\bsay\(\s*"([^"]+)"')


@cache
def files(package: str) -> dict[str, str]:
    """The text of each file in a package's folder `static`, by name."""
    return {f.name: f.read_text("utf-8") for f in (resources.files(package) / "static").iterdir()}


def messages_in(script: str) -> list[str]:
    """What a script says."""
    return _SAID.findall(script)


def words_for(script: str) -> dict[str, dict[str, str]]:
    """For each language but English, the translations that a script needs."""
    said = messages_in(script)
    catalogues = {language: translations((ENGINE,), language) for language in ("fr", "nl")}
    return {key: {m: local[m] for m in said if m in local} for key, local in catalogues.items()}
