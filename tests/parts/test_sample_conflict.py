import pytest
from scipy import stats

from normnorm import ui
from normnorm.core.unknown_sd.density import SampleLikelihood
from normnorm.parts.sample_conflict import far_from_priors
from normnorm.parts.scale_prior import ScalePriorMenu
from tests.support.formulas import evaluate, state


@pytest.fixture(scope="module")
def far():
    page = ui.Page("Test")
    checks = far_from_priors(SampleLikelihood(*map(state, SampleLikelihood._fields)), ScalePriorMenu(page, "s", "σ", 1))
    usual = dict.fromkeys(page.controls) | {"mu0": 0, "tau0": 1e-6, "n": 9, "ybar": 0, "sd": 1}
    usual |= {"s_prior": "inverse_gamma", "s_shape": 2, "s_rate": 2}
    return lambda *cases: [one["far"] for one in evaluate({"far": list(checks)}, [usual | case for case in cases])]


def test_a_mean_is_far_past_the_t_quantile_that_matches_three_sds(far):
    limit = stats.t.isf(stats.norm.sf(3), 12) / 3  # Given the spread, ȳ is t on 4 + 8 degrees of freedom.
    means = [0.98 * limit, 1.02 * limit, -1.02 * limit, 1e6]
    assert far(*({"ybar": ybar} for ybar in means)) == [[False, False]] + [[True, False]] * 3


def test_an_sd_is_far_past_the_f_quantile_and_never_under_a_very_vague_prior(far):
    limit = stats.f.isf(stats.norm.sf(3), 8, 4) ** 0.5
    cases = {"sd": 0.95 * limit}, {"sd": 1.05 * limit}, {"sd": 1e-3}, {"s_shape": 1e-6}, {"n": 1, "sd": 100}
    assert [spread for _, spread in far(*cases)] == [False, True, False, False, False]
