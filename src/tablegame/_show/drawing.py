"""A view as text or as a picture, drawn by the ruleset or else in a plain default form."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import starmap
from typing import Any

from tablegame import svg
from tablegame._core.outcomes import FINISHED
from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._data.shapes import View
from tablegame._model.labels import Label
from tablegame._model.pictures import parts_of
from tablegame._model.piles import Pile
from tablegame._model.setup import Hook
from tablegame._model.state import Memory, is_per_seat
from tablegame._play.card_state import SHOWN
from tablegame._plugins import hookspecs
from tablegame._show import piles, table, verbs
from tablegame._show.labels import with_rings
from tablegame._words.messages import Translator, called
from tablegame._words.wording import printable

_PAPER = "#f6f1e4"
_COLUMNS = 46  # of typed text, which then can be read on a phone
_SCALING = re.compile(' style="max-width:100%(;height:auto)?"')


def as_text(rules: Rules, view: Data, say: Translator, *, with_piles: bool = True) -> str:
    """A heading, the ruleset's table, what its variants show, and whose move it is."""
    view = _with_safe_names(view, say)
    labels = _seat_labels(rules, view, say)
    body = rules.ask(hookspecs.draw_text, rules.setup, view, say.language, labels)
    is_ours = body is None and rules.leaves_to_the_engine(hookspecs.draw_text)
    if is_ours:
        labels = _with_partners(rules, view, labels, say)
        lines = [*table.as_text(rules, view, labels, say).splitlines(), *_other_keys(rules, view)]
        body, with_piles = "\n".join(lines), False
    if body is None:
        body = "\n".join(_other_keys(rules, view))
    listed = _left_to_the_engine(rules, hookspecs.draw_text) if with_piles else ()
    notes = piles.as_lines(piles.lying(listed, view, say), say)
    notes += map(_as_line, _remembered(rules, view, say, hookspecs.draw_text, is_ours))
    heading = say("{rules}, version {version}", rules=rules.title(say), version=view["version"])
    lines = [heading, *body.splitlines(), *notes, status(view, say)]
    return "\n".join(map(printable, lines))


def as_svg(rules: Rules, view: Data, say: Translator, hands: Sequence[Any] = ()) -> str:
    """The ruleset's picture with what its variants show under it, or a picture of the text.

    `hands` has every seat's hand, when the picture is for the host.
    """
    safe, labels = _with_safe_names(view, say), _seat_labels(rules, view, say)
    lying = piles.lying(_left_to_the_engine(rules, hookspecs.draw_picture), safe, say)
    given = [(one.mark, one.label, one.cards) for one in lying if not one.is_spread]
    picture = rules.ask(
        hookspecs.draw_picture, rules.setup, safe, say.language, labels, hands, given
    )
    if picture is None and rules.leaves_to_the_engine(hookspecs.draw_picture):
        return _own_picture(rules, safe, labels, hands, say)
    are_drawn = rules.is_answered(hookspecs.draw_picture, using="hands")
    held = [] if are_drawn else holds(hands, say)
    notes = [*_remembered(rules, safe, say, hookspecs.draw_picture, False), *held]
    rings = [note for note in notes if isinstance(note, Label)]
    if picture is None:
        lines = as_text(rules, view, say, with_piles=False).splitlines() + held
        if not rules.is_answered(hookspecs.draw_text):  # a ruleset's own text may be a diagram
            lines = [row for line in lines for row in _typed_rows(line)]
        width, height = max(420, round(30 + 8.45 * max(map(len, lines)))), 30 + 22 * len(lines)
        parts = [_paper(width, height), *starmap(_typed, enumerate(lines))]
        picture, notes = svg.document(width, height, view["game"], parts), []
    undrawn = [one for one in lying if f'data-mark="{one.mark}"' not in picture]
    return with_rings(_captioned(picture, view, notes, undrawn, say), rings)


def _own_picture(
    rules: Rules, view: Data, labels: list[list[str]], hands: Sequence[Any], say: Translator
) -> str:
    notes = _remembered(rules, view, say, hookspecs.draw_picture, True)
    lines = [
        *_other_keys(rules, view),
        *(note if isinstance(note, str) else note.text for note in notes),
    ]
    labels = _with_partners(rules, view, labels, say)
    picture, left = table.as_picture(rules, view, labels, lines, hands, say)
    picture = _captioned(picture, view, [], piles.lying(left, view, say), say)
    return with_rings(picture, [note for note in notes if isinstance(note, Label)])


