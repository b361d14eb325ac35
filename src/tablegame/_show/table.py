"""The engine's own picture and text of a view, for a game with piles that draws none."""

from collections.abc import Iterator, Sequence
from typing import Any

from tablegame import felt, svg
from tablegame._core.rules import Rules
from tablegame._core.sample import Sample
from tablegame._data.plain import Data
from tablegame._model.piles import Cards, Pile
from tablegame._play.card_state import limit_of
from tablegame._play.card_words import is_a_hand
from tablegame._show import piles
from tablegame._show.layout import CARD_ROW, HEAD, SPOT, Layout, layout_of
from tablegame._words.messages import Translator
from tablegame.cards import rank
from tablegame.felt import INNER, MARGIN, Box

Labels = Sequence[Sequence[str]]

_TALL_SEATS = 200  # above this height, a wide screen shows the table beside the open hands
_PAIRED = 0.85  # the scale at which two rows of two tiles fit in a seat's place in a trick
_DASHED = {"fill_opacity": 0, "stroke": "#5d9a7c", "stroke_dasharray": 4, "rx": 5}


def as_picture(
    rules: Rules,
    view: Data,
    labels: Labels,
    notes: Sequence[str],
    hands: Sequence[Any],
    say: Translator,
) -> tuple[str, list[Pile]]:
    """The picture, and the piles that it has no place for. `hands` is for the host."""
    view = _without_idle_scores(rules, view)
    me = view["seat"]
    layout = layout_of(rules, None if hands else me or 0, me is not None)
    lying = {place: cards for pile in rules.piles for place, cards in piles.places(pile, view)}
    parts = [*_heading(" · ".join(_title(rules, view, say)), " · ".join(notes))]
    parts.append(rules.kept(_order_of_ranks))
    seats = {s: [*_seat(layout, view, s, lying, labels[s], hands, say)] for s in layout.plates}
    bottom = [] if hands else seats.pop(me or 0)
    middle = [
        part
        for place, box in layout.piles.items()
        if not place.per_seat or place.lies == "in front"
        for part in _in_the_middle(place, lying[place], box, view, say)
    ]
    parts += [part for own in seats.values() for part in own]
    if hands and (layout.fold <= _TALL_SEATS or not middle):
        parts += middle
    else:
        above, below = ([], middle) if hands else (middle, bottom)
        parts += [*above, f'<g data-fold="{layout.fold - 3:g}">', *below, "</g>"]
    left = [p.whole for p, cards in lying.items() if cards and p.mark and p not in layout.piles]
    picture = felt.document(layout.height, rules.setup.title(say), parts)
    return picture, [pile for pile in dict.fromkeys(left) if not is_a_hand(pile)]


def _order_of_ranks(rules: Rules) -> str:
    """For a board that sorts the hand."""
    ranks = dict.fromkeys(rank(str(card)) for card in rules.setup.pack)
    return svg.shape("g", data_ranks=" ".join(ranks))


def _without_idle_scores(rules: Rules, view: Data) -> Data:
    """A card game that isn't played for points shows no totals."""
    if not rules.is_card_game or any(view["scores"]) or limit_of(rules.setup):
        return view
    return (
        view if rules.kept(Sample).has_points else {k: v for k, v in view.items() if k != "scores"}
    )


def _title(rules: Rules, view: Data, say: Translator) -> list[str]:
    limit, words = limit_of(rules.setup), [rules.setup.title(say)]
    has_rounds = not rules.is_card_game or limit or rules.is_answered("match_over")
    if isinstance(view.get("round"), int) and has_rounds:
        words.append(say("round {round}", round=view["round"] or 1))
    return words if limit is None else [*words, say("playing to {limit}", limit=limit)]


@svg.reused
def _heading(title: str, notes: str) -> Iterator[str]:
    yield felt.fitted(MARGIN + 4, 16, title, INNER - 8)
    is_short = svg.width_of(notes, felt.LEAST, bold=True) <= INNER - 8
    style = {"size": 14, "lines": 2, "bold": is_short, "fill": "#ffd76a"}
    yield felt.fitted(MARGIN + 4, 36, notes, INNER - 8, **style)


