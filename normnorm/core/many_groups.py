"""The hierarchical model, or random-effects meta-analysis.

Group j's estimate is Normal(θj, error j), with the error known. Each θj is Normal(μ, τ), and μ is Normal(μ0, τ0).
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import overload

import numpy as np

from normnorm.core import numeric
from normnorm.core.distributions import Distribution, Normal
from normnorm.core.limits import MEAN, SD, SD_OR_ZERO, Domain, check_type
from normnorm.core.marginal import Marginal, quietly
from normnorm.core.mixture import Mixture
from normnorm.core.numeric import Floats, Namespace, Value, Values
from normnorm.core.printing import PrintedByField
from normnorm.core.quadrature import FixedScale, Nodes, ScalePosterior
from normnorm.core.scale_priors import ScalePrior, kernel_of

MOST_GROUPS = 100_000


class GroupsLikelihood:
    """The chance of the estimates given τ, with μ and every θ integrated out.

    Given τ, each estimate is one observation of μ, with variance error² + τ².
    """

    def __init__(
        self, xp: Namespace, mu0: Value, tau0: Value, estimates: Values, errors: Values, tau: Value = 0.0
    ) -> None:
        self.xp, self.mu0, self.tau0, self.estimates, self.errors = xp, mu0, tau0, estimates, errors
        self.size = size = xp.length(estimates)
        # All is measured from whatever weighs most at this τ, whose distance from μ could otherwise be rounded away.
        least = xp.extent(errors)[0]
        most_precise = estimates[xp.sift(size, lambda j: errors[j] <= least)[0]]
        self.origin = xp.where(tau0 < least + tau, mu0, most_precise)
        self.prior_mean = mu0 - self.origin
        self.y = xp.each(size, lambda j: estimates[j] - self.origin)

    def scales(self, xp: Namespace) -> tuple[Value, Value]:
        errors, y = xp.extent(self.errors), xp.extent(self.y)
        return errors[0], errors[1] + self.tau0 + abs(self.prior_mean) + abs(y[0]) + abs(y[1])

    def precision(self, j: Value, tau: Value) -> Value:
        return 1 / (self.errors[j] ** 2 + tau * tau)

    def mu_given(self, tau: Value) -> tuple[Value, Value]:
        """The known-SD update of μ: its mean, from the origin, and its precision."""
        xp, prior = self.xp, 1 / self.tau0**2
        total = prior + xp.total(self.size, lambda j: self.precision(j, tau))
        weighted = prior * self.prior_mean + xp.total(self.size, lambda j: self.precision(j, tau) * self.y[j])
        return weighted / total, total

    def log_ratio(self, xp: Namespace, s: Value, t: Value) -> Value:
        moved, gain = s * xp.exp(t), s * s * xp.expm1(2 * t)
        (mean, total), (new_mean, new_total) = self.mu_given(s), self.mu_given(moved)

        def term(j: Value) -> Value:
            before, after = self.precision(j, s), self.precision(j, moved)
            return gain * before * (self.y[j] - mean) * (after * (self.y[j] - new_mean)) + xp.log(after / before)

        return (xp.total(self.size, term) - xp.log(new_total / total)) / 2

    def slope(self, s: Value) -> Value:
        return self._total(s, lambda own, z_squared, share: own * (z_squared - 1 + share))

    def stiffness(self, s: Value) -> Value:
        return self._total(s, lambda own, z_squared, _: 3 * own * z_squared * self.xp.minimum(own * (z_squared + 1), 1))

    def _total(self, tau: Value, term: Callable[[Value, Value, Value], Value]) -> Value:
        """A sum over groups. `term` takes an estimate's weight in its θ, its squared z-score, and its weight in μ."""
        mean, total = self.mu_given(tau)

        def of_group(j: Value) -> Value:
            precision = self.precision(j, tau)
            return term(tau * tau * precision, precision * (self.y[j] - mean) ** 2, precision / total)

        return self.xp.total(self.size, of_group)


