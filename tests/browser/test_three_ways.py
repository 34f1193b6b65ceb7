import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats

from normnorm.core.noise import noise
from tests.support.scripts import run_the_code

COMPARED = "Three ways compared"


def test_the_grid_draws_prior_times_likelihood(site):
    visit = site("three_ways", example="vague", at=30)
    assert not re.search("too coarse|misses", visit.text)
    assert "Yes. A grid of 41 points" in visit.text
    grid = np.linspace(float(visit.query["grid_from"]), float(visit.query["grid_to"]), 41)
    prior, likelihood = (row / row.sum() for row in (stats.norm.pdf(grid, 45, 15), stats.norm.pdf(grid, 32, 2)))
    for colour, row in (("prior", prior), ("data", likelihood), ("posterior", prior * likelihood)):
        bars = visit.marks("bars", colour=colour)[0]
        heights = np.subtract(bars["y"], bars["y2"])
        assert heights / heights.max() == pytest.approx(
            np.interp(np.add(bars["x"], bars["x2"]) / 2, grid, row / row.max())
        )
    k = np.argmin(abs(grid - 30))
    shown = re.search(r"At θ = (\S+), .* is (\S+) × (\S+) = (\S+)\. .* probability, (\S+)\.", visit.text).groups()
    product = prior[k] * likelihood[k]
    expected = [grid[k], prior[k], likelihood[k], product, product / (prior @ likelihood)]
    assert list(map(float, shown)) == pytest.approx(expected, rel=5e-3)


def test_a_grid_does_not_underflow(site):
    visit = site("three_ways", mu0=0, tau0=1, sigma=0.05, n=5000, ybar=0.3, grid_from=0, grid_to=0.6, points=1000)
    assert visit.figures("Grid", COMPARED)[:2] == pytest.approx([0.29999985, 0.00070711], abs=1e-5)
    conflicting = site("three_ways", mu0=0, tau0=1, sigma=1, n=1, ybar=200)
    assert conflicting.figures("Grid", COMPARED)[:2] == [100, 0.707]


def test_a_poor_grid_is_called_out_by_the_chart_and_can_be_mended(site):
    visit = site("three_ways", {"phone": True}, points=4)
    expect(visit.page.get_by_text("too coarse")).to_be_in_viewport()
    assert "Not this one" in visit.text
    visit.click("Fit the grid to the posterior")
    visit.type("Grid from", 97.8)
    assert "misses" in visit.text
    visit.type("Grid to", 97)
    expect(visit.alert).to_contain_text("must be below")


def test_a_grid_holds_still_in_a_drag_and_follows_the_posterior_while_out_of_sight(site):
    visit = site("three_ways", tab="simulation").unfold()
    with visit.holding("Sample mean") as move:
        move(0.95)
    assert visit.figures("Grid", COMPARED)[:2] == visit.figures("Formula", COMPARED)[:2]
    visit.click("Grid", "radio")
    with visit.holding("Sample mean") as move:
        move(0.05)
    assert "misses" in visit.text


def test_a_grid_and_tolerance_that_nobody_set_suit_new_numbers(site):
    visit = site("three_ways")
    visit.go_to("Explore", "")
    for name, value in {
        "Prior mean": 170,
        "Prior SD": 10,
        "Population SD": 7,
        "Sample size": 12,
        "Sample mean": 176.3,
    }.items():
        visit.type(name, value)
    visit.go_to("Three ways", "three_ways")
    assert "Yes. A grid" in visit.text
    assert "Body temperature" not in visit.labels()
    visit.click("Simulation", "radio")
    assert "Yes. The kept draws" in visit.text


def test_the_simulation_opens_in_agreement_and_its_noise_is_that_of_the_kept_draws(site):
    visit = site("three_ways", tab="simulation").unfold()
    assert "Yes. The kept draws" in visit.text
    assert 140 < int(re.search(r"We kept (\d+) of 100,000", visit.text)[1]) < 240

    visit.type("Draws", 2000)
    visit.type("Tolerance", 0.6)
    z = stats.norm.ppf([[noise(1, stream, i) for i in range(2000)] for stream in (0, 1)])
    thetas = 98.6 + 0.3 * z[0]
    kept = thetas[abs(thetas + z[1] / 208**0.5 - 97.7) <= 0.6]
    assert (
        f"We kept {len(kept)} of 2,000 draws. The noise in their mean is about {stats.sem(kept, ddof=0):.2g},"
        in visit.text
    )
    assert "Not this one" in visit.text

    visit.click("Weight all draws", "radio")
    visit.type("Sample size", 10)
    weights = stats.norm.pdf(thetas, 97.7, 10**-0.5)
    mean = np.average(thetas, weights=weights)
    assert visit.figures("Simulation", COMPARED)[0] == pytest.approx(mean, abs=5e-4)
    assert f"about {np.linalg.norm(weights * (thetas - mean)) / weights.sum():.2g}," in visit.text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"tau0": 0.1, "keep": "weight"}, "No draw was near the posterior mean"),
        ({"tau0": 0.1, "tolerance": 0.7}, "No draw was near the posterior mean"),
        ({"draws": 1000}, "Too few draws count"),
        ({"ybar": 90}, "We kept 0 of 100,000 draws. No draw of θ was within"),
    ],
)
def test_draws_that_missed_the_posterior_are_not_called_noise(site, query, words):
    visit = site("three_ways", tab="simulation", **query)
    assert words in visit.text
    assert "noise" not in visit.text
    visit.assert_sound()


