"""Plain remarks on values that a Normal model would find surprising."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, ndtri, stdtrit

_FALSE_ALARM = 0.001  # of each check, on Normal data
_MOST_SHOWN = 5

Floats = NDArray[np.float64]


def remarks(numbers: ArrayLike) -> list[str]:
    """Sentences on outliers and on a plainly non-Normal shape; none for Normal data."""
    values = np.sort(np.asarray(numbers, dtype=np.float64))
    if len(values) < 2:
        return []
    distinct = 1 + np.count_nonzero(np.diff(values))
    if distinct == 1:
        return ["All the values are the same, so they cannot estimate the SD."]
    if distinct <= 5 and len(values) >= 5 * distinct:
        return [f"There are only {distinct} distinct values, but a Normal model is for continuous measurements."]

    scores = values - np.median(values)
    scores /= np.abs(scores).max()  # so that powers neither overflow nor vanish
    outlying = _outlying(scores)
    return _outlier_remark(values[outlying], scores[outlying]) + _shape_remark(scores[~outlying])


def _outlying(scores: Floats) -> NDArray[np.bool_]:
    """Rosner's test: peel off the farthest values in turn, so that one outlier cannot hide another."""
    n = len(scores)
    low, high, kept = 0, n, slice(0, n)
    peels = min(max(n // 10, 1), 50) if n > 3 else 0
    # The middle is summed once and apart, since subtracting a huge outlier from a sum leaves only rounding.
    middle = scores[peels : n - peels]
    middle_sum, middle_squares = middle.sum(), np.square(middle).sum()
    for size in range(n, n - peels, -1):
        ends = np.concatenate([scores[low:peels], scores[n - peels : high]])
        mean = (middle_sum + ends.sum()) / size
        sd = np.sqrt(max(middle_squares + np.square(ends).sum() - size * mean**2, 0) / (size - 1))
        below, above = mean - scores[low], scores[high - 1] - mean
        low, high = (low + 1, high) if below > above else (low, high - 1)
        t = stdtrit(size - 2, _FALSE_ALARM / (2 * size))
        limit = (size - 1) * abs(t) / np.sqrt((size - 2 + t**2) * size)
        if max(below, above) > limit * sd and scores[low] < scores[high - 1]:
            kept = slice(low, high)
    outlying = np.ones(n, dtype=bool)
    outlying[kept] = False
    return outlying


def _outlier_remark(values: Floats, scores: Floats) -> list[str]:
    if not len(values):
        return []
    shown = ", ".join(f"{value:.10g}" for value in values[np.argsort(-np.abs(scores))][:_MOST_SHOWN])
    if len(values) == 1:
        return [f"One value lies far from the rest: {shown}. It is kept, and it affects the mean and SD."]
    which = f"{len(values)} values lie" if len(values) <= _MOST_SHOWN else "Several values lie"
    among = ":" if len(values) <= _MOST_SHOWN else ", such as"
    return [f"{which} far from the rest{among} {shown}. They are kept, and they affect the mean and SD."]


def _shape_remark(scores: Floats) -> list[str]:
    """A departure must be beyond chance and also big enough to see, since a large n detects anything."""
    n = len(scores)
    if n < 15:
        return []
    z = (scores - scores.mean()) / scores.std()
    chance = -ndtri(_FALSE_ALARM / 2)
    if _has_two_humps(z):
        return ["The values have two peaks, as if two groups were mixed. A Normal distribution has one peak."]
    skewness = np.mean(z * z * z)
    if abs(skewness) > max(0.7, chance * np.sqrt(6 / n)):
        side = "high" if skewness > 0 else "low"
        return [f"The values are skewed, with a long tail of {side} values. A Normal distribution is symmetric."]
    deciles = np.linspace(0.1, 0.9, 9)
    steps = np.diff(z).max(where=np.abs(z[1:]) < 1.5, initial=0)  # rounding alone moves a decile this far
    misfit = np.abs(ndtr(z[(deciles * n).astype(int)]) - deciles).max()
    if misfit > max(0.05, 1.3 / np.sqrt(n)) + 0.2 * steps:
        return ["The values do not look Normal: their distribution is flatter, or has more extreme values."]
    return []


def _has_two_humps(z: Floats) -> bool:
    """Whether some stretch holds far fewer values than a stretch on either side of it."""
    # Windows that cannot hold two of the distinct values would find valleys in mere rounding.
    width = max(0.7, 2 * np.median(np.diff(np.unique(z))))
    starts = np.arange(-3, 3, 0.05)
    counts = np.searchsorted(z, starts + width) - np.searchsorted(z, starts)
    humps = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
    plain = (counts < 0.6 * humps) & (humps > 0.08 * len(z))
    return bool(np.any(plain & (humps - counts > 3.3 * np.sqrt(humps + counts))))
