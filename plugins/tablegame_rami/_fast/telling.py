"""The feed entries of exchanges, passes and deposits, which are nearly all of a feed."""

from functools import lru_cache
from typing import Any

import tablegame
from tablegame import Setup, Translator
from tablegame_rami._rules.moves import Add, Lay, Pass, Swap
from tablegame_rami._rules.settings import Settings
from tablegame_rami._rules.state import State
from tablegame_rami._show.effects import DRAWS, TAKES


class Teller:
    """Each text is worded once for each language."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._stock_return = setup.table(Settings).stock_return
        self._text = lru_cache(None)(self._worded)

    def tell_move(
        self,
        before: State,
        seat: int,
        move: tablegame.Move,
        after: State,
        viewer: int | None,
        say: Translator,
    ) -> tuple[str, list[dict[str, Any]]] | None:
        """Nothing for a move that ends a round."""
        if after.last_round is not before.last_round:
            return None
        if type(move) is not Swap:
            return ("pass", []) if type(move) is Pass else _deposit(seat, move, after)
        card, pile = move.card, move.pile
        to = "discard" if pile == "discard" else self._stock_return
        is_seen = to == "discard" or viewer == seat
        gave = card if is_seen else None
        exchange = {"type": "exchange", "seat": seat, "pile": pile, "to": to, "gave": gave}
        effects: list[dict[str, Any]] = [exchange]
        if pile == "discard":
            exchange["took"] = before.discard[0]
            exchange["text"] = self._text(TAKES, before.discard[0], say.language)
        else:
            exchange["took"] = None
            if viewer == seat:
                text = self._text(DRAWS, drawn := before.stock[0], say.language)
                effects.append({"type": "draw", "seat": seat, "card": drawn, "text": text})
        return f"swap {gave or '?'} {pile}", effects

    def _worded(self, phrase: str, card: str, language: str | None) -> str:
        return self._setup.translator(language)(phrase, took=card, card=card)


def _deposit(
    seat: int, move: tablegame.Move, after: State
) -> tuple[str, list[dict[str, Any]]] | None:
    if type(move) is Add:
        kind, number = "add", move.number
    elif type(move) is Lay and len(move.melds) == 1:
        kind, number = "meld", len(after.melds)
    else:
        return None
    cards, meld = [*move.cards], [*after.melds[number - 1]]
    return str(move), [{"type": kind, "seat": seat, "number": number, "cards": cards, "meld": meld}]
