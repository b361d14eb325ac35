"""Moves and events on the picture: what is touched, what moves, and what is announced."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import tablegame
from tablegame import Setup, Translator, hookimpl
from tablegame_keezen._rules.board import COLOURS, STARTS, Board, is_home
from tablegame_keezen._rules.moves import Discard, Enter, EnterAt, Fold, Give, Move, Swap, Walk
from tablegame_keezen._rules.piles import cards_in
from tablegame_keezen._rules.position import placed
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._show.reasons import is_square

Data = Mapping[str, Any]
WhyNot = Callable[[Sequence[str]], str | None]


@hookimpl
def offer_move(
    setup: Setup,
    view: Data,
    move: tablegame.Move,
    effects: Sequence[Data],
    say: Translator,
    marks: Sequence[str],
) -> Data | None:
    """A card, and then each pawn with the square that it goes to."""
    does_more = len(effects) > 1  # then its sentence is its label
    if isinstance(move, Fold):
        more = [str(effect.get("text", "")) for effect in effects[1:]]
        return {"label": " · ".join([say("Throw in your hand"), *filter(None, more)])}
    cards = [mark for mark in marks if mark.startswith("card:")]
    if not isinstance(move, Move):
        if len(cards) == 1 and not move.answers:
            return {"marks": [*cards, *_touched(marks, effects)]}
        squares = [word for word in str(move).split() if is_square(setup.table(Settings), word)]
        if not (move.answers and squares) or any(marks):
            return None
        is_taken = placed(setup, view["pawns"]).colour_at(squares[0]) is not None
        first = f"pawn:{squares[0]}" if is_taken else f"square:{squares[0]}"
        return {"marks": [first, *(f"square:{square}" for square in squares[1:2])]}
    state, seat, card = placed(setup, view["pawns"]), view["seat"], f"card:{move.card}"
    told = {**_by_leg(setup, effects), **_in_short(setup, effects, say)}
    told |= _harm(effects, seat, state.settings.team[seat], say)
    match move:
        case Give():
            to = state.settings.partner[seat]
            label = say("Give {card:rank} to {to:name}", card=move.card, to=to)
            return {"marks": [card, "pile:gift"], "label": label, "short": say("Give")}
        case Discard() if does_more:
            return {"marks": [card, "pile:discard"], **told}
        case Discard():
            label = say("Discard {card:rank}", card=move.card)
            return {"marks": [card, "pile:discard"], "label": label, "short": say("Discard it")}
        case Enter():
            colour = state.playing[seat]
            square = move.square if isinstance(move, EnterAt) else STARTS[colour]
            legs = [(f"nest-{COLOURS[colour]}", square)]
        case Swap():
            legs = [(move.own, move.other)]
            told["asks"] = say("Pick the pawn to swap it with.")
        case Walk():
            legs = [(leg.origin, leg.target) for leg in move.legs]
        case _:
            if card in cards:
                cards.remove(card)
            return {"marks": [card, *cards, *_touched(marks, effects)], **told}
    pawns = [mark for origin, target in legs for mark in (f"pawn:{origin}", f"square:{target}")]
    return {"marks": [card, *pawns], **told}


def _harm(effects: Sequence[Data], seat: int, team: Sequence[int], say: Translator) -> Data:
    """A warning against capturing a pawn of the team's, or bringing another team's pawn home."""
    for effect in effects:
        colour = effect.get("colour")
        if effect.get("type") == "capture" and colour in team:
            warning = say("You would capture your own pawn.")
            if colour != seat:
                warning = say("You would capture {colour:owner} pawn, of your team.", colour=colour)
            return {"short": say("Capture your own"), "harms": True, "warning": warning}
        if colour not in (None, *team) and any(map(is_home, effect.get("path", ())[-1:])):
            warning = say("You would bring {colour:owner} pawn home.", colour=colour)
            return {"harms": True, "warning": warning}
    return {}


def _in_short(setup: Setup, effects: Sequence[Data], say: Translator) -> Data:
    """A word or two for a move."""
    kinds = {effect.get("type") for effect in effects}
    if "swap" in kinds:
        return {"short": say("Swap")}
    if "capture" in kinds:
        return {"short": say("Capture")}
    if "enter" in kinds:
        return {"short": say("Enter")}
    walks = [_steps(setup, effect) for effect in effects if effect.get("type") == "walk"]
    if not (steps := sum(map(abs, walks))):
        return {}
    return {"short": say("Back {steps}" if max(walks) < 0 else "Move {steps}", steps=steps)}


def _steps(setup: Setup, walk: Data) -> int:
    """A walk's steps, which are negative if it sets off backward on the track."""
    track, path = Board.of(setup).track, walk.get("path", ())
    is_on_track = path and walk.get("from") in track
    is_backward = is_on_track and track[track.index(walk["from"]) - 1] == path[0]
    return -len(path) if is_backward else len(path)


