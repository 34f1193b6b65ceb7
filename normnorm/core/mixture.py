"""A mixture of Normals, which is what every mean's posterior is once a scale has been integrated out."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from normnorm.core.distributions import normal_pdf
from normnorm.core.numeric import Namespace, Truth, Value, Values
from normnorm.core.roots import root


@dataclass(frozen=True, eq=False)
class Mixture:
    """Normal(centre + offsets[k], sds[k]) with probability weights[k].

    Offsets keep their digits when the centre is far from zero. `typical` is the offset and SD of a component from
    the bulk. `exact_sd` is for a mixture whose variance lies partly beyond its components, or is infinite.
    Without `has_mean` its tails are too heavy for a mean, which is then NaN.
    """

    xp: Namespace
    weights: Values
    offsets: Values
    sds: Values
    typical: tuple[Value, Value]
    centre: Value = 0.0
    exact_sd: Value | None = None
    tolerance: Value = 1e-10  # Of a quantile, in Normal SDs.
    has_mean: Truth = True
    support: ClassVar = (-math.inf, math.inf)

    @cached_property
    def count(self) -> Value:
        return self.xp.length(self.weights)

    @cached_property
    def _moments(self) -> tuple[Value, Value]:
        """The mean's distance from the typical component, and the SD. Equal offsets add no spread, however large."""
        xp, weights, offsets, base = self.xp, self.weights, self.offsets, self.typical[0]
        shift = xp.total(self.count, lambda k: weights[k] * (offsets[k] - base))
        variance = xp.total(self.count, lambda k: weights[k] * ((offsets[k] - base - shift) ** 2 + self.sds[k] ** 2))
        return shift, xp.sqrt(variance)

    @property
    def mean(self) -> Value:
        return self.xp.where(self.has_mean, self.centre + (self.typical[0] + self._moments[0]), math.nan)

    @property
    def sd(self) -> Value:
        return self._moments[1] if self.exact_sd is None else self.exact_sd

    def plus_noise(self, sd: Value) -> Self:
        """With an independent Normal(0, sd) added."""
        xp, (base, typical_sd) = self.xp, self.typical
        sds = xp.each(self.count, lambda k: xp.hypot(self.sds[k], sd))
        return replace(self, sds=sds, typical=(base, xp.hypot(typical_sd, sd)), exact_sd=xp.hypot(self.sd, sd))

    def pdf(self, x: Value) -> Value:
        xp, offset = self.xp, x - self.centre
        return xp.total(self.count, lambda k: self.weights[k] * normal_pdf(xp, offset, self.offsets[k], self.sds[k]))

    def cdf(self, x: Value) -> Value:
        return self._beyond(x - self.centre, -1)

    def above(self, x: Value) -> Value:
        return self._beyond(x - self.centre, 1)

    def _beyond(self, offset: Value, side: Value) -> Value:
        xp = self.xp
        chance = xp.total(
            self.count, lambda k: self.weights[k] * xp.normal_cdf(side * (self.offsets[k] - offset) / self.sds[k])
        )
        return xp.minimum(chance, 1.0)

    def quantile(self, p: Value) -> Value:
        return self.end(self.xp.minimum(p, 1 - p), self.xp.where(p > 0.5, 1, -1))

    def interval(self, level: Value) -> tuple[Value, Value]:
        return self.end((1 - level) / 2, -1), self.end((1 - level) / 2, 1)

    def end(self, tail: Value, side: Value) -> Value:
        """The value with `tail` beyond it: below for side −1, above for 1.

        The search is for a z-score, along an axis that is even near the bulk and logarithmic far out. That makes
        a near-Normal mixture a straight line, and brings the heaviest tail within a few dozen halvings.
        """
        xp, (base, typical_sd), (shift, sd) = self.xp, self.typical, self._moments
        unit, z = 10 * typical_sd, -xp.normal_quantile(tail)

        def offset(place: Value) -> Value:
            return base + side * unit * xp.sinh(place)

        def excess(place: Value) -> Value:
            return -xp.normal_quantile(self._beyond(offset(place), side)) - z

        reach = xp.asinh((abs(shift) + sd / xp.sqrt(tail)) / unit)  # By Chebyshev's inequality.
        guess = xp.asinh((side * shift + z * sd) / unit)
        return self.centre + offset(root(xp, excess, -reach, reach, guess, unit / sd, self.tolerance))
