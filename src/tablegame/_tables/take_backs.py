"""Asking for a take-back and answering. Each function gives what to add, or refuses."""

from collections.abc import Sequence

from tablegame._core import admission
from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._core.views import Viewer
from tablegame._data.plain import Data
from tablegame._model.errors import Declined
from tablegame._model.events import TakenBack
from tablegame._model.users import User
from tablegame._store.cache import CachedGame
from tablegame._store.commands import check_version
from tablegame._store.updates import Proposal
from tablegame._tables.events import Answered, Asked, TableEvent, fold
from tablegame._tables.seating import Seating
from tablegame._words.messages import Phrase


def ask(user: User, seen: int | None, table: Seating, game: CachedGame) -> Proposal | None:
    """Ask to go back to before the user's last move that still stands.

    `seen` is the version that the user has seen, if the caller knows it.
    """
    table.seat_of(user)
    table.check_started()
    log, version, seats = game.log, game.log.now.version, table.seats_of(user)
    if not table.terms.take_backs:
        raise Declined("no_take_backs", Phrase("this table has no take-backs"))
    made = [(before, seat) for seat in seats for before in log.moves_of(seat)]
    if _is_a_retry(table, game, seats, seen):
        return None
    check_version(seen, version)
    if not made:
        raise Declined("nothing_to_take_back", Phrase("you have no move to take back"))
    to, seat = max(made)
    admission.meant_take_back(game.log.now, to)
    _check_no_hand_was_shown(log, to)
    if (request := table.request_at(version)) is None:
        return _with_any_take_back(Asked(seat, to, version), table, game)
    if request.seat != seat:
        raise Declined(
            "already_asked", Phrase("another player has asked for a take-back: answer that first")
        )
    return None


def answer(
    user: User, agrees: bool, seen: int | None, table: Seating, game: CachedGame
) -> Proposal | None:
    """Answer a request to take back. Any no ends it, which also lets the asker withdraw it."""
    seat, version, last = table.seat_of(user), game.log.now.version, table.request
    if last and seen in (None, last.version):
        said_so = last.agreed if agrees else [last.refused_by]
        if any(own in said_so for own in table.seats_of(user)):
            return None
    check_version(seen, version)
    if (request := table.request_at(version)) is None:
        raise Declined("nobody_is_asking", Phrase("nobody is asking for a take-back"))
    if agrees:  # an older release may have let the request through
        _check_no_hand_was_shown(game.log, request.to)
    return _with_any_take_back(Answered(seat, agrees), table, game)


def _with_any_take_back(event: TableEvent, table: Seating, game: CachedGame) -> Proposal:
    """A proposal of the event, with the take-back if every person at the table has agreed."""
    table = fold(table, [event]) or table
    if (request := table.request_at(game.log.now.version)) and not table.yet_to_agree(request):
        return Proposal(TakenBack(request.to), [event], by=table.places[request.seat].user)
    return Proposal(table_events=[event])


def _is_a_retry(table: Seating, game: CachedGame, seats: Sequence[int], seen: int | None) -> bool:
    """Whether a user is asking again for a take-back that the game has already moved on from."""
    log, last = game.log, table.request
    if last is None or last.seat not in seats or last.version == game.log.now.version:
        return False
    if seen is not None:
        return seen == last.version
    was_granted = log.events(last.version, last.version + 1) == [TakenBack(last.to)]
    has_moved = any(made > last.version for seat in seats for made in log.moves_of(seat))
    return was_granted and not has_moved


def _check_no_hand_was_shown(log: Log, to: int) -> None:
    """Events that were taken back before count too, since what was seen stays seen."""
    names = log.opening.names
    viewers = [Viewer(seat, names) for seat in range(len(names))]
    for before, event, _ in log.since(to):
        for viewer in viewers:
            effects = viewer.entry(before, event)["effects"]
            if any(_shows_a_hand(effect, viewer.seat, before, names) for effect in effects):
                raise Declined(
                    "hand_was_shown",
                    Phrase("a hand has been shown since, so that can't be taken back"),
                )


def _shows_a_hand(effect: Data, viewer: int | None, before: Moment, names: Sequence[str]) -> bool:
    """Whether an effect has `hands`, or lists all that its `seat` held to another seat."""
    if effect.get("hands"):
        return True
    seat = effect.get("seat")
    if seat == viewer or seat not in range(len(names)) or before.chance:
        return False
    hand = Viewer(seat, names).shown(before).get("hand")
    lists = [value for value in effect.values() if isinstance(value, list)]
    return bool(hand) and isinstance(hand, list) and any(_are_alike(one, hand) for one in lists)


def _are_alike(cards: list[object], others: list[object]) -> bool:
    return sorted(map(str, cards)) == sorted(map(str, others))
