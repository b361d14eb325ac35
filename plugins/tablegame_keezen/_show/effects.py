"""What each event is seen to do. A move's effects are its steps, less the secrets in them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, Literal

from tablegame import Drawn, Moved, Phrase, Setup, Step, hookimpl, hooks
from tablegame_keezen._rules.board import STARTS
from tablegame_keezen._rules.flow import GameEnded, givers
from tablegame_keezen._rules.state import State
from tablegame_keezen._rules.steps import (
    Captured,
    Discarded,
    Entered,
    Folded,
    Gave,
    Left,
    Played,
    Swapped,
    Walked,
)
from tablegame_keezen._show.shapes import Deal, Effect
from tablegame_keezen._show.views import gift_received

Told = Sequence[Mapping[str, Any]]

_OVER = Phrase("the game is over")
_SHOWS = Phrase("shows {cards:cards}")


@hookimpl
def mask_move(steps: Sequence[Step]) -> str | None:
    """A gift is face down."""
    return "give ?" if Gave in map(type, steps) else None


@hookimpl
def describe_move(state: State, viewer: int | None, steps: Sequence[Step]) -> list[Effect]:
    """The card, and each pawn's path square by square, followed by its captures."""
    effects: list[Effect] = []
    for step in steps:
        match step:
            case Played(seat, card):
                effects.append({"type": "card", "seat": seat, "card": card})
            case Walked(colour, origin, path):
                effects.append(_moved("walk", colour, origin, path))
            case Gave(seat, card):
                to, seen = state.settings.partner[seat], card if viewer == seat else None
                effects.append({"type": "give", "seat": seat, "to": to, "card": seen})
            case Entered(colour):
                effects.append(_moved("enter", colour, None, [STARTS[colour]]))
            case Captured(colour, square):
                effects.append(_capture(colour, square))
            case Swapped(colour, square, other_colour, other_square):
                effects.append(_moved("swap", colour, square, [other_square]))
                effects.append(_moved("swap", other_colour, other_square, [square]))
            case Folded(seat, cards):
                effects.append({"type": "fold", "seat": seat, "cards": cards, "text": _SHOWS})
            case Discarded(seat, card):
                effects.append({"type": "discard", "seat": seat, "card": card})
            case Left(seat, text):
                effects.append({"type": "out", "seat": seat, "text": text})
            case GameEnded(reason, text):
                effects.append({"type": "game_ends", "reason": reason, "text": text or _OVER})
    return effects


def _moved(
    how: Literal["enter", "walk", "swap"], colour: int, origin: str | None, path: Sequence[str]
) -> Effect:
    return {"type": how, "colour": colour, "from": origin, "path": path}


def _capture(colour: int, square: str) -> Effect:
    """The effect of a pawn's going back to its nest."""
    text = Phrase("captures {colour:owner} pawn on {square}")
    return {"type": "capture", "colour": colour, "square": square, "text": text}


@hookimpl
def describe_change(
    before: State, event: Moved | Drawn, after: State, viewer: int | None
) -> list[Effect]:
    """The steps that were taken beyond a move's own, and then what the cards did."""
    if after.trail is before.trail:
        return _dealing(before, after, viewer)
    taken: list[Any] = [*after.trail[0 if before.phase == "shuffle" else len(before.trail) :]]
    if isinstance(event, Moved):
        own = before.setup.ask(hooks.resolve_move, before, event.seat, event.move, True)
        for step in own if isinstance(own, Sequence) else ():
            if isinstance(step, Left | GameEnded) and step in taken:
                taken.remove(step)
    return describe_move(after, viewer, taken) + _dealing(before, after, viewer)


