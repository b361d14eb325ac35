"""One random game, with the laws checked as it goes."""

import copy
import json
import random
from collections import deque
from collections.abc import Mapping
from xml.etree import ElementTree

from tablegame._bots.players import choose
from tablegame._core.moment import Moment
from tablegame._core.views import Viewer
from tablegame._game import Game, log_of, new
from tablegame._loading import from_bytes, from_text
from tablegame._model.events import TakenBack
from tablegame._model.moves import Move
from tablegame._model.piles import places_of
from tablegame._model.refusals import IllegalMove
from tablegame._plugins import hookspecs
from tablegame._show import reasons, staging
from tablegame._show.narration import sentence
from tablegame.testing._agreement import check_accelerator, check_chance
from tablegame.testing._data import check_data
from tablegame.testing._effects import check_effects
from tablegame.testing._secrets import Twins
from tablegame.testing._verdict import Breach, demand, under_law

_NONSENSE = ("", "?", "0 0 0")
_MOVES_TRIED = 8
_SEARCHES = 0.15  # of the moves that are checked closely
_FIRST_TAKE_BACK, _TAKE_BACKS, _MOST_TAKEN_BACK = 5, 0.01, 6


class Trial:
    """Checks every move lightly. Early moves are also checked closely, later ones less and less."""

    def __init__(
        self, game: Game, seed: int, secrets: Mapping[str, str] | None, most_moves: int
    ) -> None:
        self._game = game
        self._log = log_of(game)
        self._most_moves = most_moves
        self._random = random.Random(f"trial/{seed}")
        self._twins = Twins(game, secrets, self._random)
        self._seen: list[Move] = []
        self._regret = random.Random(f"take back/{seed}")
        self._recent: deque[tuple[Moment, str]] = deque(maxlen=_MOST_TAKEN_BACK)

    def run(self) -> None:
        """Play the game to its end. Raises `Breach`."""
        game = self._game
        untouched = random.getstate()
        again = copy.copy(game)
        with under_law(7, "explaining how to play"):
            game.how_to_play()
        for step in range(self._most_moves):
            if game.over:
                break
            if step == _FIRST_TAKE_BACK or (step and self._regret.random() < _TAKE_BACKS):
                self._take_back(again)
            seat = self._random.choice(game.to_move)
            with under_law(2, "listing the legal moves"):
                move = self._random.choice(game.legal_moves(seat))
            if self._random.random() * step < 12 or self._random.random() < 0.01:
                self._check_closely(seat, move)
                demand(random.getstate() == untouched, 1, _RANDOM)
            before = repr((moment := self._log.now).state)
            self._recent.append((moment, before))
            with under_law(2, f"{move} is listed, but playing it fails"):
                game.play(seat, move)
            demand(
                repr(moment.state) == before, 1, f"playing {move} changed the old state in place"
            )
            with under_law(1, f"{move} fails in a second game with the same seed and moves"):
                again.play(seat, str(move))
            same = log_of(again).now.state == self._log.now.state
            demand(same, 1, f"{move} gave two different states; {_PURE}")
            check_effects(self._log, moment)
            check_chance(self._log, moment.version)
            with under_law(2, f"{move} has no JSON-ready data"):
                check_data(moment.rules, "move", json.loads(json.dumps(move.to_data())))
            self._seen = [*self._seen[-50:], move]
        demand(random.getstate() == untouched, 1, _RANDOM)
        demand(game.over, 2, f"the game never ends: it is still going after {game.version} events")
        self._check_resuming()
        self._check_records()

    def _take_back(self, again: Game) -> None:
        """Return to a recent moment, which must be as it was, and check the game there closely."""
        game, (moment, state) = self._game, self._regret.choice(self._recent)
        with under_law(1, f"taking moves back fails; {_PURE}"):
            for one in (game, again):
                one.take_back(moment.version)
        (event,), now = self._log.events(game.version - 1), self._log.now.state
        for pile in places_of(now):  # the kit itself can't know the new order of these
            if isinstance(event, TakenBack) and pile.key in [one.name for one in event.shuffled]:
                now = pile.set(now, pile.get(moment.state))
        same = repr(now) == repr(moment.state) == state
        demand(same, 1, f"taking moves back leads to another state than there was; {_PURE}")
        with under_law(2, "listing the legal moves"):
            move = self._regret.choice(game.legal_moves(seat := game.to_move[0]))
        self._check_closely(seat, move)

    def _check_closely(self, seat: int, move: Move) -> None:
        before = repr(self._log.now.state)
        self._check_legality(seat)
        wrong = self._check_refusals(seat)
        demand(repr(self._log.now.state) == before, 4, "trying moves changed the state in place")
        self._check_resuming()
        self._twins.check(seat, move, wrong)
        if self._log.now.rules.can_imagine and self._regret.random() < _SEARCHES:
            with under_law(3, "the bot `search` fails in a state that it has imagined"):
                choose(self._game, seat, "search:8", seed=self._game.version)
        demand(
            repr(self._log.now.state) == before, 1, "looking at the game changed the state in place"
        )

    def _check_legality(self, seat: int) -> None:
        game, rules, state = self._game, self._log.opening.rules, self._log.now.state
        legal = game.legal_moves(seat)
        try:
            hash(legal)
        except TypeError as error:
            raise Breach(2, f"moves must be immutable, with @attrs.frozen: {error}") from error
        demand(len(set(map(str, legal))) == len(legal), 2, "two legal moves have one notation")
        before = repr(state)
        with under_law(2, "checking the listed moves"), rules.blaming():
            again = rules.legal_moves(state, seat)
            fallbacks = rules.fallbacks(state, seat)
            # A variant's own list may hold what the ruleset wouldn't allow.
            objection = rules.veto if rules.changed_by(hookspecs.list_moves) else rules.refusal
            refusals = [(m, objection(state, seat, m)) for m in legal if m not in fallbacks]
            earlier = [] if state._due else self._seen
            quick = [move for move in earlier if rules.is_surely_legal(state, seat, move)]
        demand(repr(state) == before, 1, "listing the moves changed the state in place")
        demand(again == legal, 1, f"one state gave two lists of moves; {_PURE}")
        for move, refusal in refusals:
            demand(
                refusal is None,
                2,
                f"{move} is listed, and then refused: {refusal and refusal.message}",
            )
        demand(set(quick) <= set(legal), 2, "is_listed accepts a move that isn't listed")
        tried = self._random.sample(legal, min(len(legal), _MOVES_TRIED))
        for move in tried:
            text = str(move)
            fit = text.isprintable() and "#" not in text and text == " ".join(text.split())
            demand(fit and text, 5, f"the notation {text!r} must be words on one line, without #")
            with under_law(2, f"{move} is listed, but fails"), rules.blaming():
                json.dumps([move.to_data(), game.preview(seat, move)])
                copy.copy(game).play(seat, text)
            demand(repr(state) == before, 1, f"playing {move} changed the old state in place")
        check_accelerator(self._log, seat, tried, random.Random(game.version))
        with under_law(2, "offering the moves on a board"):
            now, say = self._log.now, rules.translator(None, game.players)
            staging.offers(now, seat, tried, game.players, say)
            reasons.prompt(now, game.view(seat), legal, say)

    def _check_refusals(self, seat: int) -> list[str]:
        """Try vetoed moves and moves from elsewhere in the game, and return those refused here."""
        game, now, wrong = self._game, self._log.now, []
        legal = game.legal_moves(seat)
        vetoed = [move for move in now.rules.candidates(now.state, seat) if move not in legal]
        for text in (*_NONSENSE, *map(str, vetoed[:_MOVES_TRIED] + self._seen[-_MOVES_TRIED:])):
            with under_law(2, f"{text!r} is neither accepted nor refused"):
                try:
                    game.parse(seat, text)
                except IllegalMove:
                    wrong.append(text)
        return wrong

    def _check_resuming(self) -> None:
        game = self._game
        doing = "resuming from the position"
        with under_law(5, f"{_NOTHING_DUE}; {doing}" if game.over else doing):
            position = game.position()
            resumed = new(
                game.ruleset,
                players=game.players,
                variants=game.variants,
                options=game.options,
                position=position,
                plugins=self._log.opening.plugins,
            )
            demand(resumed.over or not game.over, 7, f"{_NOTHING_DUE}, {_GOES_ON}")
            again = resumed.position()
            keys = ", ".join(k for k in position | again if position.get(k) != again.get(k))
            demand(again == position, 5, f"a position changes when it is read back, in: {keys}")
        with under_law(3, "showing the game"):
            seat = self._random.choice([None, *range(len(game.players))])
            same = resumed.view(seat) | {"version": game.version} == game.view(seat)
            demand(same, 5, "the position lacks something that the view shows")
            check_data(self._log.now.rules, "view", game.view(seat))
            game.show(seat)
            try:
                ElementTree.fromstring(game.picture(seat))
            except ElementTree.ParseError as error:
                raise Breach(3, f"the picture is not well-formed SVG: {error}") from error
        for mover in game.to_move:
            same = resumed.legal_moves(mover) == game.legal_moves(mover)
            demand(same, 5, "the position lacks something that the legal moves depend on")

    def _check_records(self) -> None:
        game, plugins = self._game, self._log.opening.plugins
        with under_law(1, f"the record doesn't replay; {_PURE}"):
            copies = [from_bytes(game.to_bytes(), plugins=plugins)]
        with under_law(5, "the text record doesn't replay"):
            copies.append(from_text(game.to_text(), plugins=plugins))
        for replayed in copies:
            same = (replayed.events, replayed.outcome) == (game.events, game.outcome)
            same = same and replayed.position() == game.position()
            demand(same, 5, "the record replays to another game")
        with under_law(3, "writing the feed"):
            seat = self._random.choice([None, *range(len(game.players))])
            rules, names = self._log.now.rules, game.players
            viewer, say = Viewer(seat, names), rules.translator(None, names)
            for before, event, after in self._log.since(0):
                entry, motions = viewer.staged(before, event)
                check_data(rules, "feed_entry", entry)
                sentence(rules, entry, seat, names, say)
                if rules.is_answered(hookspecs.stage_entry) or rules.is_card_game:
                    staging.scene(after, viewer.glimpse(after), entry, motions, say)


_NOTHING_DUE = "the game has ended, as nobody is to move and no chance is due"
_GOES_ON = (
    "but its position says that it goes on; give a phase of your own its next_chance, or end the"
    " game with a step"
)
_PURE = "a hook may use nothing but its arguments"
_RANDOM = "a hook called `random`; ask for chance with next_chance instead"
