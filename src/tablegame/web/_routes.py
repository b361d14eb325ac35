"""What each route of the API does. The rules of seats, clocks and bots are in `_tables`."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tablegame._data.plain import Data
from tablegame._errors import TablegameError
from tablegame._game import log_of
from tablegame._opening import check_name
from tablegame._seating.state import Seating, User
from tablegame._simulation.bots import choose
from tablegame._store.drafts import Entry
from tablegame._store.live import Known
from tablegame._tables import actions, links, take_backs
from tablegame._tables.steward import room_of
from tablegame._viewer.frames import Frames
from tablegame._viewer.scores import score_sheets
from tablegame._words.messages import Phrase
from tablegame.web._following import Follower, Snapshot
from tablegame.web._gate import Gate, as_json, compact, id_in, link_to
from tablegame.web._lobby import Lobby, check_key
from tablegame.web._news import Reporter
from tablegame.web._requests import (
    Refused,
    language_of,
    version_in,
)

T = TypeVar("T")

_LONGEST_WAIT = 25
_AT_ONCE = ("first", "at_once")
_STREAM_SECONDS = 10
_UNBUFFERED = {"X-Accel-Buffering": "no"}  # or nginx would hold the news back


class Api:
    """The routes of the lobby and of a table. The store blocks, so they call it from threads."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._steward = gate.steward
        self._run = gate.threads.run
        self._lobby = Lobby(gate.steward)

    # The lobby

    async def games(self, request: Request) -> Response:
        """Each game and variant."""
        return as_json(await self._run(self._lobby.games, language_of(request)))

    async def preview(self, request: Request) -> Response:
        """The options, teams and bots for a choice of rules."""
        body = await self._gate.body(request, game=str, variants=list, seats=int)
        found = await self._run(self._lobby.preview, body, language_of(request))
        user = (await self._gate.visitor(request)).host_user
        return as_json(found | {"is_identified": user is not None})

    async def how_to_play(self, request: Request) -> Response:
        """The rules of a set-up."""
        body = await self._gate.body(request, game=str, variants=list, seats=int)
        return as_json(await self._run(self._lobby.how_to_play, body, language_of(request)))

    async def create(self, request: Request) -> Response:
        """A new table, with its links."""
        body = await self._gate.body(request, game=str, variants=list, names=list)
        self._gate.allowance.take(request)
        made = await self._run(
            self._lobby.create, body, (await self._gate.visitor(request)).host_user
        )
        link = partial(link_to, request, made.id)
        seats, invitation = list(map(link, made.tokens)), link(made.inviting_token)
        return as_json({"names": made.names, "links": seats, "invitation": invitation})

    # Looking

    async def look(self, request: Request) -> Response:
        """The seat's view, picture, last events and moves, once the game is past `after`."""
        after = version_in(request, "after")
        seen = await self._waited(request, lambda s: after is None or s.game.version > after)
        return as_json(await self._run(_seen_by, seen))

    async def news(self, request: Request) -> Response:
        """One report, once there is anything to tell since a version or a revision."""
        since, revision = version_in(request, "since"), version_in(request, "revision")

        def is_news(seen: Snapshot) -> bool:
            is_revised = revision not in (None, seen.known.links)
            is_behind = revision is None if seen.table.is_open else since != seen.game.version
            return is_behind or is_revised or any(n in request.query_params for n in _AT_ONCE)

        seen = await self._waited(request, is_news)
        return as_json(await self._run(_reporter(request).report, seen))

    async def stream(self, request: Request) -> Response:
        """Report after report for some seconds, as server-sent events."""
        reports = self._reports(await self._follower(request), _reporter(request))
        first = await anext(reports)  # so that a refusal gets its status

        async def lines() -> AsyncIterator[str]:
            try:
                yield first
                with suppress(TablegameError, Refused):  # the page's next request will be told
                    async for report in reports:
                        yield report
            finally:
                await reports.aclose()

        return StreamingResponse(lines(), media_type="text/event-stream", headers=_UNBUFFERED)

    async def why_not(self, request: Request) -> Response:
        """Why the chosen `marks` make no legal move."""
        marks, seen = request.query_params.get("marks", "").split(), await self._gate.seen(request)
        asking = partial(seen.game.why_not, _seat_in(seen), marks, language=language_of(request))
        return as_json({"reason": await self._run(asking)})

    async def hint(self, request: Request) -> Response:
        """The move that the usual bot would make, knowing what the seat knows."""
        seen = await self._gate.seen(request)
        if not seen.table.terms.hints:
            raise Refused(403, Phrase("this table gives no hints"))
        asking = partial(choose, seen.game, _seat_in(seen), seed=seen.game.version)
        return as_json({"move": str(await self._run(asking))})

    async def scores(self, request: Request) -> Response:
        """The score sheet so far."""
        seen = await self._gate.seen(request)
        log = log_of(seen.game)
        frames = Frames(log.opening, seen.seat, language_of(request))
        [sheet] = await self._run(score_sheets, log, [frames])
        return as_json(sheet)

    # Acting

    async def join(self, request: Request) -> Response:
        """Take an open seat with the invitation. The same `key` gives the same link again."""
        body, visitor = await self._gate.body(request, name=str), await self._gate.visitor(request)
        check_name(name := body["name"].strip())
        check_key(key := body.get("key"))
        token = links.hashed(repr([id_in(request), key or secrets.token_urlsafe()]))[:40]
        user = links.user_of(token) if visitor.host_user is None else visitor.host_user

        def joining(room: actions.Room) -> Entry | None:
            if not visitor.is_invited(room.table):
                raise Refused(403, Phrase("this link is no invitation to this table"))
            return actions.join(user, name, body.get("seat"), room)

        table = (await self._run(self._steward.act, id_in(request), joining)).table
        link = link_to(request, id_in(request), token if visitor.host_user is None else "")
        return as_json({"seat": table and table.seats_of(user)[0], "link": link})

    async def accept(self, request: Request) -> Response:
        """Accept a rematch, at its own table."""
        await self._gate.body(request)
        await self._as_player(
            request, lambda i, u: self._steward.act(i, partial(actions.accept, u))
        )
        return as_json({})

    async def leave(self, request: Request) -> Response:
        """Give up a seat before the game starts."""
        await self._gate.body(request)
        await self._as_player(request, lambda i, u: self._steward.act(i, partial(actions.leave, u)))
        return as_json({})

    async def play(self, request: Request) -> Response:
        """Make a move. The same move on the same version is a retry, and harmless."""
        body = await self._gate.body(request, move=str, version=int)
        move = {"move": body["move"], "version": body["version"], "key": f"at {body['version']}"}
        version = await self._as_player(request, partial(self._steward.play, **move))
        return as_json({"version": version})

    async def hand_over(self, request: Request) -> Response:
        """Give the player's seat to a bot, or take it back.

        With `seat`, give a bot another seat, which is open or whose person hasn't come.
        """
        body = await self._gate.body(request, bot=bool)

        def handing(user: User, room: actions.Room) -> Entry | None:
            if body.get("seat") in (None, *room.table.seats_of(user)):
                return actions.hand_over(user, body["bot"], room)
            if not body["bot"]:
                raise Refused(403, Phrase("only its own player can take a seat back"))
            return actions.fill(user, body["seat"], room)

        await self._as_player(request, lambda i, u: self._steward.act(i, partial(handing, u)))
        return as_json({"bot": body["bot"]})

    async def take_back(self, request: Request) -> Response:
        """Ask for a take-back, or with `agree` answer. It holds only for the `version` seen."""
        body = await self._gate.body(request, version=int)

        def acting(user: User, room: actions.Room) -> Entry | None:
            if "agree" in body:
                return take_backs.answer(user, body["agree"] is True, body["version"], room)
            return take_backs.ask(user, body["version"], room)

        await self._as_player(request, lambda i, u: self._steward.act(i, partial(acting, u)))
        return as_json({})

    async def resign(self, request: Request) -> Response:
        """Forfeit for the player's team."""
        await self._gate.body(request)
        return as_json({"version": await self._as_player(request, self._steward.resign)})

    async def again(self, request: Request) -> Response:
        """Accept the rematch, and give its id."""
        await self._gate.body(request)

        def rematch(table_id: str, user: User) -> str:
            self._gate.allowance.take(request)
            return self._steward.again(table_id, user)

        return as_json({"id": await self._as_player(request, rematch)})

    async def _as_player(self, request: Request, act: Callable[[str, User], T]) -> T:
        visitor = await self._gate.visitor(request)

        def work() -> T:
            table = self._steward.ledger.live(id_in(request)).recall(_table_in)
            table = self._steward.table(id_in(request)) if table.is_open else table
            return act(id_in(request), visitor.player_at(table))

        return await self._run(work)

    async def _follower(self, request: Request) -> Follower:
        return Follower(
            self._steward, self._gate.threads, id_in(request), await self._gate.visitor(request)
        )

    async def _waited(self, request: Request, is_news: Callable[[Snapshot], bool]) -> Snapshot:
        """The table as soon as there is news, or after `_LONGEST_WAIT` seconds without any."""
        follower = await self._follower(request)
        end = asyncio.get_running_loop().time() + _LONGEST_WAIT
        with follower.listening():
            await follower.arrive()
            await follower.let_bots_move()
            while not is_news(follower.seen) and await follower.change(end):
                await follower.let_bots_move()
        return follower.seen

    async def _reports(self, follower: Follower, reporter: Reporter) -> AsyncGenerator[str, None]:
        end = asyncio.get_running_loop().time() + _STREAM_SECONDS
        with follower.listening():
            await follower.arrive()
            while True:
                if reporter.is_quick(follower.seen):
                    report = reporter.report(follower.seen)
                else:
                    report = await self._run(reporter.report, follower.seen)
                yield f"data: {compact(report)}\n\n"
                if not (report.get("more") or await follower.change(end)):
                    return


def _seat_in(seen: Snapshot) -> int:
    if seen.seat is None or seen.table.is_open:
        raise Refused(403, Phrase("a spectator can only watch"))
    return seen.seat


def _table_in(known: Known) -> Seating:
    return room_of(known).table


def _reporter(request: Request) -> Reporter:
    first, recap = (name in request.query_params for name in ("first", "recap"))
    return Reporter(version_in(request, "since"), language_of(request), first=first, recap=recap)


def _seen_by(seen: Snapshot) -> Data:
    game, seat = seen.game, seen.seat
    if seen.table.is_open:
        return {"view": None, "picture": None, "feed": [], "moves": []}
    moves = () if seat is None else zip(game.legal_moves(seat), game.offers(seat), strict=True)
    return {
        "view": game.view(seat),
        "picture": game.picture(seat),
        "feed": game.feed(seat, max(0, game.version - 12)),
        "moves": [offer | move.to_data() | {"text": offer["text"]} for move, offer in moves],
    }
