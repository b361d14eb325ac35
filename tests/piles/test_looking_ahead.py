"""A rule that looks at a card which its seat can't see gets an error, and not the card."""

import pytest

import tablegame_rami
from playing import keezen, legal, rami
from plugins.making import variant
from tablegame import PluginError, Refusal, hookimpl
from tablegame._game import log_of

NO = Refusal("no", "no")


def vetoing(is_refused, extends="rami"):
    @hookimpl
    def validate_move(state, seat, move, steps):
        return NO if is_refused(state, seat, move, steps) else None

    return {"variants": ["house"], "plugins": [variant(extends=extends, hooks=[validate_move])]}


@pytest.mark.parametrize(
    "peek",
    [
        lambda state, seat, move, steps: state.after_move(seat, move).holds(seat, "JK"),
        lambda state, seat, move, steps: len(state.after_move(seat, move).legal_moves(seat)) > 1,
        lambda state, seat, move, steps: state.after_move(seat, move).stock[0].endswith("D"),
        lambda state, seat, move, steps: "JK" in state.after(steps).hand(seat),
        lambda state, seat, move, steps: state.stock[0] == "JK",
        lambda state, seat, move, steps: state.stock[-1] in {"JK"},
        lambda state, seat, move, steps: steps[0].card == "JK",
        lambda state, seat, move, steps: state.points(state.hand(1)) > 10,
    ],
)
@pytest.mark.parametrize(("also", "phase"), [([], "swap"), (["rami-51"], "draw")])
def test_a_veto_cannot_rest_on_a_hidden_card(peek, also, phase):
    table = vetoing(peek)
    table["variants"] += also
    with pytest.raises(
        PluginError, match=r"'house': validate_move.*a card that the seat can't see"
    ):
        legal(rami("7H 8H", phase=phase, **table))


def test_nor_can_it_when_a_line_that_was_read_before_is_replayed():
    table = vetoing(
        lambda state, seat, move, steps: len(state.stock) == 1 and state.stock == ("JK",)
    )
    rami("7H 8H", stock=["3D", "4D"], phase="swap", **table).apply("0 swap 7H discard")
    with pytest.raises(PluginError, match="a card that the seat can't see"):
        rami("7H 8H", stock=["3D"], phase="swap", **table).apply("0 swap 7H discard")


def test_looking_ahead_from_any_hook_shows_no_hidden_card():
    @hookimpl
    def add_moves(state, seat, listed):
        return [] if state.after_move(seat, listed[0]).holds(seat, "3D") else None

    game = rami("7H", phase="swap", variants=["house"], plugins=[variant(hooks=[add_moves])])
    with pytest.raises(PluginError, match="a card that the seat can't see"):
        legal(game)


def test_what_the_seat_can_foresee_is_open_to_a_rule():
    def empties_the_stock(state, seat, move, steps):
        after = state.after_move(seat, move)
        return not after.stock and after.hand_size(seat) == 1 and after.discard == ("5S",)

    assert legal(rami("7H", stock=["3D"], phase="swap", **vetoing(empties_the_stock))) == [
        "swap 7H discard"
    ]


def test_a_rule_may_foresee_going_out_but_not_what_the_others_then_pay():
    def goes_out(state, seat, move, steps):
        return not state.after_move(seat, move).hand(seat)

    def earns_little(state, seat, move, steps):
        return state.after_move(seat, move).totals[1] < 10

    assert legal(rami("7H 8H 9H", **vetoing(goes_out))) == ["pass"]
    with pytest.raises(PluginError, match="a card that the seat can't see"):
        legal(rami("7H 8H 9H", **vetoing(earns_little)))


def test_a_rule_may_look_at_the_board_after_the_last_card_of_a_deal():
    def reaches_a5(state, seat, move, steps):
        return "a5" in state.after_move(seat, move).pawns[0] and "a5" in state.after(steps).pawns[0]

    position = {"hands": [["2"], [], [], []], "deal": 2, "stock": [*"AAKKQQJJ34567899"]}
    assert legal(keezen("a3 b3|||", "", **position, **vetoing(reaches_a5, "keezen"))) == ["2 b3-b5"]


def test_steps_that_depend_on_a_hidden_card_are_left_out_of_the_preview():
    @hookimpl(wrapper=True)
    def resolve_move(seat):
        steps = yield
        if isinstance(steps, list) and getattr(steps[0], "card", "") == "JK":
            return [*steps, tablegame_rami.Scored(seat, 5, "lucky")]
        return steps

    table = {"variants": ["house"], "plugins": [variant(hooks=[resolve_move])], "phase": "swap"}
    lucky, unlucky = (rami("7H", stock=[top, "4D"], **table) for top in ("JK", "3D"))
    assert lucky.offers(0) == unlucky.offers(0)
    lucky.play(0, "swap 7H stock")
    assert lucky.view(1)["totals"] == [5, 0]


def test_a_look_ahead_leaves_nothing_behind_that_fails_the_check_of_a_real_state():
    game = rami("7H 8H", phase="swap", variants=["house"], plugins=[variant()])
    before, move = log_of(game).now, game.parse(0, "swap 7H discard")
    game.play(0, move)
    before.state.after_move(0, move)
    assert not before.rules.is_sound(log_of(game).now.state)
