"""A table's life, in the log `tablegame.tables`. It names seats, and never a user or a card."""

import logging
from collections.abc import Iterator

from tablegame._game import Game
from tablegame._model.events import Moved, TakenBack
from tablegame._model.users import STAND_IN
from tablegame._store.cache import CachedGame, CacheEntry
from tablegame._store.updates import Proposal
from tablegame._tables import events
from tablegame._tables.seating import Seating
from tablegame._words.wording import printable

log = logging.getLogger("tablegame.tables")


def note_opening(table_id: str, game: Game, table: Seating) -> None:
    """Log a new table."""
    rules = " + ".join([game.ruleset, *game.variants])
    log.info("table %s: opened for %s, with %d seats", table_id, rules, len(table.places))
    if not table.is_open:
        log.info("table %s: the game starts", table_id)


def note_change(entry: CacheEntry, before: Seating, proposal: Proposal) -> None:
    """Log what has just been committed. Ordinary moves are left out."""
    if log.isEnabledFor(logging.INFO):
        for line in entry.recall(lambda game: list(_lines(before, proposal, game))):
            log.info("table %s: %s", entry.id, line)


def _lines(before: Seating, proposal: Proposal, game: CachedGame) -> Iterator[str]:
    yield from filter(None, map(_in_words, proposal.table_events))
    if before.is_open and not game.is_waiting:
        yield "the game starts"
    match proposal.event:
        case Moved(seat) if proposal.by == STAND_IN and not before.places[seat].bot:
            yield f"seat {seat} is out of time, and a bot moves for it"
        case TakenBack(to):
            yield f"the game is taken back to version {to}"
    if proposal.event and (outcome := game.log.now.outcome):
        yield f"the game is over ({printable(outcome.reason)}), won by {list(outcome.winners)}"


def _in_words(event: object) -> str | None:
    match event:
        case events.Joined(seat):
            return f"seat {seat} is taken"
        case events.Accepted(seat):
            return f"seat {seat} accepts the rematch"
        case events.Left(seat):
            return f"seat {seat} is given up"
        case events.HandedOver(seat, bot):
            return f"seat {seat} goes to {f'the bot {bot}' if bot else 'its person again'}"
        case events.Warned(seat, notice):
            return f"seat {notice.by} asks for a bot in seat {seat}"
        case events.Asked(seat, to):
            return f"seat {seat} asks for a take-back to version {to}"
        case events.Answered(seat, agrees):
            return f"seat {seat} {'agrees to' if agrees else 'refuses'} the take-back"
        case events.Rematched(next_id):
            return f"its rematch is {next_id}"
    return None
