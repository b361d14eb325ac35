"""A rehearsal's moves: those that were typed, and those that were left out before them."""

from collections import Counter
from contextlib import suppress
from itertools import takewhile

from tablegame._core.moment import moment_in
from tablegame._model.errors import RecordError
from tablegame._model.piles import Pile
from tablegame._play.masking import cards_of
from tablegame._records.deals.bounds import Contradiction
from tablegame._records.deals.entries import Played, is_a_move, is_a_showing
from tablegame._records.deals.fitting import Fit, Fitting, code_of, is_forced
from tablegame._records.deals.following import RestsOn
from tablegame._records.deals.omissions import Omission, omission
from tablegame._records.deals.script import MOST_OMITTED
from tablegame._records.deals.stage import Stage
from tablegame._records.deals.stand_ins import hand_of, holding, other_tops, with_hand
from tablegame._records.deals.statements import state_hand
from tablegame._records.deals.wording import NAME_THEM

_AHEAD = 8  # lines


def play_move(stage: Stage, entry: Played) -> None:
    """Make a move, after any that are left out before it. Raises `RecordError`."""
    try:
        fit = _reach(stage, entry)
    except RecordError as error:
        raise _stuck(stage, entry, error) from error
    _make(stage, entry, fit, is_typed=True)


def omit(stage: Stage, left_out: Omission) -> None:
    """Make a move that the record leaves out. Raises `RecordError`."""
    event = left_out.event
    if left_out.is_gift:
        stage.play_gift(event)
    elif left_out.is_legal and not is_forced(stage.now, event):
        stage.play(event, is_typed=False)
    else:
        entry = stage.script.account.move(event.seat, str(event.move))
        _make(stage, entry, fitting(stage, entry).fit(), is_typed=False)


def finish_turn(stage: Stage) -> None:
    """Make the moves that are left out, until a round ends."""
    for _ in range(MOST_OMITTED):
        if (left_out := omission(stage.now)) is None:
            return
        omit(stage, left_out)


def fitting(stage: Stage, entry: Played) -> Fitting:
    """What fits a move to the table as it stands."""
    following = stage.script.account.entries[stage.at + 1 : stage.at + _AHEAD]
    own = takewhile(lambda one: one.seat == entry.seat, filter(is_a_move, following))
    ahead = [card for one in own for card in one.cards(in_any_spelling=False)]
    shown = filter(is_a_showing, takewhile(is_a_showing, following))
    ahead += [card for one in shown if one.whose == entry.seat for card in one.cards if card]
    hint = stage.script.hints.get(stage.now.version, ()) if entry.unknown else ()
    return Fitting(stage.network, stage.now, entry, hint, ahead)


def _reach(stage: Stage, entry: Played) -> Fit:
    faults: list[RecordError] = []
    for _ in range(MOST_OMITTED):
        stage.draw_chance()
        now = stage.now
        if now.to_move == (entry.seat,) and not (now.state._due or entry.is_bare):
            with suppress(RecordError):
                return fitting(stage, entry).fit(is_thorough=False)
        left_out = omission(now)
        is_gift = left_out is not None and left_out.is_gift
        is_meant = left_out is None or entry.is_like(left_out.event.move)
        if left_out is None or (entry.seat in now.to_move and (is_meant or not is_gift)):
            try:
                return fitting(stage, entry).fit(is_thorough=is_meant or not now.state._due)
            except RecordError as error:
                faults.append(error)
            if left_out is None or is_gift:
                break
        try:
            omit(stage, left_out)
        except RecordError:
            break
    for fault in faults:
        if code_of(fault) != "not_your_turn" and not stage.now.state._due:
            raise fault
    return fitting(stage, entry).fit()


