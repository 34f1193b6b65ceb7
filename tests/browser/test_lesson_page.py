"""Playing, writing, sharing and printing a lesson."""

import base64
import random
import re
import zlib
from pathlib import Path
from statistics import NormalDist

import pytest
from playwright.sync_api import expect

from normnorm import lessons
from normnorm.build import runtime
from tests.needs import program
from tests.support.servers import nginx

SAVED = Path(__file__).parents[1] / "host" / "saved_lessons"
SAMPLE = (SAVED / "format_1.md").read_text("utf-8")
STILL = {"reduced_motion": "reduce"}


def fragment(text):
    return f"#lesson=1.{base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip('=')}.z"


def posterior(mu0=98.6, tau0=0.3, sigma=1, n=208, ybar=97.7):
    precision = tau0**-2 + n / sigma**2
    return NormalDist((mu0 / tau0**2 + n * ybar / sigma**2) / precision, precision**-0.5)


def words(visit):
    return expect(visit.scope.locator(".lesson-words"))


def on_step(visit, number):
    expect(visit.scope.locator(".lesson-footer summary b")).to_contain_text(re.compile(f"^{number} of"))


@pytest.fixture
def fresh(open_url, site_folder):
    def open_(end="", page="lessons", **more):
        return open_url(f"{site_folder.as_uri()}/{page}.html{end}", **STILL | more)

    return open_


def test_a_step_hides_its_answer_until_the_student_commits_and_a_reload_loses_nothing(fresh):
    visit = fresh((SAVED / "format_1.link").read_text().strip().removeprefix("/lessons"))
    words(visit).to_contain_text("τ0=2 g")
    assert "498" not in visit.text
    visit.click("At 500", "radio")
    words(visit).to_contain_text("Not right. It is 498.000.", use_inner_text=True)
    expect(visit.scope.get_by_role("radio", name="Midway")).to_be_disabled()
    visit.type("Sample size, exact value", 27)
    words(visit).to_contain_text("It is 497.000.")

    visit.page.keyboard.press("PageDown")
    visit.type("Your answer", "1,414")
    expect(visit.alert).to_contain_text("could mean 1414 or 1.414")
    visit.type("Your answer", "1,4240")
    words(visit).to_contain_text("Right. The answer is 1.414.", use_inner_text=True)
    visit.page.keyboard.press("ArrowRight")
    words(visit).to_contain_text("Mean: 29.36")
    assert visit.query == visit.query | {"step": "3", "lesson": ""}
    assert "example" not in visit.query

    visit.page.reload()
    on_step(visit, 3)
    visit.click("Back")
    expect(visit.box("Your answer")).to_have_value("1.424")
    visit.page.keyboard.press("PageUp")
    words(visit).to_contain_text("Not right. It is 498.000.", use_inner_text=True)
    visit.scope.locator(".lesson-footer summary").click()
    assert not re.search(r"\b(Edit|Copy and change|[Kk]ey)\b", visit.text)
    visit.click("Start again, with no answers")
    expect(visit.scope.get_by_role("radio", name="Midway")).to_be_enabled()
    assert visit.copied_link().endswith(fragment(SAMPLE))


def test_curves_glide_between_steps_and_end_on_the_steps_own_values(fresh):
    visit = fresh("?lesson=start&step=4", reduced_motion="no-preference", user_agent="With a clock of its own")
    on_step(visit, 4)
    visit.page.clock.install()
    visit.page.clock.pause_at(2e9)
    visit.scope.get_by_role("radio", name="Make it narrower").dispatch_event("click")
    visit.page.clock.run_for(230)
    assert 1 < int(visit.box("Sample size").input_value()) < 25
    words(visit).to_contain_text("= 2.0 minutes")
    visit.page.clock.run_for(400)
    assert visit.box("Sample size").input_value() == "25"


