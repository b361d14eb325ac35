"""The end of a mail that holds a record: its greeting, signature and disclaimer."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tablegame._records.text.prose import CONTACT, is_play, may_be_play, names_in
from tablegame._records.text.rows import heading_in
from tablegame._records.text.syntax import Line, line_at
from tablegame._words.wording import folded

_OPENING = re.compile(
    r"[> ]*+(?:--?$|-- |_{5})|\W*+(?:"
    r"(?:sent|envoyé|verzonden|verstuurd) (?:from|with|via|using|de|depuis|à|avec|van|vanaf|vanuit"
    r"|met)|(?:get|obtenir|télécharger|download) outlook|outlook voor|.*\b(?:iphone|ipad)"
    r"|cheers|(?:many )?thanks|thank you|(?:\w++ )?(?:regards|wishes)|all the best|greetings"
    r"|yours|sincerely|(?:best|love)(?=,|\W*+$)|bye|see you|take care|p\.? ?s"
    r"|(?:bien )?(?:cordialement|amicalement|à (?:toi|vous))|cdlt|amitiés|bises|bisous|merci"
    r"|(?:\w++ )?salutations|[aà] (?:bientôt|plus)|bonne (?:soirée|journée|nuit)|a(?=\+)"
    r"|(?:met )?(?:\w++ )?groet\w*+|gr|grt[jz]?s?|m?vr?gr?|liefs|bedankt|dank|doei|tot ziens"
    r"|disclaimer|important|confidential\w*+|avertissement"
    r"|(?:this|ce|cet|dit|deze) (?:e-?mail|mail|message|courriel|bericht)"
    r"|(?:the|de) informati(?:on|e)|(?:on|le|op) .*(?:wrote|a écrit|schreef)"
    r")\b"
)
_PLAYERS = re.compile(r"(?im)^[^\w#\n]*+players?[^\w:：\n]*+[:：].*+")
_CONTENT = re.compile(r"[^\w#]*+\w")
_TALLEST = 300  # lines
_SENTENCE = 5  # words


def opens_a_footer(line: Line) -> bool:
    """Whether a line is a greeting, a signature's `--`, a phone number or the like."""
    if line.header_key or line.key in ("note", "notes") or line.text.lstrip().startswith("#"):
        return False
    text = folded(line.text[:200].partition("#")[0])
    return bool(_OPENING.match(text) or CONTACT.search(text))


def with_footer_as_comments(text: str) -> str:
    """A game's text, with `#` before each line of its footer."""
    players = _PLAYERS.search(text)
    names = names_in(line_at(0, 0, players[0])) if players else []
    texts = text.rsplit("\n", _TALLEST)
    backwards = (line_at(at, 0, texts[at]) for at in range(len(texts) - 1, 0, -1))
    tail = list(takewhile(lambda line: not _is_of_the_game(line, names), backwards))[::-1]
    start = _footer_start(tail, texts, names)
    for at in range(start, len(texts)):
        if texts[at].strip(" \t,;") and not texts[at].lstrip().startswith("#"):
            texts[at] = f"# {texts[at]}"
    return "\n".join(texts)


def _is_of_the_game(line: Line, names: Sequence[str]) -> bool:
    return bool(_CONTENT.match(line.text) and (is_play(line, names) or heading_in(line.text[:400])))


def _footer_start(tail: list[Line], texts: list[str], names: Sequence[str]) -> int:
    """The index in `texts` at which the footer starts. `tail` is what follows the last plain play.

    A line above the greeting belongs to the footer only if it can't be a mistyped move, and it
    stands apart from the game or is a sentence. Any other is left for the reader to refuse.
    """
    start = next((line.number for line in tail if opens_a_footer(line)), len(texts))
    above = [line for line in tail if line.number < start and _CONTENT.match(line.text)]
    for line in takewhile(lambda line: not may_be_play(line, names), reversed(above)):
        before = line_at(0, 0, texts[line.number - 1][:200])
        is_apart = not _CONTENT.match(before.text) or before.key in ("result", "digest")
        if is_apart or len(line.text[:200].split()) >= _SENTENCE:
            start = line.number
    return start
