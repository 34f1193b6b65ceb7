import csv
from decimal import Decimal

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import integrate

from tests.cases import HARD, UNKNOWN, inputs, unknown_model

ROWS = {"Mean": "mean", "SD": "sd", "95% from": "q025", "95% to": "q975"}


def test_it_opens_on_the_sleep_study_and_the_exact_figures_take_over(app):
    visit = app("unknown_sd")
    visit.page.wait_for_selector("[data-exact]")
    assert "m = 29.36 (12.02 to 47.56) and s = 40.23 (28.55 to 58.23)" in visit.text
    assert [len(dots) for dots in visit.drawn("symbol")] == [18]
    with visit.holding("Prior SD") as move:
        move(0.2)
        expect(visit.page.locator("[data-exact]")).to_have_count(0)
        held = visit.table()
    visit.page.wait_for_selector("[data-exact]")
    assert visit.table() == held
    assert float(held["Mean"][2]) > 40


def test_a_late_answer_never_overwrites_a_newer_state(app):
    visit = app("unknown_sd")
    visit.page.wait_for_selector("[data-exact]")
    visit.page.evaluate("""() => {
        const { server } = normnorm.shown;
        const receive = server.receive.bind(server);
        server.receive = (reply) => (window.deliver = () => receive(reply));
    }""")
    visit.type("Sample mean", 100)
    visit.page.wait_for_function("'deliver' in window")
    visit.type("Sample mean", -100)
    visit.page.evaluate("deliver()")
    visit.at_rest()
    assert visit.figures("Mean")[2] < 0


def assert_right_to_its_last_digit(cell, right):
    assert abs(float(cell) - right) <= 0.505 * 10 ** Decimal(cell).as_tuple().exponent, (cell, right)


@pytest.mark.parametrize("case", UNKNOWN.values(), ids=UNKNOWN)
def test_with_no_server_every_digit_matches_the_reference(site, case):
    table = site("unknown_sd", **inputs(case)).table()
    for row, key in ROWS.items():
        for cell, name in zip(table[row][2:], "ms", strict=True):
            assert_right_to_its_last_digit(cell, case[name][key])


@pytest.mark.parametrize("case", (UNKNOWN | HARD).values(), ids=UNKNOWN | HARD)
def test_live_curves_and_figures_match_the_exact_posterior(site, case):
    visit = site("unknown_sd", **inputs(case), zoom="posterior")
    model, sample = unknown_model(case)
    posterior, table = model.posterior(sample), visit.table()
    for chart, exact in enumerate((posterior.m, posterior.s)):
        for row, right in zip(ROWS, (exact.mean, exact.sd, *exact.interval(0.95)), strict=True):
            assert_right_to_its_last_digit(table[row][2 + chart], right)
        x, y = np.array(visit.drawn("line", chart)[1], float).T
        top = float(visit.query["s_axes" if chart else "axes"].split("_")[3])
        between = exact.quantile(np.linspace(0.003, 0.997, 200))
        if case["n"] == 1 and not chart:
            between = between[abs(between - case["ybar"]) > 0.1 * exact.sd]
        right = exact.pdf(between)
        assert np.abs(np.interp(between, x, y) - right)[right < top].max() < 0.01 * right.max()


def test_the_likelihood_of_m_averages_over_the_prior_on_s(site):
    case = UNKNOWN["sleep"]
    x, y = np.transpose(site("unknown_sd").drawn("line")[2])
    s = np.linspace(1, 200, 2000)[:, None]
    squares = 17 * case["sd"] ** 2 + 18 * (x - case["ybar"]) ** 2
    likelihood = (s**-18 * np.exp(-squares / (2 * s**2))).sum(axis=0)
    assert y == pytest.approx(likelihood / integrate.trapezoid(likelihood, x), abs=0.01 * y.max())


@pytest.mark.parametrize("name", UNKNOWN)
def test_it_says_when_the_posterior_is_piled_up_or_has_two_modes(site, name):
    text = site("unknown_sd", **inputs(UNKNOWN[name])).text
    assert ("piled against the upper" in text) == (name == "hi_below_sd")
    assert ("piled against the lower" in text) == (name in ("lo_above_sd", "identical_values_lo_positive"))
    assert ("has two modes" in text) == (name == "bimodal_deep")


def test_both_modes_are_drawn_and_the_highest_density_region_has_two_pieces(site):
    visit = site("unknown_sd", example="two_modes", hdr=1)
    top = float(visit.query["axes"].split("_")[3])
    curve = visit.drawn("line")[1]
    assert all(max(y for x, y in curve if abs(x - mode) < 30) > top / 10 for mode in (85, 368))
    assert "50 to 127 and 366 to 370 for m" in visit.text


