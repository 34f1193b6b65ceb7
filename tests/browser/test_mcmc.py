import csv
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats

from tests.cases import UNKNOWN
from tests.support.scripts import run_the_code

TABLE = "Chains and exact values"
SLEEP = UNKNOWN["sleep"]


def answer(visit):
    return visit.page.locator(".answer:visible")


def heads(visit):
    return [(mark["x"], mark["y"]) for mark in visit.marks("dots", size=0.95)]


def log_posterior(m, s):
    squares = 17 * SLEEP["sd"] ** 2 + 18 * (m - SLEEP["ybar"]) ** 2
    return stats.norm.logpdf(m, 50, 25) + stats.halfnorm.logpdf(s, scale=20) - 18 * np.log(s) - squares / (2 * s**2)


def test_it_opens_on_one_chain_and_tells_each_step_truly(app):
    visit, outcomes = app("mcmc", s_prior="half_normal", s_scale=20), set()
    assert visit.query["iteration"] == "1"
    ((m, s),) = [(mark["x"], mark["y"]) for mark in visit.marks("label", name="Start")]
    for step in range(1, 13):
        told = answer(visit).inner_text()
        (label,) = [mark for mark in visit.marks("label") if mark["name"] != "Start"]
        tried, (head,) = (label["x"], label["y"]), heads(visit)
        assert told.startswith(f"Step {step}. The chain proposes θ = {tried[0]:.1f}, σ = {tried[1]:.1f}.")
        ratio = float(re.search(r"current one is (.+?)[.,] ", told)[1].replace(",", ""))
        assert ratio == pytest.approx(np.exp(log_posterior(*tried) - log_posterior(m, s)), rel=0.01)
        assert label["name"] in told
        assert head == (tried if label["name"] == "Accepted" else (m, s))
        assert "passed the checks" not in visit.text
        outcomes.add(label["name"])
        m, s = head
        visit.click("Step")
    assert outcomes == {"Accepted", "Rejected"}


def test_the_verdict_waits_for_the_end_and_the_box_names_the_step_drawn(site):
    visit = site("mcmc", lesson="healthy")
    assert "The chains passed the checks" in visit.text
    assert visit.figures("θ, exact", TABLE) == [29.36, 8.98, 12.02, 29.21, 47.56]
    assert visit.figures("σ, chains", TABLE)[0] == pytest.approx(40.23, abs=0.4)
    assert "dnorm(50, 0.0016)" in visit.text
    assert len({mark["shape"] for mark in visit.marks("dots", size=0.95)}) == 4
    assert len({tuple(mark["dash"]) for mark in visit.marks("line", 1)}) == 4
    visit.click("Restart")
    assert not any(words in visit.text for words in ("passed the checks", "R-hat"))
    visit.type("Iteration", 110)
    assert int(visit.box("Iteration").input_value()) == visit.marks("line", 1)[0]["x"][-1] == 100
    assert "110 was not kept, so this shows 100." in visit.text
    visit.click("Play")
    expect(answer(visit)).to_contain_text("The burn-in is over")


def test_the_static_site_has_every_lesson_and_says_when_it_needs_the_app(site):
    visit = site("mcmc")
    visit.click("End")
    expect(answer(visit)).to_contain_text("The chain passed the checks")
    for lesson, failed in [
        ("Too short a run", "effective size"),
        ("Steps too small", "R-hat is"),
        ("Steps too large", "effective size"),
        ("Every chain in one mode", "Monte Carlo SEs from the exact mean"),
    ]:
        visit.choose("Lesson", lesson)
        expect(visit.page.locator(".warnings")).to_contain_text(failed)
        assert "needs the full app" not in visit.text
    assert visit.table("Checks")["R-hat <\u00a01.01"] == ["1.000", "1.000"]
    visit.unfold().click("Direct", "radio")
    assert "needs the full app" in visit.text
    assert not any(words in visit.text for words in ("Do not trust", "the answer is wrong"))


def test_the_menu_and_the_explanation_belong_to_their_run(app):
    visit = app("mcmc", lesson="one_mode").unfold()
    assert "the answer is wrong" in visit.text
    visit.click("Direct", "radio")
    expect(answer(visit)).to_contain_text("The chains passed the checks")
    assert "the answer is wrong" not in visit.text
    expect(visit.page.get_by_role("combobox", name="Lesson")).to_have_value("own")
    visit.choose("Lesson", "A healthy run")
    visit.choose("Prior on the SD", "Half-Cauchy")
    expect(visit.ready().page.locator("[data-stale]:visible")).to_have_count(0)
    assert "The chains passed the checks" in visit.text
    assert "from the same distribution" not in visit.text
    visit.type("Draws in each", 500_000)
    expect(visit.alert).to_contain_text("at most 1,000,000")


def test_a_lesson_keeps_the_users_problem_or_gives_it_back(site):
    own = {"mu0": "170", "tau0": "10", "n": "12", "ybar": "176.3", "sd": "7", "name": "Height", "unit": "cm"}
    own |= {"s_prior": "half_normal", "s_scale": "9"}
    visit = site("mcmc", **own)
    visit.choose("Lesson", "Steps too small")
    assert visit.query.items() >= (own | {"stride": "0.05"}).items()
    visit.choose("Lesson", "Every chain in one mode")
    expect(answer(visit)).to_contain_text("Do not trust")
    assert "This lesson has its own data" in visit.text
    visit.go_to("Unknown SD", "unknown_sd").go_to("MCMC", "mcmc").choose("Lesson", "A healthy run")
    assert visit.query.items() >= own.items()
    visit.click("Use the sleep study instead")
    expect(answer(visit)).to_contain_text("Step 1.")


