"""The constants of `prospects.py`, as `tests/benchmarks/fit_ratings.py` has fitted them."""

WEIGHTS = {
    "usual": (0.259, 0.132, 0.114, 0.081, 0.382, 0.339, 1.283, 0.232, 0.07, 0.059, 0.004),
    "laps": (0.251, 0.267, 0.128, 0.073, 0.768, 0.171, 0.777, 0.228, 0.05, 0.159, 0.098),
}
