"""Every move that a card allows. Moves are built once and shared, and only tested here."""

from collections.abc import Callable, Sequence
from functools import partial

from tablegame import Setup
from tablegame_keezen import hooks
from tablegame_keezen._fast.masks import OFF_THE_BOARD, Lazy, Masks
from tablegame_keezen._fast.splits import Splitter
from tablegame_keezen._rules.actions import Enters, Splits, Swaps, Walks
from tablegame_keezen._rules.board import PAWNS, STARTS, Pawns
from tablegame_keezen._rules.moves import Enter, Give, Move, Swap, Walk
from tablegame_keezen._rules.settings import Settings

Lister = Callable[[Pawns, int], Sequence[Move]]
OneWalk = dict[str, tuple[int, Walk]]
_Card = tuple[Enter | None, OneWalk | None, tuple[Lister, ...]]


class Listing:
    """The moves of every card for every colour, on one board and with one pack."""

    def __init__(self, setup: Setup) -> None:
        self._settings = settings = setup.table(Settings)
        self.masks = Masks(setup)
        self._forks = setup.is_changed(hooks.pawn_paths)
        self._splitter = Splitter(self.masks, settings, self._forks)
        self._starts = [self.masks.bit[STARTS[colour]] for colour in range(setup.players)]
        self._cards = [Lazy(partial(self._card, colour)) for colour in range(setup.players)]
        self._walks = Lazy(self._walks_of_pawn)
        self._swaps = Lazy(self._swaps_of_pawn)
        self._gifts = {card: Give(card) for card in settings.order}

    def gifts(self, hand: tuple[str, ...]) -> list[Give]:
        """A gift for each different card."""
        gifts = {}
        for card in hand:
            gifts[card] = self._gifts[card]
        return [*gifts.values()]

    def moves(self, pawns: Pawns, walls: int, colour: int, hand: tuple[str, ...]) -> list[Move]:
        """The moves of a hand for the colour being played, each once."""
        own, cards = pawns[colour], self._cards[colour]
        moves: list[Move] = []
        seen: list[str] = []  # quicker than a table of hands, which the processor can't cache
        for card in hand:
            if card in seen:
                continue
            seen.append(card)
            entry, walks, others = cards.get(card) or cards[card]  # `[]` is slow on a `Lazy`
            if entry is not None and len(own) < PAWNS and not walls & self._starts[colour]:
                moves.append(entry)
            if walks is not None:
                for square in own:
                    needs, walk = walks[square]
                    if not needs & walls:
                        moves.append(walk)
            if others:
                for lister in others:
                    moves += lister(pawns, walls)
        return moves

    def is_plain_walk(self, pawns: Pawns, walls: int, colour: int, move: Walk) -> bool:
        """Whether this is the very object that `moves` gives for one of the colour's own pawns."""
        walks, square = self._cards[colour][move.card][1], move.legs[0].origin
        if walks is None or square not in pawns[colour]:
            return False
        needs, walk = walks[square]
        return walk is move and not needs & walls

    def _card(self, colour: int, card: str) -> _Card:
        actions = self._settings.actions[card]
        walking = [action for action in actions if isinstance(action, Walks)]
        walks, others = None, list[Lister]()
        if len(walking) == 1 and not (walking[0].any_colour or self._forks):
            squares = self._settings.board.lane(colour)
            walks = {s: self._only_walk(card, colour, walking[0].steps, s) for s in squares}
        elif walking:
            others.append(partial(self._any_walks, card, colour, walking))
        sharing = [action for action in actions if isinstance(action, Splits | Swaps)]
        for action in sharing:
            if isinstance(action, Splits):
                others.append(self._splitter.lister(card, colour, action))
            else:
                any_own_guard = any(isinstance(a, Swaps) and a.own_guard for a in sharing)
                others.append(partial(self._any_swaps, card, colour, any_own_guard))
        if len(set(map(type, sharing))) < len(sharing):
            others = [partial(_each_once, others)]
        return Enter(card) if Enters() in actions else None, walks, tuple(others)

    def _walks_of_pawn(self, key: tuple[str, int, str, int, bool]) -> list[tuple[int, Walk]]:
        return [(route.needs, Walk(key[0], (route.leg,))) for route in self.masks.routes[key[1:]]]

    def _only_walk(self, card: str, colour: int, steps: int, square: str) -> tuple[int, Walk]:
        walks = self._walks_of_pawn((card, colour, square, steps, False))
        return walks[0] if walks else (OFF_THE_BOARD, Walk(card, ()))

    def _any_walks(
        self, card: str, colour: int, actions: list[Walks], pawns: Pawns, walls: int
    ) -> list[Walk]:
        """With `any_colour` a pawn on the track goes its own way, unless it is another's guard."""
        bit, starts, walks = self.masks.bit, self._starts, self._walks
        fixed = walls & ~starts[colour]
        moves = {}
        for action in actions:
            for owner in range(len(pawns)) if action.any_colour else (colour,):
                for square in pawns[owner]:
                    if action.any_colour and bit[square] & fixed:
                        continue
                    guard = bit[square] & walls == starts[owner]
                    for needs, walk in walks[card, owner, square, action.steps, guard]:
                        if not needs & walls:
                            moves[square, walk.legs[0].target] = walk
        return list(moves.values())

    def _swaps_of_pawn(self, key: tuple[str, str]) -> dict[str, Swap]:
        return Lazy(partial(Swap, *key))

    def _any_swaps(
        self, card: str, colour: int, own_guard: bool, pawns: Pawns, walls: int
    ) -> list[Swap]:
        """Both pawns are on the track, and neither is a guard."""
        bit, ours = self.masks.bit, pawns[colour]
        own_walls = walls & ~self._starts[colour] if own_guard else walls
        moves: list[Swap] = []
        others: list[str] = []
        for theirs in pawns if ours else ():
            if theirs is not ours:
                for square in theirs:
                    if not walls & bit[square]:
                        others.append(square)
        for square in ours:
            if not own_walls & bit[square]:
                moves += map(self._swaps[card, square].__getitem__, others)
        return moves


def _each_once(listers: Sequence[Lister], pawns: Pawns, walls: int) -> list[Move]:
    return list(dict.fromkeys(move for lister in listers for move in lister(pawns, walls)))
