"""The rules of the example card games."""

import random

import pytest

import tablegame
from cards.dealt import GAMES, PLUGINS, TABLES, at, started, told
from playing import ROOT, legal, play_on, refusal
from processes import cli, lacking
from tablegame.cards import rank, suit
from tablegame.testing import check_catalogues, check_plugin


def hearts_at(hand, trick="", **position):
    """Seat 0 is to play. The trick is the card of seat 3."""
    led = {"trick": [[], [], [], [trick]], "led": suit(trick)} if trick else {}
    return at("hearts", f"{hand} | 2D | 3D | 4D", **led, **position)


@pytest.mark.slow
@pytest.mark.parametrize("plugin", PLUGINS, ids=lambda module: module.plugin.name)
def test_an_example_keeps_the_laws(plugin):
    options = {} if plugin.plugin.name == "go-fish" else {"limit": 30}
    check_plugin(plugin, games=1, plugins=PLUGINS, options=options)


@pytest.mark.parametrize("plugin", PLUGINS, ids=lambda module: module.plugin.name)
def test_an_example_is_translated(plugin):
    check_catalogues(plugin, plugins=PLUGINS)


@pytest.mark.slow
def test_hearts_has_openspiels_legal_cards_and_points_in_a_thousand_rounds():
    try:
        import pyspiel
    except ImportError:
        lacking("OpenSpiel")
    peer, dice, moons = pyspiel.load_game("hearts"), random.Random(1), 0
    cards = [r + s for r in [*"23456789", "10", *"JQKA"] for s in "CDHS"]
    for seed in range(1000):
        position = {"hands": [[]] * 4, "phase": "deal", "round": seed % 4, "dealer": seed % 3}
        table = {"position": position, "options": {"limit": 1}, "plugins": PLUGINS, "seed": seed}
        game, theirs = tablegame.new("hearts", **table), peer.new_initial_state()
        theirs.apply_action((seed + 1) % 4)
        for dealt in zip(*game.position()["hands"], strict=True):
            for card in dealt:
                theirs.apply_action(cards.index(card))
        while not game.over:
            seat, allowed = theirs.current_player(), {cards[n] for n in theirs.legal_actions()}
            named = [str(move).split()[1:] for move in game.legal_moves(seat)]
            assert {card for some in named for card in some} == allowed
            assert len(named) == (286 if "question" in game.view(seat) else len(allowed))
            game.play(seat, move := dice.choice(game.legal_moves(seat)))
            for card in str(move).split()[1:]:
                theirs.apply_action(cards.index(card))
        assert [26 - points for points in game.outcome.scores] == theirs.returns()
        moons += sum(game.outcome.scores) == 78
    assert moons > 3


@pytest.mark.parametrize(("number", "places"), [(1, 1), (2, 2), (3, 3), (4, 0), (5, 1)])
def test_hearts_are_passed_left_across_right_and_not_at_all(number, places):
    game = at("hearts", "|||", phase="deal", round=number - 1)
    passed = game.position()["hands"][0][:3]
    for seat in game.to_move if places else ():
        game.play(seat, game.legal_moves(seat)[0])
    hands = game.position()["hands"]
    assert set(passed) <= set(hands[places])
    assert legal(game) == ["play 2C"] and "2C" in hands[game.to_move[0]]


@pytest.mark.parametrize(
    ("hand", "trick", "taken", "allowed"),
    [
        ("9C QH 3S", "6C", 0, "9C"),
        ("QH QS", "6C", 0, "QH QS"),
        ("5D 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH QS", "2C", 0, "5D"),
        (
            "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH QS",
            "2C",
            0,
            "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH QS",
        ),
        ("9C QH QS", "", 0, "9C QS"),
        ("9C QH", "", 13, "9C QH"),
        ("2H QH", "", 0, "2H QH"),
    ],
)
def test_which_cards_hearts_allows(hand, trick, taken, allowed):
    game = hearts_at(hand, trick, taken=[0, taken, 0, 0])
    assert legal(game) == sorted(f"play {card}" for card in allowed.split())


