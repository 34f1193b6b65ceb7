"""Observations are Normal(m, s). Independently, m has a Normal or flat prior and s any prior on a scale."""

from __future__ import annotations  # So that numpy.random loads only when it is used.

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from normnorm.core import numeric
from normnorm.core.distributions import Flat, Normal, Uniform
from normnorm.core.draws import draw_scale
from normnorm.core.limits import LARGEST, MEAN, Domain, Seed, generator, whole
from normnorm.core.marginal import Marginal, quietly
from normnorm.core.numeric import Floats
from normnorm.core.printing import PrintedByField
from normnorm.core.quadrature import ScalePosterior
from normnorm.core.sample import Data
from normnorm.core.scale_priors import JEFFREYS, Jeffreys, Kernel, ScalePrior, kernel_of
from normnorm.core.unknown_sd.chains import SMALLEST_S, gibbs, metropolis
from normnorm.core.unknown_sd.density import (
    NEEDS_SPREAD,
    NO_POSTERIOR,
    TOO_WIDE,
    SampleLikelihood,
    falls_to_zero,
    is_too_wide,
)
from normnorm.core.unknown_sd.diagnostics import Diagnostics, diagnose

Method = Literal["direct", "gibbs", "metropolis"]
MOST_STEPS = 100_000_000
STRIDE = Domain("a positive number from 0.000001 to 1,000,000", 1e-6, 1e6)


@dataclass(frozen=True, repr=False)
class Posterior(PrintedByField):
    m: Marginal
    s: Marginal


@dataclass(frozen=True, eq=False)
class Draws:
    """`m` and `s` have shape (chain, draw), and leave out the burn-in."""

    m: Floats
    s: Floats
    path: Floats  # (chain, 1 + burn_in + draws, 2): the start and then every step, as (m, s).
    proposed: Floats  # (chain, burn_in + draws, 2): differs from the next of `path` where it was rejected.

    def diagnostics(self) -> dict[str, Diagnostics]:
        return {"m": diagnose(self.m), "s": diagnose(self.s)}


@dataclass(frozen=True)
class UnknownSD:
    m: Normal | Flat
    s: ScalePrior | Jeffreys

    def __post_init__(self) -> None:
        if not isinstance(self.m, Normal | Flat):
            raise ValueError(f"m must be a Normal or Flat; got {self.m!r}.")
        sd_kernel(self.s)

    @quietly
    def posterior(self, sample: Data) -> Posterior:
        data, s = self._solved(sample)
        return Posterior(m=mean_marginal(data, s), s=Marginal(s))

    @quietly
    def predictive(self, sample: Data) -> Marginal:
        """The distribution of one new observation."""
        data, s = self._solved(sample)
        return Marginal(data.new_observation(s))

    @quietly
    def simulate(
        self,
        sample: Data,
        *,
        chains: int = 4,
        draws: int = 1000,
        seed: Seed = None,
        method: Method = "direct",
        burn_in: int | None = None,
        starts: Sequence[tuple[float, float]] | None = None,
        step: float = 1.7,
    ) -> Draws:
        """Draws from the posterior: independent ones by "direct", Markov chains by the other methods.

        A Markov chain first takes `burn_in` steps (500 unless given) from its (m, s) in `starts`, which are
        far apart unless given. `step` is the SD of a Metropolis proposal, in posterior SDs.
        """
        if method not in get_args(Method):
            raise ValueError(f"method must be 'direct', 'gibbs' or 'metropolis'; got {method!r}.")
        if burn_in is None:
            burn_in = 0 if method == "direct" else 500
        chains, draws, burn_in = _checked_lengths(chains, draws, burn_in)
        step, steps = STRIDE.check("step", step), burn_in + draws
        rng = generator(seed)
        starts = None if starts is None else self._checked_starts(starts, chains)

        data, s = self._solved(sample)
        if method == "direct":
            pairs = _direct(data, s, chains * (steps + 1), rng)
            path = np.stack(pairs, axis=-1).reshape(chains, steps + 1, 2)
            proposed = path[:, 1:]
        else:
            exact = Posterior(m=mean_marginal(data, s), s=Marginal(s))
            lower, upper = exact.s.interval(0.95)
            strides = step * _spread(exact.m), step * _spread(exact.s)
            starts = starts or _far_apart(exact, chains)
            walks = [
                gibbs(data, s.prior, start, steps, own, reach=2 * math.log(upper / lower))
                if method == "gibbs"
                else metropolis(data, s.prior, start, steps, own, strides)
                for start, own in zip(starts, rng.spawn(chains), strict=True)
            ]
            path = np.stack([np.vstack([at, walk.visited]) for at, walk in zip(starts, walks, strict=True)])
            proposed = path[:, 1:] if method == "gibbs" else np.stack([walk.proposed for walk in walks])
        return Draws(m=path[:, -draws:, 0], s=path[:, -draws:, 1], path=path, proposed=proposed)

    def _solved(self, sample: Data) -> tuple[SampleLikelihood, ScalePosterior]:
        data = SampleLikelihood.of(self.m, "sample", sample)
        return data, scale_posterior(sd_kernel(self.s), data)

    def _checked_starts(self, starts: Sequence[tuple[float, float]], chains: int) -> list[tuple[float, float]]:
        if np.shape(np.asarray(starts, dtype=object)) != (chains, 2):
            raise ValueError(f"starts must hold one (m, s) for each of the {chains} chains; got {starts!r}.")
        lo, hi = (self.s.lo, self.s.hi) if isinstance(self.s, Uniform) else (0, LARGEST)
        bounds = Domain(f"above 0 and within its bounds, {lo} to {hi}", max(lo, SMALLEST_S), hi)
        return [(MEAN.check("A start's m", m), bounds.check("A start's s", s)) for m, s in starts]


