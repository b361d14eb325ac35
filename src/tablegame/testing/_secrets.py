"""Law 3: a twin game that differs only in what a seat can't know must look the same to it."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from tablegame._core.admission import legal_moves, meant_move
from tablegame._core.imagining import dealer
from tablegame._core.knowing import Recollection
from tablegame._core.moment import Moment, moment_in, step
from tablegame._core.positions import read_position
from tablegame._core.views import Viewer
from tablegame._game import Game, log_of
from tablegame._model.errors import PeekError, PluginError, SetupError
from tablegame._model.events import Drawn, Moved
from tablegame._model.moves import Move
from tablegame._model.refusals import IllegalMove
from tablegame._model.state import State
from tablegame._plugins import hookspecs
from tablegame._show import staging
from tablegame._show.reasons import why_not
from tablegame.testing._face_down import cards_in_sight, check_cards_in_view, check_face_down
from tablegame.testing._verdict import Breach, demand, under_law


class Twins:
    """Makes twins of a game, by the declared `secrets` or else by imagining."""

    def __init__(self, game: Game, secrets: Mapping[str, str] | None, random: Random) -> None:
        self._game = game
        self._log = log_of(game)
        self._rules = self._log.opening.rules
        self._secrets = secrets
        self._random = random
        self._imagines = self._rules.can_imagine
        self._watcher = random.randrange(len(game.players))
        self._recollection = Recollection(self._log, [self._watcher])
        self._shuffles_checked = 0
        if unknown := set(secrets or ()) - set(game.position()):
            raise SetupError(f"secrets names {min(unknown)!r}, which is no key of the position")

    def check(self, mover: int, move: Move, wrong: Sequence[str]) -> None:
        """Compare what the mover, another seat and a spectator see, now and of the next move."""
        if self._secrets == {}:
            return
        now = self._log.now
        with under_law(3, "comparing two games that differ only in secrets"):
            self._check_shuffles()
            for viewer in (mover, self._watcher, None):
                with self._rules.blaming():
                    state = self._twin(viewer)
                if state is not None:
                    twin = moment_in(self._rules, state, now.version, now.draws)
                    self._compare_if_playable(twin, viewer, Moved(mover, move), wrong)
                if viewer != mover and self._rules.piles:
                    check_face_down(now, Moved(mover, move), Viewer(viewer, self._game.players))

    def _compare_if_playable(
        self, twin: Moment, seat: int | None, event: Moved, wrong: Sequence[str]
    ) -> None:
        """Only the watcher's twin agrees with all that was seen. Another may break a card game."""
        try:
            self._compare(twin, seat, event, wrong)
        except PluginError as error:
            if isinstance(error, PeekError) or not self._rules.is_card_game:
                raise
            if seat == self._watcher:
                raise Breach(
                    3, f"in a deal that seat {seat} imagines, {error}; {_INFER}"
                ) from error

    def _compare(self, twin: Moment, seat: int | None, event: Moved, wrong: Sequence[str]) -> None:
        now, viewer = self._log.now, Viewer(seat, self._game.players)
        mover, move = event.seat, event.move
        who = "a spectator" if seat is None else f"seat {seat}"
        ours, theirs = viewer.view(now), viewer.view(twin)
        for key in ours.keys() | theirs.keys():
            demand(ours.get(key) == theirs.get(key), 3, f"{key!r} in the view of {who} {_LEAKS}")
        legal, others = self._game.legal_moves(mover), legal_moves(twin, mover)
        if seat == mover:
            demand(legal == others, 3, f"the list of moves of {who} {_LEAKS}")
            for text in (*map(str, legal[:4]), str(move), *wrong):
                same = self._answer(now, mover, text, legal) == self._answer(
                    twin, mover, text, legal
                )
                demand(same, 3, f"the preview or refusal of {text!r} {_LEAKS}")
            tried, names = [legal[0], move], self._game.players
            offered = [staging.offers(one, mover, tried, names, viewer.say) for one in (now, twin)]
            demand(offered[0] == offered[1], 3, f"the offer of a move to {who} {_LEAKS}")
            self._compare_reasons(twin, mover)
        with self._rules.blaming():
            mask_move = self._rules.setup.caller(hookspecs.mask_move)
            mask = None if seat == mover else mask_move(now.state, mover, move)
            alike = [
                m for m in others if m == move or (mask and mask == mask_move(twin.state, mover, m))
            ]
        for other in alike:
            pair = (now, event), (twin, Moved(mover, other))
            _compare_entries(viewer, pair, f"the feed entry of {move} for {who}")
        if move in others and self._rules.piles:
            check_cards_in_view(now, twin, event, viewer)

    def _compare_reasons(self, twin: Moment, seat: int) -> None:
        """Now and then, compare the reason that each twin gives against touching a part or two."""
        names, dice = self._game.players, Random(twin.version)
        if dice.random() < 0.75:
            return
        marks = re.findall(
            r'data-mark="((?:card|pile|meld|pawn):[^"&]+)"', self._game.picture(seat)
        )
        touched = sorted(dice.sample(marks, min(len(marks), dice.randint(1, 2))))
        say = self._rules.translator(None, names)
        reasons = {why_not(moment, seat, touched, names, say) for moment in (self._log.now, twin)}
        demand(len(reasons) == 1, 3, f"the reason against {' '.join(touched)} {_LEAKS}")

    def _answer(self, moment: Moment, seat: int, text: str, legal: Sequence[Move]) -> object:
        names = self._game.players
        try:
            event = meant_move(moment, names, seat, text, legal)
            return Viewer(seat, names).preview(moment, event).effects
        except IllegalMove as refusal:
            return refusal.code, str(refusal), refusal.params

    def _check_shuffles(self) -> None:
        start, self._shuffles_checked = self._shuffles_checked, self._game.version
        for version, event in enumerate(self._log.events(start), start):
            if not isinstance(event, Drawn):
                continue
            before = self._log.moment_at(version)
            if before.chance is None or before.chance.picks is not None:
                continue
            demand(self._imagines or self._secrets, 3, _UNDECLARED)
            for _ in range(4):
                values = list(event.values)
                one, other = (self._random.randrange(len(values)) for _ in range(2))
                values[one], values[other] = values[other], values[one]
                pair = (before, event), (before, Drawn(event.name, tuple(values)))
                viewer = Viewer(self._random.choice([None, self._watcher]), self._game.players)
                _compare_entries(viewer, pair, f"the feed entry of the {event.name}")

    def _twin(self, viewer: int | None) -> State | None:
        if self._secrets:
            return read_position(self._rules, self._reshuffled(viewer, self._secrets))[0]
        if not self._imagines:
            return None
        seat, real = self._watcher if viewer is None else viewer, self._log.now.state
        # Without a seat's history more cards differ, and with it `imagine` is checked too.
        recollection = self._recollection if viewer == self._watcher else None
        state = dealer(self._log, seat, recollection)(self._random)
        for memory in self._rules.memories:
            state = memory.set(state, memory.get(real))
        return state

    def _reshuffled(self, viewer: int | None, secrets: Mapping[str, str]) -> dict[str, Any]:
        """The position with the hidden values dealt again among the hidden places."""
        position = self._game.position()
        places: list[tuple[Any, Any]] = []

        def gather(holder: Any, key: Any) -> None:
            if isinstance(holder[key], list):
                for index in range(len(holder[key])):
                    gather(holder[key], index)
            elif holder[key] is not None:
                places.append((holder, key))

        for key, seen_by in secrets.items():
            if seen_by == "own":
                for seat in sorted(set(range(len(self._game.players))) - {viewer}):
                    gather(position[key], seat)
            else:
                gather(position, key)
        for kind in dict.fromkeys(type(holder[key]) for holder, key in places):
            alike = [(holder, key) for holder, key in places if type(holder[key]) is kind]
            values = self._random.sample([holder[key] for holder, key in alike], len(alike))
            for (holder, key), value in zip(alike, values, strict=True):
                holder[key] = value
        return position


def _compare_entries(
    viewer: Viewer, pair: Sequence[tuple[Moment, Moved | Drawn]], what: str
) -> None:
    """Check that two events give the same feed entry, if they show the same view and cards."""
    seen, entries = [], []
    for before, event in pair:
        after = step(before, event)
        if not after.to_move and isinstance(event, Drawn):
            return
        seen.append(viewer.shown(after))
        entry, motions = viewer.staged(before, event)
        if before.rules.is_card_game and (after.awaits_a_deal or after.outcome):
            # A round's score may count cards that lie face down, such as those of tricks.
            entry["effects"] = [one for one in entry["effects"] if one["type"] != "scores"]
        entries.append((entry, motions))
    if seen[0] == seen[1] and entries[0] != entries[1]:
        ours, theirs = (cards_in_sight(before, event, viewer) for before, event in pair)
        demand(ours != theirs, 3, f"{what} {_LEAKS}")


_INFER = "if the rules tell everybody something of a hand, give the step Holds or Lacks"
_LEAKS = "changes with something that it can't know"
_UNDECLARED = (
    "this game shuffles, so declare its piles, or say what is hidden, as in check_plugin(...,"
    " secrets={'hands': 'own', 'stock': 'none'})"
)
