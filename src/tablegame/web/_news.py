"""Keeping a table going, and telling a page what has happened at it."""

from contextlib import suppress
from itertools import islice

from tablegame._core import staging
from tablegame._game import Game, log_of
from tablegame._model.errors import VersionConflict
from tablegame._model.events import Moved
from tablegame._model.plain import Data, to_plain
from tablegame._plugins.options import Option
from tablegame._simulation.bots import choose
from tablegame._viewer.frames import Frames
from tablegame.web._seats import BOT, Table

_MOST_FRAMES = 24
_MOST_BOT_MOVES = 5000
_RECAP = 80


def with_bots_moved(table: Table) -> Table:
    """The table once it waits for a person. Whoever looks moves the bots, and the store settles
    races, so they go on after a restart and in any process.

    A person whose time is up gets a whole turn played. With every person away there is one move for
    each look, so that they can watch, and take their seats back.
    """
    late: set[int] = set()
    for _ in range(_MOST_BOT_MOVES):
        game = table.game
        late = set(game.to_move) if table.seconds_left() == 0 else late.intersection(game.to_move)
        seat = next((seat for seat in game.to_move if table.is_bot(seat) or seat in late), None)
        if seat is None:
            break
        by = None if table.hashes[seat] is None else BOT
        with suppress(VersionConflict):
            table.store.play(
                table.id, seat, choose(game, seat), expected_version=game.version, by=by
            )
        table = Table(table.store, table.id)
        if len(game.to_move) > 1 or table.game.version > game.version + 1:
            late.discard(seat)  # what it does next, after a gift or a deal, is a turn of its own
        if all(map(table.is_bot, range(len(game.players)))):
            break
    return table


def news(table: Table, seat: int | None, since: int | None, language: str, *, first: bool) -> Data:
    """A frame for each event from a version, and once those are all, what the seat may do.

    A page's `first` news has the table as it stood then, too. By default that is just after the
    seat's last move.
    """
    game, log = table.game, log_of(table.game)
    frames = Frames(log.opening, seat, language)
    first = first or since is None or since > game.version
    since = _last_move(game, seat) if since is None else min(since, game.version)
    shown = []
    for before, event, after in islice(log.since(since), _MOST_FRAMES):
        view = frames.view(after)
        picture = view and frames.picture(after, view)
        mover = event.seat if isinstance(event, Moved) else None
        about = {"version": after.version, "seat": mover, "picture": picture}
        shown.append(frames.scene(before, event, after, view) | about)
    version = since + len(shown)
    moves = game.legal_moves(seat) if seat is not None and version == game.version else ()
    told = {
        "frames": shown,
        "version": version,
        "more": version < game.version,
        "to_move": game.to_move,
        "outcome": to_plain(game.outcome),
        "away": table.away,
        "seconds_left": table.seconds_left(),
        "offers": [],
    }
    if moves and seat is not None and seat not in table.away:
        told["offers"] = game.offers(seat, language=language)
        told["prompt"] = staging.prompt(log.now, game.view(seat), moves, frames.say)
    return told | ({"start": _start(table, frames, seat, since)} if first else {})


def _last_move(game: Game, seat: int | None) -> int:
    if seat is None or game.over:
        return game.version
    made = [v for v, e in enumerate(game.events, 1) if isinstance(e, Moved) and e.seat == seat]
    return made[-1] if made else 0


def _start(table: Table, frames: Frames, seat: int | None, version: int) -> Data:
    game, log = table.game, log_of(table.game)
    rules, say, moment = log.opening.rules, frames.say, log.moment_at(version)
    while (view := frames.view(moment)) is None:
        moment = log.moment_at(moment.version + 1)
    recap = islice(log.since(max(0, version - _RECAP)), min(version, _RECAP))
    return {
        "version": version,
        "picture": frames.picture(moment, view),
        "log": [frames.entry(*change)[1] for change in recap],
        "seat": seat,
        "names": frames.names,
        "teams": game.teams,
        "rules": [{"name": one.name, "summary": say(one.summary)} for one in rules.plugins],
        "options": [
            {"summary": say(option.summary) or option.key, "value": _shown(value, frames)}
            for option, value in rules.option_values()
            if _is_worth_naming(option, value, game.ruleset)
        ],
        "clock": table.clock,
        "watching_token": table.watching_token,
    }


def _is_worth_naming(option: Option, value: object, ruleset: str) -> bool:
    return value is not None and (value != option.default or option.plugin != ruleset)


def _shown(value: object, frames: Frames) -> str:
    say = frames.say
    return say("yes" if value else "no") if isinstance(value, bool) else say(str(value))
