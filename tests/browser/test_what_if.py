import csv
import re
from statistics import NormalDist
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.cases import KNOWN
from tests.support.scripts import run_the_code

# The guesses, and the reason that is given.
SIX = [
    ("The same", "Smaller", "narrower, because it can cover less of the same posterior. Its centre does not move"),
    (
        "Greater",
        "Greater",
        "wider, because fewer observations give less precision. Its centre moves up, towards the prior",
    ),
    ("Greater", "The same", "same width, because the precision does not change. Its centre moves up, with the sample"),
    ("Smaller", "The same", "Its centre moves down, with the prior"),
    ("Greater", "Smaller", "a narrower prior has more precision. Its centre moves up, towards the prior"),
    ("Smaller", "Smaller", "less variable data give more precision. Its centre moves down, towards the sample mean"),
]
UNFAIR = 6  # With seed 1.
BOXES = [
    *("Prior precision", "Data precision", "Posterior precision"),
    *(f"{row} of the {side}" for row in ("SD", "Mean") for side in ("prior", "data", "posterior")),
    *("Lower end", "Upper end"),
]


def guess(visit, what, words):
    return visit.page.get_by_role("radiogroup", name=what).get_by_role("radio", name=words)


def predict(visit, centre, width):
    guess(visit, "centre", centre).click()
    guess(visit, "width", width).click()
    visit.click("See what happens")


def problem_of(visit):
    text = visit.text
    numbers = [float(re.search(rf"{symbol} = (-?[\d.]*\d)", text)[1]) for symbol in ("μ₀", "τ₀", "σ", " n", "ȳ")]
    return [*numbers, float(re.search(r"([\d.]+)% interval", text)[1])]


def worked(visit):
    mu0, tau0, sigma, n, ybar, level = problem_of(visit)
    precisions = [tau0**-2, n / sigma**2, tau0**-2 + n / sigma**2]
    posterior = NormalDist((precisions[0] * mu0 + precisions[1] * ybar) / precisions[2], precisions[2] ** -0.5)
    means = [mu0, ybar, posterior.mean, *(posterior.inv_cdf(0.5 + side * level / 200) for side in (-1, 1))]
    places = re.search(r"(\d) decimal place", visit.text)[1]
    sizes = [*precisions, *(precision**-0.5 for precision in precisions)]
    return dict(zip(BOXES, [*(f"{x:.3g}" for x in sizes), *(f"{x:.{places}f}" for x in means)], strict=True))


def check(visit, answers):
    for name, answer in answers.items():
        visit.box(name).fill(str(answer))
    visit.click("Check")


def is_in_sight(visit, locator):
    box = locator.bounding_box()
    size = visit.page.viewport_size
    return 0 <= box["y"] <= size["height"] - box["height"] and 0 <= box["x"] <= size["width"] - box["width"]


@pytest.mark.parametrize("tau0", [0.3, 0.7])
def test_the_six_changes_match_the_reference_and_give_their_reasons(site, tau0):
    visit = site("what_if", tau0=tau0)
    cases = [case for name, case in KNOWN.items() if name.startswith(f"body_temp_tau{tau0}_whatif")]
    for (*guesses, reason), case in zip(SIX, cases, strict=True):
        assert visit.table("Before and after")["After"] == ["?"] * 4
        assert "because" not in visit.text
        predict(visit, *guesses)
        assert visit.text.count("✓ Right") == 2
        assert reason in visit.text
        centre, _, *ends = visit.figures("After", "Before and after")
        assert [centre, *ends] == pytest.approx([case["post_mean"], case["lower"], case["upper"]], abs=5e-4)
        visit.click("Next change")
    assert all(name in visit.labels() for name in ("Prior", "Likelihood", "Posterior"))


