"""Schemas, typed views, and moves as data."""

import copy
import json
from types import SimpleNamespace
from typing import Literal

import pytest
from jsonschema import Draft202012Validator

import pig
import tablegame
import ten_strikes
from playing import TABLES, keezen, play_on, played, rami, refusal
from processes import cli
from tablegame import Memory, Variant, hookimpl
from tablegame.testing import LawBroken, check_plugin


def validators(name, **table):
    schemas = tablegame.schema(name, **table)
    for schema in schemas.values():
        Draft202012Validator.check_schema(schema)
    return {key: Draft202012Validator(schema) for key, schema in schemas.items()}


@pytest.mark.parametrize(("name", "variants"), [TABLES[7], TABLES[15], *TABLES[16:]])
def test_a_tables_data_fits_its_schemas_and_altered_data_does_not(name, variants):
    fits, game = validators(name, variants=variants), played(name, 60, variants=variants)
    move = game.legal_moves(game.to_move[0])[-1].to_data()
    game.end("enough", forfeit=[0])
    for seat in (0, None):
        fits["view"].validate(view := game.view(seat))
        for entry in game.feed(seat):
            fits["feed_entry"].validate(entry)
    fits["move"].validate(move)
    for key in view:
        assert not fits["view"].is_valid({k: v for k, v in view.items() if k != key})
        assert not fits["view"].is_valid(view | {key: 0.5})
    assert not fits["view"].is_valid(view | {"hnad": []})
    assert not fits["move"].is_valid(move | {"type": "nonsense"})
    assert not fits["feed_entry"].is_valid(entry | {"effects": [{"type": "deal"}]})


def test_a_variants_keys_moves_and_effects_are_there_only_with_it():
    plain, varied = tablegame.schema("rami"), tablegame.schema("rami", variants=TABLES[7][1])
    for key, word in ("view", "buybacks"), ("move", '"call"'), ("feed_entry", '"buyback"'):
        assert (word in json.dumps(plain[key]), word in json.dumps(varied[key])) == (False, True)


def test_a_plugin_that_declares_nothing_gets_permissive_schemas():
    fits, game = validators("pig", plugins=[pig]), played("pig", 30, plugins=[pig])
    fits["view"].validate(game.view(0) | {"anything": 1})
    assert not fits["view"].is_valid(game.view(0) | {"version": "1"})
    for entry in game.feed(0):
        fits["feed_entry"].validate(entry)
    fits = validators("keezen", variants=["ten-strikes"], plugins=[ten_strikes])
    fits["move"].validate(ten_strikes.Strike("10").to_data())
    assert not fits["view"].is_valid(played("keezen", 1).view(0) | {"anything": 1})


def test_a_seats_own_memory_is_one_value_or_null():
    mine = Memory.per_seat("mine", tuple[int, ...], (), shown="own")
    rule = SimpleNamespace(plugin=Variant("secret", extends="rami", memory=[mine]))
    table = {"variants": ["secret"], "plugins": [rule]}
    fits, game = validators("rami", **table)["view"], tablegame.new("rami", **table)
    assert [fits.is_valid(game.view(0) | {"mine": v}) for v in ([1], None, [[1]])] == [1, 1, 0]


def test_the_kit_fails_an_effect_that_is_not_as_declared():
    class Bell(tablegame.Effect):
        type: Literal["bell"]
        rings: int

    @hookimpl
    def describe_change():
        return [{"type": "bell", "rings": "twice"}]

    plugin = Variant("bell", extends="rami", effects=[Bell])
    rule = SimpleNamespace(plugin=plugin, describe_change=describe_change)
    with pytest.raises(LawBroken, match=r"'rings': 'twice'.*doesn't fit the types declared"):
        check_plugin(rule, games=1, together_with=[], options={"limit": 5})


def test_the_command_prints_the_schemas():
    printed = json.loads(cli("schema", "keezen", "--variant", "tock").stdout)
    assert printed == tablegame.schema("keezen", variants=["tock"])
    assert json.loads(cli("schema", "rami", "--only", "move").stdout)["title"] == "Move"


@pytest.mark.parametrize(("name", "variants"), [TABLES[7], TABLES[15], *TABLES[16:]])
def test_play_takes_a_moves_data(name, variants):
    game = played(name, 0, variants=variants)
    while game.version < 200 and not play_on(game, 9, game.version).over:
        seat = game.to_move[0]
        for move in game.legal_moves(seat)[-6:]:
            assert game.parse(seat, json.loads(json.dumps(move.to_data()))) == move
        copy.copy(game).play(seat, move.to_data())


def test_data_that_is_no_legal_moves_gets_the_rules_reason():
    game = keezen("a14|b0*||", "5 A")
    walk = {"type": "walk", "card": "5", "legs": [{"origin": "a14", "target": "b3"}]}
    assert refusal(game, walk).code == refusal(game, walk | {"cards": ["5"]}).code == "guard"
    assert str(game.parse(0, {"type": "enter", "card": "A"})) == "A enter"
    for wrong in ({}, {"type": []}, walk | {"legs": 3}, walk | {"cards": ["A"]}, walk | {1: 2}):
        assert refusal(game, wrong).code == "bad_notation"
    game = rami("7H 8H 10H")
    assert refusal(game, {"type": "lay", "melds": [["7H", "8H", "10H"]]}).code == "not_in_sequence"
    assert refusal(game, {"type": "lay", "melds": []}).code == "bad_notation"
    assert game.version == 0


def test_a_store_takes_a_moves_data_too_and_the_cards_of_the_games_language():
    game = rami("QH", phase="swap")
    game.language = "fr"
    with tablegame.open_store("games.db") as store:
        game_id = store.create(game)
        assert [store.play(game_id, 0, "swap DH stock", key="k") for _ in range(2)] == [1, 1]
        assert store.play(game_id, 0, {"type": "pass", "cards": []}) == 2


def test_a_game_knows_its_teams():
    assert tablegame.new("keezen").teams == ((0, 2), (1, 3))
    assert tablegame.new("rami", players=3).teams == ((0,), (1,), (2,))
