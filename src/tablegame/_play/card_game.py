"""The declaration of a card game whose state, deals and turns the engine keeps."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

import attrs

from tablegame._model.declarations import NextSteps, Ruleset
from tablegame._model.options import option
from tablegame._model.piles import Pile
from tablegame._model.state import State
from tablegame._play import card_defaults, card_hooks
from tablegame._play.card_rounds import next_steps
from tablegame._play.card_state import HANDS, SHOWN, STOCK, CardState
from tablegame._words.messages import Phrase

_LIMIT = Phrase("the total that ends the match")


def _with_hands_and_stock(piles: Iterable[Pile]) -> tuple[Pile, ...]:
    own = [pile for pile in piles if pile not in (HANDS, STOCK)]
    for pile in own:
        if pile.name in attrs.fields_dict(CardState):
            raise ValueError(
                f"the name {pile.name!r} is taken: every card game has tablegame.HANDS and"
                " tablegame.STOCK, and the fields of a CardState"
            )
    return HANDS, STOCK, *own


@attrs.frozen(eq=False, kw_only=True)
class CardGame(Ruleset):
    """Declares a card game that is only its rules. The engine keeps its `CardState`.

    It needs the hooks `deal`, `list_moves` and `resolve_move`. `players`, `pack`, `options`,
    `memory`, `hooks`, `parts`, `trusted` and the versions are as for any `Ruleset`.

    Attributes:
        piles: Its piles besides `HANDS` and `STOCK`.
        limit: The match ends after a round in which a total has reached this. It is the default of
            the option `limit`. With no limit a game is one round, unless `match_over` is answered.
        lowest_wins: Whether points count against a seat.
        rules: How to play, in paragraphs. An option may be named, as in `{limit}`.
    """

    base: ClassVar[Sequence[object]] = card_hooks, card_defaults

    piles: Sequence[Pile] = attrs.field(default=(), converter=_with_hands_and_stock)
    limit: int | None = None
    lowest_wins: bool = False
    rules: str | None = None
    state: type[State] = attrs.field(default=CardState, init=False)
    shown: tuple[str, ...] = attrs.field(default=SHOWN, init=False)
    seats_key: str | None = attrs.field(default="hands", init=False)
    periods: Sequence[str] = attrs.field(default=("turn", "round"), init=False)
    flow: NextSteps | None = attrs.field(default=next_steps, init=False)

    @property
    def paragraphs(self) -> list[str]:
        """Each paragraph of `rules` on one line, as a catalogue has it."""
        return [" ".join(text.split()) for text in (self.rules or "").split("\n\n") if text.strip()]

    def __attrs_post_init__(self) -> None:
        if self.limit is not None:
            limit = option(self.limit, _LIMIT, allowed=range(1, 1_000_001))
            body = {"limit": limit, "__annotations__": {"limit": int}}
            options = attrs.frozen(type("Options", (self.options,), body))
            object.__setattr__(self, "options", options)
