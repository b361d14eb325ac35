"""Who a request comes from: the holder of a link, or a user of the host's."""

import hmac
from typing import NamedTuple

from tablegame._seating.state import Seating, User
from tablegame._tables import links
from tablegame._words.messages import Phrase
from tablegame.web._requests import Refused


def watching_token(table: Seating) -> str:
    """The spectators' token."""
    return "watch-" + links.hashed(table.terms.secret)[:32]


def inviting_token(table: Seating) -> str:
    """The token with which anybody takes an open seat, and afterwards watches."""
    return "join-" + links.hashed(f"join {table.terms.secret}")[:32]


class Visitor(NamedTuple):
    """A request's token, which may be empty, and the host's user if there is one."""

    token: str
    host_user: User | None

    def is_invited(self, table: Seating) -> bool:
        """Whether the token is the table's invitation."""
        return self._holds(inviting_token(table))

    def user_at(self, table: Seating) -> User | None:
        """The user who sits at the table, or `None` for a spectator. Anybody else is refused."""
        if self.token and table.seats_of(holder := links.user_of(self.token)):
            return holder
        if self._holds(watching_token(table)):
            return None
        if self.host_user is not None and table.seats_of(self.host_user):
            return self.host_user
        if self.is_invited(table):
            return None
        if self.token:
            raise Refused(403, Phrase("this link is for no seat at this table"))
        raise Refused(403, Phrase("you have no seat at this table"))

    def player_at(self, table: Seating) -> User:
        """As `user_at`, for what a spectator may not do."""
        if (user := self.user_at(table)) is None:
            raise Refused(403, Phrase("a spectator can only watch"))
        return user

    def _holds(self, token: str) -> bool:
        return hmac.compare_digest(self.token.encode(errors="replace"), token.encode())
