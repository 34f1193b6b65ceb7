"""A live class, from the first scan to the end."""

import re
from statistics import NormalDist, mean, stdev

import pytest
from playwright.sync_api import expect

from tests.browser.test_lesson_page import fragment
from tests.support.classroom import Device

HEIGHT = "class?name=Height&unit=cm&low=140&high=210"
WITH_FORMULAS = r"""normnorm lesson 1

# Formulas

## Precision

Picture: explore?n=208

The sample has $n = {{n}}$ values.

Question: What is $\frac{1}{\tau_n^2}$?
- [x] $\frac{1}{\tau_0^2} + \frac{n}{\sigma^2}$
- [ ] $\sigma/\sqrt{n}$
Explanation: Precisions add, and that of the data is $n/\sigma^2$.
"""


@pytest.fixture
def teacher(device, server):
    teacher = device(f"{server.url}/{HEIGHT}")
    teacher.click("Start a class")
    return teacher.shows("0 joined")


def posterior(lo, hi, values, sigma):
    prior_precision, data_precision = (2 * NormalDist().inv_cdf(0.975) / (hi - lo)) ** 2, len(values) / sigma**2
    precision = prior_precision + data_precision
    return NormalDist((prior_precision * (lo + hi) / 2 + data_precision * mean(values)) / precision, precision**-0.5)


def peaks(visit, colour):
    visit.at_rest()
    lines = visit.marks("line", colour=colour)
    return sorted(line["x"][line["y"].index(max(line["y"]))] for line in lines)


def own_labels(teacher):
    """Of the class's chart, which comes after any of a lesson's."""
    return teacher.labels(chart=-1)


def test_the_classs_data_reach_unknown_sd_without_the_prior_of_an_earlier_problem(site):
    visit = site("unknown_sd", example="midges").go_to("Live class", "class")
    visit.click("Rehearse with a simulated class")
    visit.click("Measurements")
    visit.click("Reveal")
    visit.scope.locator(".controls").get_by_text("Unknown SD").click()
    assert visit.ready("unknown_sd").query["name"] == "Sleep last night"
    expect(visit.unfold().page.get_by_role("combobox", name="Prior on the SD")).to_have_value("uniform")


