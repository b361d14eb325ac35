"""Every message in three languages, and what a game tells in them."""

import pickle
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import tablegame
from playing import ROOT, TABLES, keezen, played, rami, refusal
from release.surface import bundled_plugins
from tablegame import UsageError, Variant, hookimpl
from tablegame._plugins.sources import load_file
from tablegame._show.assets import messages_in
from tablegame._words.catalogues import ENGINE, entries_in
from tablegame.testing import check_catalogues
from tablegame.testing._catalogues import declared_messages, faults, written_messages

NAMES = ["Anne", "Bruno", "Hélène", "Daan"]
ENGLISH = re.compile(
    r"\b(the|and|to|by|with|from|seat|cards?|pawn|round|deal|dealer|you|your|left|total)\b", re.I
)
RULE = """
from tablegame import Refusal, Variant, hookimpl
plugin = Variant("no-aces", extends="keezen", summary="No ace is played")

@hookimpl
def validate_move(state, move):
    if state.phase == "play" and move.card == "A":
        return Refusal("no_ace", "{card:rank} stays in your hand", {"card": move.card})
"""
FRENCH = """msgid "No ace is played"
msgstr "On ne joue pas d'as"

msgid "{card:rank} stays in your hand"
msgstr "{card:rank} reste à sa place"
"""


def named(game, **more):
    table = {"variants": game.variants, "options": game.options, "position": game.position()}
    return tablegame.new(game.ruleset, players=NAMES[: len(game.players)], seed=1, **table | more)


def rule_with(catalogue):
    Path("locale").mkdir()
    Path("locale/fr.po").write_bytes(
        catalogue if isinstance(catalogue, bytes) else catalogue.encode()
    )
    Path("no_aces.py").write_text(RULE)
    return load_file("no_aces.py")


def refused_ace(rule):
    return refusal(keezen("a3|||", "A 2", variants=["no-aces"], plugins=[rule]), "A enter")


@pytest.mark.parametrize("plugin", bundled_plugins(), ids=lambda plugin: plugin.name)
def test_a_bundled_plugin_has_every_message_in_its_catalogues(plugin):
    check_catalogues(plugin.name)
    for language in ("fr", "nl"):
        assert tablegame.translator(plugin.name, language)(plugin.summary) != plugin.summary


@pytest.mark.parametrize("language", ["fr", "nl"])
def test_so_has_the_engine_and_no_catalogue_has_a_message_too_many(language):
    messages = list(written_messages((ROOT / "src").rglob("*.py")))
    messages += [
        m for js in (ROOT / "src").rglob("*.js") for m in messages_in(js.read_text("utf-8"))
    ]
    assert len(messages) > 150
    assert list(faults(messages, (ENGINE,), language)) == []
    messages += written_messages((ROOT / "plugins").rglob("*.py"))
    messages += [text for plugin in bundled_plugins() for text in declared_messages(plugin)]
    for folder in (ENGINE, *(ROOT / "plugins").glob("*/locale")):
        assert set(entries_in(f"{folder}/{language}.po")) <= set(messages)


@pytest.mark.parametrize(
    "catalogue",
    [FRENCH, FRENCH.replace("\n", "\r\n"), b"\xef\xbb\xbf" + FRENCH.encode(), FRENCH.rstrip()],
    ids=["clean", "CRLF", "BOM", "no last line end"],
)
def test_a_plugin_ships_a_catalogue_and_falls_back_to_english(catalogue):
    check_catalogues(rule := rule_with(catalogue))
    error = pickle.loads(pickle.dumps(refused_ace(rule)))
    assert error.translate("fr") == "un as reste à sa place"
    assert error.translate("nl") == "een aas stays in your hand"
    assert (str(error), error.params) == ("an ace stays in your hand", {"card": "A"})


