"""Heavy-tailed, discrete and flat priors on the mean, and the prior that is flat in log s."""

import json
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy import integrate, special, stats

import normnorm as nn
from normnorm.core import numeric
from normnorm.core.mean_priors import t_trough
from tests.core.integral import Grid, check_mixture, mean_given, random_prior, sample_log_likelihood

CASES = json.loads((Path(__file__).parents[1] / "reference" / "mean_priors.json").read_text())
T_INTERVAL = nn.UnknownSD(nn.Flat(), nn.Jeffreys())
FIVE = nn.Discrete([97.6, 98.1, 98.6, 99.1, 99.6], [10, 25, 30, 25, 10])
PS = np.array([0.001, 0.025, 0.5, 0.975])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_posteriors_match_the_reference(case):
    prior = getattr(nn, case["prior"][0])(*case["prior"][1:])
    sample, expected = nn.Sample(n=case["n"], mean=case["ybar"], sd=case.get("sd")), dict(case["posterior"])
    ours = T_INTERVAL.posterior(sample).m if "s" in case else nn.KnownSD(prior, case["sigma"]).posterior(sample)
    if "probabilities" in expected:
        assert ours.probabilities == pytest.approx(expected.pop("probabilities"), abs=1e-12)
    found = dict(zip(["q025", "q50", "q975"], ours.quantile([0.025, 0.5, 0.975]), strict=True))
    found |= {"mean": ours.mean, "sd": ours.sd}
    assert {key: found[key] for key in expected} == pytest.approx(expected, rel=0, abs=1e-6 * expected["sd"])


def over_theta(df, scale, ybar, cuts):
    """Nodes and weights in θ itself, for a t prior at 0 and a standard error of 1. It uses no mixture."""
    near_prior = scale * np.sinh(np.linspace(-1, 1, 801) * np.arcsinh((abs(ybar) + 40) / scale))
    edges = np.unique([*near_prior, *(ybar + np.linspace(-40, 40, 161)), *np.linspace(0, ybar, 2001), *cuts])
    places, rule = special.roots_legendre(12)
    half = np.diff(edges)[:, None] / 2
    theta = (edges[:-1, None] + half * (places + 1)).ravel()
    logs = stats.t.logpdf(theta, df, 0, scale) + stats.norm.logpdf(ybar - theta)
    weights = np.exp(logs - logs.max()) * (half * rule).ravel()
    return theta, weights / weights.sum()


@pytest.mark.parametrize("seed", range(60))
def test_a_t_prior_agrees_with_an_integral_over_theta(seed):
    rng = np.random.default_rng(seed)
    df, scale, ybar = 10 ** rng.uniform(-1, 4), 10 ** rng.uniform(-6, 4), rng.normal() * 10 ** rng.uniform(-1, 2.5)
    unit, n = 10.0 ** rng.integers(-40, 40), int(rng.choice([1, 9, 10**8]))
    model, sample = nn.KnownSD(nn.StudentT(df, 0, scale * unit), unit * n**0.5), nn.Sample(n=n, mean=ybar * unit)
    ours, new = model.posterior(sample), model.predictive(sample)
    cuts = ours.quantile(PS) / unit
    theta, weights = over_theta(df, scale, ybar, cuts)
    mean = weights @ theta
    sd = math.sqrt(weights @ (theta - mean) ** 2)
    assert [ours.mean / unit, ours.sd / unit] == pytest.approx([mean, sd], rel=0, abs=1e-6 * sd)
    assert [weights[theta < cut].sum() for cut in cuts] == pytest.approx(PS, abs=1e-8)
    check_mixture(new, weights, theta * unit, model.sigma)


