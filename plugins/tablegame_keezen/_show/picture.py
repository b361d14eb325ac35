"""A view as a picture, with its squares, pawns, cards and seats marked."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from tablegame import Setup, Translator, cards, hookimpl, svg
from tablegame_keezen._rules.board import COLOURS, STARTS, is_home
from tablegame_keezen._rules.piles import cards_in
from tablegame_keezen._rules.position import placed
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._show.faces import face
from tablegame_keezen._show.layout import Layout, Point, layout_of
from tablegame_keezen._show.reasons import square_in_words
from tablegame_keezen._show.text import cards_held, deal_line, gifts_line

View = Mapping[str, Any]

_PAINTS = ("#d32f2f", "#1e66d0", "#f2b705", "#2e8b3d", "#8e3fbf", "#22c1d6", "#f48fb1", "#30343b")
_LIGHT_PAINTS = (2, 5, 6)
_WOOD, _RIM, _HOLE, _INK, _FAINT = "#f1e3c3", "#dcc391", "#fffaf0", "#2b2118", "#5f4f36"
_SQUARE, _PAWN = 12.5, 14.5
_SHIELD = "M0-23q8 6 19 5v17Q19 16 0 25-19 16-19-1v-17q11 1 19-5z"
_PHONE = 390  # the words and the hand are sized to be read at this width


@hookimpl
def draw_picture(setup: Setup, view: View, language: str | None, hands: Sequence[Any]) -> str:
    """The board with the viewer's arm at the bottom, and the viewer's hand under it."""
    board, say = layout_of(setup, view["seat"] or 0), setup.translator(language)
    zoom, names = board.width / _PHONE, tuple(view["players"])
    height = round(board.height + zoom * (24 if view["seat"] is None else 110))
    last, is_giving = view["last"]["move"] if view["last"] else "", view["phase"] == "give"
    parts = [*_empty_board(board, height, names, say)]
    if is_giving:
        parts += _gift(board, setup, view["seat"], names, say)
    else:
        under, top = [None, None, *view["discard"][-2:]][-2:]
        parts += _under_discard(board, under, say) + _discard(board, top, say)
    pawns, entered = tuple(map(tuple, view["pawns"])), None
    if last.endswith("enter"):
        entered = _start_in_use(setup, pawns, view["last"]["seat"])
    elif " enter " in last and last.split()[-1] in board.places:
        entered = last.split()[-1]
    parts += _last_move(board, last, entered)
    for seat, name in enumerate(svg.short_names(names, 11)):
        has_won = bool(view["outcome"]) and seat in view["outcome"]["winners"]
        label = f"★ {name}" if has_won else name
        parts += _plate(board, seat, label, has_won or seat in view["to_move"])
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
        parts += _partners(board, setup, seat)
    for colour, own in enumerate(pawns):
        parts += _nest(board, colour, board.pawns - len(own), names, say)
    for colour, own in enumerate(pawns):
        parts += _pawns(board, colour, own, names, say)
    parts.append(f'</g><g data-fold="{board.height}">')
    parts.append(f'<g transform="translate(0 {board.height}) scale({zoom:.3f})">')
    parts += [*_tray(setup, view, last, say), "</g></g>"]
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
    if card:
        return svg.card(x, y, card, say.language)
    size = {"x": x, "y": y, "width": svg.CARD_WIDTH, "height": svg.CARD_HEIGHT, "rx": 5}
    return svg.shape("rect", **size, fill=_RIM, stroke=_FAINT, stroke_dasharray=3)


@svg.reused
def _under_discard(board: Layout, card: str | None, say: Translator) -> Iterator[str]:
    yield _in_the_middle(board, "under", "", [_card_or_slot(card, say)])


@svg.reused
def _discard(board: Layout, top: str | None, say: Translator) -> Iterator[str]:
    label = say("the discard pile") + (say(": {card:rank}", card=top) if top else "")
    yield _in_the_middle(board, "pile:discard", label, [_card_or_slot(top, say)])


@svg.reused
def _gift(
    board: Layout, setup: Setup, seat: int | None, names: tuple[str, ...], say: Translator
) -> Iterator[str]:
    """While gifts are chosen, the middle of the board has a slot for the viewer's gift."""
    drawn = [_words(0, 8, "⇄", size=24)]
    if seat is not None:
        partner = setup.table(Settings).partner[seat]
        lines = {-19: say("for your"), -9: say("partner"), 26: svg.short_names(names, 8)[partner]}
        drawn = [
            _words(0, y, w, size=min(10, 70 / len(w)), font_weight=700) for y, w in lines.items()
        ]
        drawn.append(_pawn((0, 5), partner, 9))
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
def _pawn(centre: Point, colour: int, radius: float, label: str = "") -> str:
    """A pawn bears its colour's letter, for players who can't tell the colours apart."""
    disc = _disc(centre, radius, fill=_PAINTS[colour], stroke=_INK, stroke_width=1.5)
    ink = _INK if colour in _LIGHT_PAINTS else "#fff"
    letter, (x, y) = COLOURS[colour].upper() + label, centre
    return disc + _words(x, y + radius * 0.38, letter, size=radius * 1.1, fill=ink, font_weight=700)


@svg.reused
def _pawns(
    board: Layout, colour: int, pawns: tuple[str, ...], names: tuple[str, ...], say: Translator
) -> list[str]:
    return [_pawn_on(board, colour, pawn, names, say) for pawn in pawns]


