"""What a set-up's hooks and options decide, asked once."""

from collections.abc import Iterable

from tablegame import OUT, Chance, Phrase, Setup, SetupError, dealing
from tablegame_keezen._rules import hooks
from tablegame_keezen._rules.actions import Enters
from tablegame_keezen._rules.board import COLOURS, STARTS, Board, Path, Pawns
from tablegame_keezen._rules.options import Options

Question = tuple[int, str, int, bool, str]  # a colour, a square, steps, a guard or not, and a card


class Settings:
    """The board, the pack, the deals, what each card does, and the teams under one set-up."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        players = setup.players
        if players > len(COLOURS):
            problem = Phrase("the board has room for {most} colours, not {players}")
            raise SetupError(problem, most=len(COLOURS), players=players)
        if (setup.options(Options).first_dealer or 0) >= players:
            problem = Phrase("the option first_dealer must be a seat, 0 to {last}")
            plainly = Phrase("the first dealer must be a seat, 0 to {last}")
            raise SetupError(problem, for_players=plainly, last=players - 1)
        self.board = Board.of(setup)
        lanes = map(self.board.lane, range(players))
        self.places = [{square: place for place, square in enumerate(lane)} for lane in lanes]
        self.homes = [frozenset(self.board.home(colour)) for colour in range(players)]
        self.pawns = self.board.pawns
        self.seats_may_leave = OUT in setup.memories
        self.may_hide_moves = setup.is_changed("resolve_move") or setup.is_changed("mask_move")
        self.start_of = {STARTS[colour]: colour for colour in range(players)}
        self.guards_on_arrival = setup.ask(hooks.guards_on_arrival, setup)
        self.is_closed = setup.caller(hooks.is_closed)
        self.is_safe = setup.caller(hooks.is_safe) if setup.is_changed(hooks.is_safe) else None
        self._pawn_paths = setup.caller("pawn_paths")
        self._paths: dict[tuple[int, str, int], Path] = {}
        self._choices: dict[Question, list[Path]] = {}
        self._paths_vary = setup.is_changed(hooks.pawn_paths, using="state")

        extra = [card for cards in setup.ask_all("extra_cards", setup) for card in cards]
        self.pack = (*setup.ask("pack_cards", setup), *extra)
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
            problem = Phrase("the deals need {needed} cards, and the pack has {size}")
            raise SetupError(problem, needed=needed, size=len(self.pack))
        self.deal_passes = setup.ask(hooks.deal_passes, setup)

        self.clockwise = [dealing.clockwise(seat, players) for seat in range(players + 1)]
        self.team = list(map(setup.team_of, range(players)))
        self._helped = [[s for s in self.clockwise[n] if s in t] for n, t in enumerate(self.team)]
        self.partner = [(*seats, seat)[1] for seat, seats in enumerate(self._helped)]
        self.giver = [*map(self.partner.index, range(players))]
        rounds = range(1, len(self.deals) + 1)
        self.gifts_at = [int(setup.ask(hooks.has_gifts, setup, round)) for round in rounds]
        """For each deal of a shuffle, the number of cards in a gift."""
        if min(self.gifts_at) < 0:
            raise setup.fault(hooks.has_gifts, "can't give a negative number of cards")
        self.largest_gift = max(self.gifts_at)
        self.entries = [
            {card: self._entries(c, card) for card in self.order} for c in range(players)
        ]
        """For each colour and card, the action that enters a pawn on each square."""

    def _entries(self, colour: int, card: str) -> dict[str, Enters]:
        track, entries = self.board.track, dict[str, Enters]()
        partners = [other for other in self.team[colour] if other != colour]
        owners = {"own": [colour], "partner": partners, "any": self.clockwise[colour]}
        for action in (one for one in self.actions[card] if isinstance(one, Enters)):
            for owner in owners[action.start]:
                place = track.index(STARTS[owner]) + action.ahead
                entries.setdefault(track[place % len(track)], action)
        return entries

    def colours_played(self, pawns: Pawns) -> tuple[int, ...]:
        """The colour that each seat moves: its own until all home, then the next teammate's."""
        is_out = [squares != self.board.home(colour) for colour, squares in enumerate(pawns)]
        return tuple([next((c for c in some if is_out[c]), some[0]) for some in self._helped])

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
            said = self._pawn_paths(self._setup, *question, state)
            paths = [self._on_lane(question[0], path, "pawn_paths") for path in said if path]
            if not self._paths_vary:
                self._choices[question] = paths
        return paths

    def _on_lane(self, colour: int, path: Path, hook: str) -> Path:
        """A path that a hook gave, if it keeps to the track and the colour's own home."""
        if not self.places[colour].keys() >= set(path):
            raise self._setup.fault(hook, f"leaves the pawn's lane: {' '.join(path)}")
        return path
