"""The one rule by which every model says that prior and data are far apart.

Under the prior, how likely were data as far out as these, on their side? That is a prior predictive tail probability.
"""

import math
from collections.abc import Callable

from normnorm.core.known_sd import FAR_APART
from normnorm.core.many_groups import GroupsLikelihood
from normnorm.core.numeric import Namespace, Truth, Value, Values
from normnorm.core.quadrature import Given, Nodes

UNLIKELY = math.erfc(FAR_APART / math.sqrt(2)) / 2  # 0.135%: the same as a known SD's rule, which is in SDs.


def is_far_apart(tail: Value) -> Truth:
    return tail < UNLIKELY


def mean_tail(mu0: Value, tau0: Value, scale: Nodes, given: Given) -> Value:
    """For the data's mean. `given(s)` is that mean and its standard error, at the scale s.

    `scale` should be learned from the data's spread alone. The full posterior would grow to hide a conflict.
    """
    xp = scale.xp

    def below(k: Value) -> Value:
        mean, error = given(scale.s[k])
        return scale.weights[k] * xp.normal_cdf((mean - mu0) / xp.hypot(tau0, error))

    share = xp.total(scale.count, below)
    return xp.minimum(share, 1 - share)


def spread_tail(prior: Nodes, squares: Callable[[Value], Value], df: Value) -> Value:
    """For the data's spread. `squares(s)` is a sum of squares that is chi-squared on `df` when the scale is s.

    Only too much spread counts, since any vague prior expects far more than there is.
    """
    xp = prior.xp
    # The lower tail is summed, since much of a very vague prior lies beyond its last node.
    below = xp.total(prior.count, lambda k: prior.weights[k] * _below(xp, squares(prior.s[k]), xp.maximum(df, 1)))
    return xp.where(df > 0, 1 - below, 1.0)


def _below(xp: Namespace, squares: Value, df: Value) -> Value:
    """The lower tail of chi-squared. Its cube root is close to Normal (Wilson and Hilferty)."""
    variance = 2 / (9 * df)
    return xp.normal_cdf(((squares / df) ** (1 / 3) - 1 + variance) / variance**0.5)


class GroupsSummary:
    """What the two checks need of many groups' estimates, at a given τ."""

    def __init__(self, xp: Namespace, estimates: Values, errors: Values) -> None:
        self.xp, self.estimates, self.errors, self.size = xp, estimates, errors, xp.length(estimates)

    def spread_likelihood(self) -> GroupsLikelihood:
        """Of τ, from the differences between the estimates alone: the prior on μ is all but flat."""
        ends, errors = self.xp.extent(self.estimates), self.xp.extent(self.errors)
        return GroupsLikelihood(self.xp, ends[0], 1000 * (ends[1] - ends[0] + errors[1]), self.estimates, self.errors)

    def _weighted(self, tau: Value, term: Callable[[Value], Value]) -> Value:
        return self.xp.total(self.size, lambda j: term(self.estimates[j]) / (self.errors[j] ** 2 + tau * tau))

    def mean(self, tau: Value) -> tuple[Value, Value]:
        """The estimates' mean, weighted by precision, and its standard error."""
        precision, origin = self._weighted(tau, lambda _: 1.0), self.estimates[0]
        return origin + self._weighted(tau, lambda y: y - origin) / precision, precision**-0.5

    def squares(self, tau: Value) -> Value:
        """Cochran's Q, with τ² added to each variance. It has one degree of freedom fewer than there are groups."""
        mean, _ = self.mean(tau)
        return self._weighted(tau, lambda y: (y - mean) ** 2)