def _other_keys(rules: Rules, view: Data) -> list[str]:
    """A line for each key of a view that nothing else shows."""
    shown = {*View.__annotations__, piles.JUST_GONE, *(memory.name for memory in rules.memories)}
    shown |= {key for pile in rules.piles for key in piles.keys_of(pile)}
    shown |= (
        {*SHOWN} if rules.is_card_game else {"scores", "round"} if rules.ruleset.piles else set()
    )
    return [printable(_line(key, view)) for key in view if key not in shown]


def _with_partners(
    rules: Rules, view: Data, labels: list[list[str]], say: Translator
) -> list[list[str]]:
    names = svg.short_names(view["players"], 12)
    for seat, own in enumerate(labels):
        team = rules.setup.team_of(seat)
        is_plain = len(rules.setup.teams) == 2 and view["seat"] not in (None, *team)  # the rest
        if not is_plain and (partners := [names[other] for other in team if other != seat]):
            own.append(say("with {partners:and}", partners=partners))
        if rules.is_card_game and view["out"][seat]:
            own.append(say("out"))
    return labels


def _left_to_the_engine(rules: Rules, hook: Hook) -> Sequence[Pile]:
    """A ruleset that draws its table draws its own piles, but knows nothing of its variants'."""
    if not rules.is_answered(hook):
        return rules.piles
    return [pile for pile in rules.piles if pile not in rules.ruleset.piles]


@lru_cache(16)
def _paper(width: int, height: int) -> str:
    return svg.shape("rect", width=width, height=height, rx=12, fill=_PAPER)


@lru_cache(256)
def _typed_rows(line: str) -> list[str]:
    return textwrap.wrap(line, _COLUMNS, subsequent_indent="  ") or [""]


@lru_cache(256)
def _typed(row: int, line: str) -> str:
    style = {"font_family": "monospace", "font_size": 14, "style": "white-space:pre"}
    return svg.text(15, 32 + 22 * row, line, fill="#222", **style)


def holds(hands: Sequence[Any], say: Translator) -> list[str]:
    """A line for each seat that has a list of cards in hand."""
    held = [(seat, hand) for seat, hand in enumerate(hands) if isinstance(hand, list) and hand]
    return [say("{seat:name} holds {hand:cards}", seat=seat, hand=hand) for seat, hand in held]


def status(view: Data, say: Translator) -> str:
    """Who is to move, or who has won."""
    if (outcome := view["outcome"]) is None:
        if not view["to_move"]:
            return say("Chance is next")
        return say("To move: {seats:name}", seats=view["to_move"])
    winners = outcome["winners"]
    won = say("Won by {seats:name}", seats=winners) if winners else say("Won by nobody")
    reason = "" if outcome["reason"] == FINISHED else f" ({say(outcome['reason'])})"
    scores = say("Scores: {scores}", scores=outcome["scores"]) if outcome["scores"] else ""
    return f"{won}{reason}. {scores}".rstrip()


def _remembered(
    rules: Rules, view: Data, say: Translator, hook: Hook, has_labels: bool
) -> list[str | Label]:
    """A line for each thing that variants show, except labels that the ruleset draws itself."""
    lines = list(filter(None, rules.ask_all(hookspecs.status_line, rules.setup, view, say)))
    has_a_prompt = hook is hookspecs.draw_picture and view["seat"] in view["to_move"]
    if "question" in view and view["question"]["text"] and not has_a_prompt:
        asked = {"seats": view["to_move"], "question": say(view["question"]["text"])}
        lines.append(say("{seats:name}: {question}", **asked))
    if not rules.memories:
        return lines
    for memory in (memory for memory in rules.memories if memory.name in view):
        if memory.label is None and not rules.is_card_game:
            lines.append(_line(memory.name, view))
        elif not is_per_seat(memory):
            lines += _label(rules, memory, view[memory.name], say)
    if not (has_labels or rules.is_answered(hook, using="labels")):
        seats = zip(view["players"], _seat_labels(rules, view, say), strict=True)
        lines += [f"{name}: {', '.join(labels)}" for name, labels in seats if labels]
    return lines


