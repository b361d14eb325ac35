"""A view as a picture, with its squares, pawns, cards and seats marked."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from tablegame import Setup, Translator, cards, hookimpl, svg
from tablegame_keezen._rules.board import COLOURS, HOMES, PAWNS, STARTS, is_home
from tablegame_keezen._rules.position import placed
from tablegame_keezen._show.layout import Layout, Point, layout_of
from tablegame_keezen._show.text import cards_held, deal_line, gifts_line

View = Mapping[str, Any]

_PAINTS = ("#d32f2f", "#1e66d0", "#f2b705", "#2e8b3d", "#8e3fbf", "#22c1d6", "#f48fb1", "#30343b")
_LIGHT_PAINTS = (2, 5, 6)
_WOOD, _RIM, _HOLE, _INK, _FAINT = "#f1e3c3", "#dcc391", "#fffaf0", "#2b2118", "#5f4f36"
_SQUARE, _PAWN = 12.5, 14.5
_PHONE = 390  # the words and the hand are sized to be read at this width


@hookimpl
def draw_picture(setup: Setup, view: View, language: str | None, hands: Sequence[Any]) -> str:
    """The board with the viewer's arm at the bottom, and the viewer's hand under it."""
    board, say = layout_of(setup, view["seat"] or 0), setup.translator(language)
    zoom, names = board.width / _PHONE, tuple(view["players"])
    height = round(board.height + zoom * (24 if view["seat"] is None else 110))
    parts = [
        svg.shape("rect", width=board.width, height=height, rx=18, fill=_WOOD),
        f'<g transform="translate({board.middle[0]:g} {board.middle[1]:g})">',
        *_empty_board(board, setup, names, language),
        *_middle(board, view, say),
        *_last_move(setup, board, view),
    ]
    for seat, name in enumerate(svg.short_names(names, 11)):
        parts += _plate(board, view, seat, name, hands, say)
    for colour, pawns in enumerate(view["pawns"]):
        parts += _nest(board, colour, PAWNS - len(pawns), names, say)
    for colour, pawns in enumerate(view["pawns"]):
        parts += [_pawn_on(board, setup, colour, pawn, names, language) for pawn in pawns]
    parts += ["</g>", f'<g transform="translate(0 {board.height}) scale({zoom:.3f})">']
    parts += [*_tray(setup, view, say), "</g>"]
    return svg.document(board.width, height, say("A game of Keezen"), parts)


# The board


@lru_cache(256)
def _empty_board(
    board: Layout, setup: Setup, names: tuple[str, ...], language: str | None
) -> list[str]:
    say = setup.translator(language)
    points = " ".join("{:g},{:g}".format(*board.places[square]) for square in board.track)
    band = {"stroke_width": 33, "stroke_linejoin": "round"}
    parts = [svg.shape("polygon", points=points, fill="#ead8ae", stroke="#b9985a", **band)]
    for colour, tip in enumerate(board.tips):
        end = board.places[HOMES[colour][-1]]
        parts.append(_stroke(tip, end, stroke=_PAINTS[colour], stroke_width=29, opacity=0.6))
    for square, place in board.places.items():
        paint = _PAINTS[COLOURS.index(square[0])]
        owned = is_home(square) or square in STARTS
        edge = {"stroke": paint, "stroke_width": 3.5} if owned else {"stroke": "#a58e5f"}
        hole = _disc(place, _SQUARE, fill=_HOLE, **edge)
        hole += _way_on(board, square, paint) if square in STARTS else ""
        parts.append(svg.mark(f"square:{square}", _square_in_words(square, names, say), [hole]))
    written = [_words(x, y + 3.5, name, size=10) for name, (x, y) in board.places.items()]
    return [*parts, svg.mark("notation", "", written)]


def _way_on(board: Layout, start: str, paint: str) -> str:
    """An arrow on a start, in the direction of play."""
    (x, y), (to_x, to_y) = board.places[start], board.places[f"{start[0]}1"]
    turn = f"translate({x} {y}) rotate({math.degrees(math.atan2(to_y - y, to_x - x)):.0f})"
    return svg.shape("path", d="M-5-7L8 0-5 7z", fill=paint, transform=turn)


def _square_in_words(square: str, names: Sequence[str], say: Translator) -> str:
    name = names[COLOURS.index(square[0])]
    if is_home(square):
        return say("place {number} of {name:owner} home", number=square[2:], name=name)
    if square in STARTS:
        return say("{name:owner} start", name=name)
    return say("square {number} after {name:owner} start", number=square[1:], name=name)


def _middle(board: Layout, view: View, say: Translator) -> Iterator[str]:
    """The top of the discard pile. While gifts are chosen, a place for the viewer's."""
    where = {"transform": f"scale({min(1.5, board.room / 40):.2f})"}
    x, y = -svg.CARD_WIDTH / 2, -svg.CARD_HEIGHT / 2
    size = {"x": x, "y": y, "width": svg.CARD_WIDTH, "height": svg.CARD_HEIGHT, "rx": 5}
    slot = svg.shape("rect", **size, fill=_RIM, stroke=_FAINT, stroke_dasharray=3)
    under, top = [None, None, *view["discard"]][-2:]
    if view["phase"] == "give":
        gift = [slot, _words(0, 8, "⇄", size=24)]
        yield svg.mark("pile:gift", say("the gift for your partner"), gift, **where)
        return
    yield svg.mark("under", "", [svg.card(x, y, under, say.language) if under else slot], **where)
    label = say("the discard pile") + (say(": {card:rank}", card=top) if top else "")
    drawn = svg.card(x, y, top, say.language) if top else slot
    yield svg.mark("pile:discard", label, [drawn], **where)


