"""A pile says who sees its cards, and all that is shown or said of a step follows from that."""

import re

import attrs
import pytest

import duel
import tablegame
import tablegame_keezen as kz
from piles.house import Do, doing, with_move
from playing import keezen, rami
from plugins.making import variant
from tablegame import (
    OUT_OF_PLAY,
    Dealt,
    Lacks,
    Phrase,
    Pile,
    PluginError,
    SetupError,
    Shown,
    Shuffled,
    Step,
    Transfer,
    hookimpl,
)
from tablegame._game import log_of
from tablegame._show.frames import Frames
from tablegame_rami import DISCARD, HANDS, MELDS, STOCK, Add, Gave, Move, Took, TurnEnded

SIDE = Pile("side", seen_by="all", label="side pile")
KITTY = Pile("kitty")
RESERVES = Pile("reserves", per_seat=True, seen_by="owner", label="reserve")
PILES = [SIDE, KITTY, RESERVES]


def done(*steps, **position):
    game = rami("7H 8H", **doing(*steps, piles=PILES), **position)
    game.play(0, "do")
    return game


def motions(game, seat):
    frames, (change,) = Frames(log_of(game).opening, seat, None), log_of(game).since(0)
    return frames.scene(*change, frames.view(change[2])).get("motions", [])


def all_that_is_seen(game, seat):
    return repr(
        [
            game.view(seat),
            game.feed(seat),
            game.narrate(seat),
            game.picture(seat),
            motions(game, seat),
        ]
    )


def test_a_view_has_a_piles_cards_only_for_those_who_see_it():
    game = rami(
        "7H", side=["9C"], kitty=["QD", "JD"], reserves=[["AS"], ["AH"]], **doing(piles=PILES)
    )
    keys = "side", "kitty", "kitty_size", "reserve", "reserve_sizes"
    assert [[game.view(seat).get(key) for key in keys] for seat in (0, None)] == [
        [["9C"], None, 2, ["AS"], [1, 1]],
        [["9C"], None, 2, None, [1, 1]],
    ]
    assert tablegame.from_text(game.to_text(), plugins=log_of(game).opening.plugins).view(1)[
        "reserve"
    ] == ["AH"]
    for mark in ("pile:side", "pile:kitty", "pile:reserve-0", "pile:reserve-1"):
        assert game.picture(0).count(f'data-mark="{mark}"') == 1
    assert (
        "Side pile: 9C\nKitty: 2 cards\nReserve (Seat 0): AS\nReserve (Seat 1): 1 card"
        in game.show(0)
    )


@pytest.mark.parametrize(
    ("step", "own", "other"),
    [
        (Transfer(HANDS[0], SIDE, ["7H"]), "Seat 0 puts 7♥ on the side pile", None),
        (Transfer(HANDS[0], KITTY, ["7H"]), "Seat 0 puts 7♥ on the kitty", "puts a card on"),
        (Transfer(HANDS[0], RESERVES[0], ["7H"]), "puts 7♥ on Seat 0's reserve", "puts a card on"),
        (Transfer(HANDS[0], OUT_OF_PLAY, ["7H"]), "Seat 0 puts 7♥ aside", "puts a card aside"),
        (Transfer(HANDS[0], HANDS[1], ["7H"]), "Seat 1 gets 7♥ from Seat 0", None),
        (Transfer(STOCK, HANDS[0], 2), "Seat 0 takes 3♦ 4♦ from the stock", "takes 2 cards from"),
        (Transfer(STOCK, HANDS[0], 1, place=-1, face_up=True), "takes 4♦ from the stock", None),
        (Transfer(STOCK, KITTY, 1), "a card goes from the stock to the kitty", None),
        (Shown(HANDS[0], ["8H"]), "Seat 0 shows 8♥", None),
        (Shown(STOCK, 1, to=0), "3♦ in the stock is shown to Seat 0", "a card in the stock"),
        (Transfer(HANDS[0], SIDE, ["7H"], under=True), "puts 7♥ under the side pile", None),
        (Dealt(STOCK, [HANDS[1], HANDS[0]], 1), "and Seat 0 has 4♦ 7♥ 8♥", "Seat 1 has 2♣ 3♦ K♠"),
    ],
)
def test_a_step_is_told_to_each_seat_as_it_saw_it(step, own, other):
    game = done(step)
    assert own in game.narrate(0)[0]
    assert (other or own) in game.narrate(1)[0]
    assert len({game.narrate(0, language=language)[0] for language in ("en", "fr", "nl")}) == 3


