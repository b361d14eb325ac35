"""One self-contained page that steps through a game."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from string import Template

from tablegame._analysis.verdicts import Verdict
from tablegame._game import Game, log_of
from tablegame._model.plain import Data, to_plain
from tablegame._viewer import assets
from tablegame._viewer.film import LANGUAGES, Film
from tablegame._viewer.frames import Eyes, Frames

_MODULES = ("words", "marks", "choosing", "sheets", "board", "chances", "replay")
_LINKING = re.compile(r"^import .*\n|^export ", re.MULTILINE)
_PAGE = Template("""<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-$hash'">
<link rel="icon" href="data:,">
<title>tablegame</title>
<style>$style</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<script id="data" type="application/json">$data</script>
<script type="module">$script</script>
</body>
</html>
""")


def write_page(game: Game, seat: int | None, verdicts: Sequence[Verdict] | None = None) -> str:
    """The page with everybody's eyes and the notes, or with nothing but what `seat` knew."""
    files = assets.files("tablegame._viewer")
    script = _LINKING.sub("", "".join(files[f"{module}.js"] for module in _MODULES))
    data = replay_data(game, seat, verdicts) | {"words": assets.words_for(script)}
    script += 'const data = JSON.parse(document.getElementById("data").textContent);\n'
    script += "learn(data.words);\nreplay(document.body, data);\n"
    return _PAGE.substitute(
        style="".join(files[f"{name}.css"] for name in ("board", "page", "replay")),
        script=script,
        hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=json.dumps(data).replace("<", "\\u003c"),
    )


def replay_data(game: Game, seat: int | None, verdicts: Sequence[Verdict] | None = None) -> Data:
    """What `replay.js` shows."""
    is_host, film, opening = seat is None, Film(game), log_of(game).opening
    eyes: list[Eyes] = ["all", *range(len(game.players)), None] if is_host else [seat]
    judged = [
        verdict.to_data() | {"offer": film.offer(verdict.version - 1, verdict.seat, verdict.best)}
        for verdict in verdicts or ()
        if is_host or verdict.seat == seat
    ]
    packed = {
        "reels": [film.reel(pair) for pair in eyes],
        "scores": film.scores(eyes[0]),
        "verdicts": None if verdicts is None else judged,
        "texts": film.texts,
    }
    compact = json.dumps(packed, ensure_ascii=False, separators=(",", ":")).encode()
    return {
        "title": " + ".join([game.ruleset, *game.variants]),
        "language": game.language,
        "names": {language: Frames(opening, None, language).names for language in LANGUAGES},
        "teams": game.teams,
        "outcome": to_plain(game.outcome),
        "eyes": eyes,
        "meta": game.meta if is_host else {},
        "notes": {index + 1: note for index, note in game.notes.items()} if is_host else {},
        "packed": base64.b64encode(zlib.compress(compact, 9)).decode(),
    }
