"""Checks of the chains. R-hat, effective size and Monte Carlo error come from arviz-stats."""

import math
from dataclasses import dataclass

import numpy as np

from normnorm.core.numeric import Floats

MOST_RHAT = 1.01
FEWEST_EFFECTIVE = 400
MOST_ERRORS_OFF = 4


@dataclass(frozen=True)
class Diagnostics:
    """A figure is NaN where the draws cannot give it: under 4 draws, or chains that never moved."""

    mean: float
    sd: float
    naive_se: float
    mcse: float
    ess: float
    rhat: float

    def failures(self, exact_mean: float) -> list[str]:
        """The tests that these draws fail, in words. Where there is no exact mean, the draws' is not tested."""
        off = abs(self.mean - exact_mean) / self.mcse if self.mcse > 0 else math.nan
        tests = [
            ("R-hat", self.rhat, self.rhat < MOST_RHAT, f"is {self.rhat:.3f} (it should be under {MOST_RHAT})"),
            (
                "the effective size",
                self.ess,
                self.ess >= FEWEST_EFFECTIVE,
                f"is {np.floor(self.ess):.0f} (it should be at least {FEWEST_EFFECTIVE})",
            ),
            (
                "the mean",
                off,
                off <= MOST_ERRORS_OFF or not math.isfinite(exact_mean),
                f"is {off:,.1f} Monte Carlo SEs from the exact mean (it should be within {MOST_ERRORS_OFF})",
            ),
        ]
        return [
            f"{name} {fault if math.isfinite(figure) else 'cannot be checked, because too few draws differ'}"
            for name, figure, passed, fault in tests
            if not passed
        ]


def diagnose(draws: Floats) -> Diagnostics:
    """Rank-normalised split R-hat and bulk effective size, for draws of shape (chain, draw)."""
    from arviz_stats.base import array_stats  # Takes a second to import.

    offsets = draws - draws.flat[0]
    mean, sd = float(draws.flat[0] + offsets.mean()), float(offsets.std(ddof=min(1, draws.size - 1)))
    if sd == 0 or draws.shape[1] < 4:
        return Diagnostics(mean, sd, sd / math.sqrt(draws.size), math.nan, math.nan, math.nan)
    standard = offsets / sd  # arviz-stats takes draws that span under 1e-15 for a constant.
    halves = standard[0, : draws.shape[1] // 2 * 2].reshape(2, -1)  # It wants two chains for R-hat.
    with np.errstate(all="ignore"):
        return Diagnostics(
            mean=mean,
            sd=sd,
            naive_se=sd / math.sqrt(draws.size),
            mcse=sd * float(array_stats.mcse(standard)),
            ess=float(array_stats.ess(standard)),
            rhat=float(array_stats.rhat(standard if len(draws) > 1 else halves)),
        )


def autocorrelation(draws: Floats, lags: int) -> Floats:
    """At lags 0 to `lags`, averaged over the chains. A chain that never moved counts as 1."""
    from arviz_stats.base import array_stats

    with np.errstate(all="ignore"):
        by_chain = [array_stats.autocorr(chain - chain[0])[: lags + 1] for chain in draws]
    return np.asarray(np.nan_to_num(by_chain, nan=1.0).mean(axis=0))
