"""What a card game gets with no line about it: typing, sentences, offers and reasons."""

from itertools import combinations

import attrs
import pytest

import tablegame as tg
from cards.dealt import TABLES, at, small_game, started, told
from playing import play_on, refusal
from plugins.making import variant
from tablegame import HANDS, hookimpl
from tablegame._game import log_of
from tablegame._show.frames import Frames
from tablegame._show.reasons import prompt
from tablegame._show.scores import score_sheets

MIDDLE = tg.Pile("middle", seen_by="all", lies="spread")
WON = tg.Pile("won", per_seat=True)
ROWS = tg.Pile("rows", per_seat=True, lies="spread", label="row")


@attrs.frozen
class Capture(tg.Move):
    card: str
    cards: tg.Cards


@attrs.frozen
class Claim(tg.Move, says="{player:name} claims {count} of {rank}"):
    rank: str
    cards: tg.Cards


@attrs.frozen
class Spy(tg.Move):
    seat: int
    place: int


@attrs.frozen
class Sweep(tg.Move):
    pile: str


def medley():
    """A move of each kind. Cards are captured by one of their suit."""

    @hookimpl
    def list_moves(state, seat):
        hand, lying = state.hand(seat), MIDDLE.get(state)
        pairs = [some for n in (1, 2) for some in combinations(lying, n)]
        captures = [
            Capture(c, some) for c in hand for some in pairs if {s[-1] for s in some} == {c[-1]}
        ]
        claims = [Claim(r, some) for r in "AK" for n in (1, 2) for some in combinations(hand, n)]
        return [*captures, *claims, Spy(1 - seat, 0), Spy(1 - seat, 1), Sweep("middle")]

    @hookimpl
    def validate_move(move):
        if isinstance(move, Capture) and {card[-1] for card in move.cards} != {move.card[-1]}:
            return tg.Refusal("other_suit", "a card captures only its own suit")

    @hookimpl
    def resolve_move(seat, move):
        match move:
            case Capture(card, cards):
                own = tg.Transfer(HANDS[seat], WON[seat], [card], face_up=True)
                return [own, tg.Transfer(MIDDLE, WON[seat], cards)]
            case Claim(_, cards):
                return [tg.Transfer(HANDS[seat], WON[seat], cards)]
            case Spy(other, place):
                return [tg.Shown(ROWS[other], 1, place=place, to=[seat])]
        return [tg.Gathered(MIDDLE, WON[seat])]

    game = small_game(list_moves, validate_move, resolve_move, piles=[MIDDLE, WON, ROWS])
    position = {"middle": "2H 3H 4C", "rows": [["5D", "6D"], ["7D", "8D"]]}
    return at("small", "AH AS QC | 9S", plugins=[game], **position)


@pytest.mark.parametrize(
    ("language", "typed", "move"),
    [
        (None, "QH", "play QH"),
        (None, "q♥", "play QH"),
        (None, "queen of hearts", "play QH"),
        (None, "play q", "play QH"),
        ("fr", "joue DH", "play QH"),
        ("fr", "jouer dame de cœur", "play QH"),
        ("nl", "speel VH", "play QH"),
        ("nl", "hartenvrouw", "play QH"),
        ("nl", "HH", "play KH"),
    ],
)
def test_a_card_is_typed_in_any_language(language, typed, move):
    game = at("hearts", "QH KH | 2D | 3D | 4D")
    game.language = language
    assert str(game.parse(0, typed)) == move


@pytest.mark.parametrize(
    "typed",
    ["ask 1 7", "ask bruno for a 7", "Bruno sevens", "demande Bruno sept", "vraag Bruno om zeven"],
)
def test_a_seat_is_typed_by_its_players_name(typed):
    assert str(at("go-fish", "7H KS | 7C | 2D").parse(0, typed)) == "ask 1 7"


@pytest.mark.parametrize("typed", ["name H", "name hearts", "♥", "nommer cœur", "harten"])
def test_a_suit_is_typed_as_a_word_or_a_symbol(typed):
    game = at("crazy-eights", "8C 2D | 3S", discard="5H")
    game.play(0, "8C")
    assert str(game.parse(0, typed)) == "name H"


