"""A view as a picture, with its squares, pawns, cards and seats marked."""

import html
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from tablegame import Setup, Translator, cards, hookimpl, svg
from tablegame_keezen._rules.board import COLOURS, STARTS, is_home
from tablegame_keezen._rules.position import placed
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._show import tray
from tablegame_keezen._show.layout import Layout, Point, layout_of
from tablegame_keezen._show.reasons import square_in_words
from tablegame_keezen._show.text import cards_held

View = Mapping[str, Any]

_PAINTS = ("#d32f2f", "#1e66d0", "#f2b705", "#2e8b3d", "#8e3fbf", "#22c1d6", "#f48fb1", "#30343b")
_LIGHT_PAINTS = (2, 5, 6)
_WOOD, _HOLE, _INK = "#f1e3c3", "#fffaf0", "#2b2118"
_SQUARE, _PAWN = 12.5, 14.5
_BACK = 14  # the room for a card that lies face down on a plate
_SHIELD = "M0-23q8 6 19 5v17Q19 16 0 25-19 16-19-1v-17q11 1 19-5z"
_GIFT = "M-8-2h16v11h-16zM-9-6h18v4h-18zM0-6v15M0-6c-9 0-5-9 0 0c5-9 9 0 0 0"


@hookimpl
def draw_picture(setup: Setup, view: View, language: str | None, hands: Sequence[Any]) -> str:
    """The board with the viewer's arm at the bottom, and the viewer's hand under it."""
    board, say = layout_of(setup, view["seat"] or 0), setup.translator(language)
    zoom, names = board.width / tray.WIDTH, tuple(view["players"])
    height = round(board.height + zoom * tray.height(setup, view["seat"]))
    last, is_giving = view["last"]["move"] if view["last"] else "", view["phase"] == "give"
    parts = [*_empty_board(board, height, names, say)]
    if is_giving:
        parts += _gift(board, setup, view["seat"], say)
    else:
        under, top = [None, None, *view["discard"][-2:]][-2:]
        parts += _under_discard(board, under, say) + _discard(board, top, say)
    pawns, entered = tuple(map(tuple, view["pawns"])), None
    if last.endswith("enter"):
        entered = _start_in_use(setup, pawns, view["last"]["seat"])
    elif " enter " in last and last.split()[-1] in board.places:
        entered = last.split()[-1]
    parts += _last_move(board, last, entered)
    for seat in range(setup.players):
        has_won = bool(view["outcome"]) and seat in view["outcome"]["winners"]
        parts += _plate(board, seat, names, has_won, seat in view["to_move"])
        if hands:
            parts += _open_hand(board, seat, tuple(hands[seat]), say)
        else:
            parts += _count(
                board,
                seat,
                view["hand_sizes"][seat],
                is_giving and view["given"][seat] and seat not in view["to_move"],
                say,
            )
        parts += _partners(board, setup, seat, is_giving)
    for colour, own in enumerate(pawns):
        parts += _nest(board, colour, board.pawns - len(own), names, say)
    for colour, own in enumerate(pawns):
        parts += _pawns(board, colour, own, names, say)
    parts.append(f'</g><g data-fold="{board.height}">')
    parts.append(f'<g transform="translate(0 {board.height}) scale({zoom:.3f})">')
    parts += [*tray.parts(setup, view, last, say), "</g></g>"]
    return svg.document(board.width, height, say("A game of Keezen"), parts)


# The board


