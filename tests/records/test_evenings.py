"""Files of several games, walkovers, and records that stop where a deal is due."""

import json
import shutil
from pathlib import Path

import msgpack
import pytest

import tablegame
from playing import TABLES, played
from processes import cli
from tablegame import RecordError

FOLDER = Path(__file__).parent / "typed"
CLEAN = (FOLDER / "clean.txt").read_text()
WALKOVERS, STOPS = FOLDER / "two-walkovers.txt", FOLDER / "stops-at-a-rounds-end.txt"


def evening(*parts):
    Path("evening.txt").write_text("".join(parts))
    return tablegame.load_all("evening.txt")


def test_saved_records_may_simply_be_joined():
    games = [played("rami", 9), played("keezen"), tablegame.from_text(CLEAN).at(0), played("rami")]
    games[1].meta["event"] = "the final"
    again = evening(*(game.to_text() for game in games))
    assert [(g.events, g.meta) for g in again] == [(g.events, g.meta) for g in games]


@pytest.mark.parametrize(
    "between",
    ["", "\n", "\n-----\n", "Game 2\n", "\nAnne v Bruno\n\n", "\n8 May\n", "\nFinal: table 2\n"],
)
def test_typed_games_may_have_titles(between):
    assert [game.version for game in evening(CLEAN, between, CLEAN)] == [2, 2]


@pytest.mark.parametrize(
    "title", ["Anne v Chris", "2. Anne - Chris", "20:30 second game", "End of round 1"]
)
def test_a_title_may_look_like_a_move(title):
    walkover = WALKOVERS.read_text().partition("\n\n")[0]
    assert len(evening(CLEAN, f"\n{title}\n", walkover, "\n\nBruno won the raffle\n", CLEAN)) == 3


def test_header_lines_above_the_game_line_go_with_it():
    first, second = evening("date: 1 May\n", CLEAN, "date: 8 May\nresult: *\n", CLEAN)
    assert (first.meta, second.meta) == ({"date": "1 May"}, {"date": "8 May"})


def test_a_position_alone_is_a_game_whatever_keys_it_has():
    puzzle = CLEAN.partition("\n\n")[0].replace(", melds", "\nround: 3\nmelds") + "\n"
    assert [game.view(0)["round"] for game in evening(puzzle, puzzle, CLEAN)] == [3, 3, 1]


@pytest.mark.parametrize(
    "slip",
    [
        "\nforfeit: Bruno",
        "date: 1 May",
        "Bruna: swap KS stock",
        "\nBruna: swap KS stock",
        "nonsense",
    ],
)
def test_a_slip_in_the_last_move_is_not_taken_for_a_title(slip):
    with pytest.raises(RecordError, match=slip.strip()):
        evening(CLEAN, slip, "\n\n", CLEAN)


def test_load_says_where_the_second_game_starts():
    with pytest.raises(RecordError, match=r"line 6: a second game .*load_all"):
        tablegame.load(WALKOVERS)


def test_a_bad_game_has_its_line_in_the_file_and_hides_no_other():
    Path("a.txt").write_text(CLEAN + CLEAN.replace("add 1", "add 2") + CLEAN)
    done = cli("verify", "a.txt", status=1)
    assert done.stdout == "2 good, 1 bad\n"
    assert done.stderr.startswith("a.txt, game 2: line 12:")


def test_replay_lets_you_pick_a_game():
    assert "2. line 6: rami; Anne, Bruno; 8 May" in cli("replay", WALKOVERS, status=2).stderr
    assert "8 May" in cli("replay", WALKOVERS, "--game", 2).stdout
    assert "no game 3" in cli("replay", WALKOVERS, "--game", 3, status=2).stderr


