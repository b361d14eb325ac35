"""A feed entry as a person would tell it."""

from collections.abc import Iterator, Mapping
from typing import Any

from tablegame import Translator, hookimpl
from tablegame.cards import rank
from tablegame_rami._rules.melds import Meld

Data = Mapping[str, Any]


@hookimpl
def narrate(entry: Data, viewer: int | None, say: Translator) -> list[str]:
    """A clause for each effect. A variant's effect is told by its `text`."""
    effects, clauses = entry["effects"], []
    if entry.get("move") == "pass":
        clauses.append(say("{seat:name} passes", **entry))
    elif "move" in entry and not any(effect.get("seat") == entry["seat"] for effect in effects):
        clauses.append(say("{seat:name} plays {move:cards}", **entry))
    drawn = [effect.get("card") for effect in effects if effect.get("type") == "draw"]
    for effect in effects:
        try:
            clauses += list(_clauses(effect, entry, viewer, drawn, say))
        except (LookupError, TypeError, AttributeError):  # a variant's, with a type of Rami's
            clauses += [str(effect["text"])] if effect.get("text") else []
    return clauses


def _clauses(
    effect: Data, entry: Data, viewer: int | None, drawn: list[str], say: Translator
) -> Iterator[str]:
    match effect.get("type"):
        case "dealer":
            yield say("{seat:name} is drawn to deal first", **effect)
        case "deal":
            dealt = "{dealer:name} deals round {round}, and turns up {discard:faces}"
            yield say(dealt if effect["discard"] else "round {round} is dealt", **effect)
            if effect["hand"]:
                yield say("{seat:name} gets {hand:faces}", seat=viewer, hand=effect["hand"])
        case "exchange":
            both = {"took": _taking(effect, drawn, say), "gave": _giving(effect, say)}
            yield say("{seat:name} {took} and {gave}", seat=effect["seat"], **both)
        case "take":
            yield say("{seat:name} {does}", seat=effect["seat"], does=_taking(effect, drawn, say))
        case "discard":
            yield say("{seat:name} {does}", seat=effect["seat"], does=_giving(effect, say))
        case "draw":
            if effect["card"] in drawn:  # and so no taking has told of it
                yield say("{seat:name} draws {card:faces}", **effect)
        case "meld":
            yield _laying(effect, say)
        case "add":
            added = _added(effect)
            yield say("{seat:name} adds {added:faces} to meld {number}", **effect, added=added)
        case "reclaim":
            yield say("{seat:name} trades {gave:faces} for {took:faces} in meld {number}", **effect)
        case "reshuffle":
            yield say("the cards out of play make a new stock of {stock_size}", **effect)
        case "round_scored":
            yield from _scoring(effect, entry.get("seat"), say)
        case _ if effect.get("text"):
            yield str(effect["text"])


def _taking(effect: Data, drawn: list[str], say: Translator) -> str:
    if effect["pile"] == "discard":
        return say("takes {took:faces} from the discard", **effect)
    if drawn:
        return say("draws {card:faces} from the stock", card=drawn.pop(0))
    return say("draws from the stock")


def _giving(effect: Data, say: Translator) -> str:
    card = say("{gave:faces}", **effect) if effect["gave"] else say("a card")
    if effect["to"] == "discard":
        return say("discards {card}", card=card)
    if effect["to"] == "top":
        return say("puts {card} back on top", card=card)
    return say("puts {card} underneath", card=card)


def _laying(effect: Data, say: Translator) -> str:
    values = Meld(effect["meld"]).values
    if rank(values[0]) != rank(values[1]):
        return say("{seat:name} lays the run {meld:faces}", **effect)
    if len(values) == 3:
        return say("{seat:name} lays three of a kind, {meld:faces}", **effect)
    return say("{seat:name} lays four of a kind, {meld:faces}", **effect)


def _added(effect: Data) -> list[str]:
    """The cards added, as they lie: a joker with the card that it stands for."""
    meld, cards = Meld(effect["meld"]), tuple(effect["cards"])
    for first in (len(meld) - len(cards), 0):
        if meld.cards[first : first + len(cards)] == cards and meld.cards.count("JK") < 2:
            return list(meld[first : first + len(cards)])
    return list(cards)


def _scoring(effect: Data, mover: int | None, say: Translator) -> Iterator[str]:
    if effect["reason"] == "out" and mover is not None:
        yield say("{seat:name} is out of cards, so the round ends", seat=mover)
    elif effect["reason"] == "stock":
        yield say("the stock is empty, so the round ends")
    elif effect["reason"] == "idle":
        yield say("play has stood still for too long, so the round ends")
    seats = enumerate(zip(effect["hands"], effect["points"], effect["totals"], strict=True))
    for seat, (hand, points, total) in seats:
        if hand:
            scored = "{seat:name} takes {points} {points:point|points}, for a total of {total}"
            yield say(scored, seat=seat, points=points, total=total)
    if effect["match_over"]:
        yield say("the match is over")
