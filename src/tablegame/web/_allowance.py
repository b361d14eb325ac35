"""The limit on new tables."""

import time
from collections import OrderedDict, deque

from starlette.requests import Request

from tablegame._model.errors import Declined
from tablegame._model.users import User
from tablegame._words.messages import Phrase

MINUTE = 60

_MOST_CLIENTS = 10_000


class Allowance:
    """Limits the new tables that each user, or else each address, may ask of this process."""

    def __init__(self, each_minute: int) -> None:
        self._most = each_minute
        self._times: OrderedDict[object, deque[float]] = OrderedDict()

    def take(self, request: Request, user: User | None) -> None:
        """Count a new table, or refuse the request."""
        client = user, request.client.host if request.client and user is None else None
        times, now = self._times.setdefault(client, deque(maxlen=self._most)), time.monotonic()
        self._times.move_to_end(client)
        if len(self._times) > _MOST_CLIENTS:
            self._times.popitem(last=False)
        if len(times) == self._most and (not times or times[0] > now - MINUTE):
            too_many = Phrase("too many new tables: the limit is {most} a minute")
            raise Declined("too_many_tables", too_many, most=self._most)
        times.append(now)
