"""How a move is made on the engine's own picture, and what a seat is told to do there."""

from collections.abc import Sequence

from tablegame import cards
from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._model.moves import Move
from tablegame._show import verbs
from tablegame._words.messages import Phrase, Translator

_CHOICES = {"suit": Phrase("Pick a suit."), "rank": Phrase("Pick a rank.")}
_HAND = "pile:hand-"


def offer(
    rules: Rules,
    view: Data,
    move: Move,
    marks: Sequence[str],
    effects: Sequence[Data],
    say: Translator,
) -> Data:
    """The cards that a move names, and then its seat or the first place that its steps touch.

    What is left of its words is its `choice`, which a button makes.
    """
    words = verbs.parts_of(rules, str(move))[1]
    hand = [*map(str, view.get("hand") or ())]
    named = [word.text for word in words if word.role == "card"]
    own = [f"card:{card}" for card in named if card in hand]
    if not words:  # cards that go without being chosen aren't touched
        marks = [] if any(mark.startswith("card:") for mark in marks) else marks
    elif not named:
        own = [mark for mark in marks if mark.startswith("card:")]
    places = [_seat_for_its_hand(mark) for mark in marks if not mark.startswith("card:")]
    lying = [mark for mark in places if mark.rpartition("-")[2] in named]
    seats = [f"seat:{word.text}" for word in words if word.role == "seat"]
    left = [w for w in words if w.role != "seat" and not (w.role == "card" and (own or lying))]
    alike: list[str] = []
    if not own and (rank := next((word for word in left if word.role == "rank"), None)):
        alike = [f"card:{card}" for card in dict.fromkeys(hand) if cards.rank(card) == rank.text]
        left = [word for word in left if word is not rank or not alike]
    is_a_draw = not named and ("pile:stock" in places[:1] or _takes_first(effects, view["seat"]))
    if is_a_draw and any("-at" in mark for mark in places[:1]):
        left = []
    then = [*dict.fromkeys(lying), *seats] or (places[:1] if own or is_a_draw else [])
    found: Data = {
        "marks": [*own, *alike[:1], *then],
        "label": verbs.as_a_label(rules, str(move), say),
    }
    if alike[1:]:
        found["also"] = [[card, *then] for card in alike[1:]]
    if left:
        found["choice"] = verbs.spoken(left, say, briefly=True)
        found["asks"] = say(_CHOICES.get(left[0].role, Phrase("Make your choice.")))
    return found


def _takes_first(effects: Sequence[Data], seat: int) -> bool:
    """Whether the first thing that a move does is to bring the player cards."""
    first = next((effect for effect in effects if effect.get("text")), {})
    is_theirs = first.get("to_index", first.get("seat")) == seat
    return first.get("type") in ("transfer", "gathered") and is_theirs


def _seat_for_its_hand(mark: str) -> str:
    return f"seat:{mark.removeprefix(_HAND)}" if mark.startswith(_HAND) else mark


def prompt(offers: Sequence[Data], say: Translator) -> str:
    """What to do first, for a seat that has these offers."""
    firsts = {offer["marks"][0] if offer["marks"] else "" for offer in offers}
    counts = {sum(mark.startswith("card:") for mark in offer["marks"]) for offer in offers} - {0}
    kinds, sentences = {mark.partition(":")[0] for mark in firsts}, []
    if counts == {1}:
        sentences.append(say("pick a card"))
    elif counts:
        several = say("pick {count} cards", count=min(counts))
        sentences.append(several if len(counts) == 1 else say("pick your cards"))
    if "pile" in kinds:
        is_the_stock = {mark for mark in firsts if mark.startswith("pile:")} == {"pile:stock"}
        sentences.append(say("draw from the stock") if is_the_stock else say("pick what to take"))
    if "seat" in kinds:
        sentences.append(say("pick a player"))
    if "" in kinds:
        sentences.append(say("press a button") if sentences else say("choose your move"))
    return f" {say('or')} ".join(sentences)
