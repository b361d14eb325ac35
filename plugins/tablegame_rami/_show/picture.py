"""A view as a picture, with its cards, piles, melds and seats marked.

Its size depends on the set-up, so nothing jumps as the table fills: the melds become tiles, which
get smaller. Only when the smallest tiles don't fit does the picture grow.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tablegame import Setup, Translator, cards, felt, hookimpl, svg
from tablegame.felt import GAP, INNER, MARGIN, Box, Player
from tablegame_rami._rules.melds import Meld
from tablegame_rami._rules.settings import Settings
from tablegame_rami._show.text import Labels, View, goal, shown_hand, with_partners

_FAN, _MELD_ROW = 21, 79
_NUMBER = 18  # the room for a meld's number, on the left of its tiles
_PILES = 98  # the height of the row of piles
_SPREAD = 89  # the height of a discard that is spread
_TALL_SEATS = 200  # above this height, a wide screen shows the table beside the open hands
_ONE_ROW, _ONE_TIGHT_ROW = 9, 10  # the most cards that the viewer holds in one row
_SCOOPED = 20  # the cards that a seat may well hold after taking much of a spread discard
_STAR = "M0-8 2.2-2.8 7.8-2.4 3.5 1.3 4.8 6.8 0 3.8-4.8 6.8-3.5 1.3-7.8-2.4-2.2-2.8z"

_Melds = tuple[tuple[str, ...], ...]
_Pile = tuple[str, str, tuple[str | None, ...]]  # a variant's pile: its mark, label and cards


@hookimpl
def draw_picture(
    setup: Setup,
    view: View,
    language: str | None,
    labels: Labels,
    hands: Sequence[Any],
    piles: Sequence[_Pile],
) -> str:
    """The other seats at the top, the piles and the melds, and the viewer's hand at the bottom."""
    say, me, players = setup.translator(language), view["seat"], setup.players
    most, is_spread = Settings.of(setup).usually_held, setup.table(_is_spread)
    labels, discard = with_partners(setup, view, labels, say), tuple(view["discard"])
    parts = [_title(setup, view["round"], say)]

    others = range(players) if me is None else [(me + n) % players for n in range(1, players)]
    longest = max(most, _SCOOPED) if is_spread else most
    boxes = felt.seat_boxes(len(others), longest, face_up=bool(hands), top=24)
    for seat, box in zip(others, boxes, strict=True):
        hand = tuple((hands and hands[seat]) or shown_hand(view, seat))
        parts += felt.plate(Player.of(view, seat, labels[seat]), box, say)
        parts += felt.open_hand(seat, hand, box, say) if hands else felt.held(seat, hand, box, say)
    y = boxes[-1].y + boxes[-1].height + GAP / 2

    if is_folded := bool(hands) and y > _TALL_SEATS:
        parts.append(f'<g data-fold="{y - 1:g}">')
    parts += felt.stock(say("Stock"), view["stock_size"], (65, y), say)
    parts += felt.stack("pile:discard", say("Discard"), discard[:2], (144, y), say)
    third = piles[0] if len(piles) == 1 else None  # the row has room for one more
    parts += felt.stack(third[0], third[1], third[2][:2], (238, y), say, 112) if third else ()
    parts += _new_meld(y, 96 if third else 144, say) if me is not None else ()
    if is_spread:
        parts += _spread(discard[1:], Box(MARGIN, y + _PILES + 17, INNER, _SPREAD), say)
        y += _SPREAD + 18
    table = Box(MARGIN + 2, y + _PILES, INNER - 4, 2 * _MELD_ROW + (0 if most <= 8 else 10))
    melds = tuple(map(tuple, view["melds"]))
    parts += _melds(melds, table, say)
    if is_folded:
        parts.append("</g>")
    y = round(table.y + max(table.height, _arranged(melds, table).height)) + 2
    if me is not None:
        rows = 1 if most <= (_ONE_ROW if players <= 5 else _ONE_TIGHT_ROW) and not is_spread else 2
        box = Box(MARGIN, y, INNER, 62 + 52 * rows)
        parts += [
            f'<g data-fold="{y - 2}">',
            *felt.plate(Player.of(view, me, labels[me]), box, say),
        ]
        parts += [*felt.hand(tuple(shown_hand(view, me)), box, rows, say), "</g>"]
        y += round(box.height)
    return felt.document(y, say("A game of Rami"), parts)


def _is_spread(setup: Setup) -> bool:
    return bool(setup.ask("spreads_discard", setup))


@lru_cache(256)
def _title(setup: Setup, number: int, say: Translator) -> str:
    title = say("{game} · round {round}", game=setup.title(say), round=number or 1)
    return felt.fitted(MARGIN + 4, 17, " · ".join([title, *goal(setup, say)]), INNER - 8)


