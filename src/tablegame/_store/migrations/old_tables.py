"""The tables of releases 1.0 and 1.1, which had no events, but a word for each seat in `meta`.

In 1.0 a person's word was their token's hash. In 1.1 the hash was in the seat's user, with the
prefix `away:` if the seat was handed over. Each table gets its events on its game's last change.
"""

import json
import re
from collections import defaultdict
from contextlib import suppress

from tablegame._core.opening import open_game
from tablegame._data.plain import Data
from tablegame._model.errors import TablegameError
from tablegame._store import digests
from tablegame._store.database import Transaction
from tablegame._store.results import now
from tablegame._store.rows import DAMAGE, ChangeRow, HeaderRow, read_seats
from tablegame._store.writes import reseating, setting

_HASH = re.compile("(?:link:|away:)?([0-9a-f]{64})")
# Schema 3 listed every game that might be such a table, and gave it its events on first use.
_UNLIST = """
UPDATE tablegame_summaries SET table_status = NULL, table_due = NULL
WHERE table_state IS NULL AND table_status IS NOT NULL
"""
_GAMES = """
SELECT id, digest, to_move, outcome, family, seal, header, players, users
FROM tablegame_summaries JOIN tablegame_headers USING (id)
WHERE table_state IS NULL AND header LIKE ? ORDER BY id DESC
"""
_CHANGES = (
    f"SELECT {', '.join(ChangeRow._fields)} FROM tablegame_changes WHERE game = ? ORDER BY number"
)
_SET_EVENTS = (
    "UPDATE tablegame_changes SET table_events = ?, digest = ? WHERE game = ? AND number = ?"
)


def fill_in(writing: Transaction, plugins: tuple[object, ...]) -> None:
    """Give each old table its events. A damaged game is left as it is.

    A table's rematch is the next game of the same people that doesn't start as a copy of it.
    """
    writing.run(_UNLIST)
    later: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)  # ids and first events
    for game_id, digest, to_move, outcome, family, seal, *columns in writing.run(
        _GAMES, ['%"meta": {%"seats": "%']
    ):
        header, state = HeaderRow(*columns), None
        changes = list(map(ChangeRow._make, writing.run(_CHANGES, [game_id])))
        first = digests.first_digest(game_id, header)
        if (digests.seal(game_id, header), digests.digest_after(first, changes)) == (seal, digest):
            with suppress(*DAMAGE):
                state = _table_in(header, read_seats(to_move), plugins)
        if state is None:
            continue
        lines = [line for one in changes for line in one.lines()]
        successors = later[state["terms"]["secret"]]
        rematches = [
            other for other, start in successors if not start or start != lines[: len(start)]
        ]
        state["next"] = rematches[-1] if rematches and outcome else None
        if family is None:
            successors.append((game_id, changes[0].lines()))

        changes[-1] = last = changes[-1]._replace(table_events=json.dumps(_events_of(state)))
        header = header.with_people({}, [place["user"] for place in state["places"]])
        new = {"digest": digests.digest_after(first, changes), "users": header.users}
        table = {"table_status": "over" if outcome else "playing", "table_state": json.dumps(state)}
        writing.run(_SET_EVENTS, (last.table_events, new["digest"], game_id, last.number))
        writing.run(*setting(game_id, digest, new | table | {"table_due": _due(state, to_move)}))
        for statement in reseating(game_id, new["digest"], header):
            writing.run(*statement)


def _table_in(row: HeaderRow, to_move: tuple[int, ...], plugins: tuple[object, ...]) -> Data | None:
    """The `table_state` of a game, or `None` if it is no table. Its clock starts anew."""
    header, places, hashes = json.loads(row.header), [], []
    bot, seconds = _bot_for(header["ruleset"]["name"], plugins), header["meta"].get("clock", "")
    for word, user in zip(header["meta"]["seats"].split(), json.loads(row.users), strict=True):
        if found := _HASH.fullmatch(str(user) if word == "person" else word):
            is_away = str(user).startswith("away:")
            places.append({"user": f"link:{found[1]}", "bot": bot if is_away else None})
            hashes.append(found[1])
        elif word == "bot":
            places.append({"user": None, "bot": bot})
        else:
            return None
    clock = int(seconds) * 1_000_000 if seconds.isdecimal() and int(seconds) else None
    running = [seat for seat in to_move if clock and not places[seat]["bot"]]
    clocks = [
        {"deadline": now() + (clock or 0) if seat in running else None}
        for seat in range(len(places))
    ]
    terms = {"secret": " ".join(hashes), "clock": clock}  # this secret keeps the spectators' link
    return (
        {"terms": terms, "places": places, "clocks": clocks, "has_pages": True} if hashes else None
    )


def _events_of(state: Data) -> list[tuple[str, Data]]:
    events = [("Opened", {"terms": state["terms"], "places": state["places"]})]
    events += [("Came", {"seat": s}) for s, place in enumerate(state["places"]) if place["user"]]
    events.append(("Timed", {"clocks": state["clocks"]}))
    return [*events, ("Rematched", {"next": state["next"]})] if state["next"] else events


def _due(state: Data, to_move: str) -> int | None:
    if any(state["places"][seat]["bot"] for seat in read_seats(to_move)):
        return 0
    return min(filter(None, [clock["deadline"] for clock in state["clocks"]]), default=None)


def _bot_for(ruleset: str, plugins: tuple[object, ...]) -> str:
    """The bot that those releases played with."""
    with suppress(TablegameError):
        rules = open_game(ruleset, plugins=plugins).rules
        if rules.can_imagine and rules.is_answered("rate_move"):
            return "greedy"
    return "random"
