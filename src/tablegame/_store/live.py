"""Games kept in memory between moves. Each is a prefix of its log, which stays the only truth."""

import json
import threading
from collections import OrderedDict

from tablegame._game import Game, from_header
from tablegame._model.errors import RecordError, StoreError, UnknownGame
from tablegame._model.wording import brief
from tablegame._store import database


def unknown_game(game_id: object) -> UnknownGame:
    """The error for an id that the store doesn't have."""
    return UnknownGame(f"the store has no game {brief(game_id)}")


class LiveGame:
    """One game. Whoever holds `lock` may read it, or move it on if the move is committed."""

    def __init__(self, db: database.Database, game_id: str, plugins: tuple[object, ...]) -> None:
        self.lock = threading.Lock()
        self.game: Game | None = None
        self._db = db
        self._id = game_id
        self._plugins = plugins

    def caught_up(self) -> Game:
        """The game with all that the log now holds."""
        game, self.game = self.game, None  # if anything fails from here on, start afresh next time
        try:
            if game is None and (header := database.header(self._db, self._id)):
                game = from_header(json.loads(header), plugins=self._plugins)
            commits = database.commits(self._db, self._id, game.version) if game else None
            if game is None or commits is None:
                raise unknown_game(self._id)
            for commit in commits:
                for line in commit.lines() if commit.since == game.version else ():
                    game.apply(line)
                if commit.version != game.version:
                    raise RecordError(f"events are missing after event {game.version}")
        except (RecordError, ValueError) as error:
            raise StoreError(f"the stored game {self._id} can't be replayed: {error}") from error
        self.game = game
        return game


class LiveGames:
    """The games that were used last, up to a number."""

    def __init__(self, db: database.Database, plugins: tuple[object, ...], size: int) -> None:
        self._db = db
        self._plugins = plugins
        self._size = size
        self._lock = threading.Lock()
        self._games: OrderedDict[str, LiveGame] = OrderedDict()

    def get(self, game_id: str) -> LiveGame:
        """A game's place. Two threads may briefly hold two for one game: the database decides."""
        with self._lock:
            live = self._games.get(game_id)
            if live is None:
                live = self._games[game_id] = LiveGame(self._db, game_id, self._plugins)
                if len(self._games) > self._size:
                    self._games.popitem(last=False)
            else:
                self._games.move_to_end(game_id)
            return live

    def forget(self, game_id: str) -> None:
        """Drop a game from memory."""
        with self._lock:
            self._games.pop(game_id, None)