def _seat(
    layout: Layout,
    view: Data,
    seat: int,
    lying: dict[Pile, Cards],
    labels: Sequence[str],
    hands: Sequence[Any],
    say: Translator,
) -> Iterator[str]:
    box, own = (
        layout.hands[seat],
        [place for place in lying if place.per_seat and place.index == seat],
    )
    yield from felt.plate(felt.Player.of(view, seat, labels), layout.plates[seat], say)
    for place in own:
        if place in layout.piles and place.lies != "in front":
            yield from _on_a_plate(place, lying[place], layout.piles[place], say)
    for hand in (lying[place] for place in own if is_a_hand(place)):
        if hands:
            yield from felt.open_hand(seat, tuple(hands[seat] or hand), box, say)
        elif seat == view["seat"] and None not in hand:
            yield from felt.hand(hand, box, layout.rows if len(hand) > 9 else 1, say)
        else:
            yield from felt.held(seat, hand, box, say)


@svg.reused
def _on_a_plate(pile: Pile, cards: Cards, box: Box, say: Translator) -> Iterator[str]:
    name = piles.name_of(pile, say)
    spoken = f"{name}, {piles.count_of(cards, say)}"
    if pile.lies == "stacked":
        scale, room = felt.SMALL_TILE[0], box.width - 26
        empty = svg.shape("rect", width=felt.TILE[0] - 2, height=felt.TILE[1] - 3, **_DASHED)
        drawn = felt.tile_face(cards[0], say, scale=scale) if cards else (empty,)
        yield svg.mark(pile.mark, spoken, drawn, transform=felt.placed(box.x, box.y, scale))
        yield felt.fitted(box.x + 26, box.y + 11, name, room)
        yield felt.label(box.x + 26, box.y + 26, str(len(cards)))
        return
    inside = Box(box.x, box.y + 13, box.width, box.height - 13)
    yield felt.fitted(box.x, box.y + 10, name, box.width)
    yield _outline(pile, spoken, inside)
    yield from felt.tiles(*_spread(pile, cards), inside, say, largest=_tile_size(pile, inside))


def _in_the_middle(
    pile: Pile, cards: Cards, box: Box, view: Data, say: Translator
) -> Sequence[str]:
    gone = () if cards else tuple(view.get(piles.JUST_GONE, {}).get(pile.key, ()))
    name = say("{seat:name}", seat=pile.index) if pile.per_seat else piles.name_of(pile, say)
    if pile.name == "stock" and pile.seen_by == "nobody":
        return felt.stock(name, len(cards), (box.x + 56, box.y), say)
    if pile.lies == "stacked":
        return _stacked(pile, name, cards, box, say)
    if pile.per_seat and box[2:] == SPOT:
        return _in_front(pile, name, cards, gone, box, say)
    return _side_by_side(pile, name, cards, gone, box, say)


@svg.reused
def _stacked(pile: Pile, name: str, cards: Cards, box: Box, say: Translator) -> Iterator[str]:
    middle = box.x + box.width / 2
    yield from felt.stack(pile.mark, name, cards[:2], (middle - 26, box.y), say)
    if None in cards:
        style = {"fill": "#fff", "font_weight": 700, "text_anchor": "middle"}
        yield felt.label(middle, box.y + 33, str(len(cards)), **style)


@svg.reused
def _in_front(
    pile: Pile, owner: str, cards: Cards, gone: Cards, box: Box, say: Translator
) -> Iterator[str]:
    """A seat's cards of a trick. Those that have just been taken stay in sight, faded."""
    showing = (cards or gone)[::-1]
    if len(showing) > 1:
        drawn = [_in_pairs(card, place, say) for place, card in enumerate(showing)]
        where = felt.placed(box.x + 2, box.y + 2, _PAIRED)
    else:
        drawn = [svg.card(0, 0, card, say.language) for card in showing]
        where = felt.placed(box.x + 5, box.y + 2, 1.12)
    drawn = _faded(drawn) if gone else drawn or [felt.slot()]
    spoken = ", ".join([f"{piles.name_of(pile, say)} ({owner})", *piles.faces_of(cards, say)])
    yield svg.mark(pile.mark, spoken, drawn, transform=where)


def _in_pairs(card: Any, place: int, say: Translator) -> str:
    row, column = divmod(place, 2)
    where = felt.placed(column * felt.TILE[0], row * felt.TILE[1], 1)
    return f'<g transform="{where}">{"".join(felt.tile_face(card, say, scale=_PAIRED))}</g>'


