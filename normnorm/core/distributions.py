"""The Normal, Uniform and flat distributions. Normal(a, b) has mean a and standard deviation b."""

from __future__ import annotations  # So that numpy.random loads only when it is used.

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike

from normnorm.core import numeric
from normnorm.core.limits import LEVEL, MEAN, POINT, PROBABILITY, SD, Seed, checked_array, generator, whole
from normnorm.core.numeric import Floats, Namespace, Value
from normnorm.core.printing import rounded_text

ROOT_TWO_PI = math.sqrt(2 * math.pi)
DRAWS = whole(0, 100_000_000)


def normal_pdf(xp: Namespace, x: Value, mean: Value, sd: Value) -> Value:
    return xp.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * ROOT_TWO_PI)


def critical_z(xp: Namespace, level: Value) -> Value:
    """How many SDs each side of the mean hold `level`. Taken from the lower tail, which keeps its digits."""
    return -xp.normal_quantile((1 - level) / 2)


class Distribution(ABC):
    """What every distribution answers. `x` and `p` may be numbers or arrays.

    An infinite moment is `inf`. A mean that does not exist, because both tails are too heavy, is `nan`.
    """

    mean: float
    sd: float

    @property
    def precision(self) -> float:
        return 1 / self.sd / self.sd if self.sd else math.inf

    def pdf(self, x: ArrayLike) -> Any:
        with np.errstate(all="ignore"):
            return _plain(self._pdf(checked_array("x", x, POINT)))

    def cdf(self, x: ArrayLike) -> Any:
        with np.errstate(all="ignore"):
            return _plain(self._cdf(checked_array("x", x, POINT)))

    def quantile(self, p: ArrayLike) -> Any:
        with np.errstate(all="ignore"):
            return _plain(self._quantile(checked_array("p", p, PROBABILITY)))

    def interval(self, level: float) -> tuple[float, float]:
        """The equal-tailed interval that holds `level`."""
        tail = (1 - LEVEL.check("level", level)) / 2
        return self.quantile(tail), self._upper_quantile(tail)

    def rvs(self, size: int | None = None, seed: Seed = None) -> Any:
        """An array of `size` independent random draws, or with no size one number."""
        count = 1 if size is None else int(DRAWS.check("size", size))
        with np.errstate(all="ignore"):
            draws = np.asarray(self._draw(count, generator(seed)))
        return float(draws[0]) if size is None else draws

    def _draw(self, count: int, rng: np.random.Generator) -> Value:
        return self._quantile(rng.random(count))

    def _upper_quantile(self, tail: float) -> float:
        return float(self.quantile(1 - tail))

    @abstractmethod
    def _pdf(self, x: Floats) -> Value: ...

    @abstractmethod
    def _cdf(self, x: Floats) -> Value: ...

    @abstractmethod
    def _quantile(self, p: Floats) -> Value: ...


def _plain(result: Value) -> Floats | float:
    array = np.asarray(result, dtype=float)
    return array if array.ndim else float(array)


@dataclass(frozen=True)
class Normal(Distribution):
    mean: float
    sd: float

    def __post_init__(self) -> None:
        vars(self).update(mean=MEAN.check("mean", self.mean), sd=SD.check("sd", self.sd))

    def __repr__(self) -> str:
        return f"Normal(mean={rounded_text(self.mean, self.sd)}, sd={rounded_text(self.sd, self.sd)})"

    @classmethod
    def _derived(cls, mean: Value, sd: Value) -> Self:
        """A result, which may lie past the limits on inputs: σ/√n can be under 1e-50."""
        normal = object.__new__(cls)
        vars(normal).update(mean=mean, sd=sd)
        return normal

    def _pdf(self, x: Floats) -> Value:
        return normal_pdf(numeric, x, self.mean, self.sd)

    def _cdf(self, x: Floats) -> Value:
        return np.asarray(numeric.normal_cdf((x - self.mean) / self.sd))

    def _quantile(self, p: Floats) -> Value:
        return np.asarray(self.mean + self.sd * numeric.normal_quantile(p))

    def _upper_quantile(self, tail: float) -> float:
        return float(self.mean - self.sd * numeric.normal_quantile(tail))


class Improper(Distribution):
    """A prior whose area is infinite. It can give a posterior, but has no probabilities of its own."""

    mean, sd = math.nan, math.inf

    def _refuse(self) -> NoReturn:
        raise ValueError(
            f"{self!r} is an improper prior: its area is infinite, so it has no density, probabilities or draws. "
            "Ask the posterior instead."
        )

    def _pdf(self, x: Floats) -> Value:
        self._refuse()

    def _cdf(self, x: Floats) -> Value:
        self._refuse()

    def _quantile(self, p: Floats) -> Value:
        self._refuse()


@dataclass(frozen=True)
class Flat(Improper):
    """The prior that favours no value of a mean. In the formulas it is a Normal prior whose SD is infinite."""


def uniform_moments(lo: Value, hi: Value) -> tuple[Value, Value]:
    return (lo + hi) / 2, (hi - lo) / math.sqrt(12)


@dataclass(frozen=True)
class Uniform(Distribution):
    lo: float
    hi: float

    def __post_init__(self) -> None:
        vars(self).update(lo=MEAN.check("lo", self.lo), hi=MEAN.check("hi", self.hi))
        if self.lo >= self.hi:
            raise ValueError(f"lo must be less than hi; got lo = {self.lo} and hi = {self.hi}. Move them apart.")
        mean, sd = uniform_moments(self.lo, self.hi)
        vars(self).update(mean=mean, sd=sd)

    def _pdf(self, x: Floats) -> Value:
        return ((self.lo <= x) & (x <= self.hi)) / (self.hi - self.lo)

    def _cdf(self, x: Floats) -> Value:
        return np.clip((x - self.lo) / (self.hi - self.lo), 0, 1)

    def _quantile(self, p: Floats) -> Value:
        return (1 - p) * self.lo + p * self.hi
