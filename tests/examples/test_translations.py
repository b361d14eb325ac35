"""Every example plugin in French and Dutch."""

import importlib
import re

import pytest

import tablegame
from playing import ROOT, play_on, rami, refusal, using
from tablegame._model.moves import type_of
from tablegame._words.catalogues import entries_in
from tablegame.testing import check_catalogues
from tablegame.testing._catalogues import messages_of

FOLDER = ROOT / "docs/examples"
PLUGINS = {
    path.stem: importlib.import_module(path.stem)
    for path in sorted(FOLDER.glob("*.py"))
    if "\nplugin = " in path.read_text("utf-8")
}
ENGLISH = re.compile(
    r"\b(the|and|to|by|with|from|seat|cards?|pawn|round|dealer|you|your|left|opened"
    r"|buy|decline|passon|roll|hold|knock|scoop|borrow|strike|at_stake)\b",
    re.I,
)
in_each_language = pytest.mark.parametrize("language", ["fr", "nl"])


@pytest.mark.parametrize("name", PLUGINS)
def test_an_example_has_a_title_and_every_message_in_its_catalogues(name):
    assert PLUGINS[name].plugin.title
    check_catalogues(PLUGINS[name], plugins=PLUGINS.values())


@in_each_language
def test_the_catalogues_have_no_message_too_many(language):
    used = {text for one in PLUGINS.values() for text in messages_of(one.plugin, [one])}
    classes = [c for one in PLUGINS.values() for c in vars(one).values() if isinstance(c, type)]
    verbs = {type_of(kind) for kind in classes if issubclass(kind, tablegame.Move)}
    assert set(entries_in(f"{FOLDER}/locale/{language}.po")) - used - verbs == set()


@in_each_language
def test_they_change_no_word_of_the_games_that_they_extend(language):
    ours = entries_in(f"{FOLDER}/locale/{language}.po")
    for say in (tablegame.translator(game, language) for game in ("rami", "keezen")):
        assert [text for text, local in ours.items() if say(text) not in (text, local)] == []


@pytest.mark.parametrize("name", PLUGINS)
def test_nothing_that_an_example_tells_is_english(name):
    plugin = PLUGINS[name].plugin
    base = getattr(plugin, "extends", None)
    variants = [plugin.name] * bool(base) + ["keezen-solo"] * (name == "places")
    table = {"players": 2 if name == "duel" else 4, "plugins": PLUGINS.values(), "seed": 1}
    game = play_on(tablegame.new(base or plugin.name, variants=variants, **table), 60, 1)
    for language in ("fr", "nl"):
        told = game.narrate(1, language=language) + game.show(1, language=language).splitlines()
        told += [p[key] for p in game.how_to_play(language=language) for key in ("title", "text")]
        assert [line for line in told if ENGLISH.search(line)] == []


@pytest.mark.parametrize(
    ("name", "french"),
    [
        ("opening_thirty", "votre première combinaison doit valoir 30, et celle-ci vaut 9"),
        ("contract", "votre première pose doit remplir le contrat de cette manche"),
    ],
)
def test_a_refusal_is_one_sentence_that_translates(name, french):
    game = rami("2H 3H 4H KC", **using(PLUGINS[name]))
    assert refusal(game, "meld 2H 3H 4H").translate("fr") == french


def test_a_move_that_has_only_its_notation_is_told_with_the_catalogues_verb():
    game = tablegame.new("pig", players=["Anne", "Bruno"], plugins=[PLUGINS["pig"]], seed=1)
    game.play(0, "roll")
    assert game.narrate(0, language="fr")[0] == "Anne choisit « lancer »."
