"""Reading rows whose columns are fixed, as `rows_input` does."""

import json

from tests.support.formulas import run_host

NUMBER = {"type": "number", "label": "Estimate", "domain": {"lo": -9999, "hi": 9999, "allowed": "a number"}}
ROWS = {"type": "rows", "label": "Groups", "fewest": 1, "most": 3, "default": []}
ROWS["columns"] = [{"type": "words", "label": "Name", "longest": 20}, NUMBER, NUMBER | {"label": "Standard error"}]
WORDS = {"cell": "row {row}: {text}", "cells": "row {row}", "rows": "{count} rows"}
WORDS |= {cause: f"{cause} in row {{row}}" for cause in ("heading", "unclear", "total")}
DOUBTFUL = {
    "study,yi,vi\nA,1,2": "heading in row 1",
    "Name,SE,Estimate\nA,1,2": "heading in row 1",
    "Alder 2001 1 2\nChen 2010 0.35": "unclear in row 2",
    "Alder 2.0 0.5 3.5": "unclear in row 1",
    "Alder 40 21 8\nBirch 25 30 10": "unclear in row 1",
    "Alder − 0.46 0.2": "unclear in row 1",
    "A,1,2\nB,1,2\nTotal (95% CI),1,1.4": "total in row 3",
}


def read(*texts, source="typed"):
    call = f'modules["reading/values.js"].readValue(text, {json.dumps(ROWS)}, {json.dumps(WORDS)}, "{source}")'
    return run_host(f"{json.dumps(texts)}.map((text) => {call})", "reading/values.js")


def test_a_table_reads_the_same_however_it_was_saved():
    texts = [
        '"Smith, J",0.5,2',
        "Smith, J\t0.5\t2\r\n",
        "study;est.;se\n\nSmith, J;0,5;2",
        '"Smith, J" 0.5 2',
        '"Smith, J", 0,5, 2',
    ]
    assert read(*texts) == [{"value": [["Smith, J", 0.5, 2]]}] * len(texts)


def test_numbers_in_names_and_decimal_commas_are_told_from_separators():
    assert read("Site 1 4 2\nSite 2 5 3\nAlder 10,5 100,2") == [
        {"value": [["Site 1", 4, 2], ["Site 2", 5, 3], ["Alder", 10.5, 100.2]]}
    ]


def test_a_bad_row_is_named():
    results = read("A,1,2\nB,1O,2", "A,1,2\n\nB;1", "A,1,2\n" * 4)
    assert [result["message"] for result in results] == ["row 2: 1O", "row 3", "4 rows"]


def test_what_is_doubtful_is_refused_when_typed_and_still_opens_from_a_link():
    assert [result.get("message") for result in read(*DOUBTFUL)] == list(DOUBTFUL.values())
    assert all("value" in result for result in read(*DOUBTFUL, source="linked"))
