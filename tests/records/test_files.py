import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tablegame
from playing import played
from processes import python
from tablegame import RecordError

SAVE_PAST_A_FULL_DISK = """
import resource, signal, sys, tablegame
game = tablegame.new("rami")
game.meta["long"] = "x" * 100_000
game.to_bytes()
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[1]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
try:
    game.save("old.tgr")
except tablegame.RecordError as error:
    print(error)
"""
AWKWARD = [
    "a;b",
    "no chance #1",
    "game: x",
    "A and B",
    "#",
    '"',
    "a: b",
    "0",
    "end",
    "note",
    "Seat 1",
    "a, b",
    " x ",
    "\n",
    "\x1b[31m",
    "“q”",
]
texts = st.one_of(st.sampled_from(AWKWARD), st.text(max_size=12))


@pytest.mark.parametrize(("name", "start"), [("a.tgr", b"\x8c"), ("a", b"\x8c"), ("a.TXT", b"f")])
def test_save_goes_by_the_name_and_load_by_the_content(name, start):
    game = played("keezen", 30)
    game.save(name)
    assert Path(name).read_bytes().startswith(start)
    os.rename(name, "other.txt")
    assert tablegame.load(Path("other.txt")).events == game.events


def test_a_full_disk_leaves_the_old_file_whole():
    Path("old.tgr").write_bytes(b"old")
    assert "can't write old.tgr" in python(SAVE_PAST_A_FULL_DISK, "SIG_IGN")
    assert (os.listdir(), Path("old.tgr").read_bytes()) == (["old.tgr"], b"old")


def test_a_crash_in_the_middle_of_writing_leaves_the_old_file_whole():
    Path("old.tgr").write_bytes(b"old")
    python(SAVE_PAST_A_FULL_DISK, "SIG_DFL", status=-signal.SIGXFSZ)
    assert Path("old.tgr").read_bytes() == b"old"


def test_the_new_bytes_are_synced_before_they_take_the_old_files_name():
    # No test can cut the power, so this one watches the calls that cover it.
    calls = []
    sys.setprofile(lambda _, what, function: what == "c_call" and calls.append(function))
    try:
        played("rami", 0).save("a.tgr")
    finally:
        sys.setprofile(None)
    watched = [call for call in calls if call in (os.fsync, os.replace)]
    assert watched == [os.fsync, os.replace, os.fsync]


def test_saving_keeps_a_files_mode_and_a_link_to_it():
    Path("real.tgr").touch(0o600)
    Path("link.tgr").symlink_to("real.tgr")
    played("rami", 3).save("link.tgr")
    assert Path("link.tgr").is_symlink()
    assert (os.stat("real.tgr").st_mode & 0o777, tablegame.load("real.tgr").version) == (0o600, 5)


@pytest.mark.parametrize("path", ["nowhere.tgr", ".", "a\0b"])
def test_a_file_that_cannot_be_read_is_a_record_error(path):
    with pytest.raises(RecordError, match="can't read"):
        tablegame.load(path)


@given(
    st.lists(texts.filter(str.strip), min_size=2, max_size=2),
    st.dictionaries(st.one_of(st.just("date"), texts), texts, max_size=2),
    texts,
    st.sampled_from([None, "fr", "nl"]),
)
def test_any_names_meta_notes_and_reason_come_back_from_both_formats(names, meta, words, language):
    game = played("rami", 2, players=names)
    game.end(words, forfeit=[0])
    game.meta, game.notes, game.language = meta, {0: words, 4: "x"}, language
    assert all(line.isprintable() for line in game.to_text().split("\n"))
    for again in (tablegame.from_text(game.to_text()), tablegame.from_bytes(game.to_bytes())):
        assert (again.header(), again.events) == (game.header(), game.events)


@pytest.mark.parametrize(
    "change", [{"meta": {"n": 1}}, {"notes": {99: "x"}}, {"meta": {"s": "\ud800"}}]
)
def test_what_could_not_be_read_back_is_not_saved(change):
    game = played("rami", 2)
    vars(game).update(change)
    with pytest.raises(RecordError, match="text"):
        game.save("game.tgr")
    assert os.listdir() == []


def test_a_read_only_file_is_left_alone():
    Path("a.tgr").write_bytes(b"old")
    os.chmod("a.tgr", 0o444)
    with pytest.raises(RecordError, match=r"can't write a\.tgr: the file is read-only"):
        played("rami", 3).save("a.tgr")
    assert (os.listdir(), Path("a.tgr").read_bytes()) == (["a.tgr"], b"old")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_saving_keeps_a_files_owner():
    Path("a.tgr").touch()
    os.chown("a.tgr", 1234, 5678)
    played("rami", 3).save("a.tgr")
    assert (os.stat("a.tgr").st_uid, os.stat("a.tgr").st_gid) == (1234, 5678)


def test_a_replace_that_is_held_up_is_tried_again(monkeypatch):
    # Only Windows refuses to replace an open file, so the refusal is staged.
    refusals, replace = [PermissionError(13, "in use")] * 3, os.replace

    def held_up(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(os, "replace", held_up)
    played("rami", 3).save("a.tgr")
    assert (tablegame.load("a.tgr").version, refusals) == (5, [])


@pytest.mark.parametrize("words", AWKWARD)
def test_awkward_words_come_back_wherever_they_stand(words):
    game = played("rami", 2, players=["Anne", words.strip() or "Bruno"])
    game.meta["title"], game.notes = words, dict.fromkeys(range(4), words)
    assert tablegame.from_text(game.to_text()).header() == game.header()
