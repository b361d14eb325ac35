"""Dog, Tock and the house rules, where the worked cases and the slow generator don't reach."""

from collections import Counter
from types import SimpleNamespace

import pytest

import tablegame
import tablegame_keezen
from playing import keezen, legal, play_on, played, refusal
from tablegame import SetupError, Variant, hookimpl


def deals(game):
    return [e for entry in game.feed(0) for e in entry["effects"] if e["type"] == "deal"]


def test_dog_has_110_cards_and_five_deals_that_pass_left():
    game = played("keezen", 130, variants=["dog"], options={"first_dealer": 2})
    assert Counter(Counter(game.events[0].values).values()) == {8: 13, 6: 1}
    told = deals(game)[:6]
    assert [len(deal["hand"]) for deal in told] == [6, 5, 4, 3, 2, 6]
    assert [deal["dealer"] for deal in told] == [2, 3, 0, 1, 2, 3]
    assert told[3]["text"] == "deal 4 of 5"
    assert keezen("|||", "2", variants=["dog"]).position()["deal"] == 5


def test_the_deal_passes_once_at_a_new_shuffle():
    game = played("keezen", 90, variants=["keezen-passing-dealer"], options={"first_dealer": 0})
    assert [deal["dealer"] for deal in deals(game)[:5]] == [0, 1, 2, 3, 0]


@pytest.mark.parametrize("players", [4, 8])
def test_a_head_start_is_a_guard_in_a_new_game_only(players):
    game = tablegame.new("keezen", players=players, variants=["keezen-head-start"])
    assert game.view(0)["pawns"] == [[f"{colour}0*"] for colour in "abcdefgh"[:players]]
    assert keezen("|||", "2", variants=["keezen-head-start"]).view(0)["pawns"] == [[]] * 4


@pytest.mark.parametrize(
    "variants",
    [
        *(["dog", f"keezen-{n}"] for n in ("jokers", "tournament", "bounce", "king-enters")),
        *(["dog", other] for other in ("tock", "keezen-passing-dealer")),
        *(["tock", f"keezen-{n}"] for n in ("tournament", "discard-one")),
        ["keezen-king-enters", "keezen-tournament"],
    ],
)
def test_a_conflict_is_refused(variants):
    with pytest.raises(SetupError, match=f"(?=.*{variants[0]})(?=.*{variants[1]})"):
        tablegame.new("keezen", variants=variants)


def test_dog_takes_no_packs():
    with pytest.raises(SetupError, match="packs"):
        tablegame.new("keezen", variants=["dog"], options={"packs": 2})


def test_a_preview_has_every_square_and_every_capture_of_a_sweep():
    game = keezen("d14 a5|d15 a6||", "7", variants=["dog"])
    effects = game.preview(0, "7 d14-ah2 a5-a8")[1:]
    assert [effect.get("path") or effect["square"] for effect in effects] in (
        [["d15", "a0", "ah1", "ah2"], "d15", ["a6", "a7", "a8"], "a6"],
        [["a6", "a7", "a8"], "a6", ["d15", "a0", "ah1", "ah2"], "d15"],
    )


def test_a_preview_follows_a_bounce_there_and_back():
    game = keezen("a14|b0*||", "5", variants=["keezen-bounce"])
    assert game.preview(0, "5 a14-a11")[1]["path"] == ["a15", "a14", "a13", "a12", "a11"]


def test_a_discard_is_told_and_takes_the_place_of_the_fold():
    game = keezen("|||", "9 9 Q", variants=["tock"])
    assert legal(game) == ["discard 9", "discard Q"]
    assert "discard" in str(refusal(game, "fold"))
    game.play(0, "discard 9")
    assert game.feed(1)[0]["effects"] == [{"type": "discard", "seat": 0, "card": "9"}]


@pytest.mark.parametrize(
    ("victim", "code"), [("a3 a8|||", "own_pawn"), ("a3||a8|", "partners_pawn")]
)
def test_a_spared_pawn_is_named(victim, code):
    table = {"variants": ["keezen-no-self-capture"], "options": {"partners": True}}
    error = refusal(keezen(victim, "5 2", **table), "5 a3-a8")
    assert (error.code, error.params["square"]) == (code, "a8")


@pytest.mark.parametrize("cousin", ["dog", "tock"])
def test_a_cousins_records_open_in_both_formats(cousin):
    game = play_on(tablegame.new("keezen", variants=[cousin], seed=2), 400)
    for again in (tablegame.from_bytes(game.to_bytes()), tablegame.from_text(game.to_text())):
        assert (again.events, again.position()) == (game.events, game.position())


def house(*hooks):
    rule = SimpleNamespace(plugin=Variant("house", extends="keezen"))
    vars(rule).update({hook.__name__: hook for hook in hooks})
    return {"variants": ["house"], "plugins": [rule]}


def test_a_jack_may_be_made_to_swap_any_two_colours():
    @hookimpl
    def card_actions(card):
        return [tablegame_keezen.Swaps(any_colour=True)] if card == "J" else None

    game = keezen("a3|b0* b3 b4|c3 ch1|", "J", **house(card_actions))
    pairs = ["a3 b3", "a3 b4", "a3 c3", "b3 c3", "b4 c3"]
    assert legal(game) == [f"J swap {pair}" for pair in pairs]
    assert refusal(game, "J swap b3 b4").code == "same_colour"
    game.play(0, "J swap c3 b4")
    assert game.position()["pawns"][1:3] == [["b0*", "b3", "c3"], ["b4", "ch1"]]


def test_a_path_that_jumps_is_not_told_as_a_walk():
    @hookimpl(wrapper=True)
    def pawn_paths():
        return [(*path, "b8") if path[-1] == "a8" else path for path in (yield)]

    game = keezen("a3|||", "5", **house(pawn_paths))
    game.play(0, "5 a3-b8")
    assert game.narrate(0) == ["Seat 0 plays a 5 and makes a pawn jump to another square."]


def test_a_step_that_cannot_be_taken_names_the_variant():
    @hookimpl(wrapper=True)
    def resolve_move():
        return [*(yield), tablegame_keezen.Captured(1, "b3", by=0)]

    with pytest.raises(tablegame.PluginError, match=r"'house'.*colour 1 has no pawn on b3"):
        keezen("|||", "5", **house(resolve_move)).play(0, "fold")


def test_a_bounce_out_of_the_home_is_told_as_one():
    game = keezen("d14 ah2|||", "5", variants=["keezen-bounce"])
    game.play(0, "5 d14-d13")
    assert game.narrate(0) == ["Seat 0 plays a 5 and bounces a pawn back, in 5 steps."]