def test_several_cards_are_typed_in_any_order_and_never_read_as_a_rank():
    game = medley()
    assert str(game.parse(0, "capture AH 3H 2H")) == "capture AH 2H 3H"
    assert str(game.parse(0, "claim aces AS, AH")) == "claim A AH AS"
    assert refusal(game, "claim AS AH").code == "bad_notation"
    assert refusal(game, "claim K A").code == "ambiguous"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("capture AH 4C", "other_suit"),
        ("capture KH 2H", "card_not_held"),
        ("claim A 9S", "card_not_held"),
        ("spy Bruno 7", "not_allowed"),
        ("spy Bruno", "ambiguous"),
        ("dance with Bruno", "bad_notation"),
    ],
)
def test_a_typed_move_that_is_not_listed_gets_its_reason(typed, code):
    assert (refused := refusal(medley(), typed)).code == code
    assert code != "bad_notation" or "'dance with Bruno'" in str(refused)


def test_an_answer_is_refused_out_of_its_time():
    assert refusal(at("hearts", "2H 3H 4H | 2D | 3D | 4D"), "pass 2H 3H 4H").code == "not_asked"
    assert refusal(started("hearts"), "play 2C").code == "answer_first"


@pytest.mark.parametrize(
    ("move", "label", "marks", "sentence"),
    [
        (
            "capture AH 2H 3H",
            "Capture 2♥ 3♥ with A♥",
            "card:AH pile:middle-2H pile:middle-3H",
            "Anne captures 2♥ 3♥ with A♥.",
        ),
        ("claim K AH AS", "Claim K A♥ A♠", "card:AH card:AS pile:won-0", "Anne claims 2 of K."),
        (
            "spy 1 1",
            "Spy Bruno card 1",
            "pile:row-1-at1",
            "Anne spies Bruno card 1; a card in place 1 of Bruno's row is shown to Anne.",
        ),
        (
            "sweep middle",
            "Sweep middle",
            "pile:middle",
            "Anne sweeps middle; Anne takes the middle.",
        ),
    ],
)
def test_a_moves_fields_give_its_marks_and_its_words(move, label, marks, sentence):
    game = medley()
    offer = next(offer for offer in game.offers(0) if offer["text"] == move)
    assert (offer["label"], offer["marks"]) == (label, marks.split())
    assert all(f'data-mark="{mark}"' in game.picture(0) for mark in offer["marks"])
    assert game.why_not(0, offer["marks"]) is None
    game.play(0, move)
    assert told(game, 1) == sentence


def test_any_card_of_a_rank_is_touched_to_ask_for_it():
    game = at("go-fish", "7H 7S | 7C | 2D")
    offer = game.offers(0)[1]
    assert (offer["marks"], offer["also"]) == (["card:7H", "seat:2"], [["card:7S", "seat:2"]])
    assert game.why_not(0, ["card:7S", "seat:1"]) is None
    assert game.why_not(0, ["card:7S", "seat:0"])


def test_cards_that_make_no_listed_move_are_put_to_the_validator():
    assert (
        medley().why_not(0, ["card:AH", "pile:middle-4C"]) == "A card captures only its own suit."
    )


def test_a_touch_is_answered_by_the_rules_own_refusal_in_the_readers_language():
    game = at("hearts", "9C QH | 3C | 4C | 5S", trick=[[], [], [], ["6C"]], led="C")
    assert game.why_not(0, ["card:QH"], language="nl") == "Je moet klaveren bekennen."
    game = at("crazy-eights", "5S 9D | 3S", discard="5H", stock="2C")
    assert game.why_not(0, ["card:9D"]) == "Play hearts, a 5 or an eight."
    assert game.why_not(0, ["pile:stock"]) == "You have a move, so you must make one."


@pytest.mark.parametrize(
    ("hand", "words"), [("5S", "Pick a card."), ("9D", "Draw from the stock.")]
)
def test_the_prompt_says_what_to_touch(hand, words):
    game = at("crazy-eights", f"{hand} | 3S", discard="5H", stock="2C")
    now = log_of(game).now
    assert (
        prompt(now, game.view(0), game.legal_moves(0), now.rules.translator(None, game.players))
        == words
    )