@svg.reused
def _empty_board(board: Layout, height: int, names: tuple[str, ...], say: Translator) -> list[str]:
    """The board without pawns. It leaves open an SVG group with the board's middle at (0, 0)."""
    points = " ".join("{:g},{:g}".format(*board.places[square]) for square in board.track)
    band = {"stroke_width": 33, "stroke_linejoin": "round"}
    parts = [
        svg.shape("rect", width=board.width, height=height, rx=18, fill=_WOOD),
        f'<g transform="translate({board.middle[0]:g} {board.middle[1]:g})">',
        svg.shape("polygon", points=points, fill="#ead8ae", stroke="#b9985a", **band),
    ]
    for colour, tip in enumerate(board.tips):
        end = board.places[board.home(colour)[-1]]
        parts.append(_stroke(tip, end, stroke=_PAINTS[colour], stroke_width=29, opacity=0.6))
    for square, place in board.places.items():
        paint = _PAINTS[COLOURS.index(square[0])]
        owned = is_home(square) or square in STARTS
        edge = {"stroke": paint, "stroke_width": 3.5} if owned else {"stroke": "#a58e5f"}
        hole = _disc(place, _SQUARE, fill=_HOLE, **edge)
        hole += _way_on(board, square, paint) if square in STARTS else ""
        parts.append(svg.mark(f"square:{square}", _named(square, names, say), [hole]))
    written = [_words(x, y + 3.5, name, size=10) for name, (x, y) in board.places.items()]
    return ["".join(parts), svg.mark("notation", "", written)]


def _way_on(board: Layout, start: str, paint: str) -> str:
    """An arrow on a start, in the direction of play."""
    (x, y), (to_x, to_y) = board.places[start], board.places[f"{start[0]}1"]
    turn = f"translate({x} {y}) rotate({math.degrees(math.atan2(to_y - y, to_x - x)):.0f})"
    return svg.shape("path", d="M-5-7L8 0-5 7z", fill=paint, transform=turn)


@lru_cache(1024)
def _named(square: str, names: tuple[str, ...], say: Translator) -> str:
    return square_in_words(square, names[COLOURS.index(square[0])], say)


def _in_the_middle(board: Layout, name: str, label: str, drawn: list[str]) -> str:
    return svg.mark(name, label, drawn, transform=f"scale({min(1.5, board.room / 40):.2f})")


def _card_or_slot(card: str | None, say: Translator) -> str:
    x, y = -svg.CARD_WIDTH / 2, -svg.CARD_HEIGHT / 2
    size = {"x": x, "y": y, "width": svg.CARD_WIDTH, "height": svg.CARD_HEIGHT, "rx": 5}
    if not card:
        return svg.shape("rect", **size, fill=tray.RIM, stroke=tray.FAINT, stroke_dasharray=3)
    if card == cards.UNKNOWN:
        return svg.card(x, y, card)
    index = "★" if card == cards.JOKER else cards.show(card, say.language)
    rank = svg.fitted(0, 10, index, 40, least=16, size=28, bold=True, text_anchor="middle")
    return svg.shape("rect", **size, fill="#fffdf7", stroke="#777") + rank


@svg.reused
def _under_discard(board: Layout, card: str | None, say: Translator) -> Iterator[str]:
    yield _in_the_middle(board, "under", "", [_card_or_slot(card, say)])


@svg.reused
def _discard(board: Layout, top: str | None, say: Translator) -> Iterator[str]:
    label = say("the discard pile") + (say(": {card:rank}", card=top) if top else "")
    yield _in_the_middle(board, "pile:discard", label, [_card_or_slot(top, say)])


@svg.reused
def _gift(board: Layout, setup: Setup, seat: int | None, say: Translator) -> Iterator[str]:
    """While gifts are chosen, the middle has a slot for the viewer's, with the partner's pawn."""
    pen = {"fill": _HOLE, "stroke": _INK, "stroke_width": 1.4, "stroke_linejoin": "round"}
    where = "scale(1.5)" if seat is None else "translate(0 -17)"
    drawn = [svg.shape("path", d=_GIFT, transform=where, **pen)]
    if seat is not None:
        drawn.append(_pawn((0, 7), setup.table(Settings).partner[seat], 12, 16))
    label = say("the gift for your partner")
    yield _in_the_middle(board, "pile:gift", label, [_card_or_slot(None, say), *drawn])


@lru_cache(16)
def _start_in_use(setup: Setup, pawns: tuple[tuple[str, ...], ...], seat: int) -> str:
    """The start square of the colour that a seat is playing."""
    colour: int = placed(setup, pawns).playing[seat]
    return STARTS[colour]


