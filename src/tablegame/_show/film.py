"""A whole game as the replay page holds it: a frame for each version and each viewpoint.

The page knows no rules, and has to be small. Frames share most of their sentences and of their
pictures' lines, so each is kept once, with its translations. A picture is then a list of changes to
the previous picture.
"""

import json
from collections.abc import Callable, Sequence
from typing import cast

from tablegame._core.log import Log, Opening
from tablegame._data.plain import Data
from tablegame._model.events import Moved, TakenBack
from tablegame._show.frames import Change, Frames, Viewpoint
from tablegame._words.courts import LANGUAGES

_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class _Reel:
    def __init__(self) -> None:
        self.pictures: list[list[int | list[int]]] = []
        self.scenes: list[list[int]] = []
        self._shown: list[int] = []

    def add(self, lines: list[int]) -> None:
        """Add a frame. If it has no lines, the picture stays as it was."""
        shown = lines or self._shown
        self.pictures.append(_changes(self._shown, shown))
        self._shown = shown


class Film:
    """A game's frames. `texts` has each line in English, and its translations if they differ."""

    def __init__(self, log: Log) -> None:
        self.texts: list[list[str]] = []
        self._log = log
        self._first = log.moment_at(0)
        self._changes = list(log.since(0))
        self._numbers: dict[str, int] = {}
        self._last_scene: tuple[Data, list[int]] = {}, []

    def reels(
        self, viewpoints: Sequence[Viewpoint], after_each: Callable[[], object]
    ) -> list[Data]:
        """For each viewpoint and version, the changes to the picture, and the scene that led to it.

        The host's reel is made from the seats' and the spectator's, so with "all" ask for them too.
        """
        reels = {one: _Reel() for one in viewpoints}
        viewers = [one for one in viewpoints if one != "all"]
        readers = {one: _readers(self._log.opening, one) for one in viewers}
        for change in (None, *self._changes):
            views = {
                one: first.view_after(*change) if change else first.view(self._first)
                for one, (first, *_) in readers.items()
            }
            for one, view in views.items():
                reels[one].add(self._picture(readers[one], view))
                if change is not None:
                    reels[one].scenes.append(self._scene(readers[one], change, view))
            if host := reels.get("all"):
                hands = [(view or {}).get("hand") for one, view in views.items() if one is not None]
                host.add(self._picture(readers[None], views[None], hands))
                if change is not None:
                    mover = change[1].seat if isinstance(change[1], Moved) else None
                    host.scenes.append([reels[mover].scenes[-1][0], reels[None].scenes[-1][1]])
            after_each()
        return [{"pictures": reel.pictures, "scenes": reel.scenes} for reel in reels.values()]

    def movers(self) -> list[int | None]:
        """For each version, the seat that moved there, or else the first that was to move."""
        steps = [*((before, event) for before, event, _ in self._changes), (self._log.now, None)]
        return [
            event.seat if isinstance(event, Moved) else next(iter(moment.to_move), None)
            for moment, event in steps
        ]

    def taken_back(self) -> list[int]:
        """The version after each move or chance that no longer stands."""
        made = {after.version for _, e, after in self._changes if not isinstance(e, TakenBack)}
        return sorted(made - set(self._log.standing(range(1, self._log.now.version + 1))))

    def _scene(self, readers: list[Frames], change: Change, view: Data | None) -> list[int]:
        """Number a scene's words and its motions apart: each recurs more often than the pair."""
        scene = readers[0].scene(*change, view)
        if scene != self._last_scene[0]:  # most viewers see what the previous viewer saw
            words, moving = _parted(scene)
            if words not in self._numbers:
                translated = [_parted(reader.scene(*change, view))[0] for reader in readers[1:]]
                self._keep([words, *translated])
            self._last_scene = scene, [self._numbers[words], self._keep([moving])]
        return self._last_scene[1]

    def _keep(self, spellings: Sequence[str]) -> int:
        if spellings[0] not in self._numbers:
            self._numbers[spellings[0]] = len(self.texts)
            self.texts.append(list(spellings if len(set(spellings)) > 1 else spellings[:1]))
        return self._numbers[spellings[0]]

    def _picture(
        self, readers: list[Frames], view: Data | None, hands: Sequence[object] = ()
    ) -> list[int]:
        """The numbers of a picture's lines. Other languages are drawn only if a line is new."""
        english = readers[0].lines(view, hands) if view else []
        numbers = list(map(self._numbers.get, english))
        if view and None in numbers:
            spellings = [english, *(reader.lines(view, hands) for reader in readers[1:])]
            if len(set(map(len, spellings))) > 1:
                spellings, numbers = [["\n".join(lines)] for lines in spellings], [None]
            for place in [place for place, number in enumerate(numbers) if number is None]:
                numbers[place] = self._keep([lines[place] for lines in spellings])
        return cast(list[int], numbers)


def _readers(opening: Opening, viewpoint: Viewpoint) -> list[Frames]:
    return [Frames(opening, viewpoint, language) for language in LANGUAGES]


def _parted(scene: Data) -> list[str]:
    words = dict(scene)
    moving = {key: words.pop(key) for key in ("motions", "captures") if key in words}
    return [_as_json(words), _as_json(moving)]


def _changes(old: list[int], new: list[int]) -> list[int | list[int]]:
    """The changes from one picture to the next.

    A number is a line. A pair is how many lines of the old picture to skip, and how many to copy.
    """
    places = {line: place for place, line in enumerate(old)}
    changes: list[int | list[int]] = []
    run: list[int] | None = None
    at, count = 0, len(old)
    for line in new:
        if run and at < count and old[at] == line:
            run[1] += 1
            at += 1
        elif line in places:
            changes.append(run := [places[line] - at, 1])
            at = places[line] + 1
        else:
            changes.append(line)
            run = None
    return changes