@svg.reused
def _side_by_side(
    pile: Pile, name: str, cards: Cards, gone: Cards, box: Box, say: Translator
) -> Iterator[str]:
    """A pile that is spread. The pile and each of its cards can be touched."""
    inside = Box(box.x + 2, box.y + HEAD, box.width - 4, box.height - HEAD)
    marks, showing = _spread(pile, cards or gone)
    yield felt.fitted(box.x + 4, box.y + 13, name, box.width - 6)
    yield _outline(pile, f"{name}, {piles.count_of(cards, say)}", inside)
    pitch = min(48, (inside.width - svg.CARD_WIDTH - 2) / max(1, len(showing) - 1))
    if box.height != CARD_ROW or pitch < 24 or pile.columns:
        drawn = [
            *felt.tiles(
                ("gone",) * len(gone) or marks,
                showing,
                inside,
                say,
                largest=_tile_size(pile, inside),
            )
        ]
    else:
        drawn = [
            svg.mark(
                "gone" if gone else mark,
                "".join(piles.faces_of([card], say)) or say("a card"),
                [svg.card(0, 0, card, say.language)],
                transform=felt.placed(inside.x + 1 + pitch * place, inside.y + 2, 1),
            )
            for place, (mark, card) in enumerate(zip(marks, showing, strict=True))
        ]
    yield from _faded(drawn) if gone else drawn


def _spread(pile: Pile, cards: Cards) -> tuple[tuple[str, ...], Cards]:
    """The marks and cards of a pile from left to right. In an open pile the top is on the right."""
    marks = tuple(pile.mark_of(card, place) for place, card in enumerate(cards))
    return (marks[::-1], cards[::-1]) if pile.seen_by == "all" else (marks, cards)


def _tile_size(pile: Pile, box: Box) -> float:
    """The largest tiles that a pile may have. They keep a pile in its columns."""
    return box.width / (felt.TILE[0] * pile.columns + 1) if pile.columns else 1


def _outline(pile: Pile, spoken: str, box: Box) -> str:
    return svg.mark(pile.mark, spoken, [svg.shape("rect", **box._asdict(), **_DASHED)])


def _faded(parts: Sequence[str]) -> list[str]:
    return [f'<g opacity="0.55">{"".join(parts)}</g>']


def as_text(rules: Rules, view: Data, labels: Labels, say: Translator) -> str:
    """The round, the piles in the middle, and a line for each seat."""
    lying = {p: cards for pile in rules.piles if pile.mark for p, cards in piles.places(pile, view)}
    view = _without_idle_scores(rules, view)
    title = ", ".join(_title(rules, view, say)[1:])
    lines = [title[:1].upper() + title[1:]] if title else []
    is_drawn = layout_of(rules, 0, True).piles
    lines += [
        _pile_in_words(pile, cards, say)
        for pile, cards in lying.items()
        if not pile.per_seat and (cards or (pile in is_drawn and pile.lies == "stacked"))
    ]
    width = max(map(len, view["players"]))
    for seat, name in enumerate(view["players"]):
        own = {p: cards for p, cards in lying.items() if p.per_seat and p.index == seat and cards}
        words = [f"{'>' if seat in view['to_move'] else ' '} {name:<{width}}"]
        words += (
            [say("total {total}", total=f"{view['scores'][seat]:>3}")] if "scores" in view else []
        )
        words += [piles.in_words(cards, say) for pile, cards in own.items() if is_a_hand(pile)]
        words += [_pile_in_words(p, cards, say) for p, cards in own.items() if not is_a_hand(p)]
        notes = [*labels[seat], *([say("dealer")] if seat == view.get("dealer") else [])]
        lines.append("  ".join([*words, *(f"({note})" for note in notes)]))
    return "\n".join(lines)


def _pile_in_words(pile: Pile, cards: Cards, say: Translator) -> str:
    cards = cards if pile.lies == "stacked" else _spread(pile, cards)[1]
    if pile.has_places and cards:
        faces = (
            f"{n}:{'?' if card is None else piles.in_words([card], say)}"
            for n, card in enumerate(cards)
        )
        return say("{pile}: {cards}", pile=piles.name_of(pile, say), cards=" ".join(faces))
    words = piles.in_words(
        cards[:1] if pile.lies == "stacked" and None not in cards else cards, say
    )
    if pile.lies == "stacked" and cards[1:] and None not in cards:
        words += f" ({piles.count_of(cards, say)})"
    return say("{pile}: {cards}", pile=piles.name_of(pile, say), cards=words)
