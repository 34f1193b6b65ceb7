"""The Two groups and Many groups pages."""

import re

import pytest

import normnorm as nn
from tests.cases import MANY_GROUPS, TWO_GROUPS
from tests.support.groups import assert_printed_many, assert_printed_two, prior_keys
from tests.support.scripts import HOSTILE, run_the_code

SCHOOLS = MANY_GROUPS["eight_schools_wide"]
TABLE = "Name, estimate and standard error"


def assert_shows(cells, exact):
    """To every digit shown."""
    for cell, key in zip(cells, ("mean", "sd", "q025", "q975"), strict=True):
        assert cell == f"{exact[key]:.{len(cell.partition('.')[2])}f}"
        assert len(cell.partition(".")[2]) >= 2


def typed(estimates, errors):
    return "\n".join(f"G{j};{y};{e}" for j, (y, e) in enumerate(zip(estimates, errors, strict=True)))


@pytest.mark.parametrize("case", TWO_GROUPS.values(), ids=TWO_GROUPS)
def test_two_groups_show_the_reference_difference(site, case):
    samples = {f"{key}_{g}": value for g in "ab" for key, value in case[g].items()}
    sds = "shared" if case["shared_sd"] else "separate"
    visit = site("two_groups", mu0=case["mu0"], tau0=case["tau0"], sds=sds, **samples, **prior_keys("s", case["s"]))
    exact = case["posterior"]["difference"]
    assert_shows(visit.table("Summary")["Difference"], exact)
    assert f"above 0 is {exact['above_0']:.4f}" in visit.text
    visit.assert_sound()


def test_the_chance_for_individuals_waits_for_a_prediction_and_the_story_for_its_numbers(site):
    visit = site("two_groups")
    assert "about 0.32 lb higher for Non-smokers" in visit.text
    assert "effect size is 0.296" in visit.text
    assert "58%" not in visit.unfold().text
    visit.click("Over 95%", "radio")
    assert "It is 58%" in visit.text
    assert "One new individual" in visit.labels()

    visit.type("Sample mean of A", 6.5)
    assert "higher for Smokers" in visit.text
    assert "846 births" not in visit.text
    visit.type("Sample mean of A", 170)
    visit.type("Sample mean of B", 165)
    assert "Smokers" not in visit.text
    assert "The priors and the data are far apart" in visit.text
    visit.click("Use wide priors")
    assert visit.figures("Difference", "Summary")[0] == pytest.approx(5, abs=0.001)
    assert "far apart" not in visit.text


def test_the_answer_says_higher_or_lower_and_never_uses_a_sign(site):
    def two(a, b, **more):
        samples = {"n_a": 10**6, "n_b": 10**6, "sd_a": 1000, "sd_b": 1000, "ybar_a": a, "ybar_b": b}
        return site("two_groups", example="own", label_a="Water", label_b="Tea", **samples | more).text

    # The standard error of the difference is √2, so the interval reaches 2.8 each way.
    assert "for Tea is between 2.2 and 7.8 higher than for Water" in two(20, 25)
    assert "for Water is between 2.2 and 7.8 higher than for Tea" in two(25, 20)
    assert "for Water is between 3.8 lower and 1.8 higher than for Tea" in two(20, 21)
    close = two(100.0003, 100.0001, n_a=10**9, n_b=10**9, sd_a=1, sd_b=1)
    assert all(words in close for words in ("mean 100.0003.", "mean 100.0001.", "higher for Water"))
    assert "comes from the prior" not in close
    assert "not higher for Tea. The difference comes from the prior" in two(100, 100, n_a=100, mu0=0, tau0=30)


def test_two_groups_keep_the_digits_of_small_numbers(site):
    samples = {"n_a": 50, "n_b": 50, "sd_a": 0.001, "sd_b": 0.001, "ybar_a": 0.003, "ybar_b": 0.002}
    visit = site("two_groups", example="own", **samples)
    assert "about 0.00100 higher" in visit.text
    assert visit.figures("Difference", "Summary")[1] == pytest.approx(0.0002, rel=0.03)


def test_typed_samples_get_priors_of_their_own_scale_until_the_user_sets_one(site):
    numbers = {"Sample size": (10, 10), "Sample mean": (31, 24), "Sample SD": (12, 12)}
    visit = site("two_groups", example="unequal").unfold()
    visit.choose("Example", "Your own numbers")
    for name, values in numbers.items():
        for letter, value in zip("AB", values, strict=True):
            visit.type(f"{name} of {letter}", value)
    # Near the pooled t interval, 7 ± 11.3.
    assert visit.figures("Difference", "Summary")[2:] == pytest.approx([-4.3, 18.3], abs=0.5)
    assert "far apart" not in visit.text
    visit.type("Scale of that prior", 1)
    visit.type("Sample SD of A", 13)
    assert visit.query["s_scale"] == "1"
    assert "a sample SD is far larger" in visit.text


