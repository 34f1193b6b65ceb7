import subprocess
import sys
from decimal import Decimal
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import integrate, optimize, stats

from tests.cases import HARD, SCALE_PRIORS, UNKNOWN, inputs, unknown_model
from tests.needs import program
from tests.support.scripts import HOSTILE, run_the_code

ROWS = {"Mean": "mean", "SD": "sd", "95% from": "q025", "95% to": "q975"}
FAMILIES = {
    "Uniform": ("uniform", "s_min", "s_max"),
    "HalfNormal": ("half_normal", "s_scale"),
    "PositiveNormal": ("positive_normal", "s_centre", "s_scale"),
    "Exponential": ("exponential", "s_scale"),
    "HalfCauchy": ("half_cauchy", "s_scale"),
    "InverseGammaVariance": ("inverse_gamma", "s_shape", "s_rate"),
}
FLAT = {"m_prior": "flat", "s_prior": "jeffreys"}
OTHER_PRIORS = {name: case | case["posterior"] | {"sd_prior": case["s"]} for name, case in SCALE_PRIORS.items()}


def query_of(case):
    if "s_max" in case:
        return inputs(case)
    family, *keys = FAMILIES[case["sd_prior"][0]]
    data = {key: case[key] for key in ("mu0", "tau0", "n", "ybar", "sd")}
    return data | {"s_prior": family} | dict(zip(keys, case["sd_prior"][1:], strict=True))


def reopen(visit, **query):
    """Another link in the same tab, with no reload."""
    visit.page.evaluate("query => normnorm.shown.open(query)", urlencode(query))
    return visit


def assert_right_to_its_last_digit(cell, right):
    assert abs(float(cell) - right) <= 0.505 * 10 ** Decimal(cell).as_tuple().exponent, (cell, right)


def test_it_answers_in_words_and_asks_the_server_nothing(app):
    visit, asked = app("unknown_sd"), []
    visit.page.on("request", lambda request: asked.append(request.url))
    assert "increase is about 29 ms. With 95% probability, it is between 12 and 48 ms" in visit.text
    assert len(visit.marks("strip")[0]["x"]) == 18
    with visit.holding("Prior SD") as move:
        move(0.2)
        held = visit.table()
    visit.at_rest()
    assert visit.table() == held
    assert float(held["Mean"][2]) > 40
    assert not [url for url in asked if "/ask/" in url]


def test_every_digit_matches_the_reference_and_the_warnings_are_true(site):
    visit = site("unknown_sd")
    for name, case in (UNKNOWN | OTHER_PRIORS).items():
        table, text = reopen(visit, **query_of(case)).table(), visit.text
        for row, key in ROWS.items():
            for cell, parameter in zip(table[row][2:], "ms", strict=True):
                assert_right_to_its_last_digit(cell, case[parameter][key])
        assert ("concentrated near the upper" in text) == (name == "hi_below_sd")
        assert ("concentrated near the lower" in text) == (name in ("lo_above_sd", "identical_values_lo_positive"))
        if name in UNKNOWN:
            assert ("has two modes" in text) == ("two possible answers" in text) == (name == "bimodal_deep")


def test_curves_and_figures_match_the_exact_posterior_in_hard_cases(site):
    visit = site("unknown_sd", {"reduced_motion": "reduce"})
    for name, case in (UNKNOWN | HARD).items():
        model, sample = unknown_model(case)
        posterior, table = model.posterior(sample), reopen(visit, **inputs(case), zoom="posterior").table()
        for chart, exact in enumerate((posterior.m, posterior.s)):
            for row, right in zip(ROWS, (exact.mean, exact.sd, *exact.interval(0.95)), strict=True):
                assert_right_to_its_last_digit(table[row][2 + chart], right)
            (curve,) = visit.marks("line", chart, colour="posterior")
            between = exact.quantile(np.linspace(0.003, 0.997, 30))
            if case["n"] == 1 and not chart:
                between = between[abs(between - case["ybar"]) > 0.1 * exact.sd]
            right = exact.pdf(between)
            error = np.abs(np.interp(between, curve["x"], curve["y"]) - right)
            assert error[right < visit.frame(chart)[3]].max() < 0.01 * right.max(), name
    visit.assert_sound()
    far = reopen(visit, ybar=1e50).figures("SD")[2]
    assert far == pytest.approx((1 / 25**2 + 18 / 200**2) ** -0.5, abs=0.06)
    assert reopen(visit, n=1, s_prior="half_cauchy", s_scale=30).table()["SD"][3] == "infinite"


