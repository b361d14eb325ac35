"""Moves and events as a board offers and shows them. All is made from what the seat sees."""

from collections import Counter
from collections.abc import Sequence

from tablegame import cards
from tablegame._core.moment import Moment
from tablegame._core.telling import plain_answer
from tablegame._core.views import Viewer
from tablegame._data.plain import Data
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._plugins import hookspecs
from tablegame._show.narration import sentence
from tablegame._words.messages import Translator


def offers(
    moment: Moment, seat: int, moves: Sequence[Move], names: Sequence[str], say: Translator
) -> list[Data]:
    """Each move with the marks that make it. Moves with the same marks get different labels."""
    rules, viewer = moment.rules, Viewer(seat, names, say)
    view, offered = viewer.view(moment), []
    for move in moves:
        effects = viewer.preview(moment, Moved(seat, move))
        with rules.blaming():
            answer = rules.ask(hookspecs.offer_move, rules.setup, view, move, effects, say)
        said: Data = plain_answer(rules, hookspecs.offer_move, answer or {})
        label = said.get("label") or cards.show(str(move), say.language)
        if said.get("marks") and "label" not in said:
            entry = {"version": moment.version + 1, "kind": "move", "seat": seat, "move": str(move)}
            label = sentence(rules, entry | {"effects": effects}, seat, names, say)
        blank: Data = {"marks": [], "captures": {}, "hints": {}}
        offered.append(blank | said | {"text": str(move), "label": label})
    alike = Counter(map(_looks, offered))
    for offer in [offer for offer in offered if alike[_looks(offer)] > 1]:
        offer["label"] += f" ({cards.show(offer['text'], say.language)})"
    return offered


def _looks(offer: Data) -> tuple[str, ...]:
    return offer["label"], *sorted(offer["marks"])


def scene(after: Moment, view: Data, entry: Data, say: Translator) -> Data:
    """What moves at an event, and what is announced: only the keys that have something."""
    if entry["kind"] == "take_back":  # plugins are never asked about a take-back
        return {"take_back": True}
    rules = after.rules
    try:
        answer = rules.ask(hookspecs.stage_entry, rules.setup, view, entry, say)
    except Exception as error:
        raise rules.blame(error) from error
    staged: Data = plain_answer(rules, hookspecs.stage_entry, answer or {})
    return {key: value for key, value in staged.items() if value}
