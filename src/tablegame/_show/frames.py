"""What a board shows of each event, from one viewpoint in one language."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Literal

from tablegame._core.log import Opening
from tablegame._core.moment import Moment
from tablegame._core.views import Viewer
from tablegame._data.plain import Data
from tablegame._model.events import Event, Moved
from tablegame._model.pictures import parts_of
from tablegame._play.card_steps import Transfer
from tablegame._plugins import hookspecs
from tablegame._show import drawing, piles, staging
from tablegame._show.narration import sentence
from tablegame._words.messages import called
from tablegame._words.wording import printable

Viewpoint = int | Literal["all"] | None
"""A seat, the host who sees every hand, or a spectator."""

Change = tuple[Moment, Event, Moment]
"""An event between the moments before and after it."""


class Frames:
    """Everything here comes from views and feed entries, so a seat's frames keep its secrets."""

    def __init__(self, opening: Opening, viewpoint: Viewpoint, language: str | None) -> None:
        self.say = opening.rules.translator(language, opening.names)
        self.names = [printable(called(self.say, name)) for name in opening.names]
        self._rules = opening.rules
        self._is_host = viewpoint == "all"
        self._seats = [Viewer(seat, opening.names, self.say) for seat in range(len(self.names))]
        self._viewer = Viewer(None if viewpoint == "all" else viewpoint, opening.names, self.say)
        self._is_staged = self._rules.is_answered(hookspecs.stage_entry) or self._rules.is_card_game

    def view(self, moment: Moment) -> Data | None:
        """A moment's view. `None` where chance is due, unless the game can show such a moment."""
        return self._viewer.glimpse(moment) if self._is_staged or not moment.chance else None

    def view_after(self, before: Moment, event: Event, after: Moment) -> Data | None:
        """`view`, for the picture of an event. A trick that it has cleared stays in sight."""
        view = self.view(after)
        if (
            view
            and type(event) is Moved
            and self._rules.leaves_to_the_engine(hookspecs.draw_picture)
        ):
            view[piles.JUST_GONE] = _just_gone(before, event)
        return view

    def picture(self, view: Data) -> str:
        """The picture of a view, without what only a reader of notation needs."""
        return "\n".join(self.lines(view))

    def lines(self, view: Data, hands: Sequence[Any] = ()) -> list[str]:
        """`picture` as a list of lines, and for the host with every seat's hand."""
        try:
            picture = drawing.as_svg(self._rules, view, self.say, hands)
        except Exception as error:
            raise self._rules.blame(error) from error
        return list(chain.from_iterable(map(_lines, parts_of(picture))))

    def entry(self, before: Moment, event: Event) -> tuple[Data, str]:
        """The feed entry of an event, and its sentence."""
        entry = (viewer := self._viewer_of(event)).entry(before, event)
        return entry, sentence(self._rules, entry, viewer.seat, self.names, self.say)

    def scene(self, before: Moment, event: Event, after: Moment, view: Data | None) -> Data:
        """An event's `text`, and whatever its game stages: `motions`, a `summary` and so on."""
        entry, motions = (viewer := self._viewer_of(event)).staged(before, event)
        text = sentence(self._rules, entry, viewer.seat, self.names, self.say)
        staged = {} if view is None else staging.scene(after, view, entry, motions, self.say)
        is_deal = any(effect.get("type") in ("deal", "dealt") for effect in entry["effects"])
        if view and view.get(piles.JUST_GONE):
            staged["lingers"] = True
        return staged | {"text": text} | ({"deal": True} if is_deal else {})

    def _viewer_of(self, event: Event) -> Viewer:
        """The host sees a move as its seat did."""
        if self._is_host and isinstance(event, Moved):
            return self._seats[event.seat]
        return self._viewer


@lru_cache(8)
def _just_gone(before: Moment, event: Moved) -> dict[str, Sequence[Any]]:
    """The cards that a move has last taken off each open pile, if it has also laid a card there."""
    with before.rules.blaming():
        steps = before.rules.tracer.card_steps(before.state, event)
    transfers = [step for step in steps if isinstance(step, Transfer)]
    reached = {step.target.whole for step in transfers if step.target.seen_by == "all"}
    return {step.source.key: step.cards for step in transfers if step.source.whole in reached}


@lru_cache(4096)
def _lines(part: str) -> list[str]:
    return [line for line in part.split("\n") if not _is_notation(line)]


def _is_notation(line: str) -> bool:
    is_marked = line.startswith('<g data-mark="notation"')
    return is_marked and line.count("<g") == line.count("</g>") == 1
