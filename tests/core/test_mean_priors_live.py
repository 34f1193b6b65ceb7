"""The other priors' formulas give in the browser what they give in Python."""

import math

import pytest

import normnorm as nn
from normnorm import ui
from normnorm.core.mean_priors import discrete_mixture, discrete_update, t_update
from normnorm.core.quadrature import ScalePosterior
from normnorm.core.scale_priors import Kernel
from normnorm.core.unknown_sd.density import SampleLikelihood
from normnorm.core.unknown_sd.model import sd_kernel
from tests.support.formulas import evaluate, state


def summary(posterior):
    return [posterior.mean, posterior.sd, *posterior.interval(0.95)]


def test_a_t_prior():
    keys = "df", "centre", "scale", "ybar", "error"
    cases = [(2, 100, 6.849349, 140, 7.5), (1, 0, 0.05, 3.2, 1), (1000, 5, 1e-9, 3, 1e-3), (0.1, 0, 1e30, 1, 1e-20)]
    shown = evaluate(summary(t_update(ui, *map(state, keys))), [dict(zip(keys, case, strict=True)) for case in cases])
    for (*prior, ybar, error), live in zip(cases, shown, strict=True):
        exact = nn.KnownSD(nn.StudentT(*prior), error).posterior([ybar])
        assert live == pytest.approx(summary(exact), rel=1e-15, abs=1e-6 * exact.sd)


def test_a_discrete_prior():
    values, weights, means = [97.6, 98.1, 98.6, 99.1], [0, 5, 6, 5], [97.9, -1e40]
    probabilities = discrete_update(ui, ui.array(values), ui.array(weights), state("ybar"), 1)
    mixture = discrete_mixture(ui, ui.array(values), probabilities)
    shown = evaluate([probabilities, mixture.mean, mixture.sd], [{"ybar": ybar} for ybar in means])
    for ybar, (chances, *moments) in zip(means, shown, strict=True):
        exact = nn.KnownSD(nn.Discrete(values, weights), 1).posterior([ybar])
        assert [*chances, *moments] == pytest.approx([*exact.probabilities, exact.mean, exact.sd])


def test_flat_priors_with_an_unknown_sd():
    data = SampleLikelihood(*map(state, SampleLikelihood._fields))
    s = ScalePosterior(ui, Kernel(*map(state, Kernel._fields)), data)
    priors = [(nn.Flat(), nn.Jeffreys()), (nn.Flat(), nn.HalfCauchy(2)), (nn.Normal(0, 1), nn.Jeffreys())]
    cases = [(nn.UnknownSD(*both), nn.Sample(n=n, mean=2, sd=3)) for both in priors for n in (2, 3, 4, 18)]
    states = [
        SampleLikelihood.of(model.m, "sample", sample)._asdict() | sd_kernel(model.s)._asdict()
        for model, sample in cases
    ]
    shown = evaluate([*summary(data.mean(s)), *summary(s), *summary(data.new_observation(s))], states)
    assert math.isnan(shown[0][0])
    for (model, sample), live in zip(cases, shown, strict=True):
        exact = model.posterior(sample)
        expected = [*summary(exact.m), *summary(exact.s), *summary(model.predictive(sample))]
        assert live == pytest.approx(expected, rel=1e-7, nan_ok=True)
