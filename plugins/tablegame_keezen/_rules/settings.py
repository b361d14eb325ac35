"""What a set-up's hooks and options decide, asked once."""

from collections.abc import Iterable
from itertools import product

from tablegame import Chance, Setup, SetupError, dealing
from tablegame_keezen import hooks
from tablegame_keezen._rules.actions import Walks
from tablegame_keezen._rules.board import COLOURS, HOMES, SIDE, Board, Path, Pawns
from tablegame_keezen._rules.options import Options

Question = tuple[int, str, int, bool, str]  # a colour, a square, steps, a guard or not, and a card


class Settings:
    """The board, the pack, the deals, what each card does, and the teams under one set-up."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        players = setup.players
        if players > len(COLOURS):
            raise SetupError(f"the board has room for {len(COLOURS)} colours, not {players}")
        if (setup.options(Options).first_dealer or 0) >= players:
            raise SetupError(f"the option first_dealer must be a seat, 0 to {players - 1}")
        self.board = Board.of(setup)
        self.guards_on_arrival = setup.ask(hooks.guards_on_arrival, setup)
        self._paths: dict[tuple[int, str, int], Path] = {}
        self._choices: dict[Question, list[Path]] = {}
        self._paths_vary = setup.is_changed(hooks.pawn_paths, using="state")

        extra = [card for cards in setup.ask_all(hooks.extra_cards, setup) for card in cards]
        self.pack = (*setup.ask(hooks.pack_cards, setup), *extra)
        self.order = {card: place for place, card in enumerate(dict.fromkeys(self.pack))}
        self._place = self.order.__getitem__
        answers = {card: setup.ask(hooks.card_actions, setup, card) for card in self.order}
        self.actions = {card: tuple(dict.fromkeys(said or ())) for card, said in answers.items()}

        self.lot = dealing.lot(players)
        self.shuffle = Chance.shuffle("shuffle", self.pack)
        self.deals = tuple(setup.ask(hooks.deal_sizes, setup))
        if min(self.deals, default=0) < 1:
            raise setup.fault(hooks.deal_sizes, "needs at least one deal, each of a card or more")
        if len(self.pack) < (needed := sum(self.deals) * players):
            raise SetupError(f"the deals need {needed} cards, and the pack has {len(self.pack)}")
        self.deal_passes = setup.ask(hooks.deal_passes, setup)

        self.clockwise = [dealing.clockwise(seat, players) for seat in range(players + 1)]
        self.team = [next(t for t in setup.teams if seat in t) for seat in range(players)]
        self._helped = [[s for s in self.clockwise[n] if s in t] for n, t in enumerate(self.team)]
        self.partner = [(*seats, seat)[1] for seat, seats in enumerate(self._helped)]
        self.has_gifts = setup.ask(hooks.has_gifts, setup)
        if self.board.side != SIDE and setup.is_changed(hooks.pawn_path):
            self._check_paths()

    def _check_paths(self) -> None:
        """A `pawn_path` made for the usual board is refused on another now, and not in play."""
        walks = {a.steps for said in self.actions.values() for a in said if isinstance(a, Walks)}
        try:
            for square, steps in product(self.board.lane(0), sorted(walks)):
                self.path(0, square, steps)
        except Exception as error:
            problem = (
                f"fails on a board of {self.board.side} squares a side ({error}):"
                " it should take the squares from Board.of(setup)"
            )
            raise SetupError(str(self._setup.fault(hooks.pawn_path, problem))) from error

    def colours_played(self, pawns: Pawns) -> tuple[int, ...]:
        """Each seat's own colour, or once that is home its next unfinished teammate's.

        Empty once a team is all home.
        """
        unfinished = [[c for c in colours if pawns[c] != HOMES[c]] for colours in self._helped]
        return tuple([colours[0] for colours in unfinished]) if all(unfinished) else ()

    def sorted_hand(self, cards: Iterable[str]) -> tuple[str, ...]:
        """Cards from the ace up: the order of arrival would betray a gift."""
        return tuple(sorted(cards, key=self._place))

    def path(self, colour: int, square: str, steps: int) -> Path:
        """The answer of `pawn_path`, kept."""
        if (key := (colour, square, steps)) not in self._paths:
            path = self._setup.ask(hooks.pawn_path, self._setup, *key)
            self._paths[key] = self._on_lane(colour, path, hooks.pawn_path.__name__)
        return self._paths[key]

    def paths(self, question: Question, state: object) -> list[Path]:
        """The answer of `pawn_paths`, kept unless it depends on the state."""
        if (paths := self._choices.get(question)) is None:
            said = self._setup.ask("pawn_paths", self._setup, *question, state)
            paths = [self._on_lane(question[0], path, "pawn_paths") for path in said if path]
            if not self._paths_vary:
                self._choices[question] = paths
        return paths

    def _on_lane(self, colour: int, path: Path, hook: str) -> Path:
        """A path that a hook gave, if it keeps to the track and the colour's own home."""
        if not set(path).issubset(self.board.lane(colour)):
            raise self._setup.fault(hook, f"leaves the pawn's lane: {' '.join(path)}")
        return path