def test_cards_move_one_at_a_time():
    assert done(Transfer(STOCK, SIDE)).position()["side"] == ["4D", "3D"]
    under = done(
        Transfer(HANDS[0], STOCK, ["8H"], under=True), Transfer(STOCK, STOCK, 1, under=True)
    )
    assert under.position()["stock"] == ["4D", "8H", "3D"]
    assert done(Transfer(STOCK, HANDS[0])).view(0)["hand"] == ["3D", "4D", "7H", "8H"]


def test_a_preview_has_no_card_that_the_move_would_turn_up():
    game = rami("7H", **doing(Transfer(STOCK, HANDS[0], 1), Transfer(STOCK, SIDE, 1), piles=PILES))
    assert [effect["cards"] for effect in game.preview(0, "do")] == [None, None]
    assert "♦" not in repr(game.offers(0)) and "3D" not in repr(game.offers(0))


@attrs.frozen
class Hid(Step):
    seat: int
    card: str

    def expand(self, state):
        return [Transfer(HANDS[self.seat], KITTY, [self.card])]


@attrs.frozen
class Boasted(Hid):
    def tell(self, state, viewer):
        text = Phrase("{seat:name} hides {card}")
        return [{"type": "hid", "seat": self.seat, "card": self.card, "text": text}]


def test_a_plugins_step_is_told_marked_and_animated_by_its_parts():
    game = rami("7H 8H", **doing(Hid(0, "7H"), piles=PILES))
    assert game.offers(0)[-1]["marks"] == ["card:7H", "pile:kitty"]
    game.play(0, "do")
    assert game.narrate(1) == ["Seat 0 puts a card on the kitty."]
    assert motions(game, 1) == [{"mark": "pile:kitty", "path": ["seat:0"]}]


def test_a_step_that_tells_itself_is_not_given_a_card_that_the_viewer_cannot_see():
    game = done(Boasted(0, "7H"))
    assert [game.feed(seat)[0]["effects"][0]["card"] for seat in (0, 1, None)] == ["7H", None, None]

    @attrs.frozen
    class Blurted(Step):
        def tell(self, state, viewer):
            return [{"type": "blurt", "text": f"the top is {state.stock[0]}"}]

    with pytest.raises(PluginError, match="a card that the seat can't see"):
        done(Blurted()).feed(1)


@attrs.frozen
class Bury(Move):
    card: str

    def __str__(self):
        return f"bury {self.card}-under"


@attrs.frozen
class Coded(Move):
    code: str

    @property
    def card(self):
        return self.code[::-1]


@pytest.mark.parametrize(("move", "mask"), [(Bury("7H"), "bury ?-under"), (Coded("H7"), "coded ?")])
def test_a_card_put_face_down_is_masked_however_it_is_written(move, mask):
    table = with_move(lambda *_: [move], lambda _, seat, move: [Gave(seat, move.card, "under")])
    game = rami("7H 8H", **table)
    game.play(0, move)
    assert [game.feed(seat)[0]["move"] for seat in (0, 1, None)] == [str(move), mask, mask]
    assert not {"7H", "H7", "7♥"} & set(all_that_is_seen(game, 1).replace("-", " ").split())


@hookimpl(specname="follow_move")
def buries_afterwards(seat, move):
    return [Gave(seat, move.card, "under")]


@hookimpl(specname="apply_move")
def buries_directly(state, seat, move):
    kept = [card for card in state.hand(seat) if card != move.card]
    return STOCK.set(HANDS[seat].set(state, kept), [*state.stock, move.card])


