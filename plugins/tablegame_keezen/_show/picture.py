"""A view as text and as a picture."""

import math
import re
import textwrap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from tablegame import Setup, Translator, cards, hookimpl, svg
from tablegame_keezen._rules.board import COLOURS, HOMES, PAWNS, STARTS, Board, is_home
from tablegame_keezen._rules.paths import home_is_off_the_start
from tablegame_keezen._rules.position import placed
from tablegame_keezen._rules.settings import Settings

View = Mapping[str, Any]
Point = tuple[float, float]

_PAINTS = ("#c62828", "#1565c0", "#2e7d32", "#a85f00", "#7b1fa2", "#00796b", "#c2185b", "#455a64")
_WOOD, _RIM, _HOLE, _INK, _FAINT = "#f1e3c3", "#dfc898", "#fffaf0", "#2b2118", "#6b5a40"
_PITCH, _SQUARE, _BORDER, _TRAY = 29, 13, 50, 92


@hookimpl
def draw_text(setup: Setup, view: View, language: str | None) -> str:
    """A line of track for each colour's side, and then a line for each seat."""
    marks = {
        pawn.rstrip("*"): COLOURS[colour].upper() + "*" * pawn.endswith("*")
        for colour, pawns in enumerate(view["pawns"])
        for pawn in pawns
    }
    squares = range(Board.of(setup).side)
    say, names = setup.translator(language), view["players"]
    lines = [
        say("{deal}, by {dealer}", deal=_deal(setup, view, say), dealer=names[view["dealer"]]),
        "    " + "".join(f"{n:<3}" for n in squares) + f"  h1 h2 h3 h4  {say('nest')}",
    ]
    for colour, letter in enumerate(COLOURS[: setup.players]):
        side = "".join(f"{marks.get(f'{letter}{n}', '.'):<3}" for n in squares)
        home = "".join(f"{marks.get(square, '.'):<3}" for square in HOMES[colour])
        lines.append(f"  {letter} {side}  {home} {PAWNS - len(view['pawns'][colour])}")
    width = max(map(len, names))
    for seat, name in enumerate(names):
        mark, held = ">" if seat in view["to_move"] else " ", _held(view, seat, say)
        lines.append(f"{mark} {COLOURS[seat].upper()} {name:<{width}}  {_team(view, seat)}  {held}")
    if last := view["last"]:
        lines.append(say("Last: {name}, {move:cards}", name=names[last["seat"]], move=last["move"]))
    if view["hand"]:  # on a line of its own, as A, B, D and H are both cards and colours
        lines.append(say("Your hand: {hand:cards}", **view))
    return "\n".join(line.rstrip() for line in [*lines, _gifts(view, say)] if line)


@hookimpl
def draw_picture(setup: Setup, view: View, language: str | None) -> str:
    """A round board with colour `a` at the bottom, and the seat's hand under it."""
    board, say = setup.table(_Layout), setup.translator(language)
    height = board.size + (0 if view["seat"] is None else _TRAY)
    parts = [svg.shape("rect", width=board.size, height=height, rx=18, fill=_WOOD), *board.drawn]
    for seat in range(setup.players):
        plate = board.point(board.side * seat + board.side / 2 - 1, 22 + 80 * board.zoom)
        parts += _enlarged(plate, board.zoom, _seat(view, seat, say))
    parts += _enlarged((board.middle, board.middle), board.zoom, _centre(setup, view, say))
    parts += _last_move(setup, board, view)
    for colour, pawns in enumerate(view["pawns"]):
        for pawn in pawns:
            parts += _pawn_on(board, colour, pawn)
    if view["seat"] is not None:
        parts += _tray(board, view, say)
    return svg.document(board.size, height, say("A game of Keezen"), parts)


