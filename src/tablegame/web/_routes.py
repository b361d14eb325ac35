"""What each route of the API does. The rules of seats, clocks and bots are in `Tables`."""

import secrets
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from typing import Any, TypeVar, cast

from starlette.requests import Request

from tablegame import Snapshot, cards
from tablegame._game import log_of
from tablegame._model.errors import Declined
from tablegame._model.refusals import IllegalMove
from tablegame._model.users import User
from tablegame._show.frames import Frames
from tablegame._show.scores import score_sheets
from tablegame._words.messages import Phrase
from tablegame.web import _answers as answers
from tablegame.web import _asked as asked
from tablegame.web._context import Context
from tablegame.web._events import undoing
from tablegame.web._jobs import Jobs
from tablegame.web._links import hashed, link_to, user_of
from tablegame.web._lobby import Lobby, check_key
from tablegame.web._news import Reporter
from tablegame.web._requests import id_in, language_of
from tablegame.web._tasks import Subject, best_move

T = TypeVar("T")

_LONGEST_WAIT = 25
_STREAM_SECONDS = 10
_HINT_SECONDS = 20
_ONLY_WATCHING = Phrase("a spectator can only watch")


class Api:
    """The routes of the lobby and of a table. The store blocks, so they call it from threads.

    Their docstrings are published in the OpenAPI document.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._tables = context.tables
        self._run = context.run
        self._lobby = Lobby(context.store, context.tables)
        self._hints = Jobs(context.workers, _HINT_SECONDS)

    # The lobby

    async def games(self, request: Request) -> list[answers.Offered]:
        """Each game and variant."""
        return await self._run(self._lobby.games, language_of(request))

    async def preview(self, request: Request, body: asked.SetUp) -> answers.Preview:
        """The options, teams and bots for a choice of rules."""
        user = (await self._context.visitor(request)).host_user
        return await self._run(self._lobby.preview, body, language_of(request), user)

    async def how_to_play(self, request: Request, body: asked.SetUp) -> answers.HowToPlay:
        """The rules of a set-up, in words."""
        return await self._run(self._lobby.how_to_play, body, language_of(request))

    async def create(self, request: Request, body: asked.NewTable) -> answers.Opened:
        """Open a table. No clock runs until every person has asked for its news."""
        user = (await self._context.visitor(request)).host_user
        self._context.allowance.take(request, user)
        made = await self._run(self._lobby.create, body, user)
        link = partial(link_to, request, made.id)
        return {
            "id": made.id,
            "names": made.names,
            "tokens": made.tokens,
            "links": list(map(link, made.tokens)),
            "inviting_token": made.inviting_token,
            "invitation": link(made.inviting_token),
        }

    # Looking

    async def look(self, request: Request, query: asked.Looking) -> answers.News:
        """The table as the visitor sees it.

        With `after` or `revision`, it waits for news. If there is none after 25 seconds, it gives
        the table as it is. It also gives bots up to five seconds to make their moves.
        """
        following = self._following(request, _LONGEST_WAIT, skip_bots=query.wait)
        async with aclosing(following) as changes:
            async for seen, seat in changes:  # noqa: B007
                if _ends_the_wait(seen, query):
                    break
        return await self._report(Reporter(query, language_of(request)), seen, seat)

    async def stream(
        self, request: Request, query: asked.Following
    ) -> AsyncGenerator[answers.News, None]:
        """The table now and after each change, as server-sent events.

        The `data` of each is `News`. The stream ends after ten seconds: open it again, with the
        last `version` as `after`.
        """
        return self._reports(request, Reporter(query, language_of(request)))

    async def why_not(self, request: Request, query: asked.Touched) -> answers.Reason:
        """Why some marks make no legal move."""
        (seen, seat), marks = await self._playing(request), query.marks.split()
        asking = partial(seen.game.why_not, seat, marks, language=language_of(request))
        return {"reason": await self._run(asking)}

    async def hint(self, request: Request) -> answers.Hint:
        """A good move, found from what the seat knows."""
        seen, seat = await self._playing(request)
        if not seen.hints:
            raise Declined("no_hints", Phrase("this table gives no hints"))
        subject = Subject(await self._run(seen.game.to_bytes))
        task = partial(best_move, subject, seat)
        return {"move": await self._hints.result(request, (subject.key, seat), task)}

    async def scores(self, request: Request) -> answers.Scores:
        """The score sheet so far."""
        seen, seat = await self._context.seen(request)
        [sheet] = await self._run(score_sheets, log_of(seen.game), [_reader(request, seen, seat)])
        return cast(answers.Scores, sheet)

    async def undoing(self, request: Request) -> answers.Undoing:
        """What would go if the visitor's last move were taken back."""
        seen, seat = await self._playing(request)
        log, users = log_of(seen.game), [one.user for one in seen.table.seats]
        made = [v for s, user in enumerate(users) if user == users[seat] for v in log.moves_of(s)]
        if not made:
            raise Declined("nothing_to_take_back", Phrase("you have no move to take back"))
        reader = _reader(request, seen, seat)
        return await self._run(undoing, log, max(made), seen.game.version, reader)

    # Acting

    async def join(self, request: Request, body: asked.Join) -> answers.Joined:
        """Take an open seat, with the invitation's token."""
        check_key(body.key)
        visitor, table_id = await self._context.visitor(request), id_in(request)
        if not visitor.is_invited(await self._run(self._tables.snapshot, table_id)):
            raise Declined("not_invited", Phrase("this link is no invitation to this table"))
        user, token = visitor.host_user, ""
        if user is None:
            token = hashed(repr([table_id, body.key or secrets.token_urlsafe()]))[:40]
            user = user_of(token)
        joining = partial(self._tables.join, table_id, user, body.name.strip(), seat=body.seat)
        seat = await self._run(joining)
        return {"seat": seat, "token": token, "link": link_to(request, table_id, token)}

    async def accept(self, request: Request) -> answers.Done:
        """Accept a rematch, at its own table."""
        seen, seat = await self._context.seen(request)
        if seat is None:
            raise Declined("only_watching", _ONLY_WATCHING)
        own: Any = seen.table.seats[seat]
        await self._run(partial(self._tables.join, seen.table.id, own.user, own.name, seat=seat))
        return {}

    async def leave(self, request: Request) -> answers.Done:
        """Give up a seat before the game starts."""
        await self._as_player(request, self._tables.leave)
        return {}

    async def play(self, request: Request, body: asked.Play) -> answers.Played:
        """Make a move. The same move on the same version is a retry, and harmless.

        In notation, the court cards may be spelt as they are in the `language`.
        """
        language = language_of(request)
        how: dict[str, Any] = {"expected_version": body.version, "key": f"at {body.version}"}

        def playing(table_id: str, user: User) -> int:
            try:
                return self._tables.play(table_id, user, body.move, **how)
            except IllegalMove as refusal:
                typed = body.move if refusal.code == "bad_notation" else None
                if not isinstance(typed, str) or (read := cards.read(typed, language)) == typed:
                    raise
            return self._tables.play(table_id, user, read, **how)

        return {"version": await self._as_player(request, playing)}

    async def hand_over(self, request: Request, body: asked.HandOver) -> answers.HandedOver:
        """Give a seat to a bot, or take it back."""
        handing_over = partial(self._tables.hand_over, bot=body.bot, seat=body.seat)
        await self._as_player(request, handing_over)
        return {"bot": body.bot}

    async def replace(self, request: Request, body: asked.Replace) -> answers.Done:
        """Ask for a bot in the seat of somebody who hasn't come, or is to move with no clock.

        They have 30 seconds to move or to object.
        """
        await self._as_player(request, partial(self._tables.ask_to_replace, seat=body.seat))
        return {}

    async def take_back(self, request: Request, body: asked.TakeBack) -> answers.Done:
        """Ask to take back the visitor's last move, or answer a request. A retry is harmless."""
        act: Callable[..., None] = self._tables.ask_take_back
        if body.agree is not None:
            act = partial(self._tables.answer, agree=body.agree)
        await self._as_player(request, partial(act, expected_version=body.version))
        return {}

    async def resign(self, request: Request) -> answers.Played:
        """Forfeit for the player's team."""
        return {"version": await self._as_player(request, self._tables.resign)}

    async def again(self, request: Request) -> answers.Rematch:
        """Accept the rematch. The first to do so opens it."""
        return {"id": await self._as_player(request, self._tables.again)}

    async def _playing(self, request: Request) -> tuple[Snapshot, int]:
        seen, seat = await self._context.seen(request)
        if seat is None:
            raise Declined("only_watching", _ONLY_WATCHING)
        if seen.is_waiting:
            raise Declined("not_started", Phrase("the game starts once every seat is taken"))
        return seen, seat

    async def _as_player(self, request: Request, act: Callable[[str, User], T]) -> T:
        """A table checks the seat itself, so it is read first only if the likely user has none."""
        visitor, table_id = await self._context.visitor(request), id_in(request)

        def work() -> T:
            if (likely := visitor.likely_user) is not None:
                try:
                    return act(table_id, likely)
                except Declined as refusal:
                    if refusal.code != "no_seat":
                        raise
            if (user := visitor.user_at(self._tables.snapshot(table_id))) is None:
                raise Declined("only_watching", _ONLY_WATCHING)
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

    async def _reports(
        self, request: Request, reporter: Reporter
    ) -> AsyncGenerator[answers.News, None]:
        async with aclosing(self._following(request, _STREAM_SECONDS, skip_bots=False)) as changes:
            async for seen, seat in changes:
                while (news := await self._report(reporter, seen, seat))["more"]:
                    yield news
                yield news

    async def _report(self, reporter: Reporter, seen: Snapshot, seat: int | None) -> answers.News:
        if reporter.is_quick(seen):
            return reporter.report(seen, seat)
        return await self._run(reporter.report, seen, seat)


def _reader(request: Request, seen: Snapshot, seat: int | None) -> Frames:
    return Frames(log_of(seen.game).opening, seat, language_of(request) or seen.game.language)


def _ends_the_wait(seen: Snapshot, query: asked.Looking) -> bool:
    if not query.wait or (query.after is None and query.revision is None):
        return True
    has_events = query.after is not None and seen.game.version > query.after
    return (has_events and not seen.is_waiting) or query.revision not in (None, seen.revision)
