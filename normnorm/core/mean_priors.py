"""Heavy-tailed and discrete priors on a mean whose SD is known. Python and the browser share the updates."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import scipy

from normnorm.core import numeric
from normnorm.core.distributions import Distribution, Normal
from normnorm.core.known_sd import OtherPrior
from normnorm.core.limits import LARGEST, MEAN, SD, Domain, checked_list
from normnorm.core.marginal import Marginal, quietly
from normnorm.core.mixture import Mixture
from normnorm.core.numeric import Floats, Namespace, Value, Values
from normnorm.core.printing import rounded_text
from normnorm.core.quadrature import EXACT, Accuracy, ScalePosterior
from normnorm.core.roots import root
from normnorm.core.scale_priors import KERNELS, InverseGammaVariance, Kernel
from normnorm.core.unknown_sd.density import SampleLikelihood

DF = Domain("a positive number from 0.1 to 1e9", 0.1, 1e9)
WEIGHT = Domain("0 or a positive number up to 1e50", 0, LARGEST)
MOST_PRINTED = 10  # Of a discrete distribution's values.


def t_kernel(df: Value, scale: Value) -> Kernel:
    """A t distribution is a Normal whose SD has this prior."""
    return KERNELS[InverseGammaVariance](df / 2, df * scale * scale / 2)


def t_height(xp: Namespace, z: Value, df: Value) -> Value:
    """The density of t at z, as a share of that at 0."""
    return xp.exp(-(df + 1) / 2 * xp.log1p(z * z / df))


def t_update(
    xp: Namespace, df: Value, centre: Value, scale: Value, ybar: Value, error: Value, accuracy: Accuracy = EXACT
) -> Mixture:
    """The posterior under a t prior, where `error` is the standard error of ȳ.

    Prior times likelihood is the same with their roles exchanged. So this is the unknown-SD model, with the prior
    Normal(ȳ, error) and one observation at the centre.
    """
    exchanged = SampleLikelihood(mu0=ybar, tau0=error, n=1, ybar=centre, sd=0.0)
    return exchanged.mean(ScalePosterior(xp, t_kernel(df, scale), exchanged, accuracy=accuracy))


def t_trough(xp: Namespace, df: Value, centre: Value, scale: Value, ybar: Value, error: Value) -> Value:
    """The lowest point between that posterior's two modes, or NaN if it has one.

    In standard errors from the centre, its log density is level at the roots of a cubic. There are three when the
    slope has opposite signs at the cubic's two turning points.
    """
    gap, width = abs(ybar - centre) / error, df * (scale / error) ** 2

    def slope(x: Value) -> Value:
        return gap - x - (df + 1) * x / (width + x * x)

    discriminant = gap * gap - 3 * (width + df + 1)
    far = (gap + xp.sqrt(xp.maximum(discriminant, 0.0))) / 3
    near = (width + df + 1) / (3 * far)
    has_two = (discriminant > 0) & (slope(near) < 0) & (slope(far) > 0)
    trough = root(xp, slope, near, far, near, 1.0, tolerance=1e-9)
    return xp.where(has_two, centre + xp.where(ybar > centre, error, -error) * trough, math.nan)


@dataclass(frozen=True)
class StudentT(OtherPrior):
    """centre + scale × t, on `df` degrees of freedom. It has a mean for df over 1, and a finite SD for df over 2."""

    df: float
    centre: float
    scale: float

    def __post_init__(self) -> None:
        df, centre, scale = DF.check("df", self.df), MEAN.check("centre", self.centre), SD.check("scale", self.scale)
        sd = scale * math.sqrt(df / (df - 2)) if df > 2 else math.inf
        vars(self).update(df=df, centre=centre, scale=scale, mean=centre if df > 1 else math.nan, sd=sd)

    def _pdf(self, x: Floats) -> Value:
        peak = scipy.special.poch(self.df / 2, 0.5) / math.sqrt(self.df * math.pi) / self.scale
        return np.asarray(peak * t_height(numeric, (x - self.centre) / self.scale, self.df))

    def _cdf(self, x: Floats) -> Value:
        return np.asarray(scipy.special.stdtr(self.df, (x - self.centre) / self.scale))

    def _quantile(self, p: Floats) -> Value:
        tail = np.minimum(p, 1 - p)
        distance = np.where(tail > 0, abs(scipy.special.stdtrit(self.df, tail)), math.inf)
        return np.asarray(self.centre + np.sign(p - 0.5) * self.scale * distance)

    def _draw(self, count: int, rng: np.random.Generator) -> Value:
        return self.centre + self.scale * rng.standard_t(self.df, count)

    def _mixture(self, likelihood: Normal) -> Mixture:
        return t_update(numeric, self.df, self.centre, self.scale, likelihood.mean, likelihood.sd)

    @quietly
    def _posterior(self, likelihood: Normal) -> Marginal:
        return Marginal(self._mixture(likelihood))

    @quietly
    def _predictive(self, likelihood: Normal, sigma: float) -> Marginal:
        return Marginal(self._mixture(likelihood).plus_noise(sigma))


def shares(xp: Namespace, weights: Values) -> Values:
    """The weights, scaled to add to 1."""
    count = xp.length(weights)
    total = xp.total(count, lambda k: weights[k])
    return xp.each(count, lambda k: weights[k] / total)


def discrete_update(xp: Namespace, values: Values, weights: Values, ybar: Value, error: Value) -> Values:
    """The posterior probability of each value, where `error` is the standard error of ȳ.

    Each likelihood is taken as a ratio to that of the nearest possible value, so that far-off data underflow nothing.
    """
    count = xp.length(values)
    kept = xp.sift(count, lambda k: weights[k] > 0)
    possible = xp.each(xp.length(kept), lambda k: values[kept[k]])
    ends = xp.extent(possible)
    distances = xp.each(xp.length(kept), lambda k: abs(possible[k] - xp.clamp(ybar, ends[0], ends[1])))
    least = xp.extent(distances)[0]
    nearest = possible[xp.sift(xp.length(kept), lambda k: distances[k] <= least)[0]]

    def log_product(k: Value) -> Value:
        return xp.log(weights[k]) + (values[k] - nearest) / error * ((ybar - nearest + (ybar - values[k])) / error) / 2

    logs = xp.each(count, log_product)
    highest = xp.extent(logs)[1]
    return shares(xp, xp.each(count, lambda k: xp.exp(logs[k] - highest)))


def discrete_mixture(xp: Namespace, values: Values, probabilities: Values) -> Mixture:
    """As a mixture of Normals whose SDs are 0. That gives its mean and SD, and the predictive distribution."""
    count, highest = xp.length(values), xp.extent(probabilities)[1]
    mode = values[xp.sift(count, lambda k: probabilities[k] >= highest)[0]]
    offsets = xp.each(count, lambda k: values[k] - mode)
    return Mixture(xp, probabilities, offsets, xp.each(count, lambda _: 0.0), (0.0, 0.0), mode)


class Discrete(OtherPrior):
    """Only these values are possible. `probabilities` are the weights scaled to add to 1, in the order given."""

    def __init__(self, values: Iterable[float], weights: Iterable[float]) -> None:
        self.values, self.weights = checked_list("values", values, MEAN), checked_list("weights", weights, WEIGHT)
        if self.values.size != self.weights.size:
            sizes = f"{self.weights.size:,} and {self.values.size:,}"
            raise ValueError(f"There must be as many weights as values; got {sizes}.")
        if not self.weights.any():
            raise ValueError("At least one weight must be above 0.")
        distinct, counts = np.unique(self.values, return_counts=True)
        if distinct.size < self.values.size:
            raise ValueError(f"values must differ; {distinct[counts.argmax()]:.15g} is repeated.")
        self.probabilities = np.asarray(shares(numeric, self.weights))
        self.values.flags.writeable = self.weights.flags.writeable = self.probabilities.flags.writeable = False
        self._mixture = discrete_mixture(numeric, self.values, self.probabilities)
        self.mean, self.sd = np.array([self._mixture.mean, self._mixture.sd]).tolist()

    def __repr__(self) -> str:
        more = ", ..." if self.values.size > MOST_PRINTED else ""
        values = ", ".join(f"{value:.15g}" for value in self.values[:MOST_PRINTED])
        weights = ", ".join(rounded_text(p, p / 10) for p in self.probabilities[:MOST_PRINTED].tolist())
        return f"Discrete(values=[{values}{more}], weights=[{weights}{more}])"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Discrete) and self._pairs() == other._pairs()

    def __hash__(self) -> int:
        return hash(self._pairs())

    def _pairs(self) -> frozenset[tuple[float, float]]:
        return frozenset(zip(self.values.tolist(), self.probabilities.tolist(), strict=True))

    def _steps(self) -> tuple[Floats, Floats]:
        """The possible values from lowest to highest, and the probability up to and including each."""
        order = np.argsort(self.values)
        order = order[self.probabilities[order] > 0]
        upto = self.probabilities[order].cumsum()
        return self.values[order], upto / upto[-1]

    def _pdf(self, x: Floats) -> Value:
        raise ValueError("A Discrete distribution has no density. Use its values and probabilities.")

    def _cdf(self, x: Floats) -> Value:
        values, upto = self._steps()
        return np.asarray(np.append(0.0, upto)[values.searchsorted(x, side="right")])

    def _quantile(self, p: Floats) -> Value:
        values, upto = self._steps()
        first_to_reach = upto.searchsorted(p * (1 - 1e-14))  # A sum such as 0.7 + 0.1 falls just short of 0.8.
        return np.where(p < 1, values[first_to_reach], values[-1])

    @quietly
    def _posterior(self, likelihood: Normal) -> "Discrete":
        probabilities = discrete_update(numeric, self.values, self.probabilities, likelihood.mean, likelihood.sd)
        return Discrete(self.values, np.asarray(probabilities))

    def _predictive(self, likelihood: Normal, sigma: float) -> Distribution:
        return Marginal(self._posterior(likelihood)._mixture.plus_noise(sigma))
