"""Values in place of a Sample, the likelihood, random draws, and how results print."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import normnorm as nn

VALUES = [1.64, 1.70, 1.72, 1.74, 1.82, 1.82, 1.82, 1.90, 2.08]
KNOWN = nn.KnownSD(nn.Normal(98.6, 0.3), sigma=1)
UNKNOWN = nn.UnknownSD(nn.Normal(1.9, 0.95), nn.InverseGammaVariance(0.5, 0.005))
TWO = nn.TwoGroups(nn.Normal(2, 1), nn.HalfNormal(1), shared_sd=False)
SCHOOLS = [28, 8, -3, 7, -1, 1, 18, 12], [15, 10, 16, 11, 9, 11, 10, 18]


@pytest.mark.parametrize(
    "kind", [list, tuple, np.array, pd.Series, lambda x: pd.Series(x, list("abcdefghi"), "Float64")]
)
def test_values_stand_for_their_sample(kind):
    values, sample = kind(VALUES), nn.Sample(n=9, mean=np.mean(VALUES), sd=np.std(VALUES, ddof=1))
    for result in (
        lambda data: KNOWN.posterior(data).mean,
        lambda data: KNOWN.predictive(data).sd,
        lambda data: KNOWN.likelihood(data).sd,
        lambda data: UNKNOWN.posterior(data).s.mean,
        lambda data: UNKNOWN.simulate(data, draws=5, seed=1).m,
        lambda data: TWO.posterior([1, 2, 4], data).difference.sd,
    ):
        assert result(values) == pytest.approx(result(sample))


@pytest.mark.parametrize(
    "data", [97.7, "97.7", None, {1: 2}, [], [1, None], pd.Series([1, np.nan]), pd.DataFrame([[5, 6], [7, 8]])], ids=str
)
def test_what_is_no_sample_is_refused_by_name(data):
    with pytest.raises(ValueError, match="sample"):
        KNOWN.posterior(data)


def test_the_scaled_likelihood_is_centred_on_the_sample_mean():
    likelihood = nn.KnownSD(nn.Normal(0, 1), sigma=6).likelihood(nn.Sample(n=9, mean=4))
    assert (likelihood.mean, likelihood.sd) == (4, 2)


def test_draws_follow_their_distribution_and_their_seed():
    midges, schools = UNKNOWN.posterior(VALUES), nn.ManyGroups(nn.Normal(0, 5), nn.HalfCauchy(5)).posterior(*SCHOOLS)
    for one, cdf in [
        (nn.Normal(3, 2), stats.norm(3, 2).cdf),
        (nn.HalfCauchy(2), stats.halfcauchy(scale=2).cdf),
        *((marginal, marginal.cdf) for marginal in (midges.m, midges.s, schools.tau, schools.groups[0])),
    ]:
        draws = one.rvs(5000, seed=1)
        assert stats.kstest(draws, cdf).pvalue > 0.001
        assert np.array_equal(draws, one.rvs(5000, seed=1))
        assert isinstance(one.rvs(), float)
        assert one.rvs(0).shape == (0,)
    assert list(nn.ManyGroups(nn.Normal(0, 5), 3).posterior(*SCHOOLS).tau.rvs(2)) == [3, 3]


@pytest.mark.parametrize("arguments", [{"size": -1}, {"size": 2.5}, {"seed": "one"}], ids=str)
def test_a_bad_argument_to_rvs_is_named(arguments):
    with pytest.raises(ValueError, match=f"{next(iter(arguments))} must be"):
        nn.Normal(0, 1).rvs(**arguments)


def test_results_print_with_the_digits_that_mean_something():
    assert repr(KNOWN.likelihood(nn.Sample(n=208, mean=97.7))) == "Normal(mean=97.7, sd=0.0693)"
    assert repr(nn.Normal(1e6 + 1 / 3, 1 / 300)) == "Normal(mean=1000000.33333, sd=0.00333)"
    assert repr(nn.Normal(0, 1234.5)) == "Normal(mean=0, sd=1234.5)"
    assert "95% between 1.7092 and 1.9003>\n  s: <mean " in repr(UNKNOWN.posterior(VALUES))
    assert "SD inf" in repr(nn.UnknownSD(nn.Normal(0, 1), nn.HalfCauchy(1)).posterior([2]).s)
