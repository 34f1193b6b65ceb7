"""What Python tells the Your data page about a file."""

import pytest

from normnorm.parts.your_data.reading import read
from tests.data.test_course_files import FILES


def answer(text, **choices):
    return read(text.encode(), {"source": "own", "title": "class.csv", **choices})


def test_a_faulty_column_brings_a_question_and_no_new_data():
    register = answer((FILES / "register.csv").read_text())
    assert (register["choices"]["column"], "sample" in register) == ("Height (cm)", False)
    only_ids = "Student number,height\n20231,tall\n20244,short"
    asked = answer(only_ids)
    assert "IDs" in asked["problem"]
    assert answer(only_ids, **asked["replies"][0][1])["sample"]["values"] == [20231, 20244]


def test_a_column_for_each_group_can_be_compared():
    groups = answer((FILES / "two_columns_two_groups.csv").read_text())["sample"]["groups"]
    assert [row[:3] for row in groups] == [["drug", 6, pytest.approx(5.31667, abs=1e-5)], ["placebo", 4, 3.75]]
    assert "Line 3, column “b”" in answer("a,b\n5.5,3\n4,absent\n7,9")["sample"]["uncompared"]
    for text in "name,before,after\nAnn,5,3\nBob,7,9", "height (cm),weight (kg)\n171,60\n180,75":
        assert "groups" not in answer(text)["sample"]


def test_long_labels_stay_different():
    long = "Students who took the morning section of the course"
    labels = [f"{long} in May", f"{long} in June", f"{long} A {long}", f"{long} B {long}"]
    groups = answer("g,x\n" + "".join(f"{label},5\n{label},7\n" for label in labels), by="g")["sample"]["groups"]
    assert len({row[0] for row in groups}) == len({row[4] for row in groups}) == 4
    assert groups[1][0].endswith("June")
    assert max(len(row[0]) for row in groups) == 40


def test_a_computed_cell_is_shown_without_its_stray_digits():
    shown = answer("who,x\nAnn,69.1\nBob,70.075\nMean,69.58749999999999")
    assert shown["rows"][-1][2] == ["Mean", "69.5875"]
    assert "“Mean 69.5875”" in shown["sample"]["notes"]
