"""The scripts and styles of the board and the replay, and the words that they use."""

import base64
import hashlib
import re
from collections.abc import Mapping
from functools import cache
from importlib import resources

from tablegame._words.catalogues import ENGINE, translations

_OURS = re.compile(r"[a-z-]+\.(html|css|js)")  # and not what a system or an editor has left there
_SAID = re.compile(r'\bsay\(\s*"([^"]+)"')
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w.-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|const|class) (\w+))", re.MULTILINE)
_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-{sha}'">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
{body}
<script type="module">{script}</script>
</body>
</html>
"""


def page(title: str, style: str, body: str, script: str = "", language: str = "en") -> str:
    """A self-contained page, from parts in HTML. It fetches nothing, and runs only its `script`."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    parts = {"title": title, "style": style, "body": body, "script": script}
    return _PAGE.format(language=language, sha=digest, **parts)


@cache
def files(package: str) -> dict[str, str]:
    """The text of each file in a package's folder `static`, by name."""
    found = (resources.files(package) / "static").iterdir()
    return {file.name: file.read_text("utf-8") for file in found if _OURS.fullmatch(file.name)}


def bundle(scripts: Mapping[str, str], main: str) -> str:
    """One script that puts the exports of `main`, and of all that it imports, in `modules`."""
    parts: dict[str, str] = {}

    def add(name: str) -> None:
        for _, needed in _IMPORT.findall(script := scripts[name]):
            if needed not in parts:
                add(needed)
        body = _IMPORT.sub(r'const \1 = modules["\2"];', _EXPORT.sub("", script))
        exports = ", ".join(_EXPORT.findall(script))
        parts[name] = f'{{\n{body}modules["{name}"] = {{ {exports} }};\n}}\n'

    add(main)
    return "const modules = {};\n" + "".join(parts.values())


def messages_in(script: str) -> list[str]:
    """The messages that a script passes to `say`."""
    return _SAID.findall(script)


def words_for(script: str) -> dict[str, dict[str, str]]:
    """For each language but English, the translations that a script needs."""
    said = messages_in(script)
    catalogues = {language: translations((ENGINE,), language) for language in ("fr", "nl")}
    return {key: {m: local[m] for m in said if m in local} for key, local in catalogues.items()}
