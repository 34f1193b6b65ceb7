"""Observations are Normal(θ, σ) with σ known, and the prior on θ is Normal(μ0, τ0) or of another shape."""

from abc import abstractmethod
from dataclasses import dataclass

from normnorm.core.distributions import Distribution, Flat, Normal
from normnorm.core.limits import SD
from normnorm.core.numeric import Value
from normnorm.core.sample import Data, as_sample

FAR_APART = 3  # Past this many SDs from where the prior expects them, the data conflict with it.


def precisions(tau0: Value, sigma: Value, n: Value) -> tuple[Value, Value]:
    """The prior's precision and the data's."""
    return 1 / (tau0 * tau0), n / (sigma * sigma)


def update(mu0: Value, tau0: Value, sigma: Value, n: Value, ybar: Value) -> tuple[Value, Value]:
    """The posterior's mean and SD: precisions add, and they weight the means."""
    prior, data = precisions(tau0, sigma, n)
    total = prior + data
    return (prior * mu0 + data * ybar) / total, total**-0.5


def standard_error(sigma: Value, n: Value) -> Value:
    return sigma / n**0.5


def predictive_sd(tau: Value, sigma: Value, n: Value = 1) -> Value:
    """The SD of the mean of n new observations, when θ itself is uncertain by τ."""
    return (tau * tau + sigma * sigma / n) ** 0.5


def prior_worth(tau0: Value, sigma: Value) -> Value:
    """The number of observations that would be as precise as the prior."""
    return (sigma / tau0) ** 2


def size_for_sd(tau0: Value, sigma: Value, sd: Value) -> Value:
    """The sample size, not rounded, that gives the posterior this SD. It is negative if the prior is narrower."""
    return (sigma / sd) ** 2 - prior_worth(tau0, sigma)


def conflict(mu0: Value, tau0: Value, sigma: Value, n: Value, ybar: Value) -> Value:
    """How far ȳ is from where the prior expects it, in SDs of that expectation."""
    return abs(ybar - mu0) / predictive_sd(tau0, sigma, n)


class OtherPrior(Distribution):
    """A prior on θ whose posterior is not Normal, and which does its own update by the scaled likelihood."""

    @abstractmethod
    def _posterior(self, likelihood: Normal) -> Distribution: ...

    @abstractmethod
    def _predictive(self, likelihood: Normal, sigma: float) -> Distribution: ...


@dataclass(frozen=True)
class KnownSD:
    prior: Normal | Flat | OtherPrior
    sigma: float

    def __post_init__(self) -> None:
        if not isinstance(self.prior, Normal | Flat | OtherPrior):
            raise ValueError(f"prior must be a Normal, StudentT, Discrete or Flat; got {self.prior!r}.")
        vars(self).update(sigma=SD.check("sigma", self.sigma))

    def likelihood(self, sample: Data) -> Normal:
        """The likelihood of θ, scaled to have an area of 1."""
        sample = as_sample("sample", sample)
        return Normal._derived(sample.mean, standard_error(self.sigma, sample.n))

    def posterior(self, sample: Data) -> Distribution:
        """A Normal under a Normal or flat prior, and a Discrete under a discrete one."""
        sample = as_sample("sample", sample)
        if isinstance(self.prior, OtherPrior):
            return self.prior._posterior(self.likelihood(sample))
        if isinstance(self.prior, Flat):
            return self.likelihood(sample)
        return Normal._derived(*update(self.prior.mean, self.prior.sd, self.sigma, sample.n, sample.mean))

    def predictive(self, sample: Data) -> Distribution:
        """The distribution of one new observation."""
        if isinstance(self.prior, OtherPrior):
            return self.prior._predictive(self.likelihood(sample), self.sigma)
        posterior = self.posterior(sample)
        return Normal._derived(posterior.mean, predictive_sd(posterior.sd, self.sigma))