@svg.reused
def _last_move(board: Layout, move: str, entered: str | None) -> Iterator[str]:
    """A dashed line from where each pawn came, and a ring round where it went."""
    squares = [square for square in re.split("[ -]", move) if square in board.places]
    parts = [
        _stroke(board.places[one], board.places[other], stroke=_INK, stroke_dasharray=4)
        for one, other in zip(squares[::2], squares[1::2], strict=False)
    ]
    targets = [entered] if entered else squares if "swap" in move else squares[1::2]
    parts += [_disc(board.places[square], 20, fill="#ffd23f", stroke=_INK) for square in targets]
    yield svg.mark("notation", "", parts)


# Pawns and seats


@lru_cache(4096)
def _pawn(centre: Point, colour: int, radius: float, least: float, label: str = "") -> str:
    """A pawn bears its colour's letter, for players who can't tell the colours apart."""
    disc = _disc(centre, radius, fill=_PAINTS[colour], stroke=_INK, stroke_width=1.5)
    ink = _INK if colour in _LIGHT_PAINTS else "#fff"
    letter, (x, y), size = COLOURS[colour].upper(), centre, max(least, 1.1 * radius)
    if svg.width_of(letter + label, size, bold=True) <= 2 * radius:
        letter += label
    return disc + _words(x, y + size * 0.36, letter, size=size, fill=ink, font_weight=700)


@svg.reused
def _pawns(
    board: Layout, colour: int, pawns: tuple[str, ...], names: tuple[str, ...], say: Translator
) -> list[str]:
    return [_pawn_on(board, colour, pawn, names, say) for pawn in pawns]


@lru_cache(8192)
def _pawn_on(
    board: Layout, colour: int, written: str, names: tuple[str, ...], say: Translator
) -> str:
    """A guard stands on a shield, and has a star if there is room beside its letter."""
    square, guard = written.rstrip("*"), written.endswith("*")
    x, y = board.places[square]
    shield = _shield(x, y) if guard else ""
    pawn = "{name:owner} guard, on {square}" if guard else "{name:owner} pawn, on {square}"
    label = say(pawn, name=names[colour], square=_named(square, names, say))
    radius, sign = (_PAWN - 1, "*") if guard else (_PAWN, "")
    drawn = [shield, _pawn((x, y), colour, radius, board.least, sign)]
    return svg.mark(f"pawn:{square}", label, drawn)


def _shield(x: float, y: float) -> str:
    steel = {"fill": "#cfd8e0", "stroke": _INK, "stroke_width": 2, "stroke_linejoin": "round"}
    return svg.shape("path", d=_SHIELD, transform=f"translate({x} {y})", **steel)


@svg.reused
def _nest(
    board: Layout, colour: int, count: int, names: tuple[str, ...], say: Translator
) -> Iterator[str]:
    """The last pawn in a nest is the one that enters next, and the one that came back last."""
    x, y = board.plates[colour]
    pitch = min(29, (board.plate[0] - 34) / max(1, board.pawns - 1))
    places = [(x + pitch * (place - (board.pawns - 1) / 2), y + 1) for place in range(board.pawns)]
    yield "".join(_disc(place, 11, fill=_WOOD, stroke=tray.RIM) for place in places)
    label = say("{name:owner} nest, with {count} left", name=names[colour], count=count)
    for place in places[:count]:
        pawn = _pawn(place, colour, 13.5, board.least)
        yield svg.mark(f"pawn:nest-{COLOURS[colour]}", label, [pawn])


@svg.reused
def _plate(
    board: Layout, seat: int, names: tuple[str, ...], has_won: bool, is_to_move: bool
) -> Iterator[str]:
    (x, y), (width, height), least = board.plates[seat], board.plate, board.least
    box = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height, "rx": 12}
    lit = {"fill": "#fff3c4", "stroke_width": 6} if has_won or is_to_move else {"stroke_width": 2}
    plate = svg.shape("rect", **box, **{"fill": _HOLE, "stroke": _PAINTS[seat], **lit})
    star, room = "★" if has_won else "", width - 8
    name = star + svg.fitted_name(names, seat, room - svg.width_of(star, least, bold=True), least)
    written = _fitted(board, x, y - height / 2 + 9 + height / 6, name, room, size=20, bold=True)
    badge = {"x": x + width / 2 - 9, "y": y + height * 0.33, "width": 1, "height": 1}
    yield svg.mark(f"seat:{seat}", "", [plate]) + written
    yield svg.mark(f"badge:{seat}", "", [svg.shape("rect", **badge, fill="none")])


