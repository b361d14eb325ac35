"""What stands below a game: a mail's footer, a mistyped move, or the next game."""

from pathlib import Path

import pytest

import tablegame
from tablegame import RecordError
from tablegame._records.text.games import games_in

RAMI = (Path(__file__).parent / "typed/clean.txt").read_text()
KEEZEN = """\
game: keezen
players: Anne, Bruno, Chris, Daan
position: {pawns: [[c8] [] [] []], hands: [[10 Q A] [K] [2] [3]]}
Anne: 10 c8-d2
"""
ROWS = (Path(__file__).parent / "typed/rows/clean.txt").read_text()
SAVED = tablegame.from_text(RAMI).to_text()
FOOTERS = [
    *("Sent from my iPhone", "Envoyé de mon iPhone", "Verzonden vanaf mijn iPad"),
    *("Get Outlook for Android<https://example.org/a>", "Groetjes, Anne", "Cheers,\nAnne"),
    "Met vriendelijke groet,\n\nAnne de Vries\nA: Kerkstraat 5\n1012 AD Amsterdam\nT: 020 1234567",
    "-- \nAnne Martin\nClub: Les Amis\nTel: 06 12 34 56 78\nhttps://example.org/#club",
    "--\nAnne V.\nMain Street 5\nMain office: room 3D\n\nNote: we play on Fridays",
    "Bien à vous,\nBruno\nBruno: 06 12 34 56 78\nPS: à vendredi !",
    "This e-mail is confidential. If you are not the addressee,\nplease discard it.",
    "Ce message et ses pièces jointes sont confidentiels.",
    "Let me know if I got anything wrong.\n\nThanks!\nA",
    *("\nAnne", "\nAnne Martin\nSecretary\n+31 6 12345678", "\nWhat a night!"),
    *("\nAnne Martin\nClub: Les Amis\nTel: 06 12...", "A+\nAnne", "IMPORTANT: for you alone"),
    "________________________________\nFrom: Bruno\nDate: 1 May\nSubject: our game",
]
SLIPS = [
    *("Bruna: swap KS stock", "Zed: swap KS stock", "Bruno: swap KX stock", "Bruno swap KX stock"),
    *("Bruna swap KS stock", "Brnuo swpa KS stock", "Bruno; pas", "Bruna pas", "Bruno fly"),
    *("swap KS stock", "pass", "Bruno:", "Bruno: thanks", "3. Bruna", "3,Bruna,pass,", "X: fly"),
    *("Bruna K enter", "K enter", "Bruna 5 b0-b5", "Bruno Pas", "Bruna: Q", "KS", "Bruno resigns"),
    *("reslt: winners Anne", "result Anne", "hnd Anne: 8H", "Thanks: swap KS stock"),
    *("Bob folds", "Bob K entr", "swpa KS", "fodl", "x", "Brunopass"),
    "Bruna takes the king of spades from the stock",
]
SEEN = [
    *("hand Anne: A 2 6 7 K", "main Anne : ? ? 7", "pile discard: 5S", "tas défausse: 5S"),
    *("stapel discard: 5S", "shows Bruno: 4D 5D", "montre Bruno: 4D", "toont B: 4D 5D"),
    *("A: K enter", "A: Q", "B: swap ? stock", "Anne: give ?", "A K enter", "hand Anne A 2 6"),
    *("3,hand Anne,A 2 6,", "shows Bruno;4D 5D", "pile discard\t5S", "4\tA\tK enter"),
]
HEADER = "game: keezen\nplayers: Anne, Bruno, Chris, Daan\n"


def evening(text):
    Path("evening.txt").write_text(text, "utf-8")
    return tablegame.load_all("evening.txt")


@pytest.mark.parametrize("footer", FOOTERS)
def test_a_footer_is_kept_as_comments(footer):
    for text in (RAMI, KEEZEN, ROWS, SAVED, RAMI + "result: unfinished\n"):
        for gap in ("", "\n"):
            game, clean = tablegame.from_text(text + gap + footer), tablegame.from_text(text)
            assert (game.events, game.notes, game.meta) == (clean.events, clean.notes, clean.meta)
            for line in filter(None, footer.split("\n")):
                assert f"# {line.strip()}\n" in game.to_text()


@pytest.mark.parametrize("footer", FOOTERS)
def test_a_footer_between_two_games_changes_neither(footer):
    for first in (RAMI, SAVED):
        games = evening(f"{first}{footer}\n\ndate: 8 May\n{KEEZEN}{footer}")
        assert [(game.version, game.meta) for game in games] == [(2, {}), (1, {"date": "8 May"})]


@pytest.mark.parametrize("slip", SLIPS)
def test_a_mistyped_last_move_is_never_a_footer(slip):
    for text in (RAMI, KEEZEN, RAMI + "\n", KEEZEN + "\n-----\n"):
        for footer in ("", "\nSent from my iPhone", "\n\nCheers,\nAnne"):
            with pytest.raises(RecordError, match=f"^line {text.count(chr(10)) + 1}: "):
                tablegame.from_text(text + slip + footer)


@pytest.mark.parametrize("move", ["Bruno: swap KS stock", "Bruna swap KS stock", "3. Bruna: pass"])
def test_a_move_below_a_greeting_is_not_dropped(move):
    with pytest.raises(RecordError, match="Cheers"):
        tablegame.from_text(f"{RAMI}\nCheers\n{move}")


@pytest.mark.parametrize("line", SEEN)
def test_what_an_onlooker_saw_is_neither_a_footer_nor_a_title(line):
    for first in (f"{HEADER}\n{line}\n", f"{HEADER}Anne: fold\n\nCheers\n\n{line}\n"):
        assert [game.text for game in games_in(first)] == [first]
        assert [game.text for game in games_in(first + HEADER)] == [first, HEADER]


def test_what_an_onlooker_saw_may_fill_several_cells():
    (game,) = games_in("game;rami\nhand;Anne;8H;2C\npile discard;5S\nshows Bruno;4D;5D")
    assert game.text == "game: rami\nhand Anne: 8H 2C\npile discard: 5S\nshows Bruno: 4D 5D"


@pytest.mark.parametrize(
    "title",
    [
        *("", "Table 2\n", "Second game\n", "8 March\n", "08-03-2026\n", "Anne v Bruno\n"),
        *("Final: table 2\n", "Best of three\n", "Anne's revenge\n", "Main event\n", "2. Final\n"),
    ],
)
@pytest.mark.parametrize("gap", ["", "\n"])
def test_games_that_have_only_a_result_are_told_apart(gap, title):
    result, date = "result: winners Anne, Chris\n", "date: 1 March\n"
    for parts in ([HEADER, date, result], [date, HEADER, result], [HEADER, result, date]):
        game = "".join(parts)
        found = games_in(game + (gap + title + game) * 2)
        assert [one.text.strip() for one in found] == [
            text.strip() for text in (game, title + game, title + game)
        ]
