"""What a set-up's hooks decide, worked out once: the pack, what each card does, and every path."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from tablegame import Chance, Setup, SetupError
from tablegame.cards import RANKS
from tablegame_keezen import hooks
from tablegame_keezen._board import BIT, HOME_BITS, OFF_THE_BOARD, STARTS, bits, lane
from tablegame_keezen._moves import Give, Leg
from tablegame_keezen._options import Options

K = TypeVar("K")
V = TypeVar("V")

DEALS = (5, 4, 4)


class Route(NamedTuple):
    """A pawn's way on an empty board. It is open if `needs & walls` is 0."""

    needs: int
    leg: Leg
    path: tuple[str, ...]


class Lazy(dict[K, V], Generic[K, V]):
    """A table that fills as it is read. The board and the pack bound its keys."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


class Tables:
    """The pack, the teams and the paths under one set-up."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        players, options = setup.players, setup.options(Options)
        if options.first_dealer is not None and options.first_dealer >= players:
            raise SetupError(f"the option first_dealer must be a seat, 0 to {players - 1}")
        sets = players if options.packs is None else 4 * options.packs
        if sets < players:
            raise SetupError(f"{players} players need the option packs to be at least 2")

        extra = [card for cards in setup.ask_all(hooks.extra_cards, setup) for card in cards]
        self.pack = (*RANKS * sets, *extra)
        self.order = {card: place for place, card in enumerate(dict.fromkeys(self.pack))}
        self._place = self.order.__getitem__
        self.lot = Chance.pick("dealer", range(players))
        self.shuffle = Chance.shuffle("shuffle", self.pack)
        answers = {card: setup.ask(hooks.card_actions, setup, card) for card in self.order}
        self.actions = {card: tuple(dict.fromkeys(said or ())) for card, said in answers.items()}
        self.gives = {card: Give(card) for card in self.order}

        self.clockwise = [[(s + n) % players for n in range(players)] for s in range(players + 1)]
        self.team = [next(t for t in setup.teams if seat in t) for seat in range(players)]
        self._helped = [[s for s in self.clockwise[n] if s in t] for n, t in enumerate(self.team)]
        self.partner = [(*seats, seat)[1] for seat, seats in enumerate(self._helped)]
        self._homes = HOME_BITS[:players]
        self._played = Lazy(self._colours_played)
        self.has_gifts = setup.ask(hooks.has_gifts, setup)

        on_arrival = setup.ask(hooks.guards_on_arrival, setup)
        self.walls_of = [HOME_BITS[c] | on_arrival * BIT[STARTS[c]] for c in range(players)]
        """For each colour, the squares on which its pawn becomes a wall by arriving."""

        self.routes: Lazy[tuple[int, int], Lazy[str, Route]] = Lazy(self._routes)
        """By colour and steps, then by square."""

    def colours_played(self, walls: int) -> tuple[int, ...]:
        """Each seat's own colour, or once that is home its next unfinished teammate's.

        Empty once a team is all home.
        """
        return self._played[tuple([not ~walls & home for home in self._homes])]

    def _colours_played(self, finished: tuple[bool, ...]) -> tuple[int, ...]:
        unfinished = [[seat for seat in seats if not finished[seat]] for seats in self._helped]
        return tuple([seats[0] for seats in unfinished]) if all(unfinished) else ()

    def sorted_hand(self, cards: tuple[str, ...]) -> tuple[str, ...]:
        """Cards from the ace up."""
        return tuple(sorted(cards, key=self._place))

    def _routes(self, key: tuple[int, int]) -> Lazy[str, Route]:
        colour, steps = key
        setup = self._setup

        def route(square: str) -> Route:
            path = setup.ask(hooks.pawn_path, setup, colour, square, steps)
            if not path:
                return Route(OFF_THE_BOARD, Leg(square, square), ())
            if not set(path) <= set(lane(setup.players, colour)):
                raise setup.fault(hooks.pawn_path, f"leaves the pawn's lane: {' '.join(path)}")
            return Route(bits(path) & ~BIT[square], Leg(square, path[-1]), path)

        return Lazy(route)
