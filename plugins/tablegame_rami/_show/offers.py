"""How a move is made on the picture. Its marks and its label come from its effects."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import tablegame
from tablegame import Phrase, Setup, Translator, hookimpl
from tablegame.cards import JOKER
from tablegame_rami._rules import hooks
from tablegame_rami._rules.moves import Add, Discard, Draw, Lay, Move, Pass, Reclaim, Swap
from tablegame_rami._show.narration import with_takes_joined

Data = Mapping[str, Any]
Part = tuple[Sequence[str], str | None, str]  # the cards from the hand, their target, and a label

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
    setup: Setup, view: Data, move: tablegame.Move, effects: Sequence[Data], say: Translator
) -> Data | None:
    """The cards that leave the hand, and then the pile or the meld that the move is about."""
    if not isinstance(move, Move):
        return None
    own = [effect for effect in effects if effect.get("seat") == view["seat"]]
    parts = list(_parts(setup, view, with_takes_joined(own), say))
    if not parts and isinstance(move, Pass):
        parts = [((), None, say("End your turn"))]
    cards = [card for some, _, _ in parts for card in some] if parts else move.cards
    targets = [target for _, target, _ in parts if target]
    label = " · ".join([words for _, _, words in parts])
    if type(move) not in (Swap, Draw, Discard, Lay, Add, Reclaim, Pass):
        name = capital(say(str(move).split()[0]))
        faces = say("{cards:faces}", cards=cards)
        label = f"{name}! {label}" if parts else f"{name} {faces}".strip()
    offer: dict[str, Any] = {
        "marks": [*(f"card:{card}" for card in cards), *targets[:1]],
        "label": label,
    }
    words = [_SHORT[effect["type"]] for effect in own if effect.get("type") in _SHORT]
    if words:
        offer["short"] = say(words[0])
    if any(effect.get("gave") == JOKER for effect in own):
        offer["harms"] = True
    return offer


def _parts(setup: Setup, view: Data, effects: Sequence[Data], say: Translator) -> Iterator[Part]:
    laid = [effect for effect in effects if effect.get("type") == "meld"]
    for effect in effects:
        card, took = effect.get("gave"), effect.get("took")
        match effect.get("type"):
            case "exchange" if effect["pile"] == "stock":
                label = say("Trade {card:faces} for a card of the stock", card=card)
                yield [effect["gave"]], "pile:stock", label
            case "exchange":
                label = say("Trade {card:faces} for {top:faces}", card=card, top=took)
                yield [effect["gave"]], _in_the_discard(setup, view, [effect["took"]]), label
            case "take" if effect["pile"] == "stock":
                yield (), "pile:stock", say("Draw from the stock")
            case "take":
                label = say("Take {top:faces}", top=took)
                yield (), _in_the_discard(setup, view, effect["took"]), label
            case "discard" if effect["to"] == "discard":
                yield [effect["gave"]], "pile:discard", say("Discard {card:faces}", card=card)
            case "discard":
                yield [effect["gave"]], "pile:stock", say("Put {card:faces} back", card=card)
            case "meld" if effect is laid[0]:
                melds = " / ".join(say("{meld:faces}", meld=one["meld"]) for one in laid)
                cards = [card for one in laid for card in one["cards"]]
                yield cards, "pile:table", say("Lay {melds}", melds=melds)
            case "add":
                was = [*view["melds"], *(one["meld"] for one in laid)][effect["number"] - 1]
                added = [written for written in effect["meld"] if written not in was]
                label = say("Add {added:faces}", added=added)
                yield effect["cards"], f"meld:{effect['number']}", label
            case "reclaim":
                label = say("Trade {card:faces} for the joker", card=card)
                yield [effect["gave"]], f"meld:{effect['number']}", label
            case "round_ends":
                yield (), None, say("End the round")
            case "game_ends":
                yield (), None, say("End the match")
            case "out":
                yield (), None, say("Leave the match")
            case "scores":
                points = f"{effect['points']:+}"
                yield (), None, capital(say("{text}: {points}", text=effect["text"], points=points))


def _in_the_discard(setup: Setup, view: Data, taken: Sequence[str]) -> str:
    """The mark of the deepest card taken, where the discard is spread."""
    pile: list[str | None] = list(view["discard"])
    depth = 0
    for card in taken:
        pile[place := pile.index(card)] = None
        depth = max(depth, place + 1)
    is_spread = depth > 1 and setup.ask(hooks.spreads_discard, setup)
    return f"pile:discard-{depth}" if is_spread else "pile:discard"


def capital(text: str) -> str:
    """Text with its first letter in upper case."""
    return text[:1].upper() + text[1:]
