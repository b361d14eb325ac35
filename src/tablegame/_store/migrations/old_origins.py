"""Finding the copies among the games of a store from before schema 4."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tablegame._store import origins
from tablegame._store.database import Transaction
from tablegame._store.origins import Origin
from tablegame._store.rows import DAMAGE, GameRow

_PAGE = """
SELECT id, parent, family, s.version, outcome, users, header,
    (SELECT max(events) FROM tablegame_changes WHERE game = id AND since = 0)
FROM tablegame_summaries s JOIN tablegame_headers USING (id) WHERE id > ? ORDER BY id LIMIT 200
"""
_SET_ORIGIN = "UPDATE tablegame_summaries SET deal = ?, family = ?, copy_of = ? WHERE id = ?"
_TELL_PARENTS = """
UPDATE tablegame_changes SET parent = (SELECT s.parent FROM tablegame_summaries s WHERE id = game)
WHERE game IN (SELECT id FROM tablegame_summaries s WHERE s.parent IS NOT NULL)
"""


def fill_in(writing: Transaction) -> None:
    """Give each game its origin, and the changes of each fork its parent.

    Two games with one shuffle may both come from the host's seed. So the later is taken for a copy
    only if one of its users also sits at the earlier.
    """
    by_id: dict[str, GameRow] = {}
    first_seen_by: dict[tuple[str | None, object], GameRow] = {}
    for game_id, parent, family, version, outcome, users, header, events in _games(writing):
        deal, viewers = _deal_and_viewers(header, events, users)
        sources = [by_id[other] for other in (parent, family) if other in by_id]
        sources = sources or [first_seen_by[one] for one in viewers if one in first_seen_by]
        origin = origins.copied_from(sources) if sources else Origin(deal)
        origin = origin._replace(family=family or origin.family)
        copy_of = " ".join(origin.copy_of) or None
        source = GameRow(game_id, "", "", version, "", "", outcome, None, origin.family, copy_of)
        by_id[game_id] = source
        for viewer in viewers:
            first_seen_by.setdefault(viewer, source)
        writing.run(_SET_ORIGIN, (origin.deal, origin.family, copy_of, game_id))
    writing.run(_TELL_PARENTS)


def _games(transaction: Transaction) -> Iterator[Any]:
    after = ""
    while page := transaction.run(_PAGE, (after,)):
        yield from page
        after = page[-1][0]


def _deal_and_viewers(
    header: str, events: str | None, users: str
) -> tuple[str | None, list[tuple[str | None, object]]]:
    """A game's deal, and each pair of its first shuffle and a user. A damaged game has neither."""
    with suppress(*DAMAGE):
        lines, fields = (events or "").split("\n"), json.loads(header)
        shuffle, seated = origins.first_shuffle(lines), json.loads(users)
        viewers = [(shuffle, user) for user in seated if shuffle and user is not None]
        return origins.deal_of(fields, lines), [*viewers]
    return None, []
