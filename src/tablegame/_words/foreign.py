"""The usual words of notation as people type them: in French, in Dutch, or as in `Anne folds`."""

from functools import cache, lru_cache
from itertools import islice, product

from tablegame._words.wording import unaccented

_FOREIGN = {
    "add": (
        "adds ajoute ajouter ajout rajoute complete leg_aan legt_aan aanleggen voeg_toe toevoegen"
    ),
    "discard": (
        "discards defausse defausser jette jeter retourne aflegstapel afleggen leg_af legt_af dump"
    ),
    "draw": "draws pioche piocher tire tirer prend prendre trek trekt trekken pak pakt pakken",
    "enter": "enters sort sortir sortie entre entrer entree opzetten zet_op op start",
    "fold": (
        "folds pass passes se_couche couche abandonne abandonner jette passe"
        " pas past passen gooi_weg weggooien"
    ),
    "give": "gives donne donner don geef geeft geven",
    "meld": (
        "melds pose poser etale etaler combinaison leg legt leggen uitleggen leg_uit combinatie"
    ),
    "pass": "passes pass passe passer pas past passen",
    "play": "plays joue jouer speel speelt spelen",
    "reclaim": "reclaims recupere recuperer reprend reprendre terugnemen neem_terug pak_terug",
    "stock": "talon pioche stok stapel trekstapel pot",
    "swap": "swaps echange echanger change ruil ruilt ruilen wissel wisselt wisselen",
}
_MOST_READINGS = 8


@cache
def _meanings() -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for english, words in _FOREIGN.items():
        for word in words.split():
            meanings.setdefault(word.replace("_", " "), []).append(english)
    return meanings


@lru_cache(4096)
def in_english(text: str) -> list[str]:
    """Each way to read a move's foreign words as English ones: none if it has no such word."""
    words, choices, is_foreign = text.split(), list[list[str]](), False
    while words:
        count = 2 if unaccented(" ".join(words[:2]).lower()) in _meanings() else 1
        typed, words = " ".join(words[:count]), words[count:]
        choices.append(_meanings().get(unaccented(typed.lower()), [typed]))
        is_foreign = is_foreign or choices[-1] != [typed]
    return [*map(" ".join, islice(product(*choices), _MOST_READINGS))] if is_foreign else []
