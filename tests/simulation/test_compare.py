"""What a house rule changes, and the turns and rounds of a game."""

import json
from pathlib import Path
from random import Random
from statistics import fmean

import pytest
from playwright.sync_api import expect

import crazy_eights
import pig
import tablegame
from plugins.making import variant
from processes import cli
from tablegame import compare, hookimpl, simulate
from tablegame._studies.comparison.differences import differences
from web.serving import PHONE

SHORT = {"limit": 20}
GAMES = tablegame.Memory("games", int, 1, shown="all", lasts="match")


def effects_in(folder, kind):
    """The mean number in each game of a folder."""
    feeds = (tablegame.load(path).feed(None) for path in Path(folder).iterdir())
    return fmean(sum(e["type"] in kind for one in feed for e in one["effects"]) for feed in feeds)


def moves_in(folder, is_counted, **how):
    games = (tablegame.load(path, **how) for path in Path(folder).iterdir())
    moves = ([str(e.move) for e in game.events if hasattr(e, "move")] for game in games)
    return fmean(sum(map(is_counted, some)) for some in moves)


@pytest.mark.parametrize("table", [{}, {"variants": ["keezen-tournament"]}, {"players": 6}])
def test_in_keezen_a_gift_is_no_turn_and_each_deal_is_a_round(table):
    report = simulate("keezen", games=3, seed=1, bots=["greedy"], out="games", **table)
    assert report.turns.mean == moves_in("games", lambda move: not move.startswith("give"))
    assert report.length.mean == moves_in("games", bool)
    assert report.rounds.mean == effects_in("games", ("deal", "dealt"))


@pytest.mark.parametrize(("name", "first"), [("rami", "swap"), ("rami-51", "draw")])
def test_in_rami_a_turn_has_several_moves(name, first):
    report = simulate(name, games=3, seed=1, bots=["greedy"], options=SHORT, out="games")
    assert report.turns.mean == moves_in("games", lambda move: move.startswith(first))
    assert report.rounds.mean == effects_in("games", ("round_scored",))


def test_each_game_of_a_match_begins_a_round():
    @hookimpl
    def follow_step(state, step):
        if isinstance(step, tablegame.GameEnded) and GAMES.get(state) < 3:
            return [tablegame.Remembered(GAMES, GAMES.get(state) + 1), tablegame.GameBegan()]

    table = {"options": {"limit": 1}, "plugins": [variant(hooks=[follow_step], memory=[GAMES])]}
    assert simulate("rami", variants=["house"], games=2, seed=1, **table).rounds.mean == 3


def test_the_answer_to_a_question_is_no_turn():
    report = simulate("crazy-eights", games=2, seed=1, plugins=[crazy_eights], out="games")
    ends = moves_in("games", lambda m: m.startswith(("play", "pass")), plugins=[crazy_eights])
    assert report.turns.mean == ends


def test_a_lower_limit_makes_a_shorter_game_on_the_deals_that_simulate_plays():
    rows = compare("rami", options=SHORT, against={"options": {"limit": 50}}, games=8, seed=1).rows
    report = simulate("rami", options=SHORT, games=8, seed=1, bots=["greedy"])
    assert [*rows] == ["turns", "rounds", "first_seat", "skill", "comebacks"]
    for row, length in (rows["turns"], report.turns), (rows["rounds"], report.rounds):
        assert row.changed == length.mean
        assert row.low < row.difference == row.changed - row.base < row.high < 0
    assert "% shorter" in rows["turns"].sentence


def test_a_rule_that_changes_nothing_meets_the_same_deals():
    table = {"options": SHORT, "against": {"options": SHORT}, "plugins": [variant()]}
    for row in compare("rami", variants=["house"], games=12, seed=1, **table).rows.values():
        assert (row.difference, row.sentence) == (0, "No difference found.")
        assert row.low < 0 < row.high


def test_a_rule_that_decides_the_game_by_seat_helps_the_first_seat_and_undoes_skill():
    @hookimpl(wrapper=True)
    def merit(seat):
        return (seat == 0, *(yield))

    options, house = {"first_dealer": 3}, variant(extends="keezen", hooks=[merit])
    table = {"options": options, "against": {"options": options}, "plugins": [house]}
    rows = compare("keezen", variants=["house"], games=16, seed=1, **table).rows
    assert [rows[name].changed for name in ("first_seat", "skill", "comebacks")] == [0.5, 0.5, 0]
    assert rows["first_seat"].sentence.startswith("Going first is worth more")


def test_tables_that_differ_only_by_luck_show_a_difference_in_one_row_of_twenty():
    dice = Random(0)

    def deals():
        return [
            {"turns": dice.lognormvariate(5, 0.3), "rounds": dice.randint(8, 20)}
            | {"first_seat": (dice.random() < 0.27) - 0.25, "skill": dice.random() < 0.7}
            | ({"comebacks": dice.random() < 0.3} if dice.random() < 0.7 else {})
            for _ in range(60)
        ]

    rows = [row for _ in range(300) for row in differences(deals(), deals()).values()]
    assert 0.03 < fmean(row.low > 0 or row.high < 0 for row in rows) < 0.065


def test_a_game_that_greedy_cannot_play_has_no_figure_for_skill():
    rows = compare("pig", against={"players": 3}, games=6, seed=1, plugins=[pig]).rows
    assert (rows["skill"].difference, rows["turns"].base > 0) == (None, True)


def test_the_jobs_change_nothing():
    table, told = {"against": ["rami-rounds"], "options": SHORT, "games": 6, "seed": 2}, []
    assert compare("rami", jobs=2, progress=told.append, **table) == compare("rami", **table)
    assert told == [1, 2, 3, 4, 5, 6]


def test_a_crash_is_an_error_that_names_its_seed():
    @hookimpl
    def score_round():
        raise KeyError("oops")

    with pytest.raises(tablegame.TablegameError, match="seed 7 crashed: plugin 'house'"):
        compare("rami", variants=["house"], plugins=[variant(hooks=[score_round])], seed=7)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "say what to compare"),
        ("--option limit", "NAME=VALUE"),
        ("--option limit=20,many", "limit"),
        ("--variant rami-round", "rami-rounds"),
        ("--variant rami-rounds --games 1", "--games"),
        (f"--option limit={','.join(map(str, range(20, 50)))}", "30 set-ups"),
    ],
)
def test_wrong_usage_is_refused_before_any_game(flags, words):
    assert words in cli("compare", "rami", *flags.split(), status=2).stderr


def test_several_values_give_a_row_each_and_a_chart(new_page):
    flags = ["rami", "--option", "limit=15,30", "--against-option", "limit=20"]
    flags += ["--games", 20, "--seed", 1]
    lines = cli("compare", *flags, "--html", "a.html").stdout.splitlines()
    assert [line.split()[:2] for line in lines[3:5]] == [["Turns", f"limit={n}"] for n in (15, 30)]
    found = json.loads(cli("compare", *flags, "--json").stdout)
    alone = compare("rami", options={"limit": 30}, against={"options": SHORT}, games=20, seed=1)
    assert found[1] == alone.to_data() | {"options": {"limit": "30"}}
    turns = new_page(Path("a.html").resolve().as_uri(), **PHONE).locator("section").first
    expect(turns.locator("p").last).to_have_text(alone.rows["turns"].sentence)
    shorter, longer = (dot.bounding_box()["x"] for dot in turns.locator("circle").all())
    assert shorter < turns.locator(".zero").first.bounding_box()["x"] < longer
