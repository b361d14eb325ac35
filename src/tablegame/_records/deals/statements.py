"""Holding a rehearsal to the cards that a record says were seen. Each raises `RecordError`."""

from collections.abc import Sequence

from tablegame._model.errors import RecordError
from tablegame._model.piles import Pile, places_of
from tablegame._records.deals.bounds import Contradiction
from tablegame._records.deals.entries import Faces, Seen
from tablegame._records.deals.network import comes_and_goes
from tablegame._records.deals.stage import Stage
from tablegame._records.deals.stand_ins import hand_of, holding
from tablegame._words.wording import unknown


def pile_in(stage: Stage, entry: Seen) -> Pile:
    """The pile that a line is about."""
    if isinstance(entry.whose, int):
        if (hand := hand_of(stage.now.state, entry.whose)) is None:
            raise RecordError("this game has no hands")
        return hand
    piles = [pile for pile in places_of(stage.now.state) if not comes_and_goes(pile)]
    for pile in piles:
        if {*entry.whose} & {pile.key, pile.key.replace("_", " "), pile.label}:
            return pile
    raise RecordError(unknown("pile", entry.whose[0], [pile.key for pile in piles]))


def state_hand(stage: Stage, pile: Pile, faces: Faces) -> None:
    """A pile that has no order has just these cards."""
    network, known = stage.network, [card for card in faces if card]
    state = holding(network, stage.now.state, pile, known)
    state_bundle(stage, pile, network.joined(pile) if network.bundles(pile) else None, faces)
    stage.now = stage.now.in_state(state)


def state_bundle(stage: Stage, pile: Pile, bundle: int | None, faces: Faces) -> None:
    """The bundle that a pile is, or was, has just these cards."""
    network, words, tallies = stage.network, stage.script.words, stage.script.tallies
    known, size = [card for card in faces if card], 0 if bundle is None else network.sizes[bundle]
    if size != len(faces):
        counted = f"{size} {'card' if size == 1 else 'cards'} here, not {len(faces)}"
        advice = (
            "; write ? for each unknown card, unless a move is missing" if size > len(faces) else ""
        )
        raise RecordError(f"{words.pile(pile)} has {counted}{advice}")
    if bundle is None:
        return
    sure = tallies.listed(tallies.beyond(network.bounds.least[bundle], tallies.of(known)))
    if bundle in network.bundles(pile):
        _check_may_have(stage, pile, known)
    if len(sure) + len(known) > size:
        problem = f"by the lines above, {words.pile(pile)} has {words.cards(sure)}"
        raise RecordError(f"{problem}, which this line lacks")
    network.limit(bundle, tallies.of(known))


def state_top(stage: Stage, pile: Pile, faces: Faces) -> None:
    """A pile that lies in order begins with these cards."""
    lying, name = pile.get(stage.now.state), stage.script.words.pile(pile)
    if len(faces) > len(lying):
        raise RecordError(f"{name} has only {len(lying)} here, not {len(faces)}")
    _check_may_have(stage, pile, [card for card in faces if card])
    try:
        stage.follower.state_top(pile, faces)
    except Contradiction:
        raise RecordError(f"by the lines above, that isn't the top of {name}") from None
    if any(face not in (None, card) for face, card in zip(faces, lying, strict=False)):
        stage.start_again_once()  # the rules may have looked at the card as it was turned up


def _check_may_have(stage: Stage, pile: Pile, cards: Sequence[str]) -> None:
    if problem := stage.script.words.cannot_have(stage.network, pile, cards):
        raise RecordError(problem)
