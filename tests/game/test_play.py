import copy
import json
import pickle
import random
from collections import Counter
from functools import partial

import attrs
import numpy as np
import pytest

import pig
import tablegame
from playing import TABLES, keezen, play_on, played, rami, refusal
from processes import cli, python
from tablegame import Outcome, SetupError, UsageError


def test_the_engines_own_refusals():
    game = rami("7H 8H 9H")
    assert refusal(game, "pass", seat=1).code == "not_your_turn"
    for no_seat in (-1, 9, True, "0", 0.0):
        assert refusal(game, "pass", seat=no_seat).code == "not_your_turn"
    for no_move in ("", "dance", 7, b"pass", "x" * 10**6, [], None):
        assert refusal(game, no_move).code == "bad_notation"
    game.end("tea")
    assert refusal(game, "pass", seat=0).code == "game_over"


def test_a_refusal_pickles_with_its_code():
    error = pickle.loads(pickle.dumps(refusal(rami("7H"), "meld 7H")))
    assert (error.code, str(error)) == ("meld_too_short", "a meld needs at least three cards")


def test_play_takes_a_move_however_it_is_typed_and_returns_the_version():
    game = rami("7H 8H 9H 2D")
    assert game.parse(0, " MELD 9♥  7h\t8♥️ ") in game.legal_moves(0)
    assert game.play(np.int64(0), "meld 9h 7h 8h") == game.version == 1
    assert game.events == (tablegame.Moved(0, rami("7H 8H 9H").parse(0, "meld 7H 8H 9H")),)


def test_moves_and_events_are_immutable_and_hashable():
    game = played("rami", 3)
    assert len({*game.events}) == game.version
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        game.events[2].move.card = "AS"


def test_a_move_gives_its_parts_as_data():
    assert keezen("a1 a9|||", "7").parse(0, "7 a1-a4 a9-a13").to_data() == {
        "type": "walk",
        "card": "7",
        "cards": ["7"],
        "legs": [{"origin": "a1", "target": "a4"}, {"origin": "a9", "target": "a13"}],
    }


def test_gifts_are_chosen_at_once_and_in_any_order():
    def after(order):
        game = tablegame.new("keezen", seed=3)
        for seat in order:
            assert seat in game.to_move
            game.play(seat, game.legal_moves(seat)[0])
            assert seat == order[-1] or game.legal_moves(seat) == ()
        return game.position()

    assert after([0, 1, 2, 3]) == after([2, 0, 3, 1])


def test_chance_depends_on_the_seed_and_its_number_alone():
    def chance(game):
        return [event for event in game.events if isinstance(event, tablegame.Drawn)][:3]

    one, other = (play_on(tablegame.new("rami", seed=7), seed=moves) for moves in (1, 2))
    assert one.events != other.events
    assert chance(one) == chance(other)
    assert chance(one)[1] != chance(one)[2]
    assert tablegame.new("rami", seed=7).events != tablegame.new("rami", seed=-7).events


def test_without_a_seed_chance_owes_nothing_to_the_random_module():
    random.seed(1)
    first = tablegame.new("rami").events
    random.seed(1)
    assert tablegame.new("rami").events != first


def test_a_shuffle_can_leave_any_card_anywhere():
    shuffles = [tablegame.new("rami", seed=seed).events[1].values for seed in range(1500)]
    places = Counter(pair for shuffle in shuffles for pair in enumerate(shuffle))
    assert len(places) == 53 * 53
    assert max(places.values()) < 60  # 28 are expected


def test_no_record_view_or_feed_holds_the_seed():
    game = played("rami", 5, seed=987654321)
    shown = [game.to_text(), game.header(), game.view(0), game.feed(0), game.position(), game]
    assert "987654321" not in repr(shown)
    assert (987654321).to_bytes(4) not in game.to_bytes()


def test_a_loader_takes_the_seed_of_the_chance_to_come():
    game = played("rami", 10, seed=5)
    loaded = tablegame.from_bytes(game.to_bytes(), seed=5)
    assert play_on(loaded).events == play_on(game).events


def test_at_and_undo_give_independent_games():
    game = played("rami", 150)
    game.notes = {3: "early", 100: "late"}
    assert game.at(0).events == game.events[:2]
    assert game.undo().events == game.events[:-1]
    past = game.at(70)
    assert (past.position(), past.notes) == (played("rami", 68).position(), {3: "early"})
    play_on(past, seed=9).meta["x"] = "y"
    assert (game.events, game.meta) == (played("rami", 150).events, {})


