"""What a card can do."""

import attrs


@attrs.frozen
class Enters:
    """It puts a pawn from the nest on its start."""


@attrs.frozen
class Walks:
    """It moves one pawn, backward if `steps` is negative.

    With `any_colour` that is any pawn on the track, but for the guard of another colour. With
    `sweeps` the pawn captures all that it passes, too.
    """

    steps: int
    any_colour: bool = attrs.field(default=False, kw_only=True)
    sweeps: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class Splits:
    """It moves two pawns forward, or up to `most_legs`, one after the other, by `steps` in all.

    With `sweeps` each captures all that it passes, too.
    """

    steps: int
    most_legs: int = attrs.field(default=2, kw_only=True, validator=attrs.validators.ge(2))
    sweeps: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class Swaps:
    """It swaps your pawn with one of another colour. With `own_guard`, yours may be a guard.

    With `any_colour`, neither of the two need be yours.
    """

    own_guard: bool = attrs.field(default=False, kw_only=True)
    any_colour: bool = attrs.field(default=False, kw_only=True)


Action = Enters | Walks | Splits | Swaps
