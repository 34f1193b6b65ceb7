"""Priors on a scale: an SD, or the spread between groups."""

import math
from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
import scipy

from normnorm.core import numeric
from normnorm.core.distributions import Distribution, Improper, Uniform, normal_pdf
from normnorm.core.limits import MEAN, SD, SD_OR_ZERO, Domain
from normnorm.core.numeric import Floats, Namespace, Truth, Value

SHAPE = Domain("a positive number from 0.000001 to 1e9", 1e-6, 1e9)
MOST_SCALES_BELOW_ZERO = 30


@dataclass(frozen=True)
class PositiveNormal(Distribution):
    """Normal(centre, scale) above 0."""

    centre: float
    scale: float

    def __post_init__(self) -> None:
        vars(self).update(centre=MEAN.check("centre", self.centre), scale=SD.check("scale", self.scale))
        z = self.centre / self.scale
        if z < -MOST_SCALES_BELOW_ZERO:
            raise ValueError(
                f"centre may be at most {MOST_SCALES_BELOW_ZERO} scales below 0; got centre = {self.centre} and "
                f"scale = {self.scale}."
            )
        lift = math.sqrt(2 / math.pi) / float(scipy.special.erfcx(-z / math.sqrt(2)))  # φ(z) / Φ(z)
        vars(self).update(mean=self.scale * (z + lift), sd=self.scale * math.sqrt(1 - lift * (z + lift)))

    @property
    def _kept(self) -> float:
        return float(scipy.special.ndtr(self.centre / self.scale))

    def _pdf(self, x: Floats) -> Value:
        return (x >= 0) * normal_pdf(numeric, x, self.centre, self.scale) / self._kept

    def _cdf(self, x: Floats) -> Value:
        beyond = scipy.special.log_ndtr((self.centre - np.maximum(x, 0)) / self.scale)
        return np.asarray(abs(np.expm1(beyond - scipy.special.log_ndtr(self.centre / self.scale))))

    def _quantile(self, p: Floats) -> Value:
        beyond = np.log1p(-p) + scipy.special.log_ndtr(self.centre / self.scale)
        return np.where(p > 0, np.maximum(self.centre - self.scale * scipy.special.ndtri_exp(beyond), 0), 0)


@dataclass(frozen=True)
class HalfNormal(Distribution):
    """Normal(0, scale) above 0."""

    scale: float

    def __post_init__(self) -> None:
        scale = SD.check("scale", self.scale)
        vars(self).update(scale=scale, mean=scale * math.sqrt(2 / math.pi), sd=scale * math.sqrt(1 - 2 / math.pi))

    def _pdf(self, x: Floats) -> Value:
        return (x >= 0) * normal_pdf(numeric, x, 0, self.scale) * 2

    def _cdf(self, x: Floats) -> Value:
        return np.asarray(scipy.special.erf(np.maximum(x, 0) / self.scale / math.sqrt(2)))

    def _quantile(self, p: Floats) -> Value:
        return np.asarray(self.scale * math.sqrt(2) * scipy.special.erfinv(p))


@dataclass(frozen=True)
class Exponential(Distribution):
    """Given by its mean, not its rate."""

    mean: float

    def __post_init__(self) -> None:
        mean = SD.check("mean", self.mean)
        vars(self).update(mean=mean, sd=mean)

    def _pdf(self, x: Floats) -> Value:
        return np.where(x >= 0, np.exp(-np.abs(x) / self.mean) / self.mean, 0)

    def _cdf(self, x: Floats) -> Value:
        return -np.expm1(-np.maximum(x, 0) / self.mean)

    def _quantile(self, p: Floats) -> Value:
        return -self.mean * np.log1p(-p)


@dataclass(frozen=True)
class HalfCauchy(Distribution):
    """Cauchy(0, scale) above 0. Its mean and SD are infinite."""

    scale: float

    def __post_init__(self) -> None:
        vars(self).update(scale=SD.check("scale", self.scale), mean=math.inf, sd=math.inf)

    def _pdf(self, x: Floats) -> Value:
        return np.where(x >= 0, 2 / (math.pi * self.scale * (1 + (x / self.scale) ** 2)), 0)

    def _cdf(self, x: Floats) -> Value:
        return np.asarray(np.arctan(np.maximum(x, 0) / self.scale) * 2 / math.pi)

    def _quantile(self, p: Floats) -> Value:
        return self.scale * np.sin(p * math.pi / 2) / np.sin((1 - p) * math.pi / 2)