@pytest.mark.parametrize(
    ("hook", "steps"),
    [(buries_afterwards, [TurnEnded(0)]), (buries_directly, [TurnEnded(0)]), (buries_directly, [])],
)
def test_a_card_in_code_is_masked_though_the_steps_of_its_move_leave_it_in_the_hand(hook, steps):
    def buried(code):
        table = with_move(lambda *_: [Coded(code)], lambda *_: steps, hook)
        game = rami("7H 8H", **table)
        game.play(0, Coded(code))
        assert [game.feed(seat)[0]["move"] for seat in (0, 1)] == [f"coded {code}", "coded ?"]
        return all_that_is_seen(game, 1)

    assert buried("H7") == buried("H8")


@attrs.frozen
class Bid(Move):
    points: int


@pytest.mark.parametrize(
    "step",
    [
        Transfer(STOCK, HANDS[0], 1),
        Transfer(HANDS[1], KITTY, 1),
        Transfer(HANDS[0], KITTY),
        Transfer(HANDS[0], KITTY, ["7H", "8H"]),
        Transfer(HANDS[0], KITTY, ["7H"], face_up=True),
    ],
)
def test_a_move_without_cards_is_not_masked_if_its_player_chose_no_secret_card(step):
    @hookimpl
    def follow_move():
        return [step]

    table = with_move(lambda *_: [Bid(3)], lambda *_: [TurnEnded(0)], follow_move, piles=PILES)
    game = rami("7H 8H", **table)
    game.play(0, Bid(3))
    assert game.feed(1)[0]["move"] == "bid 3"


@pytest.mark.parametrize(
    ("move", "step", "mask"),
    [
        (Bury("7H"), Shown(HANDS[0], ["7H"], to=1), "bury ?-under"),
        (Coded("H7"), Shown(HANDS[0], ["7H"], to=1), "coded ?"),
        (Bury("7H"), Transfer(HANDS[0], KITTY, 1, place=0), "bury ?-under"),
        (Bury("4D"), Transfer(STOCK, HANDS[0], ["4D"]), "bury ?-under"),
        (Bury("2C"), Transfer(HANDS[1], HANDS[0], ["2C"]), "bury ?-under"),
        (Bury("7H"), Shown(HANDS[0], ["7H"]), "bury 7H-under"),
        (Bury("2C"), Transfer(HANDS[1], HANDS[0], ["2C"], face_up=True), "bury 2C-under"),
        (Bury("7H"), Lacks(HANDS[1], ["7H"]), "bury 7H-under"),
    ],
)
def test_a_move_names_no_card_that_it_shows_or_takes_in_secret(move, step, mask):
    game = rami("7H 8H", **with_move(lambda *_: [move], lambda *_: [step], piles=PILES))
    game.play(0, move)
    assert [game.feed(seat)[0]["move"] for seat in (0, None)] == [str(move), mask]


@pytest.mark.parametrize("drawn", ["3D", "JK"])
def test_a_move_that_lays_its_cards_face_up_is_not_masked_for_drawing_too(drawn):
    @hookimpl(wrapper=True)
    def resolve_move(state, seat, move):
        steps = yield
        is_rewarded = isinstance(move, Add) and isinstance(steps, list)
        return [Took(seat, state.stock[0], "stock"), *steps] if is_rewarded else steps

    house = {"variants": ["house"], "plugins": [variant(hooks=[resolve_move])]}
    game = rami("7H KH", melds=["8H 9H 10H"], stock=[drawn, "4D"], **house)
    game.play(0, "add 1 7H")
    assert game.feed(1)[0]["move"] == "add 1 7H"


@attrs.frozen
class Trade(kz.Move):
    give: str


@attrs.frozen
class Traded(Step):
    card: str
    give: str

    def expand(self, state):
        return [
            Transfer(kz.HANDS[0], kz.DISCARD, [self.card]),
            Transfer(kz.HANDS[0], kz.STOCK, [self.give]),
        ]

    def tell(self, state, viewer):
        return [{"type": "traded", "cards": [self.card, self.give]}]


