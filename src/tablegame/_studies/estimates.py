"""A mean, and how far off it may be."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


class Estimate(NamedTuple):
    """A `value`, with two kinds of 95% error.

    `noise` comes of sampling, and more samples lessen it. `bias` comes of a short cut, and stays.
    """

    value: float
    noise: float
    bias: float = 0.0

    @property
    def error(self) -> float:
        """Half the width of the 95% interval."""
        return math.hypot(self.noise, self.bias)

    @property
    def high(self) -> float:
        """The top of the interval."""
        return self.value + self.error


def mean_of(samples: Sequence[float], surprise: float = 0.0) -> Estimate:
    """The mean of two samples or more. Its noise allows for an unseen outlier of `surprise`."""
    mean, count = fmean(samples), len(samples)
    spread = surprise**2 + sum((sample - mean) ** 2 for sample in samples)
    return Estimate(mean, students_t(count) * math.sqrt(spread / count / (count - 1)))


def students_t(count: int) -> float:
    """How many standard errors make a 95% interval, to within 2% for four samples or more."""
    return Z + 2.37 / (count - 1) + 3.7 / (count - 1) ** 2


def rounded_up(error: float, places: int) -> float:
    """An error to so many decimal places. It is rounded up, so that it still holds."""
    return math.ceil(round(error * 10.0**places, 6)) / 10.0**places


def decimal(number: float, places: int, language: str | None) -> str:
    """A number with the language's decimal point or comma."""
    figure = f"{number:z.{places}f}"
    return figure.replace(".", ",") if language in ("fr", "nl") else figure


def with_error(share: float, error: float, places: int, language: str | None) -> str:
    """A share and its error, in percent."""
    percents = 100 * share, rounded_up(100 * error, places)
    return " ± ".join(f"{decimal(one, places, language)}%" for one in percents)
