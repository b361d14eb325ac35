"""A view as a picture, with its cards, piles, melds and seats marked.

Its size depends only on the set-up, so nothing jumps as the table fills: the melds get smaller.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tablegame import Setup, Translator, cards, hookimpl, svg
from tablegame_rami._rules.melds import Meld
from tablegame_rami._rules.settings import Settings
from tablegame_rami._show.text import Labels, View, goal, shown_hand

_WIDTH, _MARGIN, _GAP = 420, 8, 6
_INNER = _WIDTH - 2 * _MARGIN
_FAN, _MELD_ROW = 21, 86
_ONE_ROW = 9  # the most cards that the viewer holds in one row
_FELT, _PANEL, _INK, _FAINT, _GOLD = "#17583b", "#0f432d", "#ffffff", "#c5e2d2", "#ffd76a"


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@hookimpl
def draw_picture(
    setup: Setup, view: View, language: str | None, labels: Labels, hands: Sequence[Any]
) -> str:
    """The other seats at the top, the piles and the melds, and the viewer's hand at the bottom."""
    say, me, players = setup.translator(language), view["seat"], setup.players
    most = setup.table(Settings).usually_held
    title = [say("Rami · round {round}", round=view["round"] or 1), *goal(setup, say)]
    parts = [_label(_MARGIN + 4, 19, " · ".join(title), font_size=13)]

    others = list(range(players)) if me is None else [(me + n) % players for n in range(1, players)]
    columns = _columns(len(others), most, face_up=bool(hands))
    width, height = (_INNER + _GAP) / columns - _GAP, (72 if hands else 62) + 14 * (columns > 2)
    for place, seat in enumerate(others):
        row, column = divmod(place, columns)
        box = _Box(_MARGIN + column * (width + _GAP), 28 + row * (height + _GAP), width, height)
        parts += _seat(view, seat, box, labels[seat] if labels else (), say)
        parts += _held(seat, (hands and hands[seat]) or shown_hand(view, seat), box, say)
    y = 28 + math.ceil(len(others) / columns) * (height + _GAP)

    parts += _piles(view, y, say)
    table = _Box(_MARGIN + 4, y + 104, _INNER - 8, 2 * _MELD_ROW * (0.9 if most <= 8 else 1.15))
    parts += _melds(view, table, say)
    y = round(table.y + table.height)
    if me is not None:
        rows = 1 if most <= _ONE_ROW else 2
        box = _Box(_MARGIN, y, _INNER, 68 + 52 * rows)
        parts += _seat(view, me, box, labels[me] if labels else (), say)
        parts += _hand(shown_hand(view, me), box, rows, say)
        y += round(box.height)
    felt = svg.shape("rect", width=_WIDTH, height=y + _MARGIN, rx=14, fill=_FELT)
    return svg.document(_WIDTH, y + _MARGIN, say("A game of Rami"), [felt, *parts])


def _columns(seats: int, most: int, *, face_up: bool) -> int:
    if face_up:
        return 1 if most > _ONE_ROW else 2
    return seats if seats <= 3 else min(4, math.ceil(seats / 2))


def _label(x: float, y: float, words: str, **style: object) -> str:
    return svg.text(x, y, words, **{"fill": _FAINT, "font_size": 12, **style})


def _at(x: float, y: float, scale: float) -> str:
    return f"translate({x:.0f} {y:.0f}) scale({scale:g})"


# The seats


def _seat(view: View, seat: int, box: _Box, labels: Sequence[str], say: Translator) -> list[str]:
    """A seat's name, total and labels. On a narrow plate the total has a line of its own."""
    x, y, width, height = box
    won = bool(view["outcome"]) and seat in view["outcome"]["winners"]
    edge = {"stroke": _GOLD, "stroke_width": 2.5} if won or seat in view["to_move"] else {}
    plate = svg.shape("rect", x=x, y=y, width=width, height=height, rx=9, fill=_PANEL, **edge)
    is_narrow, is_wide = width < _INNER / 2 - _GAP, width == _INNER
    name = svg.short_names(view["players"], int((width - (8 if is_narrow else 75)) / 9.5))[seat]
    total = say("total {total}", total=view["totals"][seat])
    notes = " · ".join([*labels, *[say("dealer")] * (seat == view["dealer"])])
    right = {"text_anchor": "end"}
    parts = [
        svg.mark(f"seat:{seat}", "", [plate]),
        _label(x + 7, y + 17, "★ " * won + name, fill=_INK, font_size=14, font_weight=700),
        _label(x + 7, y + 32, total, fill=_INK)
        if is_narrow
        else _label(x + width - 7, y + 17, total, fill=_INK, font_size=13, **right),
    ]
    if is_wide:
        return [*parts, _label(x + width - 84, y + 17, notes, fill=_GOLD, **right)]
    size = min(11, 1.9 * (width - 10) / max(1, len(notes)))
    return [*parts, _label(x + 7, y + height - 4, notes, fill=_GOLD, font_size=size)]


