"""A game's score sheet, as one viewpoint has seen it."""

from collections.abc import Iterable

from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._data.plain import Data, to_plain
from tablegame._show.explaining import how_to_play
from tablegame._show.frames import Change, Frames


def score_sheets(log: Log, readers: Iterable[Frames]) -> list[Data]:
    """The score sheet for each reader."""
    endings = [
        (before, event, after)
        for before, event, after in log.standing_changes()
        if before.to_move and (after.awaits_a_deal or after.outcome or after.state._due)
    ]
    return [_sheet(log.now, endings, frames) for frames in readers]


def _sheet(now: Moment, endings: Iterable[Change], frames: Frames) -> Data:
    """A row for each round that has a summary. A game with none has a row for each shuffle.

    Such a row has no lines to explain its numbers, so the `label` then says how the game scores.
    """
    rounds, shuffles, say = list[Data](), list[Data](), frames.say
    for before, event, after in endings:
        if view := frames.view(after):
            if summary := frames.scene(before, event, after, view).get("summary"):
                rounds.append(_round(summary) | {"version": after.version})
            elif after.awaits_a_deal:
                title = say("Shuffle {number}", number=len(shuffles) + 1)
                shuffles.append(_row(title, after.version, view.get("scores")))
    if rounds:
        return {"label": "", "rows": rounds}
    final = now.outcome and to_plain(now.outcome.scores)
    scores = final or (frames.view(now) or {}).get("scores")
    rows = [*shuffles, _row(say("The end") if now.outcome else say("Now"), now.version, scores)]
    labels = [one["text"] for one in how_to_play(now.rules, say) if one["topic"] == "scoring"]
    return {"label": " ".join(labels), "rows": [r for r in rows if isinstance(r["totals"], list)]}


def _row(title: str, version: int, totals: object) -> Data:
    return {"title": title, "version": version, "totals": totals, "lines": []}


def _round(summary: Data) -> Data:
    seats = summary["seats"]
    lines = [seat.get("lines", [{"text": "", "points": seat["points"]}]) for seat in seats]
    return {"title": summary["title"], "totals": [seat["total"] for seat in seats], "lines": lines}
