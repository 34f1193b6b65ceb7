import re
from statistics import NormalDist

import pytest
from playwright.sync_api import expect

from tests.cases import KNOWN

SIX = [
    ("same", "smaller"),
    ("greater", "greater"),
    ("greater", "same"),
    ("smaller", "same"),
    ("greater", "smaller"),
    ("smaller", "smaller"),
]
BUTTONS = {"same": "The same", "greater": "Greater", "smaller": "Smaller"}


def predict(visit, centre, width):
    for what, guess in (("centre", centre), ("width", width)):
        visit.page.get_by_role("radiogroup", name=what).get_by_role("radio", name=BUTTONS[guess]).first.click()
    visit.click("See what happens")


@pytest.mark.parametrize("tau0", [0.3, 0.7])
def test_the_six_changes_match_the_reference(site, tau0):
    visit = site("what_if", tau0=tau0)
    cases = [case for name, case in KNOWN.items() if name.startswith(f"body_temp_tau{tau0}_whatif")]
    for answers, case in zip(SIX, cases, strict=True):
        assert visit.table("Before and after")["After"] == ["?"] * 4
        predict(visit, *answers)
        assert visit.text.count("✓ Right") == 2
        centre, _, *ends = visit.figures("After", "Before and after")
        assert [centre, *ends] == pytest.approx([case["post_mean"], case["lower"], case["upper"]], abs=5e-4)
        visit.click("Next change")


def test_a_prediction_is_needed_before_the_answer(site):
    visit = site("what_if")
    visit.click("See what happens")
    expect(visit.alert).to_contain_text("Predict both")
    predict(visit, "greater", "smaller")
    assert "✗ Not so: the centre is the same" in visit.text


def test_answers_hold_when_the_means_agree_or_the_change_is_tiny(site):
    visit = site("what_if", ybar=98.6, change="n")
    predict(visit, "same", "greater")
    assert visit.text.count("✓ Right") == 2
    visit = site("what_if", tau0=1e30, change="tau0")
    predict(visit, "greater", "smaller")
    assert visit.text.count("✓ Right") == visit.text.count("too little to see") == 2


def test_the_proposed_change_follows_the_scenario(site):
    visit = site("what_if", change="n")
    visit.type("New n", 50)
    visit.type("Prior mean", 99)
    assert "were 50 instead of 208" in visit.text
    visit.type("Sample size", 50)
    assert "were 5 instead of 50" in visit.text
    predict(visit, "greater", "greater")
    assert visit.text.count("✓ Right") == 2
    visit.type("Sample size", 5)
    assert "Now the width is smaller" in visit.text
    assert "Not so" not in visit.text


def test_a_misconception_is_put_right(site):
    visit = site("what_if").unfold()
    visit.click("Midway", "radio")
    assert "Not so. It weights μ₀ and ȳ by their precisions" in visit.text


def problem_of(visit):
    found = re.search(r"Normal\((.+), (.+)\)\. .* σ = (\d+), and (\d+) of them average (\d+)\. .* (\d+)%", visit.text)
    return map(float, found.groups())


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_problem_worked_to_three_digits_is_marked_right(site, number):
    visit = site("what_if", tab="practice", seed=7, problem=number)
    mu0, tau0, sigma, n, ybar, level = problem_of(visit)
    precisions = [tau0**-2, n / sigma**2, tau0**-2 + n / sigma**2]
    posterior = NormalDist((precisions[0] * mu0 + precisions[1] * ybar) / precisions[2], precisions[2] ** -0.5)
    means = [mu0, ybar, posterior.mean, *(posterior.inv_cdf(0.5 + side * level / 200) for side in (-1, 1))]
    answers = [*(f"{p:.3g}" for p in precisions), *(f"{p**-0.5:.3g}" for p in precisions), *(f"{x:.1f}" for x in means)]
    for box, answer in zip(visit.page.locator(".results .box").all(), answers, strict=True):
        box.fill(answer)
    visit.click("Check")
    assert "11 of 11 right" in visit.text
    visit.click("Show the solution")
    assert visit.figures("Mean", "Summary")[2] == pytest.approx(posterior.mean, abs=5e-4)