def test_a_mask_does_not_betray_that_the_hidden_card_equals_the_one_that_is_seen():
    def feed(give):
        table = with_move(
            lambda state, seat: [Trade("J", give)],
            lambda state, seat, move: [Traded(move.card, move.give), kz.TurnEnded(seat)],
            extends="keezen",
            phase="play",
        )
        game = keezen("a1|||", "J J Q", **table)
        game.play(0, Trade("J", give))
        assert game.feed(0)[0]["effects"][0]["cards"] == ["J", give]
        return game.feed(1)

    assert feed("J") == feed("Q")
    assert feed("J")[0]["move"] == "trade ? ?"


def wink(seat, move):
    return [Shown(kz.HANDS[seat], [move.give], to=2)] if isinstance(move, Trade) else []


@hookimpl(specname="resolve_move", wrapper=True)
def winks_among_its_steps(seat, move):
    steps = yield
    return [*steps, *wink(seat, move)] if isinstance(move, Trade) else steps


@hookimpl(specname="follow_move")
def winks_afterwards(seat, move):
    return wink(seat, move)


@hookimpl(specname="apply_move", wrapper=True)
def winks_when_it_is_made(seat, move):
    state = yield
    return state.after(wink(seat, move))


@pytest.mark.parametrize("hook", [winks_among_its_steps, winks_afterwards, winks_when_it_is_made])
def test_a_card_that_only_the_partner_is_shown_reaches_no_opponent(hook):
    def winked(card):
        @hookimpl
        def add_moves():
            return [Trade("J", card)]

        house = variant(extends="keezen", hooks=[add_moves, hook])
        game = keezen("a1|||", "J J Q", variants=["house"], plugins=[house])
        game.play(0, Trade("J", card))
        assert game.feed(2)[0]["effects"][-1]["cards"] == [card]
        return all_that_is_seen(game, 1), all_that_is_seen(game, None)

    assert winked("J") == winked("Q")


def test_a_mask_does_not_betray_that_a_card_hidden_directly_equals_the_one_played():
    def feed(hidden):
        @hookimpl
        def apply_move(state, seat, move):
            if isinstance(move, Slip):
                hand = [*state.hands[seat]]
                hand.remove(hidden)
                state = kz.HANDS[seat].set(state, hand)
                return state.after([kz.Played(seat, move.card)])
            return None

        table = with_move(
            lambda *_: [Slip("J")], lambda *_: [], apply_move, extends="keezen", phase="play"
        )
        game = keezen("a1|||", "J J Q K", **table)
        game.play(0, Slip("J"))
        return game.feed(1)

    assert feed("J") == feed("Q")


@attrs.frozen
class Slip(kz.Move):
    pass


