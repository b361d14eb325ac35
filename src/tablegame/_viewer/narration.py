"""A feed entry as a line for a person."""

from collections.abc import Sequence

from tablegame import cards
from tablegame._model.plain import Data


def narrate(entry: Data, players: Sequence[str], language: str | None) -> str:
    """Who did what, and the `text` of each effect that has one."""
    if entry["kind"] == "end":
        forfeits = "".join(f"; {players[seat]} forfeits" for seat in entry["forfeit"])
        return f"the game is ended: {entry['reason']}{forfeits}"
    told = "; ".join(str(effect["text"]) for effect in entry["effects"] if effect.get("text"))
    told = cards.show(f" ({told})", language) if told else ""
    if entry["kind"] == "chance":
        return f"chance: {entry['name']}{told}"
    return f"{players[entry['seat']]}: {cards.show(entry['move'], language)}{told}"
