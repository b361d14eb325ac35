"""Moves and events as a board offers and shows them. All is made from what the seat sees."""

from collections import Counter
from collections.abc import Sequence

from tablegame import cards
from tablegame._core.moment import Moment
from tablegame._core.rules import Rules
from tablegame._core.telling import marks_of
from tablegame._core.views import Viewer
from tablegame._core.wording import plain_answer
from tablegame._data.plain import Data
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._play.questions import target_of
from tablegame._plugins import hookspecs
from tablegame._show import offering, summaries
from tablegame._show.narration import answer_in_words, sentence, with_its_verb
from tablegame._words.messages import Translator

_MOST_MOTIONS = 6


def is_by_the_piles(rules: Rules) -> bool:
    """Whether the engine draws the table. A plugin's own picture may lack the engine's marks."""
    return bool(rules.piles) and not rules.is_answered(hookspecs.draw_picture)


def offers(
    moment: Moment, seat: int, moves: Sequence[Move], names: Sequence[str], say: Translator
) -> list[Data]:
    """Each move with the marks that make it. Moves with the same marks get different labels."""
    rules, viewer = moment.rules, Viewer(seat, names, say)
    view, offered = viewer.view(moment), []
    draws_piles = is_by_the_piles(rules)
    for move in moves:
        effects, _ = told = viewer.preview(moment, Moved(seat, move))
        with rules.blaming():
            marks = marks_of(told, view.get("hand") or ())
            answer = rules.ask(hookspecs.offer_move, rules.setup, view, move, effects, say, marks)
        usual = offering.offer(rules, view, move, marks, effects, say) if draws_piles else {}
        if move.answers and not draws_piles:
            usual = {"marks": [mark for mark in marks if not mark.startswith("pile:")]}
        said: Data = plain_answer(rules, hookspecs.offer_move, usual if answer is None else answer)
        label = said.get("label") or cards.show(with_its_verb(str(move), say), say.language)
        if move.answers and "label" not in said:
            label = _as_a_label(rules, move, say)
        elif said.get("marks") and "label" not in said:
            entry = {"version": moment.version + 1, "kind": "move", "seat": seat, "move": str(move)}
            label = sentence(rules, entry | {"effects": effects}, seat, names, say)
        blank: Data = {"marks": [], "captures": {}, "hints": {}}
        offered.append(blank | said | {"text": str(move), "label": label})
    alike = Counter(map(_looks, offered))
    for offer in [offer for offer in offered if alike[_looks(offer)] > 1]:
        offer["label"] += f" ({cards.show(offer['text'], say.language)})"
    return offered


def _as_a_label(rules: Rules, answer: Move, say: Translator) -> str:
    words, target = answer_in_words(rules, str(answer), say), target_of(answer)
    if target is not None and words.endswith(f" {target}"):
        words = words.removesuffix(str(target)) + say("{seat:name}", seat=target)
    return words[:1].upper() + words[1:]


def _looks(offer: Data) -> tuple[str, ...]:
    return offer["label"], *sorted(offer["marks"])


def scene(after: Moment, view: Data, entry: Data, motions: list[Data], say: Translator) -> Data:
    """What moves at an event, and what is announced: only the keys that have something."""
    if entry["kind"] == "take_back":  # plugins are never asked about a take-back
        return {"take_back": True}
    rules = after.rules
    try:
        answer = rules.ask(hookspecs.stage_entry, rules.setup, view, entry, say, motions)
    except Exception as error:
        raise rules.blame(error) from error
    usual: Data = {"motions": motions}
    if rules.is_card_game:
        usual["motions"] = [*{motion["mark"]: motion for motion in motions}.values()][
            :_MOST_MOTIONS
        ]
        usual["summary"] = summaries.summary(rules.setup, view, entry["effects"], say)
    staged: Data = plain_answer(rules, hookspecs.stage_entry, usual if answer is None else answer)
    return {key: value for key, value in staged.items() if value}