def test_the_toggles_give_the_cores_figures(site):
    model, sample = unknown_model(UNKNOWN["sleep"])
    lower, upper = model.predictive(sample).interval(0.95)
    visit = site("unknown_sd", predictive=1, known=1, draws=1, t=29.207813)
    assert f"between {lower:.2f} and {upper:.2f}" in visit.text
    assert "P(m > 29.207813) is 0.5000" in visit.text
    assert f"with SD {(1 / 625 + 18 / sample.sd**2) ** -0.5:.2f}" in visit.text
    expect(visit.page.get_by_role("img", name="implied observations")).to_be_visible()


def test_it_can_be_built_up_in_order(site):
    visit = site("unknown_sd")
    visit.click("Build it up")
    for words, curves in [("The model", 0), ("hardly to speed up", 1), ("Uniform(0, 200)", 1), ("n = 18", 2)]:
        assert words in visit.text
        assert (len(visit.drawn("line")), visit.table()["Mean"][2]) == (curves, "?")
        visit.click("Next")
    assert visit.table()["Mean"][2] == "29.36"


@pytest.mark.parametrize(
    ("path", "query", "words"),
    [
        ("unknown_sd", {"s_min": 300}, "must be less than the upper bound"),
        ("unknown_sd", {"s_min": -1}, "“-1”"),
        ("unknown_sd", {"sd": 0}, "Raise s_min above 0"),
        ("mcmc", {"chains": 8, "draws": 500_000}, "at most 1,000,000"),
    ],
)
def test_an_impossible_link_says_why_and_still_works(app, path, query, words):
    visit = app(path, **query)
    expect(visit.alert).to_contain_text(words)
    assert "29.36" in visit.text


def test_an_impossible_change_is_refused(site):
    visit = site("unknown_sd")
    visit.type("Lower bound on s", 250)
    expect(visit.alert).to_contain_text("The change was not made")
    assert visit.box("Lower bound on s").input_value() == "0"


def test_mcmc_opens_on_healthy_gibbs_chains_beside_the_exact_values(app):
    visit = app("mcmc")
    assert visit.query["method"] == "gibbs"
    assert "The chains found the posterior" in visit.text
    assert visit.figures("m, exact") == [29.36, 8.98, 12.02, 29.21, 47.56]
    assert visit.figures("s, chains")[0] == pytest.approx(40.23, abs=0.4)
    assert "dnorm(50, 0.0016)" in visit.text


@pytest.mark.parametrize(
    ("lesson", "failed"),
    [("Too short a run", "effective size"), ("Steps too small", "R-hat is"), ("Steps too large", "effective size")],
)
def test_a_bad_run_names_the_test_that_failed(app, lesson, failed):
    visit = app("mcmc")
    visit.choose("Lesson", lesson)
    expect(visit.page.locator(".results .note")).to_contain_text(failed)


def test_data_far_beyond_the_prior_add_no_rounding_to_the_sd(site):
    assert site("unknown_sd", ybar=1e50).figures("SD")[2] == pytest.approx((1 / 25**2 + 18 / 200**2) ** -0.5, abs=0.06)


def test_chains_in_one_mode_have_a_perfect_rhat_and_are_caught(app):
    visit = app("mcmc", lesson="one_mode")
    assert visit.figures("m, chains")[-1] == pytest.approx(1, abs=0.005)
    assert "Monte Carlo errors from the exact one" in visit.text
    assert "R-hat is" not in visit.text
    assert "the answer is wrong" in visit.text
    visit.click("Direct", "radio")
    expect(visit.page.get_by_text("The chains found the posterior")).to_be_visible()
    assert "the answer is wrong" not in visit.text


def test_playback_runs_in_the_browser_and_shows_rejected_proposals(app):
    visit = app("mcmc", lesson="large_steps")
    visit.page.evaluate("void (normnorm.shown.server.send = () => { throw new Error('Playback asked the server'); })")
    visit.click("Restart")
    visit.click("Step")
    assert visit.query["iteration"] == "2"
    dots, rejected, heads = visit.drawn("symbol")
    assert (len(dots), len(heads)) == (12, 4)
    assert 4 < len(rejected) <= 8
    visit.click("Play")
    expect(visit.box("Iteration")).to_have_value("5")


def test_a_million_draws_reach_the_page_thinned_and_the_csv_whole(app):
    visit = app("mcmc", chains=4, draws=250_000).unfold()
    assert visit.page.evaluate("JSON.stringify(normnorm.shown.store.state.answer).length") < 150_000
    with visit.page.expect_download(timeout=60_000) as download:
        visit.click("Save all the draws as CSV")
    with open(download.value.path()) as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 1_000_000
    assert np.mean([float(row["m"]) for row in rows]) == pytest.approx(visit.figures("m, chains")[0], abs=0.005)