def test_the_lecture_on_body_temperature_marks_what_the_model_says(fresh):
    visit = fresh("?lesson=known_sd&step=6", phone=True)
    words(visit).to_contain_text("97.746")
    changes = [{"level": 0.8}, {"n": 20}, {"ybar": 98}, {"mu0": 98}, {"tau0": 0.1}, {"sigma": 0.5}]
    for _ in range(2):
        visit.click("Next")
    for change in changes:
        visit.click("Next")
        level = change.pop("level", 0.98)
        before, after = posterior(), posterior(**change)
        lower, upper = after.inv_cdf((1 - level) / 2), after.inv_cdf((1 + level) / 2)
        moved, grown = (
            round(after.mean - before.mean, 9),
            round(upper - lower - 2 * (before.inv_cdf(0.99) - before.mean), 9),
        )
        centre = "Same" if not moved else "Higher" if moved > 0 else "Lower"
        visit.click(f"{centre} centre, {'same width' if not grown else 'wider' if grown > 0 else 'narrower'}", "radio")
        words(visit).to_contain_text(re.compile(rf"Right\..*{lower:.3f} to {upper:.3f}", re.S), use_inner_text=True)


@pytest.mark.parametrize("name", lessons.bundled())
def test_a_bundled_lesson_has_every_picture_and_value_on_the_static_site(fresh, name):
    """The worksheet has each step's picture, and the key each picture after an answer."""
    text = ""
    for view in ("worksheet", "key"):
        visit = fresh(f"?lesson={name}&view={view}")
        paper = visit.scope.locator(".lesson-paper")
        expect(paper.get_by_role("button", name="Print")).to_be_enabled(timeout=60_000)
        assert not paper.locator(".notice:not([hidden])").count()
        for picture in paper.locator("section > .lesson-picture:visible").all():
            assert picture.locator("svg.marks, table, .equation").filter(visible=True).count()
        assert not re.search(r"\{\{|NaN|undefined|needs the full app", paper.inner_text())
        assert not {"", "…"} & set(paper.locator("[data-value]:visible").all_inner_texts())
        assert (paper.locator(".room:visible").count() > 0) == (view == "worksheet")
        text += f"{view}: {paper.inner_text()}"
    worksheet, key = text.split("key: ", 1)
    explanation = re.findall(r"Explanation: ([\w ,']{18})", lessons.bundled()[name])[-1]
    assert explanation in key
    assert explanation not in worksheet
    for figure in {"known_sd": ["97.746"], "unknown_sd": ["29.36", "40.23"]}.get(name, []):
        assert figure in worksheet


def test_a_worksheet_turns_the_page_before_what_may_tell_an_answer(fresh):
    def step(n, asks=True):
        return (
            "## Step\n" + (f"Picture: explore?n={n}\n" if n else "") + ("Question: Why?\nAnswer: 1\n" if asks else "")
        )

    steps = [step(1, asks=False), step(2), step(2), step(3), step(None), step(None, asks=False)]
    paper = fresh("?view=worksheet" + fragment("".join(["normnorm lesson 1\n", *steps]))).scope.locator(".lesson-paper")
    expect(paper.get_by_role("button", name="Print")).to_be_enabled()
    breaks = paper.locator("> section").evaluate_all("all => all.map((one) => getComputedStyle(one).breakBefore)")
    assert breaks == ["auto", "auto", "auto", "page", "auto", "page"]


def test_a_teacher_writes_a_lesson_with_no_code_and_a_student_gets_it(fresh):
    page = fresh("?example=stubborn", "index")
    page.type("Sample size, exact value", 144)
    page.option("Add this picture to my lesson")
    page.click("Write its words")
    page.box("The lesson's title").fill("Flour")
    page.box("Heading").fill("First")
    page.box("Words").fill("## It is ")
    page.scope.get_by_label("Insert a live value").select_option("posterior_mean")
    page.click("A choice", "radio")
    for name, text in {"Question": "From {{n}} to 432?", "Choice 1": "Up", "Choice 2": "Down"}.items():
        page.box(name).fill(text)
    page.click("Share")
    expect(page.scope.get_by_role("dialog")).to_contain_text("Step 1 (“First”): no choice is marked")
    page.click("Close")
    page.click("Choice 2 is right", "radio")
    page.click("After the answer", "radio")
    page.type("Sample size, exact value", 432)
    page.click("Keep these settings")

    # Another tab adds a picture while the editor is open.
    fresh("", "unknown_sd").option("Add this picture to my lesson")
    page.click("2. No heading")
    page.box("Heading").fill("Second")
    page.click("Move this step up")
    page.click("Delete this step")
    steps = page.scope.locator(".lesson-steps button")
    expect(steps).to_have_text(["1. First"], use_inner_text=True)
    page.click("Undo")
    page.click("Undo")
    expect(steps).to_have_text(["1. First", "2. Second"], use_inner_text=True)
    page.page.close()

    page = fresh()
    page.click("Edit")
    page.click("Share")
    with page.page.expect_download() as download:
        page.click("Save as a file")
    text = download.value.path().read_text("utf-8")
    assert download.value.suggested_filename == "flour.md"
    assert [name for name, _ in lessons.pictures(text)] == ["explore", "explore", "unknown_sd"]
    page.page.context.grant_permissions(["clipboard-read"])
    page.click("Copy the link")
    expect(page.box("The link to this page")).to_have_value(re.compile("lessons.html#lesson=1."))

    assert page.page.evaluate("navigator.clipboard.readText()") == page.box("The link to this page").input_value()
    student = fresh("#" + page.box("The link to this page").input_value().partition("#")[2], phone=True)
    words(student).to_contain_text("## It is 498.000")
    student.click("Down", "radio")
    words(student).to_contain_text(re.compile(r"It is 497.000\s+From 144 to 432\?.*Right\.", re.S), use_inner_text=True)