def test_two_groups_judge_a_far_mean_by_the_one_rule(site):
    """A mean 4 standard errors out is usual on 1 degree of freedom, and not on the 999 of a shared SD."""
    samples = {"n_a": 2, "ybar_a": 4 / 2**0.5, "sd_a": 1, "n_b": 999, "ybar_b": 0, "sd_b": 1}
    priors = {"mu0": 0, "tau0": 0.01, "s_prior": "half_cauchy", "s_scale": 1}
    visit = site("two_groups", example="own", **samples, **priors)
    assert "far apart: a sample mean is far" in visit.text
    visit.click("Separate SDs", "radio")
    assert "far apart" not in visit.text


def test_two_groups_refuse_what_has_no_posterior_and_name_a_bound_that_bites(site):
    visit = site("two_groups", sd_a=0, s_prior="uniform", s_max=0.2)
    assert "cut off by its upper bound, 0.2" in visit.text
    visit.page.get_by_role("radio", name="Separate SDs").dispatch_event("click")
    assert "no posterior" in visit.alert.inner_text()
    visit.assert_sound()


@pytest.mark.parametrize("case", MANY_GROUPS.values(), ids=MANY_GROUPS)
def test_many_groups_show_every_reference_figure(site, case):
    tau = {"tab": "learn", **prior_keys("tau", case["tau"])} if "tau" in case["posterior"] else {"tau": case["tau"]}
    visit = site("many_groups", groups=typed(case["estimates"], case["errors"]), mu0=0, tau0=case["tau0"], **tau)
    summary, every = visit.table("Summary"), visit.unfold().table("Every group")
    for name, row in {"mu": "Overall mean", "new_group": "A new group", "tau": "τ"}.items():
        if name in case["posterior"]:
            assert_shows(summary[row], case["posterior"][name])
    for j, exact in enumerate(case["posterior"]["groups"]):
        assert_shows(every[f"G{j}"][1:], exact)
    assert ("two peaks" in visit.text) == (case["name"] == "one_far_off")
    visit.assert_sound()


def test_dragging_one_estimate_moves_the_others_and_the_link_holds_it(site, open_url):
    visit = site("many_groups")
    assert "Overall mean 69%" in visit.text  # 15² / (15² + 10²)
    ring = visit.page.locator(".grip").first.bounding_box()
    visit.page.mouse.move(x := ring["x"] + ring["width"] / 2, y := ring["y"] + ring["height"] / 2)
    visit.page.mouse.down()
    visit.page.mouse.move(x + 150, y, steps=3)
    visit.page.mouse.up()
    rows = [line.split("\t") for line in visit.query["groups"].splitlines()]
    estimates = [float(row[1]) for row in rows]
    assert estimates[0] > 40
    assert estimates[1:] == SCHOOLS["estimates"][1:]
    exact = nn.ManyGroups(nn.Normal(0, 1000), 10).posterior(estimates, SCHOOLS["errors"])
    again = open_url(visit.page.url)
    again.choose("Selected group", "School B")
    assert again.figures("School B", "Summary")[0] == pytest.approx(exact.groups[1].mean, abs=0.005)
    assert "Rubin" not in again.text


def paste(visit, text):
    visit.box(TABLE).fill(text)
    visit.click("Read these groups")


@pytest.mark.parametrize("example", ["schools", "own"])
def test_a_pasted_table_gets_its_own_names_and_priors_and_a_bad_row_loses_nothing(site, example):
    visit = site("many_groups", example=example, tab="learn", pooled_sd=12).unfold()
    assert "pooled SD, 12, which is treated as known" in visit.text
    paste(visit, "Clinic\tWeight\tSE\nNorth\t33100\t400\nSouth Side\t35200\t550\nEast\t31900\t300")
    assert visit.figures("North", "Summary")[0] == pytest.approx(33100, abs=100)
    assert not any(words in visit.text for words in ("coaching", "points", "far apart", "pooled SD", "cut off"))
    visit.type("Prior SD", 500)
    paste(visit, "North 33100 400\nWest 30000 900")
    assert visit.query["tau0"] == "500"
    before = visit.table("Summary")
    paste(visit, "North 1 2\nSouth 3 0")
    assert "Row 2, South: the standard error must be a positive number" in visit.alert.inner_text()
    assert visit.table("Summary") == before
    visit.type("Row 2, column 3", 4)
    assert visit.query["groups"] == "North\t1\t2\nSouth\t3\t4"


