"""The prior predictive tails behind "far apart", against simulation and SciPy."""

import numpy as np
import pytest
from scipy import stats

import normnorm as nn
from normnorm.core import numeric
from normnorm.core.conflict import GroupsSummary, is_far_apart, mean_tail, spread_tail
from normnorm.core.quadrature import FixedScale, ScalePosterior
from normnorm.core.scale_priors import kernel_of


@pytest.mark.parametrize("z", [-3.01, -2.99, 2.99, 3.01])
def test_with_a_known_sd_the_rule_is_three_sds(z):
    tail = mean_tail(10, 3, FixedScale(numeric, 8), lambda s: (10 + 5 * z, s / 2))
    assert tail == pytest.approx(stats.norm.sf(abs(z)))
    assert is_far_apart(tail) == (abs(z) > 3)


def test_with_a_vague_prior_on_tau_the_tail_of_the_mean_is_students():
    y = np.array([4.0, 6, 5, 8, 7])
    groups = GroupsSummary(numeric, y, np.full(5, 1e-6))
    scale = ScalePosterior(numeric, kernel_of("tau", nn.InverseGammaVariance(1e-6, 1e-9)), groups.spread_likelihood())
    assert mean_tail(0, 1e-9, scale, groups.mean) == pytest.approx(stats.ttest_1samp(y, 0).pvalue / 2, rel=1e-3)


@pytest.mark.parametrize("y", [[-2.0, 2.0], [-1.5, 0, 0.5, 2, -2]])
def test_the_tail_of_the_spread_is_how_often_the_prior_gives_as_much(y):
    rng, groups = np.random.default_rng(1), GroupsSummary(numeric, np.array(y), np.full(len(y), 0.3))
    draws = np.hypot(rng.normal(0, 0.5, 400_000), 0.3) * rng.normal(size=(len(y), 400_000))
    prior = ScalePosterior(numeric, kernel_of("tau", nn.HalfNormal(0.5)))
    expected = np.mean(draws.var(axis=0) >= np.var(y))
    assert spread_tail(prior, groups.squares, len(y) - 1) == pytest.approx(expected, rel=0.15)
