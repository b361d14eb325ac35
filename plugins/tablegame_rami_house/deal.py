"""Another deal: more or fewer cards, from one pack or two, for up to eight players."""

import attrs

import tablegame_rami as rami
from tablegame import Phrase, Setup, SetupError, Variant, hookimpl, option
from tablegame.cards import JOKER, PACK

_SMALLEST_STOCK = 10


@attrs.frozen
class _Options:
    cards: int = option(10, "the cards dealt to each seat", allowed=range(5, 15))
    packs: int = option(1, "the packs of 52", allowed=(1, 2))


plugin = Variant(
    "rami-deal",
    extends="rami",
    title="Another deal",
    summary="5 to 14 cards each, from one pack or two",
    options=_Options,
    players=range(2, 9),
    conflicts=["rami-call"],
)


@hookimpl
def deal_size(setup: Setup) -> int:
    """As many cards as the table has agreed."""
    return setup.options(_Options).cards


@hookimpl
def pack_cards(setup: Setup) -> tuple[str, ...]:
    """There is one joker, however many packs."""
    return (*PACK * setup.options(_Options).packs, JOKER)


@hookimpl
def check_start(state: rami.State) -> None:
    """A deal must leave ten cards in the stock, besides the one turned up."""
    cards, players = state.setup.options(_Options).cards, state.setup.players
    if (stock := len(state.pack) - cards * players - 1) < _SMALLEST_STOCK:
        problem = Phrase(
            "{cards} cards each for {players} players would leave {stock} in the stock, and it"
            " needs {least}: deal fewer cards, or use two packs"
        )
        raise SetupError(problem, cards=cards, players=players, stock=stock, least=_SMALLEST_STOCK)
