"""A text record loses nothing by being loaded and saved, or by its plugin's next release."""

import copy
import pickle
import re
from pathlib import Path

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import tablegame
from playing import keezen, play_on, played, rami
from plugins.making import variant
from tablegame import Memory, RecordError, option

TYPED = """Friday at the club
game: rami  # the usual rules
players: Anne, Bruno
position: hands: [[7H 8H], [2C KS]], stock: [3D 4D], discard: [5S]

Anne: swap 7H stock  # too soon
# tea was served
Anne: pass
# Bruno thought for a long time
"""
COMMENTS = [
    *("Friday at the club", "the usual rules", "too soon", "tea was served"),
    "Bruno thought for a long time",
]


def comments(text):
    return re.findall("# (.*)", text)


@pytest.mark.parametrize("name", ["friday.txt", "friday.record"])
def test_a_title_and_comments_are_saved_again(name):
    Path(name).write_text(TYPED)
    for _ in range(2):
        play_on(tablegame.load(name), 1).save(name)
        assert comments(Path(name).read_text()) == COMMENTS
    tablegame.load(name).save("new.tgr")
    assert tablegame.from_bytes(Path("new.tgr").read_bytes()).version == 4


def test_copies_of_a_game_keep_the_comments_on_their_moves():
    game = tablegame.from_text(TYPED)
    for same in (copy.copy(game), pickle.loads(pickle.dumps(game)), game.at(2)):
        assert comments(same.to_text()) == COMMENTS
    assert comments(game.undo().to_text()) == COMMENTS[:-1]


NOTE = variant(extends="keezen", memory=[Memory("note", str, "")])


@given(st.text(max_size=20), st.sampled_from([None, "fr", "nl"]))
@example("²", None)
@example("V", "fr")
@example("10♥", "nl")
@example("joker", None)
@example("# “x” }", None)
def test_any_text_in_a_position_reads_back_as_it_was(text, language):
    last = {"last": {"seat": 0, "move": text}} if text.isprintable() else {}
    game = keezen("a3 | | |", "5 Q", variants=["house"], plugins=[NOTE], note=text, **last)
    game.language = language
    again = tablegame.from_text(saved := game.to_text(), plugins=[NOTE])
    assert (again.position(), again.to_text()) == (game.position(), saved)


def release(*, defaults=None, **options):
    kind = attrs.make_class("Options", options, frozen=True)
    return variant(options=kind, defaults=defaults or {})


def first_release():
    return release(cost=option(15), rule=option("strict"), defaults={"limit": 50})


LATER = {
    "a new default": lambda: release(cost=option(25), rule=option("strict")),
    "the saved value as default": lambda: release(cost=option(20), rule=option("lax")),
    "a new name": lambda: release(fine=option(15, was="cost"), rule=option("strict")),
    "all at once": lambda: release(
        fineInPoints=option(20, was=["fine", "cost"]),
        style=option("lax", was="rule"),
        added=option(True),
        defaults={"limit": 70},
    ),
}


def saved_text(**options):
    table = {"variants": ["house"], "plugins": [first_release()], "options": options}
    return played("rami", 4, **table).to_text()


@pytest.mark.parametrize("later", LATER.values(), ids=LATER)
@pytest.mark.parametrize("cost", [15, 20])
def test_a_record_keeps_its_options_under_a_later_release(later, cost):
    plugins, text = [later()], saved_text(cost=cost)
    again = tablegame.from_text(text, plugins=plugins)
    assert list(again.options.values())[:4] == [50, "under", cost, "strict"]
    assert tablegame.from_text(again.to_text(), plugins=plugins).options == again.options


@pytest.mark.parametrize("later", [LATER["the saved value as default"], LATER["all at once"]])
def test_so_does_a_record_from_before_records_gave_their_defaults(later):
    plugins = [later()]
    plugins[0].plugin = attrs.evolve(plugins[0].plugin, defaults={"limit": 70})
    text = re.sub("check defaults.*\n", "", saved_text(cost=20))
    assert list(tablegame.from_text(text, plugins=plugins).options.values())[2] == 20


@pytest.mark.parametrize("edit", [("cost=15", "cost=16"), ("limit=50", "limit=60")])
def test_an_edited_option_is_still_refused(edit):
    edited = edit[1].join(saved_text().rsplit(edit[0], 1))
    with pytest.raises(RecordError, match="not those that were saved"):
        tablegame.from_text(edited, plugins=[first_release()])


def test_bundled_rules_need_no_line_of_defaults():
    assert "defaults" not in rami("7H", variants=["rachat"]).to_text()
