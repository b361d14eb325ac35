"""The constants of `prospects.py`, as `tests/benchmarks/fit_ratings.py` has fitted them."""

WEIGHTS = {
    "pawns on the track": 0.259,
    "laps gone": 0.132,
    "pawns near home": 0.114,
    "pawns near their start": 0.081,
    "pawns at home": 0.382,
    "depth at home": 0.339,
    "colours all home": 1.283,
    "cards that can enter": 0.232,
    "cards that can be played": 0.07,
    "a 4 for a new pawn": 0.059,
    "jacks": 0.004,
}
