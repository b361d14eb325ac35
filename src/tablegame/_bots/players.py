"""Finding a bot by name, and seating it."""

import re
from collections.abc import Iterable
from random import Random

from tablegame._bots.decision import Decision, SeatView
from tablegame._bots.search import PLAYOUTS, casual, greedy, search
from tablegame._game import Game, log_of
from tablegame._model.declarations import Bot
from tablegame._model.errors import PluginError, SetupError, TablegameError
from tablegame._model.moves import Move
from tablegame._plugins.discovery import PluginFinder
from tablegame._words.wording import brief, printable, unknown


def _at_random(decision: Decision) -> Move:
    # Of all `Random`'s methods, only `random` is promised to be the same on every Python.
    return decision.moves[int(decision.random.random() * len(decision.moves))]


BUILT_IN = {
    bot.name: bot
    for bot in (
        Bot("random", summary="Any legal move", choose=_at_random),
        Bot("casual", summary="A player that a beginner can beat", choose=casual),
        Bot("greedy", summary="The move that the game's heuristic likes best", choose=greedy),
        Bot("search", summary=f"Monte Carlo; search:N for N playouts ({PLAYOUTS})", choose=search),
    )
}
_NEEDS = {
    "casual": ("imagine", "rate_move"),
    "greedy": ("imagine", "rate_move"),
    "search": ("imagine",),
}
_UNUSED = Random(0)  # `greedy` needs no `Random`, and seeding one would double its time
_NAME = re.compile(r"([^:]+)(?::([1-9][0-9]{0,6}))?")


class Player:
    """A bot in a seat. `name` is the bot's, with or without a budget after a colon."""

    def __init__(
        self, name: str, game: Game, seat: int, random: Random, bots: PluginFinder
    ) -> None:
        self._bot, self._budget = find_bot(name, game, bots)
        self._is_ours = self._bot.name in BUILT_IN
        self._game = game
        self._seen = SeatView(game, seat)
        self._random = random

    def choose(self) -> Move:
        """The bot's move, checked to be legal."""
        moves, name = self._game.legal_moves(self._seen.seat), self._bot.name
        if not moves:
            return self._game.parse(self._seen.seat, "")  # raises, saying whose turn it is
        try:
            move = self._bot.choose(Decision(self._seen, moves, self._random, self._budget))
        except TablegameError:
            raise
        except (Exception, SystemExit) as error:
            if self._is_ours and isinstance(error, Exception):
                raise self._seen.rules.blame(error) from error
            cause = printable(f"{type(error).__name__}: {error}")
            raise PluginError(f"plugin {name!r}: the bot raised {cause}") from error
        if not self._is_ours and move not in moves:
            raise PluginError(f"plugin {name!r}: the bot chose {brief(move)}, not a legal move")
        return move


def find_bot(name: object, game: Game, finder: PluginFinder) -> tuple[Bot, int | None]:
    """A bot that can play this game, and its budget."""
    found = _NAME.fullmatch(name) if isinstance(name, str) else None
    if found is None:
        raise SetupError(f"a bot is a name, or a name and a budget as in search:200: {brief(name)}")
    if found[1] not in BUILT_IN and found[1] not in finder:
        installed = [plugin.name for plugin in finder.survey(Bot)[0]]
        raise SetupError(unknown("bot", found[1], [*BUILT_IN, *installed]))
    if found[1] in BUILT_IN and found[1] in finder:
        raise PluginError(f"plugin {found[1]!r}: that name is already taken by a built-in bot")
    bot = BUILT_IN.get(found[1]) or finder.find(found[1], Bot).declared
    if bot.games and game.ruleset not in bot.games:
        raise SetupError(f"the bot {bot.name} plays {', '.join(bot.games)}, not {game.ruleset}")
    if lacking := _lacking_hooks(game, bot.name):
        raise SetupError(f"{bot.name} can't play {game.ruleset}, which has no {lacking[0]} hook")
    return bot, int(found[2]) if found[2] else None


def usual_bot(game: Game) -> str:
    """The bot that plays a game when none is named."""
    return "random" if _lacking_hooks(game, "greedy") else "greedy"


def strengths(game: Game) -> list[str]:
    """The built-in bots that can play a game, the weakest first."""
    return [bot for bot in BUILT_IN if not _lacking_hooks(game, bot)]


def _lacking_hooks(game: Game, bot: str) -> list[str]:
    rules = log_of(game).opening.rules
    return [] if rules.piles else [h for h in _NEEDS.get(bot, ()) if not rules.is_answered(h)]


def choose(
    game: Game,
    seat: int,
    bot: str | None = None,
    *,
    seed: int | None = None,
    plugins: Iterable[object] = (),
) -> Move:
    """The move that a bot would make in a seat, knowing only what that seat may know.

    `bot` is `"random"`, `"casual"`, `"greedy"`, `"search"`, `"search:200"` or a plugin's name. By
    default it is `greedy` where the game has piles or a heuristic, and otherwise `random`.
    """
    bot = bot or usual_bot(game)
    random = _UNUSED if bot == "greedy" else Random(seed)
    return Player(bot, game, seat, random, PluginFinder(plugins)).choose()
