"""A view as a picture, with its cards, piles, melds and seats marked.

Its size depends only on the set-up, so nothing jumps as the table fills: the melds get smaller.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from tablegame import Setup, Translator, cards, felt, hookimpl, svg
from tablegame.felt import GAP, INNER, MARGIN, Box, Player
from tablegame_rami._rules.melds import Meld
from tablegame_rami._rules.settings import Settings
from tablegame_rami._show.text import Labels, View, goal, shown_hand, with_partners

_FAN, _MELD_ROW = 21, 86
_SPREAD = 84  # the height of a discard that is spread
_TALL_SEATS = 200  # above this height, a wide screen shows the table beside the open hands
_ONE_ROW = 9  # the most cards that the viewer holds in one row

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
    boxes = felt.seat_boxes(len(others), most, face_up=bool(hands))
    for seat, box in zip(others, boxes, strict=True):
        hand = tuple((hands and hands[seat]) or shown_hand(view, seat))
        parts += felt.plate(Player.of(view, seat, labels[seat]), box, say)
        parts += felt.open_hand(seat, hand, box, say) if hands else felt.held(seat, hand, box, say)
    y = boxes[-1].y + boxes[-1].height + GAP

    if is_folded := bool(hands) and y > _TALL_SEATS:
        parts.append(f'<g data-fold="{y - 3}">')
    parts += felt.stock(say("Stock"), view["stock_size"], (65, y), say)
    parts += felt.stack("pile:discard", say("Discard"), discard[:2], (150, y), say)
    third = piles[0] if len(piles) == 1 else None  # the row has room for one more
    parts += felt.stack(third[0], third[1], third[2][:2], (235, y), say) if third else ()
    parts += _new_meld(y, 68 if third else 120, say) if me is not None else ()
    if is_spread:
        parts += _spread(discard[1:], Box(MARGIN, y + 118, INNER, _SPREAD), say)
        y += _SPREAD + 20
    table = Box(MARGIN + 4, y + 104, INNER - 8, 2 * _MELD_ROW * (0.9 if most <= 8 else 1.15))
    parts += _melds(tuple(map(tuple, view["melds"])), table, say)
    if is_folded:
        parts.append("</g>")
    y = round(table.y + table.height)
    if me is not None:
        rows = 1 if most <= _ONE_ROW and not is_spread else 2
        box = Box(MARGIN, y, INNER, 68 + 52 * rows)
        parts += [
            f'<g data-fold="{y - 4}">',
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
    return felt.label(MARGIN + 4, 19, " · ".join([title, *goal(setup, say)]), font_size=13)


@svg.reused
def _new_meld(y: float, width: float, say: Translator) -> Iterator[str]:
    label = say("New meld")
    size = min(10, 1.9 * width / len(label))
    drawn = felt.slot(width) + felt.label(
        width / 2, 35, label, font_size=size, text_anchor="middle"
    )
    yield svg.mark(
        "pile:table", label, [drawn], transform=felt.placed(396 - 1.2 * width, y + 20, 1.2)
    )


@svg.reused
def _spread(under: tuple[str, ...], box: Box, say: Translator) -> Iterator[str]:
    """The cards under the top of the discard, side by side so that each can be touched."""
    marks = tuple(f"pile:discard-{place + 2}" for place in range(len(under)))
    yield felt.label(box.x + 2, box.y - 5, say("Under the discard, from the top down"))
    yield from felt.tiles(marks, under, box, say)


@svg.reused
def _melds(melds: tuple[tuple[str, ...], ...], table: Box, say: Translator) -> Iterator[str]:
    scale = 1.0
    while (places := _places(melds, table, scale)) is None:
        scale = round(0.9 * scale, 3)
    for number, (written, (x, y)) in enumerate(zip(melds, places, strict=True), 1):
        yield from _meld(number, written, felt.placed(x, y + 14 * scale, scale), say)


@svg.reused
def _meld(number: int, written: tuple[str, ...], where: str, say: Translator) -> Iterator[str]:
    name, meld = say("Meld {number}", number=number), Meld(written)
    drawn = [felt.label(1, -4, name, font_size=11)]
    for place, (card, value) in enumerate(zip(meld.cards, meld.values, strict=True)):
        drawn.append(svg.card(place * _FAN, 0, value, say.language))
        drawn += _joker(place * _FAN) if card != value else []
    label = f"{name}: {say('{meld:faces}', meld=meld)}"
    yield svg.mark(f"meld:{number}", label, drawn, transform=where)
    stand_ins = [
        felt.label(place * _FAN, 71, f"={cards.show(value, say.language)}", font_size=9)
        for place, value in enumerate(meld.values)
        if value != meld.cards[place]
    ]
    yield from [svg.mark("notation", "", stand_ins, transform=where)] if stand_ins else []


def _joker(x: float) -> list[str]:
    """A joker is drawn as the card that it stands for, tinted and with a star."""
    size = {"width": svg.CARD_WIDTH, "height": svg.CARD_HEIGHT, "rx": 5}
    return [
        svg.shape("rect", x=x, **size, fill="#9a4fe0", fill_opacity=0.28, stroke="#6b2fa0"),
        felt.label(x + 11, 55, "★", fill="#6b2fa0", font_size=18, text_anchor="middle"),
    ]


def _places(
    melds: Sequence[Sequence[str]], table: Box, scale: float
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
