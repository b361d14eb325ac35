import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import tablegame
from playing import VARIANTS, played
from processes import cli, install, python, run
from tablegame._records.suffixes import FOR_TEXT

HOSTILE = ["\x1b[2Jred[bold]", "=1+1\n#"]


def on_a_terminal(*words, **env):
    ours, theirs = pty.openpty()
    env = {"PATH": os.environ["PATH"], "TERM": "xterm", "PYTHONUTF8": "1", **env}
    command = [sys.executable, "-m", "tablegame", *words]
    output = b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env), suppress(OSError):
        os.close(theirs)
        while chunk := os.read(ours, 4096):
            output += chunk
    os.close(ours)
    return output.decode()


def test_list_shows_the_games_their_variants_and_options():
    shown = cli("list").stdout.split()
    assert {*VARIANTS, *VARIANTS["rami"], *VARIANTS["keezen"], "limit=100", "search"} <= set(shown)


def test_simulated_games_verify_and_do_not_depend_on_the_jobs():
    table = "keezen", "--players", 6, "--option", "team_size=3", "--games", 6, "--seed", 1, "--json"
    done = cli("simulate", *table, "--jobs", 2, "--out", "games")
    report = json.loads(done.stdout)
    assert (report["games"], sum(report["wins"]), done.stderr) == (6, 18, "")
    assert json.loads(cli("simulate", *table).stdout) == report
    assert cli("verify", "games").stdout == "6 good, 0 bad\n"


def test_a_terminal_gets_a_progress_bar_and_colour_unless_told_not_to():
    assert "3/3" in on_a_terminal("simulate", "rami", "--games", "3")
    played("rami", 30).save("a.tgr")
    assert "\x1b[31m" in on_a_terminal("replay", "a.tgr")
    assert "\x1b" not in on_a_terminal("replay", "a.tgr", NO_COLOR="1")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("simulte rami", 2, "did you mean 'simulate'"),
        ("simulate kezen", 2, "did you mean 'keezen'"),
        ("simulate rami --bots gredy", 2, "did you mean 'greedy'"),
        ("simulate rami --option limit=many", 2, "must be 1 to 10000"),
        ("simulate rami --option limit", 2, "NAME=VALUE"),
        ("simulate rami --games 1 --out a.tgr", 1, "can't make the folder"),
        ("replay missing.tgr", 1, "can't read missing.tgr"),
        ("replay a.tgr --to 999", 2, "no version 999"),
        ("replay a.tgr --seat 5", 2, "unknown seat"),
        ("replay a.tgr --html a.tgr", 2, "the record itself"),
        ("convert a.tgr no/such/folder.txt", 1, "can't write"),
        ("play", 2, "name a game"),
        ("play rami --save a.tgr", 2, "a.tgr exists"),
        ("new-plugin rachat", 2, "already taken"),
        ("new-plugin Bad!", 2, "lower case"),
        ("new-plugin mine --extends ramy", 2, "did you mean 'rami'"),
    ],
)
def test_a_mistake_gets_one_message_and_its_status(line, status, words):
    played("rami", 3).save("a.tgr")
    done = cli(*line.split(), status=status)
    assert words in done.stderr
    assert (done.stdout, os.listdir()) == ("", ["a.tgr"])


def test_replay_gives_the_position_or_one_seats_view():
    game = played("rami", players=["Anne", "Bruno"])
    game.save("a.tgr")
    whole = json.loads(cli("replay", "a.tgr", "--json").stdout)
    assert (whole["version"], whole["position"]) == (game.version, game.position())
    assert whole["outcome"]["scores"] == list(game.outcome.scores)
    part = json.loads(cli("replay", "a.tgr", "--json", "--to", 9, "--seat", "bruno").stdout)
    assert part == {"version": 9, "outcome": None, "view": game.at(9).view(1)}


def test_replay_tells_the_host_everything_and_a_seat_only_what_it_knew():
    game = played("keezen", 2)
    game.notes[2] = "a fine gift"
    game.save("a.tgr")
    giver, gift = game.events[2].seat, game.events[2].move
    whole = cli("replay", "a.tgr").stdout
    assert re.search(rf"3\. Seat {giver}: {gift} +Seat {giver} gives .*\n +a fine gift", whole)
    assert f"Seat 1 holds {' '.join(game.view(1)['hand'])}" in whole
    part = cli("replay", "a.tgr", "--seat", (giver + 1) % 4).stdout
    assert f"3. Seat {giver}: give ?" in part
    assert "fine" not in part
    assert "holds" not in part


