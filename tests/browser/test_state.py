"""The user's numbers stay theirs. Each test is one way in which they once did not; the random walk looks for more."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from normnorm.build.site import export
from tests.support.visit import Visit
from tests.support.walk import Walk, declared_pages

HEIGHTS = {"example": "own", "name": "Height", "unit": "cm", "mu0": 170, "tau0": 5, "sigma": 8, "n": 12, "ybar": 174}


def enter(visit, values):
    for name, value in values.items():
        visit.type(re.compile(f"^{name}"), value)


def value_of(visit, name):
    return float(visit.box(re.compile(f"^{name}")).input_value())


def keys_of(link):
    return dict(parse_qsl(urlsplit(link).query))


def test_a_random_walk_breaks_no_rule(open_url, server):
    visit, fresh = open_url(server.url), open_url(server.url, reduced_motion="reduce")
    assert Walk(visit, fresh, server.url, declared_pages(fresh, server.url), seed=1).run(60) == []


# A value that has been set stays


def test_a_prior_on_the_sd_stays_as_the_data_are_typed(site):
    visit = site("unknown_sd")
    visit.choose("Example", "Your own numbers")
    enter(visit, {"Prior mean": 500, "Prior SD": 100})
    visit.choose("Prior on the SD", "Half-Normal")
    enter(visit, {"Scale of": 40, "Sample size": 6, "Sample mean": 560, "Sample SD": 95, "Credibility": 95})
    assert [visit.figures(row)[3] for row in ("Mean", "95% from", "95% to")] == [79.12, 52.79, 116.38]


@pytest.mark.parametrize("family", ["Positive Normal", "Exponential", "Half-Cauchy", "Inverse-gamma"])
def test_a_newly_chosen_family_does_not_follow_the_data(site, family):
    visit = site("unknown_sd", example="own", mu0=30, tau0=20)
    visit.choose("Prior on the SD", family)
    before = {key: text for key, text in visit.query.items() if key.startswith("s_") and key != "s_axes"}
    enter(visit, {"Sample SD": 900, "Credibility": 90})
    assert visit.query.items() >= before.items()


@pytest.mark.parametrize(
    ("path", "query", "box", "value"),
    [
        ("", {"tail": 1}, "Threshold", 98.6),
        ("three_ways", {}, "Grid from", 90),
        ("three_ways", {"tab": "simulation"}, "Tolerance", 0.9),
        ("coverage", {"truth": "fixed"}, "True mean", 200),
        ("priors", {}, "At least", 97.01),
    ],
)
def test_a_typed_aid_stays_when_other_numbers_are_typed(site, path, query, box, value):
    visit = site(path, **query).unfold()
    enter(visit, {box: value, "Population SD": 2} | ({} if path == "priors" else {"Prior SD": 0.7}))
    visit.page.reload()
    assert value_of(visit.ready().unfold(), box) == value


def test_a_slow_reload_just_after_a_change_keeps_it(app):
    visit = app(n=5)
    visit.page.route(lambda url: "n=" in url, lambda route: (visit.page.wait_for_timeout(400), route.continue_()))
    with visit.page.expect_event("load"):
        visit.page.evaluate("for (const n of [6, 7]) normnorm.shown.store.enter('n', n); location.reload()")
    assert value_of(visit.ready(), "Sample size") == 7


def test_typing_the_suggested_number_sets_it(site):
    visit = site(tail=1).unfold()
    suggested = visit.box("Threshold").input_value()
    visit.box("Threshold").fill(suggested)
    visit.box("Threshold").blur()
    enter(visit, {"Sample mean": 99})
    assert visit.box("Threshold").input_value() == suggested


# Nothing of an old problem is left over


def test_own_numbers_have_no_name_unit_or_prior(site):
    visit = site()
    visit.choose("Example", "Your own numbers")
    assert [visit.box(name).input_value() for name in ("Variable", "Unit")] == ["", ""]
    assert "not set yet" in visit.text
    enter(visit, {"Prior mean": 170, "Prior SD": 5, "Sample mean": 174})
    assert not re.search("°F|not set yet", visit.text)
    assert "Population mean θ: Value" in visit.labels()
    assert "°F" not in site(example="own", mu0=170, tau0=5, ybar=174).text


def test_own_numbers_do_not_keep_the_sleep_studys_priors(site):
    visit = site("unknown_sd")
    visit.choose("Example", "Your own numbers")
    enter(visit, {"Sample size": 40, "Sample mean": 3300, "Sample SD": 550})
    assert visit.table()["Mean"][2] == "?"
    enter(visit, {"Prior mean": 3400, "Prior SD": 1000})
    assert visit.figures("Mean")[2:] == pytest.approx([3300, 570], abs=10)
    assert "The prior on σ is not set yet" in visit.text


def test_another_example_resets_every_page_of_the_model(site):
    visit = site("what_if", change="mu0", new_mu0=98.2, centre="smaller", breadth="same", seen=1)
    visit.go_to("Priors", "priors").click("Compare", "radio")
    visit.click("B", "radio")
    enter(visit, {"Their mean": 99})
    visit.go_to("Explore", "").unfold()
    for toggle in ("Pin this posterior", "Lock the axes", "One observation's spread"):
        visit.click(toggle, "checkbox")
    visit.click("Measure it yourself")
    visit.go_to("Coverage", "coverage").unfold()
    enter(visit, {"Null value": 97.85})
    visit.choose("Example", "A vague prior")
    assert value_of(visit, "Null value") == 45
    query = visit.go_to("Explore", "").query
    assert [query[key] for key in ("pin", "ghost", "lock", "drawn_from", "spread")] == ["0", "", "0", "", "1"]
    assert visit.go_to("Priors", "priors").query["mean2"] == ""
    visit.go_to("What if", "what_if")
    assert "How will it change?" in visit.text
    assert "98.2" not in visit.text
    expect(visit.page.locator(".guess input:checked")).to_have_count(0)


def test_a_second_list_is_offered_the_first_ones_prior(site):
    def read(text):
        visit.click("The numbers", "radio")
        visit.box("Type or paste numbers").fill(text)
        visit.click("Read these numbers")
        visit.click("One at a time", "radio")

    visit = site("your_data")
    read("171 168 180")
    enter(visit, {"Prior mean": 170, "Prior SD": 5, "Population SD": 8})
    read("3.1 2.9 3.4")
    assert "not set yet" in visit.text
    assert "you had prior mean 170, prior SD 5, population SD 8" in visit.text
    visit.click("Use these again")
    assert value_of(visit, "Prior mean") == 170
    read("height\n171\n186")
    enter(visit, {"Prior mean": 165})
    read("height\n171\n168")
    assert value_of(visit, "Prior mean") == 165


@pytest.mark.parametrize(("a", "b"), [((30, 72, 10), (30, 65, 12)), ((10, 8.4, 1.5), (10, 6.6, 1.4))])
def test_an_examples_prior_is_stated_and_can_be_widened(site, a, b):
    visit = site("two_groups").unfold()
    for letter, group in (("A", a), ("B", b)):
        enter(visit, {f"Sample {what} of {letter}": x for what, x in zip(("size", "mean", "SD"), group, strict=True)})
    assert "The prior on each population mean has mean 7.5 and SD 0.5" in visit.text
    visit.click("Use wide priors")
    assert visit.figures("Difference")[0] == pytest.approx(a[1] - b[1], rel=0.01)
    assert "Use wide priors" not in visit.text


# A demonstration works on its own copy


def test_a_try_acts_on_the_problem_in_hand(site):
    visit = site(**HEIGHTS).unfold()
    visit.page.get_by_role("button", name="Use only 5").click()
    assert visit.query.items() >= {key: str(value) for key, value in (HEIGHTS | {"n": 5}).items()}.items()


def test_the_wrong_prior_changes_no_other_page(site):
    visit = site("coverage")
    visit.click("Try a wrong prior, with n = 5")
    assert value_of(visit.go_to("Explore", ""), "Sample size") == 208
    enter(visit, {"Sample size": 30})
    assert value_of(visit.go_to("Coverage", "coverage"), "Sample size") == 5
    visit.click("Back to my numbers")
    assert value_of(visit, "Sample size") == 30


def test_an_mcmc_lesson_gives_the_problem_back_after_a_change(app):
    visit = app("mcmc", example="midges", n=12).unfold()
    visit.choose("Lesson", "Every chain in one mode")
    enter(visit.ready(), {"Prior SD": 30})
    assert visit.go_to("Unknown SD", "unknown_sd").query.items() >= {"n": "12", "tau0": "0.95"}.items()
    visit.go_to("MCMC", "mcmc").choose("Lesson", "A healthy run")
    assert visit.query.items() >= {"n": "12", "tau0": "0.95", "unit": "mm"}.items()


def test_a_practice_link_keeps_its_own_numbers(site, site_folder):
    teacher = site("what_if", **HEIGHTS, own=1, tab="predict", centre="same", breadth="same", seen=1, q_width="se")
    teacher.unfold().click("Copy a practice link")
    link = teacher.box("The link to this page").input_value()
    assert not keys_of(link).keys() & {"centre", "breadth", "q_width"}
    assert keys_of(link)["seen"] == "0"

    student = site(n=77)
    student.page.goto(link)
    problem = student.ready().page.locator(".posed").inner_text()
    assert "cm" in problem
    student.type("Prior precision", 0.123)
    assert "0.123" not in str(student.query)
    assert value_of(student.go_to("Explore", ""), "Sample size") == 77
    enter(student, {"Prior mean": 3})
    student.go_to("What if", "what_if").page.reload()
    assert student.ready().page.locator(".posed").inner_text() == problem
    assert student.box("Prior precision").input_value() == "0.123"


def test_changing_sigma_rewrites_no_measurement(site):
    visit = site(drawn_from="98.6_0.3", measured=3)
    before = visit.marks("strip")
    enter(visit, {"Population SD": 3})
    assert visit.marks("strip") == before
    assert "n = 3," in visit.save(visit.page.locator(".stage"), "SVG").read_text("utf-8")


# A link carries only the problem and the view


def test_the_presenters_step_and_an_offer_go_into_no_link(site):
    visit = site("unknown_sd").go_to("Explore", "")
    assert "from the page before" in visit.text
    visit.click("Present")
    visit.click("Exit presenter mode")
    link = visit.copied_link()
    assert keys_of(link)["reveal"] == "3"
    assert "bring" not in link + str(visit.query)


def test_an_example_in_a_link_starts_afresh_on_an_exported_site(open_url, tmp_path):
    page = export(tmp_path / "site", "http://localhost/?pin=1&ghost=98_0.2&n=20&spread=1").as_uri()
    assert "The pinned posterior" in open_url(page).text
    query = open_url(f"{page}?example=body_temp").query
    assert [query[key] for key in ("ghost", "n", "spread")] == ["", "208", "1"]


# One Undo


def test_undo_and_redo_restore_exactly_across_pages_and_a_reload(app):
    visit = app(pin=1, tau0=0.7)
    opening = visit.query
    with visit.holding("Sample size") as move:
        move(0.5)
        move(0.3)
    visit.at_rest()
    dragged = visit.query
    visit.go_to("Priors", "priors").unfold().click("Be only 50% sure of the range")
    assert visit.query["tau0"] != "0.7"
    visit.page.reload()
    visit.ready().page.keyboard.press("Control+z")
    assert visit.query["tau0"] == "0.7"
    visit.click("Undo")
    assert visit.ready("").query == opening
    expect(visit.page.get_by_role("button", name="Undo")).to_be_disabled()
    visit.click("Redo")
    assert visit.query == dragged


def test_the_keys_undo_the_typing_in_a_box_until_it_is_entered(site):
    visit = site()
    enter(visit, {"Prior SD": 0.5})
    visit.box("Sample size").press_sequentially("9")
    visit.page.keyboard.press("Control+z")
    assert [value_of(visit, name) for name in ("Sample size", "Prior SD")] == [208, 0.5]
    enter(visit, {"Sample size": 20})
    visit.page.keyboard.press("Control+z")
    assert [value_of(visit, name) for name in ("Sample size", "Prior SD")] == [208, 0.5]


def test_undo_takes_back_no_answer_and_puts_none_in_another_problem(site):
    visit = site("what_if", tab="practice")
    visit.type("Prior precision", 1)
    visit.click("Next problem")
    visit.type("Prior precision", 2)
    for button, answer in (("Undo", "1"), ("Redo", "2")):
        visit.click(button)
        expect(visit.box("Prior precision")).to_have_value(answer)


def test_undo_takes_back_a_drag_in_a_lessons_picture(site):
    visit = site("lessons", lesson="start")
    box = visit.page.locator(".lesson-picture .slider input[type=text]:visible").first
    before = box.input_value()
    with Visit(visit.page).holding(visit.page.locator("input[type=range]:visible").first) as move:
        move(0.9)
    expect(box).not_to_have_value(before)
    visit.click("Undo")
    expect(box).to_have_value(before)