def test_the_likelihood_of_the_mean_averages_over_the_prior_on_the_sd(site):
    case, (curve,) = UNKNOWN["sleep"], site("unknown_sd").marks("line", name="Likelihood")
    x, y, s = np.array(curve["x"]), np.array(curve["y"]), np.linspace(1, 200, 2000)[:, None]
    squares = 17 * case["sd"] ** 2 + 18 * (x - case["ybar"]) ** 2
    likelihood = (s**-18 * np.exp(-squares / (2 * s**2))).sum(axis=0)
    assert y == pytest.approx(likelihood / integrate.trapezoid(likelihood, x), abs=0.01 * y.max())


def test_both_modes_are_drawn_and_the_highest_density_region_is_exact(site):
    visit = site("unknown_sd", example="two_modes", hdr=1)
    (curve,) = visit.marks("line", name="Posterior")
    x, y = np.array(curve["x"]), np.array(curve["y"])
    assert all(y[abs(x - mode) < 30].max() > visit.frame()[3] / 10 for mode in (85, 368))
    for name, pieces in [("bimodal_deep", 2), ("sleep", 1)]:
        model, sample = unknown_model(UNKNOWN[name])
        posterior = model.posterior(sample)
        for chart, exact in enumerate((posterior.m, posterior.s)):
            (lane,) = reopen(visit, **inputs(UNKNOWN[name]), hdr=1).marks("interval", chart, name="Highest density")
            assert len(lane["x"]) == pieces
            assert (exact.cdf(lane["x2"]) - exact.cdf(lane["x"])).sum() == pytest.approx(0.95, abs=1e-5)
            assert exact.pdf(lane["x"] + lane["x2"]) == pytest.approx(exact.pdf(lane["x"][0]), rel=1e-4)
    tail = optimize.minimize_scalar(lambda p: exact.quantile(p + 0.95) - exact.quantile(p), bounds=(1e-4, 0.049)).x
    assert f"{exact.quantile(tail):.1f} to {exact.quantile(tail + 0.95):.1f} for σ" in visit.text


def test_a_bound_that_matters_separates_the_posterior_from_the_likelihood(site):
    visit = site("unknown_sd")
    assert not visit.marks("line", 1, name="Likelihood")
    assert "Under this Uniform prior, the posterior of σ has the same shape" in visit.text
    for bound, value in (("s_max", 20), ("s_min", 60)):
        (curve,) = reopen(visit, **{bound: value}, hdr=1).marks("line", 1, name="Likelihood")
        assert curve["x"][np.argmax(curve["y"])] == pytest.approx(UNKNOWN["sleep"]["sd"], abs=1)
        assert visit.marks("line", 1, name="Posterior")
        assert "the same shape" not in visit.text
        model, sample = unknown_model(UNKNOWN["sleep"] | {bound: value})
        ends = sorted([value, model.posterior(sample).s.quantile(0.05 if bound == "s_max" else 0.95)])
        (lane,) = visit.marks("interval", 1, name="Highest density")
        assert lane["x"] + lane["x2"] == pytest.approx(ends, rel=1e-5)


def test_the_ends_of_an_sd_keep_their_digits(site):
    visit = site("unknown_sd", n=3, ybar=0.00012, sd=0.00003, mu0=0, tau0=0.001, s_max=0.001)
    assert "between 0.00002 and 0.0006" in visit.text
    for shape in (0.01, 0.001):
        table = reopen(visit, s_prior="inverse_gamma", s_shape=shape, s_rate=shape).table()
        assert_right_to_its_last_digit(table["95% from"][1], stats.invgamma.ppf(0.025, shape, scale=shape) ** 0.5)
    assert table["95% to"][1] == "over 1e308"
    for scale, warned in ((1, True), (30, False)):
        assert ("far larger than the prior" in reopen(visit, s_prior="half_normal", s_scale=scale).text) == warned


def test_the_toggles_give_the_cores_figures(site):
    model, sample = unknown_model(UNKNOWN["sleep"])
    lower, upper = model.predictive(sample).interval(0.95)
    visit = site("unknown_sd", predictive=1, known=1, draws=1, t=29.207813)
    assert f"between {lower:.2f} and {upper:.2f}" in visit.text
    assert "above 29.207813 ms is 0.5000" in visit.text
    assert f"and SD {(1 / 625 + 18 / sample.sd**2) ** -0.5:.2f}" in visit.text
    expect(visit.page.get_by_role("img", name="implied observations")).to_be_visible()
    (bars,) = reopen(visit, draws=1, s_prior="exponential", s_scale=30).marks("bars", 1)
    widths = np.subtract(bars["x2"], bars["x"])
    expected = stats.expon.cdf(bars["x2"], scale=30) - stats.expon.cdf(bars["x"], scale=30)
    assert bars["y"] * widths == pytest.approx(expected, abs=0.009)


