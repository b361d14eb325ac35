"""Shuffling again the face-down cards that the moves taken back have given away."""

from collections.abc import Sequence

from tablegame._core.knowing import Recollection
from tablegame._core.log import Log
from tablegame._model.chance import Chance, draw
from tablegame._model.events import Drawn, Moved, TakenBack
from tablegame._model.piles import Pile, places_of
from tablegame._play.card_steps import Shown, Shuffled, Transfer, pile_of
from tablegame._play.knowledge import Knowledge


def with_shuffles(log: Log, event: TakenBack, seed: int | None) -> TakenBack:
    """The take-back with a new order for each pile that needs one. Raises `PluginError`."""
    rules = log.opening.rules
    if not any(pile.seen_by == "nobody" for pile in rules.piles):
        return event
    state = log.moment_at(event.to).state
    with rules.blaming():
        given_away = _given_away(log, event.to)
        piles = [pile for pile in places_of(state) if pile in given_away and pile.get(state)[1:]]
        known = Recollection(log, range(rules.setup.players)).at(event.to) if piles else []
    shuffled: list[Drawn] = []
    for pile in piles:
        cards = pile.get(state)
        lots = draw(Chance.shuffle("lots", range(len(cards))), seed, log.now.draws + len(shuffled))
        places = _among_their_like([*map(int, lots.values)], pile, known)
        shuffled.append(Drawn(pile.key, tuple(cards[place] for place in places)))
    return TakenBack(event.to, tuple(shuffled))


def _given_away(log: Log, version: int) -> set[Pile]:
    """The face-down piles, as they lay at a version, of which somebody has since seen a card."""
    rules, seats = log.opening.rules, range(log.opening.rules.setup.players)
    given_away: set[Pile] = set()
    origins: dict[Pile, set[Pile]] = {}  # where the cards that are now in a pile lay then
    for before, event, _ in log.since(version):
        if not isinstance(event, Moved | Drawn):
            origins.clear()  # after an earlier take-back, the piles may lie as they did then
            continue
        for step in rules.tracer.card_steps(before.state, event):
            if isinstance(step, Shuffled):
                origins[step.pile] = set()
            elif isinstance(step, Transfer | Shown) and step.cards:
                pile = pile_of(step)
                if pile.seen_by == "nobody" and any(map(step.is_seen_by, seats)):
                    given_away |= origins.get(pile, {pile})
                elif pile.seen_by == "nobody" and isinstance(step, Transfer):
                    origins.setdefault(step.target, {step.target}).update(origins.get(pile, {pile}))
    return given_away


def _among_their_like(order: list[int], pile: Pile, known: Sequence[Knowledge]) -> list[int]:
    """A shuffle in which a card changes places only with those that no seat can tell from it."""
    kinds = [
        tuple(one.slots[pile][place] & one.hidden for one in known) for place in range(len(order))
    ]
    drawn = {kind: iter([place for place in order if kinds[place] == kind]) for kind in set(kinds)}
    return [next(drawn[kind]) for kind in kinds]