@pytest.mark.parametrize(
    ("catalogue", "words"),
    [
        (FRENCH.split("\n\n")[0], 'fr.po lacks:\nmsgid "{card:rank} stays'),
        (FRENCH.replace("\n\n", "\n\n#, fuzzy\n"), "fr.po lacks"),
        (FRENCH.replace('str "{card:', 'str "{carte:'), "placeholders differ"),
        (FRENCH.replace('str "{card:rank}', 'str "{card'), "placeholders differ"),
    ],
    ids=["missing", "fuzzy", "other placeholder", "open brace"],
)
def test_a_faulty_translation_fails_the_check_and_not_the_game(catalogue, words):
    rule = rule_with(catalogue)
    with pytest.raises(AssertionError, match=re.escape(words)):
        check_catalogues(rule)
    assert refused_ace(rule).translate("fr").endswith("stays in your hand")


def test_a_catalogue_that_cannot_be_read_is_named_and_leaves_english(caplog):
    rule = rule_with(FRENCH.replace("à sa place", 'à "sa place'))
    assert refused_ace(rule).translate("fr") == "un as stays in your hand"
    assert "fr.po can't be read" in caplog.text
    with pytest.raises(AssertionError, match=r"fr\.po can't be read"):
        check_catalogues(rule)


def test_a_regions_catalogue_counts_and_entries_with_a_context_or_a_plural_do_not():
    message = 'msgid "{card:rank} stays in your hand"\n'
    others = f'\nmsgctxt "menu"\n{message}msgstr "non"\n\nmsgid "an ace"\nmsgid_plural "aces"\n'
    rule = rule_with(FRENCH + others + 'msgstr[0] "as"\nmsgstr[1] "as"\n')
    Path("locale/fr.po").rename("locale/fr_FR.po")
    check_catalogues(rule)
    assert refused_ace(rule).translate("fr") == "un as reste à sa place"


@pytest.mark.parametrize("language", ["fr", "nl"])
@pytest.mark.parametrize(("name", "variants"), [TABLES[7], TABLES[15], *TABLES[16:]])
def test_nothing_that_a_game_tells_or_shows_is_english(name, variants, language):
    game = played(name, 450, variants=variants, players=4)
    told = game.narrate(1, language=language)
    assert len(told) == game.version
    assert not re.search(r"\b[a-d]h?\d|\b(10|[2-9AVDRBH])[CDHS]\b|JK", " ".join(told))
    told += [
        e.get("text", "") for entry in game.feed(1, language=language) for e in entry["effects"]
    ]
    for moment in map(game.at, range(2, game.version, 61)):
        told += moment.show(1, language=language).splitlines()[1:]
        told += re.findall(">([^<]+)<", moment.picture(1, language=language))
    assert [line for line in told if ENGLISH.search(line)] == []


def test_the_language_is_the_readers_and_by_default_the_games():
    game = played("rami", 1)
    game.language = "fr"
    assert "Talon" in game.show(0)
    assert "Stok" in game.show(1, language="nl")
    assert "Stock" in game.picture(1, language="en")
    assert game.narrate(0) == game.narrate(0, language="fr") != game.narrate(0, language="en")
    assert game.feed(0)[1]["effects"][0]["text"] == "round 1 is dealt"
    for call in (game.show, game.picture, game.narrate, game.feed):
        with pytest.raises(UsageError, match="unknown language 'de'"):
            call(0, language="de")


@pytest.mark.parametrize(
    ("count", "said"),
    [
        (0, ["0 cards", "0 carte", "0 kaarten"]),
        (1, ["1 card", "1 carte", "1 kaart"]),
        (2, ["2 cards", "2 cartes", "2 kaarten"]),
    ],
)
def test_plurals_follow_the_language(count, said):
    says = [tablegame.translator("keezen", language) for language in ("en", "fr", "nl")]
    assert [say("{count} {count:card|cards}", count=count) for say in says] == said