def _held(seat: int, hand: Sequence[str | None], box: _Box, say: Translator) -> Iterator[str]:
    """Another seat's cards. The last is marked, to show one arriving."""
    is_narrow, is_wide = box.width < _INNER / 2 - _GAP, box.width == _INNER
    top = box.y + (37 if is_narrow else 23)
    scale = round((box.y + box.height - top - (5 if is_wide else 15)) / svg.CARD_HEIGHT, 2)
    room = box.width - 14 - 20 * (not any(hand)) - scale * svg.CARD_WIDTH
    pitch = min(scale * (46 if any(hand) else 22), room / max(1, len(hand) - 1))
    count = say("{count} {count:card|cards}", count=len(hand))
    for place, card in enumerate(hand):
        name, label = (f"pile:hand-{seat}", count) if place == len(hand) - 1 else ("held", "")
        where = _at(box.x + 7 + pitch * place, top, scale)
        label = say("{card:faces}", card=card) if card else label
        yield svg.mark(name, label, [svg.card(0, 0, card, say.language)], transform=where)
    if hand and not any(hand):
        end = box.x + 11 + pitch * (len(hand) - 1) + scale * svg.CARD_WIDTH
        yield _label(end, top + scale * 31 + 5, str(len(hand)), font_size=13)


def _hand(hand: Sequence[str | None], box: _Box, rows: int, say: Translator) -> Iterator[str]:
    scale, in_a_row = 1.25, max(7, math.ceil(len(hand) / rows))
    width = scale * svg.CARD_WIDTH
    pitch = min(width + 2, (box.width - 12 - width) / (in_a_row - 1))
    left = box.x + (box.width - width - pitch * (min(in_a_row, len(hand)) - 1)) / 2
    for place, card in enumerate(hand):
        row, column = divmod(place, in_a_row)
        where = _at(left + pitch * column, box.y + 35 + 52 * row, scale)
        drawn = [svg.card(0, 0, card, say.language)]
        yield svg.mark(f"card:{card}", say("{card:faces}", card=card), drawn, transform=where)


# The middle of the table


def _slot(width: float = svg.CARD_WIDTH) -> str:
    edge = {"stroke": "#5d9a7c", "stroke_dasharray": 4}
    return svg.shape("rect", width=width, height=svg.CARD_HEIGHT, rx=5, fill=_FELT, **edge)


def _piles(view: View, y: float, say: Translator) -> Iterator[str]:
    middle, count = {"text_anchor": "middle"}, say("{count} left", count=view["stock_size"])
    stock = svg.card(0, 0, None) if view["stock_size"] else _slot()
    yield _label(92, y + 13, say("Stock"), **middle)
    yield svg.mark(
        "pile:stock", f"{say('Stock')}, {count}", [stock], transform=_at(65, y + 20, 1.2)
    )
    yield _label(58, y + 62, count, text_anchor="end", font_size=min(12, 96 / len(count)))

    top, under = [*view["discard"], None, None][:2]
    where, label = _at(150, y + 20, 1.2), say("Discard")
    yield _label(176, y + 13, label, **middle)
    for name, card in (("under", under), ("pile:discard", top)):
        spoken = f"{label}, {say('{card:faces}', card=card)}" if card else label
        drawn = svg.card(0, 0, card, say.language) if card else _slot()
        yield svg.mark(name, spoken * (name != "under"), [drawn], transform=where)

    if view["seat"] is not None:
        label = say("New meld")
        drawn = _slot(120) + _label(60, 35, label, font_size=10, **middle)
        yield svg.mark("pile:table", label, [drawn], transform=_at(252, y + 20, 1.2))


def _melds(view: View, table: _Box, say: Translator) -> Iterator[str]:
    scale = 1.0
    while (places := _places(view["melds"], table, scale)) is None:
        scale = round(0.9 * scale, 3)
    for number, (written, (x, y)) in enumerate(zip(view["melds"], places, strict=True), 1):
        name, meld = say("Meld {number}", number=number), Meld(written)
        drawn = [_label(1, -4, name, font_size=11)]
        for place, (card, value) in enumerate(zip(meld.cards, meld.values, strict=True)):
            drawn.append(svg.card(place * _FAN, 0, value, say.language))
            drawn += _joker(place * _FAN) if card != value else []
        label, where = f"{name}: {say('{meld:faces}', meld=meld)}", _at(x, y + 14 * scale, scale)
        yield svg.mark(f"meld:{number}", label, drawn, transform=where)
        stand_ins = [
            _label(place * _FAN, 71, f"={cards.show(value, say.language)}", font_size=9)
            for place, value in enumerate(meld.values)
            if value != meld.cards[place]
        ]
        yield from [svg.mark("notation", "", stand_ins, transform=where)] if stand_ins else []


def _joker(x: float) -> list[str]:
    """A joker is drawn as the card that it stands for, tinted and with a star."""
    size = {"width": svg.CARD_WIDTH, "height": svg.CARD_HEIGHT, "rx": 5}
    return [
        svg.shape("rect", x=x, **size, fill="#9a4fe0", fill_opacity=0.28, stroke="#6b2fa0"),
        _label(x + 11, 55, "★", fill="#6b2fa0", font_size=18, text_anchor="middle"),
    ]


def _places(
    melds: Sequence[Sequence[str]], table: _Box, scale: float
) -> list[tuple[float, float]] | None:
    """Where each meld goes at this scale, if they all fit."""
    x, y, places = 0.0, 0.0, []
    for meld in melds:
        width = scale * (_FAN * (len(meld) - 1) + svg.CARD_WIDTH)
        if x and x + width > table.width:
            x, y = 0, y + scale * _MELD_ROW
        places.append((table.x + x, table.y + y))
        x += width + 10 * scale
    return places if y + scale * _MELD_ROW <= table.height else None
