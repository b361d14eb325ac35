"""Making a new table and its game from an app's arguments."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from tablegame._bots.players import find_bot, usual_bot
from tablegame._core.log import Log
from tablegame._core.opening import open_game
from tablegame._game import Game, log_of
from tablegame._model.errors import Declined, UsageError
from tablegame._model.names import bot_name, check_name, check_unique, default_names, made_unique
from tablegame._model.users import AnyUser, User, checked_user
from tablegame._plugins.discovery import PluginFinder
from tablegame._store.origins import origin_of
from tablegame._store.repository import Repository
from tablegame._store.results import as_datetime
from tablegame._tables import journal
from tablegame._tables.committing import A_COPY
from tablegame._tables.events import Opened
from tablegame._tables.runner import runner_of
from tablegame._tables.seating import Place, Seating, Terms, other_names
from tablegame._words.wording import brief

Sitter = tuple[AnyUser, str] | str | None

_LONGEST_CLOCK = timedelta(days=365)


def checked_clock(clock: object) -> int | None:
    """A person's time for each turn, in microseconds."""
    if clock is None:
        return None
    if not (isinstance(clock, timedelta) and timedelta(0) < clock <= _LONGEST_CLOCK):
        raise UsageError(f"a clock is a timedelta of up to 365 days, not {brief(clock)}")
    return clock // timedelta.resolution


def seated(seats: Sequence[Sitter], *, have_come: bool) -> tuple[list[Place], list[str]]:
    """Each seat's place and name."""
    if isinstance(seats, str | bytes) or not isinstance(seats, Sequence):
        raise UsageError(f"seats is a list, not {brief(seats)}")
    places, names = list[Place](), list(default_names(len(seats)))
    for seat, sitter in enumerate(seats):
        if sitter is None or isinstance(sitter, str):
            places.append(Place(bot=sitter))
        elif isinstance(sitter, tuple | list) and len(sitter) == 2:
            check_name(sitter[1])
            names[seat] = sitter[1]
            if (place := Place(checked_user(sitter[0]), has_come=have_come)) in places:
                raise UsageError(f"the user {brief(place.user)} has two seats")
            places.append(place)
        else:
            raise UsageError(f"a seat is (user, name), a bot's name or None, not {brief(sitter)}")
    given = [name for name, place in zip(names, places, strict=True) if place.user is not None]
    for count, name in enumerate(given):
        check_unique(name, given[:count])
    return places, [bot_name(s, given) if p.bot else names[s] for s, p in enumerate(places)]


def game_for(
    game: str | Game,
    names: Sequence[str],
    variants: Iterable[str],
    options: Mapping[str, Any] | None,
    plugins: tuple[object, ...],
) -> Game:
    """A new game that isn't dealt yet, or a copy of a given one with these names and no seed."""
    if not isinstance(game, Game):
        rules: dict[str, Any] = {"variants": variants, "options": options, "plugins": plugins}
        return Game(Log(open_game(game, players=names, **rules)))
    if variants or options:
        raise UsageError("a game to play on from has its variants and options already")
    if game.over:
        raise UsageError("that game is over: give an earlier moment of it, from game.at")
    if len(names) != len(game.players):
        raise UsageError(f"that game has {len(game.players)} seats, not {len(names)}")
    log = log_of(copy.copy(game))
    log.opening = log.opening._replace(names=tuple(names))
    meta = {key: text for key, text in game.meta.items() if key != "bots"}
    return Game(log, None, meta, game.notes, game.language)


def create(
    repository: Repository,
    game: Game,
    terms: Terms,
    places: Sequence[Place],
    request: str | None,
    now: int,
) -> str:
    """Store a table, and deal if it is full. Its record gets the date."""
    origin, bots = origin_of(repository.queries, game), [place.bot for place in places]
    is_a_copy = repository.queries.any_goes_on(origin.copy_of)
    if is_a_copy and not (request and repository.queries.created_with(request)):
        raise Declined("copy_of_a_live_game", A_COPY)
    for bot in filter(None, bots):
        find_bot(bot, game, PluginFinder(repository.plugins))
    game.meta["date"] = as_datetime(now).date().isoformat()
    if not (table := Seating(terms, tuple(places), ())).is_open:
        game.resume()
    events = [Opened(terms, table.places)]
    table_id = repository.create(
        game, table.users, request, origin, events, [terms.clock, *bots], now
    )
    journal.note_opening(table_id, game, table)
    runner_of(repository).wake.set()
    return table_id


def rematch(
    table: Seating, old: Game, asker: User, plugins: tuple[object, ...]
) -> tuple[Game, list[Place]]:
    """The same people, of whom only the asker has accepted. A bot replaces a forgotten person."""
    names, places = list(old.players), []
    for seat, place in enumerate(table.places):
        if place.is_forgotten:
            names[seat] = bot_name(seat, other_names(names, table, seat))
        names[seat] = made_unique(names[seat], names[:seat])  # a host's own game may repeat one
        if place.user is None:
            places.append(Place(bot=place.bot or usual_bot(old)))
        else:
            has_come = place.user == asker or not table.terms.waits_for_all
            places.append(Place(place.user, has_come=has_come, has_accepted=place.user == asker))
    game = game_for(old.ruleset, names, old.variants, old.options, plugins)
    game.language = old.language
    return game, places