@svg.reused
def _open_hand(board: Layout, seat: int, hand: tuple[str, ...], say: Translator) -> Iterator[str]:
    (x, y), (width, height) = board.plates[seat], board.plate
    known, unknown = [card for card in hand if card != cards.UNKNOWN], hand.count(cards.UNKNOWN)
    held = cards.show(" ".join(known), say.language).replace(cards.JOKER, "★")
    y, room = y + height * 0.42, width - 10 - _BACK * unknown
    wanted = svg.width_of(held, board.least, bold=True)
    if wanted <= room:
        drawn = _fitted(board, x - _BACK * unknown / 2, y, held, room, size=20, bold=True)
    else:  # narrower letters are better than a hand with a card missing
        squeeze = max(0.7, min(1, room / svg.width_of(held, board.least)))
        where = f"translate({x - _BACK * unknown / 2:g} {y:g}) scale({squeeze:.2f} 1)"
        drawn = _fitted(board, 0, 0, held, room / squeeze + 1, transform=where)
    yield drawn + _backs(x + (min(room, 1.2 * wanted) - _BACK * unknown) / 2 + 2, y, unknown, _BACK)


@svg.reused
def _count(board: Layout, seat: int, count: int, has_given: bool, say: Translator) -> Iterator[str]:
    """The number comes before the backs, so that a badge on the right doesn't cover it."""
    (x, y), (width, height) = board.plates[seat], board.plate
    left, y = x - width / 2 + 6, y + height * 0.42
    if has_given:
        yield _fitted(board, x, y, say("gave"), width - 10, size=18)
        return
    size = max(18, board.least)
    digits = svg.width_of(str(count), size)
    pitch = min(_BACK + 2, (width - 20 - digits) / max(1, count))
    drawn = [_words(left + 2 + digits / 2, y, str(count), size=size)]
    drawn.append(_backs(left + digits + 8, y, count, pitch))
    yield f'<g role="img" aria-label="{html.escape(cards_held(count, say))}">{"".join(drawn)}</g>'


def _backs(left: float, foot: float, count: int, pitch: float) -> str:
    where = f"translate({left:.1f} {foot - 16.5:.1f}) scale(0.28)"
    drawn = [svg.card(round(place * pitch / 0.28), 0, None) for place in range(count)]
    return f'<g transform="{where}">{"".join(drawn)}</g>' if drawn else ""


@svg.reused
def _partners(board: Layout, setup: Setup, seat: int, is_giving: bool) -> Iterator[str]:
    """A dot at the outer corner of a seat's plate for each of its team.

    In a team of three or more, an arrow points to the partner who gets the seat's gift.
    """
    team = sorted(setup.team_of(seat), key=lambda other: (other - seat) % setup.players)[1:]
    dots = board.dots(seat, len(team))
    drawn = [_pawn(dot, one, board.dot, board.least) for dot, one in zip(dots, team, strict=True)]
    if is_giving and len(team) > 1:
        where = f"translate({dots[0][0] - board.dot - 2:g} {dots[0][1]:g})"
        drawn.append(svg.shape("path", d="M0 0-10-8v5h-10v6h10v5z", fill=_INK, transform=where))
    yield "".join(drawn)


def _fitted(board: Layout, x: float, y: float, words: str, room: float, **style: Any) -> str:
    return svg.fitted(
        x, y, words, room, least=board.least, text_anchor="middle", fill=_INK, **style
    )


@lru_cache(4096)
def _disc(centre: Point, radius: float, **style: object) -> str:
    return svg.shape("circle", cx=centre[0], cy=centre[1], r=radius, **style)


def _stroke(start: Point, end: Point, **style: object) -> str:
    (x1, y1), (x2, y2) = start, end
    return svg.shape("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke_linecap="round", **style)


@lru_cache(4096)
def _words(x: float, y: float, words: str, *, size: float, **style: object) -> str:
    return svg.text(
        x, y, words, **{"font_size": size, "text_anchor": "middle", "fill": _INK, **style}
    )