def test_every_prior_becomes_its_posterior(device, teacher):
    teacher.shows("normnorm --host 0.0.0.0")
    assert re.fullmatch(r"http://127.0.0.1:\d+/join/[CDFHJKMNPRTWXY3479]{6}", teacher.join_link)
    ann = device(teacher.join_link.lower(), phone=True).shows("You have joined")
    heard = []
    ann.page.on("response", lambda response: heard.append(response))
    teacher.click("Priors")
    ann.believe(150, 190).believe(176, 196)
    teacher.answer_for(1, [0, 151.25, 170], [2, 162.25])
    teacher.answer_for(2, [0, 160, 180], [2, 175])
    teacher.answer_for(3, [2, 1.75])
    teacher.shows("3 answers").shows("4 joined")
    expect(teacher.chart).to_have_count(0)
    assert not [
        reply for reply in heard if "/phone" in reply.url and re.search(r"151\.25|160\.6|162\.25", reply.text())
    ]

    teacher.click("Reveal")
    assert peaks(teacher, "prior") == pytest.approx([160.625, 170, 186])
    teacher.click("Measurements")
    ann.measure("tall").shows("Type one number")
    ann.measure("181,5 cm").shows("Sent: 181.5 cm")
    assert "162" not in teacher.shows("4 answers").text
    teacher.click("Reveal")
    values, priors = [162.25, 175, 181.5], [(151.25, 170), (160, 180), (176, 196)]
    teacher.shows(f"n = 3, mean 172.9, SD {stdev(values):.1f}").shows("σ is assumed to equal the sample SD")
    assert "After" not in ann.shows("Sent: 181.5 cm").text
    teacher.click("Step")
    teacher.shows("After 1 measurement,")
    assert peaks(teacher, "posterior") == pytest.approx([posterior(*p, values[:1], stdev(values)).mean for p in priors])
    own = posterior(176, 196, values[:1], stdev(values))
    ends = f"{own.inv_cdf(0.025):.0f} and {own.inv_cdf(0.975):.0f}"
    ann.shows(f"between 176 and 196 cm. After 1 measurement, it is between {ends} cm")

    teacher.assert_accessible()
    ann.assert_accessible()

    teacher.unfold().type("Population SD", 7)
    teacher.click("Play")
    teacher.shows("After 3 measurements").shows("σ is set to 7")
    ann.shows("After 3 measurements")
    assert peaks(teacher, "posterior") == pytest.approx([posterior(*p, values, 7).mean for p in priors])

    teacher.click("Restore 1.75")
    teacher.shows("n = 4").at_rest()
    tap, left = teacher.scene()["taps"][2], teacher.chart.evaluate("e => normnorm.shown.charts.get(e).plot.padding")
    teacher.chart.click(position={"x": tap["x"] + left["left"], "y": tap["y"] + left["top"]})
    teacher.shows("n = 3, mean 172.9")
    assert teacher.csv()[0] == "student,task,round,value,from,to,left_out"
    assert {"1,priors,1,,176,196,no", "4,measurements,1,1.75,,,yes", "1,measurements,1,181.5,,,no"} < set(teacher.csv())

    teacher.click("Predictions")
    ann.believe(160, 180)
    teacher.click("Reveal")
    teacher.click("Show the truth")
    truth = posterior(160, 180, values, 7)
    teacher.shows(f"is between {truth.inv_cdf(0.025):.0f} and {truth.inv_cdf(0.975):.0f} cm")
    assert ann.shows("locked").marks("line", name="Posterior")

    teacher.click("Measurements")
    teacher.scope.locator(".controls").get_by_text("Explore").click()
    assert teacher.ready("").figures("Mean") == pytest.approx([170, mean(values), truth.mean], abs=0.01)
    ann.measure("180").shows("Sent: 180 cm")
    teacher.page.go_back()
    teacher.ready("class").scope.locator(".controls").get_by_text("Unknown SD").click()
    assert float(teacher.ready("unknown_sd").query["sd"]) == pytest.approx(stdev([162.25, 175, 180]))
    teacher.page.go_back()
    teacher.ready("class").click("Your data")
    teacher.ready("your_data").shows("Height").shows("172.4")
    teacher.page.go_back()

    teacher.ready("class").click("End the class")
    teacher.click("Erase and end")
    ann.shows("This class has ended")
    for each in (teacher.shows("Start a class"), ann):
        assert set(each.page.evaluate("Object.keys(localStorage)")) <= {"normnorm first visit"}


def test_a_student_has_one_answer_and_can_change_it_until_it_is_locked(device, teacher):
    teacher.click("Measurements")
    ann = device(teacher.join_link, phone=True)
    ann.measure("1,750").shows("Do you mean 1750 or 1.75?")
    ann.measure("170,500").shows("Sent: 170.5 cm")
    ann.click("Send")
    ann.page.reload()
    again = device(teacher.join_link, beside=ann.shows("Sent: 170.5 cm"))
    again.measure("171").shows("Sent: 171 cm")
    ann.shows("Sent: 171 cm")
    again.page.close()
    teacher.shows("1 answer").shows("1 joined")

    # What counts is when Send was pressed, and not when the connection came back.
    ann.page.context.set_offline(True)
    ann.measure("173").shows("saved on this phone")
    teacher.click("Lock")
    ann.page.context.set_offline(False)
    ann.shows("Sent: 173 cm. The task is locked.")
    teacher.click("Unlock")
    ann.measure("171").shows("Sent: 171 cm").page.context.set_offline(True)
    ann.measure("171").shows("Reconnecting")
    teacher.click("Lock")
    ann.measure("199").page.context.set_offline(False)
    ann.shows("You sent that after the task was locked. Your answer is still 171 cm.")
    teacher.scope.get_by_role("button", name="Run it again").dblclick()
    teacher.shows("0 answers").click("Back to the last round")
    teacher.shows("1 answer").click("Run it again")
    ann.measure("172").shows("Sent: 172 cm")
    assert teacher.csv()[1:] == ["1,measurements,1,171,,,no", "1,measurements,2,172,,,no"]

    teacher.click("Reveal")
    teacher.unfold().click("List the values", "checkbox")
    teacher.click("Strike out 172")
    ann.measure("174").shows("Sent: 174 cm")
    assert teacher.csv()[2] == "1,measurements,2,174,,,no"
    ann.measure("172").shows("Sent: 172 cm")
    assert teacher.csv()[2] == "1,measurements,2,172,,,yes"

    ann.page.goto(teacher.join_link[:-6] + "XXXXXX")
    ann.shows("No class has this code").box("code").fill("XXX")
    ann.shows("A code has 6 characters")