def _make(stage: Stage, entry: Played, fit: Fit, *, is_typed: bool) -> None:
    hand, script = hand_of(stage.now.state, entry.seat), stage.script
    if hand is not None:
        named = Counter(cards_of(fit.event.move, script.tallies.one)) - Counter(fit.unknown)
        own = [*(named & Counter(hand.get(fit.moment.state))).elements()]
        if problem := script.words.cannot_have(stage.network, hand, own):
            raise RecordError(problem)
        stage.now = fit.moment if fit.is_real else stage.now
        if entry.shown is not None:
            state_hand(stage, hand, entry.shown)
        if (allowed := fit.allowed or script.allowed.get(stage.now.version)) is not None:
            _allow(stage, hand, own, allowed)
        if not fit.is_real:
            stage.start_again_once()
            raise RecordError(NAME_THEM) if entry.unknown else RestsOn(hand)
    was_refused = stage.now.version in script.refused
    if hand is not None and was_refused and stage.network.bundles(hand):
        stage.network.wish(stage.network.joined(hand), hand.get(stage.now.state))
    stage.play(fit.event, fit.unknown, is_typed=is_typed)
    for card, bundle in stage.follower.guessed if was_refused else ():
        stage.network.wish(bundle, [card])


def _allow(stage: Stage, hand: Pile, own: list[str], allowed: set[str]) -> None:
    """The move says that the hand has no other cards than these."""
    network, tallies = stage.network, stage.script.tallies
    if turned_up := stage.follower.unknown_top():
        raise RestsOn(turned_up)
    problem = stage.script.words.cannot_move(network, hand, allowed)
    try:
        network.limit(network.joined(hand), tallies.of(own), tallies.all_of(allowed))
        network.layout()
    except Contradiction:
        raise RecordError(problem) from None
    stage.script.allowed[stage.now.version] = allowed


def _stuck(stage: Stage, entry: Played, error: RecordError) -> RecordError:
    """Who is to move may depend on where the line's cards are, so a real deal gets one try."""
    network, now = stage.network, stage.now
    hand, named = hand_of(now.state, entry.seat), entry.cards(in_any_spelling=True)
    if hand is None or not network.bundles(hand) or now.outcome:
        return RecordError(entry.explain(now, error, named))
    problem = stage.script.words.cannot_have(network, hand, named)
    if problem and (code_of(error) == "card_not_held" or entry.is_bare):
        return RecordError(problem)
    if not problem and code_of(error) != "bad_notation":
        turned_up = stage.follower.unknown_top()
        for other in other_tops(network, now, turned_up) if turned_up else ():
            with suppress(RecordError):
                Fitting(network, other, entry).fit(is_thorough=False)
                raise RestsOn(turned_up or hand)
        with suppress(Contradiction):
            network.limit(network.joined(hand), network.tallies.of(named))
            stage.start_again_once()
    known = [*named, *network.tallies.listed(network.known(hand))]
    now = now.in_state(holding(network, now.state, hand, named))
    if code_of(error) == "not_your_turn" and named and not stage.has_a_typed_move:
        error = _refusal_in_turn(stage, entry, named) or error
    problem = entry.explain(now, error, known)
    is_read = entry.unknown and code_of(error) not in ("bad_notation", "not_allowed")
    guessed = {*entry.cards_in(problem.partition("\n")[0])} - {*known} if is_read else ()
    return RecordError(NAME_THEM if guessed else problem)


def _refusal_in_turn(stage: Stage, entry: Played, named: list[str]) -> RecordError | None:
    """Who moves first may rest on a guessed card. So the move is tried with that seat's cards."""
    now, leader = stage.now, hand_of(stage.now.state, stage.now.to_move[0])
    if leader and hasattr(now.state, "turn") and not (entry.unknown or now.state._due):
        held = leader.get(now.state)
        cards = [*named, *(card for card in held if card not in named)][: len(held)]
        in_turn = moment_in(now.rules, now.state.replace(turn=entry.seat), now.version)
        try:
            entry.read(with_hand(in_turn, leader.whole[entry.seat], cards), ())
        except RecordError as error:
            return None if code_of(error) in ("bad_notation", "ambiguous") else error
    return None