@pytest.mark.parametrize("phase", ["give", "play"])
def test_keezens_last_move_shows_no_more_than_the_feed(phase):
    def slipped(card):
        table = with_move(
            lambda state, seat: [Slip(card)],
            lambda state, seat, move: [kz.Gave(seat, move.card)],
            extends="keezen",
            phase=phase,
        )
        game = keezen(
            "a1|||", "Q K", phase=phase, gifts=["A"] * 4 if phase == "play" else None, **table
        )
        game.play(0, Slip(card))
        return game, tablegame.new("keezen", position=game.position(), **table)

    (queen, resumed), (king, _) = slipped("Q"), slipped("K")
    assert queen.view(1)["last"] == resumed.view(1)["last"] == {"seat": 0, "move": "slip ?"}
    assert all_that_is_seen(queen, 1) == all_that_is_seen(king, 1)
    assert queen.imagine(1, seed=1).position() == king.imagine(1, seed=1).position()


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Gave(0, "7H", "aside"), "there is no pile 'aside'"),
        (Gave(0, "7H", SIDE), "takes the pile's name, 'side', and not the Pile"),
        (Transfer(HANDS[0], Pile("other"), 1), "no plugin declares the pile 'other'"),
        (Transfer(HANDS, SIDE, 1), "say which of the piles 'hands'"),
        (Transfer(HANDS[0], SIDE, ["2C"]), "no 2C to give up"),
        (Transfer(STOCK, SIDE, 3), "isn't at place 0 of the stock"),
        (Transfer(OUT_OF_PLAY, SIDE, ["2C"]), "no 2C to give up"),
        (Shown(HANDS[1], ["7H"]), "no 7H"),
        (Lacks(HANDS[0], ["7H"]), "has a card that it is said to lack"),
        (Shuffled(STOCK, ["3D", "4D", "5S"]), "no 5S"),
    ],
)
def test_a_step_that_cannot_be_taken_is_the_variants_fault_and_changes_nothing(step, words):
    game = rami("7H 8H", **doing(step, piles=PILES))
    with pytest.raises(PluginError, match=f"'house'.*{words}"):
        game.play(0, "do")
    assert game.version == 0


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Transfer(HANDS[0], SIDE, ["7H"]), "no plugin declares the pile 'side'"),
        (Gave(0, "7H", "side"), "there is no pile 'side'"),
    ],
)
def test_a_preview_names_the_variant_whose_pile_is_not_declared(step, words):
    game = rami("7H 8H", **doing(step))
    with pytest.raises(PluginError, match=f"'house'.*{words}"):
        game.preview(0, "do")


def test_an_offer_says_who_is_shown_a_card():
    game = rami("7H 8H", **doing(Shown(HANDS[0], ["7H"], to=1)))
    assert "Seat 0 shows 7♥ to Seat 1." in [offer["label"] for offer in game.offers(0)]


@pytest.mark.parametrize(
    ("name", "label", "key"),
    [("boxes", "box", "box"), ("caches", "cache", "cache"), ("aces", "hidden ace", "ace")],
)
def test_a_seats_own_pile_has_its_name_in_the_singular(name, label, key):
    pile = Pile(name, per_seat=True, seen_by="owner", label=label)
    assert {key, f"{key}_sizes"} <= rami("7H", **doing(piles=[pile])).view(0).keys()


@pytest.mark.parametrize(
    ("making", "words"),
    [
        (lambda: Transfer("stock", SIDE, 1), "the Pile itself, and not a str"),
        (lambda: Dealt(STOCK, HANDS[0], 1), "the targets of a deal are a list"),
        (lambda: Pile("row", lies="fanned"), "'stacked' or 'spread', not 'fanned'"),
    ],
)
def test_a_wrong_argument_is_named_at_once(making, words):
    with pytest.raises((TypeError, ValueError), match=words):
        making()


@pytest.mark.parametrize(("lies", "faces"), [("stacked", "9♣"), ("spread", "9♣, Q♦")])
def test_a_picture_has_the_top_of_a_stacked_pile_and_all_of_a_spread_one(lies, faces):
    market = Pile("market", seen_by="all", lies=lies)
    game = rami("7H", market=["9C", "QD"], **doing(piles=[market]))
    assert re.search(f'aria-label="Market, (2 cards, )?{faces}"', game.picture(0))


def test_gave_and_took_reach_a_variants_pile():
    assert done(Gave(0, "7H", "side")).view(1)["side"] == ["7H"]


def test_a_card_in_two_places_is_never_kept():
    @hookimpl(wrapper=True)
    def apply_move(state):
        return (yield).exchanged(0, (), state.stock[:1])

    game = rami("7H", variants=["house"], plugins=[variant(hooks=[apply_move])])
    with pytest.raises(PluginError, match=r"'house'.*a card is in two places"):
        game.play(0, "pass")
    assert game.view(0)["hand"] == ["7H"]


