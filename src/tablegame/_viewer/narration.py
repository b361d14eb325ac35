"""A game's events as lines for a terminal or a list of moves."""

from tablegame._core.narration import plainly, sentence
from tablegame._core.views import Viewer
from tablegame._game import Game, log_of
from tablegame._model.events import Moved
from tablegame._model.messages import Phrase
from tablegame._model.wording import printable
from tablegame._plugins import hookspecs

_COLUMN = 28
_WRITTEN = Phrase("{seat:name}: {move:cards}")


def narrate(game: Game, seat: int | None, since: int = 0, *, unmasked: bool = False) -> list[str]:
    """For each event its notation if it is a move, and a sentence if the game has words for it.

    With `unmasked` each move is told as its own seat saw it: that is the host's alone.
    """
    rules, names, lines = log_of(game).opening.rules, game.players, []
    say = rules.translator(game.language, names)
    has_words = rules.hooks.is_answered(hookspecs.narrate)
    for before, event, after in log_of(game).since(since):
        viewer = event.seat if unmasked and isinstance(event, Moved) else seat
        entry = Viewer(viewer, names, say).entry(before, event, after)
        if not has_words and entry["kind"] != "end":
            lines.append(printable(plainly(entry, say, _WRITTEN)))
        elif isinstance(event, Moved):
            written = printable(say(_WRITTEN, **entry))
            lines.append(f"{written:<{_COLUMN}}  {sentence(rules, entry, viewer, names, say)}")
        else:
            lines.append(sentence(rules, entry, viewer, names, say))
    return lines
