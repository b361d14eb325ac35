from types import SimpleNamespace

import pytest

import misere
import pig
import rummy_500
import tablegame
from playing import TABLES, keezen, play_on, played, rami, stock_return, using
from plugins.making import variant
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
        move = choose(
            game, seat, ["search:12", "casual", "greedy", "greedy"][game.version % 7 // 2], seed=1
        )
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


@pytest.mark.parametrize("who", ["greedy", "casual", "search:20"])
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


@tablegame.hookimpl(wrapper=True)
def merit():
    return tuple(-part for part in (yield))


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("rami", using(misere)),
        ("rami", using(rummy_500) | {"options": {"limit": 200}}),
        ("rami", using(variant(hooks=[merit]))),
        ("keezen", using(variant(extends="keezen", hooks=[merit]))),
    ],
    ids=["misere", "rummy-500", "rami upside down", "keezen upside down"],
)
def test_the_default_bot_plays_to_the_tables_aim(name, table):
    report = simulate(name, bots=["greedy", "random"], rotate=True, games=8, seed=1, **table)
    assert report.by_bot["greedy"].wins >= 7


def test_search_keeps_a_meld_where_the_highest_total_wins():
    game = rami("JH QH KH 9D", **using(misere))
    assert str(choose(game, 0, "search:32", seed=1)) == "pass"


@pytest.mark.parametrize("name", ["rami", "keezen"])
@pytest.mark.slow
def test_casual_is_between_random_and_greedy(name):
    def rate(rival, games):
        match = {"bots": ["casual", rival], "rotate": True, "games": games, "seed": 1}
        return simulate(name, **match).by_bot["casual"].rate

    assert rate("random", 10) >= 0.8
    assert 0.05 <= rate("greedy", 30) <= 0.45


def test_casual_overlooks_things_but_does_nothing_senseless():
    def choices(game):
        return {str(choose(game, 0, "casual", seed=seed)) for seed in range(30)}

    assert choices(rami("5H 9C", melds=["2H 3H 4H"])) == {"add 1 5H", "pass"}
    assert not any("JK" in move for move in choices(rami("JK 5H 9C KD", phase="swap")))
    assert "5 d8-d13" not in choices(keezen("d8 d13|||", "5 2"))


def test_a_users_bot_cannot_have_the_name_of_a_built_in_one():
    mine = SimpleNamespace(plugin=Bot("casual", choose=lambda decision: decision.moves[-1]))
    game = tablegame.new("pig", plugins=[pig])
    with pytest.raises(tablegame.PluginError, match="'casual': that name is already taken"):
        choose(game, 0, "casual", plugins=[mine])


def test_a_game_is_imagined_for_a_seat_and_a_seed_and_can_be_saved():
    one, twin = (rami("7H 8H", other=cards, phase="swap") for cards in ("9H 2H", "4C JS"))
    guess = one.imagine(0, seed=3)
    assert guess.view(0) == one.view(0)
    assert (
        guess.position() == twin.imagine(0, seed=3).position() != one.imagine(0, seed=4).position()
    )
    assert tablegame.from_bytes(play_on(guess).to_bytes()).outcome == guess.outcome
    assert one.version == 0
    with pytest.raises(SetupError, match="no imagine hook"):
        tablegame.new("pig", plugins=[pig]).imagine(0)
    with pytest.raises(tablegame.UsageError, match="no seat"):
        one.imagine(2)


def test_a_report_shows_the_share_that_each_bot_would_get_by_luck():
    match = {"bots": ["greedy", "random"], "rotate": True, "games": 3}
    report = simulate("rami", players=3, options={"limit": 10}, **match)
    assert [share.by_luck for share in report.by_bot.values()] == pytest.approx([2 / 3, 1 / 3])
    assert simulate("keezen", **match).by_bot["greedy"].by_luck == 0.5
