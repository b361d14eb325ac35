"""An imagined deal agrees with all that the seat has seen, and owes nothing to the rest."""

import itertools
import random
from collections import Counter

import attrs
import pytest

import tablegame
from piles.house import Do, doing, with_move
from playing import TABLES, keezen, play_on, played, rami, stock_return
from plugins.making import variant
from tablegame import (
    OUT_OF_PLAY,
    Chance,
    Lacks,
    Memory,
    Pile,
    Refusal,
    Remembered,
    Shown,
    Transfer,
    cards,
    hookimpl,
)
from tablegame._core.imagining import dealer
from tablegame._core.knowing import Recollection
from tablegame._game import log_of
from tablegame._play import knowledge
from tablegame_rami import HANDS, STOCK, Move, TurnEnded

KITTY = Pile("kitty")


def deals(game, seat, count=200):
    deal, dice = dealer(log_of(game), seat, Recollection(log_of(game), [seat])), random.Random(1)
    return [deal(dice) for _ in range(count)]


def after(game, *moves):
    for move in moves:
        game.play(game.to_move[0], move)
    return game


def allows_the_real_deal(known, state):
    """Whether each hidden card can be given a slot of its own pile, and a copy, that allow it."""
    pack, holder = state.setup.pack, {}
    for pile, slots in known.slots.items():
        real = pile.get(state)
        assert len(slots) == len(real)
        wanted = [[real[n]] if not pile.is_sorted else real for n in range(len(real))]

        def seat_card(number, seen, slots=slots, real=real, wanted=wanted, pile=pile):
            for place, card in enumerate(real):
                is_allowed = any(c == card and slots[number] >> n & 1 for n, c in enumerate(pack))
                if card in wanted[number] and is_allowed and place not in seen:
                    seen.add(place)
                    if (pile, place) not in holder or seat_card(holder[pile, place], seen):
                        holder[pile, place] = number
                        return True
            return False

        if not all(seat_card(number, set()) for number in range(len(slots))):
            return False
    return True


@pytest.fixture
def never_loses_track(monkeypatch):
    monkeypatch.setattr(knowledge._LostTrack, "__init__", lambda self: pytest.fail("lost track"))


@pytest.mark.parametrize(("name", "variants"), TABLES[::3])
def test_what_a_seat_knows_never_rules_out_the_real_deal(name, variants, never_loses_track):
    game = played(
        name, 0, variants=variants, players=4, options=stock_return(name, variants, len(variants))
    )
    recollection = Recollection(log_of(game), [1, None])
    while game.version < 300 and not play_on(game, 37, game.version).over:
        for known in recollection.at(game.version):
            assert allows_the_real_deal(known, log_of(game).now.state)


@attrs.frozen
class Juggle(Move):
    number: int


def juggling(state, seat, move):
    """Any card step at all, picked by the move's number."""
    dice, piles = random.Random(move.number), [HANDS[0], HANDS[1], HANDS[2], STOCK, KITTY]
    source, target = dice.choice([p for p in piles if len(p.get(state)) > 2]), dice.choice(piles)
    some, place = dice.sample(source.get(state), 2), dice.choice([0, 1, -1])
    lacking = [
        card for card in cards.PACK[dice.randrange(40) :][:13] if card not in source.get(state)
    ]
    return [
        dice.choice(
            [
                Transfer(source, target, some[:1], face_up=dice.random() < 0.3),
                Transfer(source, target, 2, place=place, under=dice.random() < 0.5),
                Transfer(source, OUT_OF_PLAY, some[:1]),
                Shown(source, some, to=[dice.randrange(3)]),
                Shown(source, 2, place=place),
                Lacks(source, lacking),
            ]
        )
    ]


