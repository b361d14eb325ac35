"""The feed tells what happened under any variant, and the kit catches effects that don't."""

import tempfile

import attrs
import pytest

import tablegame
import tablegame_keezen as kz
import tablegame_rami
from playing import keezen, legal, rami, refusal
from plugins.making import variant
from tablegame import Chance, Phrase, PluginError, Refusal, hookimpl
from tablegame.testing import LawBroken, check_plugin


@pytest.fixture(autouse=True)
def records_of_failures_go_here(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def under(*hooks, extends="rami"):
    return {"variants": ["house"], "plugins": [variant(extends=extends, hooks=hooks)]}


def types(effects):
    return [effect["type"] for effect in effects]


def test_the_feed_names_the_card_that_a_variant_drew_and_not_the_top_one():
    @hookimpl
    def apply_move(state, seat, move):
        if not (isinstance(move, tablegame_rami.Swap) and move.pile == "stock"):
            return None
        state = state.exchanged(seat, move.cards, state.stock[-1:])
        return state.replace(stock=state.stock[:-1], phase="deposit", progress=True)

    game = rami("7H 8H", stock=["3D", "4D", "QS"], phase="swap", **under(apply_move))
    game.play(0, "swap 7H stock")
    assert game.feed(0)[0]["effects"][1] == {
        "type": "draw",
        "seat": 0,
        "card": "QS",
        "text": "draws QS",
    }
    assert "3D" not in repr([game.feed(seat) for seat in (0, 1, None)])
    check_plugin(variant(hooks=[apply_move]), games=1, together_with=[], options={"limit": 30})


def test_a_three_leg_seven_that_a_variant_lists_shows_each_path_and_capture():
    legs = kz.Leg("a1", "a3"), kz.Leg("a5", "a7"), kz.Leg("a9", "a12")

    @hookimpl(wrapper=True)
    def list_moves(seat):
        usual = yield
        return [*usual, kz.Walk("7", legs)] if seat == 0 else usual

    game = keezen("a1 a5 a9|a7||", "7 2", **under(list_moves, extends="keezen"))
    preview = game.preview(0, "7 a1-a3 a5-a7 a9-a12")
    assert types(preview) == ["card", "walk", "walk", "capture", "walk"]
    assert preview[4]["path"] == ["a10", "a11", "a12"]
    game.play(0, "7 a1-a3 a5-a7 a9-a12")
    assert game.feed(None)[0]["effects"] == preview
    assert game.position()["pawns"][:2] == [["a3", "a7", "a12"], []]


def test_pawns_that_a_variant_moves_without_saying_are_in_the_feed():
    @hookimpl(wrapper=True)
    def apply_move():
        return (yield).with_pawns(1, []).with_pawns(2, ["c5"]).with_pawns(3, ["d0*"])

    game = keezen("a1|b1|c1|", "2 3", **under(apply_move, extends="keezen"))
    game.play(0, "2 a1-a3")
    effects = game.feed(None)[0]["effects"][2:]
    assert [(e["type"], e["colour"], e.get("square") or e["path"]) for e in effects] == [
        *(("capture", 1, "b1"), ("walk", 2, ["c5"]), ("enter", 3, ["d0"]))
    ]


@pytest.mark.parametrize("name", ["rami", "keezen"])
def test_a_variants_own_chance_is_not_told_as_a_deal_or_a_lot(name):
    tossed = tablegame.Memory("tossed", int, 0)

    @hookimpl(wrapper=True)
    def to_move(state):
        seats = yield
        return seats if tossed.get(state) == 2 else ()

    @hookimpl
    def next_chance(state):
        due = tossed.get(state) == 0 or state.phase in ("swap", "give")
        return Chance.pick("coin", ["heads", "tails"]) if due else None

    @hookimpl
    def apply_chance(state, event):
        return tossed.set(state, tossed.get(state) + 1) if event.name == "coin" else None

    house = variant(extends=name, hooks=[to_move, next_chance, apply_chance], memory=[tossed])
    feed = tablegame.new(name, variants=["house"], plugins=[house]).feed(0)
    assert [(entry["name"], types(entry["effects"])) for entry in feed] == [
        *(("coin", []), ("dealer", ["dealer"]), ("shuffle", ["deal"]), ("coin", []))
    ]


@hookimpl(specname="describe_change")
def names_the_top_card(before, event, viewer):
    if str(event).endswith("discard") and viewer == event.seat and before.stock:
        return [{"type": "draw", "seat": viewer, "card": event.move.card}] * 2
    return None


@hookimpl(specname="apply_move")
def takes_no_discard(state, move):
    return state.replace(phase="deposit") if str(move).endswith("discard") else None


@hookimpl(specname="apply_move", wrapper=True)
def undoes_a_meld(state):
    return (yield).replace(melds=state.melds)


@hookimpl(specname="describe_move")
def invents_a_capture(state, move):
    if isinstance(move, kz.Walk) and state.pawns[1]:
        return [{"type": "capture", "colour": 1, "square": state.pawns[1][0]}]
    return None


@hookimpl(specname="apply_move", wrapper=True)
def cancels_a_swap(state, move):
    after = yield
    return after.replace(pawns=state.pawns) if isinstance(move, kz.Swap) else after


@pytest.mark.parametrize(
    ("name", "hook", "words"),
    [
        ("rami", names_the_top_card, "no step bears out the draw"),
        ("rami", takes_no_discard, "undoes the move of .* to hands"),
        ("rami", undoes_a_meld, "undoes the move of .* to melds"),
        ("keezen", invents_a_capture, "no step bears out the capture"),
        ("keezen", cancels_a_swap, "undoes Walked"),
    ],
)
def test_the_kit_catches_effects_that_disagree_with_what_happened(name, hook, words):
    with pytest.raises(LawBroken, match=f"law 6.*disagree with what happened.*({words})"):
        check_plugin(variant(extends=name, hooks=[hook]), together_with=[])


def test_a_validator_sees_what_a_move_would_do():
    @hookimpl
    def validate_move(steps):
        for step in steps:
            if isinstance(step, kz.Captured):
                return Refusal("peace", "spare the pawn on {square}", {"square": step.square})
        return None

    game = keezen("a1 b1|a3 a0||", "2 A", **under(validate_move, extends="keezen"))
    assert legal(game) == ["2 b1-b3", "A a1-a2", "A b1-b2"]
    error = refusal(game, "A enter")
    assert (error.code, error.params, str(error)) == (
        *("peace", {"square": "a0"}, "spare the pawn on a0"),
    )
    assert refusal(game, "2 a9-a11").code == "no_pawn"


def test_a_variants_own_move_is_made_shown_and_judged_by_its_steps():
    @attrs.frozen
    class Dump(tablegame_rami.Move):
        pass

    @hookimpl
    def add_moves(state):
        return [Dump()] if state.phase == "deposit" else None

    @hookimpl
    def resolve_move(state, seat, move):
        if isinstance(move, Dump):
            gave = tablegame_rami.Gave(seat, state.hand(seat)[0], "discard")
            return [gave, tablegame_rami.TurnEnded(seat)]
        return None

    game = rami("7H 8H", **under(add_moves, resolve_move))
    game.play(0, "dump")
    assert (game.to_move, game.position()["discard"]) == ((1,), ["7H", "5S"])
    assert game.feed(1)[0]["effects"] == [
        {"type": "discard", "seat": 0, "to": "discard", "gave": "7H"}
    ]


def test_a_phrase_is_filled_in_from_its_own_effect_and_plain_text_stays_as_it_is():
    def telling(text):
        @hookimpl
        def describe_move(seat):
            return [{"type": "aside", "seat": seat, "cards": ["QH", "2C"], "text": text}]

        return rami("7H", **under(describe_move)).preview(0, "pass")[0]["text"]

    assert telling(Phrase("{seat:name} eyes {cards:cards}")) == "Seat 0 eyes QH 2C"
    assert telling("{seat} stays") == "{seat} stays"
    with pytest.raises(PluginError, match=r"'house'.*a Phrase that its effect can't fill in"):
        telling(Phrase("{stock}"))
