"""One self-contained page that steps through a game.

The page knows no rules: it holds a picture for each version and each pair of eyes. Pictures share
most of their lines, so each line is kept once, and a picture is a list of runs of them.
"""

import base64
import hashlib
import json
import zlib
from importlib import resources
from string import Template

from tablegame._core import drawing
from tablegame._game import Game, log_of
from tablegame._model.messages import Translator
from tablegame._model.plain import Data
from tablegame._model.wording import printable
from tablegame._viewer.narration import narrate


def write_page(game: Game, seat: int | None) -> str:
    """The page with everybody's eyes and the notes, or with nothing but what `seat` knew."""
    viewers: list[int | None] = [None, *range(len(game.players))] if seat is None else [seat]
    names = [printable(name) for name in game.players]
    frames = {
        "moves": [list(map(printable, narrate(game, viewer))) for viewer in viewers],
        **_frames(game, viewers),
    }
    data = {
        "title": " + ".join([game.ruleset, *game.variants]),
        "players": names,
        "eyes": viewers,
        "meta": game.meta if seat is None else {},
        "notes": {index + 1: note for index, note in game.notes.items()} if seat is None else {},
        "deals": [e["version"] for e in game.feed(seat) if any(map(_is_deal, e["effects"]))],
        "frames": base64.b64encode(zlib.compress(json.dumps(frames).encode(), 9)).decode(),
    }
    files = resources.files(__package__)
    page, style, script = ((files / f"page.{x}").read_text("utf-8") for x in ("html", "css", "js"))
    return Template(page).substitute(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=json.dumps(data).replace("<", "\\u003c"),
    )


def _is_deal(effect: Data) -> bool:
    return effect.get("type") == "deal"


def _frames(game: Game, viewers: list[int | None]) -> Data:
    """For each version, what the viewers see: `None` where chance is due, as nobody sees that."""
    numbers: dict[str, int] = {}

    def runs(picture: str) -> list[int]:
        found: list[int] = []
        for line in picture.split("\n"):
            number = numbers.setdefault(line, len(numbers))
            if found and found[-2] + found[-1] == number:
                found[-1] += 1
            else:
                found += [number, 1]
        return found

    replay = Game(log_of(game).cut(0), language=game.language)
    say = log_of(game).opening.rules.translator(game.language, game.players)
    pictures: list[list[list[int] | None]] = [[] for _ in viewers]
    facts: list[Data | None] = []
    for event in (None, *game.events):
        if event is not None:
            replay.apply(str(event))
        seen = replay.over or bool(replay.to_move)
        for viewer, frames in zip(viewers, pictures, strict=True):
            frames.append(runs(replay.picture(viewer)) if seen else None)
        facts.append(_facts(replay.view(viewers[0]), say) if seen else None)
    return {"lines": list(numbers), "pictures": pictures, "facts": facts}


def _facts(view: Data, say: Translator) -> Data:
    scores = view["outcome"]["scores"] if view["outcome"] else view.get("scores")
    return {"status": printable(drawing.status(view, say)), "scores": scores}