def _touched(marks: Sequence[str], effects: Sequence[Data]) -> list[str]:
    """For a variant's kind of move: the pawns that it moves, sends or captures, or its pile."""
    touched: list[str] = []
    for mark in (mark for mark in marks if mark.startswith(("pawn:", "square:"))):
        if touched[-1:] == [mark.replace("pawn:", "square:")]:  # the same pawn goes on
            touched.pop()
        else:
            touched.append(mark)
    own = ("pile:stock", "pile:discard", "pile:gift", "pile:hand-")  # not all are always drawn
    piles = [mark for mark in marks if mark.startswith("pile:") and not mark.startswith(own)]
    captured = [f"pawn:{e.get('square')}" for e in effects if e.get("type") == "capture"]
    sent = [e for e in effects if e.get("type") == "sent"]
    if sent and not touched:
        return [_pawn_mark(sent[0]), f"square:{sent[0]['path'][-1]}"]
    return touched or captured or piles[:1]


def _pawn_mark(effect: Data) -> str:
    """The mark of an effect's pawn, where it was before."""
    return f"pawn:{effect.get('from') or 'nest-' + COLOURS[effect['colour']]}"


def _by_leg(setup: Setup, effects: Sequence[Data]) -> Data:
    """For each pawn that moves, its number of steps and the pawns that it captures."""
    captures: dict[str, list[str]] = {}
    hints, pawn = dict[str, str](), ""  # a variant's move may capture with no pawn moving
    touched: dict[tuple[int, str], str] = {}  # each moved pawn's mark, by where it is now
    for effect in effects:
        if effect.get("type") in ("enter", "walk", "swap", "sent") and "path" in effect:
            colour, origin = effect["colour"], effect.get("from")
            first = _pawn_mark(effect)
            pawn = touched[colour, effect["path"][-1]] = touched.get((colour, origin or ""), first)
            if effect["type"] == "walk":
                hints.setdefault(pawn, str(_steps(setup, effect)).replace("-", "−"))
        elif effect.get("type") == "capture":
            captures.setdefault(pawn, []).append(f"pawn:{effect.get('square')}")
    return {"captures": captures, "hints": hints}


@hookimpl
def prompt_move(
    setup: Setup, view: Data, moves: Sequence[tablegame.Move], say: Translator, why_not: WhyNot
) -> str:
    """Whom a gift is for, why no card can be played, and whose pawns the seat is moving."""
    state, seat = placed(setup, view["pawns"]), view["seat"]
    colour, settings = state.playing[seat], state.settings
    if view["phase"] == "give" and (size := settings.gifts_at[view["deal"] - 1]) > 1:
        facts = {"number": len(cards_in(view["gave"])) + 1, "size": size}
        text = "Pick card {number} of {size} to give to your partner, {to:name}."
        return say(text, to=settings.partner[seat], **facts)
    if view["phase"] == "give":
        return say("Pick a card to give to your partner, {to:name}.", to=settings.partner[seat])
    if not all(isinstance(move, Fold | Discard) for move in moves):
        if colour != seat:
            return say("You are moving {colour:owner} pawns. Pick a card.", colour=colour)
        return say("Pick a card, then a pawn, then its square.")
    entering = [card for card, squares in settings.entries[colour].items() if squares]
    if all(map(is_home, state.pawns[colour])) and set(entering).isdisjoint(view["hand"]):
        why = say("You have no pawn on the track, and no card that brings one out.")
    elif len(reasons := {why_not([f"card:{card}"]) for card in view["hand"]} - {None}) == 1:
        why = f"{say('You have no move.')} {reasons.pop()}"
    else:
        why = say("None of your cards has a move. Touch one to see why.")
    return why if isinstance(moves[0], Fold) else f"{why} {say('Pick a card to discard.')}"


@hookimpl
def stage_entry(
    setup: Setup, view: Data, entry: Data, say: Translator, motions: Sequence[Data]
) -> Data:
    """Pawns step along their paths, and captured ones fly back to their nests."""
    effects = entry["effects"]
    return {
        "motions": motions,
        "captures": [f"square:{e.get('square')}" for e in effects if e.get("type") == "capture"],
        "notice": " ".join(_new_helpers(setup, view, effects, say)),
    }


def _new_helpers(
    setup: Setup, view: Data, effects: Sequence[Data], say: Translator
) -> Iterator[str]:
    came_home = {e.get("colour") for e in effects if any(map(is_home, e.get("path", ())[-1:]))}
    if came_home and not view["outcome"]:
        state = placed(setup, view["pawns"])
        for seat, colour in enumerate(state.playing):
            if seat in came_home and state.at_home(seat) == state.board.pawns and colour != seat:
                helps = "{seat:name} has every pawn home, and now moves {colour:owner} pawns."
                yield say(helps, seat=seat, colour=colour)