class _Layout:
    """Where everything is on the board for a number of seats, and the empty board drawn."""

    def __init__(self, setup: Setup) -> None:
        ring, self.side = Board.of(setup).track, Board.of(setup).side
        self._way_in = 0 if home_is_off_the_start(setup) else -1
        self._length = len(ring)
        self.radius = max(270, round(len(ring) * _PITCH / math.tau))
        self.size = 2 * (self.radius + _BORDER)
        self.middle = self.size / 2
        self.zoom = (self.radius / 270) ** 0.8  # so that names stay legible on a large board
        self.places = {square: self.point(n, 0) for n, square in enumerate(ring)}
        self.labels = {square: self.point(n, -32) for n, square in enumerate(ring)}
        for colour, home in enumerate(HOMES[: setup.players]):
            for depth, square in enumerate(home, 1):
                self.places[square] = self.point(
                    self.side * colour + self._way_in, 4 + _PITCH * depth
                )
        self.drawn = list(self._draw(setup.players))

    def point(self, along: float, inward: float) -> Point:
        """The point so many squares along the track from `a0`, and so far inside it."""
        angle, radius = math.tau * along / self._length, self.radius - inward
        return self.middle - radius * math.sin(angle), self.middle + radius * math.cos(angle)

    def _draw(self, players: int) -> Iterator[str]:
        centre = (self.middle, self.middle)
        yield _disc(centre, self.radius, fill="none", stroke=_RIM, stroke_width=36)
        for colour in range(players):
            ends = self.point(self.side * colour + self._way_in, 0), self.places[HOMES[colour][-1]]
            yield _stroke(*ends, stroke=_PAINTS[colour], stroke_width=32, opacity=0.25)
        for square, (x, y) in self.places.items():
            owned = is_home(square) or square in STARTS
            paint = _PAINTS[COLOURS.index(square[0])] if owned else _FAINT
            edge = 2.5 if owned else 0.6
            yield _disc((x, y), _SQUARE, fill=_HOLE, stroke=paint, stroke_width=edge)
            yield _words(x, y + 3.5, square, size=10, fill=paint)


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


def _pawn(centre: Point, colour: int, radius: float, label: str = "") -> str:
    disc = _disc(centre, radius, fill=_PAINTS[colour], stroke="#fff", stroke_width=1.5)
    letter = COLOURS[colour].upper() + label
    x, y = centre[0], centre[1] + radius * 0.38
    return disc + _words(x, y, letter, size=radius * 1.1, fill="#fff", font_weight="bold")


def _pawn_on(board: _Layout, colour: int, written: str) -> Iterator[str]:
    """A guard stands on a dark square, and has a star. The square's name moves outside."""
    square, guard = written.rstrip("*"), written.endswith("*")
    x, y = board.places[square]
    if guard:
        yield svg.shape("rect", x=x - 16, y=y - 16, width=32, height=32, rx=4, fill=_INK)
    yield _pawn((x, y), colour, 14, "*" * guard)
    if square in board.labels:
        x, y = board.labels[square]
        yield _words(x, y + 4, square, size=11, font_weight="bold")


def _enlarged(centre: Point, zoom: float, parts: Iterator[str]) -> list[str]:
    """Parts that were drawn round the origin, moved to their place."""
    return [
        f'<g transform="translate({centre[0]:.0f} {centre[1]:.0f}) scale({zoom:.2f})">',
        *parts,
        "</g>",
    ]


def _seat(view: View, seat: int, say: Translator) -> Iterator[str]:
    """A seat's plate, with its nest."""
    moving = seat in view["to_move"]
    won = bool(view["outcome"]) and seat in view["outcome"]["winners"]
    edge = {"stroke": _PAINTS[seat], "stroke_width": 4 if moving or won else 1}
    yield svg.shape("rect", x=-66, y=-44, width=132, height=88, rx=12, fill=_HOLE, **edge)
    name = ("▶ " if moving else "★ " if won else "") + _short(view["players"][seat])
    yield _words(0, -25, name, size=14, font_weight="bold")
    for place in range(PAWNS):
        centre = (26 * place - 39, -4)
        nested = place < PAWNS - len(view["pawns"][seat])
        yield _pawn(centre, seat, 11) if nested else _disc(centre, 10, fill="none", stroke=_RIM)
    held = _held(view, seat, say)
    gave = say("gave") if view["phase"] == "give" and view["given"][seat] else ""
    yield _words(0, 22, " · ".join(filter(None, [held, gave])), size=12, fill=_FAINT)
    deals = say("dealer") if seat == view["dealer"] else ""
    roles = [_team(view, seat) or COLOURS[seat].upper(), deals]
    yield _words(0, 36, " · ".join(filter(None, roles)), size=11, fill=_FAINT)


