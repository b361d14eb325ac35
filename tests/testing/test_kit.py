"""The kit passes the bundled plugins, and catches those that are wrong on purpose."""

import itertools
import random
import tempfile
from functools import partial

import attrs
import pytest

import pig
import tablegame
from playing import VARIANTS, ones_and_pairs
from plugins.making import altered_pig, variant
from tablegame import Chance, Refusal, hookimpl
from tablegame.testing import LawBroken, check_case, check_plugin
from tablegame.testing._plugins import counts_to_try
from tablegame.testing._trial import Trial


@pytest.fixture(autouse=True)
def records_of_failures_go_here(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def caught(plugin, **how):
    with pytest.raises(LawBroken) as failure:
        check_plugin(plugin, **{"together_with": []} | how)
    return failure.value


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.slow
def test_a_bundled_game_keeps_the_laws_alone_and_with_its_variants(name):
    check_plugin(name, games=1, together_with=VARIANTS[name])


def test_a_view_that_leaks_a_hand_is_caught():
    @hookimpl(wrapper=True)
    def view(state):
        return (yield) | {"peek": state.hand(1)}

    leaky = variant(hooks=[view])
    failure = caught(leaky, seed=11)
    assert (failure.law, failure.seed) == (3, 11)
    assert "law 3 (Secrets stay): 'peek' in the view" in str(failure)
    assert tablegame.from_text(failure.record, plugins=[leaky]).variants == ("house",)


def test_a_refusal_that_leaks_the_stock_is_caught():
    @hookimpl
    def validate_move(state, move):
        if str(move).endswith("discard"):
            return Refusal("no", f"take {state.stock[0]} instead")
        return None

    assert caught(variant(hooks=[validate_move])).law == 3


def test_a_feed_that_leaks_a_gift_is_caught():
    @hookimpl
    def describe_move(move):
        return [{"type": "gossip", "move": str(move)}]

    assert caught(variant(extends="keezen", hooks=[describe_move])).law == 3


def test_a_feed_that_leaks_the_shuffle_is_caught():
    @hookimpl
    def describe_change(event):
        return [{"type": "gossip", "event": str(event)}] if str(event).startswith("*") else None

    assert caught(variant(hooks=[describe_change])).law == 3


def test_a_new_card_game_is_checked_by_the_secrets_that_it_declares():
    @attrs.frozen
    class State(pig.State):
        hands: tuple[int, ...] = ()

    @hookimpl
    def start(setup):
        return State(setup, (0,) * setup.players)

    @hookimpl
    def next_chance(state):
        return pig.next_chance(state) if state.hands else Chance.shuffle("deal", range(20))

    @hookimpl
    def to_move(state):
        return pig.to_move(state) if state.hands else ()

    @hookimpl
    def apply_chance(state, event):
        if state.hands:
            return pig.apply_chance(state, event)
        return state.replace(hands=event.values[: state.setup.players])

    @hookimpl
    def view(state):
        return {"hands": state.hands}

    hooks = start, next_chance, to_move, apply_chance
    sound = altered_pig(*hooks, without=["describe_change"], state=State)
    check_plugin(sound, games=1, secrets={"hands": "own"})
    assert "say what is hidden" in str(caught(sound))
    leaky = altered_pig(*hooks, view, without=["describe_change", "draw_text"], state=State)
    assert "'hands' in the view" in str(caught(leaky, secrets={"hands": "own"}))


@pytest.mark.parametrize("source", [random, random.Random(1), random.SystemRandom()])
def test_a_hook_that_calls_random_is_caught(source):
    @hookimpl
    def apply_chance(state):
        return pig.apply_chance(state, tablegame.Drawn("die", (source.randint(1, 6),)))

    assert caught(altered_pig(apply_chance)).law == 1


def test_a_hook_that_mutates_the_state_is_caught():
    @attrs.frozen
    class State(pig.State):
        history: list[str] = attrs.Factory(list)

    @hookimpl
    def start(setup):
        return State(setup, (0,) * setup.players)

    @hookimpl
    def apply_move(state, move):
        state.history.append(str(move))
        return pig.apply_move(state, move)

    failure = caught(altered_pig(start, apply_move, state=State))
    assert (failure.law, "in place" in str(failure)) == (1, True)


def test_a_move_that_is_listed_and_then_refused_is_caught():
    @hookimpl
    def apply_move(state, move):
        if move == pig.Hold():
            raise tablegame.IllegalMove("no", "not after all")
        return pig.apply_move(state, move)

    assert "hold is listed, but fails" in str(caught(altered_pig(apply_move)))
    assert "hold is listed, and then refused" in str(caught(altered_pig(trusted=True)))


def test_a_validator_that_changes_its_mind_is_caught():
    moods = itertools.cycle([None, None, Refusal("no", "no")])

    @hookimpl
    def validate_move():
        return next(moods)

    assert caught(altered_pig(validate_move)).law in (1, 2)


def test_a_dead_end_is_caught():
    @hookimpl
    def validate_move(state):
        return Refusal("no", "no") if state.at_stake > 10 else None

    failure = caught(altered_pig(validate_move))
    assert (failure.law, "dead end" in str(failure)) == (2, True)


def test_a_game_that_never_ends_is_caught():
    @hookimpl
    def match_over():
        return False

    assert "never ends" in str(caught(variant(hooks=[match_over]), most_moves=2000))


@pytest.mark.slow
def test_a_fault_that_shows_only_in_company_is_caught():
    @hookimpl(wrapper=True)
    def view(state):
        return (yield) | {"jokers": [hand.count("JK") for hand in state.hands]}

    counts_jokers = variant(extends="keezen", hooks=[view])
    check_plugin(counts_jokers, games=1, players=4, together_with=[])
    failure = caught(counts_jokers, games=1, players=4, together_with=None)
    assert "keezen + dog + house" in str(failure)


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ({"legal": ["roll"]}, "the legal moves"),
        ({"refused": ["hold"]}, "'hold' was accepted"),
        ({"refused": {"jump": "roll_first"}}, "the code for 'jump'"),
        (
            {"play": ["hold"], "then": {"banked": [4, 0]}},
            r"banked: expected \[4, 0\], found \[5, 0\]",
        ),
        ({"outcome": {"winners": [0]}}, "whether the game is over"),
    ],
)
def test_a_case_that_is_wrong_fails(claim, words):
    with pytest.raises(AssertionError, match=words):
        check_case("pig", {"banked": [0, 0], "at_stake": 5}, plugins=[pig], **claim)


@pytest.mark.slow
@pytest.mark.parametrize(
    "table", [*ones_and_pairs("rami"), *ones_and_pairs("keezen")], ids="+".join
)
def test_every_variant_and_allowed_pair_keeps_the_laws(table):
    """`check_plugin` would play a variant alone again for each of its pairs."""
    start = partial(tablegame.new, table[0], variants=table[1:], seed=0)
    for players in counts_to_try(start(), quick=False):
        try:
            game = start(players=players)
        except tablegame.SetupError as error:
            assert players == 8 and "too small to deal" in str(error)
        else:
            Trial(game, seed=0, secrets=None, most_moves=50_000).run()


@pytest.mark.slow
def test_variants_that_are_named_need_not_go_together_but_each_must_go_with_the_plugin():
    table = {"games": 1, "players": 2, "options": {"limit": 1}}
    check_plugin("rami-bonus", together_with=["rachat", "rami-elimination"], **table)
    with pytest.raises(tablegame.SetupError, match="conflicts"):
        check_plugin("rachat", together_with=["rami-elimination"], **table)
