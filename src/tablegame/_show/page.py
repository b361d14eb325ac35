"""One self-contained page that steps through a game."""

import base64
import json
import zlib
from collections.abc import Callable, Mapping, Sequence

from tablegame._core.log import Log
from tablegame._core.veiled import NO_MOVES, is_a_result_alone
from tablegame._data.plain import Data, to_plain
from tablegame._model.errors import UsageError
from tablegame._show import assets
from tablegame._show.film import Film
from tablegame._show.frames import Frames, Viewpoint
from tablegame._show.scores import score_sheets
from tablegame._show.verdicts import shown_verdicts
from tablegame._words.courts import LANGUAGES

_START = """
const data = JSON.parse(document.getElementById("data").textContent);
modules["words.js"].learn(data.words);
modules["replay.js"].replay(document.body, data);
"""
_BODY = """<noscript>This page needs JavaScript.</noscript>
<script id="data" type="application/json">{}</script>"""


def write_page(data: Data, language: str | None) -> str:
    """The page for what `replay_data` gives. It opens in `language`, if there is one."""
    files = assets.files("tablegame._show")
    script = assets.bundle(files, "replay.js") + _START
    data = data | {"words": assets.words_for(script), "wanted_language": language}
    style = "".join(files[f"{name}.css"] for name in ("board", "page", "replay"))
    body = _BODY.format(json.dumps(data).replace("<", "\\u003c"))
    return assets.page("tablegame", style, body, script)


def replay_data(
    log: Log,
    seat: int | None,
    meta: Mapping[str, str],
    notes: Mapping[int, str],
    language: str | None,
    verdicts: Sequence[object] = (),
    after_each_frame: Callable[[], object] = lambda: None,
) -> Data:
    """What `replay.js` shows: every viewpoint and the notes, or nothing but what `seat` knew."""
    if is_a_result_alone(log):
        raise UsageError(NO_MOVES)
    is_host, opening, rules = seat is None, log.opening, log.opening.rules
    film, readers = Film(log), {one: Frames(opening, seat, one) for one in LANGUAGES}
    viewpoints: list[Viewpoint] = ["all", *range(len(opening.names)), None] if is_host else [seat]
    packed = {
        "verdicts": shown_verdicts(log, verdicts, seat) or None,
        "reels": film.reels(viewpoints, after_each_frame),
        "scores": dict(zip(readers, score_sheets(log, readers.values()), strict=True)),
        "movers": film.movers(),
        "taken_back": film.taken_back(),
        "texts": film.texts,
    }
    compact = json.dumps(packed, ensure_ascii=False, separators=(",", ":")).encode()
    return {
        "titles": {one: rules.title(frames.say) for one, frames in readers.items()},
        "language": language,
        "names": {one: frames.names for one, frames in readers.items()},
        "teams": rules.setup.teams,
        "outcome": to_plain(log.now.outcome),
        "viewpoints": viewpoints,
        "meta": dict(meta) if is_host else {},
        "notes": {index + 1: note for index, note in notes.items()} if is_host else {},
        "packed": base64.b64encode(zlib.compress(compact)).decode(),
    }