def test_a_picture_from_your_data_keeps_its_summary_and_not_the_values(fresh):
    visit = fresh("", "your_data")
    visit.box("Type or paste numbers").fill("171.25\n165.5\n182.75\n176.5")
    visit.click("Read these numbers")
    expect(visit.scope.locator(".answer:visible")).to_contain_text("4 values is 174")
    visit.option("Add this picture to my lesson")
    expect(visit.scope.get_by_text("Added as step 1")).to_be_visible()
    kept = visit.page.evaluate("JSON.stringify(localStorage)")
    assert "n=4&ybar=174&" in kept
    assert "182.75" not in kept


def test_a_broken_lesson_is_named_and_leaves_the_draft_alone(fresh, tmp_path):
    visit = fresh()
    visit.scope.get_by_role("button", name="Copy and change").first.click()
    visit.box("The lesson's title").fill("Mine")
    files = {
        "Step 1 (“The claim”) has “Question:” twice": SAMPLE.replace("## Its SD", "").encode(),
        "is not UTF-8 text": SAMPLE.encode("utf-16"),
        "the limit is 200,000 characters": b"x" * 1_000_000,
    }
    visit = fresh(fragment(SAMPLE)[:-40])
    expect(visit.alert).to_contain_text("cut off")
    for good, bad, expected in [
        ("tau0=2", "tauo=2", "its picture has no key “tauo”"),
        ("tau0=2", "tau0=-5", "in its picture, Prior SD (tau0) must be a positive"),
        ("chart, n", "chrt, n", "its picture has no part “chrt”"),
        ("after: hide", "after: hid", "its picture has no key “hid”"),
    ]:
        expect(fresh(fragment(SAMPLE.replace(good, bad))).alert).to_contain_text(f"Step 1 (“The claim”): {expected}")
    for expected, content in files.items():
        (tmp_path / "lesson.md").write_bytes(content)
        visit.scope.get_by_label("Open a file").set_input_files(tmp_path / "lesson.md")
        expect(visit.alert.last).to_contain_text(expected)
    visit.click("Delete")
    visit.click("Undo")
    expect(visit.scope.locator(".draft:visible p")).to_contain_text(["Mine 7 steps"])


def test_a_strangers_lesson_stays_text_and_has_no_key(fresh):
    markup = "<img src=https://example.org/a onerror=alert(1)>"
    text = SAMPLE.replace("Bags of flour", markup).replace("The claim", markup).replace("At 500", f"**{markup}**")
    text = text.replace("The **prior**", rf"{markup} $\text{{{markup}}}$").replace("explore?", "https://example.org/?")
    visit = fresh("?view=key" + fragment(text))
    on_step(visit, 1)
    visit.scope.locator(".lesson-step canvas").wait_for()
    assert visit.text.replace("\u00a0", " ").count(markup) >= 5
    assert not visit.scope.locator(".lessons img[src]").count()
    expect(fresh(fragment(SAMPLE.replace("explore?", "class?"))).alert).to_contain_text(
        "“class”, but no page with pictures has that name"
    )


