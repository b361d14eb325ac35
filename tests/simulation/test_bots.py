from types import SimpleNamespace

import pytest

import pig
import tablegame
from playing import TABLES, keezen, play_on, played, rami, stock_return
from tablegame import Bot, PluginError, SetupError, choose, simulate


def bot(function, **declared):
    return SimpleNamespace(plugin=Bot("mine", choose=function, **declared))


def imagined(game, seat, count):
    games = []

    def imagine(decision):
        games.extend(decision.imagine() for _ in range(count))
        return decision.moves[0]

    choose(game, seat, "mine", seed=game.version, plugins=[bot(imagine)])
    return games


@pytest.mark.parametrize("table", ["rami", "rami rami-51", "keezen", "keezen dog", "keezen tock"])
def test_greedy_wins_nine_games_in_ten_against_random(table):
    name, *variants = table.split()
    match = {"bots": ["greedy", "random"], "rotate": True, "games": 10 if variants else 30}
    report = simulate(name, variants=variants, seed=1, **match)
    assert report.by_bot["greedy"].rate >= 0.9


@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_the_thinking_bots_play_legally_under_any_variants(name, variants):
    game = tablegame.new(name, variants=variants, seed=3)
    while not game.over and game.version < 160:
        seat = game.to_move[0]
        move = choose(game, seat, "greedy" if game.version % 7 else "search:12", seed=1)
        assert move in game.legal_moves(seat)
        game.play(seat, move)


@pytest.mark.parametrize(
    ("pawns", "gifts"), [("a5|||", {"give A", "give K"}), ("a5||b14|", {"give 2"})]
)
def test_greedy_gives_what_the_partner_needs(pawns, gifts):
    assert str(choose(keezen(pawns, "A 2 9 Q K", phase="give"), 0, "greedy")) in gifts


def test_search_takes_a_win():
    game = keezen("d15 ah2 ah3 ah4|b3|ch1 ch2 ch3 ch4|", "A 5 9 J")
    assert str(choose(game, 0, "search", seed=1)) == "A d15-ah1"


@pytest.mark.parametrize("who", ["greedy", "search:20"])
def test_a_bots_choice_owes_nothing_to_what_it_cannot_see(who):
    one = rami("7H 8H 2D 2S KC", other="9H 2H", stock=["6H", "3D"], phase="swap")
    other = rami("7H 8H 2D 2S KC", other="4C JS", stock=["QD", "5C"], phase="swap")
    for seed in range(5):
        assert choose(one, 0, who, seed=seed) == choose(other, 0, who, seed=seed)


@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_an_imagined_state_is_valid_and_gives_the_seat_the_same_view(name, variants):
    options = stock_return(name, variants, len(variants))
    game = played(name, 0, variants=variants, players=4, options=options)
    while game.version < 400 and not play_on(game, 17, game.version).over:
        seat = game.to_move[0]
        for guess in imagined(game, seat, 2):
            assert guess.view(seat) == game.view(seat) | {"version": 0}
            assert guess.legal_moves(seat) == game.legal_moves(seat)
            tablegame.new(name, variants=variants, options=options, position=guess.position())


def test_imagined_states_of_rami_honour_the_cards_that_the_seat_saw():
    game = rami("7H 8H", other="2C KS 9D", phase="swap")
    for seat, move in ((0, "swap 7H stock"), (0, "pass"), (1, "swap KS discard"), (1, "pass")):
        game.play(seat, move)
    positions = [guess.position() for guess in imagined(game, 0, 60)]
    assert all("5S" in position["hands"][1] for position in positions)
    assert not any("7H" in position["hands"][1] + position["stock"] for position in positions)
    assert len({tuple(position["hands"][1]) for position in positions}) > 30


def test_imagined_states_of_keezen_leave_the_gift_with_the_partner():
    game = keezen("|||", "Q K", phase="give")
    for seat in range(4):
        game.play(seat, game.legal_moves(seat)[0])
    assert all(guess.position()["hands"][2] == ["Q"] for guess in imagined(game, 0, 20))


def test_a_plugin_adds_a_bot_that_gets_its_seats_view():
    def cautious(decision):
        assert decision.view["seat"] == decision.seat
        return decision.moves[-1 if decision.view["at_stake"] >= decision.budget else 0]

    plugins = [pig, bot(cautious, games=["pig"])]
    report = simulate("pig", games=20, bots=["mine:20", "random"], plugins=plugins, seed=1)
    assert report.by_bot["mine:20"].wins > 15
    with pytest.raises(SetupError, match="plays pig, not rami"):
        choose(rami("7H"), 0, "mine", plugins=plugins)


@pytest.mark.parametrize(
    ("function", "words"),
    [(lambda _: "pass", "not a legal move"), (lambda _: 1 / 0, "raised Zero")],
)
def test_a_faulty_bot_is_named(function, words):
    with pytest.raises(PluginError, match=f"'mine'.*{words}"):
        choose(rami("7H"), 0, "mine", plugins=[bot(function)])


def test_a_bot_that_cannot_play_says_why():
    with pytest.raises(SetupError, match="did you mean 'greedy'"):
        choose(rami("7H"), 0, "gredy")
    with pytest.raises(SetupError, match="no imagine hook"):
        choose(tablegame.new("pig", plugins=[pig]), 0, "search", plugins=[pig])
