"""The cards that Dog and Tock have in common."""

from tablegame_keezen import Action, Enters, Splits, Walks

ACTIONS: dict[str, list[Action]] = {
    "A": [Enters(), Walks(1), Walks(11)],
    # Any number of pawns share the seven steps, and each captures all that it passes.
    "7": [Walks(7, sweeps=True), Splits(7, most_legs=7, sweeps=True)],
}
