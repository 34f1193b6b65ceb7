"""Tables that could give a wrong answer without a word. The files' answers come from R and pandas."""

import statistics

import numpy as np
import pytest

from normnorm.data import Doubt, read_table, read_values
from tests.data.test_course_files import CAFFEINE, FILES, table


def opened(text):
    read = read_table(text)
    return read.values(read.suggested).numbers.tolist()


@pytest.mark.parametrize(
    ("name", "choice", "n", "statistic", "expected"),
    [
        ("tabs_to_align_names.txt", {"column": "height"}, 5, statistics.mean, 173.4),
        ("register.csv", {"column": "Height (cm)", "skip": [6]}, 7, statistics.mean, 173.829),
        ("average_for_each_group.xlsx", CAFFEINE, 12, statistics.stdev, 3.11403),
        ("overall_row.xlsx", {"column": "After"}, 24, statistics.stdev, 9.92638),
        ("revman_pooled_row.csv", {"column": "Effect Estimate", "skip": [3]}, 3, statistics.mean, 2.125),
    ],
)
def test_a_file_gives_its_known_summary(name, choice, n, statistic, expected):
    numbers = read_values(FILES / name, **choice)
    assert (len(numbers), statistic(numbers)) == (n, pytest.approx(expected, rel=1e-5))


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ((FILES / "register.csv").read_text(), "Line 6, column “Height \\(cm\\)”"),
        ((FILES / "revman_pooled_row.csv").read_text(), "Line 3.*summary"),
        ("Élève,taille\n20231,171\n20257,absent\n20244,168\n20270,180", "Line 3, column “taille”"),
        ("StudentID,height\n7,171\n3,absent\n12,168\n5,180", "Line 3, column “height”"),
        ("id,height\n7,171\n3,absent\n12,absent\n5,absent\n8,180", "Line 3, column “height”"),
        ("height,weight\n171.5,60.5\nabsent,70.5\n168.5,66.5", "Line 3, column “height”"),
    ],
    ids=lambda text: text[:16],
)
def test_the_column_that_was_meant_is_asked_about_whatever_its_faults(text, question):
    with pytest.raises(Doubt, match=question):
        opened(text)


def test_ids_are_not_read_for_lack_of_other_numbers():
    text = "Student number,height\n20231,tall\n20244,short"
    with pytest.raises(ValueError, match="look like IDs"):
        read_table(text).values()
    assert read_table(text).values("Student number").numbers.tolist() == [20231, 20244]


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("Student name\tx\ty\nAnn\t\t1\t5\nBo Li\t\t2\t6", "x", [1, 2]),
        ("Ann\t\t1.5\t5\nBartholomew\t2.5\t6\nCy\t\t7\t7", "Column 2", [1.5, 2.5, 7]),
        ("\t\tx\ty\nAnn\t\t1\t5\nBartholomew\t2\t6", "y", [5, 6]),
        ("name\t\tx\ty\n" + "Ann\t\t1\t5\n" * 99 + "Bartholomew\t2\t6", "x", [1] * 99 + [2]),
        ("name\tx\ty\nAnn\t\t5\nBob\t2\t6\nCy\t3", "x", [2, 3]),
        ("A\t1.5\t\t4\nB\t\t2\t5\nC\t3.5\t\t7", "Column 2", [1.5, 3.5]),
        ("name\tx\t\nAnn\t\t5\nBob\t2\t\nCy\t3\t", "x", [2, 3]),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_run_of_tabs_is_one_gap_where_it_lines_columns_up_and_otherwise_empty_cells(text, column, expected):
    assert read_table(text).values(column).numbers.tolist() == expected


def test_a_gap_among_runs_of_tabs_is_asked_about():
    with pytest.raises(Doubt, match=r"Line 4.*3 cells"):
        read_table("name\t\tx\ty\nAnn\t\t1\t5\nBartholomew\t2\t6\nCy\t\t\t7").values("x")


