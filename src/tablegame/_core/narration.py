"""A feed entry as a sentence. It is made from the entry alone, so it can't tell more."""

from collections.abc import Sequence

from tablegame._core.rules import Rules
from tablegame._model.messages import Phrase, Translator, called
from tablegame._model.plain import Data
from tablegame._model.wording import printable


def sentence(
    rules: Rules, entry: Data, viewer: int | None, names: Sequence[str], say: Translator
) -> str:
    """What the plugins say of an entry whose effects are in the reader's language already."""
    if entry["kind"] == "end":
        clauses = [say("the game is ended: {reason}", reason=say(entry["reason"]))]
        clauses += [say("{seat:name} forfeits", seat=seat) for seat in entry["forfeit"]]
    else:
        with rules.hooks.blaming():
            told = rules.hooks.narrate(rules.setup, entry, viewer, say)
        clauses = (
            list(told) if told else [plainly(entry, say, Phrase("{seat:name} plays {move:cards}"))]
        )
    text = say("; ").join(clauses)
    if not text.startswith(tuple([called(say, name) for name in names])):
        text = text[:1].upper() + text[1:]
    return printable(text if text.endswith((".", "!", "?")) else f"{text}.")


def plainly(entry: Data, say: Translator, doing: Phrase) -> str:
    """For a move or a chance that its game has no words for."""
    if entry["kind"] == "move":
        what = say(doing, seat=entry["seat"], move=entry["move"])
    else:
        what = say("chance: {name}", name=say(entry["name"]))
    texts = [str(effect["text"]) for effect in entry["effects"] if effect.get("text")]
    return f"{what} ({'; '.join(texts)})" if texts else what
