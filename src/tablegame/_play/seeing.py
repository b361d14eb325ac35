"""Steps as one viewer sees them: their effects, marks and motions, with no hidden card."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import attrs

from tablegame._data.lazy import lazy
from tablegame._model.piles import OUT_OF_PLAY, pack_order
from tablegame._model.state import State
from tablegame._model.steps import Step, Taken
from tablegame._model.unseen import UNSEEN, Peeked
from tablegame._play.card_steps import CardStep, Shown, Transfer
from tablegame._play.comparing import Changed
from tablegame._play.masking import CardSteps, cards_named, doubtful, masked
from tablegame._play.sealing import sealed
from tablegame._play.trails import card_steps_of, parts_of

_MOST_KEPT = 8192  # for each viewer


class SeenStep:
    """One step for one viewer."""

    is_found = False
    """Whether it was found by comparing two states."""

    is_kept = False
    """Whether it is kept for all games. `worded` is then room for its effects in each language."""

    def __init__(self, taken: Taken, viewer: int | None) -> None:
        self.taken = taken
        self.viewer = viewer
        self.worded: dict[str | None, Any] = {}

    @lazy
    def step(self) -> Step:
        """The step, with `None` for each card that it moves out of the viewer's sight."""
        step = self.taken.step
        if isinstance(step, Transfer | Shown):
            (step,) = step.in_full(self.taken.before)
            is_seen = step.is_seen_by(self.viewer)
            cards = [card if is_seen and card is not UNSEEN else None for card in step.cards]
            return attrs.evolve(step, cards=cards)
        pack = self.taken.before.setup.table(pack_order)
        for card in cards_named(step):
            if card is UNSEEN or card in pack:
                hidden = doubtful(self.taken.before.setup, step, *self._hidden_and_seen())
                return masked(step, hidden, None) if hidden or _has_unseen(step) else step
        return step

    @lazy
    def tellers(self) -> list[tuple["SeenStep", Sequence[Mapping[str, Any]]]]:
        """This step with its effects, or else the parts that tell it with theirs."""
        if (effects := self._answer("tell")) is not None:
            return [(self, effects)]
        return [teller for part in self._parts for teller in part.tellers]

    @lazy
    def marks(self) -> Sequence[str]:
        """What its player touches."""
        if (marks := self._answer("marks")) is not None:
            return marks
        return [mark for part in self._parts for mark in part.marks]

    @lazy
    def motions(self) -> Sequence[Mapping[str, Any]]:
        """What moves in the picture."""
        if (motions := self._answer("motions")) is not None:
            return motions
        return [motion for part in self._parts for motion in part.motions]

    @lazy
    def card_steps(self) -> CardSteps:
        """What it moves and shows."""
        return [
            (one, one is not leaf.step)
            for leaf in self.leaves
            for one in (card_steps_of(leaf) if isinstance(leaf.step, Changed) else [leaf.step])
            if isinstance(one, Transfer | Shown)
        ]

    def _answer(self, method: str) -> Sequence[Any] | None:
        if getattr(type(self.taken.step), method) is getattr(Step, method):
            return None
        try:
            answer: Sequence[Any] | None = getattr(self.step, method)(self.state, self.viewer)
        except Peeked:
            if self.taken.is_applied:
                raise
            return ()
        return answer

    @lazy
    def state(self) -> State:
        """The state after the step, as the viewer sees it."""
        return sealed(self.taken.after, self.viewer)

    @lazy
    def leaves(self) -> list[Taken]:
        """The card steps and direct changes that it is made of."""
        if isinstance(self.taken.step, CardStep | Changed):
            return [self.taken]
        return [leaf for part in self._parts for leaf in part.leaves]

    @lazy
    def _parts(self) -> list["SeenStep"]:
        try:
            is_changed = type(self.taken.step) is Changed
            trail = self._found() if is_changed else parts_of(self.taken)
        except Peeked:
            return []
        parts = [SeenStep(taken, self.viewer) for taken in trail]
        for part in parts if is_changed or self.is_found else ():
            part.is_found = True
        return parts

    def _found(self) -> list[Taken]:
        step, before, after, _ = self.taken
        assert isinstance(step, Changed)
        moved = step.transfers(before, after)
        if step.by_a_shuffle:
            moved = [one for one in moved if one.target is not OUT_OF_PLAY]
        return [Taken(one, before, after, False) for one in before.steps_to(after, moved)]

    def _hidden_and_seen(self) -> tuple[set[Any], set[Any]]:
        """The cards that the step moves or shows out of the viewer's sight, and in it."""
        hidden, seen = set[Any](), set[Any]()
        for leaf in self.leaves:
            for step in _or_none_if_unseen(leaf):
                cards = [card for card in getattr(step, "cards", ()) if card is not UNSEEN]
                (seen if step.is_seen_by(self.viewer) else hidden).update(cards)
        return hidden, seen


def _has_unseen(step: Step) -> bool:
    return any(card is UNSEEN for card in cards_named(step))


def _or_none_if_unseen(leaf: Taken) -> Sequence[CardStep]:
    try:
        return card_steps_of(leaf)
    except Peeked:
        return ()


class Sight:
    """Gives steps as a viewer sees them. It keeps those that look the same in every state."""

    def __init__(
        self,
        constant: Collection[type] = (),
        public: Collection[type] = (),
        any_state: Callable[[], State | None] = lambda: None,
    ) -> None:
        self.constant, self.public = frozenset(constant), frozenset(public)
        self._any_state = any_state
        self._kept: dict[int | None, _Kept] = {}

    def see(self, trail: Iterable[Taken], viewer: int | None) -> list[SeenStep]:
        """Each step of a trail."""
        kept = self.kept(viewer)
        return [
            kept.seen(taken.step) if type(taken.step) in self.constant else SeenStep(taken, viewer)
            for taken in trail
        ]

    def kept(self, viewer: int | None) -> "_Kept":
        """The constant steps that one viewer has seen."""
        if (kept := self._kept.get(viewer)) is None:
            kept = self._kept[viewer] = _Kept(self._any_state(), viewer, self.public)
        return kept


class _Kept:
    def __init__(self, any_state: Any, viewer: int | None, public: Collection[type]) -> None:
        self._any_state, self._viewer, self._public = any_state, viewer, public
        self.sealed = any_state and sealed(any_state, viewer)
        self._by_value: dict[Step, SeenStep] = {}
        self._by_id: dict[int, tuple[SeenStep, Step]] = {}
        """Quicker, for the steps that an accelerator shares. Each is kept alive beside its `id`."""

    def seen(self, step: Step) -> SeenStep:
        if (known := self._by_id.get(id(step))) is not None:
            return known[0]
        if len(self._by_id) >= _MOST_KEPT:
            self._by_id.clear()
            if len(self._by_value) >= _MOST_KEPT:
                self._by_value.clear()
        try:
            seen = self._by_value.get(step) or self._by_value.setdefault(step, self._new(step))
        except Peeked:  # it has an unseen card, which has no hash
            seen = self._new(step)
        self._by_id[id(step)] = seen, step
        return seen

    def _new(self, step: Step) -> SeenStep:
        seen = SeenStep(Taken(step, self._any_state, self._any_state, False), self._viewer)
        seen.is_kept, seen.state = True, self.sealed
        if type(step) in self._public:
            seen.step = step
        return seen