def test_a_clicker_goes_through_steps_and_lessons_and_a_hidden_verdict_stays_hidden(site):
    visit = site("mcmc", present=1, hide=1)
    for _ in range(11):
        visit.page.keyboard.press("PageDown")
    expect(answer(visit)).to_contain_text("Would you trust the chain?")
    for verdict in ("chain passed", "chains passed", "Do not trust"):
        assert not any(words in visit.text for words in ("passed the", "Do not trust", "Too short", "too few"))
        visit.page.keyboard.press("PageDown")
        expect(answer(visit)).to_contain_text(verdict)
        visit.page.keyboard.press("PageDown")


def test_with_the_server_away_nothing_of_the_old_run_passes_for_the_new(app):
    visit = app("mcmc", lesson="healthy").unfold()
    visit.page.route("**/nn/ask/**", lambda route: route.abort())
    visit.type("Draws in each", 50)
    expect(visit.page.get_by_text("The server is not answering")).to_be_visible()
    assert "passed the checks" not in visit.text
    for name in (TABLE, "Checks", "The first draws of chain 1"):
        assert visit.page.locator(f'table[aria-label="{name}"]').evaluate(
            "table => Boolean(table.closest('[data-stale]') ?? table.querySelector('td[data-stale]'))"
        )
    correlations = visit.page.get_by_role("img", name="autocorrelation of θ")
    assert correlations.evaluate("e => normnorm.shown.charts.get(e).currentMarks().at(-1).stale")
    assert all(mark["stale"] for mark in visit.marks("dots"))
    downloads = []
    visit.page.on("download", downloads.append)
    visit.click("Save all the draws as CSV")
    expect(visit.alert).to_be_visible()
    assert not downloads
    visit.page.unroute("**/nn/ask/**")
    expect(answer(visit)).to_contain_text("Do not trust", timeout=15_000)


def test_a_busy_servers_notice_goes_once_it_has_answered(app):
    visit = app("mcmc", lesson="healthy").unfold()
    visit.page.route("**/nn/ask/**", lambda route: route.fulfill(status=503, json={"error": "No room yet."}), times=1)
    visit.type("Draws in each", 50)
    expect(visit.alert).to_have_text("No room yet.")
    expect(answer(visit)).to_contain_text("Do not trust", timeout=15_000)
    expect(visit.alert).to_have_count(0)


def test_the_verdict_lists_the_faults_of_both_and_takes_no_explanation_from_the_next_lesson(app):
    visit = app("mcmc", lesson="small_steps")
    assert all(f"For {symbol}, R-hat is" in visit.text for symbol in "θσ")
    held = []
    visit.page.route("**/nn/ask/**", lambda route: held.append(route))
    with visit.page.expect_request("**/nn/ask/**"):
        visit.page.get_by_role("combobox", name="Lesson").select_option("large_steps")
    assert "Do not trust" in visit.text
    assert "Most proposals are very unlikely" not in visit.text
    held[0].continue_()
    expect(visit.page.get_by_text("Most proposals are very unlikely")).to_be_visible()
    visit.page.unroute("**/nn/ask/**")


def test_chains_find_the_t_distribution_under_flat_priors_and_a_conflict_is_named(app):
    visit = app("mcmc", lesson="healthy", m_prior="flat", s_prior="jeffreys", unset=1)
    assert "The chains passed the checks" in visit.text
    ends = stats.t.interval(0.95, 17, SLEEP["ybar"], SLEEP["sd"] / 18**0.5)
    assert visit.figures("θ, chains", TABLE)[2::2] == pytest.approx(ends, abs=1)
    assert "Prior and data are far apart" in app("mcmc", example="midges", ybar=18).text


def test_no_chain_runs_until_the_prior_is_set(app):
    visit = app("mcmc", unset=1)
    assert "Step 1." not in visit.text
    expect(visit.page.locator(".chart:visible")).to_have_count(0)
    visit.type("Prior mean", 0)
    expect(answer(visit)).to_contain_text("Step 1.")


def test_the_rjags_script_starts_where_the_chains_do(site, tmp_path):
    printed = run_the_code(site("mcmc", lesson="one_mode"), "RJAGS", tmp_path)
    assert printed["m"][0] == pytest.approx(367.86, abs=0.05)


def test_many_draws_reach_the_page_thinned_and_the_csv_whole(app):
    visit = app("mcmc", lesson="healthy", draws=50_000).unfold()
    assert visit.page.evaluate("JSON.stringify(normnorm.shown.store.state.reply0).length") < 150_000
    with visit.page.expect_download(timeout=60_000) as download:
        visit.click("Save all the draws as CSV")
    with open(download.value.path()) as file:
        drawn = [float(row["m"]) for row in csv.DictReader(file)]
    assert len(drawn) == 200_000
    assert np.mean(drawn) == pytest.approx(visit.figures("θ, chains", TABLE)[0], abs=0.005)
