"""Finding the games of a store that couldn't go on in this process."""

from collections.abc import Iterator

from tablegame._bots.players import find_bot
from tablegame._model.errors import TablegameError, UnknownGame
from tablegame._plugins.discovery import PluginFinder
from tablegame._store.cache import CachedGame
from tablegame._store.repository import Repository


def check_games(repository: Repository) -> Iterator[tuple[str, TablegameError | None]]:
    """Replay each game and open table, and give its id with what is wrong with it, if anything."""
    finder = PluginFinder(repository.plugins)

    def find_bots(game: CachedGame) -> None:
        if game.table is not None and game.log.now.outcome is None:
            for bot in filter(None, [place.bot for place in game.table.places]):
                find_bot(bot, game.as_game(), finder)

    for game_id in repository.queries.all_ids():
        try:
            repository.cached(game_id).read(find_bots)
        except UnknownGame:
            continue  # it has just been deleted
        except TablegameError as error:
            yield game_id, error
        else:
            yield game_id, None