def test_each_typical_slip_gets_its_own_hint(site):
    visit = site("what_if", tab="practice")
    mu0, tau0, sigma, _, ybar, _ = problem_of(visit)
    for name, slip in {
        "SD of the data": sigma,
        "SD of the prior": tau0**2,
        "Mean of the posterior": (mu0 + ybar) / 2,
    }.items():
        visit.type(name, slip)
    visit.click("Check")
    for hint in ("that is σ, for one observation", "that is a variance", "that is the midpoint", "8 still empty"):
        assert hint in visit.text


def test_a_right_sum_of_wrong_precisions_is_not_blamed_and_reset_keeps_the_problem(site):
    visit = site("what_if", tab="practice", seed=77, problem=3)
    problem = list(problem_of(visit))
    for name, slip in {"Prior precision": 100, "Data precision": 200, "Posterior precision": 300}.items():
        visit.type(name, slip)
    visit.click("Check")
    assert "you added them rightly" in visit.text
    visit.click("Reset")
    assert (list(problem_of(visit)), visit.box("Prior precision").input_value()) == (problem, "")


def test_a_seed_gives_a_class_the_same_problems(site):
    first, again, other = (list(problem_of(site("what_if", tab="practice", seed=seed))) for seed in (3, 3, 4))
    assert first == again != other


def test_words_become_a_prior_that_goes_to_explore(site):
    visit = site("priors", sigma=30)
    visit.type("At least", 0)
    visit.type("At most", 0)
    expect(visit.alert).to_contain_text("needs some width")
    visit.type("At most", 100)
    assert "Normal(50.000, 25.511)" in visit.text
    visit.click("A guess", "radio")
    visit.type("My guess", 50)
    visit.type("Worth", 4)
    visit.click("Take this prior to Explore", "link")
    assert [visit.ready("").figures(row)[0] for row in ("Mean", "SD")] == [50, 15]


def test_the_tabs_of_priors_share_one_prior(site):
    visit = site("priors")
    visit.type("At least", 90)
    visit.type("At most", 110.12345)
    assert visit.query["high"] == "110.12345"
    visit.type("At most", 110)
    visit.click("Compare", "radio")
    assert visit.figures("A. Yours", "Priors compared")[:2] == [100, 5.102]
    visit.type("Prior mean", 170)
    visit.click("Build", "radio")
    assert "between 160 and 180" in visit.text
    visit.click("A guess", "radio")
    assert "My guess is 170 °F, and it is worth 0.0384 observations" in visit.text
    assert visit.go_to("Explore", "").figures("SD")[0] == 5.1021


@pytest.mark.parametrize(
    ("query", "mean", "sd"), [({"low": 0, "high": 100}, 50, 25.5107), ({"tau0": 0.123456789}, 98.6, 0.123456789)]
)
def test_a_link_may_give_the_prior_in_words_or_in_numbers(site, query, mean, sd):
    visit = site("priors", **query)
    visit.page.reload()
    assert [float(visit.ready().query[key]) for key in ("mu0", "tau0")] == [mean, sd]


def test_four_priors_come_to_agree(site):
    visit = site("priors", tab="compare", n=1, name2="Doubter")
    assert "the prior still matters" in visit.text
    assert visit.figures("B. Doubter", "Priors compared")[2] == pytest.approx(
        (98.6 / 0.15**2 + 97.7) / (1 / 0.15**2 + 1), abs=5e-4
    )
    visit.type("Sample size", 100_000)
    assert "they agree" in visit.text


def test_sensitivity_curves_run_through_the_reference_values(site):
    visit = site("priors", tab="sensitivity")
    against_tau0 = dict(map(tuple, visit.drawn("line")[0]))
    nearest = min(against_tau0, key=lambda tau0: abs(tau0 - 0.1))
    assert against_tau0[nearest] == pytest.approx(97.992208)
    assert visit.drawn("symbol", 1) == [[[208, pytest.approx(97.745639)]]]