def test_a_doubt_is_asked_and_a_row_that_is_switched_out_stays_in_the_link(site, open_url):
    visit = site("many_groups").unfold()
    before = visit.table("Summary")
    paste(visit, "Study,Gain,Spread\nTotal,3,1\nAlder,1,4\nBirch,5,4\nCedar,9,16")
    assert "What is in each column?" in visit.alert.inner_text()
    visit.choose("Column 2: Gain", "Estimate")
    assert visit.table("Summary") == before
    visit.choose("Column 3: Spread", "Variance")
    assert "a total would count the groups twice: Total" in visit.text
    visit.choose("Selected group", "Cedar")
    visit.click("Use row 3", "checkbox")
    visit.type("Group spread, exact value", 0)
    assert visit.query["left_out"] == "0_2"
    again = open_url(visit.page.url).unfold()
    assert again.figures("Cedar", "Summary")[:2] == pytest.approx([2.6, 3.2**0.5], abs=0.01)
    again.click("Use row 3", "checkbox")
    assert again.figures("Overall mean", "Summary")[0] == pytest.approx(33 / 9, abs=0.01)
    again.choose("Example", "Eight schools")
    assert again.table("Summary") == before


def test_many_groups_say_when_either_prior_is_far_from_the_data(site):
    noisy = typed([100, 101, 99, 90], [1, 1, 1, 500])
    visit = site("many_groups", tab="learn", groups=noisy, mu0=0, tau0=1, tau_prior="half_cauchy", tau_scale=1)
    assert "far apart: the weighted mean of the estimates is far" in visit.text
    assert "differ far more" not in visit.text
    visit = site("many_groups", example="two_studies", tab="learn", groups=typed([-18, 0, 18], [0.45, 0.2, 1]))
    visit.choose("Prior on the SD", "Half-Normal")
    visit.type("Scale of that prior", 0.5)
    assert "far apart: the estimates differ far more" in visit.text
    visit.click("Use wide priors")
    assert "far apart" not in visit.text


def test_a_long_tailed_prior_on_tau_is_said_to_be_overruled_or_to_hold_it_back(site):
    def learned(estimates, error, scale):
        prior = {"tab": "learn", "tau_prior": "half_cauchy", "tau_scale": scale}
        return site("many_groups", example="own", groups=typed(estimates, [error] * len(estimates)), **prior).text

    # Far out, 1/τ² is Gamma(1.5, 324), so τ's median is 16.5. A half-Cauchy has 2/π × atan(0.5/16.5) = 2% above it.
    assert re.search(r"τ is about 1[67]\. The prior probability .* was 2%", learned([-18, 0, 18], 0.2, 0.5))
    # The likelihood peaks where τ² + 7² is the estimates' variance, 18².
    assert re.search(r"τ is about 0\.\d+\. .* suggest that it is about 1[67]\.", learned([-18, 0, 18], 7, 0.01))
    assert "τ is about" not in learned([-18, 0, 18], 7, 10)


def test_a_phone_shows_the_name_of_every_group(site):
    visit = site("many_groups", {"phone": True}, groups=typed(range(30), [3] * 30))
    visit.settled()
    assert {f"G{j}" for j in range(30)} <= set(visit.labels().split())


def test_one_group_under_a_half_cauchy_says_which_sds_are_infinite(site):
    visit = site("many_groups", tab="learn", groups="Only;3;1", tau_prior="half_cauchy")
    assert [row for row, cells in visit.table("Summary").items() if cells[1] == "infinite"] == ["A new group", "τ"]
    visit.assert_sound()


@pytest.mark.parametrize("case", [TWO_GROUPS["births_shared"], TWO_GROUPS["unequal_separate"]], ids=lambda c: c["name"])
def test_the_scripts_for_two_groups_give_the_exact_answer(site, case, tmp_path):
    example, sds = case["name"].split("_")
    visit = site("two_groups", example=example, sds=sds, name=HOSTILE)
    for language in ("Python", "R", "RJAGS"):
        assert_printed_two(run_the_code(visit, language, tmp_path), case, sampled=language == "RJAGS")


@pytest.mark.parametrize("name", ["eight_schools_half_cauchy", "eight_schools_tau_10"])
def test_the_scripts_for_many_groups_give_the_exact_answer(site, name, tmp_path):
    case = MANY_GROUPS[name]
    tau = {"tab": "learn", **prior_keys("tau", case["tau"])} if "tau" in case["posterior"] else {}
    visit = site("many_groups", tau0=case["tau0"], name=HOSTILE, **tau)
    for language in ("Python", "R", "RJAGS"):
        assert_printed_many(run_the_code(visit, language, tmp_path), case, sampled=language == "RJAGS")
