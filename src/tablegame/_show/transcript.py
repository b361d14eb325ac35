"""A game's events as lines for a terminal or a list of moves."""

from tablegame._core.log import Log
from tablegame._plugins import hookspecs
from tablegame._show.frames import Frames, Viewpoint
from tablegame._show.narration import with_effects
from tablegame._words.messages import Phrase
from tablegame._words.wording import printable

_COLUMN = 28
_WRITTEN = Phrase("{seat:name}: {move:cards}")
_CHANCE = Phrase("chance: {name}")


def narrate(log: Log, viewpoint: Viewpoint, language: str | None, since: int = 0) -> list[str]:
    """For each event its notation if it is a move, and a sentence if the game has words for it."""
    frames, lines = Frames(log.opening, viewpoint, language), []
    say = frames.say
    rules = log.opening.rules
    has_words = rules.is_answered(hookspecs.narrate) or rules.ruleset.piles
    for before, event, _ in log.since(since):
        entry, sentence = frames.entry(before, event)
        if not has_words and entry["kind"] in ("move", "chance"):
            is_move = entry["kind"] == "move"
            what = say(_WRITTEN, **entry) if is_move else say(_CHANCE, name=say(entry["name"]))
            lines.append(printable(with_effects(what, entry, say)))
        elif entry["kind"] == "move":
            lines.append(f"{printable(say(_WRITTEN, **entry)):<{_COLUMN}}  {sentence}")
        else:
            lines.append(sentence)
    return lines
