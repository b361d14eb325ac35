"""Law 7: endings, scores and new kinds of move are steps, and all that is said follows them."""

import attrs
import pytest

import pig
import tablegame
import tablegame_keezen as kz
import tablegame_rami as rm
from playing import keezen, legal, rami
from plugins.making import altered_pig, new_with, variant
from tablegame import Memory, PluginError, Remembered, hookimpl
from tablegame.testing import LawBroken, check_plugin


def house(*hooks, extends="rami", also=(), **declared):
    rule = variant("house", extends, hooks=hooks, **declared)
    return {"variants": ["house", *also], "plugins": [rule]}


def following(*steps, **declared):
    @hookimpl
    def follow_move():
        return steps

    return house(follow_move, **declared)


def effects(game, kind):
    return [e for entry in game.feed(None) for e in entry["effects"] if e["type"] == kind]


def resumed(game, table):
    return tablegame.new(game.ruleset, position=game.position(), **table)


def test_a_released_variant_that_changes_a_number_gets_a_line_in_its_name():
    @hookimpl(wrapper=True)
    def score_round():
        return tuple(min(points, 10) for points in (yield))

    @hookimpl(wrapper=True)
    def carry_over():
        state = yield
        return state.replace(totals=(state.totals[0] + 5, state.totals[1]))

    game = rami("7H 8H 9H", **house(score_round, carry_over))
    game.play(0, "meld 7H 8H 9H")
    assert effects(game, "round_scored")[0]["lines"] == [
        [{"reason": "house", "points": 5, "text": "house"}],
        [
            {"reason": "cards", "points": 12, "text": "cards in hand"},
            {"reason": "house", "points": -2, "text": "house"},
        ],
    ]


def test_a_doubling_and_a_buy_back_are_lines_in_the_readers_language():
    table = {"variants": ["rachat", "rami-call"], "totals": [85, 28]}
    game = rami("2C 3C 4C 9C 9D 9H 9S", other="KS QS JS 10S AS", **table)
    game.play(0, "rami 2C 3C 4C / 9C 9D 9H 9S")
    (scored,) = [e for e in game.feed(0, language="fr")[0]["effects"] if "lines" in e]
    told = [(line["reason"], line["points"]) for line in scored["lines"][1]]
    assert told == [("cards", 41), ("doubled", 41), ("buyback", -25)]
    assert scored["lines"][1][0]["text"] == "cartes en main"


def test_a_round_that_a_released_variant_forces_to_end_is_told_in_its_name():
    @hookimpl(wrapper=True)
    def resolve_move():
        return [Stalled(0), *(yield)]

    @attrs.frozen
    class Stalled(rm.Step):
        def apply(self, state):
            return state.replace(idle=999)

    game = rami("7H", **house(resolve_move))
    game.play(0, "pass")
    assert "the round ends by a house rule, house" in game.narrate(0)[0]


def test_points_in_the_course_of_a_round_are_told_then_and_listed_at_its_end():
    game = rami("7H", idle=8, **following(rm.Scored(1, 3, "fine", "a fine")))
    game.play(0, "pass")
    assert game.narrate(0) == ["Seat 0 passes; for Seat 1, a fine: +3."]
    game.play(1, "swap 2C discard")
    game.play(1, "pass")
    lines = effects(game, "round_scored")[0]["lines"][1]
    assert sum(line["points"] for line in lines) == game.position()["totals"][1] == 9 + 15


@pytest.mark.parametrize(
    ("start", "move", "step"),
    [
        (lambda table: rami("7H", **table), "pass", rm.GameEnded(0, "bell", "the bell rings")),
        (
            lambda table: keezen("a1|||", "2", **table),
            "2 a1-a3",
            kz.GameEnded("bell", "the bell rings"),
        ),
    ],
    ids=["rami", "keezen"],
)
def test_a_game_ends_by_a_step_and_its_position_says_so(start, move, step):
    table = following(step, extends="rami" if move == "pass" else "keezen")
    game = start(table)
    game.play(0, move)
    assert [effect["reason"] for effect in effects(game, "game_ends")] == ["bell"]
    assert "the bell rings" in game.narrate(0)[0]
    assert resumed(game, table).outcome == game.outcome is not None


def test_keezen_is_over_when_a_variant_says():
    @hookimpl
    def match_over(state):
        return any(map(state.at_home, range(state.setup.players)))

    game = keezen("d15|||", "2", **(table := house(match_over, extends="keezen")))
    game.play(0, "2 d15-ah2")
    assert game.outcome.winners == resumed(game, table).outcome.winners == (0, 2)


def test_a_seat_that_leaves_rami_in_its_turn_gets_no_more():
    hands = [["7H"], ["2C"], ["3C"]]
    game = rami("", hands=hands, **following(rm.Left(0), memory=[rm.OUT]))
    game.play(0, "pass")
    assert (game.to_move, game.view(0)["hand_sizes"]) == ((1,), [0, 1, 1])
    assert game.narrate(1) == ["Seat 0 passes; Seat 0 is out."]


def test_leaving_without_its_memory_is_refused_with_the_remedy():
    game = rami("7H", **following(rm.Left(0)))
    with pytest.raises(PluginError, match=r"'house'.*memory=\[rami.OUT\]"):
        game.play(0, "pass")