@svg.reused
def _new_meld(y: float, width: float, say: Translator) -> Iterator[str]:
    label = say("New meld")
    words = {"least": felt.LEAST / 1.2, "lines": 2, "text_anchor": "middle"}
    drawn = felt.slot(width / 1.2) + felt.fitted(width / 2.4, 30, label, width / 1.2 - 4, **words)
    where = felt.placed(MARGIN + INNER - 2 - width, y + 18, 1.2)
    yield svg.mark("pile:table", label, [drawn], transform=where)


@svg.reused
def _spread(under: tuple[str, ...], box: Box, say: Translator) -> Iterator[str]:
    """The cards under the top of the discard, side by side so that each can be touched."""
    marks = tuple(f"pile:discard-{place + 2}" for place in range(len(under)))
    yield felt.fitted(box.x + 2, box.y - 6, say("Under the discard, from the top down"), INNER)
    yield from felt.tiles(marks, under, box, say)


class _Arrangement(NamedTuple):
    """Melds in rows. `scale` is that of their tiles, or `None` for whole cards."""

    scale: float | None
    corners: list[tuple[float, float]]
    height: float


@lru_cache(1024)
def _arranged(melds: _Melds, table: Box) -> _Arrangement:
    """The largest arrangement that fits the table, or else the smallest that can be read."""
    for scale in (None, 1.1, 1, 0.9, 0.8, felt.SMALL_TILE[0]):
        row, gap = (_MELD_ROW, 9) if scale is None else (scale * felt.TILE[1] + 4, 3)
        x, y, corners = 0.0, 0.0, []
        for meld in melds:
            if x and x + _width_of(meld, scale) > table.width:
                x, y = 0, y + row
            corners.append((table.x + x, table.y + y))
            x += _width_of(meld, scale) + gap
        widest = max((_width_of(meld, scale) for meld in melds), default=0)
        if y + row <= table.height and widest <= table.width:
            break
    return _Arrangement(scale, corners, y + row)


def _width_of(meld: Sequence[str], scale: float | None) -> float:
    if scale is None:
        return _FAN * (len(meld) - 1) + svg.CARD_WIDTH
    return _NUMBER + scale * felt.SMALL_TILE[1] * len(meld)


@svg.reused
def _melds(melds: _Melds, table: Box, say: Translator) -> Iterator[str]:
    scale, corners, _ = _arranged(melds, table)
    for number, (written, corner) in enumerate(zip(melds, corners, strict=True), 1):
        yield from _meld(number, written, felt.placed(*corner, 1), scale, say)


@svg.reused
def _meld(
    number: int, written: tuple[str, ...], where: str, scale: float | None, say: Translator
) -> Iterator[str]:
    name, meld = say("Meld {number}", number=number), Meld(written)
    label = f"{name}: {say('{meld:faces}', meld=meld)}"
    if scale is not None:
        yield svg.mark(
            f"meld:{number}", label, _as_tiles(number, meld, scale, say), transform=where
        )
        return
    fits = svg.width_of(name, felt.LEAST) <= _width_of(written, None)
    drawn = [felt.label(1, 11, name if fits else str(number))]
    for place, (card, value) in enumerate(zip(meld.cards, meld.values, strict=True)):
        drawn.append(svg.card(place * _FAN, 14, value, say.language))
        if card != value:
            drawn.append(_tint(place * _FAN, 14, svg.CARD_WIDTH, svg.CARD_HEIGHT))
            drawn.append(_star(place * _FAN + 11, 59, 1))
    yield svg.mark(f"meld:{number}", label, drawn, transform=where)
    stand_ins = [
        svg.text(place * _FAN, 74, f"={cards.show(value, say.language)}", font_size=8)
        for place, value in enumerate(meld.values)
        if value != meld.cards[place]
    ]
    yield from [svg.mark("notation", "", stand_ins, transform=where)] if stand_ins else []


def _as_tiles(number: int, meld: Meld, scale: float, say: Translator) -> Iterator[str]:
    width, height = felt.SMALL_TILE[1], felt.TILE[1] - 3
    yield felt.label(_NUMBER - 2, scale * height / 2 + 7, str(number), text_anchor="end")
    for place, (card, value) in enumerate(zip(meld.cards, meld.values, strict=True)):
        drawn = [*felt.tile_face(value, say, width, scale)]
        if card != value:
            drawn += [_tint(0, 0, width - 2, height), _star(width - 5, height - 1, 0.8)]
        where = felt.placed(_NUMBER + place * width * scale, 2, scale)
        yield f'<g transform="{where}">{"".join(drawn)}</g>'


def _tint(x: float, y: float, width: float, height: float) -> str:
    """A joker is drawn as the card that it stands for, with this tint and a star."""
    box = {"x": x, "y": y, "width": width, "height": height, "rx": 5}
    return svg.shape("rect", **box, fill="#9a4fe0", fill_opacity=0.28, stroke="#6b2fa0")


def _star(x: float, y: float, scale: float) -> str:
    paint = {"fill": "#6b2fa0", "stroke": "#fffdf7", "stroke_width": 0.8}
    return svg.shape("path", d=_STAR, transform=felt.placed(x, y, scale), **paint)
