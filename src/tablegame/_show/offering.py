"""How a move is made on the engine's own picture, and what a seat is told to do there."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from tablegame import cards
from tablegame._core.rules import Rules
from tablegame._core.sample import Sample
from tablegame._data.plain import Data
from tablegame._model.moves import Move, fields_of_several
from tablegame._play.move_words import Word, has_usual_notation, roles_of, words_in, words_of
from tablegame._show import piles, verbs
from tablegame._words.messages import Phrase, Translator

_CHOICES = {"suit": Phrase("Pick a suit."), "rank": Phrase("Pick a rank.")}
_ALWAYS_A_BUTTON = "pass", "fold", "stand"
_HAND = "pile:hand-"
_AT_A_PLACE = re.compile(r"pile:.+-at[0-9]+")


def offer(
    rules: Rules,
    view: Data,
    move: Move,
    marks: Sequence[str],
    effects: Sequence[Data],
    say: Translator,
) -> Data:
    """The cards that a move names, and then its seat, its piles or else where its steps go first.

    What is left of its words is its `choice`, which a button makes.
    """
    verb, words = verbs.parts_of(rules, str(move))
    touched = _touched(rules, view, move, words, marks)
    own = [mark for some in touched.values() for mark in some[:1] if mark.startswith("card:")]
    if words and not (own or "card" in {word.role for word in words}):  # a card in some code
        own = [] if touched else [mark for mark in marks if mark.startswith("card:")]
    then = [mark for some in touched.values() for mark in some[:1] if not mark.startswith("card:")]
    places = [mark for mark in marks if not mark.startswith("card:")]
    if (own and any(word.role == "card" for word in words) and not then) or (
        not (own or then or touched)
        and verb not in _ALWAYS_A_BUTTON
        and (places[:1] == ["pile:stock"] or _takes_first(effects, view))
    ):
        then = [mark for mark in places[:1] if mark not in _lying_apart(rules, view)]
    if then and not own and all(map(_AT_A_PLACE.fullmatch, then)):
        then = [*_drawn_from(rules, effects), *then]
    then = [f"seat:{m.removeprefix(_HAND)}" if m.startswith(_HAND) else m for m in then]
    found: Data = {"marks": [*own, *then], "label": verbs.as_a_label(rules, str(move), say)}
    if alike := next((some[1:] for some in touched.values() if some[1:]), None):
        found["also"] = [[card, *then] for card in alike]
    if left := [word for number, word in enumerate(words) if number not in touched]:
        found["choice"] = verbs.spoken(left, say, briefly=True)
    if left and found["marks"]:
        found["asks"] = say(_CHOICES.get(left[0].role, Phrase("Make your choice.")))
    if not move.answers and rules.kept(_has_moves_of_several_cards):
        found["picks_several"] = True
    return found


def _has_moves_of_several_cards(rules: Rules) -> bool:
    kinds: list[Any] = [*rules.due_text.moves]
    return any("card" in fields_of_several(kind).values() for kind in kinds if not kind.answers)


def _touched(
    rules: Rules, view: Data, move: Move, words: Sequence[Word], marks: Sequence[str]
) -> dict[int, list[str]]:
    """By the number of each word that is touched, the marks of which any one will do."""
    hand, lying = [*map(str, view.get("hand") or ())], _lying(rules, view)
    places = _places(rules, view["seat"], words, marks)
    touched: dict[int, list[str]] = {}
    kind: Any = type(move)
    for number, (text, role, _) in enumerate(words):
        if role == "card" and text in hand:
            touched[number] = [f"card:{hand.pop(hand.index(text))}"]
        elif role == "card" and text in lying:
            touched[number] = [lying[text]]
        elif role == "rank" and _names_a_held_rank(rules, kind):
            held = [card for card in dict.fromkeys(hand) if cards.rank(card) == text]
            touched |= {number: [f"card:{card}" for card in held]} if held else {}
        elif role == "seat":
            touched[number] = [] if places else [f"seat:{text}"]
        elif role == "pile" and (mark := verbs.pile_named(rules, text, view["seat"]).mark):
            touched[number] = [mark]
        elif number in places:
            touched[number] = [places[number]]
    return touched


def _places(rules: Rules, seat: int, words: Sequence[Word], marks: Sequence[str]) -> dict[int, str]:
    """The mark of each word that is a place, in the pile of the seat before it or else the mover's.

    Where several piles have places, the move's steps say which is meant.
    """
    rows, found = [pile for pile in rules.piles if pile.has_places], {}
    by_steps = [*dict.fromkeys(filter(_AT_A_PLACE.fullmatch, marks))]
    for number, (text, role, _) in enumerate(words):
        seat = int(text) if role == "seat" and text.isdecimal() else seat
        if role == "place" and len(rows) == 1 and text.isdecimal():
            found[number] = (rows[0][seat] if rows[0].per_seat else rows[0]).mark_of(
                None, int(text)
            )
        elif role == "place" and (at := [m for m in by_steps if m.endswith(f"-at{text}")]):
            found[number] = by_steps.pop(by_steps.index(at[0]))
    return found


def _lying(rules: Rules, view: Data) -> dict[str, str]:
    """The mark of each card that is in sight on the table."""
    marks: dict[str, str] = {}
    for pile in (pile for pile in rules.piles if pile.mark and pile.name != "hands"):
        for place, lying in piles.places(pile, view):
            if pile.lies == "spread":
                marks |= {str(c): place.mark_of(c, n) for n, c in enumerate(lying) if c is not None}
            else:
                marks |= {
                    str(card): place.mark for card in lying[: 1 if pile.lies == "stacked" else None]
                }
    return marks


def _lying_apart(rules: Rules, view: Data) -> dict[str, str]:
    """The card that each mark of one card in an open pile stands for."""
    return {mark: card for card, mark in _lying(rules, view).items() if mark.endswith(f"-{card}")}


@lru_cache(256)
def _names_a_held_rank(rules: Rules, kind: Any) -> bool:
    """Whether the rank in a class of move is always one that its player holds."""
    sample = rules.kept(Sample)
    if "card" in roles_of(kind).values() or not rules.is_card_game:
        return False
    return all(
        word.text in {cards.rank(str(card)) for card in state.hand(seat)}  # type: ignore[attr-defined]
        for state, seat, moves in zip(sample.states, sample.seats, sample.choices, strict=True)
        for move in moves
        if type(move) is kind
        for word in words_of(move)
        if word.role == "rank"
    )


def _drawn_from(rules: Rules, effects: Sequence[Data]) -> list[str]:
    """The mark of a pile in the middle from which a move brings a card into a row."""
    rows = {pile.name for pile in rules.piles if pile.has_places}
    stacks = {pile.name: pile.mark for pile in rules.piles if pile.mark and not pile.per_seat}
    moved = (one for one in effects if one.get("type") == "transfer" and one["to"] in rows)
    return [stacks[one["from"]] for one in moved if one["from"] in stacks.keys() - rows][:1]


def _takes_first(effects: Sequence[Data], view: Data) -> bool:
    """Whether the first thing that a move does is to bring the player cards."""
    first: Data = next((effect for effect in effects if effect.get("text")), {})
    is_theirs = first.get("to_index", first.get("seat")) == view["seat"]
    return (
        first.get("type") in ("transfer", "gathered") and first.get("from") != "hands" and is_theirs
    )


def meant_by(rules: Rules, view: Data, marks: Sequence[str]) -> Iterator[tuple[Any, list[Word]]]:
    """Each class of move that has only cards and seats, with the words of these marks."""
    lying, seats = _lying_apart(rules, view), [m[5:] for m in marks if m.startswith("seat:")]
    named = [mark.removeprefix("card:") for mark in marks if mark.startswith("card:")]
    named += [lying[mark] for mark in marks if mark in lying]
    kinds: list[Any] = [*filter(has_usual_notation, rules.due_text.moves)]
    for kind in kinds:
        roles, given = [*roles_of(kind).values()], {"card": [*named], "seat": [*seats]}
        spare = len(named) - roles.count("card")
        fits = spare == 0 or (spare > 0 and bool(fields_of_several(kind)))
        if roles and fits and {*roles} <= {*given} and roles.count("seat") == len(seats):
            blanks = words_in(kind, [""] * (len(named) + len(seats))) or []
            yield kind, [word._replace(text=given[word.role].pop(0)) for word in blanks]


def prompt(offers: Sequence[Data], say: Translator) -> str:
    """What to do first, for a seat that has these offers."""
    firsts = {offer["marks"][0] if offer["marks"] else "" for offer in offers}
    counts = {sum(mark.startswith("card:") for mark in offer["marks"]) for offer in offers} - {0}
    kinds, choices = {mark.partition(":")[0] for mark in firsts}, []
    if counts == {1}:
        choices.append(say("pick a card"))
    elif counts:
        several = say("pick {count} cards", count=min(counts))
        choices.append(several if len(counts) == 1 else say("pick your cards"))
    if "pile" in kinds:
        is_the_stock = {mark for mark in firsts if mark.startswith("pile:")} == {"pile:stock"}
        choices.append(
            say("draw from the stock") if is_the_stock else say("pick what is lit on the table")
        )
    if "seat" in kinds:
        choices.append(say("pick a player"))
    verbs_of = {offer["label"].split()[0] for offer in offers if offer.get("choice")}
    if kinds == {""} and len(verbs_of) == 1:
        choices.append(say("{verb}: make your choice", verb=verbs_of.pop()))
    elif "" in kinds:
        choices.append(say("press a button") if choices else say("choose your move"))
    return f" {say('or')} ".join(choices)
