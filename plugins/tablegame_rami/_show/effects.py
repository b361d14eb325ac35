"""What each event is seen to do. A move's effects are its steps, less the secrets in them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import tablegame
from tablegame import Drawn, Moved, Phrase, hookimpl, hooks
from tablegame_rami._rules.scoring import RoundEnded
from tablegame_rami._rules.state import State
from tablegame_rami._rules.steps import Added, Gave, Laid, Reclaimed, Step, Took, TurnEnded
from tablegame_rami._show import scores
from tablegame_rami._show.shapes import Deal, Deposit, Effect, Exchange, Place, Reclaim, Take

_TAKES = Phrase("takes {took:cards}")
_DRAWS = Phrase("draws {card:cards}")


@hookimpl
def mask_move(move: tablegame.Move, steps: Sequence[Step]) -> str | None:
    """A card put back on or under the stock goes face down."""
    hidden = [step.card for step in steps if isinstance(step, Gave) and step.to != "discard"]
    return " ".join(["?" if w in hidden else w for w in str(move).split()]) if hidden else None


@hookimpl
def describe_move(state: State, viewer: int | None, steps: Sequence[Step]) -> list[Effect]:
    """What leaves the hand, and where it goes. A card taken and one given are an exchange."""
    return _effects(len(state.melds), viewer, steps)


def _effects(melds: int, viewer: int | None, steps: Sequence[tablegame.Step]) -> list[Effect]:
    effects: list[Effect] = []
    for step in steps:
        match step:
            case Took(seat, pile="stock"):
                effects.append({"type": "take", "seat": seat, "pile": "stock", "took": None})
            case Took(seat, card):
                effects.append(
                    {"type": "take", "seat": seat, "pile": "discard", "took": card, "text": _TAKES}
                )
            case Gave(seat, card, to):
                gave = card if to == "discard" or viewer == seat else None
                if effects and (last := effects[-1])["type"] == "take" and last["seat"] == seat:
                    effects[-1] = _exchange(last, to, gave)
                else:
                    effects.append({"type": "discard", "seat": seat, "to": to, "gave": gave})
            case Laid(seat, meld):
                melds += 1
                effects.append(
                    Deposit(type="meld", seat=seat, number=melds, cards=meld.cards, meld=meld)
                )
            case Added(seat, number, cards, meld):
                effects.append(
                    Deposit(type="add", seat=seat, number=number, cards=cards, meld=meld)
                )
            case Reclaimed(seat, number, card, joker, meld):
                effects.append(
                    Reclaim(
                        type="reclaim", seat=seat, number=number, gave=card, took=joker, meld=meld
                    )
                )
            case TurnEnded():
                pass
            case _:
                effects += scores.told(step)
    return effects


def _exchange(take: Take, to: Place, gave: str | None) -> Exchange:
    seat, pile, took = take["seat"], take["pile"], take["took"]
    exchange = Exchange(type="exchange", seat=seat, pile=pile, to=to, gave=gave, took=took)
    return exchange | {"text": _TAKES} if took else exchange


@hookimpl
def describe_change(
    before: State, event: Moved | Drawn, after: State, viewer: int | None
) -> list[Effect]:
    """The lot, a deal or a new stock, and the steps that were taken beyond a move's own."""
    effects = [] if before.phase == after.phase else _chance(before, after, viewer)
    if after.trail is before.trail and after.last_round is before.last_round:
        return effects
    taken = after.trail[len(before.trail) :] if after.round <= before.round else after.trail
    end = next((n + 1 for n, step in enumerate(taken) if isinstance(step, RoundEnded)), len(taken))
    followed = list(taken[:end])
    if isinstance(event, Moved) and followed:
        own = before.setup.ask(hooks.resolve_move, before, event.seat, event.move, True)
        for step in own if isinstance(own, Sequence) else ():
            if step in followed:
                followed.remove(step)
    laid = sum(isinstance(step, Laid) for step in followed)
    effects += _effects(len(after.melds) - laid, viewer, followed)
    if (scored := after.last_round) and scored is not before.last_round:
        effects.append(scores.round_scored(before, after, scored, taken))
    return effects + [e for step in taken[end:] for e in scores.told(step, is_in_a_score=True)]