def test_a_lessons_question_is_put_to_the_class(device, teacher):
    ann = device(teacher.join_link, phone=True)
    teacher.click("Predictions")
    ann.believe(160, 180)
    lessons = teacher.page.url.partition("class?")[0] + "lessons?lesson=known_sd"
    teacher.page.goto(f"{lessons}&step=4")
    teacher.ready().click("Ask the class")
    ann.shows("Where will the peak of the posterior be?").scope.get_by_role("button").nth(1).click()
    expect(teacher.scope.locator(".class-picture canvas").first).to_be_visible()
    for each in (teacher, ann):
        each.shows("Predict the posterior The prior has mean 98.6, and the data have mean 97.7.")
    teacher.shows("1 answer").click("Reveal")
    expect(ann.scope.locator(".vote > b").nth(1)).to_have_text("1")
    assert not re.search("Right|(were|not) right", ann.text + teacher.text)
    teacher.click("Show the truth")
    for each in (teacher, ann):
        expect(each.scope.locator(".vote.right:visible")).to_have_count(1)
    ann.shows("Your answer was not right")

    teacher.click("Back to the lesson")
    teacher.ready("lessons").shows("Predict the posterior").page.keyboard.press("PageDown")
    teacher.shows("Calculate the mean").click("Ask the class")
    ann.type("Your answer", "97,75")
    teacher.shows("1 answer").answer_for(1, [7, 98.15])
    teacher.shows("2 answers").answer_for(2, [7, 9775])
    teacher.shows("3 answers").click("Reveal")
    teacher.shows("The chart leaves out 1 value")
    assert "97.746" not in ann.text + teacher.text + own_labels(teacher)
    teacher.click("Show the truth")
    ann.shows("The answer is 97.75")
    assert "97.75: 1 of 3 were right" in own_labels(teacher)
    ann.shows("You were right")
    count, chart = teacher.scope.locator(".class-tally").bounding_box(), teacher.scope.locator(".chart:visible").last
    assert count["y"] + count["height"] <= chart.bounding_box()["y"]

    teacher.click("Summary")
    (first, hardest), (second, easier) = teacher.table("Class summary").items()
    assert (first, second) == ("Round 2", "Round 3")
    assert hardest[0] == "Predict the posterior: Where will the peak of the posterior be?"
    assert hardest[1:] == ["0% (0 of 1)", "Close to 97.7", "Halfway, at 98.15 (1 student)"]
    assert easier[1:] == ["33% (1 of 3)", "97.75", "98.15; 9775 (1 student each)"]
    teacher.assert_accessible()
    head, guess, choice, number, *_ = (row[7:] for row in teacher.csv_rows())
    assert (head, guess) == (["question", "answer", "right"], ["", "", ""])
    assert (choice, number[1:]) == (
        ["Where will the peak of the posterior be?", "Halfway, at 98.15", "no"],
        ["97.75", "yes"],
    )

    # Earlier rounds can be shown again, and a phone still has its answers to them.
    teacher.click("Predictions")
    teacher.unfold().click("Round 2: Where will the peak of the posterior be? (1 answer)")
    ann.shows("Your answer was not right")
    teacher.click("Guess the posterior")
    ann.shows("Sent: 160 to 180 cm")
    teacher.shows("Height: where will the posterior be?").shows("1 answer")