def _last_move(setup: Setup, board: Layout, view: View) -> Iterator[str]:
    """A dashed line from where each pawn came, and a ring round where it went."""
    move = view["last"]["move"] if view["last"] else ""
    squares = [square for square in re.split("[ -]", move) if square in board.places]
    parts = [
        _stroke(board.places[one], board.places[other], stroke=_INK, stroke_dasharray=4)
        for one, other in zip(squares[::2], squares[1::2], strict=False)
    ]
    targets = squares if "swap" in move else squares[1::2]
    if move.endswith("enter"):
        targets = [STARTS[placed(setup, view["pawns"]).playing[view["last"]["seat"]]]]
    parts += [_disc(board.places[square], 20, fill="#ffd23f", stroke=_INK) for square in targets]
    yield svg.mark("notation", "", parts)


# Pawns and seats


def _pawn(centre: Point, colour: int, radius: float, label: str = "") -> str:
    """Its letter tells a pawn's colour to those who can't tell the colours."""
    disc = _disc(centre, radius, fill=_PAINTS[colour], stroke=_INK, stroke_width=1.5)
    ink = _INK if colour in _LIGHT_PAINTS else "#fff"
    letter, (x, y) = COLOURS[colour].upper() + label, centre
    return disc + _words(x, y + radius * 0.38, letter, size=radius * 1.1, fill=ink, font_weight=700)


@lru_cache(4096)
def _pawn_on(
    board: Layout,
    setup: Setup,
    colour: int,
    written: str,
    names: tuple[str, ...],
    language: str | None,
) -> str:
    """A guard stands on a dark square, and has a star."""
    square, guard, say = written.rstrip("*"), written.endswith("*"), setup.translator(language)
    x, y = board.places[square]
    base = svg.shape("rect", x=x - 17, y=y - 17, width=34, height=34, rx=5, fill="#7a5c2e")
    pawn = "{name:owner} guard, on {square}" if guard else "{name:owner} pawn, on {square}"
    label = say(pawn, name=names[colour], square=_square_in_words(square, names, say))
    drawn = [base * guard, _pawn((x, y), colour, _PAWN, "*" * guard)]
    return svg.mark(f"pawn:{square}", label, drawn)


