"""What all the routes of one app share."""

import inspect
from collections.abc import Awaitable, Callable
from typing import TypeVar

from starlette.requests import Request

from tablegame import Snapshot, Store, Tables
from tablegame._model.users import User, user_or_none
from tablegame.web._links import Visitor
from tablegame.web._requests import Allowance, check_origin, id_in, read_body, read_bytes
from tablegame.web._threads import Threads

T = TypeVar("T")
Identify = Callable[[Request], User | Awaitable[User | None] | None]

_UPLOAD_SECONDS = 30


class Context:
    """The store with its tables, the threads, the rate limit and the host's login."""

    def __init__(self, store: Store, identify: Identify | None, tables_per_minute: int) -> None:
        self.store = store
        self.tables = Tables(store)
        self.run = Threads().run
        self.allowance = Allowance(tables_per_minute)
        self._identify = identify

    async def body(self, request: Request, kind: type[T]) -> T:
        """The JSON that one of our own pages has sent."""
        check_origin(request, has_cookies=self._identify is not None)
        return await read_body(request, kind)

    async def upload(self, request: Request, most: int) -> bytes:
        """The file that one of our own pages has sent."""
        check_origin(request, has_cookies=self._identify is not None)
        return await read_bytes(request, most, _UPLOAD_SECONDS)

    async def visitor(self, request: Request) -> Visitor:
        """The request's token, and the host's user."""
        user: object = None
        if inspect.iscoroutinefunction(self._identify):
            user = self._identify(request)
        elif self._identify is not None:
            user = await self.run(self._identify, request)
        user = await user if inspect.isawaitable(user) else user
        return Visitor(request.headers.get("seat-token", ""), user_or_none(user))

    async def arrive(self, request: Request) -> Visitor:
        """Note that the request's visitor has its table on a screen. A stranger is refused."""
        visitor, table_id = await self.visitor(request), id_in(request)

        def work() -> None:
            if (user := visitor.user_at(self.tables.snapshot(table_id))) is not None:
                self.tables.arrive(table_id, user)

        await self.run(work)
        return visitor

    async def seen(self, request: Request) -> tuple[Snapshot, int | None]:
        """The request's table, and its visitor's seat. A stranger is refused."""
        visitor = await self.visitor(request)
        seen = await self.run(self.tables.snapshot, id_in(request))
        return seen, visitor.seat_at(seen)
