"""Law 3 by the piles: where two events move the same cards in sight, a viewer sees them alike."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from tablegame._core.admission import legal_moves
from tablegame._core.moment import Moment, step
from tablegame._core.views import Viewer
from tablegame._model.events import Drawn, Moved
from tablegame._model.moves import Move
from tablegame._play.card_steps import CardStep
from tablegame._play.comparing import Changed
from tablegame._play.masking import cards_named, masked, masked_notation
from tablegame._play.move_words import is_public
from tablegame._play.steps import Remembered
from tablegame._show import drawing
from tablegame._show.narration import sentence
from tablegame.testing._verdict import demand

_MOST_RIVALS = 4


def check_face_down(now: Moment, event: Moved, viewer: Viewer) -> None:
    """Check that a viewer can't tell a move from one that has another card in secret."""
    with now.rules.blaming():
        if (rival := _rival(now, event, viewer)) is None:
            return
        pairs = [*zip(_shown(now, event, viewer), _shown(now, rival, viewer), strict=False)]
    for (what, ours), (_, theirs) in pairs:
        problem = f"{what} tells {event.move} from {rival.move}, whose cards are secret"
        demand(ours == theirs, 3, problem)


def _rival(now: Moment, event: Moved, viewer: Viewer) -> Moved | None:
    """A move that differs only in cards which the viewer doesn't see."""
    if is_public(event.move):
        return None
    setup, seat, card_steps = now.rules.setup, event.seat, _card_steps(now, event)
    if all(one.is_seen_by(viewer.seat) for one in card_steps):
        return None
    pack = set(setup.pack)

    def blanked(move: Move) -> set[Move | str | None]:
        cards = now.rules.tracer.cards_moved(now.state, seat, move)
        return {masked(move, pack, "?"), masked_notation(setup, move, *cards)} - {None, move}

    own, in_sight = blanked(event.move), _in_sight(now, event, viewer)
    others = [move for move in legal_moves(now, seat) if own and move != event.move]
    Random(now.version).shuffle(others)
    for rival in islice((Moved(seat, m) for m in others if own & blanked(m)), _MOST_RIVALS):
        if _in_sight(now, rival, viewer) == in_sight and _card_steps(now, rival) != card_steps:
            return rival
    return None


def check_cards_in_view(now: Moment, twin: Moment, event: Moved, viewer: Viewer) -> None:
    """Check that a move brings no card into a view which its steps don't let the viewer see."""
    with now.rules.blaming():
        if _in_sight(now, event, viewer) != _in_sight(twin, event, viewer):
            return
    ours, theirs = (viewer.shown(step(moment, event)) for moment in (now, twin))
    pack = set(now.rules.setup.pack)
    for key in ours.keys() & theirs.keys():
        named = [pack.intersection(cards_named(view[key])) for view in (ours, theirs)]
        problem = f"after {event.move}, {key!r} in a view has a card that no pile or step shows"
        demand(named[0] == named[1], 3, problem)


def _in_sight(moment: Moment, event: Moved, viewer: Viewer) -> list[object]:
    """All that the piles and the steps let a viewer know of a move. Memories don't count."""
    tracer, state = moment.rules.tracer, moment.state
    trail = tracer.trail_to_tell(state, event)[0]
    steps = [taken for taken in trail if not isinstance(taken.step, Changed | Remembered)]
    seen = [one.step for one in tracer.sight.see(steps, viewer.seat)]
    return [*seen, *cards_in_sight(moment, event, viewer)]


def cards_in_sight(moment: Moment, event: Moved | Drawn, viewer: Viewer) -> list[object]:
    """An event's card steps, without the cards that a viewer doesn't see."""
    moved = _card_steps(moment, event)
    return [one if one.is_seen_by(viewer.seat) else masked(one, one.cards, None) for one in moved]  # type: ignore[attr-defined]


def _card_steps(moment: Moment, event: Moved | Drawn) -> list[CardStep]:
    return moment.rules.tracer.card_steps(moment.state, event)


def _shown(moment: Moment, event: Moved, viewer: Viewer) -> Iterator[tuple[str, Any]]:
    rules, (entry, motions) = moment.rules, viewer.staged(moment, event)
    yield "the feed", entry
    yield "the sentence", sentence(rules, entry, viewer.seat, viewer.names, viewer.say)
    yield "what moves", motions
    after = step(moment, event)
    for key, value in viewer.shown(after).items():
        yield f"{key!r} in the view", value
    if not after.chance:
        yield "the picture", drawing.as_svg(rules, viewer.view(after), viewer.say)
