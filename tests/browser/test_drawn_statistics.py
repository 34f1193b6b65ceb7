"""What the pages hand to their charts, held against SciPy. test_pixels.py follows marks on to the canvas."""

import numpy as np
import pytest
from scipy import integrate, stats

from tests.cases import UNKNOWN

SLEEP = UNKNOWN["sleep"]


def test_the_bars_and_shading_of_an_unknown_sd_are_the_credible_intervals(site):
    visit = site("unknown_sd")
    for chart, parameter in enumerate("ms"):
        (bar,), (shading,) = visit.marks("interval", chart), visit.marks("area", chart)
        exact = pytest.approx([SLEEP[parameter]["q025"], SLEEP[parameter]["q975"]], abs=0.001)
        assert [bar["x"], bar["x2"]] == exact
        assert shading["between"] == exact


def test_the_contours_hold_their_shares_and_the_histogram_of_a_good_run_is_the_posterior(site):
    visit = site("mcmc", lesson="healthy")
    m, s = np.meshgrid(np.linspace(-40, 100, 500), np.linspace(10, 120, 500))
    squares = 17 * SLEEP["sd"] ** 2 + 18 * (m - SLEEP["ybar"]) ** 2
    joint = stats.norm.pdf(m, SLEEP["mu0"], SLEEP["tau0"]) * s**-18 * np.exp(-squares / (2 * s**2))
    for band, share in zip(visit.marks("area"), (0.95, 0.8, 0.5), strict=True):
        edges = np.array([band["y"], band["x"], band["x2"]], dtype=float)
        heights, lefts, rights = edges[:, np.isfinite(edges).all(axis=0)]
        inside = (np.interp(s, heights, lefts) < m) & (m < np.interp(s, heights, rights))
        assert joint[inside].sum() / joint.sum() == pytest.approx(share, abs=0.01)
        assert joint[inside].min() > 0.9 * joint[~inside].max()

    (bars,) = visit.marks("bars", 2)
    below = integrate.cumulative_trapezoid(joint.sum(axis=0), initial=0)
    shares = np.diff(bars["x"]) * bars["y"]
    assert np.cumsum(shares) == pytest.approx(np.interp(bars["x2"], m[0], below / below[-1]), abs=0.03)


def test_each_study_is_drawn_at_its_full_length_and_in_red_only_if_it_misses(site):
    visit = site("coverage", mu0=160, tau0=4, sigma=12, n=16, ybar=175, level=0.9, truth="fixed", theta=166)
    for chart, (colour, sd) in enumerate({"posterior": 2.4, "data": 3}.items()):
        (hits,), (misses,) = (visit.marks("rules", chart, colour=pen) for pen in (colour, "miss"))
        assert sorted(hits["y"] + misses["y"]) == list(range(100))
        for lines in (hits, misses):
            lo, hi = np.array(lines["x"]), np.array(lines["x2"])
            assert hi - lo == pytest.approx(2 * stats.norm.ppf(0.95) * sd)
            assert set((lo <= 166) & (hi >= 166)) == {lines is hits}


def test_the_bayesian_rows_beside_the_classical_ones_come_from_the_posterior(site):
    visit = site("coverage", mu0=160, tau0=4, sigma=12, n=16, ybar=175, level=0.9, null_value=168)
    table, posterior = visit.unfold().table("Classical and Bayesian"), stats.norm(169.6, 2.4)
    assert table["Credible interval"][0] == "{:.3f} to {:.3f}".format(*posterior.interval(0.9))
    assert table["P(θ > null)"][0] == f"{posterior.sf(168):.4f}"