def test_two_pawns_on_a_square_are_never_kept():
    @hookimpl(wrapper=True)
    def resolve_move():
        steps = yield
        return (
            [s for s in steps if not isinstance(s, kz.Captured)]
            if isinstance(steps, list)
            else steps
        )

    house = variant(extends="keezen", hooks=[resolve_move])
    game = keezen("a1|a8||", "7", variants=["house", "dog"], plugins=[house])
    with pytest.raises(PluginError, match=r"'house'.*two pawns on a8"):
        game.play(0, "7 a1-a8")


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"side": ["7H"]}, "it has 7H 2 times"),
        ({"kitty": ["1X"]}, "the pack has no card '1X'"),
        ({"reserves": [["AS"]]}, "one entry for each seat"),
        ({"side": "AS"}, "side: expected a list"),
    ],
)
def test_a_variants_pile_is_checked_in_a_position(position, words):
    with pytest.raises(SetupError, match=words):
        rami("7H", **doing(piles=PILES), **position)


def test_a_position_is_tidied():
    game = rami("7H", reserves=[["qs", "2d"], []], **doing(piles=PILES))
    assert game.view(0)["reserve"] == ["2D", "QS"]


@pytest.mark.parametrize("name", ["stock", "turn", "points"])
def test_a_pile_cannot_take_a_name_that_is_in_use(name):
    with pytest.raises(PluginError, match=f"'house': the key '{name}' is taken"):
        rami("7H", **doing(piles=[Pile(name)]))


def test_a_reshuffle_leaves_a_variants_pile_alone_and_a_deal_gathers_it():
    table = doing(piles=PILES)
    table["variants"].append("rami-reshuffle")
    game = rami("7H 8H 9H", stock=[], kitty=["QD"], **table)
    game.play(0, "pass")
    assert (game.position()["kitty"], len(game.position()["stock"])) == (["QD"], 46)
    assert "QD" not in game.position()["stock"]
    game = rami("7H 8H 9H", kitty=["QD"], **table)
    game.play(0, "meld 7H 8H 9H")
    assert game.position()["kitty"] == []


def test_a_card_moves_between_melds_and_a_joker_keeps_its_meaning():
    melds = ["JK=4C 5C 6C 7C", "7D 7S 7H"]
    game = rami("2H", melds=melds, **doing(Transfer(MELDS[0], MELDS[1], ["7C"]), TurnEnded(0)))
    game.play(0, "do")
    assert game.view(1)["melds"] == [["JK=4C", "5C", "6C"], ["7C", "7D", "7H", "7S"]]
    assert "7♣ goes from meld 1 to meld 2" in game.narrate(1)[0]


def test_a_direct_change_is_found_by_comparing_the_piles_and_keeps_its_secrets():
    @hookimpl
    def apply_move(state, move):
        if move == Do():
            state = state.exchanged(0, ("7H",), ("4D",)).replace(stock=("7H", "3D"))
            return DISCARD.set(SIDE.set(state, ["5S"]), [])
        return None

    house = variant(
        hooks=[apply_move, hookimpl(lambda: [Do()], specname="add_moves")], piles=[SIDE]
    )
    house.add_moves = vars(house).pop("<lambda>")
    game = rami("7H 8H", variants=["house"], plugins=[house])
    game.play(0, "do")
    assert "5♠ goes from the discard pile to the side pile" in game.narrate(1)[0]
    assert "puts 7♥ on the stock" in game.narrate(0)[0] and "draws 4♦" in game.narrate(0)[0]
    assert not any(card in repr(game.feed(1)) for card in ("7H", "4D", "3D"))


def test_a_game_with_piles_needs_no_hook_to_be_seen_and_touched():
    game = tablegame.new("duel", plugins=[duel], position={"hands": [[9, 2, 5], [1, 3, 10]]})
    assert (game.view(0)["hand"], game.view(0)["hand_sizes"]) == ([2, 5, 9], [3, 3])
    assert [offer["marks"] for offer in game.offers(0)] == [["card:2"], ["card:5"], ["card:9"]]
    assert 'data-mark="card:9"' in game.picture(0) and "card:10" not in game.picture(0)
    game.play(0, "play 5")
    assert all(5 in game.imagine(1, seed=seed).position()["hands"][0] for seed in range(9))
