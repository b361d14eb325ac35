"""A take-back is an event, and only the moves that stand count."""

import base64
import copy
import json
import pickle
import random
import re
import zlib

import pytest

import pig
import tablegame
from playing import TABLES, keezen, play_on, played, rami
from plugins.making import variant
from tablegame import IllegalMove, RecordError, TakenBack, UsageError, hookimpl


def regretted(name, seed=0, moves=60, shuffles=True, **table):
    """A game with take-backs, some of them to moments that had themselves been taken back."""
    game, dice = tablegame.new(name, seed=seed, **table), random.Random(seed)
    versions = []
    for number in range(moves):
        versions.append(game.version)
        if play_on(game, 1, dice.random()).over:
            break
        if number % 9 == 8:
            to = dice.choice(versions[-12:])
            game.take_back(to) if shuffles else game.apply(TakenBack(to))
    return game


def standing(game):
    events = []
    for event in game.events:
        events = (
            [*standing(game.at(event.to))] if isinstance(event, TakenBack) else [*events, event]
        )
    return events


def without_regrets(game):
    clean = tablegame.from_header(game.header() | {"format": 1}, plugins=[pig])
    for event in standing(game):
        clean.apply(event)
    return clean


def but_the_stock(game):
    return game.position() | {"stock": sorted(game.position()["stock"])}


def but_the_version(view):
    return view | {"version": None}


def test_the_state_returns_and_the_version_goes_on():
    game = played("rami", 4, players=["Anne", "Bruno"])
    then = game.at(4)
    assert (game.take_back(4), game.events[-1]) == (7, TakenBack(4))
    assert (but_the_stock(game), game.to_move) == (but_the_stock(then), then.to_move)
    assert but_the_version(game.view(0)) == but_the_version(then.view(0))
    assert game.legal_moves(game.to_move[0]) == then.legal_moves(game.to_move[0])
    assert game.feed(1, 6) == [{"version": 7, "kind": "take_back", "to": 4, "effects": []}]
    told = [game.narrate(None, 6, language=language)[0] for language in ("en", "fr", "nl")]
    assert told[0] == "The moves after event 4 are taken back."
    assert len(set(told)) == 3


@pytest.mark.parametrize("to", [-1, 1, 6, 7, "2", 2.0, None, True])
def test_only_an_earlier_version_with_a_seat_to_move_will_do(to):
    game = played("rami", 4)
    with pytest.raises(UsageError, match="can't take back"):
        game.take_back(to)
    assert game.events == played("rami", 4).events


def test_a_game_that_is_over_stays_over():
    for game in (played("rami", options={"limit": 10}), played("rami", 4)):
        if not game.over:
            game.end("tea")
        with pytest.raises(IllegalMove, match="over"):
            game.take_back(2)
        with pytest.raises(RecordError, match="over"):
            game.apply("< 2")


def test_chance_is_drawn_anew_and_a_seed_still_gives_one_game():
    def twice():
        game = rami("7H 8H 9H")
        for _ in range(2):
            game.play(0, "meld 7H 8H 9H")
            game.take_back(0)
        return game.events

    assert twice()[1] != twice()[4]
    assert twice() == twice()


@pytest.mark.parametrize(("name", "variants"), [*TABLES[7::4], ("pig", [])])
def test_a_game_is_the_game_of_the_moves_that_stand(name, variants):
    game = regretted(name, variants=variants, shuffles=False, plugins=[pig])
    clean = without_regrets(game)
    assert clean.version < game.version - 10
    assert game.position() == clean.position()
    assert game.undo(5).position() == clean.undo(5).position()
    for version in range(0, game.version, 7):
        then = game.at(version)
        assert then.position() == without_regrets(then).position()
    for row, same in zip(tablegame.rows(game), tablegame.rows(clean), strict=True):
        assert (row["seat"], row["move"]) == (same["seat"], same["move"])