@dataclass(frozen=True)
class InverseGammaVariance(Distribution):
    """The SD whose precision is Gamma(shape, rate). Its mean is finite for a shape over ½, and its SD over 1."""

    shape: float
    rate: float

    def __post_init__(self) -> None:
        shape, rate = SHAPE.check("shape", self.shape), SD.check("rate", self.rate)
        mean = math.sqrt(rate) / float(scipy.special.poch(shape - 0.5, 0.5)) if shape > 0.5 else math.inf
        sd = math.sqrt(rate / (shape - 1) - mean * mean) if shape > 1 else math.inf
        vars(self).update(shape=shape, rate=rate, mean=mean, sd=sd)

    def _pdf(self, x: Floats) -> Value:
        log_gamma = math.log(self.rate) - 2 * np.log(x)
        density = 2 / x * np.exp(self.shape * log_gamma - np.exp(log_gamma) - scipy.special.gammaln(self.shape))
        return np.where(x > 0, density, 0)

    def _cdf(self, x: Floats) -> Value:
        return np.asarray(scipy.special.gammaincc(self.shape, self.rate / np.maximum(x, 0) ** 2))

    def _quantile(self, p: Floats) -> Value:
        return np.asarray(np.sqrt(self.rate / scipy.special.gammainccinv(self.shape, p)))


@dataclass(frozen=True)
class Jeffreys(Improper):
    """The prior that is flat in log s. It is for the SD of one sample, and needs two observations that differ."""


ScalePrior: TypeAlias = Uniform | HalfNormal | PositiveNormal | Exponential | HalfCauchy | InverseGammaVariance


class Kernel(NamedTuple):
    """Any of those priors as one formula, so that the family can be a live choice. From lo to hi,

        log p(s) = − power·log s − rate/s² − decay·s − precision·(s − centre)²/2 − log(1 + cauchy·s²) + a constant.

    It bends only between `small` and `large`, which are infinity and 0 if it never bends.
    """

    small: Value
    large: Value
    lo: Value = 0.0
    hi: Value = math.inf
    power: Value = 0.0
    rate: Value = 0.0
    decay: Value = 0.0
    precision: Value = 0.0
    centre: Value = 0.0
    cauchy: Value = 0.0

    def log_ratio(self, xp: Namespace, s: Value, t: Value) -> Value:
        """The log density at s·eᵗ, less that at s, in a form where no large terms cancel."""
        conjugate = self.power * t + self.rate / (s * s) * xp.expm1(-2 * t)
        return self.tilt(xp, s, t) - conjugate

    def tilt(self, xp: Namespace, s: Value, t: Value) -> Value:
        """The part of that which is not conjugate to a Normal sample."""
        gain, moved = s * xp.expm1(t), s * xp.exp(t)
        cauchy = xp.log((1 + self.cauchy * moved * moved) / (1 + self.cauchy * s * s))
        return -gain * (self.decay + self.precision * (s - self.centre + gain / 2)) - cauchy

    @property
    def is_conjugate(self) -> Truth:
        return (self.decay <= 0) & (self.precision <= 0) & (self.cauchy <= 0)

    def slope(self, s: Value) -> Value:
        """The derivative of the log density in log s."""
        cauchy = self.cauchy * s * s
        falling = s * (self.decay + self.precision * (s - self.centre)) + 2 * cauchy / (1 + cauchy)
        return 2 * self.rate / (s * s) - self.power - falling

    def stiffness(self, s: Value) -> Value:
        """About the most that this slope changes for a unit of log s."""
        return 4 * self.rate / (s * s) + s * (self.decay + self.precision * (2 * s + abs(self.centre)))

    def tail_power(self, xp: Namespace) -> Value:
        """Far out the density falls as s to minus this."""
        light = (self.hi < math.inf) | (self.decay > 0) | (self.precision > 0)
        return xp.where(light, math.inf, self.power + xp.where(self.cauchy > 0, 2, 0))


# Each family's kernel, from that family's own arguments.
KERNELS: dict[type[ScalePrior], Callable[..., Kernel]] = {
    Uniform: lambda lo, hi: Kernel(hi, hi, lo=lo, hi=hi),
    HalfNormal: lambda scale: Kernel(scale, scale, precision=1 / scale**2),
    PositiveNormal: lambda centre, scale: Kernel(
        scale / MOST_SCALES_BELOW_ZERO, abs(centre) + scale, precision=1 / scale**2, centre=centre
    ),
    Exponential: lambda mean: Kernel(mean, mean, decay=1 / mean),
    HalfCauchy: lambda scale: Kernel(scale, scale, cauchy=1 / scale**2),
    InverseGammaVariance: lambda shape, rate: Kernel(
        (rate / (1 + shape)) ** 0.5, (rate + rate / shape) ** 0.5, power=2 * shape + 1, rate=rate
    ),
}
JEFFREYS = Kernel(math.inf, 0.0, power=1.0)


def kernel_of(name: str, prior: ScalePrior | Jeffreys) -> Kernel:
    """Or a ValueError, if it is no prior for the scale of this name."""
    if isinstance(prior, Jeffreys):
        raise ValueError(f"Jeffreys() is a prior for UnknownSD only. Give {name} another, such as a HalfCauchy.")
    if type(prior) not in KERNELS:
        families = ", ".join(family.__name__ for family in KERNELS)
        raise ValueError(f"{name} must be a prior on a scale, which is one of {families}; got {prior!r}.")
    if isinstance(prior, Uniform):
        SD_OR_ZERO.check(f"{name}_min, the lower bound on {name},", prior.lo)
        SD.check(f"{name}_max, the upper bound on {name},", prior.hi)
    return KERNELS[type(prior)](*astuple(prior))