def test_random_numbers_hold_still_during_a_drag(site):
    visit = site("three_ways", tab="simulation").unfold()
    before = visit.marks("dots", colour="prior")[0]
    with visit.holding("Sample size") as move:
        move(0.3)
        during = visit.marks("dots", colour="prior")[0]
    assert during["x"] == before["x"]
    assert during["y"] != before["y"]


@pytest.mark.parametrize("language", ["Python", "R"])
def test_the_script_gives_the_pages_grid_and_but_for_chance_its_simulation(site, language, tmp_path):
    visit = site("three_ways", grid_from=97.75, grid_to=98.2, points=9)
    printed = run_the_code(visit, language, tmp_path)
    assert f"{printed['grid_mean'][0]:.3f}" == visit.table(COMPARED)["Grid"][0] != "97.746"
    assert printed["kept"] == pytest.approx([190], abs=60)
    assert printed["kept_mean"] + printed["weighted_mean"] == pytest.approx([97.753, 97.746], abs=0.02)


@pytest.mark.parametrize(("draws", "advises_more"), [(100_000, False), (50_000, True)])
def test_more_draws_are_advised_only_below_the_maximum(site, draws, advises_more):
    visit = site("three_ways", tab="simulation", draws=draws)
    assert "The noise in their mean" in visit.text
    assert ("more draws" in visit.text) == advises_more
    visit.type("Tolerance", 0.001)
    assert "Too few draws" in visit.text
    assert ("more draws" in visit.text) == advises_more


def test_the_histogram_holds_each_draws_weight(site):
    visit = site("three_ways", tab="simulation", keep="weight", draws=2000, n=10)
    thetas = 98.6 + 0.3 * stats.norm.ppf([noise(1, 0, i) for i in range(2000)])
    weights, bars = stats.norm.pdf(thetas, 97.7, 10**-0.5), visit.marks("bars", chart=1)[0]
    edges = [*bars["x"], bars["x2"][-1]]
    assert bars["y"] == pytest.approx(np.histogram(thetas, edges, weights=weights)[0] / weights.sum() / np.diff(edges))


@pytest.mark.parametrize("unit", [1, 1e-30, 1e30])
def test_the_parabolas_are_the_logs_of_the_curves_and_the_third_is_their_sum(site, unit):
    numbers = {"mu0": -10 * unit, "tau0": unit, "sigma": 2 * unit, "n": 12, "ybar": -12 * unit}
    visit = site("three_ways", {"reduced_motion": "reduce"}, tab="formula", **numbers)
    bell = visit.marks("line", name="Posterior")[0]
    assert np.multiply(bell["y"], unit) == pytest.approx(stats.norm.pdf(np.divide(bell["x"], unit), -11.5, 0.5))
    visit.click("Next")
    assert visit.marks("line", name="Sum") == []
    visit.click("Next")

    def log(x, mean, sd):
        return stats.norm.logpdf(x, mean, sd) - stats.norm.logpdf(mean, mean, sd)

    prior, likelihood = (-10, 1), (-12, 2 / 12**0.5)
    for name, curves in {"Prior": [prior], "Likelihood": [likelihood], "Sum": [prior, likelihood]}.items():
        drawn = visit.marks("line", name=name)[0]
        x = np.divide(drawn["x"], unit)
        assert drawn["y"] == pytest.approx(sum(log(x, *curve) for curve in curves), abs=1e-9)
        assert min(drawn["y"]) < -4
    assert visit.query["line"] == "3"


def test_a_clicker_completes_the_square_with_the_users_numbers(site):
    numbers = {"mu0": -10, "tau0": 1, "sigma": 2, "n": 12, "ybar": 2}
    visit = site("three_ways", tab="formula", algebra="numbers", present=1, **numbers)
    for words in (
        "exp(−½ × 1(θ + 10)²) × exp(−½ × 3(θ − 2)²)",
        "= −½ × 1(θ + 10)² − ½ × 3(θ − 2)² + const",
        "= −½(1 + 3)θ² + (1 × (−10) + 3 × 2)θ + const",
        "= −½ × 4 (θ² − 2 × (−1.000) θ) + const, where 4 = 1 + 3",
        "= −½ × 4(θ + 1.000)² + const",
        "which is Normal(-1.000, 0.500)",
        "A: Σ(yᵢ − θ)² = 5(θ − 2)² + 4 B: Σ(yᵢ − θ)² = 5(θ − 2)² + 36",
    ):
        latest = visit.page.locator(".derivation .line:not(.earlier):visible")
        expect(latest).to_contain_text(words, use_inner_text=True)
        expect(latest).to_be_in_viewport(ratio=0.99)
        assert ("conjugate" in visit.text) == ("Normal" in words)
        visit.page.keyboard.press("PageDown")


def test_two_samples_with_one_mean_give_one_likelihood(site):
    visit = site("three_ways", tab="formula", line=7, ybar=-40, sigma=3, spread_b=2)
    samples = [strip["x"] for strip in visit.marks("strip")]
    assert np.mean(samples, axis=1) == pytest.approx([-40, -40])
    assert np.std(samples, axis=1, ddof=1) == pytest.approx([1.5, 6])
    assert "with SDs of 1.5 and 6" in visit.text
    for name in "AB":
        curve = visit.marks("line", name=f"Likelihood of {name}")[0]
        assert curve["y"] == pytest.approx(stats.norm.pdf(curve["x"], -40, 3 / 5**0.5))