def test_convert_goes_there_and_back_and_into_a_language():
    played("rami", 60).save("a.tgr")
    cli("convert", "a.tgr", "b.txt")
    cli("convert", "b.txt", "c.tgr")
    assert Path("c.tgr").read_bytes() == Path("a.tgr").read_bytes()
    cli("convert", "b.txt", "d.txt", "--language", "fr")
    assert " RS" in Path("d.txt").read_text()
    assert tablegame.load("d.txt").events == tablegame.load("a.tgr").events


def test_verify_names_every_bad_file_in_a_folder():
    Path("club/june").mkdir(parents=True)
    played("rami", 9).save("club/good.txt")
    Path("club/june/cut.tgr").write_bytes(played("rami", 9).to_bytes()[:-9])
    Path("club/typo.txt").write_text("game: rami\n0: pass")
    Path("club/photo.jpg").write_bytes(b"\xff\xd8")
    done = cli("verify", "club", status=1)
    assert done.stdout == "1 good, 2 bad\n"
    assert "cut.tgr: the record is cut short" in done.stderr
    assert "typo.txt: line 2" in done.stderr


def test_a_folder_gives_every_record_that_was_saved_in_it():
    os.mkdir("club")
    for suffix in (*FOR_TEXT, ".tgr", ".mine"):
        played("rami", 3).save(f"club/game{suffix}")
    Path("club/server.log").write_text("started\nstopped\n")
    assert cli("verify", "club").stdout == f"{len(FOR_TEXT) + 2} good, 0 bad\n"


def test_a_folder_gives_a_msgpack_record_that_has_a_name_for_text():
    os.mkdir("club")
    for suffix in FOR_TEXT:
        Path(f"club/game{suffix}").write_bytes(played("rami", 3).to_bytes())
    assert cli("verify", "club").stdout == f"{len(FOR_TEXT)} good, 0 bad\n"


def test_standings_count_each_finished_game_once():
    for name, players, loser in [
        ("a.tgr", ["Chloé", "Anne"], 1),
        ("b.tgr", ["anne", "CHLOE\u0301"], 0),
        ("c.tgr", ["Anne", "Chloé"], 1),
    ]:
        game = tablegame.new("rami", players=players)
        game.end("resigned", forfeit=[loser])
        game.save(name)
    game.save("copy.txt")
    played("rami", 3).save("unfinished.tgr")
    done = cli("standings", ".", "--json")
    assert [dict(list(row.items())[:5]) for row in json.loads(done.stdout)["standings"]] == [
        {"game": "rami", "player": "Chloé", "games": 3, "wins": 2, "mean_rank": 1.333},
        {"game": "rami", "player": "Anne", "games": 3, "wins": 1, "mean_rank": 1.667},
    ]
    assert done.stderr.splitlines() == [
        "Not counted: copy.txt: a copy of c.tgr",
        "Not counted: unfinished.tgr: unfinished",
    ]


def test_names_and_notes_stay_text_in_the_terminal_and_in_csv():
    game = played("rami", players=HOSTILE)
    game.notes[3] = game.meta["event"] = "\x1b]0;title\x07"
    game.save("a.tgr")
    for command in ("replay", "standings"):
        shown = cli(command, "a.tgr").stdout
        assert "\x1b" not in shown
        assert "\\x1b[2Jred[bold]" in shown
    assert "\nrami,'=1+1\\n#,1," in cli("standings", "a.tgr", "--csv").stdout