def test_a_game_accepts_the_cards_that_it_shows():
    for language, typed in (
        ("fr", "swap DH stock"),
        ("nl", "swap V♥ stock"),
        ("nl", "swap QH stock"),
    ):
        game = rami("QH JH", phase="swap")
        game.language = language
        game.play(0, typed)
        assert str(game.events[-1].move) == "swap QH stock"
    game = keezen("d3|b5||", "Q J")
    game.language = "nl"
    assert str(game.parse(0, "b swap d3 b5")) == "J swap d3 b5"
    assert refusal(game, "H enter").translate("nl") == "die kaart heb je niet: een heer"


def test_no_line_of_keezen_has_a_letter_as_a_card_and_as_a_colour():
    game = keezen("|b3||d3", "2", hands=[["2"], ["J", "Q"], ["2"], ["Q", "Q"]], turn=3)
    game.play(3, "Q d3-d15")
    texts = [*game.show(3, language="fr").splitlines()]
    texts += re.findall(">([^<]+)<", game.picture(3, language="fr"))
    assert not [line for line in texts if len(re.findall(r"\bD\b(?!\+)", line)) > 1]
    assert "Votre main : D" in texts


def test_a_capture_is_told_with_names():
    game = named(keezen("a3|a9|a8|d2", "5 6", hands=[["5"], ["2"], ["2"], ["7"]]))
    game.play(0, "5 a3-a8")
    assert [game.narrate(None, language=language)[0] for language in ("en", "fr", "nl")] == [
        "Anne plays a 5 and moves a pawn 5 squares forward; Anne captures Hélène's pawn.",
        "Anne joue un 5 et avance un pion de 5 cases ; Anne prend le pion d'Hélène.",
        "Anne speelt een 5 en zet een pion 5 velden vooruit; Anne slaat de pion van Hélène.",
    ]


def test_a_round_is_told_with_its_reason_its_doubling_and_its_buy_back():
    table = {"variants": ["rachat", "rami-call"], "totals": [85, 28]}
    game = named(rami("2C 3C 4C 9C 9D 9H 9S", other="KS QS JS 10S AS", **table))
    game.play(0, "rami 2C 3C 4C / 9C 9D 9H 9S")
    assert game.narrate(1)[0].split("; ") == [
        "Anne lays the run 2♣ 3♣ 4♣",
        "Anne lays four of a kind, 9♣ 9♦ 9♥ 9♠",
        "Anne is out of cards, so the round ends",
        "Bruno takes 82 points, for a total of 110",
        "Anne has called Rami",
        "for Bruno that was 41, doubled for the call: 82",
        "Bruno reaches 110 and is bought back to 85.",
    ]


@pytest.mark.parametrize(
    ("position", "reason"),
    [({"stock": []}, "the stock is empty"), ({"idle": 9}, "play has stood still for too long")],
)
def test_a_round_that_nobody_wins_says_why_it_ends(position, reason):
    game = named(rami("7H", **position))
    game.play(0, "pass")
    assert game.narrate(None)[0].startswith(f"Anne passes; {reason}, so the round ends; ")


def test_a_narration_keeps_the_feeds_secrets():
    game = named(rami("7H 8H", phase="swap"))
    game.play(0, "swap 7H stock")
    game.end("lunch", forfeit=[1])
    assert game.narrate(0) == [
        "Anne draws 3♦ from the stock and puts 7♥ underneath.",
        "The game is ended: lunch; Bruno forfeits.",
    ]
    assert game.narrate(1)[0] == "Anne draws from the stock and puts a card underneath."
    assert len(game.narrate(1, since=1)) == 1


def test_a_variants_effect_is_told_by_its_text():
    @hookimpl
    def describe_change():
        return [{"type": "bell", "text": "a bell rings"}, {"type": "silence"}]

    rule = SimpleNamespace(plugin=Variant("bell", extends="rami"), describe_change=describe_change)
    game = named(rami("7H"), variants=["bell"], plugins=[rule])
    game.play(0, "pass")
    assert game.narrate(0) == ["Anne passes; a bell rings."]
