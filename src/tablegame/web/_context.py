"""What all the routes of one app share."""

import inspect
from collections.abc import Awaitable, Callable

from starlette.requests import Request

from tablegame import Snapshot, Store, Tables
from tablegame._model.users import AnyUser, user_or_none
from tablegame.web._allowance import Allowance
from tablegame.web._hosting import hosts_request
from tablegame.web._links import Visitor
from tablegame.web._requests import id_in, may_be_foreign
from tablegame.web._threads import Threads
from tablegame.web._workers import Workers

Identify = Callable[[Request], AnyUser | Awaitable[AnyUser | None] | None]


class Context:
    """The store with its tables, the threads and workers, the rate limit and the host's log-in."""

    def __init__(self, store: Store, identify: Identify | None, tables_per_minute: int) -> None:
        self.store = store
        self.tables = Tables(store)
        self.run = Threads().run
        self.workers = Workers(store.plugins)
        self.allowance = Allowance(tables_per_minute)
        self._identify = identify

    async def visitor(self, request: Request) -> Visitor:
        """The request's token, and the host's user."""
        user: object = None
        if inspect.iscoroutinefunction(self._identify):
            user = self._identify(hosts_request(request))
        elif self._identify is not None:
            user = await self.run(self._identify, hosts_request(request))
        user = await user if inspect.isawaitable(user) else user
        token = request.headers.get("seat-token", "")
        return Visitor(token, user_or_none(user), may_log_in=self._identify is not None)

    async def arrive(self, request: Request) -> Visitor:
        """Note that the request's visitor has its table on a screen. A stranger is refused.

        An arrival may start the clocks, so another site's page can't bring it about.
        """
        visitor, table_id = await self.visitor(request), id_in(request)
        is_meant = not may_be_foreign(request)

        def work() -> None:
            if (user := visitor.user_at(self.tables.snapshot(table_id))) is not None and is_meant:
                self.tables.arrive(table_id, user)

        await self.run(work)
        return visitor

    async def seen(self, request: Request) -> tuple[Snapshot, int | None]:
        """The request's table, and its visitor's seat. A stranger is refused."""
        visitor = await self.visitor(request)
        seen = await self.run(self.tables.snapshot, id_in(request))
        return seen, visitor.seat_at(seen)