@pytest.mark.parametrize(
    ("taken", "scores"), [([25, 0, 0, 0], (74, 106, 26, 26)), ([12, 13, 0, 0], (87, 93, 0, 0))]
)
def test_a_seat_that_takes_all_the_points_makes_the_others_pay(taken, scores):
    trick = {"trick": [[], ["3C"], ["4C"], ["2H"]], "led": "C", "taken": taken}
    game = at("hearts", "AC|||", totals=[74, 80, 0, 0], **trick)
    game.play(0, "AC")
    assert tuple(game.position()["totals"]) == scores
    assert (game.outcome and game.outcome.winners) == ((2, 3) if max(scores) >= 100 else None)


def test_an_eight_always_fits_and_names_the_suit_to_follow():
    game = at("crazy-eights", "8C 9D 5S 2H | 9S 3C KD", discard="5H", stock="4C")
    assert legal(game) == ["play 2H", "play 5S", "play 8C"]
    assert str(refusal(game, "9D")) == "play hearts, a 5 or an eight"
    assert refusal(game, "draw").code == "must_move"
    game.play(0, "8C")
    game.play(0, "name ♠")
    assert legal(game) == ["play 9S"]


def test_a_seat_that_cannot_play_draws_once_and_then_plays_or_passes():
    for top, then in ("4H", "play 4H"), ("4C", "pass"):
        game = at("crazy-eights", "9D | 9S", discard="5H", stock=f"{top} 2C")
        game.play(0, "draw")
        assert legal(game) == [then]


def test_an_empty_stock_is_renewed_from_the_discards_but_the_top():
    game = at("crazy-eights", "9D | 9S", discard="5H 2C 3C 4C")
    game.play(0, "draw")
    position = game.position()
    assert (position["discard"], len(position["stock"]), len(position["hands"][0])) == (
        ["5H"],
        2,
        2,
    )
    assert game.narrate(1)[1] == "The stock is shuffled; Anne takes a card from the stock."


def test_whoever_goes_out_scores_the_other_hands():
    game = at("crazy-eights", "5S | 8C KD | AH 7C", discard="5H", totals=[40, 99, 0])
    game.play(0, "5S")
    assert (game.outcome.winners, game.outcome.scores) == ((0,), (108, 99, 0))


def test_a_round_in_which_nobody_can_play_or_draw_is_dealt_again():
    game = at("crazy-eights", "9D | 9S", discard="5H", dealer=1, round=3)
    play_on(game, 2)
    view = game.view(0)
    assert (view["round"], view["dealer"], view["hand_sizes"], view["totals"]) == (
        3,
        1,
        [7, 7],
        [0, 0],
    )


@pytest.mark.parametrize("stock", ["4C 6C 7C", "4C", ""])
def test_after_a_two_the_next_seat_draws_two_and_misses_its_turn(stock):
    table = {"discard": "5H JC QC", "stock": stock, "variants": ["draw-two"]}
    game = at("crazy-eights", "2H 9D | 9S | KS", **table)
    game.play(0, "2H")
    assert (game.view(0)["hand_sizes"], game.to_move) == ([1, 3, 1], (2,))


def test_a_game_and_its_variant_are_played_from_their_files():
    files = [f"--plugin={ROOT}/docs/examples/{name}.py" for name in ("crazy_eights", "draw_two")]
    assert (
        "2 games"
        in cli("simulate", "crazy-eights", "--variant=draw-two", "--games=2", *files).stdout
    )


