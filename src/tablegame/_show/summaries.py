"""The sheet that ends a round of a card game."""

from collections.abc import Sequence

from tablegame._data.plain import Data
from tablegame._model.setup import Setup
from tablegame._show.narration import as_sentence
from tablegame._words.messages import Translator, called


def summary(setup: Setup, view: Data, effects: Sequence[Data], say: Translator) -> Data | None:
    """The sheet for the effects of the event that has led to this view, if it closes a round."""
    if view["phase"] not in ("deal", "over") or not effects or not view["round"]:
        return None
    if any(effect.get("void") for effect in effects):
        return None
    endings = [e for e in effects if e.get("type") in ("round_ends", "out") and e.get("text")]
    names = [called(say, name) for name in view["players"]]
    return {
        "title": say("Round {round}", round=view["round"]),
        "lines": [as_sentence(effect["text"], names) for effect in endings],
        "seats": [
            _row(view, effects, seat, setup.team_of(seat), say) for seat in range(len(names))
        ],
    }


def _row(
    view: Data, effects: Sequence[Data], seat: int, team: Sequence[int], say: Translator
) -> Data:
    """Partners have the same points."""
    own = [effect for effect in effects if effect.get("seat") == seat]
    shown = [card for e in own if e.get("type") == "shown" for card in e.get("cards") or ()]
    lines = [
        {"text": effect["text"], "points": effect["points"]}
        for effect in effects
        if effect.get("type") == "scores" and effect["seat"] in team and effect["points"]
    ]
    points = sum(view["totals"][one] - view["old_totals"][one] for one in team)
    if earlier := points - sum(line["points"] for line in lines):
        lines.insert(0, {"text": say("during the round"), "points": earlier})
    return {
        "seat": seat,
        "cards": [say("{card:faces}", card=card) for card in shown],
        "points": points,
        "total": view["scores"][seat],
        "lines": lines,
        "notes": [
            say("{pile}: {cards}", pile=line["text"], cards=line["points"])
            if lines[1:]
            else line["text"]
            for line in lines
        ],
    }