def test_a_console_without_unicode_gets_escapes():
    played("keezen", players=["Zoë", "李", "c", "d"]).save("a.tgr")
    for command in ("replay", "standings"):
        shown = cli(command, "a.tgr", env={"PYTHONIOENCODING": "ascii"}).stdout
        assert shown.isascii()
        assert "\\u674e" in shown


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["", "--no-cards", "--extends rami", "--extends keezen"])
def test_a_new_plugin_installs_plays_and_passes_its_own_tests(flags, tmp_path):
    cli("new-plugin", "my-rule", *flags.split())
    extends = flags.partition(" ")[2]
    env = install(tmp_path / "my-rule", tmp_path / "site")
    assert "my-rule" in cli("list", env=env).stdout
    table = [extends, "--variant", "my-rule"] if extends else ["my-rule"]
    assert "2 games" in cli("simulate", *table, "--games", 2, env=env).stdout
    assert "4 passed" in run(sys.executable, "-m", "pytest", cwd="my-rule", env=env).stdout
    source = tmp_path / "my-rule/src/tablegame_my_rule/__init__.py"
    old, new = ("[seat] + 1", "[seat] + 2") if extends else ("(seat + 1)", "(seat + 2)")
    old, new = (old, new) if flags else ("HANDS, 5", "HANDS, 4")
    source.write_text(source.read_text("utf-8").replace(old, new), "utf-8")
    replaying = sys.executable, "-m", "pytest", "-k", "kept_records"
    assert "RecordError" in run(*replaying, cwd="my-rule", status=1).stdout


def test_new_plugin_never_overwrites_a_folder():
    os.mkdir("mine")
    assert "already exists" in cli("new-plugin", "mine", status=2).stderr
    assert os.listdir("mine") == []


@pytest.mark.parametrize(
    ("library", "use", "extra"),
    [
        ("psycopg", "tablegame.open_store('postgresql://127.0.0.1/x')", "postgres"),
        ("pettingzoo", "import tablegame.pettingzoo", "pettingzoo"),
        ("distributed", "runpy.run_module('tablegame', run_name='__main__')", "dask"),
    ],
)
def test_a_missing_extra_gets_the_command_that_installs_it(library, use, extra):
    program = (
        f"import runpy, sys, tablegame\nsys.modules['{library}'] = None\nsys.stderr = sys.stdout\n"
        f"try: {use}\nexcept BaseException as error: print(error)"
    )
    told = python(program, "simulate", "rami", "--scheduler", "127.0.0.1:1")
    assert f'pip install ".[{extra}]"' in told


def test_two_players_of_one_name_are_reported_and_not_merged():
    played("rami", players=["Jan", "JAN", "Els"]).save("a.tgr")
    done = cli("standings", "a.tgr", "--json")
    assert json.loads(done.stdout)["standings"] == []
    assert "a.tgr: two of its players are called Jan" in done.stderr


def test_csv_for_excel_has_a_byte_order_mark_semicolons_and_decimal_commas():
    played("rami", seed=1, players=["Chloé", "=1;2"]).save("a.tgr")
    command = sys.executable, "-m", "tablegame", "standings", "a.tgr", "--excel"
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    heading, *rows = subprocess.check_output(command, env=env).decode().split("\r\n")
    assert heading == "\ufeffgame;player;games;wins;mean_rank;beaten;rating;uncertainty"
    assert sorted(re.sub(r";[01];[12],0;[01],0;2\d,\d+;8,\d+$", "", row) for row in rows) == (
        ["", 'rami;"\'=1;2";1', "rami;Chloé;1"]
    )


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        *[
            (f"{command} >/dev/full", 1, "Error: can't write the output: No space left on device\n")
            for command in ("list", "--help", "export a.tgr", "standings a.tgr --csv")
        ],
        ("replay missing 2>/dev/full", 1, ""),
        ("replay missing 2>&-", 1, ""),
        ("simulate rami --games 2 >&- 2>&-", 0, ""),
        ("play rami <&-", 0, ""),
        ("export a.tgr | head -c 1", 0, ""),
    ],
)
def test_a_full_or_closed_stream_gives_no_traceback(line, status, words):
    played("rami").save("a.tgr")
    assert run("sh", "-c", f"'{sys.executable}' -m tablegame {line}", status=status).stderr == words


def test_markup_in_a_games_name_stays_text_on_a_terminal():
    shown = on_a_terminal("simulate", "[/x]")
    assert ("unknown game '[/x]'" in shown, "Traceback" in shown) == (True, False)


def test_a_frozen_app_is_told_how_to_pass_its_plugins():
    program = (
        "import importlib.metadata, tablegame, tablegame_rami\n"
        "importlib.metadata.entry_points = lambda group: []\n"
        "print(tablegame.new('rami', plugins=[tablegame_rami]).version)\n"
        "try: tablegame.new('rami')\nexcept tablegame.SetupError as error: print(error)"
    )
    assert re.match(r"2\nunknown game 'rami'.*plugins=\[tablegame_rami]", python(program))