@pytest.mark.slow
def test_walkovers_on_two_dates_are_two_games_in_every_tool():
    done = cli("standings", WALKOVERS, "--csv")
    assert (done.stdout.splitlines()[1:], done.stderr) == (
        (["rami,Anne,2,2,1.0,1.0,29.656,7.823", "rami,Bruno,2,0,2.0,0.0,20.344,7.823"], "")
    )
    rows = map(json.loads, cli("export", WALKOVERS).stdout.splitlines())
    assert [(row["game"], row["type"]) for row in rows] == [(1, "end"), (2, "end")]
    cli("convert", WALKOVERS, "both.txt")
    assert [game.meta["date"] for game in tablegame.load_all("both.txt")] == ["1 May", "8 May"]
    assert "a copy of" in cli("standings", WALKOVERS, "both.txt").stderr
    assert "--game" in cli("convert", WALKOVERS, "both.tgr", status=2).stderr
    assert "other games" in cli("convert", "both.txt", "both.txt", "--game", 1, status=2).stderr
    cli("convert", "both.txt", "one.txt", "--game", 2)
    cli("convert", "one.txt", "one.txt", "--game", 1)
    assert tablegame.load("one.txt").meta["date"] == "8 May"


@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_a_walkover_needs_no_deal_and_is_a_game_like_any_other(name, variants):
    game = tablegame.from_header(tablegame.new(name, variants=variants).header())
    assert game.end("did not come", forfeit=[1]) == 1
    assert (0 in game.outcome.winners, 1 in game.outcome.winners) == (True, False)
    assert all([game.show(0), game.picture(0), game.narrate(0), not game.view(0)["hand"]])
    with tablegame.open_store("games.db") as store:
        stored = store.load(store.create(game))
    placed = tablegame.new(name, variants=variants, position=game.position())
    read = tablegame.from_text(game.to_text()), tablegame.from_bytes(game.to_bytes())
    for again in (stored, placed, *read):
        assert (again.outcome, again.position()) == (game.outcome, game.position())


def test_only_a_record_that_needs_it_is_in_format_2():
    usual = played("rami", 3)
    usual.end("tea")
    for number, game in enumerate([usual, tablegame.load_all(WALKOVERS)[0]], 1):
        assert game.to_text().startswith(f"format: tablegame {number}\n")
        assert msgpack.unpackb(game.to_bytes())["format"] == number


@pytest.mark.slow
def test_no_tool_shows_or_saves_a_deal_that_nobody_played():
    cli("convert", STOPS, "a.tgr")
    cli("convert", "a.tgr", "b.txt")
    assert Path("b.txt").read_text().startswith("format: tablegame 1\ncheck: 2 events")
    for file in (STOPS, "a.tgr", "b.txt"):
        assert json.loads(cli("replay", file, "--json").stdout)["version"] == 2
        assert tablegame.load(file).to_move  # which is to play on
    assert "round 2" not in cli("replay", STOPS).stdout.lower()
    assert '"deal"' not in cli("export", STOPS).stdout
    assert "deal" not in [row["type"] for row in tablegame.rows(tablegame.load_all(STOPS))]
    assert "Wrote" in cli("replay", STOPS, "--html", "a.html", "--analyse", "--jobs", 2).stdout


def test_a_game_may_be_ended_between_two_rounds():
    game = tablegame.from_text(STOPS.read_text() + "end forfeit Bruno: had to leave")
    assert (game.version, game.outcome.scores) == (3, (0, 15))
    assert tablegame.from_bytes(game.to_bytes()).outcome == game.outcome


def test_comments_and_titles_survive_a_rewrite():
    Path("a.txt").write_text("Friday\nevent: cup #3\n" + (FOLDER / "comment.txt").read_text())
    cli("convert", "a.txt", "a.txt")
    once = Path("a.txt").read_text()
    assert "# Friday\n\n1. Anne: swap 10C stock\n   # Bruno objects\n2. Anne" in once
    cli("convert", "a.txt", "a.txt")
    assert Path("a.txt").read_text() == once
    cli("play", "--resume", "a.txt", input="1\n")
    assert "# Bruno objects" in Path("a.txt").read_text()
    shutil.copy("a.txt", "a.rec")
    assert "lose the comments" in cli("convert", "a.rec", "a.rec", status=2).stderr
