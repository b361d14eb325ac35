"""How a move is made on the picture: its marks come from its steps, its label from its effects."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import tablegame
from tablegame import Phrase, Setup, Translator, hookimpl
from tablegame.cards import JOKER
from tablegame_rami._rules import hooks
from tablegame_rami._rules.moves import Add, Discard, Draw, Lay, Move, Pass, Reclaim, Swap
from tablegame_rami._rules.piles import DISCARD, HANDS
from tablegame_rami._show.narration import with_takes_joined

Data = Mapping[str, Any]

_VERBS = "swap", "draw", "discard"
_SHORT = {
    "exchange": Phrase("Trade"),
    "take": Phrase("Take"),
    "discard": Phrase("Discard it"),
    "meld": Phrase("Lay"),
    "add": Phrase("Add"),
    "reclaim": Phrase("Take the joker"),
}


@hookimpl
def offer_move(
    setup: Setup,
    view: Data,
    move: tablegame.Move,
    effects: Sequence[Data],
    say: Translator,
    marks: Sequence[str],
) -> Data | None:
    """The cards that leave the hand, and then the first pile or meld that the move is about."""
    if not isinstance(move, Move):
        return None
    own = [effect for effect in effects if effect.get("seat") == view["seat"]]
    cards = [mark for mark in marks if mark.startswith("card:")]
    places = [mark for mark in marks if mark not in cards][:1]
    if places == [DISCARD.mark]:
        places = [_in_the_discard(setup, view, own)]
    offer: dict[str, Any] = {"marks": cards + places or [f"card:{card}" for card in move.cards]}
    own = _in_ramis_terms(setup, own, say)
    is_shown = any(effect.get("type") == "shown" for effect in effects)
    if not is_shown and all(effect.get("type") != "transfer" for effect in own):
        offer["label"] = _label(view, move, own, say)  # else its sentence is its label
    words = [_SHORT[effect["type"]] for effect in own if effect.get("type") in _SHORT]
    if words:
        is_trade = _SHORT["take"] in words and any("gave" in effect for effect in own)
        offer["short"] = say(_SHORT["exchange"] if is_trade else words[0])
    if any(effect.get("gave") == JOKER for effect in own):
        offer |= {"harms": True, "warning": say("You would give up a joker.")}
    elif (taken := sum(effect.get("type") == "take" for effect in own)) > 1:
        offer["warning"] = say("You would take {count} cards.", count=taken)
    if view["phase"] == "deposit":
        offer["picks_several"] = True
    return offer


def _in_ramis_terms(setup: Setup, effects: Sequence[Data], say: Translator) -> list[Data]:
    """A transfer between the hand and another pile counts as a take, a put or an exchange."""
    labels = {pile.name: say(pile.label) for pile in setup.piles}
    told: list[Data] = []
    for effect in effects:
        source, target, cards = effect.get("from"), effect.get("to"), effect.get("cards")
        if effect.get("type") != "transfer" or (source == HANDS.name) == (target == HANDS.name):
            told.append(effect)
        elif target == HANDS.name:
            take = {"type": "take", "seat": effect["seat"], "pile": labels.get(str(source))}
            told += [take | {"took": card} for card in cards] if cards else [effect]
        elif told and told[-1].get("pile") == labels.get(str(target), "") and effect["count"] == 1:
            told[-1] = {**told[-1], "type": "exchange", "gave": cards and cards[0]}
        else:
            told.append({"type": "put", "pile": labels.get(str(target)), "gave": cards})
    return told


def _label(view: Data, move: Move, effects: Sequence[Data], say: Translator) -> str:
    label = " · ".join(_clauses(view, with_takes_joined(effects), say))
    if not label and isinstance(move, Pass):
        label = say("End your turn")
    verb = str(move).split()[0]
    if type(move) in (Swap, Draw, Discard, Lay, Add, Reclaim, Pass) or (label and verb in _VERBS):
        return label
    words = verb if label or move.cards else str(move)
    name, faces = capital(say(words)), say("{cards:faces}", cards=move.cards)
    return f"{name}! {label}" if label else f"{name} {faces}".strip()


def _clauses(view: Data, effects: Sequence[Data], say: Translator) -> Iterator[str]:
    laid = [effect for effect in effects if effect.get("type") == "meld"]
    for effect in effects:
        card, took = effect.get("gave"), effect.get("took")
        match effect.get("type"):
            case "exchange" if effect["pile"] == "stock":
                yield say("Trade {card:faces} for a card of the stock", card=card)
            case "exchange":
                yield say("Trade {card:faces} for {top:faces}", card=card, top=took)
            case "take" if effect["pile"] == "stock":
                yield say("Draw from the stock")
            case "take":
                yield say("Take {top:faces}", top=took)
            case "discard" if effect["to"] == "discard":
                yield say("Discard {card:faces}", card=card)
            case "put" if effect["pile"]:
                yield f"{say('{cards:faces}', cards=card)} → {effect['pile']}"
            case "discard" | "put":
                yield say("Put {card:faces} back", card=card)
            case "meld" if effect is laid[0]:
                melds = " / ".join(say("{meld:faces}", meld=one["meld"]) for one in laid)
                yield say("Lay {melds}", melds=melds)
            case "add":
                was = [*view["melds"], *(one["meld"] for one in laid)][effect["number"] - 1]
                added = [written for written in effect["meld"] if written not in was]
                yield say("Add {added:faces}", added=added)
            case "reclaim":
                yield say("Trade {card:faces} for the joker", card=card)
            case "round_ends":
                yield say("End the round")
            case "game_ends":
                yield say("End the match")
            case "out":
                yield say("Leave the match")
            case "scores":
                points = f"{effect['points']:+}"
                yield capital(say("{text}: {points}", text=effect["text"], points=points))


def _in_the_discard(setup: Setup, view: Data, effects: Sequence[Data]) -> str:
    """The mark of the deepest card taken, where the discard is spread."""
    pile: list[str | None] = list(view["discard"])
    depth = 0
    for card in (
        e["took"] for e in effects if e.get("pile") == "discard" and e.get("took") in pile
    ):
        pile[place := pile.index(card)] = None
        depth = max(depth, place + 1)
    is_spread = depth > 1 and setup.ask(hooks.spreads_discard, setup)
    return f"pile:discard-{depth}" if is_spread else "pile:discard"


def capital(text: str) -> str:
    """Text with its first letter in upper case."""
    return text[:1].upper() + text[1:]