def _nest(
    board: Layout, colour: int, count: int, names: Sequence[str], say: Translator
) -> Iterator[str]:
    """The last pawn in a nest is the one that enters next, and the one that came back last."""
    x, y = board.plates[colour]
    places = [(x + 29 * place - 43.5, y + 1) for place in range(PAWNS)]
    yield "".join(_disc(place, 11, fill=_WOOD, stroke=_RIM) for place in places) + "".join(
        _pawn(place, colour, 13) for place in places[: max(0, count - 1)]
    )
    if count:
        label = say("{name:owner} nest, with {count} left", name=names[colour], count=count)
        yield svg.mark(
            f"pawn:nest-{COLOURS[colour]}", label, [_pawn(places[count - 1], colour, 13)]
        )


def _plate(
    board: Layout, view: View, seat: int, name: str, hands: Sequence[Any], say: Translator
) -> Iterator[str]:
    """A seat's name and cards, with a dot for each of its partners."""
    (x, y), (width, height) = board.plates[seat], board.plate
    moving = seat in view["to_move"]
    won = bool(view["outcome"]) and seat in view["outcome"]["winners"]
    box = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height, "rx": 12}
    lit = {"fill": "#fff3c4", "stroke_width": 6} if moving or won else {"stroke_width": 2}
    plate = svg.shape("rect", **box, **{"fill": _HOLE, "stroke": _PAINTS[seat], **lit})
    yield svg.mark(f"seat:{seat}", "", [plate])
    name = "★ " * won + name
    size = min(20, 1.52 * (width - 8) / len(name))
    yield _words(x, y - height / 2 + 9 + height / 6, name, size=size, font_weight=700)
    if hands:
        held = cards.show(" ".join(hands[seat]), say.language).replace(cards.JOKER, "★")
        style = {"font_weight": 700, "size": min(20, 1.7 * width / max(1, len(held)))}
    else:
        gave = view["phase"] == "give" and view["given"][seat]
        held = say("gave") if gave else cards_held(view, seat, say)
        style = {"size": 18}
    yield _words(x, y + height * 0.41, held, **style)
    team = next(team for team in view["teams"] if seat in team)
    yield "".join(
        _pawn((x + width / 2 - 14 - 22 * place, y - height / 2 - 3), partner, 10)
        for place, partner in enumerate(other for other in team if other != seat)
    )


# Under the board


def _tray(setup: Setup, view: View, say: Translator) -> Iterator[str]:
    dealer = svg.short_names(view["players"], 14)[view["dealer"]]
    deal = say("{deal}, by {dealer}", deal=deal_line(setup, view, say), dealer=dealer)
    yield svg.text(10, 14, deal if view["deal"] else "", fill=_FAINT, font_size=12)
    right = {"fill": _FAINT, "font_size": 12, "text_anchor": "end"}
    move = cards.show(view["last"]["move"], say.language) if view["last"] else ""
    place = (_PHONE - 10, 14) if view["seat"] is None else (_PHONE - 10, 1)
    yield svg.mark("notation", "", [svg.text(*place, move, **right | {"font_size": 10})])
    if view["seat"] is None:
        return
    yield svg.text(_PHONE - 10, 14, gifts_line(view, say), **right)
    yield svg.shape("rect", x=5, y=20, width=_PHONE - 10, height=85, rx=10, fill=_RIM)
    hand, width = view["hand"], 1.15 * svg.CARD_WIDTH
    pitch = min(width + 8, (_PHONE - 24 - width) / max(1, len(hand) - 1))
    left = (_PHONE - width - pitch * (len(hand) - 1)) / 2
    for place_in_hand, card in enumerate(hand):
        where = f"translate({left + pitch * place_in_hand:.0f} 29) scale(1.15)"
        drawn = [svg.card(0, 0, card, say.language)]
        yield svg.mark(f"card:{card}", say("{card:rank}", card=card), drawn, transform=where)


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
