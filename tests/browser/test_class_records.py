"""What the browsers store of a class: when storage is full or blocked, between tabs, and from an earlier release."""

import json
from pathlib import Path

import pytest

from tests.support.classroom import Device

FILL_STORAGE = """() => {
  for (let size = 2 ** 22, key = 0; size >= 1; ) {
    try { localStorage.setItem(key++, "x".repeat(size)) } catch { size /= 2 }
  }
}"""
BLOCK_STORAGE = """for (const area of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, area, { get() { throw new DOMException("Blocked", "SecurityError") } });
}"""


@pytest.fixture
def teacher(device, server):
    teacher = device(f"{server.url}/class")
    teacher.click("Start a class")
    teacher.click("Measurements")
    teacher.answer_for(0, [2, 7])
    return teacher.shows("1 answer")


def resume(teacher, link):
    teacher.click(f"Resume {link[-6:]}: Sleep last night")
    return teacher


def test_a_full_storage_loses_no_answer_and_strands_no_phone(device, teacher, server):
    link = teacher.join_link
    teacher.page.evaluate(FILL_STORAGE)
    for number in range(1, 4):
        teacher.answer_for(number, [2, 8])
    teacher.shows("4 answers").shows("storage is full or blocked").click("Priors")
    ann = device(link, phone=True).believe(6, 9)
    teacher.page.reload()
    teacher.shows("what do you believe").shows("1 answer").click("Measurements")
    ann.measure("6").shows("Sent: 6")
    teacher.shows("5 answers").page.close()

    # A new tab has only the old record, and gets the rest from the room.
    later = resume(device(f"{server.url}/class", beside=teacher), link)
    later.shows("5 answers").click("Priors")
    ann.shows("what do you believe").shows("Sent: 6 to 9")


def test_a_duplicated_tab_leaves_the_class_where_it_is(teacher):
    link = teacher.join_link
    with teacher.page.expect_popup() as opened:
        teacher.page.evaluate("open(location.href)")  # As Duplicate does, this copies the tab's storage.
    twin = Device(opened.value).ready().shows(f"The class {link[-6:]} was last open in another tab")
    teacher.answer_for(1, [2, 8])
    teacher.shows("2 answers")
    resume(twin, link).shows("2 answers")
    teacher.shows("was last open in another tab").page.reload()
    teacher.shows("was last open in another tab")


def test_a_class_that_another_tab_erased_does_not_come_back(device, teacher, server):
    link = teacher.join_link
    teacher.page.goto("about:blank")
    other = resume(device(f"{server.url}/class", beside=teacher), link)
    other.click("End the class")
    other.click("Erase and end")
    other.page.close()
    teacher.page.route("**/nn/rooms/**", lambda route: route.abort())  # A restarted server would not know either.
    teacher.page.goto(f"{server.url}/class")
    assert "Resume" not in teacher.ready().shows("Start a class").text
    assert link[-6:] not in teacher.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_phone_with_no_storage_is_one_student_through_reloads(device, teacher):
    ann = device(f"{teacher.join_link}/", phone=True, script=BLOCK_STORAGE)
    ann.measure("6").shows("Sent: 6").page.reload()
    ann.shows("Sent: 6").measure("6.5").shows("Sent: 6.5")
    assert teacher.shows("2 joined").csv()[1:] == ["1,measurements,1,7,,,no", "2,measurements,1,6.5,,,no"]


def holding(server, kind, record):
    """A script that stores a record, unless the page has stored it since."""
    key = json.dumps(f"normnorm {kind} {server.url}/ {record['code']}")
    return f"localStorage[{key}] ??= JSON.stringify({{ ...{json.dumps(record)}, saved: Date.now() }})"


@pytest.fixture
def stored():
    """The records and the CSV of a class, as release a4b36f1 wrote them."""
    return json.loads((Path(__file__).parent / "class_format_1.json").read_text("utf-8"))


def test_a_class_stored_in_format_1_opens_whole(device, server, stored):
    teacher = device(f"{server.url}/class", script=holding(server, "class", stored["class"]))
    teacher.click("Resume 74C3HR: Height")
    ann = device(teacher.join_link, phone=True, script=holding(server, "phone", stored["phone"]))
    ann.shows("Sent: Midway, at 98.15")
    assert teacher.shows("Where will the posterior peak?").shows("4 joined").csv() == stored["csv"]
    teacher.click("Show the truth")
    ann.shows("Your answer was not right")
    teacher.click("Guess the posterior")
    teacher.shows("1 answer").click("Measurements")
    teacher.shows("n = 2, mean 170.0").shows("σ is set to 9")
    ann.shows("is between 160 and 180 cm. After 2 measurements")


def test_a_questions_words_stay_text_in_the_csv_and_the_summary(device, server, stored):
    prompt = '=1+1, "σ"\n<b>x</b>'
    stored["class"]["settings"]["question"] |= {"title": "", "prompt": prompt, "choices": ["a", "@b", "-c"]}
    teacher = device(f"{server.url}/class", script=holding(server, "class", stored["class"]))
    teacher.click("Resume 74C3HR: Height")
    assert teacher.csv_rows()[-1][7:] == [f"'{prompt}", "'@b", "no"]
    teacher.click("Summary")
    assert teacher.table("Class summary") == {"Round 2": [prompt, "0% (0 of 1)", "-c", "@b (1 student)"]}
