"""On the server: runs the chains, and reduces them to what the browser draws."""

import io
import math
from dataclasses import asdict
from typing import Any

import arviz_stats.base  # noqa: F401  Its second of importing would otherwise count as the first run's cost.
import numpy as np
from numpy.typing import NDArray

from normnorm.core import limits, numeric
from normnorm.core.distributions import Distribution, Flat, Normal, Uniform
from normnorm.core.marginal import quietly
from normnorm.core.numeric import Floats
from normnorm.core.sample import Sample
from normnorm.core.unknown_sd.density import SampleLikelihood
from normnorm.core.unknown_sd.diagnostics import autocorrelation, diagnose
from normnorm.core.unknown_sd.model import Draws, Posterior, UnknownSD, sd_kernel
from normnorm.parts.scale_prior import FAMILIES, prior_from
from normnorm.ui.formula import Json

MOST_CHAINS, MOST_DRAWS = 8, 1_000_000
CHAINS, DRAWS, BURN_IN = limits.whole(1, MOST_CHAINS), limits.whole(1, MOST_DRAWS), limits.whole(0, 20_000)
TOO_MANY_DRAWS = f"Chains × draws may be at most {MOST_DRAWS:,}. Take fewer chains or fewer draws."
EVERY_STEP_UP_TO, TOLD_IN_TURN = 100, 10  # The steps that are all sent, and those that a clicker goes through.
BINS, LAGS, FIRST_ROWS = 26, 40, 6


@quietly
def run_chains(**settings: Any) -> Json:
    """`settings` are the page's controls, by key."""
    model, sample, exact, draws = _simulate(settings)
    burn_in, level = int(settings["burn_in"]), settings["level"]
    moments = _moments(draws.proposed.shape[1])
    moved = (draws.path[:, 1:] != draws.path[:, :-1]).any(axis=-1)
    parameters = {
        name: _steps(draws.path[..., k], draws.proposed[..., k], marginal, moments, burn_in)
        | _summary(draws.path[:, 1 + burn_in :, k], marginal, level)
        for k, (name, marginal) in enumerate({"m": exact.m, "s": exact.s}.items())
    }
    return parameters | {
        "moments": moments.tolist(),
        "accepted": moved.mean(),
        "moved": moved[:, :EVERY_STEP_UP_TO].tolist(),
        "log_ratios": _log_ratios(model, sample, draws),
    }


def all_draws(**settings: Any) -> Json:
    *_, draws = _simulate(settings)
    text = io.StringIO()
    text.write("chain,draw,m,s\n")
    for chain, (m, s) in enumerate(zip(draws.m, draws.s, strict=True), 1):
        pairs = enumerate(zip(m.tolist(), s.tolist(), strict=True), 1)
        text.writelines(f"{chain},{draw},{m!r},{s!r}\n" for draw, (m, s) in pairs)
    return {"name": "normnorm-draws.csv", "text": text.getvalue()}


def _simulate(settings: Json) -> tuple[UnknownSD, Sample, Posterior, Draws]:
    chains, draws = int(CHAINS.check("Chains", settings["chains"])), int(DRAWS.check("Draws", settings["draws"]))
    if chains * draws > MOST_DRAWS:
        raise ValueError(TOO_MANY_DRAWS)
    family = FAMILIES.get(settings["s_prior"])
    prior = prior_from(settings["s_prior"], [settings[f"s_{name}"] for name in family.arguments] if family else [])
    m: Any = Flat() if settings.get("m_prior") == "flat" else Normal(settings["mu0"], settings["tau0"])
    model = UnknownSD(m, prior)
    sample = Sample(n=settings["n"], mean=settings["ybar"], sd=settings["sd"])
    exact = model.posterior(sample)
    s = sample.sd or float(exact.s.quantile(0.5))
    at_the_data = sample.mean, min(max(s, prior.lo), prior.hi) if isinstance(prior, Uniform) else s
    simulated = model.simulate(
        sample,
        chains=chains,
        draws=draws,
        method=settings["method"],
        burn_in=int(BURN_IN.check("Burn-in", settings["burn_in"])),
        seed=int(limits.SEED.check("Seed", settings["seed"])),
        step=settings["stride"],
        starts=[at_the_data] * chains if settings["starts"] == "together" else None,
    )
    return model, sample, exact, simulated


def _moments(last: int) -> NDArray[np.int64]:
    """The steps that the player shows: every one at first, and then a thinning spread up to the last."""
    head = min(last, EVERY_STEP_UP_TO)
    spread = np.concatenate([np.geomspace(head, last, 20), np.linspace(head, last, 80)])
    return np.union1d(np.arange(head + 1), spread.round().astype(np.int64))


