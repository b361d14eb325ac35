"""What the engine keeps for a `CardGame`: its rounds, its positions and its variants."""

import random

import attrs
import pytest

import hearts
import tablegame as tg
from cards.dealt import PLUGINS, TABLES, Play, at, small_game, started, told
from playing import legal, play_on, refusal
from plugins.making import variant
from tablegame import HANDS, STOCK, PluginError, SetupError, hookimpl
from tablegame._game import log_of
from tablegame.testing import check_plugin

ROWS = tg.Pile("rows", per_seat=True, lies="spread", label="row")
MIDDLE = tg.Pile("middle", seen_by="all", lies="spread")
BIDS = tg.Memory.per_seat("bid", int | None, None, shown="all", lasts="round")


@attrs.frozen
class Bid(tg.Move, answers="bid"):
    tricks: int


def new(game, **table):
    return tg.new(game.plugin.name, plugins=[game], **{"seed": 1} | table)


@hookimpl
def score_round(seat):
    return [tg.Scored(seat, 3, "last card")]


def test_with_no_limit_a_game_is_one_round():
    game = play_on(new(small_game(score_round)))
    assert (game.view(0)["round"], sorted(game.outcome.scores), game.options) == (1, [0, 3], {})


@pytest.mark.parametrize("lowest_wins", [False, True])
def test_the_deal_passes_left_until_a_total_reaches_the_limit(lowest_wins):
    game = play_on(
        new(
            small_game(score_round, limit=100, lowest_wins=lowest_wins),
            players=3,
            options={"limit": 6},
        )
    )
    first, *dealers = [
        e["seat"] for one in game.feed(0) for e in one["effects"] if e["type"] == "dealer"
    ]
    assert dealers == [(first + n) % 3 for n in range(4)]
    assert game.outcome.scores[first] == 6
    assert (first in game.outcome.winners) != lowest_wins


def test_a_limit_is_an_option_beside_the_games_own_and_a_variant_may_change_it():
    @attrs.frozen
    class Options:
        size: int = tg.option(2, "the cards in a hand")

    @hookimpl
    def deal(state):
        return [tg.Dealt(STOCK, HANDS, state.setup.options(Options).size)]

    plugins = [
        small_game(deal, limit=9, options=Options),
        variant(extends="small", defaults={"limit": 5}),
    ]
    game = tg.new("small", variants=["house"], options={"size": 4}, plugins=plugins)
    assert (game.options, game.view(0)["hand_sizes"]) == ({"size": 4, "limit": 5}, [4, 4])


def test_partners_totals_are_added_up():
    @hookimpl
    def teams():
        return [[0, 2], [1, 3]]

    game = at("small", "2C|||", totals=[4, 9, 4, 0], plugins=[small_game(teams, score_round)])
    game.play(0, "2C")
    assert (game.outcome.winners, game.outcome.scores) == ((0, 2), (11, 9, 11, 9))


def test_a_seat_that_has_left_is_dealt_nothing_and_the_last_one_ends_the_match():
    @hookimpl
    def score_round(seat):
        return [tg.Left(seat)]

    game = play_on(new(small_game(score_round, limit=9), players=3), 6)
    assert sorted(game.view(0)["hand_sizes"]) == [0, 2, 2]
    assert sorted(play_on(game).view(0)["out"]) == [0, 1, 2]


def bidding():
    @hookimpl
    def deal(state):
        return [tg.Dealt(STOCK, HANDS, 2), tg.Asked(state.seats_in, "bid", "Bid", in_order=True)]

    @hookimpl
    def list_moves(state, seat):
        return Bid.each(range(14)) if state.question else Play.each(state.hand(seat))

    @hookimpl
    def resolve_move(seat, move):
        if isinstance(move, Play):
            return [tg.RoundEnded(seat, "played")]
        again = [tg.Asked([seat], "bid", "Bid again")] if move.tricks == 0 else []
        return [tg.Remembered(BIDS, move.tricks, seat), *again]

    @hookimpl
    def follow_step(state, step):
        if step == tg.Answered("bid"):
            highest = BIDS.get(state).index(max(BIDS.get(state)))
            return [tg.Scored(highest, 1, "highest bid"), tg.TurnPassed(highest)]

    return small_game(deal, list_moves, resolve_move, follow_step, memory=[BIDS])


