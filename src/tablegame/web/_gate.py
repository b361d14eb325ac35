"""What every route starts from: who is asking, what they have sent, and about which table."""

import inspect
import json
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from tablegame._data.plain import Data
from tablegame._seating.state import User
from tablegame._store import arguments
from tablegame._tables.steward import Steward
from tablegame.web._following import Snapshot, read_snapshot
from tablegame.web._requests import Allowance, check_origin, read_body, read_bytes
from tablegame.web._threads import Threads
from tablegame.web._visitors import Visitor

Identify = Callable[[Request], User | Awaitable[User | None] | None]

_UPLOAD_SECONDS = 30


class Gate:
    """What an app's routes share: the steward, the threads, the rate limit and the host's login."""

    def __init__(self, steward: Steward, identify: Identify | None, tables_per_minute: int) -> None:
        self.steward = steward
        self.threads = Threads()
        self.allowance = Allowance(tables_per_minute)
        self._identify = identify

    async def body(self, request: Request, **kinds: type) -> Data:
        """The JSON that one of our own pages has sent, with keys of these types."""
        check_origin(request, has_cookies=self._identify is not None)
        return await read_body(request, **kinds)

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
            user = await self.threads.run(self._identify, request)
        user = await user if inspect.isawaitable(user) else user
        return Visitor(request.headers.get("seat-token", ""), arguments.user(user))

    async def seen(self, request: Request) -> Snapshot:
        """The request's table, as its visitor may see it."""
        visitor = await self.visitor(request)
        return await self.threads.run(read_snapshot, self.steward, id_in(request), visitor)


def id_in(request: Request) -> str:
    """The id of the table that a request is about."""
    return str(request.path_params["table_id"])


def link_to(request: Request, table_id: str, token: str | None) -> str | None:
    """A link to a table's page. A browser never sends what follows `#`, so no log has the token."""
    page = f"{request.scope.get('root_path', '')}/table.html#{table_id}"
    return None if token is None else f"{page}/{token}".rstrip("/")


def compact(data: object) -> str:
    """JSON without spaces."""
    return json.dumps(data, separators=(",", ":"))


def as_json(data: object) -> Response:
    """An answer in JSON."""
    return Response(compact(data), media_type=JSONResponse.media_type)
