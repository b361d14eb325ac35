"""Who a request comes from: the holder of a link, or a user of the host's.

A link's token is never kept: its holder's user id is the token's hash.
"""

import hashlib
import hmac
from typing import NamedTuple
from urllib.parse import quote

from starlette.requests import Request

from tablegame import Snapshot
from tablegame._model.errors import Declined
from tablegame._model.users import User
from tablegame._words.messages import Phrase


def hashed(text: str) -> str:
    """What is kept of a token."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def user_of(token: str) -> str:
    """The user who holds a token."""
    return f"link:{hashed(token)}"


def watching_token(seen: Snapshot) -> str | None:
    """The spectators' token, once the table has a secret."""
    return seen.secret and "watch-" + hashed(seen.secret)[:32]


def inviting_token(seen: Snapshot) -> str | None:
    """The token with which anybody takes an open seat, and afterwards watches."""
    return seen.secret and "join-" + hashed(f"join {seen.secret}")[:32]


def prefix_of(request: Request) -> str:
    """Where the app is mounted, as it is written in an address."""
    return quote(request.scope.get("root_path", ""))


def link_to(request: Request, table_id: str, token: str | None) -> str | None:
    """A link to a table's page. A browser never sends what follows `#`, so no log has the token."""
    page = f"{prefix_of(request)}/table.html#{table_id}"
    return None if token is None else f"{page}/{token}".rstrip("/")


class Visitor(NamedTuple):
    """A request's token, which may be empty, and the host's user if there is one."""

    token: str
    host_user: User | None
    may_log_in: bool

    @property
    def likely_user(self) -> User | None:
        """The user that `user_at` gives if they have a seat."""
        return user_of(self.token) if self.token else self.host_user

    def is_invited(self, seen: Snapshot) -> bool:
        """Whether the token is the table's invitation."""
        return self._holds(inviting_token(seen))

    def user_at(self, seen: Snapshot) -> User | None:
        """The user who sits at the table, or `None` for a spectator. Anybody else is refused."""
        users = [seat.user for seat in seen.table.seats]
        if self.token and (holder := user_of(self.token)) in users:
            return holder
        if self._holds(watching_token(seen)):
            return None
        if self.host_user is not None and self.host_user in users:
            return self.host_user
        if self.is_invited(seen):
            return None
        if self.token:
            raise Declined("no_seat", Phrase("this link is for no seat at this table"))
        if self.may_log_in and self.host_user is None:
            raise Declined(
                "logged_out", Phrase("you aren't logged in, or your session has run out")
            )
        raise Declined("no_seat", Phrase("you have no seat at this table"))

    def seat_at(self, seen: Snapshot) -> int | None:
        """That user's seat. Of several, one that is to move comes first."""
        if (user := self.user_at(seen)) is None:
            return None
        own = [number for number, seat in enumerate(seen.table.seats) if seat.user == user]
        return next((seat for seat in own if seat in seen.game.to_move), own[0])

    def _holds(self, token: str | None) -> bool:
        own = self.token.encode(errors="replace")
        return token is not None and hmac.compare_digest(own, token.encode())