def test_a_closed_question_is_followed_once_even_if_it_was_asked_again():
    game = new(bidding(), players=3)
    for seat, bid in (0, 3), (1, 0), (1, 9), (2, 4):
        assert game.view(0)["totals"] == [0, 0, 0]
        game.play(seat, f"bid {bid}")
    assert (game.to_move, game.view(0)["totals"]) == ((1,), [0, 1, 0])


def test_a_bid_is_a_small_button_and_a_note_on_its_seat():
    game = new(bidding(), players=3)
    offer = game.offers(0)[3]
    assert (offer["marks"], offer["label"], offer["choice"]) == ([], "Bid 3", "3")
    assert "bid:" not in game.picture(1)
    game.play(0, "0")
    assert (told(game), "bid: 0" in game.picture(1)) == ("Seat 0 bids 0.", True)
    assert game.why_not(0, [f"card:{game.view(0)['hand'][0]}"]) == "First answer the question."


def test_without_a_validator_resolve_move_may_refuse_a_listed_move():
    @hookimpl
    def resolve_move(seat, move):
        return tg.Refusal("red", "no red card") if move.card[-1] in "DH" else [tg.TurnEnded(seat)]

    game = at("small", "2C 3H | 4C", plugins=[small_game(resolve_move)])
    assert (legal(game), refusal(game, "play 3H").code) == (["play 2C"], "red")


@pytest.mark.parametrize(
    ("position", "problem"),
    [
        ({"turn": 4}, "turn is a seat from 0 to 3"),
        ({"totals": [0]}, "totals needs one entry for each seat"),
        ({"stock": "2C"}, "it has 2C 2 times"),
        ({"trick": [[]]}, "trick needs one entry for each seat"),
        ({"phase": "tea"}, "phase"),
    ],
)
def test_a_bad_position_is_refused(position, problem):
    with pytest.raises(SetupError, match=problem):
        at("hearts", "2C|3C|4C|5C", **position)


def test_an_authors_slips_are_named():
    with pytest.raises(ValueError, match=r"tablegame\.HANDS"):
        small_game(piles=[tg.Pile("hands", per_seat=True, seen_by="owner")])
    del (game := small_game()).deal
    with pytest.raises(PluginError, match="needs the hook deal"):
        new(game)

    @hookimpl
    def deal():
        return [tg.Dealt(STOCK, HANDS, 30)]

    with pytest.raises(
        PluginError, match="'small' gave a step that can't be taken: 52 cards are too few"
    ):
        new(small_game(deal))


