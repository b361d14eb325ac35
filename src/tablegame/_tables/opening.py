"""Making a new table and its game from an app's arguments."""

import copy
import secrets
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal

import attrs

from tablegame._core.log import Log
from tablegame._errors import UsageError
from tablegame._game import Game, log_of
from tablegame._opening import check_name, default_names, open_game
from tablegame._plugins.discovery import PluginFinder
from tablegame._seating.events import Opened, fold
from tablegame._seating.names import bot_name, check_unique
from tablegame._seating.state import Place, Terms, User
from tablegame._simulation.bots import find_bot
from tablegame._store import arguments
from tablegame._store.ledger import Ledger
from tablegame._store.origins import Origin
from tablegame._store.results import as_datetime
from tablegame._words.wording import brief

SeatWish = tuple[User, str] | str | None
LONGEST_CLOCK = timedelta(days=365)


def terms(
    clock: object, on_timeout: Literal["bot", "forfeit"], *, hints: bool, take_backs: bool = True
) -> Terms:
    """Checked terms, with a new secret."""
    if on_timeout not in ("bot", "forfeit"):
        raise UsageError(f"on_timeout is 'bot' or 'forfeit', not {brief(on_timeout)}")
    untimed = Terms(secrets.token_hex(), None, on_timeout, hints=hints, take_backs=take_backs)
    if clock is None:
        return untimed
    if not (isinstance(clock, timedelta) and timedelta(0) < clock <= LONGEST_CLOCK):
        raise UsageError(f"a clock is a timedelta of up to 365 days, not {brief(clock)}")
    return attrs.evolve(untimed, clock=clock // timedelta.resolution)


def seated(seats: Sequence[SeatWish]) -> tuple[list[Place], list[str]]:
    """Each seat's place and name."""
    if isinstance(seats, str | bytes) or not isinstance(seats, Sequence):
        raise UsageError(f"seats is a list, not {brief(seats)}")
    places, names = list[Place](), list(default_names(len(seats)))
    for seat, wish in enumerate(seats):
        if wish is None or isinstance(wish, str):
            places.append(Place(bot=wish))
        elif isinstance(wish, tuple | list) and len(wish) == 2:
            check_name(wish[1])
            names[seat] = wish[1]
            if (place := Place(arguments.somebody(wish[0]))) in places:
                raise UsageError(f"the user {brief(place.user)} has two seats")
            places.append(place)
        else:
            raise UsageError(f"a seat is (user, name), a bot's name or None, not {brief(wish)}")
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
    ledger: Ledger, game: Game, opened: Opened, origin: Origin, request: str | None, now: int
) -> str:
    """Store a table, and deal if it is full. Its record gets the date."""
    places = opened.places
    for bot in {place.bot for place in places} - {None}:
        find_bot(bot, game, PluginFinder(ledger.plugins))
    game.meta["date"] = as_datetime(now).date().isoformat()
    if (table := fold(None, [opened])) and not table.is_open:
        game.resume()
    users = [place.user for place in places]
    return ledger.create(game, users, origin, request=request, opened=opened, time=now)


def rematch_places(places: Sequence[Place], asker: User, usual_bot: str) -> tuple[Place, ...]:
    """The same people, of whom only the asker has accepted. A bot replaces a forgotten person."""
    return tuple(
        Place(bot=place.bot or usual_bot)
        if place.user is None
        else Place(place.user, has_accepted=place.user == asker)
        for place in places
    )


def awaiting(opened: Opened, present: User | None) -> Opened:
    """If the table waits for all its people, mark everybody but `present` as not yet come."""
    if not opened.terms.waits_for_all:
        return opened
    places = [attrs.evolve(p, has_come=p.user in (None, present)) for p in opened.places]
    return Opened(opened.terms, tuple(places))