@pytest.mark.parametrize(
    ("prior", "sigma", "n", "ybar", "mean", "sd"),
    [
        (nn.StudentT(1, 0, 1e-50), 1, 1, 1e50, 1e50, 1),
        (nn.StudentT(3, -1e50, 1e50), 1e-50, 10**9, 0, 0, 1e-50 / 10**4.5),
        (nn.StudentT(5, 0, 1e-50), 1e50, 1, 1e50, 0, 1e-50 * (5 / 3) ** 0.5),
        (nn.StudentT(1e9, 10, 2), 3, 4, 14, 12.56, 1.2),
        (nn.StudentT(2, 1e9 + 100, 6.849349), 15, 4, 1e9 + 140, 1e9 + 135.41343010465982, 7.97349871049411),
    ],
)
def test_a_t_prior_reaches_its_limits(prior, sigma, n, ybar, mean, sd):
    ours = nn.KnownSD(prior, sigma).posterior(nn.Sample(n=n, mean=ybar))
    assert [ours.mean, ours.sd] == pytest.approx([mean, sd], rel=0, abs=1e-6 * sd)


@pytest.mark.parametrize("df", [0.5, 1, 2, 7, 1e6])
def test_a_t_prior_is_scipys(df):
    ours, theirs, x = nn.StudentT(df, 3, 2), stats.t(df, 3, 2), [-50, 0, 3, 4]
    assert ours.pdf(x) == pytest.approx(theirs.pdf(x))
    assert ours.cdf(x) == pytest.approx(theirs.cdf(x))
    assert ours.quantile([0, *PS, 1]) == pytest.approx(theirs.ppf([0, *PS, 1]))
    assert math.isnan(ours.mean) == (df <= 1)
    assert ours.sd == pytest.approx(theirs.std() if df > 2 else math.inf)
    assert stats.kstest(ours.rvs(2000, seed=1), theirs.cdf).pvalue > 1e-3


@pytest.mark.parametrize("seed", range(30))
def test_a_discrete_prior_agrees_with_exact_fractions(seed):
    rng = np.random.default_rng(seed)
    unit, origin = 10.0 ** rng.integers(-30, 30), rng.choice([0, 1e9])
    values, weights = unit * (origin + rng.normal(size=6)), rng.random(6) * (rng.permutation(6) > 1)
    far = 10 ** rng.uniform(-1, 12)
    ybar, sigma = unit * (origin + far * rng.normal()), unit * far**0.5 * 10 ** rng.uniform(-1, 1)
    logs = [-(((Fraction(v) - Fraction(ybar)) / Fraction(sigma)) ** 2) / 2 for v in values[weights > 0]]
    expected = weights.copy()
    expected[weights > 0] *= np.exp([float(log - max(logs)) for log in logs])
    expected /= expected.sum()
    model = nn.KnownSD(nn.Discrete(values, weights), sigma)
    assert model.posterior([ybar]).probabilities == pytest.approx(expected, rel=1e-9, abs=1e-300)
    check_mixture(model.predictive([ybar]), expected, values, sigma)


def test_a_discrete_posterior_is_the_next_prior():
    first = nn.KnownSD(FIVE, 1).posterior([97.9])
    assert nn.KnownSD(first, 1).posterior([97.5]).probabilities == pytest.approx(CASES[5]["posterior"]["probabilities"])
    assert repr(first) == (
        "Discrete(values=[97.6, 98.1, 98.6, 99.1, 99.6], weights=[0.1326, 0.34, 0.3258, 0.1688, 0.03271])"
    )


def test_data_far_off_choose_the_nearest_value_that_is_possible():
    posterior = nn.KnownSD(nn.Discrete([1, 2, 3], [1, 1e-300, 0]), 1e-50).posterior(nn.Sample(n=10**9, mean=1e50))
    assert (list(posterior.probabilities), posterior.mean, posterior.sd) == ([0, 1, 0], 2, 0)


def test_a_discrete_distribution_steps_at_its_values():
    steps = nn.Discrete([3, 0, 1, 2, 9], [0.2, 0, 0.7, 0.1, 0])
    assert steps.cdf([0.5, 1, 2.5, 3, math.inf]) == pytest.approx([0, 0.7, 0.8, 1, 1])
    assert list(steps.quantile([0, 0.7, 0.71, 0.8, 0.81, 1])) == [1, 1, 2, 2, 3, 3]
    assert steps.interval(0.5) == (1, 2)
    assert np.bincount(steps.rvs(20_000, seed=1).astype(int)) / 20_000 == pytest.approx([0, 0.7, 0.1, 0.2], abs=0.01)
    assert nn.KnownSD(nn.Discrete([1, 2], [1, 3]), 1) in {nn.KnownSD(nn.Discrete((2, 1), (0.75, 0.25)), 1)}