def last_trick():
    trick = {"trick": [[], ["3C"], ["QS"], ["2H"]], "led": "C", "taken": [0, 12, 0, 0]}
    game = at("hearts", "AC|||", totals=[7, 0, 0, 0], **trick)
    game.play(0, "AC")
    return game


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        (
            "en",
            "Anne plays A♣; Anne takes the trick; the round is over; Anne gets 14 points (tricks)",
        ),
        (
            "fr",
            "Anne joue A♣ ; Anne ramasse la levée ; la manche est finie ; Anne marque 14 points",
        ),
        (
            "nl",
            "Anne speelt A♣; Anne pakt de slag; de ronde is voorbij; Anne krijgt 14 punten",
        ),
    ],
)
def test_a_trick_and_a_score_are_told_in_each_language(language, sentence):
    assert (
        told(last_trick(), 2, language)
        .replace("\xa0", " ")
        .replace("\u202f", " ")
        .startswith(sentence)
    )


def test_a_round_has_a_row_on_the_score_sheet_with_its_lines():
    log = log_of(last_trick())
    ((row,),) = [sheet["rows"] for sheet in score_sheets(log, [Frames(log.opening, 2, None)])]
    assert (row["title"], row["totals"]) == ("Round 1", [21, 12, 0, 0])
    assert row["lines"][:3] == [[{"text": "tricks", "points": n}] for n in (14, 12)] + [[]]


def test_a_game_with_no_summaries_has_a_row_for_each_shuffle():
    log = log_of(game := play_on(tg.new("keezen", seed=1)))
    rows = score_sheets(log, [Frames(log.opening, 0, None)])[0]["rows"]
    shuffles = sum(str(event).count(" ") > 50 for event in game.events)
    titles = [f"Shuffle {number}" for number in range(1, shuffles)]
    assert [row["title"] for row in rows] == [*titles, "The end"]


def test_points_that_were_scored_during_the_round_are_on_the_sheet_too():
    log = log_of(game := play_on(started("go-fish")))
    (row,) = score_sheets(log, [Frames(log.opening, 0, None)])[0]["rows"]
    assert [sum(line["points"] for line in lines) for lines in row["lines"]] == [
        *game.outcome.scores
    ]


def test_the_terminal_shows_the_piles_and_the_seats():
    game = at(
        "crazy-eights", "QS 9D | 3S 4S", discard="8H 5H", stock="2C", suit="S", totals=[12, 0]
    )
    assert game.show(0, language="fr").replace("\xa0", " ").replace("\u202f", " ").splitlines()[
        1:
    ] == [
        "Manche 1, jusqu'à 100",
        "Pioche : 1 carte",
        "Défausse : 8H (2 cartes)",
        "> Anne   total  12  9D DS  (donneur)",
        "  Bruno  total   0  2 cartes",
        "couleur : pique ♠\ufe0e",
        "À jouer : Anne",
    ]


def test_how_to_play_has_the_games_own_rules_and_the_limit_in_force():
    rules, end = started("hearts").how_to_play()
    assert rules["text"].startswith("Take as few points") and rules["text"].count("\n") == 2
    assert end["text"] == "The match ends when a total reaches 30. The lowest total wins."
    assert "draws two cards" in started("draw-two").how_to_play()[-1]["text"]


@pytest.mark.parametrize("table", TABLES)
def test_no_sentence_is_left_in_english(table):
    game = play_on(started(table), 70)
    for language in ("fr", "nl"):
        words = set(" ".join(game.narrate(0, language=language)).lower().replace(";", " ").split())
        assert words.isdisjoint(["the", "gets", "takes", "plays", "from", "chooses", "deals"])


def test_a_variant_replaces_one_paragraph_of_the_rules():
    @hookimpl
    def how_to_play():
        return [tg.Paragraph("rules", "Nobody shoots the moon.", replaces="3")]

    game = at(
        "hearts",
        "2C|3C|4C|5C",
        variants=["house"],
        plugins=[variant(extends="hearts", hooks=[how_to_play])],
    )
    first, _, last = game.how_to_play()[0]["text"].split("\n")
    assert (first[:8], last) == ("Take as ", "Nobody shoots the moon.")
