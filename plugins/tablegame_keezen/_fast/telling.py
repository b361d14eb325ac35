"""The feed entries of the usual moves, as plain data at once."""

from functools import lru_cache
from typing import Any

import tablegame
from tablegame import Setup
from tablegame_keezen._rules.actions import Walks
from tablegame_keezen._rules.board import STARTS
from tablegame_keezen._rules.moves import Enter, Fold, Give, Swap, Walk
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State
from tablegame_keezen._show.effects import SHOWS

Effects = list[dict[str, Any]]


class Teller:
    """For set-ups in which pawns take the usual paths."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._settings = settings = setup.table(Settings)
        self._steps = {
            card: [a.steps for a in actions if isinstance(a, Walks)]
            for card, actions in settings.actions.items()
        }
        self._shown = lru_cache(1024)(self._worded_fold)

    def tell_move(
        self,
        before: State,
        seat: int,
        move: tablegame.Move,
        after: State,
        viewer: int | None,
        language: str | None,
    ) -> tuple[str, Effects] | None:
        """Nothing for a move that captures, or after which cards arrive."""
        if before.deal != after.deal or before.phase == "give" != after.phase:
            return None
        if type(move) is Give:
            card, to = move.card if viewer == seat else None, self._settings.partner[seat]
            return f"give {card or '?'}", [{"type": "give", "seat": seat, "to": to, "card": card}]
        if type(move) is Fold:
            cards = before.hands[seat]
            text = self._shown(cards, language)
            return "fold", [{"type": "fold", "seat": seat, "cards": [*cards], "text": text}]
        if type(move) is not Walk and type(move) is not Enter and type(move) is not Swap:
            return None
        if sum(map(len, after.pawns)) != sum(map(len, before.pawns)) + (type(move) is Enter):
            return None
        effects: Effects = [{"type": "card", "seat": seat, "card": move.card}]
        if type(move) is Walk:
            if not self._walked(before, move, effects):
                return None
        elif type(move) is Swap:
            for origin, target in ((move.own, move.other), (move.other, move.own)):
                colour = before.colour_at(origin)
                effects.append({"type": "swap", "colour": colour, "from": origin, "path": [target]})
        else:
            own = before.playing[seat]
            effects.append({"type": "enter", "colour": own, "from": None, "path": [STARTS[own]]})
        return str(move), effects

    def _walked(self, state: State, move: Walk, effects: Effects) -> bool:
        """Add each leg's effect, unless its path is in doubt."""
        counts = self._steps[move.card]
        for leg in move.legs:
            if (colour := state.colour_at(leg.origin)) is None or len(counts) != 1:
                return False
            lane, steps = self._settings.board.lane(colour), counts[0]
            if len(move.legs) > 1:
                steps = lane.index(leg.target) - lane.index(leg.origin)
                if not 0 < steps < counts[0]:
                    return False
            path = self._settings.path(colour, leg.origin, steps)
            if not path or path[-1] != leg.target:
                return False
            effects.append({"type": "walk", "colour": colour, "from": leg.origin, "path": [*path]})
        return True

    def _worded_fold(self, cards: tuple[str, ...], language: str | None) -> str:
        return self._setup.translator(language)(SHOWS, cards=cards)
