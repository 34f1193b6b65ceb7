"""Today's posterior is tomorrow's prior."""

import pytest
from playwright.sync_api import expect
from scipy.stats import norm

from tests.support.scripts import run_the_code

BUTTON = "Use this posterior as the prior"
THREE_BATCHES = {"mu0": 10, "tau0": 2, "sigma": 3, "batches": "4\t14\n9\t11", "n": 5, "ybar": 12}


def posterior(n, total):
    """For THREE_BATCHES' prior, from the count and the sum of all the observations."""
    precision = 1 / 4 + n / 9
    return pytest.approx([(10 / 4 + total / 9) / precision, precision**-0.5], abs=6e-4)


def rows(visit):
    return [[float(cell) for cell in cells[2:] if cell != "?"] for cells in visit.table("Batches").values()]


def test_the_posterior_becomes_the_prior_once_and_undo_takes_that_back(site):
    visit = site(mu0=10, tau0=2, sigma=3, n=4, ybar=14).unfold()
    visit.page.get_by_role("button", name=BUTTON).dblclick()
    assert visit.query["batches"] == "4\t14"
    assert visit.table()["Mean"] == ["12.560", "?", "?"]
    assert "That batch has no data yet" in visit.text
    visit.type("Sample mean", 11)
    assert rows(visit) == [[10, 2], posterior(4, 56), posterior(8, 100), posterior(8, 100)]
    for _ in range(2):
        visit.click("Undo")
    assert (visit.query["batches"], visit.figures("Mean")) == ("", [10, 14, 12.56])


def test_an_earlier_batch_can_be_changed_and_removed_and_a_new_problem_drops_them(site, tmp_path):
    visit = site(**THREE_BATCHES)
    visit.type("Batch 1 mean", 20)
    assert rows(visit)[1:] == [posterior(4, 80), posterior(13, 179), posterior(18, 239), posterior(18, 239)]
    script = run_the_code(visit, "Python", tmp_path)
    assert script["mean"] + script["sd"] == posterior(18, 239)
    assert all(name in visit.labels() for name in ("First prior", "After batch 1"))
    visit.type("Batch 1 size", 0)
    assert visit.query["batches"] == "9\t11"
    visit.click("Undo")
    assert visit.query["batches"] == "4\t20\n9\t11"
    visit.choose("Example", "A single observation")
    assert (visit.query["batches"], "Batch" in visit.text) == ("", False)


def test_another_page_says_that_it_leaves_batches_out_and_offers_to_join_them(app):
    visit = app(**THREE_BATCHES).go_to("Three ways", "three_ways")
    assert "This page leaves them out" in visit.text
    visit.click("Join the batches into one sample")
    assert "This page leaves them out" not in visit.text
    visit.go_to("Explore", "")
    expect(visit.box("Sample size")).to_have_value("18")
    assert [visit.figures("Mean")[2], visit.figures("SD")[2]] == posterior(18, 215)


def test_sensitivity_gives_the_least_sample_for_an_interval_of_a_given_width(site):
    # 2 × 1.96 / √(1/4 + n/9) is 1.0010 at n = 135.8, so 136 is the least.
    visit = site("priors", tab="sensitivity", mu0=10, tau0=2, sigma=3, n=4, ybar=14, level=0.95, width=1.001)
    assert "You need 136 observations" in visit.text
    visit.click("Use this sample size")
    assert "With n = 136, the interval is 1.000" in visit.text
    visit.type("Interval width", 8)
    assert "You need none. The prior's own 95% credible interval is already" in visit.text


@pytest.mark.parametrize(
    ("query", "n", "total"),
    [({"batch_empty": 1}, 13, 155), ({"batches": "", "drawn_from": "10_2", "measured": 0}, 0, 0), ({}, 18, 215)],
)
def test_a_lesson_quotes_a_posterior_from_only_the_data_that_have_come(site, query, n, total):
    quote = "name => Number(normnorm.shown.store.read(normnorm.shown.store.panel.values[name]))"
    page = site(**THREE_BATCHES | query).page
    assert [page.evaluate(quote, name) for name in ("posterior_mean", "posterior_sd")] == posterior(n, total)
    mean, sd = posterior(n, total).expected
    ends = norm.interval(0.98, mean, (sd**2 + 3**2) ** 0.5)
    assert [page.evaluate(quote, name) for name in ("new_lower", "new_upper")] == pytest.approx(ends, abs=6e-4)
