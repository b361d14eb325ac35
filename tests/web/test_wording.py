"""What a player reads when the lobby, the waiting room or the replay page refuses."""

import re

import pytest

from playing import rami

PYTHON = re.compile(r"\\[ntrxu]|(?<!\w)'[^']*'(?!\w)|“”|‘’|« *»|\b(None|True|False)\b|[\n\t]")
KEYS = re.compile(
    r"\b((?<!the )limit|stock_return|team_size|first_dealer|rami|keezen|dog|tock|rachat)\b"
)
ENGLISH = re.compile(r"\b(the|not|must|and|be|has|are|bad|line|needs?|expected)\b")
VALUES = [0, -1, 10**30, 1.5, "", " ", "a\nb", "\x00", True, None, [], [""], {"a": "\t"}]
SET_UPS = [
    *(("rami", [], 2, {key: value}) for key in ("limit", "stock_return") for value in VALUES),
    ("rami", ["rachat"], 2, {"lives": ""}),
    ("rami", ["rami-deal"], 5, {}),
    ("rami", ["rachat", "rami-elimination"], 2, {}),
    ("rami", ["dog"], 2, {}),
    ("rami", ["keezen"], 2, {}),
    ("rami", [""], 2, {}),
    ("", [], 2, {}),
    ("rachat", [], 2, {}),
    ("dog", ["tock"], 4, {}),
    ("keezen", [], 5, {}),
    ("keezen", [], 4, {"team_size": 3}),
    ("keezen", [], 4, {"first_dealer": 5}),
    ("keezen", [], 6, {"packs": 1}),
]
NAMES = ["Anne", "Bruno", "Chris", "Daan", "Eva", "Femke"]
in_each_language = pytest.mark.parametrize("language", ["en", "fr", "nl"])


def said(server, path, language, body, token=""):
    """A refusal's message, or a preview's problem. It has nothing that is meant for programmers."""
    _, answer = server.call(f"{path}?language={language}", token, body)
    message = answer.get("problem") or answer["message"]
    assert not PYTHON.search(message), message
    assert language == "en" or not ENGLISH.search(message), message
    return message


@in_each_language
def test_a_refused_set_up_names_no_key_and_no_plugin(server, language):
    for number, (game, variants, seats, options) in enumerate(SET_UPS):
        rules = {"game": game, "variants": variants, "options": options}
        preview = said(server, "preview", language, rules | {"seats": seats})
        assert not KEYS.search(preview), preview
        if number % 5 == 0:  # a visitor may ask for only 60 tables in a minute
            assert said(server, "tables", language, rules | {"names": NAMES[:seats]}) == preview


def test_an_option_that_a_house_rule_drops_is_named_as_the_lobby_names_both(server):
    table = {
        "game": "rami",
        "variants": ["rami-rounds"],
        "options": {"limit": 50},
        "names": NAMES[:2],
    }
    assert said(server, "tables", "en", table) == (
        "the option “the total that ends the match” can't be given with Fixed rounds"
    )
    assert not KEYS.search(said(server, "tables", "fr", table))


@in_each_language
def test_a_refused_name_is_not_quoted_as_python_would(server, language):
    for names in [" ", "B"], ["\n\t", "B"], ["A\n" * 101, "B"], ["\ud800", "B"], ["A\nB", "a\tb"]:
        assert said(server, "tables", language, {"game": "rami", "names": names})
    _, made = server.call("tables", body={"game": "rami", "names": ["A B", ""], "open": [1]})
    join, token = f"tables/{made['id']}/join", made["inviting_token"]
    messages = [
        said(server, join, language, {"name": n}, token) for n in ("", " ", "x" * 201, "A\nB")
    ]
    assert language != "en" or messages == [
        "a name can't be blank",
        "a name can't be blank",
        "a name has at most 200 characters",
        "two players are called A B",
    ]


@in_each_language
@pytest.mark.parametrize(
    "position",
    [
        "hands: [[2H] [3H]] stock: [4H] discard: []",
        'hands: [[""] [3H]] stock: [4H] discard: [5H]',
        "hands: [[2H] [3H]] stock: [4H] discard: [5H] turn: x",
        "hands: [[2H] [3H]] stock: [4H] discard: [5H] melds: [[7C 8C 10C]]",
        "hands: [[2H] [3H]] stock: [4H]",
        "hands: [[2H] [3H] stock: [4H]",
        "hands: [[2H] [3H]] stock: [4H] discard: [VH]",
    ],
)
def test_an_uploaded_position_is_refused_in_the_readers_language(server, position, language):
    record = f"game: rami\nplayers: Anne, Bruno\nposition: {position}\n".encode()
    line = {"en": "line 3 (", "fr": "ligne 3 (", "nl": "regel 3 ("}[language]
    assert said(server, "records/replay", language, record).startswith(line)


def test_so_is_the_position_of_a_binary_record(server):
    record = rami("7H 8H").to_bytes().replace(b"8H", b"7H")
    assert said(server, "records/replay", "fr", record).endswith(
        "position incorrecte : elle a 2 fois 7H, et le jeu en a 1"
    )


@pytest.mark.parametrize("line", ["Anne swop 7H", "Anne \x01", 'options: limit=""', "variants: x"])
def test_a_records_other_errors_have_no_python_either(server, line):
    record = f"game: rami\nplayers: Anne, Bruno\n{line}\n".encode()
    assert said(server, "records/replay", "en", record).startswith("line 3")
