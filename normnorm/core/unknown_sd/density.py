"""What a Normal sample says of its SD s, and of its mean m given s. Python and the browser share these formulas.

With m integrated out, p(data | s) ∝ s^−(n−1) · exp(−(n−1)·sd² / 2s²) · Normal(ȳ; μ0, √(τ0² + s²/n)).
A flat prior on m is τ0 = ∞, which makes the last factor a constant.
"""

import math
from dataclasses import replace
from typing import NamedTuple, Self

from normnorm.core.distributions import Flat, Normal
from normnorm.core.known_sd import predictive_sd, standard_error, update
from normnorm.core.mixture import Mixture
from normnorm.core.numeric import Namespace, Truth, Value
from normnorm.core.quadrature import ScalePosterior
from normnorm.core.sample import Data, as_sample
from normnorm.core.scale_priors import Kernel

NO_POSTERIOR = (
    "Identical observations (a sample SD of 0) have no posterior under a prior that lets {sd} be 0: all the mass falls "
    "to 0. Raise {bound} above 0 in a Uniform prior, to the rounding of the measurements for instance, or use an "
    "inverse-gamma prior."
)
NEEDS_SPREAD = (
    "There is no posterior: a prior that is flat in log {sd} needs at least two observations that differ. Add "
    "observations, or choose another prior on {sd}."
)
TOO_WIDE = (
    "One observation says nothing about {sd} when the prior on the mean is flat, and an inverse-gamma prior with a "
    "shape under 0.5 then leaves a posterior that is too wide to work out. Add observations, or raise the shape."
)


class SampleLikelihood(NamedTuple):
    """A sample, with the Normal(mu0, tau0) prior on its mean. With an infinite tau0 it is flat, whatever mu0 is."""

    mu0: Value
    tau0: Value
    n: Value
    ybar: Value
    sd: Value

    @classmethod
    def of(cls, m: Normal | Flat, name: str, sample: Data) -> Self:
        sample = as_sample(name, sample)
        if sample.sd is None and sample.n > 1:
            raise ValueError(f"The {name} has no SD, and this model needs one: give sd=, or use Sample.of.")
        return cls(sample.mean if isinstance(m, Flat) else m.mean, m.sd, sample.n, sample.mean, sample.sd or 0.0)

    @property
    def is_flat(self) -> Truth:
        return self.tau0 >= math.inf

    @property
    def size(self) -> Value:
        """Under a flat prior one observation is spent on m, and says nothing about s."""
        return self.n - self.is_flat

    def under_flat_prior(self, prior: Kernel) -> Self:
        """With a prior on m so wide that its posterior is its scaled likelihood. `prior` is the one on s."""
        return self._replace(mu0=self.ybar, tau0=1e6 * (prior.large + self.sd))

    def scales(self, xp: Namespace) -> tuple[Value, Value]:
        mu0, tau0, _, ybar, sd = self
        return xp.where(sd > 0, xp.minimum(sd, tau0), tau0), xp.where(self.is_flat, 0.0, tau0 + abs(ybar - mu0)) + sd

    def log_ratio(self, xp: Namespace, s: Value, t: Value) -> Value:
        mu0, tau0, n, ybar, sd = self
        noise = (s / tau0) ** 2 / n  # Variances are in units of τ0², which may be infinite.
        before, after = 1 + noise, 1 + noise * xp.exp(2 * t)
        spread = (n - 1) * (sd / s) ** 2 / 2 * xp.expm1(-2 * t)
        surprise = ((ybar - mu0) / tau0) ** 2 / before / 2 * (noise * xp.expm1(2 * t) / after)
        return surprise - spread - (n - 1) * t - xp.log(after / before) / 2

    def slope(self, s: Value) -> Value:
        prior_weight, z_squared = self._surprise(s)
        return (self.n - 1) * ((self.sd / s) ** 2 - 1) + prior_weight * (z_squared - 1)

    def stiffness(self, s: Value) -> Value:
        prior_weight, z_squared = self._surprise(s)
        return 2 * (self.n - 1) * (self.sd / s) ** 2 + 4 * prior_weight * z_squared

    def _surprise(self, s: Value) -> tuple[Value, Value]:
        """The prior's weight in the mean of m, and the square of the z-score of ȳ under the prior."""
        noise = s * s / self.n
        variance = self.tau0 * self.tau0 + noise
        return noise / variance, (self.ybar - self.mu0) ** 2 / variance

    def given(self, s: Value, origin: Value = 0.0) -> tuple[Value, Value]:
        """The known-SD posterior of m: its mean, from an origin, and its SD."""
        return update(self.mu0 - origin, self.tau0, s, self.n, self.ybar - origin)

    def mean(self, s: ScalePosterior) -> Mixture:
        """The posterior of m. Under a flat prior its tails are as heavy as that of s, and so are its moments."""
        xp, centre = s.xp, self._centre(s)
        m = s.mix(lambda sigma: self.given(sigma, centre), centre)
        sd = xp.where(self.is_flat, standard_error(xp.hypot(s.mean, s.sd), self.n), m.sd)
        return replace(m, exact_sd=sd, has_mean=s.has_mean)

    def new_observation(self, s: ScalePosterior) -> Mixture:
        xp, centre = s.xp, self._centre(s)

        def given(sigma: Value) -> tuple[Value, Value]:
            mean, tau_n = self.given(sigma, centre)
            return mean, predictive_sd(tau_n, sigma)

        sd = xp.hypot(self.mean(s).sd, xp.hypot(s.mean, s.sd))
        return replace(s.mix(given, centre, sd), has_mean=s.has_mean)

    def _centre(self, s: ScalePosterior) -> Value:
        """Whichever of μ0 and ȳ is nearer to m."""
        prior_weight, _ = self._surprise(s.typical)
        return s.xp.where(prior_weight > 0.5, self.mu0, self.ybar)


def falls_to_zero(prior: Kernel, *samples: SampleLikelihood) -> Truth:
    """There is no posterior if no observations differ and, towards s = 0, the density grows as 1/s or faster."""
    repeats = sum(sample.n - 1 for sample in samples)
    squares = sum((sample.n - 1) * sample.sd for sample in samples)
    return (repeats + prior.power > 0) & (squares <= 0) & (prior.lo <= 0) & (prior.rate <= 0)


def is_too_wide(prior: Kernel, sample: SampleLikelihood) -> Truth:
    """Whether some of the posterior of m that matters lies beyond the largest s that is integrated over."""
    return sample.is_flat & (prior.rate > 0) & (prior.power + sample.n < 3)
