"""The kit fails a variant that gets round the piles."""

import tempfile

import attrs
import pytest

import tablegame_keezen as kz
import tablegame_rami as rami
from piles.house import with_move
from plugins.making import variant
from tablegame import Memory, Refusal, Remembered, Shown, Step, hookimpl
from tablegame._play.tracing import Tracer
from tablegame.testing import LawBroken, check_plugin

POCKET = Memory.per_seat("pocket", str, "", shown="own", lasts="round")
PEEK = Memory("peek", str, "", shown="all")


@pytest.fixture(autouse=True)
def records_of_failures_go_here(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


@attrs.frozen
class Bury(rami.Move):
    card: str

    def __str__(self):
        return f"bury {self.card}-under"


@attrs.frozen
class Slip(kz.Move):
    pass


@attrs.frozen
class Pocketed(Step):
    seat: int
    card: str

    def apply(self, state):
        return Remembered(POCKET, self.card, self.seat).apply(
            state.exchanged(self.seat, (self.card,))
        )


def burying(step, *hooks, **declared):
    def moves(state, seat):
        return [*map(Bury, state.hand(seat))] if state.hand_size(seat) > 5 else None

    def steps(state, seat, move):
        return [step(seat, move.card), rami.TurnEnded(seat)]

    return with_move(moves, steps, *hooks, **declared)["plugins"][0]


def under(seat, card):
    return rami.Gave(seat, card, "under")


def looks(seat, card):
    return Shown(rami.HANDS[1 - seat], to=seat)


def flashes(seat, card):
    return Shown(rami.HANDS[seat], [card], to=1 - seat)


def slipping(*hooks):
    def moves(state, seat):
        return [*map(Slip, dict.fromkeys(state.hands[seat]))]

    def steps(state, seat, move):
        return [kz.Gave(seat, move.card)]

    return with_move(moves, steps, *hooks, extends="keezen", phase="give")["plugins"][0]


@hookimpl(specname="mask_move")
def masks_whole_words(move):
    return (
        " ".join("?" if word == move.card else word for word in str(move).split())
        if isinstance(move, Bury)
        else None
    )


@hookimpl(specname="view", wrapper=True)
def shows_the_last_move_in_full(state):
    view = yield
    return view | {"last": state.last and {"seat": state.last[0], "move": str(state.last[1])}}


@hookimpl(specname="resolve_move", wrapper=True)
def drops_captures():
    steps = yield
    return (
        [s for s in steps if not isinstance(s, kz.Captured)] if isinstance(steps, list) else steps
    )


@hookimpl(specname="validate_move")
def reads_the_stock(state, seat, move):
    is_lucky = isinstance(move, rami.Swap) and state.after_move(seat, move).holds(seat, "JK")
    return Refusal("no", "no") if is_lucky else None


@hookimpl(specname="follow_move")
def remembers_the_top(state):
    return [Remembered(PEEK, "".join(state.stock[:1]))]


@hookimpl(specname="imagine", wrapper=True)
def wipes_the_hands():
    deal = yield
    return lambda random: rami.HANDS[0].set(deal(random), [])


@hookimpl(specname="rate_state")
def crashes_a_search():
    raise KeyError("pocket")


@pytest.mark.parametrize(
    ("plugin", "law", "words"),
    [
        (slipping(shows_the_last_move_in_full), 3, "'last' in the view"),
        (burying(under, masks_whole_words), 3, "the feed tells bury .* from bury"),
        (burying(flashes, masks_whole_words), 3, "the feed tells bury .* from bury"),
        (burying(Pocketed, memory=[POCKET]), 6, "goes to no pile; keep it in a Pile"),
        (burying(lambda seat, card: rami.Gave(seat, card, "side")), 2, "there is no pile 'side'"),
        (variant(extends="keezen", hooks=[drops_captures]), "[23]", "two pawns on"),
        (variant(hooks=[reads_the_stock]), 3, "a card that the seat can't see"),
        (variant(hooks=[remembers_the_top], memory=[PEEK]), 3, "'peek' in a view has a card"),
        (variant(hooks=[wipes_the_hands]), "[36]", "in an imagined state|in the view"),
        (variant(hooks=[crashes_a_search]), 3, "`search` fails"),
    ],
)
def test_the_kit_fails_it(plugin, law, words):
    with pytest.raises(LawBroken, match=f"law {law}.*({words})"):
        check_plugin(plugin, together_with=[])


def test_the_kit_does_not_rely_on_the_engine_to_say_which_cards_are_secret(monkeypatch):
    monkeypatch.setattr(Tracer, "cards_moved", lambda *_: ([], [], []))
    plugin = burying(flashes)
    with pytest.raises(LawBroken, match=r"law 3 \(Secrets stay\): the feed tells \w+ .* from"):
        check_plugin(plugin, together_with=[])


@pytest.mark.parametrize("plugin", [slipping(), *map(burying, (under, looks, flashes))])
def test_the_same_rules_pass_when_the_engine_is_left_to_hide_the_cards(plugin):
    is_rami = plugin.plugin.extends == "rami"
    table = {"players": 2, "options": {"limit": 20}} if is_rami else {"players": 4}
    check_plugin(plugin, games=1, together_with=[], **table)
