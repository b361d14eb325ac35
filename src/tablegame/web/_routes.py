"""What each route of the API does. The rules of seats, clocks and bots are in `Tables`."""

import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, suppress
from functools import partial
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tablegame import Snapshot
from tablegame._data.plain import Data
from tablegame._game import Game, log_of
from tablegame._model.errors import TablegameError
from tablegame._model.users import User
from tablegame._show.frames import Frames
from tablegame._show.scores import score_sheets
from tablegame._studies.analysis.advising import hint
from tablegame._words.messages import Phrase
from tablegame.web import _bodies as bodies
from tablegame.web._context import Context
from tablegame.web._jobs import Job, Jobs
from tablegame.web._links import hashed, link_to, user_of
from tablegame.web._lobby import Lobby, check_key
from tablegame.web._news import Reporter
from tablegame.web._requests import Refused, as_json, compact, id_in, language_of, version_in

T = TypeVar("T")

_LONGEST_WAIT = 25
_AT_ONCE = ("first", "at_once")
_STREAM_SECONDS = 10
_UNBUFFERED = {"X-Accel-Buffering": "no"}  # or nginx would hold the news back
_ONLY_WATCHING = Phrase("a spectator can only watch")


class Api:
    """The routes of the lobby and of a table. The store blocks, so they call it from threads."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._tables = context.tables
        self._body = context.body
        self._run = context.run
        self._lobby = Lobby(context.store, context.tables)
        self._hints = Jobs(Phrase("the server is busy with other hints"))

    # The lobby

    async def games(self, request: Request) -> Response:
        """Each game and variant."""
        return as_json(await self._run(self._lobby.games, language_of(request)))

    async def preview(self, request: Request) -> Response:
        """The options, teams and bots for a choice of rules."""
        asked = await self._body(request, bodies.SetUp)
        found = await self._run(self._lobby.preview, asked, language_of(request))
        user = (await self._context.visitor(request)).host_user
        return as_json(found | {"is_identified": user is not None})

    async def how_to_play(self, request: Request) -> Response:
        """The rules of a set-up."""
        asked = await self._body(request, bodies.SetUp)
        return as_json(await self._run(self._lobby.how_to_play, asked, language_of(request)))

    async def create(self, request: Request) -> Response:
        """A new table, with its links."""
        asked = await self._body(request, bodies.NewTable)
        self._context.allowance.take(request)
        user = (await self._context.visitor(request)).host_user
        made = await self._run(self._lobby.create, asked, user)
        link = partial(link_to, request, made.id)
        seats, invitation = list(map(link, made.tokens)), link(made.inviting_token)
        return as_json({"names": made.names, "links": seats, "invitation": invitation})

    # Looking

    async def look(self, request: Request) -> Response:
        """The seat's view, picture, last events and moves, once the game is past `after`."""
        after = version_in(request, "after")
        seen, seat = await self._waited(request, lambda s: after is None or s.game.version > after)
        if seen.is_waiting:
            return as_json({"view": None, "picture": None, "feed": [], "moves": []})
        return as_json(await self._run(_seen_by, seen.game, seat))

    async def news(self, request: Request) -> Response:
        """One report, once there is anything to tell since a version or a revision."""
        since, revision = version_in(request, "since"), version_in(request, "revision")

        def is_news(seen: Snapshot) -> bool:
            is_revised = revision not in (None, seen.revision)
            is_behind = revision is None if seen.is_waiting else since != seen.game.version
            return is_behind or is_revised or any(n in request.query_params for n in _AT_ONCE)

        seen, seat = await self._waited(request, is_news)
        return as_json(await self._run(_reporter(request).report, seen, seat))

    async def stream(self, request: Request) -> Response:
        """Report after report for some seconds, as server-sent events."""
        reports = self._reports(request)
        first = await anext(reports)  # so that a refusal gets its status

        async def lines() -> AsyncIterator[str]:
            async with aclosing(reports):
                yield first
                with suppress(TablegameError, Refused):  # the page's next request will be told
                    async for report in reports:
                        yield report

        return StreamingResponse(lines(), media_type="text/event-stream", headers=_UNBUFFERED)

    async def why_not(self, request: Request) -> Response:
        """Why the chosen `marks` make no legal move."""
        marks, (seen, seat) = request.query_params.get("marks", ""), await self._playing(request)
        asking = partial(seen.game.why_not, seat, marks.split(), language=language_of(request))
        return as_json({"reason": await self._run(asking)})

    async def hint(self, request: Request) -> Response:
        """The best move by quick advice, knowing what the seat knows."""
        seen, seat = await self._playing(request)
        if not seen.hints:
            raise Refused(403, Phrase("this table gives no hints"))

        def work(job: Job) -> bytes:
            return compact({"move": str(hint(seen.game, seat, job.rest))}).encode()

        return await self._hints.answer(
            request, (seen.table.id, seen.revision, seen.game.version, seat), work
        )

    async def scores(self, request: Request) -> Response:
        """The score sheet so far."""
        seen, seat = await self._context.seen(request)
        reader = Frames(log_of(seen.game).opening, seat, language_of(request))
        [sheet] = await self._run(score_sheets, log_of(seen.game), [reader])
        return as_json(sheet)

    # Acting

    async def join(self, request: Request) -> Response:
        """Take an open seat with the invitation. The same `key` gives the same link again."""
        asked = await self._body(request, bodies.Join)
        check_key(asked.key)
        visitor, table_id = await self._context.visitor(request), id_in(request)
        if not visitor.is_invited(await self._run(self._tables.snapshot, table_id)):
            raise Refused(403, Phrase("this link is no invitation to this table"))
        user, token = visitor.host_user, ""
        if user is None:
            token = hashed(repr([table_id, asked.key or secrets.token_urlsafe()]))[:40]
            user = user_of(token)
        joining = partial(self._tables.join, table_id, user, asked.name.strip(), seat=asked.seat)
        seat = await self._run(joining)
        return as_json({"seat": seat, "link": link_to(request, table_id, token)})

    async def accept(self, request: Request) -> Response:
        """Accept a rematch, at its own table."""
        await self._body(request, bodies.Empty)
        seen, seat = await self._context.seen(request)
        if seat is None:
            raise Refused(403, _ONLY_WATCHING)
        joining = partial(self._tables.join, name=seen.game.players[seat], seat=seat)
        await self._as_player(request, joining)
        return as_json({})

    async def leave(self, request: Request) -> Response:
        """Give up a seat before the game starts."""
        await self._body(request, bodies.Empty)
        await self._as_player(request, self._tables.leave)
        return as_json({})

    async def play(self, request: Request) -> Response:
        """Make a move. The same move on the same version is a retry, and harmless."""
        asked = await self._body(request, bodies.Play)
        move: Data = {"move": asked.move, "expected_version": asked.version}
        playing = partial(self._tables.play, **move, key=f"at {asked.version}")
        return as_json({"version": await self._as_player(request, playing)})

    async def hand_over(self, request: Request) -> Response:
        """Give a seat to a bot, or take it back."""
        asked = await self._body(request, bodies.HandOver)
        handing_over = partial(self._tables.hand_over, bot=asked.bot, seat=asked.seat)
        await self._as_player(request, handing_over)
        return as_json({"bot": asked.bot})

    async def take_back(self, request: Request) -> Response:
        """Ask for a take-back, or with `agree` answer. It holds only for the `version` seen."""
        asked = await self._body(request, bodies.TakeBack)
        act: Callable[..., None] = self._tables.ask_take_back
        if asked.agree is not None:
            act = partial(self._tables.answer, agree=asked.agree)
        await self._as_player(request, partial(act, expected_version=asked.version))
        return as_json({})

    async def resign(self, request: Request) -> Response:
        """Forfeit for the player's team."""
        await self._body(request, bodies.Empty)
        return as_json({"version": await self._as_player(request, self._tables.resign)})

    async def again(self, request: Request) -> Response:
        """Accept the rematch, and give its id."""
        await self._body(request, bodies.Empty)

        def rematch(table_id: str, user: User) -> str:
            self._context.allowance.take(request)
            return self._tables.again(table_id, user)

        return as_json({"id": await self._as_player(request, rematch)})

    async def _playing(self, request: Request) -> tuple[Snapshot, int]:
        seen, seat = await self._context.seen(request)
        if seat is None or seen.is_waiting:
            raise Refused(403, _ONLY_WATCHING)
        return seen, seat

    async def _as_player(self, request: Request, act: Callable[[str, User], T]) -> T:
        visitor, table_id = await self._context.visitor(request), id_in(request)

        def work() -> T:
            if (user := visitor.user_at(self._tables.snapshot(table_id))) is None:
                raise Refused(403, _ONLY_WATCHING)
            return act(table_id, user)

        return await self._run(work)

    async def _following(
        self, request: Request, seconds: float, *, skip_bots: bool
    ) -> AsyncGenerator[tuple[Snapshot, int | None], None]:
        """The table at each change, with the visitor's seat. A stranger is refused first."""
        visitor, table_id = await self._context.arrive(request), id_in(request)
        snapshots = self._tables.follow(table_id, seconds, skip_bots=skip_bots, in_thread=self._run)
        async with aclosing(snapshots):
            async for seen in snapshots:
                yield seen, visitor.seat_at(seen)

    async def _waited(
        self, request: Request, is_news: Callable[[Snapshot], bool]
    ) -> tuple[Snapshot, int | None]:
        """The table as soon as there is news, or after `_LONGEST_WAIT` seconds without any."""
        async with aclosing(self._following(request, _LONGEST_WAIT, skip_bots=True)) as changes:
            async for seen, seat in changes:
                if is_news(seen):
                    return seen, seat
        return seen, seat

    async def _reports(self, request: Request) -> AsyncGenerator[str, None]:
        reporter = _reporter(request)
        async with aclosing(self._following(request, _STREAM_SECONDS, skip_bots=False)) as changes:
            async for seen, seat in changes:
                has_more = True
                while has_more:
                    if reporter.is_quick(seen):
                        report = reporter.report(seen, seat)
                    else:
                        report = await self._run(reporter.report, seen, seat)
                    yield f"data: {compact(report)}\n\n"
                    has_more = report.get("more", False)


def _reporter(request: Request) -> Reporter:
    first, recap = (name in request.query_params for name in ("first", "recap"))
    return Reporter(version_in(request, "since"), language_of(request), first=first, recap=recap)


def _seen_by(game: Game, seat: int | None) -> Data:
    moves = () if seat is None else zip(game.legal_moves(seat), game.offers(seat), strict=True)
    return {
        "view": game.view(seat),
        "picture": game.picture(seat),
        "feed": game.feed(seat, max(0, game.version - 12)),
        "moves": [offer | move.to_data() | {"text": offer["text"]} for move, offer in moves],
    }
