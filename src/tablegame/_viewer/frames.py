"""What a board shows of each event, to one pair of eyes in one language."""

from typing import Literal

from tablegame._core import drawing, staging
from tablegame._core.moment import Moment
from tablegame._core.narration import sentence
from tablegame._core.opening import Opening
from tablegame._core.views import Viewer
from tablegame._model.events import Event, Moved
from tablegame._model.messages import called
from tablegame._model.plain import Data
from tablegame._model.wording import printable
from tablegame._plugins import hookspecs

Eyes = int | Literal["all"] | None
"""A seat, the host who sees every hand, or a spectator."""

_NOTATION = '<g data-mark="notation"'


class Frames:
    """Everything here comes from views and feed entries, so a seat's frames keep its secrets."""

    def __init__(self, opening: Opening, eyes: Eyes, language: str | None) -> None:
        self.say = opening.rules.translator(language, opening.names)
        self.names = [printable(called(self.say, name)) for name in opening.names]
        self._rules = opening.rules
        self._is_host = eyes == "all"
        self._seats = [Viewer(seat, opening.names, self.say) for seat in range(len(self.names))]
        self._viewer = Viewer(None if eyes == "all" else eyes, opening.names, self.say)
        self._is_staged = self._rules.hooks.is_answered(hookspecs.stage_entry)

    def view(self, moment: Moment) -> Data | None:
        """`None` where chance is due, unless the game knows how to show such a moment."""
        return self._viewer.glimpse(moment) if self._is_staged or not moment.chance else None

    def picture(self, moment: Moment, view: Data) -> str:
        """The picture of a moment's view, without what only a reader of notation needs."""
        hands = [seat.shown(moment).get("hand") for seat in self._seats if self._is_host]
        with self._rules.hooks.blaming():
            lines = drawing.as_svg(self._rules, view, self.say, hands).split("\n")
        return "\n".join([line for line in lines if not _is_notation(line)])

    def entry(self, before: Moment, event: Event, after: Moment) -> tuple[Data, str]:
        """The feed entry of an event, and its sentence. The host sees a move as its seat did."""
        unmasked = self._is_host and isinstance(event, Moved)
        viewer = self._seats[event.seat] if unmasked and isinstance(event, Moved) else self._viewer
        entry = viewer.entry(before, event, after)
        return entry, sentence(self._rules, entry, viewer.seat, self.names, self.say)

    def scene(self, before: Moment, event: Event, after: Moment, view: Data | None) -> Data:
        """An event's `text`, and whatever its game stages: `motions`, a `summary` and so on."""
        entry, text = self.entry(before, event, after)
        staged = {} if view is None else staging.scene(after, view, entry, self.say)
        is_deal = any(effect.get("type") == "deal" for effect in entry["effects"])
        return staged | {"text": text} | ({"deal": True} if is_deal else {})


def _is_notation(line: str) -> bool:
    return line.startswith(_NOTATION) and line.count("<g") == line.count("</g>") == 1