def test_a_guess_is_needed_and_stands_once_the_answer_is_seen(site):
    visit = site("what_if", {"phone": True})
    visit.click("See what happens")
    expect(visit.alert).to_contain_text("Predict both")
    predict(visit, "Greater", "Smaller")
    expect(guess(visit, "centre", "The same")).to_be_disabled()
    assert is_in_sight(visit, visit.page.get_by_text("✗ Not right"))
    assert "✗ Not right: the centre is the same" in visit.text
    visit.unfold().click("Halfway between μ₀ and ȳ", "radio")
    assert re.search(r"Not right\. It is an average .* With n = 208, the data have 95%", visit.text)
    expect(visit.page.get_by_role("radio", name="Nearer the one with more precision")).to_be_disabled()


def test_answers_hold_when_the_means_agree_or_the_change_is_tiny(site):
    visit = site("what_if", ybar=98.6, change="n")
    predict(visit, "The same", "Greater")
    assert visit.text.count("✓ Right") == 2
    assert "because the prior mean equals the sample mean" in visit.text
    visit = site("what_if", tau0=1e30, change="tau0")
    predict(visit, "Greater", "Smaller")
    assert visit.text.count("✓ Right") == visit.text.count("too little to see") == 2


def test_the_proposed_change_follows_the_scenario_and_old_guesses_are_not_marked(site):
    visit = site("what_if", change="n").unfold()
    visit.type("New sample size", 50)
    visit.type("Prior mean, exact value", 99)
    assert "were 50, not 208" in visit.text
    size = re.compile("^Sample size")
    visit.type(size, 50)
    assert "were 50, not 50" in visit.text
    visit.type("New sample size", 5)
    predict(visit, "Greater", "Greater")
    assert visit.text.count("✓ Right") == 2
    visit.type(size, 2)
    assert "Now the width is smaller" in visit.text
    assert "Not right" not in visit.text


def test_the_code_is_for_the_posterior_that_is_shown(site, tmp_path):
    visit = site("what_if", change="n")
    assert run_the_code(visit, "Python", tmp_path)["mean"] == pytest.approx([97.745639])
    predict(visit, "Greater", "Greater")
    assert run_the_code(visit, "Python", tmp_path)["mean"] == pytest.approx([98.021429])


def test_nothing_is_asked_until_there_is_a_prior(site):
    visit = site("what_if", unset=1, unit="")
    assert "See what happens" not in visit.text
    with visit.holding("Prior mean") as move:
        place = visit.slider("Prior mean").bounding_box()
        move(0.8)
        assert visit.slider("Prior mean").bounding_box() == place
    assert "See what happens" in visit.text
    expect(visit.slider("Prior SD")).to_be_visible()
    visit.click("Practice", "radio")
    visit.unfold().click("Use my scenario", "checkbox")
    assert re.search(r"ȳ = [\d.]+\d\.\n", visit.text)
    assert "()" not in visit.labels()


def test_a_clicker_reveals_and_goes_on_in_both_parts(site):
    visit = site("what_if", present=1)
    visit.page.keyboard.press("PageDown")
    assert "The interval becomes narrower" in visit.text
    visit.page.keyboard.press("PageDown")
    assert "sample size were 20" in visit.text
    assert "because" not in visit.text
    visit.click("Practice", "radio")
    visit.page.keyboard.press("PageDown")
    assert "between 179.5 and 202.5" in visit.text
    visit.page.keyboard.press("PageDown")
    assert "Problem 2" in visit.text
    assert "Add the precisions" not in visit.text


def test_problems_worked_to_the_digits_asked_are_right_and_add_to_the_score(site):
    visit = site("what_if", tab="practice", seed=77, problem=3)
    assert problem_of(visit) == [195, 2, 40, 100, 209, 99]
    assert "Four questions" not in visit.text
    for solved in (1, 2):
        answers = worked(visit)
        check(visit, answers)
        assert "11 of 11 right" in visit.text
        assert "rounding" not in visit.text
        assert f"Score so far: {11 * solved} of {12 * solved}" in visit.text
        visit.click("Show the solution")
        assert f"between {answers['Lower end']} and {answers['Upper end']}" in visit.text
        visit.click("Next problem")
    visit.page.reload()
    assert "22 of 24" in visit.ready().text