@pytest.mark.parametrize(("seed", "packs"), [*itertools.product(range(4), (1, 2))])
def test_nor_does_it_after_any_run_of_card_steps(seed, packs, never_loses_track):
    numbers = range(100 * seed, 100 * seed + 30)
    table = with_move(lambda *_: [*map(Juggle, numbers)], juggling, piles=[KITTY], phase="swap")
    table["variants"].append("rami-deal")
    game = tablegame.new("rami", players=3, options={"packs": packs}, seed=seed, **table)
    for number in numbers:
        log_of(game).play(tablegame.Moved(game.to_move[0], Juggle(number)), None)
    log = log_of(game)
    for seat, known in enumerate(Recollection(log, range(3)).at(game.version)):
        assert allows_the_real_deal(known, log.now.state)
        assert all(allows_the_real_deal(known, state) for state in deals(game, seat, 3))


def test_a_card_that_was_seen_to_be_taken_mostly_stays_and_only_one_can_go_at_a_time():
    game = rami("7H 8H", other="2C KS 9D QC", stock=["3D", "4D", "6S"], phase="swap", turn=1)
    after(game, "swap KS discard", "pass", "swap 7H discard", "pass", "swap 2C discard", "pass")
    assert all({"5S", "7H"} <= set(state.hand(1)) for state in deals(game, 0))
    after(game, "swap 8H discard", "pass", "swap 9D stock")
    kept = Counter(len({"5S", "7H"} & set(state.hand(1))) for state in deals(game, 0))
    assert kept[0] == 0 and kept[2] > kept[1] > 0
    assert not any({"5S", "7H"} & set(state.stock) for state in deals(game, 0))


def test_a_card_put_on_top_of_the_stock_is_followed_into_the_next_hand():
    game = rami("7H 8H", phase="swap", variants=["rami-deal"], options={"stock_return": "top"})
    assert {state.stock[0] for state in deals(after(game, "swap 7H stock", "pass"), 0)} == {"7H"}
    assert all("7H" in state.hand(1) for state in deals(after(game, "swap KS stock"), 0))


@pytest.mark.parametrize(
    ("variant_name", "move"), [("rami-reshuffle", "pass"), ("rami-51", "discard 7H")]
)
def test_after_a_reshuffle_the_old_discards_are_in_the_stock(variant_name, move):
    under = ["9C", "10C", "JC", "9C"][: 3 + (variant_name == "rami-51")]
    game = after(rami("7H 8H", stock=[], discard=["5S", *under], variants=[variant_name]), move)
    assert all(Counter(under) <= Counter(state.stock) for state in deals(game, 0))
    assert len({state.stock.index("10C") for state in deals(game, 0)}) > 20


def test_a_seat_is_dealt_no_card_that_it_is_known_to_lack_until_it_draws():
    hearts = [card for card in cards.PACK if card.endswith("H")]
    game = rami("7H", other="2C KS 9D", **doing(Lacks(HANDS[1], hearts), TurnEnded(0)))
    counts = {len(set(hearts) & set(state.hand(1))) for state in deals(after(game, "do"), 0)}
    assert counts == {0}
    after(game, "swap 2C stock")
    assert {len(set(hearts) & set(state.hand(1))) for state in deals(game, 0)} == {0, 1}


def test_lacks_that_overlap_still_leave_a_deal():
    few = cards.PACK[:6]
    others = [card for card in (*cards.PACK, "JK") if card not in few]
    steps = Lacks(HANDS[1], [*others, *few[4:]]), Lacks(HANDS[2], [*others, *few[:2]])
    game = rami("", hands=[["7H"], [*few[:3]], [*few[3:]]], **doing(*steps))
    found = {state.hands[1:] for state in deals(after(game, "do"), 0)}
    assert {hands[0] for hands in found} == {("AC", "2C", "3C"), ("AC", "2C", "4C")}
    assert all(sorted(sum(hands, ())) == sorted(few) for hands in found)


def test_only_those_who_were_shown_a_card_know_it():
    game = after(rami("7H", **doing(Shown(STOCK, 1, to=[0]))), "do")
    assert [len({state.stock[0] for state in deals(game, seat)}) > 1 for seat in (0, 1)] == [
        False,
        True,
    ]


