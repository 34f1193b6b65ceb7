"""A table pasted into Many groups, from its text to the groups in use. The answers come from R or by hand."""

import json
from pathlib import Path

import numpy as np
import pytest

from normnorm import ui
from normnorm.data import read_table
from normnorm.parts.groups.table import LAYOUTS, ROLES, Reading
from normnorm.ui.table_editor import reading_rules
from tests.support.formulas import evaluate, run_host, state

FILES = {file.name: file.read_text("utf-8") for file in (Path(__file__).parents[1] / "data/files/groups").iterdir()}
RULES = json.dumps(reading_rules(ROLES, LAYOUTS))
POOLED = {
    "variance_column.csv": (0.2980, 0.0838),
    "interval_spaces.txt": (2.3471, 0.3659),
    "interval_tabs.tsv": (2.3471, 0.3659),
    "minus_then_space.txt": (-0.2641, 0.0857),
    "total_row.tsv": (0.2796, 0.0857),
    "gap_first.csv": (0.3400, 0.0894),
    "gap_later.csv": (0.3400, 0.0894),
    "comma_in_name.txt": (-0.1980, 0.0857),
    "no_names.tsv": (0.2020, 0.0768),
    "r_write_csv.csv": (0.2020, 0.0768),
    "revman_pooled_row.csv": (1.4286, 0.2182),
}
SAME = [  # Each is the estimates −1.5 and 2, with standard errors of 0.5 and 2.
    "A\t-1.5\t0.5\r\nB\t2\t2\r\n",
    "\ufeffStudy;SE;Estimate\n\nA;0,5;−1,5\nB;2;2\n;;",
    "Results of 2020,,\nStudy,MD,SE\nC,,\nA,-1.5,0.5\nB,2,2",
    "Study MD SE\nA 2001 -1.5 0.5\nB 2004 2 2",
    "Study Year MD SE\nA 2001 -1.5 0.5\nB 2004 2 2",
    "A -1,5 0,5\nB 2,0 2,0",
    '"A, J", -1,5, 0,5\nB, 2, 2',
    "A et al., 2001, -1.5, 0.5\nB, 2, 2",
    "Site 1 -1.5 0.5\nSite 2 2 2",
    "A 2001 -1.5 0.5\nvan B 2 2",
    "Table 2\nStudy   Mean difference   Standard error\nA 2001   -1.5   0.5\nvan B 2004   2   2",
    "  study   yi   vi\n1     A -1.5 0.25\n2     B  2.0 4.00",
    "Name\t\tMD\tSE\nA long name\t-1.5\t0.5\nB\t\t2\t2",
    "| Study | log(OR) | SE |\n|---|---|---|\n| A | -1.5 | 0.5 |\n| B | 2 | 2 |",
    "Class,n,Mean,SD\nA,16,-1.5,2\nB,25,2,10",
    "Study,n1i,m1i,sd1i,n2i,m2i,sd2i,yi,vi\nA,9,1,1,9,1,1,-1.5,0.25\nB,9,1,1,9,1,1,2,4",
    "A -1.5 [-2.48, -0.52]\nB 2 [-1.92, 5.92]\nOverall -1.29 [-2.24, -0.34]",
    "Study\tMD (90% CI)\nA\t-1.5 (-2.3224 to -0.6776)\nB\t2 (-1.2897 to 5.2897)",
    "Study\tMD\t95% CI\nA\t-1.5\t-2.48 to -0.52\nB\t2\t-1.92–5.92",
    "term,Estimate,2.5 %,97.5 %\nA,-1.5,-2.48,-0.52\nB,2,-1.92,5.92",
]
ASKED = {
    FILES["two_arms_spaces.txt"]: "two groups in each study",
    FILES["ratio_with_log_se.tsv"]: "needs the logs of ratios",
    "Study\tEvents\tTotal\tEvents\tTotal\nA\t1\t9\t2\t9": "two groups in each study",
    "A 0.5 (0.25, 1.0)\nB 2 (1, 4)": "not in the middle",
    "Chen 2010 0.35": "What is in each column",
    "Alder 2001 0.1 0.2\nChen 2010 0.35": "not clear how these lines split",
    "Alder 0.1 0.2\nChen 2010 0.35\nElm 0.3 0.1": "not clear how these lines split",
    "Study MD SE\nChen 2010 0.35": "not clear how these lines split",
    "Alder - 0.46 0.2\nBirch - 0.5 0.3": "not clear how these lines split",
    "Study,MD,SE\nAlder,1,5,2\nBirch,3,2": "not clear how these lines split",
    "A 2.0 0.5 3.5\nB 3.1 1.1 5.1": "What is in each column",
    "Study,Estimate,SD\nA,1,2": "What is in each column",
    "Group,n,Mean,Variance\nA,9,1,2": "What is in each column",
    "Study,Estimate,SE^2\nA,1,2": "What is in each column",
    "A,1,2\nB,1O,2": "Row 2, B: the estimate must be",
    "Study,MD,SE\nA,1,2\nB,absent,2": "Row 2, B: the estimate must be",
    "A\t1,234\t20\nB\t987\t30": "for decimals or for thousands",
    "Study,MD,lower,upper\nA,1,2,0": "lower end must be below",
    "A,1,2\n" * 101: "up to 100 groups",
    "Only words": "What is in each column",
}


