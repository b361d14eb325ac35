"""What a table says when it refuses somebody."""

from tablegame._errors import UsageError
from tablegame._words.messages import Phrase
from tablegame._words.wording import printable


class Declined(UsageError):
    """A table refuses somebody. It keeps its phrase and facts, so that it can be translated."""

    def __init__(self, phrase: Phrase, **facts: object) -> None:
        super().__init__(printable(phrase.format(**facts)) if facts else phrase)
        self.phrase = phrase
        self.facts = facts


class NameTaken(Declined):
    """Another player has that name."""