@pytest.mark.parametrize("n", [2, 3, 4, 5, 30, 10**9])
@pytest.mark.parametrize("sd", [1e-50, 3, 1e50])
def test_two_flat_priors_give_the_t_and_chi_squared_intervals(n, sd):
    sample = nn.Sample(n=n, mean=sd / 2, sd=sd)
    posterior, new = T_INTERVAL.posterior(sample), T_INTERVAL.predictive(sample)
    for ours, scale in (posterior.m, sd / n**0.5), (new, sd * (1 + 1 / n) ** 0.5):
        theirs = stats.t(n - 1, sd / 2, scale)
        assert ours.quantile(PS) == pytest.approx(theirs.ppf(PS), rel=0, abs=1e-6 * scale)
        assert ours.mean == pytest.approx(sd / 2 if n > 2 else math.nan, rel=0, abs=1e-6 * scale, nan_ok=True)
        assert ours.sd / scale == pytest.approx(theirs.std() / scale if n > 3 else math.inf)
    assert posterior.s.quantile(PS) / sd == pytest.approx(np.sqrt((n - 1) / stats.chi2.isf(PS, n - 1)), rel=1e-8)
    assert (posterior.s.mean < math.inf, posterior.s.sd < math.inf) == (n > 2, n > 3)
    assert ("no mean" in repr(posterior)) == (n == 2)


@pytest.mark.parametrize("seed", range(20))
def test_one_flat_prior_agrees_with_an_independent_integral(seed):
    rng = np.random.default_rng(seed)
    n, sd = int(rng.choice([4, 8, 500])), 10 ** rng.uniform(-3, 3)
    sample = nn.Sample(n=n, mean=rng.normal() * 10 ** rng.uniform(-1, 2), sd=sd)
    if seed % 2:
        model = nn.UnknownSD(nn.Flat(), random_prior(rng, sd))
        grid = Grid(model.s, lambda s: -(n - 1) * (np.log(s) + sd**2 / (2 * s**2)))
        given = np.full(grid.s.size, sample.mean), grid.s / n**0.5
    else:
        model = nn.UnknownSD(nn.Normal(0, 1), nn.Jeffreys())
        grid = Grid(nn.Uniform(0, 1e22), lambda s: sample_log_likelihood(model.m, sample, s) - np.log(s))
        given = mean_given(model.m, sample, grid.s)
    posterior = model.posterior(sample)
    grid.check_scale(posterior.s)
    check_mixture(posterior.m, grid.weights, *given)


@pytest.mark.parametrize("shape", [0.5, 1, 1.01, 4])
def test_one_observation_under_a_flat_prior_leaves_s_as_it_was(shape):
    prior = nn.InverseGammaVariance(shape, 4 * shape)
    posterior, theirs = nn.UnknownSD(nn.Flat(), prior).posterior([5]), stats.t(2 * shape, 5, 2)
    assert posterior.s.quantile(PS) == pytest.approx(prior.quantile(PS))
    assert posterior.m.quantile(PS) == pytest.approx(theirs.ppf(PS))
    assert posterior.m.sd == pytest.approx(theirs.std() if shape > 1 else math.inf)


def test_one_observation_under_a_flat_and_a_half_cauchy_prior_has_a_spike_and_no_mean():
    m = nn.UnknownSD(nn.Flat(), nn.HalfCauchy(1)).posterior([5]).m
    below = integrate.quad(lambda s: stats.halfcauchy.pdf(s) * special.ndtr(-2 / s), 0, math.inf)[0]
    assert (m.cdf(3), m.pdf(5), math.isnan(m.mean)) == (pytest.approx(below), math.inf, True)