PUPILS = "name,group,x\nAnna,red,61\nBenedict,blue,90\nCara,red,75\nDev,blue,48\nEli,red,83\nFay,blue,66\n"
SCORES = [61, 90, 75, 48, 83, 66]


@pytest.mark.parametrize(
    "foot",
    [
        "Average,red,73\nAverage,blue,68",
        "Snitt,red,73\nSnitt,blue,68",
        ",red,73\n,blue,68",
        "Snitt,red,73\nSnitt,blue,68\nMinst,red,61\nMinst,blue,48",
        "Snitt,red,73\nSnitt,blue,68\nOverall,,70.5",
        "Red mean,,73\nBlue mean,,68",
        "Mean (red),red,73\nMean (blue),blue,68",
        "Ortalama red,,73\nOrtalama blue,,68",
        "Overall,,70.5",
    ],
)
def test_a_summary_of_each_group_is_left_out_with_a_note_in_any_language(foot):
    values = read_table(PUPILS + foot).values("x")
    assert (values.numbers.tolist(), len(values.notes)) == (SCORES, len(foot.splitlines()))


@pytest.mark.parametrize("foot", ["Alle,,70.5", "Alle,red,70.5", "Kokonaisuus,red,70.5"])
def test_a_last_row_with_the_mean_and_an_odd_label_or_digits_is_never_a_pupil_unasked(foot):
    try:
        outcome = opened(PUPILS + foot) == SCORES
    except Doubt as doubt:
        outcome = "summary" in doubt.question
    assert outcome


def test_group_averages_that_are_out_of_date_or_have_no_label_are_asked_about():
    unlabelled = "g,x\na,1\nb,7\na,2\nb,4\na,2\nb,9\na,1.6666666666666667\nb,6.6667"
    for text, skip, line in (
        (PUPILS + "Average,red,72\nAverage,blue,68", [], 8),
        (unlabelled, [], 8),
        (unlabelled, [8], 9),
    ):
        with pytest.raises(Doubt, match=f"Line {line}"):
            read_table(text, skip=skip).values()


def test_a_group_is_one_however_its_accent_is_encoded():
    assert read_table("g,x\nCaf\u00e9,1\nCafe\u0301,2\nTea,7").groups("g") == ["Caf\u00e9", "Tea"]


def test_pupils_who_share_a_name_or_are_average_are_kept():
    assert opened(PUPILS + "Anna,blue,68") == [*SCORES, 68]
    assert opened(PUPILS + "Gus,red,73\nGus,blue,70") == [*SCORES, 73, 70]


def test_ordinary_classes_lose_no_pupil_and_are_seldom_asked_about():
    rng, asked = np.random.default_rng(1), 0
    names = ["Ann", "Ben", "Cara", "Dev", "Eli", "Fay", "Gustavo", "Hana", "Ivan", "Jo", "Kai", "Lena", "Max", "Nia"]
    for _ in range(100):
        scores = rng.normal(60, rng.choice([1, 10]), rng.integers(6, 20)).round(rng.integers(2)).tolist()
        lines = [f"{rng.choice(names)},{rng.choice(['red', 'blue'])},{score:g}" for score in scores]
        try:
            assert opened("\n".join(["name,group,x", *lines])) == scores
        except Doubt:
            asked += 1
    assert asked <= 3


@pytest.mark.parametrize("name", ["na_as_group.csv", "blank_group.csv"])
def test_rows_with_no_group_are_counted(name):
    groups = table(name).grouped("score", "arm")
    assert {label: values.numbers.mean() for label, values in groups.items()} == {"drug": 13, "placebo": 8}
    notes = ["2 rows have no group in “arm”, and were left out."]
    assert groups["drug"].notes == table(name).values("score", where=("arm", "drug")).notes == notes


def test_none_is_a_group_and_so_is_na_among_codes_like_it():
    assert read_table("dose,x\nNone,1\nLow,2\nn/a,7").groups("dose") == ["None", "Low"]
    assert read_table("region,x\nEU,1\nNA,2\nAS,7").groups("region") == ["EU", "NA", "AS"]