@pytest.mark.parametrize(
    ("theirs", "stock", "hand", "turn"),
    [
        ("7C 7D 2S", "3D", "7C 7D 7H KS", 0),
        ("2S", "7D", "7D 7H KS", 0),
        ("2S", "3D", "3D 7H KS", 1),
    ],
)
def test_a_seat_goes_again_if_it_gets_the_rank_that_it_asks_for(theirs, stock, hand, turn):
    game = at("go-fish", f"7H KS | {theirs}", stock=f"{stock} 9C")
    assert legal(game) == ["ask 1 7", "ask 1 K"]
    game.play(0, "ask 1 7")
    assert (game.view(0)["hand"], game.to_move) == (hand.split(), (turn,))
    assert ("7♦" in told(game, 1), "3♦" in told(game, 1)) == (turn == 0, False)


def test_four_of_a_rank_are_laid_and_an_empty_hand_draws_or_leaves():
    game = at("go-fish", "7H 7S | 7C 7D | 2S 2H | 2D", stock="2C")
    game.play(0, "ask 1 7")
    view = game.view(0)
    assert (view["totals"], view["hand"], view["out"]) == ([1, 0, 0, 0], ["2C"], [0, 1, 0, 0])
    game = at("go-fish", "7H 7S | 7C 7D | 2S 2H | 2D 2C")
    game.play(0, "ask 1 7")
    assert (game.to_move, legal(game)) == ((2,), ["ask 3 2"])


@pytest.mark.parametrize("players", range(2, 6))
def test_go_fish_ends_with_the_thirteenth_set(players):
    assert sum(play_on(started("go-fish", players=players)).outcome.scores) == 13


@pytest.mark.parametrize("seed", range(3))
def test_no_imagined_deal_gives_a_seat_a_suit_that_it_has_failed_to_follow(seed):
    game, void, dice = started("hearts", seed), set(), random.Random(seed)
    while game.view(0)["round"] == 1:
        seat, led = game.to_move[0], game.view(0)["led"]
        game.play(seat, move := dice.choice(game.legal_moves(seat)))
        if led and suit(move.card) != led:
            void.add((seat, led))
        for n in range(4) if game.view(0)["round"] == 1 else ():
            hands = game.imagine(n, seed=game.version).position()["hands"]
            assert void.isdisjoint((s, suit(card)) for s in range(4) for card in hands[s])
    assert len(void) > 2


@pytest.mark.parametrize("seed", range(3))
def test_an_imagined_deal_agrees_with_what_seats_have_denied_and_asked_for(seed):
    """A rank that is denied stays so until that seat draws a card unseen."""
    game, dice, denied = started("go-fish", seed, players=4), random.Random(seed), set()
    while not game.over:
        seat, before = game.to_move[0], game.view(0)["stock_size"]
        hands = game.position()["hands"]
        game.play(seat, move := dice.choice(game.legal_moves(seat)))
        real = game.position()["hands"]
        denied.add((move.seat, move.rank))
        drew = [s for s in range(4) if set(real[s]) - {c for hand in hands for c in hand}]
        denied = {(s, r) for s, r in denied if s not in drew and r not in map(rank, real[s])}
        for viewer in () if game.over else range(4):
            imagined = game.imagine(viewer, seed=game.version).position()["hands"]
            assert denied.isdisjoint((s, rank(card)) for s in range(4) for card in imagined[s])
            if move.rank in map(rank, real[seat]) and before:
                assert move.rank in map(rank, imagined[seat])


@pytest.mark.parametrize("table", TABLES)
def test_a_record_replays_in_each_language(table):
    game = play_on(started(table), 80)
    for game.language in ("en", "fr", "nl"):
        assert tablegame.from_text(game.to_text(), plugins=PLUGINS).position() == game.position()


@pytest.mark.parametrize("name", GAMES)
def test_an_example_is_short_and_has_no_hook_about_showing(name):
    module = GAMES[name]
    assert len(open(module.__file__, encoding="utf-8").readlines()) < 120  # noqa: SIM115
    hooks = {key for key, one in vars(module).items() if hasattr(one, "tablegame_impl")}
    moves = {"list_moves", "validate_move", "resolve_move", "fallback_move"}
    assert hooks <= moves | {"deal", "next_seat", "follow_move", "follow_step", "score_round"}
