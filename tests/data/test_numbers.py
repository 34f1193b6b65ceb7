"""Every reader of a number is held to number_cases.json.

A case `means` a number, or is "asked" about or "refused". Where a `count`, a `level` or a `list` differs, it says so.
What a box refuses has a `cause`, the name of its message. A box also takes a number with the problem's own `unit`.
"""

import json
import random
from dataclasses import asdict
from pathlib import Path

import pytest

from normnorm.core import limits
from normnorm.data import AmbiguousNumber, read_table
from normnorm.link_text import read_number
from normnorm.ui import messages
from tests.data.test_lists import read_in_browser
from tests.support.formulas import run_host

CASES = json.loads(Path(__file__).with_name("number_cases.json").read_text("utf-8"))
TEXTS = [case["text"] for case in CASES]
DOMAINS = {"means": limits.MEAN, "count": limits.SIZE, "level": limits.LEVEL}


def expected(kind):
    def outcome(case):
        means, domain = case.get(kind, case["means"]), DOMAINS.get(kind, limits.MEAN)
        is_allowed = isinstance(means, str) or (domain.lo <= means <= domain.hi and not (domain.whole and means % 1))
        return means if is_allowed else "refused"

    return {case["text"]: outcome(case) for case in CASES}


def on_a_page(texts, kind, source, unit="", words=None):
    control = {"type": "number", "label": "X", "domain": asdict(DOMAINS[kind]), "percent": kind == "level"}
    control |= {"default": 1, "unit": unit}
    words = words or dict.fromkeys(messages.MESSAGES, "refused") | {"ambiguous": "asked"}
    arguments = f'{json.dumps(control)}, {json.dumps(words)}, "{source}", 1'
    read = f'(text) => modules["reading/values.js"].readValue(text, {arguments})'
    results = run_host(f"{json.dumps(texts)}.map({read})", "reading/values.js")
    return {text: result.get("value", result.get("message")) for text, result in zip(texts, results, strict=True)}


def on_the_command_line(texts, kind):
    def outcome(text):
        try:
            return read_number("x", text, DOMAINS[kind])
        except ValueError as error:
            return "asked" if "could mean" in str(error) else "refused"

    return {text: outcome(text) for text in texts}


@pytest.mark.parametrize("kind", ["means", "count"])
def test_a_box_follows_the_cases(kind):
    assert on_a_page(TEXTS, kind, "typed") == expected(kind)


def test_a_box_names_the_cause_and_takes_the_problems_own_unit():
    causes = {case["text"]: case["cause"] for case in CASES if "cause" in case}
    assert on_a_page(list(causes), "means", "typed", words={name: name for name in messages.MESSAGES}) == causes
    for case in (case for case in CASES if "unit" in case):
        text, unit = case["text"], case["unit"]
        assert on_a_page([text], "means", "typed", unit) == {text: case["list"]}


def test_a_box_says_what_was_wrong_in_the_users_own_terms():
    said = on_a_page(["6:30", "202.5 ms", "98.6f", "1e2 ° F"], "means", "typed", "°F", messages.MESSAGES)
    assert "such as 6.5." in said["6:30"]
    assert "has “ms” with the number, but the unit here is °F" in said["202.5 ms"]
    assert (said["98.6f"], said["1e2 ° F"]) == (98.6, 100)
    assert on_a_page(["20 cm"], "count", "typed", "cm") == {"20 cm": "refused"}


@pytest.mark.parametrize("kind", DOMAINS)
def test_a_link_and_the_command_line_follow_the_cases(kind):
    assert on_a_page(TEXTS, kind, "linked") == expected(kind)
    assert on_the_command_line(TEXTS, kind) == expected(kind)


def listed(case):
    """Twice, so that there are as many units as values. A gap needs a number beside it."""
    return f"{case['text']}; {7 if case.get('list') == 'gap' else case['text']}"


def test_a_list_follows_the_cases_in_python_and_on_the_static_site():
    def outcome(values, missing):
        return "gap" if (values, missing) == ([7], 1) else values[0] if values == [values[0]] * 2 else values

    def in_python(text):
        try:
            read = read_table(text).values()
        except ValueError as error:
            return "asked" if isinstance(error, AmbiguousNumber) else "refused"
        return outcome(read.numbers.tolist(), read.missing)

    def in_browser(result):
        if "problem" in result:
            return "asked" if result["problem"] == "doubt" else "refused"
        return outcome(result["values"], result["missing"])

    lists = list(map(listed, CASES))
    assert dict(zip(TEXTS, map(in_python, lists), strict=True)) == expected("list")
    assert dict(zip(TEXTS, map(in_browser, read_in_browser(lists)), strict=True)) == expected("list")


@pytest.mark.parametrize("kind", DOMAINS)
def test_the_command_line_reads_any_text_as_a_link_is_read(kind):
    rng, pieces = random.Random(1), [*"0159,,.. '-−e/%_", "000", "234", "12"]
    texts = list({"".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(5000)})
    assert on_the_command_line(texts, kind) == on_a_page(texts, kind, "linked")
