"""Who sits where. A link carries a random token, and only its hash is kept, as the seat's user.

So a record, which has no users, holds neither. A table made by release 1.0 has the hashes in its
`meta` instead.
"""

import hashlib
import hmac
from datetime import UTC, datetime

from tablegame._game import Game
from tablegame._model.messages import Phrase
from tablegame._store.store import Store, reseat, summary_of
from tablegame.web._requests import Refused

BOT = "bot"
PERSON = "person"

_AT_THE_TABLE, _AWAY = "link:", "away:"


def hashed(token: str) -> str:
    """What is kept of a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def user_for(token_hash: str) -> str:
    """The store's user for the person whose token has this hash."""
    return _AT_THE_TABLE + token_hash


class Table:
    """A stored game as it stands, with its people.

    Attributes:
        hashes: For each seat, the hash of its person's token, or `None` for a bot.
        away: The seats that their people have handed to a bot.
        clock: The seconds that a person has for a move, or 0 for no limit.
    """

    def __init__(self, store: Store, game_id: str) -> None:
        self.store, self.id = store, game_id
        self.game: Game = store.load(game_id)
        summary = summary_of(store, game_id)  # second, so that a move in between restarts the clock
        self._updated = summary.updated
        words = self.game.meta.get("seats", "").split()
        self.hashes: list[str | None] = [
            str(user).partition(":")[2] if word == PERSON else None if word == BOT else word
            for word, user in zip(words, summary.users, strict=False)
        ]
        self.away = [seat for seat, user in enumerate(summary.users) if str(user).startswith(_AWAY)]
        clock = self.game.meta.get("clock", "")
        self.clock = int(clock) if clock.isdecimal() else 0

    @property
    def watching_token(self) -> str:
        """The spectators' token. It is made from the seats' hashes, and gives none of them away."""
        return "watch-" + hashed(" ".join(filter(None, self.hashes)))[:32]

    def seat_of(self, token: str) -> int | None:
        """The token alone decides whose seat it is. `None` is a spectator."""
        if (kept := hashed(token)) in self.hashes:
            return self.hashes.index(kept)
        if any(self.hashes) and hmac.compare_digest(kept, hashed(self.watching_token)):
            return None
        raise Refused(403, Phrase("this link is for no seat at this table"))

    def player_of(self, token: str) -> int:
        """As `seat_of`, for what a spectator may not do."""
        if (seat := self.seat_of(token)) is None:
            raise Refused(403, Phrase("a spectator can only watch"))
        return seat

    def is_bot(self, seat: int) -> bool:
        """Whether a bot plays a seat, from the start or for a person who is away."""
        return self.hashes[seat] is None or seat in self.away

    def seconds_left(self) -> float | None:
        """How long until a bot moves for whoever is to move, if there is a clock."""
        if not self.clock or self.game.over:
            return None
        return max(0, self.clock - (datetime.now(UTC) - self._updated).total_seconds())

    def hand_over(self, seat: int, *, to_bot: bool) -> None:
        """Let a bot play a person's seat, or give it back."""
        if to_bot != (seat in self.away):
            user = (_AWAY if to_bot else _AT_THE_TABLE) + str(self.hashes[seat])
            reseat(self.store, self.id, seat, user)