def test_a_variants_hidden_pile_is_dealt_anew_and_an_open_one_never():
    side = Pile("side", seen_by="all")
    game = rami("7H", side=["QD"], kitty=["JD"], **doing(piles=[side, KITTY]))
    states = deals(game, 0)
    assert not any("QD" in (*state.stock, *state.hand(1), *KITTY.get(state)) for state in states)
    assert len({KITTY.get(state) for state in states}) > 20


def test_two_games_that_a_seat_cannot_tell_apart_are_imagined_alike():
    def gifts(cards):
        game = keezen("|||", "", hands=[["Q", "K"], cards, ["A", "3"], ["9", "8"]], phase="give")
        for seat in range(4):
            game.play(seat, game.legal_moves(seat)[0])
        return game.imagine(0, seed=5)

    one, other = gifts(["2", "5"]), gifts(["6", "J"])
    assert one.position() == other.position()
    assert (one.view(0)["gave"], one.view(0)["got"]) == ("Q", "A")


def remembering(memory, value):
    @hookimpl
    def follow_move(state, seat, move):
        return [Remembered(memory, value(state, seat, move))]

    return {"variants": ["house"], "plugins": [variant(hooks=[follow_move], memory=[memory])]}


def test_a_hidden_memory_that_follows_from_what_was_seen_is_imagined_as_it_is():
    count = Memory("count", int, 0)
    game = played("rami", 11, **remembering(count, lambda state, *_: count.get(state) + 1))
    assert [game.imagine(seat).position()["count"] for seat in (0, 1)] == [11, 11]


def test_a_hidden_memory_of_a_secret_is_only_guessed():
    table = remembering(Memory("given", str, ""), lambda state, seat, move: move.card)
    games = [after(rami("7H 8H", phase="swap", **table), f"swap {c} stock") for c in ("7H", "8H")]
    assert games[0].imagine(1, seed=1).position() == games[1].imagine(1, seed=1).position()
    assert [game.imagine(0).position()["given"] for game in games] == ["7H", "8H"]


def test_a_hidden_memory_that_decides_the_legal_moves_does_not_crash_a_search():
    allowed = Memory("allowed", bool, False)
    table = with_move(
        lambda *_: [Do()],
        lambda state, seat, move: [TurnEnded(seat)] if allowed.get(state) else Refusal("no", "no"),
        memory=[allowed],
    )
    game = rami("7H", allowed=True, **table)
    assert game.imagine(0).legal_moves(0) == game.legal_moves(0)
    for bot in ("search:8", "greedy", "casual"):
        assert tablegame.choose(game, 0, bot, seed=1) in game.legal_moves(0)


def test_what_a_variants_imagine_hook_guesses_of_a_memory_stays():
    bids = Memory.per_seat("bids", int, 0, shown="own")

    @hookimpl(wrapper=True)
    def imagine():
        deal = yield
        return lambda random: bids.set(deal(random), (7, 7))

    game = rami(
        "7H", bids=[1, 2], variants=["house"], plugins=[variant(hooks=[imagine], memory=[bids])]
    )
    assert game.imagine(0).position()["bids"] == [1, 7]


def test_a_secret_of_chance_stays_out_of_an_imagined_game():
    lucky = Memory("lucky", int, 0)

    @hookimpl(wrapper=True)
    def to_move(state):
        seats = yield
        return seats if lucky.get(state) else ()

    @hookimpl
    def next_chance(state):
        return None if lucky.get(state) else Chance.pick("lucky", range(1, 1000))

    @hookimpl
    def apply_chance(state, event):
        return lucky.set(state, event.values[0]) if event.name == "lucky" else None

    house, guesses = variant(hooks=[to_move, next_chance, apply_chance], memory=[lucky]), set()
    for number in (17, 400):
        game = tablegame.from_header(
            rami("7H", variants=["house"], plugins=[house]).header(), plugins=[house]
        )
        game.apply(f"* lucky {number}")
        guesses.add(game.imagine(0, seed=1).position()["lucky"])
    assert len(guesses) == 1 and guesses != {0}