def _dealing(before: State, after: State, viewer: int | None) -> list[Effect]:
    """The lot, the arrival of the gifts, and each deal."""
    if before.phase == "lot" and after.phase != "lot":
        return [{"type": "dealer", "seat": after.dealer, "text": Phrase("{seat:name}")}]
    if before.phase == "give" and after.phase != "give" and not givers(after):
        got = gift_received(after, viewer)
        text = Phrase("the gift of {got:cards} arrives" if got else "the gifts arrive")
        return [{"type": "gifts_arrive", "got": got, "text": text}]
    if _is_dealt(before, after):
        hand = None if viewer is None else after.hands[viewer]
        deal, deals, text = after.deal, len(after.settings.deals), Phrase("deal {deal} of {deals}")
        return [
            Deal(type="deal", deal=deal, dealer=after.dealer, hand=hand, deals=deals, text=text)
        ]
    return []


def _is_dealt(before: State, after: State) -> bool:
    return after.deal != before.deal or (before.phase == "shuffle" and after.phase != "shuffle")


@hookimpl
def describe_untold(before: State, after: State, effects: Told) -> list[Effect] | None:
    """The pawns that a variant has moved, and the cards that it has discarded, without saying."""
    if not before.setup.table(_variants_change_states):
        return None
    untold = list(_untold_discards(before, after, effects))
    for colour, expected in enumerate(_followed(before, effects)[0]):
        there = Counter(after.pawns[colour])
        for origin, target in zip_longest(sorted(expected - there), sorted(there - expected)):
            if target is None:
                untold.append(_capture(colour, origin))
            else:
                untold.append(_moved("walk" if origin else "enter", colour, origin, [target]))
    return untold


def _variants_change_states(setup: Setup) -> bool:
    changing = "resolve_move", "apply_move", "apply_chance", "follow_move"
    return any(map(setup.is_changed, changing))


def _untold_discards(before: State, after: State, effects: Told) -> Iterator[Effect]:
    fallen = Counter(after.discard[len(before.discard) :]) - Counter(_spent(effects))
    for seat, hand in enumerate(before.hands) if fallen else ():
        kept = Counter(() if _is_dealt(before, after) else after.hands[seat])
        lost = (Counter(hand) - Counter(_spent(effects, seat)) - kept) & fallen
        for card in lost.elements():
            text = Phrase("{seat:name} loses {card:rank}")
            yield {"type": "discard", "seat": seat, "card": card, "text": text}
        fallen -= lost


@hookimpl
def check_effects(before: State, after: State, effects: Told) -> str | None:
    """Pawns end where they are told to go, captured ones are gone, and spent cards are spent."""
    expected, untruths = _followed(before, effects)
    for colour, squares in enumerate(expected):
        there = Counter(after.pawns[colour])
        for square in squares - there:
            if any(e.get("colour") == colour and square in e.get("path", ())[-1:] for e in effects):
                untruths.append(f"the pawn that goes to {square} isn't there")
        captured = [e for e in effects if e.get("type") == "capture" and e.get("colour") == colour]
        if captured and there.total() > squares.total():
            untruths.append(f"the pawn on {captured[0].get('square')} isn't captured")
    for card in Counter(_spent(effects)) - Counter(after.discard[len(before.discard) :]):
        untruths.append(f"the {card} isn't on the discard pile")
    return untruths[0] if untruths else None


def _followed(before: State, effects: Told) -> tuple[list[Counter[str]], list[str]]:
    """Each colour's squares after the effects, and a message for each impossible effect."""
    squares, untruths = [Counter(pawns) for pawns in before.pawns], []
    for effect in effects:
        kind, colour = effect.get("type"), effect.get("colour", -1)
        if kind in ("enter", "walk", "swap", "capture") and colour in range(len(squares)):
            if origin := effect.get("square" if kind == "capture" else "from"):
                if not squares[colour][origin]:
                    untruths.append(f"colour {colour} has no pawn on {origin}")
                squares[colour] -= Counter([origin])
            squares[colour].update(effect.get("path", ())[-1:])
    return squares, untruths


def _spent(effects: Told, seat: int | None = None) -> list[str]:
    """The cards that effects put on the discard pile: all of them, or one seat's."""
    return [
        card
        for effect in effects
        if effect.get("type") in ("card", "discard", "fold") and seat in (None, effect.get("seat"))
        for card in effect.get("cards") or [effect.get("card")]
        if isinstance(card, str)
    ]
