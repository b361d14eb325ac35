"""Which stored games a new game is a copy of, and so shares its secrets with.

A game that was loaded from the store knows its id. A game that has been through a record is known
by its deal. A game that the host has made from a seed or a position is the host's own deal, unless
that is the present position of a stored game that was dealt from a shuffle.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from tablegame._data.plain import Data
from tablegame._game import Game, log_of
from tablegame._store import digests, drift
from tablegame._store.queries import Queries
from tablegame._store.rows import GameRow

NOT_AN_ORIGINAL = ""

_SMALLEST_SHUFFLE = 8  # fewer values may be dice
_UNIQUE_SHUFFLE = 16  # two new games may well shuffle a smaller pack alike


class Origin(NamedTuple):
    """Where a game comes from. The default is for a game that shares no secret with any other."""

    deal: str | None = NOT_AN_ORIGINAL
    """What later copies are known by. It is `None` until the game is stored and shuffled."""
    family: str | None = None
    """The id of the original game, however remote."""
    copy_of: tuple[str, ...] = ()
    """The games that it is a copy of, as far as they were going on when it was made."""
    parent: str | None = None
    repeats_a_result: bool = False

    def columns(self) -> dict[str, object]:
        """What a summary keeps of it."""
        copy_of = " ".join(self.copy_of) or None
        return {"deal": self.deal, "family": self.family, "copy_of": copy_of, "parent": self.parent}


def origin_of(queries: Queries, game: Game) -> Origin:
    """The origin of a game that is about to be stored."""
    log = log_of(game)
    if log.opening.made_from == "practice":  # its player has the whole record already
        return Origin()
    sources = queries.sources("id", log.opening.stored_as) or _with_its_cards(queries, game)
    if not sources:
        return Origin(deal=None)
    outcome = drift.columns_at(log.now)["outcome"]
    repeats = any((one.version, one.outcome) == (log.now.version, outcome) for one in sources)
    return copied_from(sources)._replace(repeats_a_result=repeats)


def _with_its_cards(queries: Queries, game: Game) -> list[GameRow]:
    log = log_of(game)
    match log.opening.made_from:
        case "record":  # it may be the record of any game of the family
            return queries.sources("family", deal_of(game.header(), map(str, game.events)))
        case "chance" if first_shuffle(map(str, game.events), _UNIQUE_SHUFFLE):
            return queries.sources("deal", first_shuffle(map(str, game.events)))
        case "position":
            return queries.sources("state", drift.columns_at(log.moment_at(0))["state"])
    return []


def shares_cards_with_a_live_game(queries: Queries, game_id: str, game: Game) -> bool:
    """Whether a copy of a stored game goes on, or a game that was dealt from the same seed."""
    same_deal = queries.sources("family", first_shuffle(map(str, game.events)))
    return queries.family_goes_on(game_id) or any(one.outcome is None for one in same_deal)


def copied_from(sources: list[GameRow]) -> Origin:
    """The origin of a copy of these games."""
    going_on = [source.id for source in sources if source.outcome is None]
    earlier = [game_id for source in sources for game_id in (source.copy_of or "").split()]
    family = sources[0].family or sources[0].id
    return Origin(NOT_AN_ORIGINAL, family, tuple(dict.fromkeys([*going_on, *earlier])))


def deal_of(header: Data, lines: Iterable[str]) -> str | None:
    """A fingerprint of a game's starting position, or else of its first shuffle."""
    if header["position"] is not None:
        return f"position {digests.fingerprint(json.dumps(header['position'], sort_keys=True))}"
    return first_shuffle(lines)


def first_shuffle(lines: Iterable[str], least: int = _SMALLEST_SHUFFLE) -> str | None:
    """A fingerprint of the first shuffle of at least so many cards among some events, if any."""
    for line in lines:
        if line.startswith("* ") and line.count(" ") > least:
            return f"shuffle {digests.fingerprint(line)}"
    return None
