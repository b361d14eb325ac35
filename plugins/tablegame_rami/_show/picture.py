"""A view as text and as a picture."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tablegame import Phrase, Setup, Translator, cards, hookimpl, svg
from tablegame_rami._rules.melds import Meld
from tablegame_rami._rules.options import Options
from tablegame_rami._rules.settings import Settings

View = Mapping[str, Any]
Labels = Sequence[Sequence[str]]

_WIDTH, _MARGIN, _ROW, _FAN = 720, 20, 78, 32
_ROOMY_HAND = 7  # a hand that leaves room beside it for the last round
_FELT, _PANEL, _INK, _FAINT, _GOLD = "#17583b", "#114630", "#ffffff", "#c5e2d2", "#ffd76a"
_DOING = {"swap": Phrase("to exchange"), "draw": Phrase("to draw"), "deposit": Phrase("to deposit")}


@hookimpl
def draw_text(setup: Setup, view: View, language: str | None, labels: Labels) -> str:
    """The piles, the numbered melds, and a line for each seat."""
    say = setup.translator(language)
    top = cards.show(" ".join(view["discard"][:1]), language) or say("none")
    stock = say("Stock: {count} {count:card|cards}", count=view["stock_size"])
    lines = [
        ", ".join([say("Round {round}", **view), *_goal(setup, say)]),
        f"{stock}   {say('Discard: {top}', top=top)}",
    ]
    for number, meld in enumerate(view["melds"], 1):
        lines.append(say("Meld {number}: {meld:cards}", number=number, meld=meld))
    width = max(map(len, view["players"]))
    for seat, name in enumerate(view["players"]):
        shown = _shown_hand(view, seat)
        hand = cards.show(" ".join(card or "??" for card in shown), language)
        mark = ">" if seat in view["to_move"] else " "
        total = say("total {total}", total=f"{view['totals'][seat]:>3}")
        line = f"{mark} {name:<{width}}  {total}  {hand}".rstrip()
        lines.append(
            "  ".join([line, *(f"({label})" for some in labels[seat : seat + 1] for label in some)])
        )
    if (last := view["last_round"]) and view["phase"] != "over":
        scored = zip(view["players"], last["points"], strict=True)
        lines.append(say("Last round: {points}", points=[f"{n} {cost:+}" for n, cost in scored]))
    return "\n".join(lines)


@hookimpl
def draw_picture(setup: Setup, view: View, language: str | None, labels: Labels) -> str:
    """The piles and melds at the top, and under them a row for each seat."""
    say = setup.translator(language)
    title = " · ".join([say("Rami · round {round}", **view), *_goal(setup, say)])
    parts = [svg.text(_MARGIN, 32, title, fill=_INK, font_size=17, font_weight="bold")]
    parts += _piles(view, say)
    x, y = 170, 72
    for number, written in enumerate(view["melds"], 1):
        width = _FAN * (len(written) - 1) + svg.CARD_WIDTH
        if x + width > _WIDTH - _MARGIN:
            x, y = 170, y + 106
        parts += _meld(x, y, number, Meld(written), say)
        x += width + 22
    y += 92
    most = max(setup.table(Settings).usually_held, *view["hand_sizes"])
    row = _ROW if most <= _ROOMY_HAND else _ROW + 18
    for seat in range(setup.players):
        parts += _seat(view, seat, y, row, labels[seat] if labels else (), say)
        parts += _hand(view, seat, y, most, say)
        y += row + 6
    height = y + 10
    felt = svg.shape("rect", width=_WIDTH, height=height, rx=16, fill=_FELT)
    return svg.document(_WIDTH, height, say("A game of Rami"), [felt, *parts])


def _goal(setup: Setup, say: Translator) -> list[str]:
    limit = setup.options(Options).limit
    return [] if setup.is_dropped("limit") else [say("playing to {limit}", limit=limit)]


def _shown_hand(view: View, seat: int) -> list[str | None]:
    if view["phase"] == "over" and view["last_round"]:
        return list(view["last_round"]["hands"][seat])
    return list(view["hand"]) if seat == view["seat"] else [None] * view["hand_sizes"][seat]


def _label(x: float, y: float, words: str, **style: object) -> str:
    return svg.text(x, y, words, **{"fill": _FAINT, "font_size": 13, **style})


def _piles(view: View, say: Translator) -> Iterator[str]:
    yield _label(_MARGIN, 64, say("Stock"))
    if view["stock_size"]:
        yield svg.card(_MARGIN, 72, None)
    yield _label(_MARGIN, 150, say("{count} left", count=view["stock_size"]))
    yield _label(88, 64, say("Discard"))
    if view["discard"]:
        yield svg.card(88, 72, view["discard"][0], say.language)


def _meld(x: int, y: int, number: int, meld: Meld, say: Translator) -> Iterator[str]:
    yield _label(x, y - 8, say("Meld {number}", number=number))
    for place, (card, value) in enumerate(zip(meld.cards, meld.values, strict=True)):
        yield svg.card(x + place * _FAN, y, card, say.language)
        if card != value:
            stands_for = "=" + cards.show(value, say.language)
            yield _label(x + place * _FAN, y + 77, stands_for, fill=_GOLD, font_size=11)


def _seat(
    view: View, seat: int, y: int, row: int, labels: Sequence[str], say: Translator
) -> Iterator[str]:
    moving = seat in view["to_move"]
    won = bool(view["outcome"]) and seat in view["outcome"]["winners"]
    edge = {"stroke": _GOLD, "stroke_width": 2} if moving or won else {}
    yield svg.shape("rect", x=12, y=y, width=_WIDTH - 24, height=row, rx=10, fill=_PANEL, **edge)
    name = view["players"][seat]
    name = ("▶ " if moving else "★ " if won else "") + (name if len(name) < 13 else name[:11] + "…")
    yield svg.text(24, y + 26, name, fill=_INK, font_size=15, font_weight="bold")
    total = say("total {total}", total=view["totals"][seat])
    yield svg.text(24, y + 47, total, fill=_INK, font_size=14)
    doing = say(_DOING.get(view["phase"], Phrase("to move"))) if moving else ""
    roles = [say("winner") if won else doing, say("dealer") if seat == view["dealer"] else ""]
    yield _label(24, y + 66, " · ".join(filter(None, roles)), font_size=12)
    if labels:
        x, line, anchor = (_WIDTH - 24, y + 16, "end") if row == _ROW else (24, y + 85, "start")
        yield _label(x, line, " · ".join(labels), fill=_GOLD, font_size=12, text_anchor=anchor)


def _hand(view: View, seat: int, y: int, most: int, say: Translator) -> Iterator[str]:
    """A seat's cards, and what it was left with in the last round."""
    pitch = min(48, (_WIDTH - _MARGIN - 170 - svg.CARD_WIDTH) / max(1, most - 1))
    for place, card in enumerate(_shown_hand(view, seat)):
        yield svg.card(170 + place * pitch, y + 8, card, say.language)
    if not (last := view["last_round"]):
        return
    left, points = last["hands"][seat], say("last round {points:+}", points=last["points"][seat])
    if not (left or view["hand_sizes"][seat] or (view["phase"] == "over" and seat == view["turn"])):
        return  # it took no part
    shown = cards.show(" ".join(left), say.language) or say("went out")
    if most <= _ROOMY_HAND:
        yield _label(520, y + 34, points)
        yield _label(520, y + 54, shown, font_size=11)
    else:
        yield _label(170, y + 87, f"{points}: {shown}", font_size=12)