def test_the_clicker_gives_nothing_away_and_returns_to_the_lesson(device, server):
    teacher = device(f"{server.url}/{HEIGHT}&sigma=9&present=1")
    teacher.click("Start a class")
    teacher.click("Predictions")
    teacher.answer_for(1, [1, 160, 180], [2, 170])
    teacher.shows("1 answer").press("PageDown").press("PageDown").shows("what is your measurement?")
    for _ in range(2):  # Before the measurements are revealed, and then before they are played.
        teacher.press("PageUp").shows("The typical guess is").press("PageDown").shows("Height: what is")
        teacher.press("PageDown")
    teacher.shows("After 1 measurement").click("Predictions")
    teacher.shows("Locked").press("PageDown").shows("with 95% probability")

    teacher.page.goto(f"{server.url}/lessons?lesson=known_sd&step=4&present=1")
    teacher.ready().click("Ask the class")
    teacher.ready("class").press("PageDown").press("PageDown").shows("✓ Right").press("PageDown")
    assert teacher.ready("lessons").query["step"] == "4"


def test_a_questions_formulas_reach_every_screen_and_its_explanation_waits(device, teacher):
    ann = device(teacher.join_link, phone=True)
    teacher.page.goto(teacher.page.url.partition("class?")[0] + "lessons" + fragment(WITH_FORMULAS))
    teacher.ready().click("Ask the class")
    ann.scope.locator(".class-choice:has(msqrt)").click()
    expect(ann.scope.locator(".class-status msqrt")).to_be_visible()
    teacher.shows("1 answer").click("Reveal")
    for each in (teacher, ann):
        expect(each.scope.locator("h1:visible mfrac")).to_be_visible()
        expect(each.scope.locator(".class-premise:visible mn[data-value]")).to_have_text("208")
        expect(each.scope.locator(".vote:visible math")).to_have_count(2)
    assert "Precisions add" not in ann.page.evaluate("JSON.stringify(normnorm.shown.store.state)")
    teacher.click("Show the truth")
    for each in (teacher, ann):
        expect(each.shows("Precisions add").scope.locator(".answer:visible math")).to_be_visible()
    teacher.click("Summary")
    expect(teacher.scope.locator(".class-summary math:visible")).to_have_count(3)


def test_a_running_class_keeps_its_numbers_whatever_the_page_is_given(device, server):
    teacher = device(f"{server.url}/{HEIGHT}&sigma=9")
    teacher.click("Start a class")
    teacher.click("Measurements")
    ann = device(teacher.join_link, phone=True)
    teacher.click("Reveal")
    teacher.option("Reset")
    ann.measure("172").shows("Sent: 172 cm")
    for query in ("", "?name=Age&unit=years&low=0&high=9&sigma=2"):
        teacher.shows("Height: what is").shows("n = 1").shows("σ is set to 9")
        teacher.page.goto(f"{server.url}/class{query}")
    teacher.ready().shows("Height: what is").shows("n = 1").shows("σ is set to 9")
    ann.measure("173").shows("Sent: 173 cm")


def test_a_rehearsal_runs_on_the_static_site_by_clicker(site):
    teacher = Device(site("class", name="<b>Cost</b>", low=-0.002, high=0.003, present=1).page)
    teacher.shows("A real class, with phones, needs the full app")
    teacher.click("Rehearse with a simulated class")
    teacher.shows("these students are simulated").shows("<b>Cost</b>")
    for words in ("80 answers", "The typical prior"):
        teacher.page.keyboard.press("PageDown")
        teacher.shows(words)
    teacher.click("Measurements")
    teacher.shows("80 answers").page.reload()
    for words in ("Before any data", "After 1 measurement,"):
        teacher.ready().page.keyboard.press("PageDown")
        teacher.shows(words)
    teacher.shows("n = 79").shows("These values are left out").assert_sound()
    assert len(peaks(teacher, "posterior")) == 80
