import re
from statistics import NormalDist

import pytest
from playwright.sync_api import expect

from tests.support.scripts import run_the_code


def test_a_confident_wrong_prior_is_one_press_away_and_fails_to_cover(site):
    visit = site("coverage", {"phone": True})
    assert visit.text.count("In the long run: 98%") == 2
    expect(visit.page.get_by_role("button", name="New samples")).to_be_in_viewport()
    visit.click("Try a wrong prior, with n = 5")
    assert "contains it 38.4% of the time" in visit.text
    hits = int(re.search(r"Credible: (\d+) of 100", visit.text)[1])
    assert 20 < hits < 57
    misses = visit.marks("rules", colour="miss")[0]
    assert sum(not lo <= 97.7 <= hi for lo, hi in zip(misses["x"], misses["x2"], strict=True)) == 100 - hits
    visit.click("New samples")
    assert visit.marks("rules", colour="miss")[0] != misses
    visit.type("Sample size", 208)
    assert re.search(r"contains it 9[45]\.\d% of the time", visit.text)


@pytest.mark.parametrize("example", ["vague", "stubborn"])
def test_the_clicker_shows_low_then_nearly_right_then_high_coverage(site, example):
    visit = site("coverage", example=example, present=1)
    prior, shares = visit.query["mu0"], []
    for _ in range(3):
        visit.page.keyboard.press("PageDown")
        shares.append(float(re.search(r"contains it (?:under |over )?([\d.]+)%", visit.text)[1]))
    assert shares[0] < 60 < 85 < shares[1] < 95 < shares[2]
    assert visit.query["mu0"] == prior


def test_the_prior_is_said_to_help_only_where_coverage_is_over_the_level(site):
    visit = site("coverage", truth="fixed", theta=97.55, level=0.999).unfold()
    assert re.search(r"contains it 99\.[0-8]\d*% of the time\. The prior mean is too far", visit.text)
    visit.type("Credibility", 0.98)
    for theta, words in ((98.15, "too far from"), (98.6, "close enough to help")):
        visit.type("True mean", theta)
        assert words in visit.text


def test_classical_and_bayesian_measures_stand_side_by_side(site):
    table = site("coverage", null_value=97.8).unfold().table("Classical and Bayesian")
    posterior, means = NormalDist(97.745639, 0.0675566), NormalDist(97.7, 208**-0.5)
    assert table["Confidence interval"][0] == f"{means.inv_cdf(0.01):.3f} to {means.inv_cdf(0.99):.3f}"
    assert float(table["p-value"][0]) == pytest.approx(2 * (1 - means.cdf(97.8)), abs=5e-5)
    factor = posterior.pdf(97.8) / NormalDist(98.6, 0.3).pdf(97.8)
    assert float(table["Bayes factor"][0]) == pytest.approx(factor, rel=5e-3)


@pytest.mark.parametrize("language", ["Python", "R"])
def test_the_script_gives_the_pages_coverage(site, language, tmp_path):
    printed = run_the_code(site("coverage", truth="fixed", theta=97.7, n=5), language, tmp_path)
    assert printed["coverage"] == pytest.approx([0.384], abs=5e-4)
    assert printed["p_value"] == pytest.approx([2 * NormalDist().cdf(-0.9 * 5**0.5)])
