"""A view as text."""

from collections.abc import Mapping, Sequence
from typing import Any

from tablegame import Setup, Translator, cards, hookimpl, svg
from tablegame_rami._rules import hooks
from tablegame_rami._rules.options import Options

View = Mapping[str, Any]
Labels = Sequence[Sequence[str]]


@hookimpl
def draw_text(setup: Setup, view: View, language: str | None, labels: Labels) -> str:
    """The piles, the numbered melds, and a line for each seat."""
    say = setup.translator(language)
    top = cards.show(" ".join(view["discard"][:1]), language) or say("none")
    stock = say("Stock: {count} {count:card|cards}", count=view["stock_size"])
    lines = [
        ", ".join([say("Round {round}", **view), *goal(setup, say)]),
        f"{stock}   {say('Discard: {top}', top=top)}",
    ]
    if setup.ask(hooks.spreads_discard, setup) and view["discard"][1:]:
        lines.append(say("Under it: {cards:cards}", cards=view["discard"][1:]))
    labels = with_partners(setup, view, labels, say)
    for number, meld in enumerate(view["melds"], 1):
        lines.append(say("Meld {number}: {meld:cards}", number=number, meld=meld))
    width = max(map(len, view["players"]))
    for seat, name in enumerate(view["players"]):
        shown = shown_hand(view, seat)
        hand = cards.show(" ".join(card or "??" for card in shown), language)
        mark = ">" if seat in view["to_move"] else " "
        total = say("total {total}", total=f"{view['totals'][seat]:>3}")
        line = f"{mark} {name:<{width}}  {total}  {hand}".rstrip()
        lines.append(
            "  ".join([line, *(f"({label})" for some in labels[seat : seat + 1] for label in some)])
        )
    if (last := view["last_round"]) and not is_scored(view):
        scored = zip(view["players"], last["points"], strict=True)
        lines.append(say("Last round: {points}", points=[f"{n} {cost:+}" for n, cost in scored]))
    return "\n".join(lines)


@hookimpl
def spreads_discard() -> bool:
    """Only the top card of the discard shows."""
    return False


def with_partners(setup: Setup, view: View, labels: Labels, say: Translator) -> Labels:
    """Each seat's labels, beginning with its partners if it has any."""
    if len(setup.teams) == setup.players:
        return labels or [()] * setup.players
    names, seats = svg.short_names(view["players"], 12), range(setup.players)
    partners = [[names[other] for other in setup.team_of(seat) if other != seat] for seat in seats]
    return [
        [say("with {partners:and}", partners=some), *own] if some else own
        for some, own in zip(partners, labels or [()] * setup.players, strict=True)
    ]


def goal(setup: Setup, say: Translator) -> list[str]:
    """The total that ends the match, if there is one."""
    limit = setup.options(Options).limit
    return [] if setup.is_dropped("limit") else [say("playing to {limit}", limit=limit)]


def is_scored(view: View) -> bool:
    """Whether the round on the table has been scored, so that all hands are shown."""
    return view["phase"] in ("deal", "over") and bool(view["last_round"])


def shown_hand(view: View, seat: int) -> list[str | None]:
    """A seat's cards, with `None` for each that the viewer can't see."""
    if is_scored(view):
        return list(view["last_round"]["hands"][seat])
    return list(view["hand"]) if seat == view["seat"] else [None] * view["hand_sizes"][seat]