@pytest.mark.parametrize("method", ["direct", "gibbs", "metropolis"])
@pytest.mark.parametrize(
    ("m", "s", "n"),
    [
        (nn.Flat(), nn.Jeffreys(), 5),
        (nn.Flat(), nn.Jeffreys(), 18),
        (nn.Flat(), nn.HalfNormal(2), 5),
        (nn.Normal(0, 1), nn.Jeffreys(), 5),
    ],
)
def test_every_sampler_takes_the_flat_priors(method, m, s, n):
    model, sample = nn.UnknownSD(m, s), nn.Sample(n=n, mean=2, sd=3)
    draws, exact = model.simulate(sample, method=method, draws=20_000, seed=1), model.posterior(sample)
    quartiles = [0.25, 0.5, 0.75]
    assert exact.m.cdf(np.quantile(draws.m, quartiles)) == pytest.approx(quartiles, abs=0.04)
    assert exact.s.cdf(np.quantile(draws.s, quartiles)) == pytest.approx(quartiles, abs=0.04)


@pytest.mark.parametrize("method", ["direct", "gibbs", "metropolis"])
def test_a_posterior_with_no_mean_can_be_sampled(method):
    draws = T_INTERVAL.simulate([1, 2], method=method, seed=1)
    assert np.isfinite(draws.path).all()
    assert draws.m.std() > 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: T_INTERVAL.posterior([3]), "no posterior.*two observations that differ"),
        (lambda: nn.UnknownSD(nn.Normal(0, 1), nn.Jeffreys()).posterior([3, 3]), "two observations that differ"),
        (lambda: nn.UnknownSD(nn.Flat(), nn.HalfNormal(1)).posterior([3, 3]), "Identical observations"),
        (lambda: nn.UnknownSD(nn.Flat(), nn.InverseGammaVariance(0.001, 0.001)).posterior([3]), "too wide"),
        (lambda: nn.Flat().interval(0.95), r"Flat\(\) is an improper prior"),
        (lambda: nn.Jeffreys().rvs(3), r"Jeffreys\(\) is an improper prior"),
        (lambda: nn.KnownSD(nn.Jeffreys(), 1), "prior must be a Normal, StudentT, Discrete or Flat"),
        (lambda: nn.UnknownSD(FIVE, nn.Jeffreys()), "m must be a Normal or Flat"),
        (lambda: nn.ManyGroups(nn.Normal(0, 1), nn.Jeffreys()), "UnknownSD only"),
        (lambda: nn.TwoGroups(nn.Flat(), nn.HalfNormal(1)), "m must be a Normal"),
        (lambda: nn.StudentT(0, 0, 1), "df must be"),
        (lambda: FIVE.pdf(98), "no density"),
        (lambda: nn.Discrete([1, 2], [1]), "as many weights as values"),
        (lambda: nn.Discrete([1, 2], [0, 0]), "above 0"),
        (lambda: nn.Discrete([1, 2], [1, -1]), "Each of the weights must be 0 or"),
        (lambda: nn.Discrete([1, 2, 1], [1, 1, 1]), "1 is repeated"),
        (lambda: nn.Discrete([], []), "one or more"),
        (lambda: nn.Discrete({1, 2}, [1, 3]), "must be a list"),
    ],
)
def test_what_has_no_answer_is_refused_with_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_trough_is_found_exactly_when_a_fine_grid_has_one():
    rng, found = np.random.default_rng(1), 0
    for _ in range(200):
        df, scale, ybar = 10 ** rng.uniform(-0.3, 1.5), 10 ** rng.uniform(-1.5, 0.5), rng.uniform(-12, 12)
        theta = np.linspace(0, ybar, 20_001)
        logs = stats.t.logpdf(theta, df, 0, scale) + stats.norm.logpdf(ybar - theta)
        troughs = theta[1:-1][(logs[1:-1] < logs[:-2]) & (logs[1:-1] < logs[2:])]
        with np.errstate(all="ignore"):
            ours = t_trough(numeric, *np.array([df, 5, 2 * scale, 5 + 2 * ybar, 2]))
        assert ours == pytest.approx(5 + 2 * troughs[0] if troughs.size else math.nan, abs=0.002, nan_ok=True)
        found += troughs.size
    assert 20 < found < 180