MATHEMATICS = r"""normnorm lesson 1
## Completing the square
Picture: explore?n=20
Show: chart, n

For $\theta \in \mathbb{R}$ and $\text{a sample of {{n}} people}$:
$$\begin{aligned} a &= \left[\frac{\frac{ {{n}} }{\sigma^2}}{\tau_0^2}\right] \\ &= [b] \end{aligned}$$

| Part | Size |
|---|--:|
| **Data** | {{n}} |

```r
post <- 2*a*3
```
"""


def test_formulas_are_mathml_with_live_values_and_their_library_loads_only_when_needed(fresh):
    visit = fresh(fragment(MATHEMATICS.replace("$", "")), phone=True)
    expect(visit.scope.get_by_role("cell", name="20")).to_be_visible()
    assert visit.page.evaluate("['markdown', 'formulas'].map((name) => name in normnormLibraries)") == [True, False]

    visit = fresh(fragment(MATHEMATICS), phone=True)
    formulas = visit.scope.locator(".lesson-words math")
    expect(formulas).to_have_count(3)
    visit.type("Sample size, exact value", 35)
    expect(formulas).to_contain_text(["θ∈ℝ", "a sample of 35 people", "[35σ2τ02]"])
    expect(formulas.locator("mtr")).to_have_count(2)
    visit.page.wait_for_function("document.fonts.check('1em nn-math')")
    grown, plain = (bracket.bounding_box()["height"] for bracket in formulas.locator("mo", has_text="[").all())
    assert grown > 1.8 * plain
    expect(visit.scope.locator(".lesson-words pre")).to_have_text("post <- 2*a*3")


def test_the_site_has_the_notices_of_the_lessons_libraries(site_folder):
    notices = (site_folder / "nn" / "LICENSES.txt").read_text("utf-8")
    assert all(holder in notices for holder in ("Ron Kok", "Vitaly Puzrin", "Noto Sans Math"))


def test_a_page_with_no_lesson_can_show_a_questions_formulas_or_give_them_as_text(fresh):
    visit = fresh("", "index")
    assert not visit.page.evaluate("'markdown' in normnormLibraries || 'formulas' in normnormLibraries")
    question = {"text": r"Is $\frac{ {{n}} }{\tau_n^2 + 1} = \sqrt{\bar y}$?", "values": {"n": "20"}}
    show = """
        modules["page/site.js"].configure({ root: "./" });
        await modules["lesson/words.js"].showWords(document.querySelector("h1"), question);
        return modules["lesson/words.js"].wordsAsText(question);"""
    text = visit.page.evaluate(f"async (question) => {{ {runtime.modules('lesson/words.js')} {show} }}", question)
    assert text == "Is 20/(τn^2 + 1) = √ȳ?"
    expect(visit.scope.locator("h1 mfrac [data-value]")).to_have_text("20")


def test_a_link_of_thirty_steps_opens_through_nginx(open_url, server, tmp_path):
    chance = random.Random(1)
    steps = [
        f"## Step {n}\nPicture: explore?n={n}\n\nThe mean is {{{{posterior_mean}}}}. {chance.randbytes(400).hex()}"
        for n in range(1, 31)
    ]
    end = fragment("\n".join(["normnorm lesson 1", *steps]))
    assert len(end) > 16_000  # Twice what nginx takes in a request.
    with nginx(program("nginx", "nginx-light"), tmp_path, f"location /stats/ {{ proxy_pass {server.url}/; }}") as url:
        visit = open_url(f"{url}/stats/lessons?step=29{end}", **STILL)
        on_step(visit, 29)
        visit.page.keyboard.press("PageDown")
        words(visit).to_contain_text(f"The mean is {posterior(n=30).mean:.3f}.")
        visit.click("QR code")
        expect(visit.scope.get_by_role("dialog")).to_contain_text("too long for a QR code")


def test_one_tab_reaches_the_question_and_enter_opens_a_pasted_link(fresh):
    visit = fresh("?lesson=known_sd&step=3")
    on_step(visit, 3)
    visit.page.keyboard.press("PageDown")
    words(visit).to_contain_text("Where will the peak of the posterior be?")
    visit.page.keyboard.press("Tab")
    expect(visit.scope.get_by_role("radio", name="Close to 98.6")).to_be_focused()

    box = fresh().box("A lesson's link")
    box.fill(f"https://example.org/lessons{fragment(SAMPLE)}")
    box.press("Enter")
    expect(box.page.locator(".lesson-form")).to_be_visible()