def test_building_it_up_shows_nothing_early(site):
    visit = site("unknown_sd")
    visit.click("Show the model step by step")
    steps = [("Both are unknown", 0, 0), ("A decrease", 1, 2), ("safe upper bound", 1, 4), ("18 has mean", 2, 7)]
    for words, curves, sliders in steps:
        text = visit.unfold().text
        assert words in text
        assert (len(visit.marks("line")), visit.page.get_by_role("slider").count()) == (curves, sliders)
        assert not any(early in text for early in ("29.36", "29 ms", "40.23", "Show the code"))
        assert ("26.34" in text) == (curves == 2)
        visit.click("Next")
    assert visit.table()["Mean"][2] == "29.36"
    for example in ("body_temp", "midges", "two_modes"):
        text = reopen(visit, example=example, step=1).text
        assert not any(result in text for result in ("97.7", "1.80", "368", "modes", "hardly matters"))


def test_words_and_credits_belong_to_their_numbers(site):
    visit = site("unknown_sd", n=352)
    assert not any(words in visit.text for words in ("18 people", "Belenky", "The average increase", "Johnson"))
    assert not visit.marks("strip")
    text = reopen(visit, mu0=-200, tau0=2).text
    assert "18 people" in text
    assert not any(words in text for words in ("The average increase", "increase of about 50", "Johnson"))
    reopen(visit).choose("Prior on the SD", "Half-Normal")
    assert not any(words in visit.text for words in ("safe upper bound", "Johnson"))
    expect(visit.page.get_by_role("combobox", name="Example")).to_have_value("own")
    visit.choose("Example", "Midges' wings")
    assert "for the species is about 1.80 mm" in visit.text
    assert [visit.table()[row][2] for row in ("95% from", "95% to")] == ["1.7092", "1.9003"]
    visit.choose("Prior on the SD", "Half-Cauchy")
    assert visit.box("Scale of that prior").input_value() == "0.1"
    visit.choose("Example", "Body temperature")
    expect(reopen(visit, **visit.query | {"s_shape": ""}).alert).to_have_count(0)
    visit.choose("Prior on the SD", "Inverse-gamma")
    assert [reopen(visit, **visit.query).query[key] for key in ("s_shape", "s_rate")] == ["1", "1"]
    expect(visit.alert).to_have_count(0)


def test_numbers_brought_from_explore_bring_their_sd(site):
    visit = site().go_to("Unknown SD", "unknown_sd")
    visit.click("Bring them along")
    assert [visit.query[key] for key in ("sd", "s_min", "s_max")] == ["1", "0", "5"]
    assert visit.figures("Mean")[2] == pytest.approx(97.746, abs=0.002)


def test_the_impossible_is_refused_with_its_reason(site):
    visit = site("unknown_sd")
    visit.type("Lower bound on s", 250)
    expect(visit.alert).to_contain_text("The change was not made")
    assert visit.box("Lower bound on s").input_value() == "0"
    for query, words in [({"s_min": 300}, "less than the upper"), ({"s_min": -1}, "“-1”"), ({"sd": 0}, "lower bound")]:
        expect(reopen(visit, **query).alert).to_contain_text(words)
        assert "29.36" in visit.text


def test_a_conflict_is_named_and_its_button_ends_it(site):
    visit = site("unknown_sd", example="midges")
    assert "far apart" not in visit.text
    assert "the sample mean is far from" in reopen(visit, example="midges", ybar=18).text
    visit.click("Widen that prior")
    assert "far apart" not in visit.text
    assert float(visit.table()["Mean"][2]) == pytest.approx(18, abs=0.001)
    assert "SD is far larger" in reopen(visit, s_prior="half_normal", s_scale=2).text
    visit.click("Widen that prior")
    assert "far apart" not in visit.text
    assert "and SD 0.0010" in reopen(visit, sd=0.001, s_min=5).text


