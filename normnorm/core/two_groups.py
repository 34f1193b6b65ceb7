"""Two Normal samples, A and B. Their means have the same Normal prior, and their SD is shared or separate."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from normnorm.core.distributions import Normal
from normnorm.core.limits import check_type
from normnorm.core.marginal import Marginal, quietly
from normnorm.core.mixture import Mixture
from normnorm.core.numeric import Value, Values
from normnorm.core.printing import PrintedByField
from normnorm.core.quadrature import ScalePosterior
from normnorm.core.sample import Data
from normnorm.core.scale_priors import ScalePrior, kernel_of
from normnorm.core.unknown_sd.density import SampleLikelihood
from normnorm.core.unknown_sd.model import mean_marginal, scale_posterior


@dataclass(frozen=True, eq=False)
class Comparison:
    """Given both SDs, the difference of the means is Normal. Pair k joins node `of_a[k]` of A's SD to one of B's."""

    data_a: SampleLikelihood
    data_b: SampleLikelihood
    s_a: ScalePosterior
    s_b: ScalePosterior
    of_a: Values
    of_b: Values
    weights: Values

    @classmethod
    def shared(cls, a: SampleLikelihood, b: SampleLikelihood, s: ScalePosterior) -> Self:
        nodes = s.xp.each(s.count, lambda k: k)
        return cls(a, b, s, s, nodes, nodes, s.weights)

    @classmethod
    def separate(cls, a: SampleLikelihood, b: SampleLikelihood, s_a: ScalePosterior, s_b: ScalePosterior) -> Self:
        xp, across = s_a.xp, s_b.count

        def weight(pair: Value) -> Value:
            return s_a.weights[pair // across] * s_b.weights[pair % across]

        least = xp.exp(-s_a.accuracy.depth)
        pairs = xp.sift(s_a.count * across, lambda pair: weight(pair) > least)
        count = xp.length(pairs)
        of_a, of_b = xp.each(count, lambda k: pairs[k] // across), xp.each(count, lambda k: pairs[k] % across)
        return cls(a, b, s_a, s_b, of_a, of_b, xp.each(count, lambda k: weight(pairs[k])))

    @cached_property
    def a(self) -> Mixture:
        return self.data_a.mean(self.s_a)

    @cached_property
    def b(self) -> Mixture:
        return self.data_b.mean(self.s_b)

    @cached_property
    def difference(self) -> Mixture:
        """Of the means, A less B."""
        xp, a, b = self.s_a.xp, self.a, self.b

        def given(i: Value, j: Value) -> tuple[Value, Value]:
            return a.offsets[i] - b.offsets[j], (a.sds[i] ** 2 + b.sds[j] ** 2) ** 0.5

        count = xp.length(self.weights)
        offsets = xp.each(count, lambda k: given(self.of_a[k], self.of_b[k])[0])
        sds = xp.each(count, lambda k: given(self.of_a[k], self.of_b[k])[1])
        sd = None if self.s_a is self.s_b else xp.hypot(a.sd, b.sd)
        typical = given(self.s_a.middle, self.s_b.middle)
        return Mixture(xp, self.weights, offsets, sds, typical, a.centre - b.centre, sd, a.tolerance)

    @cached_property
    def effect_size(self) -> Value:
        """The posterior mean of the difference over the root mean square of the two SDs."""
        mean = self._mean_of(lambda gap, _, variances: gap / (variances / 2) ** 0.5)
        if self.s_a is not self.s_b:
            return mean
        # Two lone observations leave so much room for a shared SD near 0 that this mean is infinite.
        a, b, prior = self.data_a, self.data_b, self.s_a.prior
        infinite = (a.n + b.n <= 2) & (prior.lo + prior.rate <= 0) & (abs(a.ybar - b.ybar) > 0)
        return self.s_a.xp.where(infinite, (a.ybar - b.ybar) * math.inf, mean)

    @cached_property
    def a_exceeds_b(self) -> Value:
        """The chance that one new individual from A is above one from B."""
        return self._mean_of(lambda gap, sd, variances: self.s_a.xp.normal_cdf(gap / (sd * sd + variances) ** 0.5))

    def _mean_of(self, given: Callable[[Value, Value, Value], Value]) -> Value:
        """`given` takes the difference's mean and SD given both SDs, and the sum of their squares."""
        difference = self.difference

        def term(k: Value) -> Value:
            variances = self.s_a.s[self.of_a[k]] ** 2 + self.s_b.s[self.of_b[k]] ** 2
            return self.weights[k] * given(difference.centre + difference.offsets[k], difference.sds[k], variances)

        return self.s_a.xp.total(difference.count, term)


@dataclass(frozen=True, repr=False)
class Posterior(PrintedByField):
    a: Marginal
    b: Marginal
    difference: Marginal
    s_a: Marginal
    s_b: Marginal
    effect_size: float
    a_exceeds_b: float


@dataclass(frozen=True)
class TwoGroups:
    m: Normal
    s: ScalePrior
    shared_sd: bool = True

    def __post_init__(self) -> None:
        check_type("m", self.m, Normal)
        kernel_of("s", self.s)
        check_type("shared_sd", self.shared_sd, bool)

    @quietly
    def posterior(self, sample_a: Data, sample_b: Data) -> Posterior:
        a, b = SampleLikelihood.of(self.m, "sample A", sample_a), SampleLikelihood.of(self.m, "sample B", sample_b)
        prior = kernel_of("s", self.s)
        if self.shared_sd:
            both = Comparison.shared(a, b, scale_posterior(prior, a, b))
        else:
            both = Comparison.separate(a, b, scale_posterior(prior, a), scale_posterior(prior, b))
        return Posterior(
            a=mean_marginal(a, both.s_a),
            b=mean_marginal(b, both.s_b),
            difference=Marginal(both.difference),
            s_a=Marginal(both.s_a),
            s_b=Marginal(both.s_b),
            effect_size=float(np.asarray(both.effect_size)),
            a_exceeds_b=float(np.asarray(both.a_exceeds_b)),
        )
