"""Playing a record's lines from one shuffle to the next, with stand-ins for the unknown cards.

The stand-ins are exchanged whenever a line needs it, so this is no real game. It gives the events,
and the network of the ways that cards may have taken.
"""

from contextlib import suppress
from itertools import takewhile

from tablegame._core.admission import admit
from tablegame._model.errors import PluginError, RecordError
from tablegame._model.events import Ended
from tablegame._model.piles import Pile
from tablegame._records.deals.bounds import Contradiction
from tablegame._records.deals.entries import Decided, Entry, Fault, Seen, is_a_move
from tablegame._records.deals.following import RestsOn
from tablegame._records.deals.moving import finish_turn, fitting, omit, play_move
from tablegame._records.deals.network import is_unordered
from tablegame._records.deals.omissions import Omission, omission
from tablegame._records.deals.script import MOST_OMITTED
from tablegame._records.deals.stage import NextShuffle, Stage, awaits_the_pack
from tablegame._records.deals.statements import pile_in, state_bundle, state_hand, state_top
from tablegame._records.deals.wording import NO_DEAL


def rehearse(stage: Stage, stop: int) -> list[int]:
    """Go on to the entry `stop` or to the next shuffle, and give the version after each entry.

    Raises `Fault`, `NeedsADeal` or `NeedsAPick`.
    """
    account, words, versions = stage.script.account, stage.script.words, []
    try:
        while stage.at < stop:
            stage.network.line = stage.at
            _take(stage, account.entries[stage.at])
            versions.append(stage.now.version)
            stage.at += 1
        if stop == len(account.entries) and account.is_finished:
            finish_turn(stage)
    except NextShuffle:
        pass
    except Contradiction:
        raise Fault(min(stage.at, stop - 1), NO_DEAL) from None
    except RestsOn as cause:
        problem = f"what happens here depends on unknown cards in {words.pile(cause.pile)}"
        advice = f"add {words.line_for(cause.pile)} above this line"
        raise Fault(min(stage.at, stop - 1), f"{problem}; {advice}") from None
    except (RecordError, PluginError) as error:  # stand-ins may be a deal that no rule expects
        raise Fault(min(stage.at, stop - 1), error) from error
    return versions


def _take(stage: Stage, entry: Entry) -> None:
    if isinstance(entry, Ended):
        stage.check_not_over()
        stage.play(admit(stage.now, stage.script.account.names, entry))
    elif isinstance(entry, Decided):
        _decided(stage, entry)
    elif not isinstance(entry, Seen):
        play_move(stage, entry)
    elif entry.kind == "shows":
        _shows(stage, entry)
    else:
        _seen(stage, entry)


def _decided(stage: Stage, entry: Decided) -> None:
    for _ in range(MOST_OMITTED):
        stage.draw_chance(until=entry.name)
        if (left_out := omission(stage.now)) is None:
            break
        omit(stage, left_out)
    chance, faces = stage.now.chance, entry.faces()
    if chance is None or chance.picks or faces is None:
        return stage.play(entry.read(stage.now))
    if len(faces) > len(chance.items):
        raise RecordError(f"the {chance.name} has only {len(chance.items)} cards")
    stage.follower.next_order = faces
    if None not in faces and awaits_the_pack(stage.now):
        return stage.play(entry.read(stage.now))
    stage.draw(chance)
    return stage.start_again_once() if any(faces) else None


def _seen(stage: Stage, entry: Seen) -> None:
    """It stands just before the next move, and so after any that are left out before that."""
    for _ in range(MOST_OMITTED):
        stage.draw_chance()
        if (left_out := omission(stage.now)) is None or _precedes(stage, entry, left_out):
            break
        omit(stage, left_out)
    if is_unordered(pile := pile_in(stage, entry)):
        state_hand(stage, pile, entry.cards)
    else:
        state_top(stage, pile, entry.cards)
    stage.note_layout()


def _precedes(stage: Stage, entry: Seen, left_out: Omission) -> bool:
    """Whether a line on cards is about the table before a move that may have been left out."""
    script, size = stage.script, len(pile_in(stage, entry).get(stage.now.state))
    later = script.account.entries[stage.at + 1 : stage.at + MOST_OMITTED]
    if entry.kind == "hand" and size != len(entry.cards):
        return False
    if (following := next(filter(is_a_move, later), None)) is None:
        return True
    if not left_out.is_gift:
        with suppress(RecordError):
            return bool(fitting(stage, following).fit())
        return False
    adjoining = [*takewhile(lambda one: isinstance(one, Seen), later)]
    is_given_again = any(isinstance(one, Seen) and one[:2] == entry[:2] for one in adjoining)
    if entry.kind == "pile" or is_given_again:
        return True
    if following.is_like(left_out.event.move):
        return True
    script.has_such_a_hand = True
    return script.hands_precede_gifts


def _shows(stage: Stage, entry: Seen) -> None:
    hand, network = pile_in(stage, entry), stage.network
    if not _has_ended(stage, hand):
        finish_turn(stage)
    if not _has_ended(stage, hand):
        raise RecordError("by the lines above, the round isn't over; is a move missing?")
    held = network.joined(hand) if network.bundles(hand) else None
    state_bundle(stage, hand, stage.follower.shown.get(hand, held), entry.cards)
    stage.note_layout()


def _has_ended(stage: Stage, hand: Pile) -> bool:
    is_shown = hand in stage.follower.shown
    return stage.has_begun and bool(is_shown or awaits_the_pack(stage.now) or stage.now.outcome)
