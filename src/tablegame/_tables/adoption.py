"""The first events of a table round a game that was stored without any.

Such a game is a host's own, or a table of release 1.0 or 1.1. Those releases kept a word for each
seat in `meta`. In 1.0 a person's word was their token's hash. In 1.1 the hash was in the seat's
user, with the prefix `away:` if the seat was handed over.
"""

import json
import re
import secrets

from tablegame._seating.clocks import SECOND
from tablegame._seating.events import Came, Opened, TableEvent
from tablegame._seating.state import Place, Terms, User
from tablegame._simulation.bots import usual_bot
from tablegame._store.ledger import Ledger
from tablegame._store.live import Known
from tablegame._store.queries import Filter
from tablegame._tables.links import PREFIX

_AWAY = "away:"
_OLD_USER = re.compile(f"(?:{PREFIX}|{_AWAY})?([0-9a-f]{{64}})")


def first_events(known: Known) -> list[TableEvent]:
    """The events that open a game's table. In a host's own game, a seat with no user is a bot's."""
    users, bot = json.loads(known.heading.users), usual_bot(known.game())
    if not (hashes := old_hashes(known)):
        places = [Place(user, bot if user is None else None) for user in users]
        return [Opened(Terms(secrets.token_hex()), tuple(places))]
    places = [
        Place(kept and PREFIX + kept, bot if not kept or str(user).startswith(_AWAY) else None)
        for kept, user in zip(hashes, users, strict=True)
    ]
    seconds = known.opened.meta.get("clock", "")
    clock = int(seconds) * SECOND if seconds.isdecimal() else 0
    terms = Terms(" ".join(filter(None, hashes)), clock or None)  # keeps the old watching link
    return [Opened(terms, tuple(places)), *(Came(s) for s, kept in enumerate(hashes) if kept)]


def old_hashes(known: Known) -> list[str | None]:
    """Each seat's hash, or `None` for a bot. The list is empty unless this is an old table."""
    words, users = known.opened.meta.get("seats", "").split(), json.loads(known.heading.users)
    hashes: list[str | None] = []
    for word, user in zip(words, users, strict=False):
        found = _OLD_USER.fullmatch(str(user) if word == "person" else word)
        if not found and word != "bot" and (word, user) != ("person", None):  # since forgotten
            return []
        hashes.append(found[1] if found else None)
    return hashes if any(hashes) and len(words) == len(users) else []


def games_of_links(ledger: Ledger, hashes: list[str | None], after: str = "") -> list[str]:
    """The ids of the games of the people with these hashes: a page for each, after `after`."""
    users: list[User] = [kind + kept for kept in hashes if kept for kind in (PREFIX, _AWAY)]
    pages = [ledger.queries.find(Filter(user), after, 100) for user in users]
    return sorted({summary.id for page in pages for summary, _ in page})


def old_successors(ledger: Ledger, table_id: str) -> tuple[list[str], list[str]]:
    """The rematches and the forks of an old table, which earlier releases didn't record."""
    game, hashes = ledger.live(table_id).recall(lambda k: (k.copy_of_game(), old_hashes(k)))
    rematches, forks = list[str](), list[str]()
    for other in games_of_links(ledger, hashes, after=table_id):
        tail = ledger.queries.tail(other, 0)
        start = tail.links[0].lines() if tail else []
        is_copy = bool(start) and start == list(map(str, game.events[: len(start)]))
        (forks if is_copy or ledger.queries.family(other) != other else rematches).append(other)
    return rematches, forks