def test_a_grid_does_not_underflow(site):
    visit = site("three_ways", mu0=0, tau0=1, sigma=0.05, n=5000, ybar=0.3, grid_from=0, grid_to=0.6, points=1000)
    assert visit.figures("Grid", "Three ways compared")[:2] == pytest.approx([0.29999985, 0.00070711], abs=1e-5)
    conflicting = site("three_ways", mu0=0, tau0=1, sigma=1, n=1, ybar=200)
    assert conflicting.figures("Grid", "Three ways compared")[:2] == [100, 0.707]


def test_a_poor_grid_is_called_out(site):
    assert "too coarse" in site("three_ways", points=4).text
    assert "misses" in site("three_ways", grid_from=97.75, grid_to=98.2).text
    assert not re.search("too coarse|misses", site("three_ways").text)
    expect(site("three_ways", grid_from=99, grid_to=98).alert).to_contain_text("must be below")


def test_a_grid_out_of_sight_follows_the_posterior_and_one_in_sight_stays(site):
    visit = site("three_ways", tab="simulation")
    visit.type("Sample mean", 99)
    assert visit.figures("Grid", "Three ways compared")[:2] == [98.980, 0.068]
    visit.click("Grid", "radio")
    visit.type("Sample mean", 97.7)
    assert "misses" in visit.text


def test_a_simulation_keeps_about_twenty_in_ten_thousand(site):
    visit = site("three_ways", tab="simulation", draws=100_000)
    assert visit.query["tolerance"] == "0.05"
    assert 140 < int(re.search(r"Kept (\d+) of 100,000", visit.text)[1]) < 240
    visit.click("Weight them all", "radio")
    assert visit.figures("Simulation", "Three ways compared")[:2] == pytest.approx([97.746, 0.068], abs=0.008)


def test_keeping_none_gets_an_explanation(site):
    visit = site("three_ways", tab="simulation", ybar=90)
    assert "No draw was kept" in visit.text
    visit.assert_sound()


def test_random_numbers_hold_still_during_a_drag(site):
    visit = site("three_ways", tab="simulation")
    thetas = [x for x, _ in visit.drawn("symbol")[0]]
    with visit.holding("Sample size") as move:
        move(0.3)
        assert [x for x, _ in visit.drawn("symbol")[0]] == thetas


def test_a_confident_wrong_prior_fails_to_cover(site):
    visit = site("coverage")
    assert visit.text.count("In the long run: 98%") == 2
    visit.click("Example: a wrong prior, n = 5")
    assert "covers 38.4% of the time" in visit.text
    hits = int(re.search(r"(\d+) of 100", visit.chart.get_attribute("aria-label"))[1])
    assert 20 < hits < 57
    assert len(visit.drawn("symbol")[0]) == 100 - hits
    visit.type("Sample size", 208)
    assert re.search(r"covers 9[45]\.\d% of the time", visit.text)


@pytest.mark.parametrize(
    ("theta", "level", "words"),
    [(98.15, 0.98, "pulls it away"), (97.55, 0.999, "pulls it away"), (98.6, 0.98, "near enough to help")],
)
def test_the_prior_is_said_to_help_only_where_coverage_is_over_the_level(site, theta, level, words):
    assert words in site("coverage", truth="fixed", theta=theta, level=level).text


def test_classical_and_bayesian_measures_stand_side_by_side(site):
    table = site("coverage", null_value=97.8).unfold().table("Classical and Bayesian")
    posterior, means = NormalDist(97.745639, 0.0675566), NormalDist(97.7, 208**-0.5)
    assert table["Confidence interval"][0] == f"{means.inv_cdf(0.01):.3f} to {means.inv_cdf(0.99):.3f}"
    assert float(table["p-value"][0]) == pytest.approx(2 * (1 - means.cdf(97.8)), abs=5e-5)
    assert float(table["Bayes factor"][0]) == pytest.approx(
        posterior.pdf(97.8) / NormalDist(98.6, 0.3).pdf(97.8), rel=5e-3
    )