def _chance(before: State, after: State, viewer: int | None) -> list[Effect]:
    if before.phase == "lot":
        return [{"type": "dealer", "seat": after.dealer, "text": Phrase("{seat:name}")}]
    if before.phase == "deal" and after.round != before.round:
        return [_deal(after, viewer)]
    if before.phase == "reshuffle":
        text = Phrase("a new stock of {stock_size} {stock_size:card|cards}")
        return [{"type": "reshuffle", "stock_size": len(after.stock), "text": text}]
    return []


def _deal(state: State, viewer: int | None) -> Deal:
    return {
        "type": "deal",
        "round": state.round,
        "dealer": state.dealer,
        "discard": state.discard[0] if state.discard else None,
        "hand": None if viewer is None else state.hand(viewer),
        "text": Phrase("round {round} is dealt"),
    }


@hookimpl
def describe_untold(
    before: State, after: State, viewer: int | None, effects: Sequence[Mapping[str, Any]]
) -> list[Effect] | None:
    """The cards that the viewer has drawn. They come from its own hand, so nothing can leak."""
    if viewer is None or after.hands[viewer] is before.hands[viewer] or before.phase == "deal":
        return None
    taken, given = _told(effects, viewer)
    drawn = [*after.hands[viewer], *given]
    for card in (*before.hands[viewer], *taken):
        if card in drawn:
            drawn.remove(card)
    return [{"type": "draw", "seat": viewer, "card": card, "text": _DRAWS} for card in drawn]


@hookimpl
def check_effects(before: State, after: State, effects: Sequence[Mapping[str, Any]]) -> str | None:
    """Cards have moved, and melds lie, as the effects say."""
    return next(_untruths(before, after, effects), None)


def _untruths(before: State, after: State, effects: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    scored = after.last_round if after.last_round is not before.last_round else None
    for seat, hand in enumerate(scored.hands if scored else after.hands):
        taken, given = _told(effects, seat)
        expected = Counter([*before.hand(seat), *taken])
        for card in Counter(given) - expected:
            yield f"seat {seat} had no {card} to give up"
        expected -= Counter(given)
        for card in set(taken) & set(expected - Counter(hand)):
            yield f"seat {seat} didn't get {card}"
        unseen = sum(e.get("seat") == seat and e.get("pile") == "stock" for e in effects)
        if (extra := Counter(hand) - expected).total() > unseen and (kept := extra.keys() & given):
            yield f"seat {seat} still holds {min(kept)}"
    lying = {e["number"]: e["meld"] for e in effects if "meld" in e and "number" in e}
    for number, meld in lying.items():
        if list(map(list, after.melds[number - 1 : number])) != [meld]:
            yield f"meld {number} isn't {' '.join(meld)}"
    for effect in effects:
        face_up = effect.get("type") in ("exchange", "discard") and effect.get("to") == "discard"
        if face_up and effect["gave"] not in after.discard:
            yield f"{effect['gave']} isn't on the discard"


def _told(effects: Sequence[Mapping[str, Any]], seat: int) -> tuple[list[str], list[str]]:
    """The cards that effects say a seat has taken, and those that they say it has given up."""
    taken: list[object] = []
    given: list[object] = []
    for effect in effects:
        if effect.get("seat") == seat:
            kind = effect.get("type")
            taken += [effect.get("card" if kind == "draw" else "took")]
            given += effect.get("cards", ()) if kind in ("meld", "add") else [effect.get("gave")]
    return [c for c in taken if isinstance(c, str)], [c for c in given if isinstance(c, str)]
