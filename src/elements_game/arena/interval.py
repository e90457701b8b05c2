"""A mean with its 95% interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, pvariance

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A measured mean, and the ends of its 95% interval."""

    mean: float
    low: float
    high: float


def estimate(samples: Sequence[float], worst: float, best: float) -> Estimate:
    """The mean of independent samples that lie between `worst` and `best`.

    The interval follows Agresti and Coull: a normal one, after adding two samples at each end
    of the range, so that a short run of equal results still leaves doubt. It is then widened to
    reach the full margin on both sides of the mean.
    """
    mean, padded = fmean(samples), [*samples, worst, worst, best, best]
    centre, margin = fmean(padded), _Z * sqrt(pvariance(padded) / len(padded))
    low, high = min(mean, centre) - margin, max(mean, centre) + margin
    return Estimate(mean, max(worst, low), min(best, high))
