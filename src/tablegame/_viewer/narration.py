"""A game's events as lines for a terminal or a list of moves."""

from tablegame._core.narration import plainly
from tablegame._game import Game, log_of
from tablegame._model.messages import Phrase
from tablegame._model.wording import printable
from tablegame._plugins import hookspecs
from tablegame._viewer.frames import Eyes, Frames

_COLUMN = 28
_WRITTEN = Phrase("{seat:name}: {move:cards}")


def narrate(game: Game, eyes: Eyes, since: int = 0) -> list[str]:
    """For each event its notation if it is a move, and a sentence if the game has words for it."""
    log, lines = log_of(game), []
    frames = Frames(log.opening, eyes, game.language)
    has_words = log.opening.rules.hooks.is_answered(hookspecs.narrate)
    for change in log.since(since):
        entry, sentence = frames.entry(*change)
        if not has_words and entry["kind"] != "end":
            lines.append(printable(plainly(entry, frames.say, _WRITTEN)))
        elif entry["kind"] == "move":
            lines.append(f"{printable(frames.say(_WRITTEN, **entry)):<{_COLUMN}}  {sentence}")
        else:
            lines.append(sentence)
    return lines