def test_slips_are_named_and_the_solution_is_for_the_one_who_tried(site, open_url):
    visit = site("what_if", {"phone": True}, tab="practice", problem=2)
    visit.click("Check")
    expect(visit.alert).to_contain_text("at least one box")
    assert "Show the solution" not in visit.text
    slips = {"SD of the data": 40, "Mean of the posterior": 98.5, "Lower end": 89.74, "Upper end": 107.26}
    check(visit, {"Data precision": "64/1600", **slips})
    for words in ("1 of 11 right. 6 still empty", "that is σ, for one", "that is the midpoint", "method is right"):
        assert words in visit.text
    assert "Interval:" not in visit.text
    visit.page.get_by_text("that is the midpoint").scroll_into_view_if_needed()
    assert is_in_sight(visit, visit.page.locator(".givens"))
    assert visit.page.locator(".answers .scroll").evaluate("e => e.scrollWidth <= e.clientWidth")

    visit.click("Wider", "radio")
    visit.click("Show the solution")
    check(visit, {"SD of the data": 5})
    assert "Score so far: 2 of 12" in visit.text
    assert not {"solved", "checked", "lower", "meaning"} & visit.query.keys()
    fresh = open_url(visit.copied_link())
    assert problem_of(fresh) == problem_of(visit)
    assert not re.search(r"94\.6|Right|of 11", fresh.text)
    assert fresh.box("Lower end").input_value() == ""

    visit.go_to("Explore", "").go_to("What if", "what_if")
    assert (visit.box("Lower end").input_value(), visit.query["problem"]) == ("89.74", "2")
    visit.option("Reset")
    assert (visit.box("Lower end").input_value(), visit.query["problem"]) == ("", "2")


def test_next_skips_a_problem_in_which_a_slip_gives_the_right_number(site):
    visit = site("what_if", tab="practice", problem=UNFAIR)
    _, _, sigma, n, *_ = problem_of(visit)
    assert sigma == n
    visit.unfold().type("Problem", UNFAIR - 1)
    visit.click("Next problem")
    assert int(visit.query["problem"]) > UNFAIR
    assert "Setting homework needs the full app" in visit.text
    visit.click("Previous problem")
    assert int(visit.query["problem"]) == UNFAIR - 1


def test_enter_checks_an_answer_which_is_still_there_after_next_and_previous(site):
    visit = site("what_if", tab="practice", seed=77, problem=3)
    visit.type("Prior precision", "a quarter")
    assert "of 11 right" not in visit.text
    visit.type("Prior precision", "1/4")
    assert "1 of 11 right" in visit.text
    visit.box("Lower end").fill("6:30")
    visit.box("Lower end").press("Enter")
    visit.click("Next problem")
    assert visit.box("Lower end").input_value() == ""
    visit.click("Previous problem")
    assert (visit.query["problem"], visit.box("Prior precision").input_value()) == ("3", "0.25")


def test_a_teachers_story_reaches_practice_and_homework(app):
    story = "A <b>clinic</b> doubts it."
    visit = app("what_if", example="conflict").unfold()
    visit.box("Your story").fill(story)
    visit.click("Copy a practice link")
    student = app("what_if", **dict(parse_qsl(urlsplit(visit.box("The link to this page").input_value()).query)))
    assert f"Battery life\n\n{story}" in student.text
    check(student, worked(student))
    assert "11 of 11 right" in student.text

    visit.page.bring_to_front()
    visit.click("Close")
    visit.choose("Homework for", "Paper (CSV)")
    visit.type("Versions", 3)
    with visit.page.expect_download(timeout=60_000) as download:
        visit.click("Set this as homework")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert (download.value.suggested_filename, len(rows)) == ("homework-csv.csv", 3)
    assert story in rows[0]["problem"]
    practised = problem_of(student)[:5]
    assert float(rows[0]["mu0"]) == practised[0] == 12
    assert all([float(row[key]) for key in ("mu0", "tau0", "sigma", "n", "ybar")] != practised for row in rows)
