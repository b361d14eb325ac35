"""Finding the games of a store that couldn't go on in this process."""

from collections.abc import Iterator

from tablegame._errors import TablegameError, UnknownGame
from tablegame._plugins.discovery import PluginFinder
from tablegame._simulation.bots import find_bot
from tablegame._store.ledger import Ledger
from tablegame._store.live import Known


def check_games(ledger: Ledger) -> Iterator[tuple[str, TablegameError | None]]:
    """Replay each game and open table, and give its id with what is wrong with it, if anything."""
    finder = PluginFinder(ledger.plugins)

    def find_bots(known: Known) -> None:
        if known.table is not None and known.log.now.outcome is None:
            for bot in filter(None, [place.bot for place in known.table.places]):
                find_bot(bot, known.game(), finder)

    for game_id in ledger.queries.all_ids():
        try:
            ledger.live(game_id).read(find_bots)
        except UnknownGame:
            continue  # it has just been deleted
        except TablegameError as error:
            yield game_id, error
        else:
            yield game_id, None