def tables(texts, edit="table"):
    code = f"{json.dumps(list(texts))}.map((text) => modules['reading/columns.js'].readTable(text, {RULES}))"
    return run_host(f"{code}.map((table) => {edit})", "reading/columns.js")


def read(texts, edit="table"):
    reading = Reading(state("table"))
    result = {"problem": reading.problem, "used": ui.picked(reading.all, reading.used)}
    return evaluate(result, [{"table": table} for table in tables(texts, edit)])


def test_tables_as_people_save_them_give_the_right_pooled_mean():
    for (name, expected), result in zip(POOLED.items(), read(FILES[name] for name in POOLED), strict=True):
        assert result["problem"] == "", name
        estimates, errors = np.array([row[1:] for row in result["used"]]).T
        pooled = np.average(estimates, weights=errors**-2), np.sum(errors**-2) ** -0.5
        assert pooled == pytest.approx(expected, abs=5e-5), name


def test_the_same_groups_read_the_same_in_every_form():
    for text, result in zip(SAME, read(SAME), strict=True):
        assert result["problem"] == "", text
        assert [x for row in result["used"] for x in row[1:]] == pytest.approx([-1.5, 0.5, 2, 2], abs=1e-4), text


def test_a_doubt_is_asked_with_its_cause():
    for (text, cause), result in zip(ASKED.items(), read(ASKED), strict=True):
        assert cause in result["problem"], text


def test_the_answer_about_a_mark_holds_for_the_whole_table():
    for mark, expected in {".": [1234, 2500], ",": [1.234, 2.5]}.items():
        [result] = read(
            ["A\t1,234\t2\nB\t2,500\t3"], f"modules['reading/columns.js'].edited(table, ['mark'], '{mark}')"
        )
        assert [row[1] for row in result["used"]] == expected


def test_names_keep_their_years_and_stay_distinct_when_they_are_cut():
    long = "".join(f"{'Hospital ' * 6}{k}{' of the region' * 3};1;2\n" for k in "AB")
    years, cut = read([FILES["comma_in_name.txt"], long])
    assert [row[0] for row in years["used"]] == ["Alder et al. 2001", "Birch & Elm 2004", "Cedar 2009"]
    names = {row[0] for row in cut["used"]}
    assert len(names) == 2
    assert max(map(len, names)) <= 60


def test_the_browser_finds_the_same_columns_of_numbers_as_the_python_reader():
    texts = [text for name, text in FILES.items() if name.split(".")[0] not in ("minus_then_space", "comma_in_name")]
    texts += ["name   height\nAnn Lee   171\nBo   180", '"a";"b"\n1,5;2\n2,5;NA\n3,5;4']
    texts += ["name\t\theight\tweight\nAnn\t\t171\t60\nBartholomew\t180\t75\nCy\t\t165\t58"]
    for text, table in zip(texts, tables(texts), strict=True):
        python = read_table(text, keep=[3] if text == FILES["revman_pooled_row.csv"] else [])
        for head in set(python.number_columns) & set(table["heads"]) or [None]:
            cells = [row["cells"][table["heads"].index(head)] for row in table["rows"] if row["on"]]
            numbers = [cell["number"] for cell in cells if "number" in cell]
            assert numbers == python.values(head).numbers.tolist(), (text, head)