def _direct(data: SampleLikelihood, posterior: ScalePosterior, count: int, rng: np.random.Generator) -> list[Floats]:
    """Independent draws: s from its exact posterior, and then m given s."""
    s = draw_scale(posterior, count, rng)
    mean, sd = data.given(s)
    return [np.asarray(mean + sd * rng.standard_normal(count)), s]


def _checked_lengths(chains: int, draws: int, burn_in: int) -> tuple[int, int, int]:
    chains = int(whole(1, 1000).check("chains", chains))
    draws = int(whole(1, MOST_STEPS).check("draws", draws))
    burn_in = int(whole(0, MOST_STEPS).check("burn_in", burn_in))
    if (total := chains * (burn_in + draws)) > MOST_STEPS:
        raise ValueError(f"chains × (burn_in + draws) may be at most {MOST_STEPS:,}; got {total:,}.")
    return chains, draws, burn_in


def sd_kernel(prior: ScalePrior | Jeffreys) -> Kernel:
    return JEFFREYS if isinstance(prior, Jeffreys) else kernel_of("s", prior)


def scale_posterior(prior: Kernel, *samples: SampleLikelihood) -> ScalePosterior:
    """The posterior of an SD that the samples share, or a ValueError if there is none."""
    if falls_to_zero(prior, *samples):
        raise ValueError((NEEDS_SPREAD if prior == JEFFREYS else NO_POSTERIOR).format(sd="s", bound="s_min"))
    if any(is_too_wide(prior, sample) for sample in samples):
        raise ValueError(TOO_WIDE.format(sd="s"))
    return ScalePosterior(numeric, prior, *samples)


def mean_marginal(data: SampleLikelihood, s: ScalePosterior) -> Marginal:
    lone = data.n == 1 and all(other.size <= 1 for other in s.landscape.likelihoods) and s.prior.lo == s.prior.rate == 0
    return Marginal(data.mean(s), spike=data.ybar if lone else math.nan)


def _spread(exact: Marginal) -> float:
    """The SD, or the width of the 95% interval if that is less. A heavy tail can make the SD huge, or infinite."""
    lower, upper = exact.interval(0.95)
    return min(exact.sd, upper - lower)


def _far_apart(exact: Posterior, chains: int) -> list[tuple[float, float]]:
    """Starts round a ring in the posterior's far tails, so that chains which agree have had to travel."""
    angles = math.pi / 4 + 2 * math.pi * np.arange(chains) / chains
    s = exact.s.quantile(Normal(0, 1).cdf(4.5 * np.sin(angles)))
    middle = exact.m.quantile(0.5) if math.isnan(exact.m.mean) else exact.m.mean
    m = middle + 5 * _spread(exact.m) * np.cos(angles)
    return list(zip(m.tolist(), s.tolist(), strict=True))
