"""What each card does: in a sentence for the rules, and in a few words on its face."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from tablegame import Setup, Translator, cards, svg
from tablegame_keezen._rules.actions import Action, Enters, Splits, Swaps, Walks
from tablegame_keezen._rules.settings import Settings

_INK, _GREEN, _RED, _BLUE = "#1c1c1c", "#17694a", "#b3261e", "#1e4fa0"
_MOST_LINES = 4


def does_it_all(settings: Settings, card: str) -> bool:
    """Whether a card does whatever any other does, as a joker may."""
    others = [set(actions) for other, actions in settings.actions.items() if other != card]
    own = set(settings.actions[card])
    return own not in others and own == set[Action]().union(*others)


def in_words(action: Action, say: Translator) -> str:
    """An action as something that a player may do."""
    if isinstance(action, Enters):
        start = {
            "own": say("bring a pawn from your nest to your start"),
            "partner": say("bring a pawn from your nest to your partner's start"),
            "any": say("bring a pawn from your nest to any start"),
        }[action.start]
        if not action.ahead:
            return start
        way = "{steps} forward" if action.ahead > 0 else "{steps} backward"
        further = say(way, steps=abs(action.ahead))
        return say("{enter}, and at once {way}", enter=start, way=further)
    if isinstance(action, Swaps):
        swap = say("swap two pawns of different colours on the track")
        if not action.any_colour:
            swap = say("swap a pawn of yours on the track with one of another colour")
        guards = (
            "{swap} (yours may be a guard)"
            if action.own_guard
            else "{swap} (neither may be a guard)"
        )
        return say(guards, swap=swap)
    walk = _walk(action, say) if isinstance(action, Walks) else _split(action, say)
    return say("{walk}, capturing every pawn passed", walk=walk) if action.sweeps else walk


def _walk(action: Walks, say: Translator) -> str:
    way = say(
        "{steps} forward" if action.steps > 0 else "{steps} backward", steps=abs(action.steps)
    )
    if action.any_colour:
        return say("move any pawn on the track {way}, but not another colour's guard", way=way)
    return say("go {way}", way=way)


def _split(action: Splits, say: Translator) -> str:
    pawns = {
        "own": say("your pawns"),
        "team": say("your team's pawns"),
        "any": say("the pawns on the track"),
    }[action.whose]
    split = "share {steps} steps forward among several of {pawns}, each moving once"
    if action.most_legs < action.steps:
        split = "share {steps} steps forward among up to {most} of {pawns}, each moving once"
    return say(split, steps=action.steps, most=action.most_legs, pawns=pawns)


@lru_cache(512)
def face(setup: Setup, card: str, language: str | None, width: float, least: float) -> str:
    """A card with its rank in the corner, and under that what it does, in `least` or larger."""
    settings, say = setup.table(Settings), setup.translator(language)
    lines = [(say("any card"), _BLUE)]
    if not does_it_all(settings, card):
        lines = list(dict.fromkeys(_at_a_glance(settings.actions[card], say)))
    size = {"width": width, "height": svg.CARD_HEIGHT, "rx": 5}
    index = "★" if card == cards.JOKER else cards.show(card, language)
    parts = [
        svg.shape("rect", **size, fill="#fffdf7", stroke="#777"),
        svg.fitted(4, 16, index, width - 6, least=least, size=16, bold=True, fill=_INK),
    ]
    if len(lines) > _MOST_LINES:
        lines = [*lines[: _MOST_LINES - 1], ("…", _INK)]
    pitch, room = min(17, 43 / max(1, len(lines))), width - 3
    for place, (words, ink) in enumerate(lines):
        bold = svg.width_of(words, least, bold=True) <= room
        largest = pitch - 1 if len(lines) > 1 else 20
        height = max(least, min(largest, (room - 3) / svg.width_of(words, bold=bold)))
        y = 39 + pitch * (place - (len(lines) - 1) / 2) + 0.36 * height
        style: dict[str, Any] = {"fill": ink, "text_anchor": "middle", "bold": bold}
        rows = 2 if len(lines) == 1 else 1
        parts.append(svg.fitted(width / 2, y, words, room, least=height, lines=rows, **style))
    return "".join(parts)


def _at_a_glance(actions: Sequence[Action], say: Translator) -> Iterator[tuple[str, str]]:
    walks = sorted({a.steps for a in actions if isinstance(a, Walks)}, key=lambda n: (n < 0, n))
    if Enters in map(type, actions):
        yield say("enter"), _GREEN
    if walks:
        yield " ".join(f"{n:+}" for n in walks).replace("-", "−"), _INK if walks[0] > 0 else _RED
    for action in actions:
        if isinstance(action, Swaps | Splits):
            yield say("swap" if isinstance(action, Swaps) else "split"), _BLUE
        if isinstance(action, Walks) and action.any_colour:
            yield say("any pawn"), _BLUE
    if any(isinstance(action, Walks | Splits) and action.sweeps for action in actions):
        yield say("sweeps"), _RED