@pytest.mark.parametrize(
    ("lasts", "after"), [("turn", [1, 0, 0]), ("round", [1, 1, 0]), ("game", [1] * 3)]
)
def test_a_memory_lasts_a_turn_a_round_or_the_game(lasts, after):
    seen = Memory("seen", int, 0, shown="all", lasts=lasts)

    @hookimpl
    def follow_move(move):
        return [Remembered(seen, 1)] if str(move) == "swap 7H discard" else None

    game = rami("7H", phase="swap", idle=8, **house(follow_move, memory=[seen]))
    found = []
    for moves in ["swap 7H discard"], ["pass"], ["swap 2C discard", "pass"]:
        for move in moves:
            game.play(game.to_move[0], move)
        found.append(game.view(0)["seen"])
    assert found == after


def test_a_memory_cannot_last_a_period_that_its_game_lacks():
    with pytest.raises(PluginError, match="no memory lasts a 'trick'"):
        new_with(variant(memory=[Memory("seen", int, 0, lasts="trick")]))


@pytest.mark.parametrize("name", ["rami", "keezen"])
def test_the_kit_fails_a_phase_in_which_nothing_is_due(name):
    @hookimpl(wrapper=True)
    def apply_move():
        return (yield).replace(phase="limbo")

    with pytest.raises(LawBroken, match="nobody is to move and no chance is due"):
        check_plugin(variant(extends=name, hooks=[apply_move]), games=1, together_with=[])


def test_a_variants_walk_is_touched_by_its_pawn_and_its_square():
    @attrs.frozen
    class Hop(kz.Move):
        origin: str

    @hookimpl
    def add_moves(state):
        return [Hop("7", square) for square in state.pawns[0]]

    @hookimpl(wrapper=True)
    def resolve_move(move):
        steps = yield
        hop = isinstance(move, Hop) and kz.Walked(0, move.origin, (f"c{move.origin[1:]}",))
        return [steps[0], hop, steps[1]] if hop else steps

    game = keezen("a1 a3|||", "7", **house(add_moves, resolve_move, extends="keezen"))
    assert [offer["marks"] for offer in game.offers(0)[-2:]] == [
        ["card:7", "pawn:a1", "square:c1"],
        ["card:7", "pawn:a3", "square:c3"],
    ]


def test_a_variants_rami_move_is_labelled_and_marked_by_its_steps():
    @attrs.frozen
    class Dump(rm.Move):
        card: str

    @hookimpl
    def add_moves():
        return [Dump("7H")]

    @hookimpl
    def resolve_move(seat, move):
        steps = [rm.Gave(seat, "7H", "discard"), rm.TurnEnded(seat)]
        return steps if isinstance(move, Dump) else None

    game = rami("7H 8H", **house(add_moves, resolve_move))
    offer = game.offers(0)[-1]
    assert (offer["label"], offer["marks"]) == ("Dump! Discard 7♥", ["card:7H", "pile:discard"])
    assert legal(game) == ["dump 7H", "pass"]


def test_a_new_game_is_told_in_plain_words():
    @attrs.frozen
    class Play(tablegame.Move):
        card: str

    @hookimpl
    def list_moves():
        return [Play("2C"), pig.Roll()]

    hog = altered_pig(list_moves, without=["describe_change"])
    game = tablegame.new("hog", plugins=[hog], seed=1)
    game.play(0, "play 2C")
    game.play(1, "roll")
    assert game.narrate(0) == ["Seat 0 plays 2C.", "Seat 1 chooses “roll”.", "The die is rolled."]


def test_a_void_round_is_dealt_again_and_not_counted():
    step = rm.RoundEnded(0, "misdeal", "the deal is thrown in", void=True)
    game = rami("7H", dealer=1, options={"rounds": 1}, **following(step, also=["rami-rounds"]))
    game.play(0, "pass")
    assert game.narrate(None)[0] == "Seat 0 passes; the deal is thrown in."
    assert [game.view(0)[key] for key in ("round", "dealer", "totals")] == [1, 1, [0, 0]]
    assert game.view(0)["hand_sizes"] == [7, 7]


@pytest.mark.parametrize(("hand", "move"), [("7H", "pass"), ("7H 8H 9H", "meld 7H 8H 9H")])
def test_a_seat_sits_out_the_rest_of_a_round_with_or_without_cards(hand, move):
    done = Memory.per_seat("done", bool, False, shown="all", lasts="round")

    @hookimpl
    def seats_in(state):
        return [seat for seat, is_done in enumerate(done.get(state)) if not is_done]

    @hookimpl
    def follow_move(seat):
        return [Remembered(done, True, 0)] if seat == 0 else [rm.RoundEnded(seat, "enough")]

    table = house(seats_in, follow_move, memory=[done])
    game = rami("", hands=[hand.split(), ["2C"], ["3C"]], **table)
    game.play(0, move)
    assert resumed(game, table).to_move == game.to_move == (1,)
    game.play(1, "swap 2C discard")
    assert [game.view(0)[key] for key in ("dealer", "totals")] == [0, [0, 5, 3]]
