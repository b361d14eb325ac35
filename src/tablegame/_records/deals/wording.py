"""Why a line can't be right, and which line would tell the reader what it lacks."""

from collections import Counter
from collections.abc import Sequence

from tablegame import cards
from tablegame._model.piles import OUT_OF_PLAY, Pile
from tablegame._play.card_words import is_a_hand
from tablegame._records.deals.network import Network, comes_and_goes
from tablegame._words.wording import printable

NO_DEAL = "no deal explains this line together with the lines above it"
NAME_THEM = "this move depends on its cards, so name them in place of ?"
PAST_THE_LIMIT = (
    "no deal was found that explains this line together with the lines above it, and the search has"
    " reached its limit; if they are right, add `hand NAME: CARDS` lines, or cards in place of ?"
)
_RANKS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", cards.JOKER: "joker"}
_ORDINALS = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]


class Wording:
    """It names only cards that are certain."""

    def __init__(self, names: Sequence[str], language: str | None) -> None:
        self._names = [*map(printable, names)]
        self._language = language

    def pile(self, pile: Pile) -> str:
        """Such as `Anne's hand` or `the stock`."""
        if pile.per_seat and pile.index is not None:
            name = pile.singular + (" pile" if pile.singular == pile.name else "")
            return f"{self._names[pile.index]}'s {name.replace('_', ' ')}"
        return f"a {pile.label}" if comes_and_goes(pile) else f"the {pile.label}"

    def line_for(self, pile: Pile, *, is_shown: bool = False) -> str:
        """The line that says what a pile has."""
        if is_a_hand(pile):
            return f"`{'shows' if is_shown else 'hand'} {self._names[pile.index or 0]}: CARDS`"
        return f"`pile {pile.key}: CARDS`"

    def cards(self, some: Sequence[str]) -> str:
        """Cards in the record's language."""
        return cards.show(" ".join(some), self._language)

    def cannot_have(self, network: Network, pile: Pile, wanted: Sequence[str]) -> str | None:
        """Why a pile can't have these cards, if one of them alone shows it."""
        tallies = network.tallies
        who = self._names[pile.index or 0] if is_a_hand(pile) else self.pile(pile)
        for card, count in Counter(wanted).items():
            if count <= tallies.count(network.most(pile), card):
                continue
            copies, shown = tallies.count(tallies.pack, card), self.cards([card])
            others = {p: tallies.count(network.known(p), card) for p in network.piles}
            others = {p: sure for p, sure in others.items() if sure and p is not pile}
            if count + sum(others.values()) <= copies:
                return f"{who} can't have {shown}: {self._what_it_may_have(network, pile)}"
            if copies > 1 or not others:
                nth = _ORDINALS[copies - 1] if copies <= len(_ORDINALS) else f"{copies + 1}th"
                article = "an" if nth[0] == "e" else "a"
                return (
                    f"{who} can't have {article} {nth} {_RANKS.get(card, shown)} since the shuffle"
                )
            (where,) = others
            lies = "out of play" if where is OUT_OF_PLAY else f"in {self.pile(where)}"
            return f"{who} can't have {shown}, which is {lies}"
        return None

    def _what_it_may_have(self, network: Network, pile: Pile) -> str:
        tallies, name = network.tallies, self.pile(pile)
        may = dict.fromkeys(tallies.listed(network.most(pile)))
        if network.is_known(pile):
            return f"{name} is {self.cards(tallies.listed(network.known(pile))) or 'empty'}"
        placed = sum(map(network.known, network.piles))
        lacked = dict.fromkeys(c for c in tallies.listed(tallies.pack - placed) if c not in may)
        if 0 < len(lacked) < len(may):
            return f"by the lines above, {name} has none of {self.cards([*lacked])}"
        return f"by the lines above, {name} has only some of {self.cards([*may])}"

    def cannot_move(self, network: Network, hand: Pile, allowed: set[str]) -> str:
        """Why a hand can't have only the cards that a move allows beside it."""
        who, tallies = self._names[hand.index or 0], network.tallies
        if sure := [card for card in tallies.listed(network.known(hand)) if card not in allowed]:
            return f"{who} holds {self.cards(sure)}, so the rules don't allow this move"
        barred = self.cards([card for card in tallies.cards if card not in allowed])
        return f"this move says that {who} holds none of {barred}, but no deal allows that"
