"""What a Normal sample says of its SD s, and of its mean m given s. Python and the browser share these formulas.

With m integrated out, p(data | s) ∝ s^−(n−1) · exp(−(n−1)·sd² / 2s²) · Normal(ȳ; μ0, √(τ0² + s²/n)).
"""

from typing import NamedTuple, Self

from normnorm.core.distributions import Normal
from normnorm.core.known_sd import predictive_sd, update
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


class SampleLikelihood(NamedTuple):
    """A sample, with the Normal(mu0, tau0) prior on its mean."""

    mu0: Value
    tau0: Value
    n: Value
    ybar: Value
    sd: Value

    @classmethod
    def of(cls, m: Normal, name: str, sample: Data) -> Self:
        sample = as_sample(name, sample)
        if sample.sd is None and sample.n > 1:
            raise ValueError(f"The {name} has no SD, and this model needs one: give sd=, or use Sample.of.")
        return cls(m.mean, m.sd, sample.n, sample.mean, sample.sd or 0.0)

    @property
    def size(self) -> Value:
        return self.n

    def under_flat_prior(self, prior: Kernel) -> Self:
        """With a prior on m so wide that its posterior is its scaled likelihood. `prior` is the one on s."""
        return self._replace(mu0=self.ybar, tau0=1e6 * (prior.large + self.sd))

    def scales(self, xp: Namespace) -> tuple[Value, Value]:
        mu0, tau0, _, ybar, sd = self
        return xp.where(sd > 0, xp.minimum(sd, tau0), tau0), tau0 + abs(ybar - mu0) + sd

    def log_ratio(self, xp: Namespace, s: Value, t: Value) -> Value:
        mu0, tau0, n, ybar, sd = self
        noise = s * s / n
        before, after = tau0 * tau0 + noise, tau0 * tau0 + noise * xp.exp(2 * t)
        spread = (n - 1) * (sd / s) ** 2 / 2 * xp.expm1(-2 * t)
        surprise = (ybar - mu0) ** 2 / before / 2 * (noise * xp.expm1(2 * t) / after)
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
        """The posterior of m."""
        centre = self._centre(s)
        return s.mix(lambda sigma: self.given(sigma, centre), centre)

    def new_observation(self, s: ScalePosterior) -> Mixture:
        xp, centre = s.xp, self._centre(s)

        def given(sigma: Value) -> tuple[Value, Value]:
            mean, tau_n = self.given(sigma, centre)
            return mean, predictive_sd(tau_n, sigma)

        return s.mix(given, centre, sd=xp.hypot(self.mean(s).sd, xp.hypot(s.mean, s.sd)))

    def _centre(self, s: ScalePosterior) -> Value:
        """Whichever of μ0 and ȳ is nearer to m."""
        prior_weight, _ = self._surprise(s.typical)
        return s.xp.where(prior_weight > 0.5, self.mu0, self.ybar)


def falls_to_zero(prior: Kernel, *samples: SampleLikelihood) -> Truth:
    """There is no posterior if observations repeat, none differs from its fellows, and the prior lets s be 0."""
    repeats = sum(sample.n - 1 for sample in samples)
    squares = sum((sample.n - 1) * sample.sd for sample in samples)
    return (repeats > 0) & (squares <= 0) & (prior.lo <= 0) & (prior.rate <= 0)