def _as_line(note: str | Label) -> str:
    if isinstance(note, str):
        return note
    return f"{note.text} ({', '.join(mark.partition(':')[2] for mark in note.marks)})"


def _seat_labels(rules: Rules, view: Data, say: Translator) -> list[list[str]]:
    """For each seat, what the variants' memories say of it."""
    labels: list[list[str]] = [[] for _ in view["players"]]
    for memory in (m for m in rules.memories if is_per_seat(m) and view.get(m.name)):
        value = view[memory.name]
        for seat, own in enumerate(value) if memory.shown == "all" else [(view["seat"], value)]:
            labels[seat] += _label(rules, memory, own, say)
    return labels


def _label(rules: Rules, memory: Memory[Any], value: object, say: Translator) -> list[str]:
    """In a card game a memory needs no label, and 0 is shown if the memory starts otherwise."""
    is_a_number = rules.is_card_game and type(value) is int and memory.start != 0
    if not (value or is_a_number):
        return []
    if memory.label is not None or not rules.is_card_game:
        return [say(memory.label, value=value)] if memory.label else []
    name = say(memory.name.removesuffix("_seat").replace("_", " "))
    if value is True:
        return [name]
    words = verbs.words_for(rules, memory.name, value if isinstance(value, list) else [value])
    return [say("{pile}: {cards}", pile=name, cards=verbs.spoken(words, say))]


def _captioned(
    picture: str,
    view: Data,
    lines: Sequence[str | Label],
    lying: Sequence[piles.Lying],
    say: Translator,
) -> str:
    """A ruleset knows nothing of its variants, so what they show goes in strips underneath."""
    size = re.search(r'viewBox="0 0 ([0-9.]+) ([0-9.]+)"', picture) if lines or lying else None
    if size is None:
        return picture
    width, height = float(size[1]), float(size[2])
    head, *body = parts_of(picture)
    parts = [_SCALING.sub(f' height="{height:g}"', head, 1), *body, f'<g data-fold="{height:g}">']
    if lying:
        drawn, height = piles.as_strip(lying, height + 4, width, say)
        parts += drawn
    if lines:
        # Each has room for two rows, so that the picture has one height in every language.
        least = svg.least_size(width)
        row = 2.4 * least
        strip = round(row * len(lines) + 0.2 * least)
        parts.append(svg.shape("rect", y=height + 4, width=width, height=strip, rx=12, fill=_PAPER))
        for place, line in enumerate(lines):
            words, ring = (line, None) if isinstance(line, str) else (line.text, line.colour)
            parts += _caption(words, ring, height + 4 + 0.1 * least + row * (place + 0.5), width)
        height += 4 + strip
    return svg.document(width, height, view["game"], [*parts, "</g>"])


@svg.reused
def _caption(line: str, ring: str | None, middle: float, width: float) -> Iterator[str]:
    """A line under the picture. A label's line starts with a ring of its colour."""
    x = least = svg.least_size(width)
    if ring is not None:
        style = {"fill": "none", "stroke": ring, "stroke_width": 0.3 * least}
        yield svg.shape("circle", cx=1.5 * least, cy=middle, r=0.45 * least, **style)
        x = 2.7 * least
    y, room = middle + 0.37 * least, width - x - least
    yield svg.fitted(x, y, line, room, least=least, size=1.2 * least, lines=2, fill="#222")


def _line(key: str, view: Data) -> str:
    value, names = view[key], view["players"]
    if isinstance(value, list) and len(value) == len(names) and {*map(type, value)} <= {int, bool}:
        return f"{key}: " + ", ".join(
            f"{n} {json.dumps(v)}" for n, v in zip(names, value, strict=True)
        )
    return f"{key}: {json.dumps(value, ensure_ascii=False)}"


def _with_safe_names(view: Data, say: Translator) -> Data:
    return view | {"players": list(_safe_names(tuple(view["players"]), say))}


@lru_cache(64)
def _safe_names(names: tuple[str, ...], say: Translator) -> tuple[str, ...]:
    return tuple(printable(called(say, name)) for name in names)