def _log_ratios(model: UnknownSD, sample: Sample, draws: Draws) -> list[float | None]:
    """For the first chain: the posterior density at each proposal over that where it stood. None where it is 0."""
    tried = draws.proposed[0, :EVERY_STEP_UP_TO]
    stood, prior = draws.path[0, : len(tried)], sd_kernel(model.s)
    mu0, tau0, *_ = SampleLikelihood.of(model.m, "sample", sample)
    growth = np.log(tried[:, 1] / stood[:, 1])

    def exponent(m: Floats, s: Floats) -> Floats:
        squares = (sample.n - 1) * (sample.sd or 0) ** 2 + sample.n * (m - sample.mean) ** 2
        return np.asarray(-(squares / s**2 + ((m - mu0) / tau0) ** 2) / 2)

    logs = exponent(*tried.T) - exponent(*stood.T) - sample.n * growth + prior.log_ratio(numeric, stood[:, 1], growth)
    possible = np.asarray((prior.lo <= tried[:, 1]) & (tried[:, 1] <= prior.hi))
    return [_finite(log) for log in np.where(possible, logs, np.nan)]


def _finite(x: float) -> float | None:
    return float(x) if math.isfinite(x) else None


def _edges(exact: Distribution) -> Floats:
    """Bins that are of equal width for a bell, and that also find a narrow mode."""
    edges: Floats = exact.quantile(Normal(0, 1).cdf(np.linspace(-3.3, 3.3, BINS - 1)))
    # Far from zero, floats can lie further apart than the quantiles.
    if (step := np.spacing(abs(edges).max())) > np.ptp(edges) / BINS:
        return float(np.median(edges)) + float(step) * np.linspace(2 - BINS, BINS - 2, BINS - 1)
    # The bin that spans a gap between modes is split, or draws at its ends would seem to fill the gap.
    widths = np.diff(edges)
    gap = 1 + int(np.argmax(widths[1:-1] / np.maximum(np.minimum(widths[:-2], widths[2:]), 1e-300)))
    if widths[gap] <= 8 * widths[[gap - 1, gap + 1]].min():
        return edges
    inner = np.minimum(2 * widths[[gap - 1, gap + 1]], widths[gap] / 3)
    return np.insert(edges, gap + 1, [edges[gap] + inner[0], edges[gap + 1] - inner[1]])


def _steps(path: Floats, proposed: Floats, exact: Distribution, moments: NDArray[np.int64], burn_in: int) -> Json:
    """One parameter at each moment: where the chains stand, and the histogram of their draws so far."""
    edges = _edges(exact)
    decimals = 4 - math.floor(math.log10(max(np.diff(edges).min(), 1e-12 * abs(edges).max(), 1e-200)))
    slots = np.searchsorted(edges, path)
    slots[:, 0] = 0  # A start is no draw.

    def counts(part: NDArray[np.intp]) -> NDArray[np.intp]:
        return np.bincount(part.ravel(), minlength=len(edges) + 1)[1:-1]

    # The histogram starts afresh when the burn-in ends.
    marks = np.union1d(moments, [burn_in])
    running = np.cumsum([counts(part) for part in np.split(slots, marks[:-1] + 1, axis=1)], axis=0)
    running[marks > burn_in] -= running[marks == burn_in]
    lo, hi = min(path[:, moments].min(), edges[0]), max(path[:, moments].max(), edges[-1])
    if len(path) == 1:  # The page describes its first proposals, so the axes include all but extreme ones.
        told = np.clip(proposed[0, :TOLD_IN_TURN], lo - (hi - lo) / 2, hi + (hi - lo) / 2)
        lo, hi = min(lo, told.min()), max(hi, told.max())
    return {
        "starts": path[:, 0].tolist(),
        "trace": path[:, moments].round(decimals).tolist(),
        "proposed": proposed[:, :EVERY_STEP_UP_TO].round(decimals).tolist(),
        "span": [lo, hi],
        "edges": edges.tolist(),
        "counts": running[np.isin(marks, moments)].tolist(),
        "by_chain": [counts(chain[1 + burn_in :]).tolist() for chain in slots],
    }


def _summary(kept: Floats, exact: Distribution, level: float) -> Json:
    """One parameter's draws after the burn-in, beside the exact posterior."""
    diagnostics = diagnose(kept)
    lower, median, upper = np.quantile(kept, [(1 - level) / 2, 0.5, (1 + level) / 2])
    drawn = asdict(diagnostics) | {"lower": lower, "median": median, "upper": upper}
    lower, upper = exact.interval(level)
    right = {"mean": exact.mean, "sd": exact.sd, "lower": lower, "median": exact.quantile(0.5), "upper": upper}
    return {
        "autocorrelation": autocorrelation(kept, LAGS).round(3).tolist(),
        "first_rows": kept[0, :FIRST_ROWS].tolist(),
        "figures": {key: _finite(x) for key, x in drawn.items()},
        "exact": {key: _finite(x) for key, x in right.items()},
        "failures": "; ".join(diagnostics.failures(exact.mean)),
    }