def test_a_field_of_several_values_must_say_what_they_are(tmp_path, monkeypatch):
    source = open(hearts.__file__, encoding="utf-8").read()  # noqa: SIM115
    (tmp_path / "listy.py").write_text(source.replace("tg.Cards", "tuple[str, ...]"), "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(PluginError, match=r"give Pass\.cards the type tablegame\.Cards"):
        new(__import__("listy"))


def test_a_card_goes_to_a_place_in_a_row_and_stays_known_there():
    @hookimpl
    def resolve_move(seat, move):
        out = tg.Transfer(ROWS[seat], MIDDLE, 1, place=1)
        return [out, tg.Transfer(HANDS[seat], ROWS[seat], [move.card], at=1), tg.TurnEnded(seat)]

    rows = [["2C", "3C", "4C"], ["5C"]]
    game = at(
        "small", "KH | 9S", rows=rows, plugins=[small_game(resolve_move, piles=[ROWS, MIDDLE])]
    )
    game.play(0, "KH")
    assert game.position()["rows"][0] == ["2C", "KH", "4C"]
    assert {game.imagine(0, seed=n).position()["rows"][0][1] for n in range(9)} == {"KH"}
    assert len({game.imagine(1, seed=n).position()["rows"][0][1] for n in range(9)}) > 3
    assert "3♣ goes from place 1 of Anne's row" in told(game, 1) and "K♥" not in told(game, 1)


def test_a_variant_needs_no_provision_in_its_game():
    """The jack of diamonds is worth -10, and the queen may not lead to the second trick."""

    @hookimpl(wrapper=True)
    def score_round(state):
        steps = yield
        holder = next(seat for seat, cards in enumerate(hearts.WON.get(state)) if "JD" in cards)
        return [*steps, tg.Scored(holder, -10, "the jack of diamonds")]

    @hookimpl
    def validate_move(state, seat, move):
        if move == hearts.Play("QS") and len(state.hand(seat)) == 12:
            return tg.Refusal("early", "not yet") if not hearts.LED.get(state) else None

    omnibus = variant("omnibus", "hearts", hooks=[score_round, validate_move], memory=[tg.TOTALS])
    table = {"variants": ["omnibus"], "options": {"limit": 1}, "plugins": [hearts, omnibus]}
    game = play_on(tg.new("hearts", seed=2, **table))
    assert sum(game.outcome.scores) == 16
    assert game.outcome.scores[game.outcome.winners[0]] == min(game.outcome.scores)
    assert "gets -10 points (the jack of diamonds)" in told(game)
    check_plugin(omnibus, games=1, quick=True, plugins=[hearts], options={"limit": 1})


@pytest.mark.parametrize("table", TABLES)
def test_the_short_cut_gives_the_state_that_the_flow_does(table):
    game, dice, short_cuts = started(table), random.Random(1), 0
    while not game.over and game.version < 250:
        now, seat = log_of(game).now, game.to_move[0]
        for move in () if now.state.question else game.legal_moves(seat):
            if (quick := now.rules.try_move(now.state, seat, move)) is not None:
                assert quick == now.rules.apply_move(now.state, seat, move)
                short_cuts += 1
        game.play(seat, dice.choice(game.legal_moves(seat)))
    assert short_cuts > 20


def test_a_step_that_cannot_be_taken_is_an_error_on_the_short_cut_too():
    @hookimpl
    def resolve_move(seat, move):
        return [tg.Lacks(HANDS[seat], [move.card]), tg.TurnEnded(seat)]

    game = at("small", "2C | 3C", plugins=[small_game(resolve_move)])
    with pytest.raises(PluginError, match="said to lack"):
        game.play(0, "2C")


def test_a_stored_game_keeps_its_moves_and_can_be_taken_back():
    with tg.open_store("games.db", plugins=PLUGINS) as store:
        game_id = store.create(game := play_on(started("crazy-eights"), 9))
        store.play(game_id, game.to_move[0], legal(game)[0])
        assert store.load(game_id).version > game.version
    before = game.view(0)
    play_on(game, 5).take_back(before["version"])
    assert game.view(0) | {"version": 0} == before | {"version": 0}


def test_a_variant_allows_a_move_that_its_game_refuses_by_adding_it():
    @hookimpl
    def add_moves(state, seat):  # a heart may be led at any time
        return (
            None if state.question or hearts.LED.get(state) else hearts.Play.each(state.hand(seat))
        )

    table = {"variants": ["house"], "plugins": [variant(extends="hearts", hooks=[add_moves])]}
    game = at("hearts", "9C QH | 2D 3H | 3D 4H | 4D 5H", **table)
    assert legal(game) == ["play 9C", "play QH"]
    game.play(0, "QH")
    assert (legal(game), refusal(game, "2D").code) == (["play 3H"], "not_playable")


def test_a_seat_that_drops_out_gets_no_turn_and_is_dealt_in_again():
    @hookimpl
    def follow_move(state, seat):
        return [tg.DroppedOut(seat)]

    @hookimpl
    def next_dealer(state):
        return state.dealer

    game = at(
        "small",
        "2C 3C | 4C 5C | 6C 7C",
        dealer=1,
        plugins=[small_game(follow_move, next_dealer, limit=9)],
    )
    game.play(0, "2C")
    game.play(1, "4C")
    assert (game.view(0)["out"], game.to_move) == ([-1, -1, 0], (2,))
    assert told(game) == "Bruno plays 4♣; Bruno is out of this round."
    game.play(2, "6C")
    view = game.view(0)
    assert (view["out"], view["hand_sizes"], view["round"], view["dealer"]) == (
        [0] * 3,
        [2] * 3,
        2,
        1,
    )


@attrs.frozen
class Guess(tg.Move, public=True):
    guess: str


@attrs.frozen
class Whisper(tg.Move):
    guess: str
    public: bool = True  # a field is no declaration


def test_a_guess_is_masked_beside_a_secret_draw_unless_its_class_is_public():
    @hookimpl
    def list_moves():
        return [Guess("KS"), Whisper("KS")]

    @hookimpl
    def resolve_move(seat):
        return [tg.Drew(seat)]

    game = at("small", "2C | 3C", stock="4C 5C", plugins=[small_game(list_moves, resolve_move)])
    game.play(0, "guess KS")
    game.play(0, "whisper KS True")
    assert [entry["move"] for entry in game.feed(1)] == ["guess KS", "whisper ? True"]
    assert "4C" not in repr(game.feed(1))