@pytest.mark.parametrize("name", ["rami", "keezen"])
def test_every_form_of_record_holds_it(name):
    game = regretted(name, players=["take back", "b", "c", "d"])
    rebuilt = tablegame.from_header(json.loads(json.dumps(game.header())))
    for event in game.events:
        rebuilt.apply(json.loads(json.dumps(event.to_data())))
    others = [rebuilt, tablegame.from_bytes(game.to_bytes()), tablegame.from_text(game.to_text())]
    for other in [*others, copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        assert [*map(str, other.events)] == [*map(str, game.events)]
        assert (other.position(), other.feed(0)) == (game.position(), game.feed(0))
    plain = regretted(name, shuffles=False)
    assert [one.header()["format"] for one in (game, plain, game.at(5))] == [4, 3, 1]


@pytest.mark.parametrize("line", ["take back: to event 2", "Take-back: 2", "TAKE BACK : to 2."])
def test_a_take_back_can_be_typed(line):
    game = played("rami", 3)
    typed = "game: rami\n" + game.to_text().split("\n\n")[1]
    assert tablegame.from_text(f"{typed}\n{line}").events == (*game.events, TakenBack(2))


def test_no_plugin_meets_the_event():
    kinds = set()

    @hookimpl
    def narrate(entry):
        kinds.add(entry["kind"])

    @hookimpl
    def imagine(feed):
        kinds.update(entry["kind"] for entry in feed)
        assert len(feed) == len(standing(game))

    game = regretted("rami", variants=["house"], plugins=[variant(hooks=[narrate, imagine])])
    game.narrate(0)
    game.imagine(0)
    tablegame.choose(game, game.to_move[0], "search:4")
    assert kinds == {"move", "chance"}


def test_only_moves_that_stand_are_analysed():
    game = regretted("rami", moves=10, options={"limit": 20})
    judged = {verdict.version for verdict in tablegame.analyse(game)}
    to = next(event.to for event in game.events if isinstance(event, TakenBack))
    assert judged and not judged & set(range(to + 1, 12))


STOCK = ["3D", "4D", "5D", "6D", "7D", "8D"]


def stocks_after(moves, to, **table):
    """The stocks that a take-back leaves, under several seeds."""
    stocks = set()
    for seed in range(12):
        game = tablegame.from_bytes(
            rami("7H 8H", stock=STOCK, phase="swap", **table).to_bytes(), seed=seed
        )
        for move in moves:
            game.play(game.to_move[0], move)
        game.take_back(to)
        stocks.add(tuple(game.position()["stock"]))
    return stocks


@pytest.mark.parametrize("variants", [[], ["rami-jokers", "rami-reshuffle"]])
def test_a_stock_of_which_a_card_was_seen_is_shuffled_again(variants):
    stocks = stocks_after(["swap 7H stock"], 0, variants=variants)
    assert len({stock[0] for stock in stocks}) > 2
    assert {tuple(sorted(stock)) for stock in stocks} == {tuple(STOCK)}


def test_a_stock_of_which_nothing_was_seen_stays():
    assert stocks_after(["swap 7H discard", "pass"], 0) == {tuple(STOCK)}
    game = rami("7H 8H 9H", stock=STOCK)
    game.play(0, "meld 7H 8H 9H")
    game.take_back(0)  # the new round was dealt from another shuffle
    assert (game.position()["stock"], game.header()["format"]) == (STOCK, 3)


def test_a_card_that_somebody_knew_keeps_its_place():
    moves = ["swap 7H stock", "pass", "swap 2C stock"]
    stocks = stocks_after(moves, 2, options={"stock_return": "top"})
    assert {stock[0] for stock in stocks} == {"7H"}
    assert len(stocks) > 6


def test_the_cards_of_a_deal_that_is_taken_back_are_shuffled():
    stock = [*"AAKKQQJJ", *"34567899"]
    hands = set()
    for seed in range(6):
        game = keezen("a3|||", "", hands=[["2"], [], [], []], deal=2, stock=stock)
        game = tablegame.from_bytes(game.to_bytes(), seed=seed)
        game.play(0, "2 a3-a5")
        game.take_back(0)
        game.play(0, "2 a3-a5")
        hands.add(tuple(game.view(0)["hand"]))
    assert len(hands) > 3


def test_no_seat_is_told_the_new_order():
    game = rami("7H 8H", stock=STOCK, phase="swap")
    game.play(0, "swap 7H stock")
    game.take_back(0)
    assert game.feed(1, 1) == [{"version": 2, "kind": "take_back", "to": 0, "effects": []}]
    page = game.to_html(1)
    packed = re.search('"packed": "(.*?)"', page)[1]
    frames = zlib.decompress(base64.b64decode(packed)).decode()
    assert "card:2C" in frames
    assert "4D" not in page.replace(packed, frames) + repr(game.narrate(0))


@pytest.mark.parametrize("language", [None, "fr"])
def test_a_new_order_is_read_from_text_and_checked(language):
    game = rami("7H", stock=["QD", "4D", "KC"], phase="swap")
    game.language = language
    game.play(0, "swap 7H stock")
    game.apply("< 0 * stock KC QD 4D")
    line = f"take back: to event 0 and shuffle stock {'RC DD' if language else 'KC QD'} 4D"
    assert line in game.to_text()
    assert tablegame.from_text(game.to_text()).position()["stock"] == ["KC", "QD", "4D"]
    for wrong, words in (
        ("< 0 * stock KC QD", "the stock lacks 4D"),
        ("< 0 * discard 5S", "no face-down pile 'discard'"),
        ("< 0 * stock KC QD 4D * stock KC QD 4D", "no face-down pile"),
    ):
        with pytest.raises(RecordError, match=words):
            game.apply(wrong)


def test_a_store_shuffles_too_and_a_retry_shuffles_no_more():
    with tablegame.open_store(":memory:") as store:
        game_id = store.create(played("rami", 0))
        before = store.load(game_id)
        move = next(move for move in before.legal_moves(before.to_move[0]) if move.pile == "stock")
        store.play(game_id, before.to_move[0], move)
        assert {store.take_back(game_id, 2, key="k") for _ in range(2)} == {4}
        after = store.load(game_id)
    assert after.position()["stock"] != before.position()["stock"]
    assert but_the_stock(after) == but_the_stock(before)