def test_undo_takes_back_the_chance_that_followed_a_move():
    game = rami("7H 8H 9H")
    game.play(0, "meld 7H 8H 9H")
    assert (game.version, game.at(1).version, game.undo().version) == (2, 2, 0)


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.at(-1),
        lambda game: game.at(99),
        lambda game: game.undo(9),
        lambda game: game.view(2),
        lambda game: game.view(-1),
        lambda game: game.feed(0, since=99),
        lambda game: game.end(None),
        lambda game: game.end("x", forfeit=[5]),
        lambda game: game.end("x", forfeit=1),
    ],
)
def test_an_argument_that_makes_no_sense_is_refused(call):
    game = played("rami", 4)
    with pytest.raises(UsageError):
        call(game)
    assert game.version == 6


def test_the_host_ends_a_game_with_no_winner():
    game = rami("7H", totals=[5, 9])
    assert game.end("closing time") == 1
    assert game.outcome == Outcome((), (5, 9), (1, 2), "closing time")
    assert game.to_move == game.legal_moves(0) == ()
    assert not game.undo().over


def test_a_seat_that_forfeits_ranks_last_with_its_team():
    game = keezen("ah3 ah4|bh4||||", "2")
    game.end("resigned", forfeit=[3])
    assert (game.outcome.winners, game.outcome.ranks) == ((1, 4), (3, 1, 2, 3, 1, 2))
    assert tablegame.new("keezen", position=game.position()).outcome == game.outcome


@pytest.mark.parametrize(("name", "variants"), TABLES[::5])
def test_views_and_feeds_are_json_ready_and_share_nothing_with_the_game(name, variants):
    game = played(name, 120, variants=variants)
    game.meta["event"] = game.notes[0] = "private words"
    shown = [game.view(0), game.view(None), game.feed(1), game.position()]
    before = json.dumps(shown)
    assert json.loads(before) == shown
    assert "private words" not in before
    assert [entry["version"] for entry in game.feed(1)] == list(range(1, game.version + 1))
    assert game.feed(1, since=70) == game.feed(1)[70:]
    shown[0]["hand"].clear()
    shown[3]["hands"][0].clear()
    assert json.dumps([game.view(0), game.view(None), game.feed(1), game.position()]) == before


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize("table", [{"name": "keezen"}, {"name": "pig", "plugins": [pig]}])
def test_a_game_pickles_and_copies_with_its_seed_and_notes(clone, table):
    game = played(moves=20, **table)
    game.notes[1] = "good"
    twin = clone(game)
    assert twin.notes == {1: "good"}
    assert play_on(twin).version > game.version
    assert twin.events == play_on(game).events


def test_a_game_prints_as_the_spectator_sees_it():
    game = rami("7H 8H", melds=["9C 10C JK=JC"])
    assert "Meld 1: 9C 10C JK=JC" in str(game)
    assert "7H" not in str(game) + repr(game)
    assert "7H 8H" in game.show(0)
    assert game._repr_svg_() == game.picture(None)
    assert tablegame.from_header(tablegame.new("rami").header())._repr_svg_() is None


def test_a_game_says_what_it_was_started_with():
    game = tablegame.new(
        "rami", players=["Anne", "Bruno"], variants=["rami-call", "rachat"], options={"lives": 2}
    )
    assert (game.ruleset, game.players) == ("rami", ("Anne", "Bruno"))
    assert game.variants == ("rachat", "rami-call")
    assert game.options == {"limit": 100, "stock_return": "under", "lives": 2}


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"name": "ramy"}, "did you mean 'rami'"),
        ({"name": "rachat"}, "a variant of rami, not a game"),
        ({"variants": ["rachet"]}, "did you mean 'rachat'"),
        ({"variants": "rachat"}, "list of names"),
        ({"variants": ["keezen-solo"]}, "a variant of keezen, not of rami"),
        ({"players": 7}, "2 to 6 players"),
        ({"players": ["Anne", " "]}, "a name is 1 to 200"),
        ({"players": True}, "a number or a list"),
        ({"options": {"limt": 5}}, "did you mean 'limit'"),
        ({"options": {"limit": "50"}}, "must be 1 to 10000"),
        ({"options": {"limit": True}}, "must be 1 to 10000"),
        ({"options": {"limit": 0}}, "must be 1 to 10000"),
        ({"options": {"stock_return": "side"}}, "under, top or discard"),
        ({"options": {"limit": 5, "rami.limit": 6}}, "given twice"),
        ({"seed": "seven"}, "whole number"),
        ({"position": {"hands": [["2C"], ["3C"]]}}, "'stock' is missing"),
        ({"position": {"hands": [["2C"], ["3C"]]}, "players": 3}, "for 2 players"),
        ({"position": {"hands": [["2C"], ["3C"]], "stok": []}}, "did you mean 'stock'"),
        ({"position": {"hands": [["2C"], "3C"]}}, r"hands\[1\]: expected a list"),
    ],
)
def test_a_bad_table_is_refused_with_what_is_allowed(table, words):
    with pytest.raises(SetupError, match=words):
        tablegame.new(**{"name": "rami"} | table)