class Pooling:
    """The posterior of every mean, mixed over τ."""

    def __init__(self, data: GroupsLikelihood, tau: Nodes) -> None:
        data = GroupsLikelihood(data.xp, data.mu0, data.tau0, data.estimates, data.errors, tau.typical)
        self.xp, self.data, self.tau = data.xp, data, tau

        def given(tau: Value) -> tuple[Value, Value]:
            mean, precision = data.mu_given(tau)
            return mean, precision**-0.5

        self.mu = tau.mix(given, data.origin)

    @cached_property
    def new_group(self) -> Mixture:
        """The true mean of a group not yet seen."""
        xp, mu, tau = self.xp, self.mu, self.tau
        sd = xp.hypot(mu.sd, xp.hypot(tau.mean, tau.sd))
        return tau.mix_nodes(lambda k: (mu.offsets[k], xp.hypot(mu.sds[k], tau.s[k])), mu.centre, sd)

    def pull(self, j: Value, tau: Value) -> Value:
        """The weight of μ in group j's mean. The rest is its own estimate's."""
        return self.data.errors[j] ** 2 * self.data.precision(j, tau)

    def group(self, j: Value) -> Mixture:
        """Given μ too, θj is the known-SD update of the prior Normal(μ, τ) by its estimate."""
        data, mu, tau = self.data, self.mu, self.tau
        near_own = self.pull(j, tau.typical) < 0.5

        def given(k: Value) -> tuple[Value, Value]:
            pull, own = self.pull(j, tau.s[k]), tau.s[k] ** 2 * data.precision(j, tau.s[k])
            gap = mu.offsets[k] - data.y[j]
            offset = self.xp.where(near_own, pull * gap, mu.offsets[k] - own * gap)
            return offset, (own * data.errors[j] ** 2 + (pull * mu.sds[k]) ** 2) ** 0.5

        return tau.mix_nodes(given, self.xp.where(near_own, data.estimates[j], mu.centre))


class Groups(Sequence[Marginal]):
    """Each group's posterior, worked out when it is asked for."""

    def __init__(self, pooling: Pooling, count: int) -> None:
        self._pooling, self._indices = pooling, range(count)

    def __len__(self) -> int:
        return len(self._indices)

    def __repr__(self) -> str:
        return f"<the posteriors of {len(self):,} groups>"

    @overload
    def __getitem__(self, index: int) -> Marginal: ...
    @overload
    def __getitem__(self, index: slice) -> list[Marginal]: ...
    def __getitem__(self, index: int | slice) -> Marginal | list[Marginal]:
        if isinstance(index, slice):
            return [self[j] for j in self._indices[index]]
        with np.errstate(all="ignore"):
            return Marginal(self._pooling.group(self._indices[index]))


@dataclass(frozen=True, repr=False)
class Posterior(PrintedByField):
    mu: Marginal
    tau: Marginal
    groups: Groups
    new_group: Marginal


@dataclass(frozen=True)
class ManyGroups:
    mu: Normal
    tau: ScalePrior | float  # A number holds it fixed.

    def __post_init__(self) -> None:
        check_type("mu", self.mu, Normal)
        if isinstance(self.tau, Distribution):
            kernel_of("tau", self.tau)
        else:
            vars(self).update(tau=SD_OR_ZERO.check("tau", self.tau))

    @quietly
    def posterior(self, estimates: Iterable[float], errors: Iterable[float]) -> Posterior:
        """`errors` are the estimates' standard errors, which are taken as known."""
        y, e = checked_groups(estimates, errors)
        data = GroupsLikelihood(numeric, self.mu.mean, self.mu.sd, y, e)
        tau: FixedScale | ScalePosterior
        if isinstance(self.tau, Distribution):
            tau = ScalePosterior(numeric, kernel_of("tau", self.tau), data)
        else:
            tau = FixedScale(numeric, self.tau)
        pooling = Pooling(data, tau)
        return Posterior(Marginal(pooling.mu), Marginal(tau), Groups(pooling, y.size), Marginal(pooling.new_group))


def checked_groups(estimates: Iterable[float], errors: Iterable[float]) -> tuple[Floats, Floats]:
    y, e = _column("estimate", estimates, MEAN), _column("standard error", errors, SD)
    if y.size != e.size:
        raise ValueError(f"Each group needs an estimate and a standard error; got {y.size:,} and {e.size:,}.")
    return y, e


def _column(name: str, values: Iterable[float], domain: Domain) -> Floats:
    """Or a ValueError that names the first bad row."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise ValueError(f"The {name}s must be a list of numbers; got {values!r}.")
    rows = list(islice(values, MOST_GROUPS + 1))
    if not 0 < len(rows) <= MOST_GROUPS:
        raise ValueError(f"There must be from 1 to {MOST_GROUPS:,} {name}s; got {'more' if rows else 'none'}.")
    return np.array([domain.check(f"The {name} in row {row}", value) for row, value in enumerate(rows, 1)])