def test_flat_priors_give_the_t_interval_and_say_which_moments_are_missing(site):
    visit = site("unknown_sd", unset=1, **FLAT)
    assert "not set yet" not in visit.text
    for n, level, mean, sd in [
        (30, 0.99, "-3.000", "0.946"),
        (3, 0.95, "-3.00", "infinite"),
        (2, 0.9, "none", "infinite"),
    ]:
        table = list(reopen(visit, **FLAT, n=n, ybar=-3, sd=5, level=level).table().values())[-4:]
        assert {cell for row in table for cell in row[:2]} == {"none"}
        assert [row[2] for row in table[:2]] == [mean, sd]
        for row, end in zip(table[2:], stats.t.interval(level, n - 1, -3, 5 / n**0.5), strict=True):
            assert_right_to_its_last_digit(row[2], end)
        assert f"± {stats.t.ppf((1 + level) / 2, n - 1):.3f} × 5" in visit.text
        assert ("such long tail" in visit.text) == (n < 4)
        visit.assert_sound()
    visit.type("Sample size", 1)
    expect(visit.alert).to_contain_text("There is no posterior")
    assert "t interval:" not in reopen(visit, m_prior="flat").text


def test_the_sweep_of_n_starts_at_the_first_size_that_has_a_posterior(site):
    visit = site("unknown_sd", n=500, **FLAT)
    visit.page.evaluate("""() => {
        window.messages = "";
        normnorm.shown.store.on("draw", () => (messages += normnorm.shown.store.root.textContent));
    }""")
    visit.page.get_by_role("button", name="from 2").click()
    visit.page.wait_for_function("normnorm.shown.store.state.n < 500")
    assert not visit.page.evaluate("messages.includes('There is no posterior')")


def test_a_phone_has_room_for_the_curves_and_a_projector_for_the_table(site):
    visit = site("unknown_sd", {"phone": True}, hdr=1, predictive=1, known=1)
    for chart in (0, 1):
        assert visit._chart(chart).evaluate("e => normnorm.shown.charts.get(e).plot.baseline") > 65
    visit = site("unknown_sd", {"viewport": {"width": 1024, "height": 768}}, present=1, example="two_modes")
    assert visit.page.locator(".scroll").first.evaluate("e => e.scrollWidth <= e.clientWidth")
    expect(visit.page.get_by_text("One mean or interval")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("language", ["Python", "R", "RJAGS"])
def test_the_script_reproduces_the_result_under_every_prior(site, tmp_path, language):
    cases = list({case["sd_prior"][0]: case for case in reversed(OTHER_PRIORS.values())}.values())
    assert len(cases) >= len(FAMILIES) - 1
    names = ("sleep", "hi_below_sd") if language == "RJAGS" else ("n1", "bimodal_deep")
    visit = site("unknown_sd")
    cases += [UNKNOWN[name] for name in names]
    visit.unfold()
    listing = visit.page.get_by_role("group", name=f"{language} script")
    scripts = []
    for case in cases:
        reopen(visit, **query_of(case), name=HOSTILE, code=language.lower())
        scripts.append(listing.inner_text())
    # As one file, since starting the language takes longer than any script.
    runner = sys.executable if language == "Python" else program("Rscript", "r-base-core")
    if language == "RJAGS":
        program("jags", "jags r-cran-rjags")
    (tmp_path / "script").write_text("\n".join(scripts), "utf-8")
    lines = subprocess.check_output([runner, tmp_path / "script"], text=True).splitlines()
    printed = [line.split()[1:] for line in lines if not line.startswith("mean,")]
    for figures, right in zip(printed, [case[key] for case in cases for key in "ms"], strict=True):
        slack = right["sd"] * (0.12 if language == "RJAGS" else 1e-4)
        assert list(map(float, figures)) == pytest.approx([right[key] for key in ROWS.values()], abs=slack)


@pytest.mark.parametrize("language", ["Python", "R", "RJAGS"])
def test_the_script_gives_the_t_interval_under_flat_priors(site, tmp_path, language):
    for n in (8,) if language == "RJAGS" else (8, 2):
        printed = run_the_code(site("unknown_sd", **FLAT, n=n, ybar=-3000, sd=5), language, tmp_path)
        slack = 0.2 if language == "RJAGS" else 1e-4
        assert printed["m"][2:] == pytest.approx(stats.t.interval(0.95, n - 1, -3000, 5 / n**0.5), abs=slack)


def test_the_rjags_script_takes_a_vast_bound_and_a_vast_sample(site, tmp_path):
    visit = site("unknown_sd", s_max=1e20)
    assert run_the_code(visit, "RJAGS", tmp_path)["s"][0] == pytest.approx(UNKNOWN["sleep"]["s"]["mean"], abs=0.5)
    mean, sd, *_ = run_the_code(reopen(visit, n=10**9, ybar=26, sd=37), "RJAGS", tmp_path)["m"]
    assert (mean, sd) == pytest.approx((26, 37 / 1e9**0.5), abs=1e-4)
