"""A whole game as the replay page holds it: a frame for each version and each pair of eyes.

The page knows no rules, and has to be small. Frames share most of their sentences and of their
pictures' lines, so each is kept once, with its translations. A picture is then a list of changes to
the one before it.
"""

import json
from collections.abc import Callable, Sequence
from functools import partial

from tablegame._core import staging
from tablegame._core.moment import Moment
from tablegame._core.opening import Opening
from tablegame._game import Game, log_of
from tablegame._model.events import Event
from tablegame._model.plain import Data, to_plain
from tablegame._viewer.frames import Eyes, Frames

LANGUAGES = ("en", "fr", "nl")

Change = tuple[Moment, Event, Moment]


class Film:
    """`texts` has each line in English, and beside it in the other languages if those differ."""

    def __init__(self, game: Game) -> None:
        self.texts: list[list[str]] = []
        self._game = game
        self._log = log_of(game)
        self._changes = list(self._log.since(0))
        self._numbers: dict[str, int] = {}

    def reel(self, eyes: Eyes) -> Data:
        """For each version from 0, the changes to the picture, and the scene that led to it."""
        readers = _readers(self._log.opening, eyes)
        first, pictures, scenes = self._log.moment_at(0), [], []
        shown: list[int] = []
        for change in (None, *self._changes):
            moment = first if change is None else change[2]
            if (view := readers[0].view(moment)) is None:
                lines = shown
            else:
                draw = [partial(_picture, frames, moment, view) for frames in readers]
                lines = self._kept(draw)
            pictures.append(_changes(shown, lines))
            shown = lines
            if change is not None:
                tell = [partial(_scene, frames, change, view) for frames in readers]
                scenes.append(self._kept(tell))
        return {"pictures": pictures, "scenes": scenes}

    def scores(self, eyes: Eyes) -> list[tuple[int, object]]:
        """Each version at which the scores change, as a view has them, with the new ones."""
        frames, found = Frames(self._log.opening, None if eyes == "all" else eyes, None), []
        last = None
        for _, _, moment in self._changes:
            shown = (frames.view(moment) or {}).get("scores", last)
            if (scores := to_plain(moment.outcome.scores) if moment.outcome else shown) != last:
                found.append((moment.version, last := scores))
        return found

    def offer(self, version: int, seat: int, move: str) -> int:
        """The text that has the offer of a move which a seat could have made at a version."""
        moment, names = self._log.moment_at(version), self._game.players
        legal = [one for one in moment.rules.legal_moves(moment.state, seat) if str(one) == move]

        def offered(frames: Frames) -> list[str]:
            return [json.dumps(staging.offers(moment, seat, legal, names, frames.say)[0])]

        readers = _readers(self._log.opening, seat)
        return self._kept([partial(offered, frames) for frames in readers])[0]

    def _kept(self, makers: Sequence[Callable[[], list[str]]]) -> list[int]:
        """The numbers of some lines. They are made in the other languages only if one is new."""
        english = makers[0]()
        if all(line in self._numbers for line in english):
            return [self._numbers[line] for line in english]
        spellings = [english, *(make() for make in makers[1:])]
        if len(set(map(len, spellings))) > 1:
            spellings = [["\n".join(lines)] for lines in spellings]
        for alike in zip(*spellings, strict=True):
            if self._numbers.setdefault(alike[0], len(self.texts)) == len(self.texts):
                self.texts.append(list(alike) if len(set(alike)) > 1 else [alike[0]])
        return [self._numbers[line] for line in spellings[0]]


def _readers(opening: Opening, eyes: Eyes) -> list[Frames]:
    return [Frames(opening, eyes, language) for language in LANGUAGES]


def _picture(frames: Frames, moment: Moment, view: Data) -> list[str]:
    return frames.picture(moment, view).split("\n")


def _scene(frames: Frames, change: Change, view: Data | None) -> list[str]:
    """The words apart from the motions, since each recurs more often than the two together."""
    scene = frames.scene(*change, view)
    moving = {key: scene.pop(key) for key in ("motions", "captures") if key in scene}
    return [json.dumps(part, ensure_ascii=False, separators=(",", ":")) for part in (scene, moving)]


def _changes(old: list[int], new: list[int]) -> list[int | list[int]]:
    """A number is a line. A pair is so many lines of the old picture to skip, and then to copy."""
    places: dict[int, list[int]] = {}
    for place, line in enumerate(old):
        places.setdefault(line, []).append(place)
    changes: list[int | list[int]] = []
    at = 0
    for line in new:
        if changes and isinstance(last := changes[-1], list) and old[at : at + 1] == [line]:
            last[1], at = last[1] + 1, at + 1
        elif line in places:
            place = min(places[line], key=lambda place: abs(place - at))
            changes.append([place - at, 1])
            at = place + 1
        else:
            changes.append(line)
    return changes