def test_the_engine_loads_no_library_but_its_four():
    loaded = python(
        "import sys; before = set(sys.modules); from tablegame import *;"
        "from_bytes(new('rami').to_bytes());"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names)"
    ).split()
    theirs = {"attr", "attrs", "cattr", "cattrs", "msgpack", "pluggy", "typing_extensions"}
    assert {name for name in loaded if name[0] != "_" and "cython" not in name} - theirs == {
        *("tablegame", "tablegame_rami")
    }


@pytest.mark.parametrize("seat", ["0", 2, -1, 0.0, True, [0]])
def test_a_bad_seat_is_named(seat):
    game = rami("7H")
    for call in (
        game.legal_moves,
        partial(game.play, move="pass"),
        partial(game.parse, text="pass"),
    ):
        with pytest.raises(
            tablegame.IllegalMove, match=r"no seat .*: the seats are 0 to 1"
        ) as caught:
            call(seat)
        assert repr(seat) in str(caught.value)
        assert isinstance(caught.value, UsageError)
    assert game.legal_moves(None) == game.legal_moves(np.int8(1)) == ()


def test_numpy_numbers_work_wherever_numbers_do():
    options = {"limit": np.int64(50), "reclaim": np.True_}
    game = tablegame.new("rami", players=np.int32(3), variants=["rami-jokers"], options=options)
    game.end("tea", forfeit=np.array([0, 2]))
    assert (game.options["limit"], game.outcome.winners) == (50, (1,))
    assert json.dumps([game.header(), game.events[-1].to_data(), game.undo(np.int8(1)).version])
    assert rami("7H", turn=np.int64(1), totals=[np.int16(4), 5]).view(0)["totals"] == [4, 5]
    assert tablegame.simulate("rami", games=np.int64(1), seed=np.int64(1)).games == 1


def test_a_refusal_carries_its_facts_and_finds_its_words_for_the_reader():
    error = pickle.loads(pickle.dumps(refusal(rami("7H"), "meld QH KH JH")))
    assert (error.params["card"], str(error)) == ("JH", "you don't hold JH")
    assert error.translate("fr").endswith("VH")
    assert refusal(keezen("a14 a2|b0*||", "5"), "5 a14-b3").params["square"] == "b0"
    assert tablegame.Refusal("odd", "{braces} stay").message == "{braces} stay"


def test_a_player_called_j_keeps_that_name_in_french():
    head = "game: rami\nplayers: J, K\nlanguage: fr\n"
    head += "position: hands=[[VH],[2C]] stock=[3D] discard=[DS]\n"
    with pytest.raises(tablegame.RecordError, match="it is not your turn: J is to move"):
        tablegame.from_text(head + "K: swap 2C stock")
    with pytest.raises(tablegame.RecordError, match="you don't hold RH"):
        tablegame.from_text(head + "J: swap RH stock")
    game = tablegame.new("keezen", players=["J", "Q", "K", "A"], seed=1)
    game.language = "fr"
    game.save("game.tgr")
    dealer = game.players[game.view(0)["dealer"]]
    assert f"Le sort désigne {dealer} pour" in cli("replay", "game.tgr").stdout


@pytest.mark.parametrize(("name", "variants"), [("rami", ["rachat", "rami-bonus"]), ("keezen", [])])
def test_an_entry_is_the_same_when_it_is_the_newest_and_later(name, variants):
    game, live = tablegame.new(name, variants=variants, seed=1), []
    for seed in range(200):
        live += play_on(game, 1, seed).feed(0, len(live))
    assert live == game.feed(0)
