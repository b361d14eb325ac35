"""`tablegame play`, typed into."""

import re
import signal
import subprocess
import sys

import pytest

import hearts
import tablegame
from playing import rami
from processes import cli, run


def typing(*lines):
    return {"input": "".join(f"{line}\n" for line in lines)}


def test_moves_by_number_or_notation_with_help_a_hint_a_refusal_and_undo():
    rami("7H 8H 9H 2D", phase="swap").save("a.tgr")
    lines = "help", "pass", "99", "1", "undo", "swap 2♦ stock", "hint", "quit"
    shown = cli("play", "--resume", "a.tgr", **typing(*lines)).stdout
    for words in (
        "undo   take back",
        "No: a turn starts with",
        "numbered 1 to 8",
        "Try meld 7H 8H 9H",
    ):
        assert words in shown
    assert "KS" not in shown
    assert list(map(str, tablegame.load("a.tgr").events)) == ["0 swap 2D stock"]


def test_a_whole_game_against_bots_survives_the_end_of_input():
    assert "--resume keezen-1.tgr" in cli("play", "keezen", "--seed", 1, **typing(*"11111")).stdout
    part = tablegame.load("keezen-1.tgr")
    assert "Won by" in cli("play", "--resume", "keezen-1.tgr", **typing(*"1" * 500)).stdout
    whole = tablegame.load("keezen-1.tgr")
    assert whole.over
    assert whole.events[: part.version] == part.events


def test_people_who_share_a_keyboard_hand_it_over():
    rami("7H 8H").save("a.tgr")
    shown = cli("play", "--resume", "a.tgr", "--bots", "human", **typing("", "pass", "", "")).stdout
    first, second = shown.split("Pass the keyboard to Seat 1")
    assert ("7H 8H" in first, "KS" in first) == (True, False)
    assert ("7H" in second, "2C KS" in second) == (False, True)


def test_a_language_is_read_and_shown():
    rami("JH QH", phase="swap").save("a.tgr")
    shown = cli("play", "--resume", "a.tgr", "--language", "nl", **typing("swap vh stock")).stdout
    assert "BH VH" in shown
    assert str(tablegame.load("a.tgr").events[0]) == "0 swap QH stock"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interruption_loses_nothing(how):
    rami("7H 8H 9H 2D", phase="swap").save("a.tgr")
    command = [sys.executable, "-u", "-m", "tablegame", "play", "--resume", "a.tgr"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        print("swap 2D stock", file=process.stdin, flush=True)
        next(line for line in process.stdout if ") pass" in line)
        process.send_signal(how)
        assert process.communicate()[1] == ""
    assert tablegame.load("a.tgr").version == 1


@pytest.mark.slow
@pytest.mark.parametrize(("language", "words"), [("fr", "aide conseil 99"), ("nl", "hulp tip 99")])
@pytest.mark.parametrize("table", ["rami --variant rachat --option limit=40", "keezen"])
def test_a_whole_game_and_its_replay_show_no_english_but_notation(table, language, words):
    lines = *words.split(), "pass", "2 a0-a1", *"1" * 900
    flags = "--language", language, "--seed", 1, "--save", "a.tgr"
    shown = cli("play", *table.split(), *flags, **typing(*lines)).stdout
    assert tablegame.load("a.tgr").over
    english = "the|and|to|by|with|from|seat|cards?|pawn|round|deal|dealer|you|your|won|move|try|no"
    assert re.findall(rf"(?i).*\b(?:{english})\b.*", shown + cli("replay", "a.tgr").stdout) == []


WATCHING_SAVES = """
import os, signal, sys
from tablegame._cli.main import main
saves, how, replace = [], sys.argv.pop(1), os.replace
def watched(*paths):
    saves.append(paths)
    if how == "interrupt" and len(saves) == 2:
        signal.raise_signal(signal.SIGINT)
    replace(*paths)
os.replace = watched
try:
    main()
finally:
    print("saves:", len(saves))
"""


def watching_saves(how, *words, **more):
    return run(sys.executable, "-c", WATCHING_SAVES, how, "play", *words, **more).stdout


def test_ctrl_c_during_the_save_keeps_the_move():
    rami("7H 8H 9H 2D", phase="swap").save("a.tgr")
    shown = watching_saves("interrupt", "--resume", "a.tgr", **typing("swap 2D stock", "pass"))
    assert "Saved." in shown
    assert list(map(str, tablegame.load("a.tgr").events)) == ["0 swap 2D stock"]


def test_the_record_is_not_rewritten_for_each_bots_move():
    assert "saves: 2" in watching_saves("count", "keezen", "--bots", "random")
    assert tablegame.load("keezen-1.tgr").over


@pytest.mark.parametrize(("language", "word"), [("en", "resign"), ("nl", "opgeven")])
def test_a_person_can_resign(language, word):
    cli("play", "keezen", "--language", language, **typing(word))
    outcome = tablegame.load("keezen-1.tgr").outcome
    assert (outcome.winners, outcome.reason) == ((1, 3), "resignation")


def test_a_pass_that_is_the_only_move_is_made_for_one_who_plays_alone():
    rami("7H 9S", phase="swap").save("a.tgr")
    shown = cli("play", "--resume", "a.tgr", "--save", "b.tgr", **typing("swap 7H discard")).stdout
    assert "1) pass" not in shown
    assert str(tablegame.load("b.tgr").events[1]) == "0 pass"
    cli("play", "--resume", "b.tgr", **typing("undo"))
    assert tablegame.load("b.tgr").version == 0
    shared = cli("play", "--resume", "a.tgr", "--bots", "human", **typing("", "swap 7H discard"))
    assert "1) pass" in shared.stdout


def test_a_long_list_of_moves_is_cut_short_and_any_of_them_can_be_typed():
    hand = tablegame.new("hearts", plugins=[hearts], seed=1).view(0)["hand"]
    table = (
        "hearts",
        "--plugin",
        hearts.__file__,
        "--seed",
        1,
        "--bots",
        "human,random,random,random",
    )
    shown = cli("play", *table, **typing(" ".join(hand[:-4:-1]), "quit")).stdout
    assert "and 278 more: type the move" in shown
    assert f"pass {' '.join(hand[-3:])}" in shown
