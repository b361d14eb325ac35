"""The usual verbs of card games, in a reader's language."""

from tablegame._words.messages import Phrase, Translator

# The verbs that the engine's catalogues have. With their "to" they differ from the same nouns.
_VERBS = [
    *(Phrase("to play"), Phrase("to draw"), Phrase("to pass"), Phrase("to bid"), Phrase("to name")),
    *(
        Phrase("to ask"),
        Phrase("to take"),
        Phrase("to discard"),
        Phrase("to give"),
        Phrase("to swap"),
    ),
    *(
        Phrase("to knock"),
        Phrase("to fold"),
        Phrase("to stand"),
        Phrase("to call"),
        Phrase("to choose"),
    ),
]
_BY_VERB = {phrase.removeprefix("to "): phrase for phrase in _VERBS}


def verb_in(verb: str, say: Translator) -> str:
    """A move's verb. A game's own catalogue may have one that the engine's lacks."""
    return say(_BY_VERB[verb]).removeprefix("to ") if verb in _BY_VERB else say(verb)