@lru_cache(8192)
def _pawn_on(
    board: Layout, colour: int, written: str, names: tuple[str, ...], say: Translator
) -> str:
    """A guard stands on a shield, and has a star."""
    square, guard = written.rstrip("*"), written.endswith("*")
    x, y = board.places[square]
    shield = _shield(x, y) if guard else ""
    pawn = "{name:owner} guard, on {square}" if guard else "{name:owner} pawn, on {square}"
    label = say(pawn, name=names[colour], square=_named(square, names, say))
    radius, sign = (_PAWN - 2, "*") if guard else (_PAWN, "")
    drawn = [shield, _pawn((x, y), colour, radius, sign)]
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
    yield "".join(_disc(place, 11, fill=_WOOD, stroke=_RIM) for place in places) + "".join(
        _pawn(place, colour, 13) for place in places[: max(0, count - 1)]
    )
    if count:
        label = say("{name:owner} nest, with {count} left", name=names[colour], count=count)
        yield svg.mark(
            f"pawn:nest-{COLOURS[colour]}", label, [_pawn(places[count - 1], colour, 13)]
        )


@svg.reused
def _plate(board: Layout, seat: int, name: str, is_lit: bool) -> Iterator[str]:
    (x, y), (width, height) = board.plates[seat], board.plate
    box = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height, "rx": 12}
    lit = {"fill": "#fff3c4", "stroke_width": 6} if is_lit else {"stroke_width": 2}
    plate = svg.shape("rect", **box, **{"fill": _HOLE, "stroke": _PAINTS[seat], **lit})
    size = min(20, 1.52 * (width - 8) / len(name))
    written = _words(x, y - height / 2 + 9 + height / 6, name, size=size, font_weight=700)
    yield svg.mark(f"seat:{seat}", "", [plate]) + written


@svg.reused
def _open_hand(board: Layout, seat: int, hand: tuple[str, ...], say: Translator) -> Iterator[str]:
    (x, y), (width, height) = board.plates[seat], board.plate
    known, unknown = [card for card in hand if card != cards.UNKNOWN], hand.count(cards.UNKNOWN)
    held = cards.show(" ".join(known), say.language).replace(cards.JOKER, "★")
    size, y = min(20, 1.7 * width / max(1, len(held) + 1.6 * unknown)), y + height * 0.41
    yield _words(x - 0.4 * size * unknown, y, held, font_weight=700, size=size)
    for place in range(unknown):
        left = x + size * (0.33 * len(held) + 0.2 * bool(held) + 0.8 * place - 0.4 * unknown)
        where = f"translate({left:.1f} {y - 0.85 * size:.1f}) scale({size / 62:.2f})"
        yield f'<g transform="{where}">{svg.card(0, 0, None)}</g>'


@svg.reused
def _count(board: Layout, seat: int, count: int, has_given: bool, say: Translator) -> Iterator[str]:
    (x, y), (_, height) = board.plates[seat], board.plate
    yield _words(
        x, y + height * 0.41, say("gave") if has_given else cards_held(count, say), size=18
    )


@svg.reused
def _partners(board: Layout, setup: Setup, seat: int) -> Iterator[str]:
    """A dot on a seat's plate for each of its partners."""
    (x, y), (width, height) = board.plates[seat], board.plate
    yield "".join(
        _pawn((x + width / 2 - 14 - 22 * place, y - height / 2 - 3), partner, 10)
        for place, partner in enumerate(other for other in setup.team_of(seat) if other != seat)
    )


# Under the board


def _tray(setup: Setup, view: View, last: str, say: Translator) -> list[str]:
    dealer = svg.short_names(view["players"], 14)[view["dealer"]]
    parts = [*_deal(setup, view["deal"], dealer, say), *_notation(last, view["seat"] is None, say)]
    if view["seat"] is not None:
        parts += _gifts(cards_in(view["gave"]), cards_in(view["got"]), say)
        parts += _hand(setup, tuple(view["hand"]), say)
    return parts


@svg.reused
def _deal(setup: Setup, deal: int, dealer: str, say: Translator) -> Iterator[str]:
    line = say("{deal}, by {dealer}", deal=deal_line(setup, deal, say), dealer=dealer)
    yield svg.text(10, 14, line if deal else "", fill=_FAINT, font_size=12)


@svg.reused
def _notation(move: str, is_watched: bool, say: Translator) -> Iterator[str]:
    style = {"fill": _FAINT, "font_size": 10, "text_anchor": "end"}
    shown = svg.text(_PHONE - 10, 14 if is_watched else 1, cards.show(move, say.language), **style)
    yield svg.mark("notation", "", [shown])


@svg.reused
def _gifts(gave: tuple[str, ...], got: tuple[str, ...], say: Translator) -> Iterator[str]:
    line = gifts_line(gave, got, say)
    yield svg.text(_PHONE - 10, 14, line, fill=_FAINT, font_size=12, text_anchor="end")


@svg.reused
def _hand(setup: Setup, hand: tuple[str, ...], say: Translator) -> Iterator[str]:
    yield svg.shape("rect", x=5, y=20, width=_PHONE - 10, height=85, rx=10, fill=_RIM)
    width = 1.15 * svg.CARD_WIDTH
    pitch = min(width + 8, (_PHONE - 24 - width) / max(1, len(hand) - 1))
    left = (_PHONE - width - pitch * (len(hand) - 1)) / 2
    for place, card in enumerate(hand):
        yield _held(setup, card, round(left + pitch * place), say)


@lru_cache(2048)
def _held(setup: Setup, card: str, x: int, say: Translator) -> str:
    drawn = svg.card(0, 0, None) if card == cards.UNKNOWN else face(setup, card, say.language)
    where = f"translate({x} 29) scale(1.15)"
    return svg.mark(f"card:{card}", say("{card:rank}", card=card), [drawn], transform=where)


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
