"""A game's events as lines for a person."""

from tablegame import cards
from tablegame._core.views import Viewer
from tablegame._game import Game, log_of
from tablegame._model.events import Ended, Moved


def narrate(game: Game, seat: int | None, since: int = 0, *, unmasked: bool = False) -> list[str]:
    """For each event, who did what, and the `text` of each effect that the seat saw.

    With `unmasked` a move that was made face down is told in full: that is the host's alone.
    """
    names, viewer = game.players, Viewer(seat, game.players, game.language)
    lines = []
    for before, event, after in log_of(game).since(since):
        entry = viewer.entry(before, event, after)
        told = "; ".join(str(effect["text"]) for effect in entry["effects"] if effect.get("text"))
        if isinstance(event, Ended):
            forfeits = "".join(f"; {names[loser]} forfeits" for loser in event.forfeit)
            line = f"the game is ended: {event.reason}{forfeits}"
        elif isinstance(event, Moved):
            move = str(event.move) if unmasked else entry["move"]
            line = f"{names[event.seat]}: {cards.show(move, game.language)}"
        else:
            line = f"chance: {event.name}"
        lines.append(f"{line} ({told})" if told else line)
    return lines
