"""Events on the picture: what to do next, what moves, and a round's summary."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import tablegame
from tablegame import Phrase, Setup, Translator, hookimpl
from tablegame.cards import JOKER
from tablegame_rami._rules.moves import Add, Discard, Lay, Reclaim
from tablegame_rami._rules.settings import Settings
from tablegame_rami._show.narration import in_words, untold_lines
from tablegame_rami._show.offers import capital

Data = Mapping[str, Any]

_REASONS = {
    "out": Phrase("{seat:name} has no cards left."),
    "stock": Phrase("The stock has run out."),
    "idle": Phrase("Play has stood still for too long."),
    "left": Phrase("Nobody is left to play against."),
}
_NO_NOTES = (
    *("exchange", "take", "discard", "draw", "meld", "add", "reclaim"),
    *("round_scored", "round_ends", "scores"),
)


@hookimpl
def prompt_move(view: Data, moves: Sequence[tablegame.Move], say: Translator) -> str:
    """What comes next in the turn, and whether there is anything to lay."""
    if view["phase"] == "swap":
        return say("Pick a card to trade, then the stock or the discard.")
    if view["phase"] == "draw":
        return say("Draw from the stock, or take the discard.")
    if any(isinstance(move, Lay) for move in moves):
        return say("You can lay a meld! Pick its cards.")
    if any(isinstance(move, Add | Reclaim) for move in moves):
        return say("You can play on a meld! Pick a card, then the meld.")
    if any(isinstance(move, Discard) for move in moves):
        return say("Pick a card to discard.")
    return say("You have nothing to lay.")


@hookimpl
def stage_entry(setup: Setup, view: Data, entry: Data, say: Translator) -> Data:
    """Cards fly between the piles, the seats and the melds. A round ends on its summary."""
    effects = entry["effects"]
    scored = [effect for effect in effects if effect.get("type") == "round_scored"]
    return {
        "motions": [motion for effect in effects for motion in _motions(effect, view["seat"])],
        "summary": _summary(setup, view, entry, scored[0], say) if scored else None,
    }


def _motions(effect: Data, viewer: int | None) -> Iterator[Data]:
    kind, seat = effect.get("type"), effect.get("seat")
    if kind in ("exchange", "take") and seat != viewer:
        yield {"mark": f"pile:hand-{seat}", "path": [f"pile:{effect.get('pile')}"]}
    elif kind in ("exchange", "take") and effect.get("took"):
        yield {"mark": f"card:{effect['took']}", "path": ["pile:discard"]}
    elif kind == "draw":
        yield {"mark": f"card:{effect.get('card')}", "path": ["pile:stock"]}
    if kind in ("exchange", "discard") and effect.get("to") == "discard":
        yield {"mark": "pile:discard", "path": [f"seat:{seat}"]}
    if kind in ("meld", "add", "reclaim"):
        yield {"mark": f"meld:{effect.get('number')}", "path": [f"seat:{seat}"]}


def _summary(setup: Setup, view: Data, entry: Data, scored: Data, say: Translator) -> Data:
    """What variants tell of a seat, such as a doubling or a buy-back, is a note in its row."""
    effects, costs = entry["effects"], setup.table(Settings).points
    told = [e for e in effects if e.get("text") and e.get("type") not in _NO_NOTES]
    lines = [_why(view, entry, scored["reason"], say)]
    if melds := [e["meld"] for e in effects if e.get("type") in ("meld", "add") and "meld" in e]:
        faces = " / ".join(say("{meld:faces}", meld=meld) for meld in melds)
        lines.append(say("The last meld: {melds}", melds=faces))
    seats = [
        {
            "seat": seat,
            "cards": ["★" if card == JOKER else say("{card:faces}", card=card) for card in hand],
            "sum": sum(costs[card] for card in hand),
            "points": points,
            "total": view["totals"][seat],
            "lines": scored["lines"][seat],
            "notes": [
                *(in_words(line, say) for line in untold_lines(scored, entry, seat)),
                *(effect["text"] for effect in told if effect.get("seat") == seat),
            ],
        }
        for seat, (hand, points) in enumerate(zip(scored["hands"], scored["points"], strict=True))
    ]
    lines += [effect["text"] for effect in told if effect.get("seat") is None]
    return {"title": say("Round {round}", **scored), "lines": lines, "seats": seats}


def _why(view: Data, entry: Data, reason: str, say: Translator) -> str:
    for effect in entry["effects"]:
        if effect.get("type") == "round_ends" and (text := effect.get("text")):
            return f"{text if text.startswith(tuple(view['players'])) else capital(text)}."
    if reason in _REASONS:
        return say(_REASONS[reason], seat=entry.get("seat", view["turn"]))
    return say("The round ends by a house rule, {reason}.", reason=reason)
