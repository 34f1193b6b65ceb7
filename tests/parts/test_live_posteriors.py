"""The browser's posteriors, against the reference values and against Python's."""

import numpy as np
import pytest

import normnorm as nn
from normnorm.core.scale_priors import Kernel, kernel_of
from normnorm.core.unknown_sd.density import SampleLikelihood
from normnorm.parts.unknown.posterior import UnknownPosterior
from tests.cases import HARD, SCALE_PRIORS, UNKNOWN, prior_of
from tests.core import integral
from tests.support.formulas import evaluate, state

CURVES = ("m_curve", "s_curve", "new_curve", "s_likelihood", "m_likelihood")


def problems():
    for case in (*UNKNOWN.values(), *HARD.values(), *SCALE_PRIORS.values()):
        prior = nn.Uniform(case["s_min"], case["s_max"]) if "s_min" in case else prior_of(case["s"])
        yield nn.Normal(case["mu0"], case["tau0"]), prior, nn.Sample(n=case["n"], mean=case["ybar"], sd=case["sd"])
    rng = np.random.default_rng(1)
    for _ in range(150):
        m = nn.Normal(rng.normal(), 10 ** rng.uniform(-2, 2))
        yield m, integral.random_prior(rng, m.sd), integral.random_sample(rng, m, (1, 2, 3, 8, 30, 500, 10**6))


def summary(posterior, level):
    return [posterior.mean, posterior.sd, *posterior.interval(level)]


@pytest.fixture(scope="module")
def solved():
    level = state("level")
    live = UnknownPosterior(
        SampleLikelihood(*map(state, SampleLikelihood._fields)), Kernel(*map(state, Kernel._fields)), level
    )
    shown = {name: summary(getattr(live, name), level) for name in ("m", "s", "new")}
    shown |= {name: [(curve := getattr(live, name)).x, curve.y] for name in CURVES}
    shown |= {"scaled": live.has_s_likelihood}
    cases = [(*problem, (0.95, 0.5, 0.9999)[k % 3]) for k, problem in enumerate(problems())]
    states = [
        SampleLikelihood.of(m, "sample", sample)._asdict() | kernel_of("s", prior)._asdict() | {"level": level}
        for m, prior, sample, level in cases
    ]
    return list(zip(cases, evaluate(shown, states), strict=True))


def test_the_browser_agrees_with_python_far_past_the_digits_shown(solved):
    for (m, prior, sample, level), shown in solved:
        model = nn.UnknownSD(m, prior)
        posterior = model.posterior(sample)
        for name, exact in {"m": posterior.m, "s": posterior.s, "new": model.predictive(sample)}.items():
            expected = summary(exact, level)
            spread = min(exact.sd, expected[3] - expected[2])
            assert shown[name] == pytest.approx(
                expected, abs=1e-6 * spread, rel=1e-7 if exact.sd > spread else 1e-14
            ), (name, m, prior, sample, level)


def test_every_curve_holds_all_the_probability(solved):
    for case, shown in solved:
        # With one or two observations, the likelihood of m has tails too heavy to draw in full.
        for name in CURVES[: 3 + shown["scaled"] + (case[2].n > 2)]:
            x, y = shown[name]
            assert np.trapezoid(y, x) == pytest.approx(1, abs=0.02), (name, case)
