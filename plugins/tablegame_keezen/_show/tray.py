"""What the picture has under the board: the deal, the gifts, the viewer's team and hand."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from tablegame import Setup, Translator, cards, svg
from tablegame_keezen._rules.piles import cards_in
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._show.faces import face
from tablegame_keezen._show.text import deal_line, gifts_line

WIDTH = 390
"""The tray is laid out for this width, and then scaled to the board's."""

RIM, FAINT = "#dcc391", "#5f4f36"
_LEAST, _LINE, _HAND = svg.least_size(WIDTH), 16, 86
_SCALE, _WIDEST_CARD = 1.15, 52


def height(setup: Setup, seat: int | None) -> int:
    """A spectator has only a line. A seat in a team of three or more has a line that names it."""
    if seat is None:
        return _LINE + 6
    return _LINE * (2 if len(setup.team_of(seat)) > 2 else 1) + _HAND


def parts(setup: Setup, view: Mapping[str, Any], last: str, say: Translator) -> list[str]:
    """The tray of a view, with the notation of the `last` move."""
    seat, names, gifts = view["seat"], tuple(view["players"]), ""
    drawn = [*_notation(last, seat is None, say)]
    if seat is not None:
        gifts = _gifts(cards_in(view["gave"]), cards_in(view["got"]), say)
        drawn += _team(setup, seat, names, say) if len(setup.team_of(seat)) > 2 else ()
        drawn += _hand(setup, tuple(view["hand"]), height(setup, seat) - _HAND, say)
        if not gifts and view["phase"] == "give" and len(setup.team_of(seat)) == 2:
            gifts = f"{say('for your')} {_partner(setup, seat, names, say)}"
    return [*_deal(setup, view["deal"], names, view["dealer"], gifts, say), *drawn]


_gifts = lru_cache(1024)(gifts_line)


def _partner(setup: Setup, seat: int, names: tuple[str, ...], say: Translator) -> str:
    partner = svg.short_names(names, 10)[setup.table(Settings).partner[seat]]
    return f"{say('partner')} → {partner}"


@svg.reused
def _deal(
    setup: Setup, deal: int, names: tuple[str, ...], dealer: int, gifts: str, say: Translator
) -> Iterator[str]:
    name = svg.short_names(names, 14)[dealer]
    line = say("{deal}, by {dealer}", deal=deal_line(setup, deal, say), dealer=name)
    yield _line(12, line if deal else "", gifts)


@svg.reused
def _team(setup: Setup, seat: int, names: tuple[str, ...], say: Translator) -> Iterator[str]:
    short = svg.short_names(names, 10)
    others = [short[other] for other in setup.team_of(seat) if other != seat]
    team = say("with {partners:and}", partners=others)
    yield _line(12 + _LINE, team, _partner(setup, seat, names, say))


def _line(y: float, left: str, right: str) -> str:
    """Words at both ends of a line. If they are too long, those on the left are cut first."""
    room = min(0.7 * WIDTH, svg.width_of(right, _LEAST) + 1)
    drawn = svg.fitted(8, y, left, WIDTH - 24 - room, least=_LEAST, fill=FAINT)
    return drawn + svg.fitted(
        WIDTH - 8, y, right, room, least=_LEAST, fill=FAINT, text_anchor="end"
    )


@svg.reused
def _notation(move: str, is_watched: bool, say: Translator) -> Iterator[str]:
    style = {"fill": FAINT, "font_size": _LEAST, "text_anchor": "end"}
    shown = svg.text(WIDTH - 8, 12 if is_watched else -1, cards.show(move, say.language), **style)
    yield svg.mark("notation", "", [shown])


@svg.reused
def _hand(setup: Setup, hand: tuple[str, ...], top: int, say: Translator) -> Iterator[str]:
    """The cards get narrower as there are more, since a fan would hide what they do."""
    yield svg.shape("rect", x=4, y=top + 3, width=WIDTH - 8, height=_HAND - 5, rx=10, fill=RIM)
    pitch = min(_SCALE * _WIDEST_CARD + 6, (WIDTH - 14) / max(1, len(hand)))
    width = min(_WIDEST_CARD, int((pitch - 2) / _SCALE))
    left = (WIDTH - _SCALE * width - pitch * (len(hand) - 1)) / 2
    for place, card in enumerate(hand):
        yield _held(setup, card, (round(left + pitch * place), top + 8), width, say)


@lru_cache(2048)
def _held(setup: Setup, card: str, corner: tuple[int, int], width: int, say: Translator) -> str:
    if card == cards.UNKNOWN:
        drawn = svg.card(max(0, width - svg.CARD_WIDTH) / 2, 0, None)
    else:
        drawn = face(setup, card, say.language, width, _LEAST / _SCALE)
    where = "translate({} {}) scale({})".format(*corner, _SCALE)
    return svg.mark(f"card:{card}", say("{card:rank}", card=card), [drawn], transform=where)
