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