def _held(view: View, seat: int, say: Translator) -> str:
    return say("{count} {count:card|cards}", count=view["hand_sizes"][seat])


def _deal(setup: Setup, view: View, say: Translator) -> str:
    return say("Deal {deal} of {deals}", deal=view["deal"], deals=len(setup.table(Settings).deals))


def _centre(setup: Setup, view: View, say: Translator) -> Iterator[str]:
    yield _words(0, -58, _deal(setup, view, say), size=15, font_weight="bold")
    top = view["discard"][-1] if view["discard"] else None
    yield svg.card(-svg.CARD_WIDTH / 2, -44, top, say.language)
    if last := view["last"]:
        move = textwrap.wrap(cards.show(last["move"], say.language), 24, break_on_hyphens=False)
        for row, line in enumerate([_short(view["players"][last["seat"]]), *move]):
            yield _words(0, 42 + 18 * row, line, size=15)


def _last_move(setup: Setup, board: _Layout, view: View) -> Iterator[str]:
    """A dashed line from where each pawn came, and a ring round where it went."""
    move = view["last"]["move"] if view["last"] else ""
    squares = [square for square in re.split("[ -]", move) if square in board.places]
    for origin, target in zip(squares[::2], squares[1::2], strict=False):
        (x1, y1), (x2, y2) = board.places[origin], board.places[target]
        bend = 0.12 if is_home(target) else 0.28
        cx, cy = (a + (board.middle - a) * bend for a in ((x1 + x2) / 2, (y1 + y2) / 2))
        curve = f"M{x1:.1f} {y1:.1f}Q{cx:.1f} {cy:.1f} {x2:.1f} {y2:.1f}"
        yield svg.shape(
            "path", d=curve, fill="none", stroke=_INK, stroke_width=2, stroke_dasharray=5
        )
        yield _disc((x1, y1), 15, fill="none", stroke=_INK, stroke_width=2, stroke_dasharray=3)
    targets = squares if "swap" in move else squares[1::2]
    if move.endswith("enter"):
        playing = placed(setup, view["pawns"]).playing
        targets = [STARTS[playing[view["last"]["seat"]]]]
    for target in targets:
        yield _disc(board.places[target], 21, fill="#ffd23f", stroke=_INK, stroke_width=2)


def _tray(board: _Layout, view: View, say: Translator) -> Iterator[str]:
    top = board.size + 6
    yield svg.shape("rect", x=12, y=top - 2, width=board.size - 24, height=78, rx=12, fill=_RIM)
    whose = say("{name:owner} hand", name=_short(view["players"][view["seat"]]))
    yield svg.text(26, top + 32, whose, fill=_INK, font_size=14)
    yield svg.text(26, top + 52, _gifts(view, say), fill=_INK, font_size=12)
    left = max(
        board.middle - 25 * len(view["hand"]), min(240, board.size - 20 - 50 * len(view["hand"]))
    )
    for place, card in enumerate(view["hand"]):
        yield svg.card(left + 50 * place, top + 6, card, say.language)


def _team(view: View, seat: int) -> str:
    team = next(team for team in view["teams"] if seat in team)
    partners = "".join(f"+{COLOURS[colour].upper()}" for colour in team if colour != seat)
    return partners and COLOURS[seat].upper() + partners


def _gifts(view: View, say: Translator) -> str:
    if view["got"]:
        return say("You gave {gave:cards}, got {got:cards}", **view)
    return say("You gave {gave:cards}", **view) if view["gave"] else ""


def _short(name: str) -> str:
    return name if len(name) < 12 else name[:10] + "…"
