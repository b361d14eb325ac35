"""The routes for a finished table or an uploaded record: replay, analysis, advice, playing on."""

import secrets
from contextlib import suppress
from functools import partial

from starlette.requests import Request

import tablegame
from tablegame._bots.players import usual_bot
from tablegame._core.admission import check_seat_among
from tablegame._game import Game, log_of
from tablegame._model.errors import UsageError
from tablegame._model.users import User
from tablegame.web import _answers as answers
from tablegame.web import _tasks as tasks
from tablegame.web._asked import WhichGame, WhichTurn
from tablegame.web._context import Context
from tablegame.web._jobs import Jobs
from tablegame.web._links import link_to, user_of, watching_token
from tablegame.web._operations import Encoded, encoded
from tablegame.web._requests import id_in
from tablegame.web._tasks import Subject

_REPLAY_SECONDS = 60
_ANALYSIS_SECONDS = 120


class Replays:
    """A record shows every hand and the cards to come, so a table's is secret until it is over.

    A route with no table in its path is given the `record` that was uploaded.
    """

    def __init__(self, context: Context, *, makes_tables: bool) -> None:
        self._context = context
        self._makes_tables = makes_tables
        self._jobs = Jobs(context.workers, _REPLAY_SECONDS)
        self._analyses = Jobs(context.workers, _ANALYSIS_SECONDS)

    async def record(self, request: Request) -> str:
        """The record as text, once the game and all its copies are over."""
        await self._context.seen(request)
        return await self._context.run(lambda: self._stored(id_in(request)).to_text())

    async def replay(
        self, request: Request, query: WhichGame, record: bytes | None = None
    ) -> Encoded[answers.Replay]:
        """What our replay page shows."""
        subject, token = await self._subject(request, query, record), None
        if record is None:
            await self._context.arrive(
                request
            )  # a stored game gets its token as it becomes a table
            token = watching_token((await self._context.seen(request))[0])
        task = partial(tasks.replay, subject, token, self._makes_tables)
        return await self._jobs.result(request, ("replay", subject.key, token), task)

    async def advice(
        self, request: Request, query: WhichTurn, record: bytes | None = None
    ) -> Encoded[answers.Advice]:
        """The moves of a seat at a version, the best first."""
        subject = await self._subject(request, query, record)
        task = partial(tasks.advice, subject, query.version, query.seat)
        return await self._jobs.result(request, ("advice", subject.key, query), task)

    async def analysis(
        self, request: Request, query: WhichGame, record: bytes | None = None
    ) -> Encoded[answers.Analysis]:
        """A verdict on each move. Ask again at once for as long as the answer is the `progress`."""
        subject = await self._subject(request, query, record)
        job = self._analyses.get(subject.key, partial(tasks.analysis, subject))
        return await job.wait(1) or encoded(answers.Analysis(progress=job.progress))

    async def play_on(
        self, request: Request, query: WhichTurn, record: bytes | None = None
    ) -> answers.Practice:
        """Open a table at a version of a finished game, with bots in all seats but one.

        The bots keep the names of the players that they follow.
        """
        subject, token = await self._subject(request, query, record), secrets.token_hex(20)
        self._context.allowance.take(request, (await self._context.visitor(request)).host_user)
        task = partial(tasks.beginning, subject, query.version)
        start = await self._jobs.result(request, ("play on", subject.key, query.version), task)
        table_id = await self._context.run(self._open, start, query.seat, token)
        return {"id": table_id, "token": token, "link": link_to(request, table_id, token)}

    def _open(self, record: bytes, seat: int, token: str) -> str:
        game = tablegame.from_bytes(record, plugins=self._context.store.plugins)
        check_seat_among(len(game.players), seat)
        seats: list[tuple[User, str] | str] = [usual_bot(game)] * len(game.players)
        seats[seat] = user_of(token), game.players[seat]
        log = log_of(game)
        log.opening = log.opening._replace(made_from="practice")
        begun, names = Game(log, language=game.language), game.players
        table_id = self._context.tables.open(begun, seats=seats, hints=True)
        for other in (other for other in range(len(names)) if other != seat):
            with suppress(UsageError):  # an old record may have one name twice
                self._context.store.rename(table_id, other, names[other])
        return table_id

    async def _subject(self, request: Request, query: WhichGame, record: bytes | None) -> Subject:
        if record is not None:
            return Subject(record, query.game, is_uploaded=True)
        await self._context.seen(request)
        return Subject(await self._context.run(lambda: self._stored(id_in(request)).to_bytes()))

    def _stored(self, table_id: str) -> Game:
        """A table's game. `meta` keeps only the date and bots, as the rest may be secret."""
        game = self._context.tables.record(table_id)
        date = self._context.store.summary(table_id).created.date().isoformat()
        game.meta = {"date": date} | {k: game.meta[k] for k in ("date", "bots") if k in game.meta}
        return game
