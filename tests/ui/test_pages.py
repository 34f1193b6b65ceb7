"""Writing a page: what a newcomer writes either works or is an error at its line."""

import inspect
import re
import textwrap

import pytest

from normnorm.build.catalogue import entries
from normnorm.paths import APP
from normnorm.ui.glossary import meanings
from normnorm.ui.loading import describe

OPENING = """import math
from normnorm import ui
from normnorm.parts.known import Known
from normnorm.parts.unknown import Unknown

@ui.page("Trial")
def trial(page):
    x = page.slider("x", "X", 1, range=(-5, 5))
"""


@pytest.fixture
def written(tmp_path):
    def write(*lines):
        (file := tmp_path / "trial.py").write_text(OPENING + textwrap.indent("\n".join(lines), "    "), "utf-8")
        return describe(file)

    return write


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('page.say("B is higher" if x > 0 else "A is")', "ui.where"),
        ("max(x, 0)", "ui.maximum"),
        ("0 < x < 1", "& | ~"),
        ("math.sqrt(x)", "ui.sqrt"),
        ("a, b = x", "ui.each"),
        ("round(x, 2)", "{x:.2f}"),
        ('f"{x:.2q}"', "format code 'q'"),
        ('page.slider("n-b", "N", 1)', "small letters, digits and _"),
        ('page.slider("x", "Again", 1)', "'x' is taken"),
        ('page.slider("y", "Y", 1, simbol="y")', "simbol"),
        ('page.checkbox("c", "C", shwo=False)', "shwo"),
        ('page.slider("y", "Y", 20, range=(0, 10))', "within its range"),
        ('page.slider("y", "Y", -1, log=True)', "positive number"),
        ('page.slider("y", "Y", 1, tint="blue")', "tint must be"),
        ("ui.normal(x, 1, opactiy=0.5)", "opactiy"),
        ("page.chart(x)", "takes marks"),
        ("page.say(None)", "but not None"),
        ('page.table("T", ["A"], [ui.row("x", 1, 2)])', "2 cells under 1"),
        ('page.button("Go", {"xx": 1})', "no control has the key 'xx'"),
        ('page.checkbox("c", "C", also={"xx": 1})', "no control has the key 'xx'"),
        ('page.selectbox("c", "C", ["a", "b"])', "{key: label}"),
        ('page.radio("c", "C", ["a", "b"])', "{key: label}"),
        ('page.radio("c", "C", {"a": "A"}) == "A"', "c is never 'A'"),
        ('page.radio("c", "C", {"a": "A"}) != "A"', "c is never 'A'"),
        ('page.radio("c", "C", {1: "One"})', 'Write "1" for 1'),
        ('page.radio("c", "C", {"a": "A"}, sets={"A": {"x": 1}})', "c cannot be 'A'"),
        ('page.radio("c", "C", {"a": "A"}, sets={"a": {"xx": 1}})', "no control has the key 'xx'"),
        ('page.selectbox("c", "C", {"a": "A"}, default="A")', "c cannot be 'A'"),
        ('{"a": 1}[page.radio("c", "C", {"a": "A"})]', "ui.pick(key, items)"),
        ('page.button("Go", {"c": "A"}); page.radio("c", "C", {"a": "A"})', "c cannot be 'A'"),
        ('page.button("Go", {"x": "big"})', "x must be a finite number"),
        ('page.button("Go", lambda: 1)', "cannot call a function"),
        ('page.checkbox("c", "C", "no")', "True or False"),
        ('page.slider("y", "Y", 5, range=(10, 0))', "lower end first"),
        ('page.slider("y", "Y", 5, range=(0, 10, 1))', "step="),
        ('page.slider("y", "Y", 5, range=range(10))', "two ends"),
        ('page.slider("y", "Y", 5, range=(0, 10), log=True)', "start above 0"),
        ('page.number_input("y", "Y", 5, (0, 10))', "takes a Domain"),
        ('page.table("T", ["A"], [["x", 1]])', "ui.row(head, *cells)"),
        ('ui.normal(0, x, "red")', "ui.PRIOR"),
        ('ui.term("priorr")', "glossary has no"),
        ('page.say(ui.where(x > 0, ui.b("up"), ""))', "use show="),
        ("page.say(y)", "NameError"),
        ("page.say(", "SyntaxError"),
    ],
)
def test_a_mistake_is_an_error_at_its_line(written, line, words):
    error = written(line)["error"]
    assert "trial.py, line 9" in error
    assert words in error


def test_a_page_that_returns_its_marks_is_told_to_draw_them(written):
    assert "page.chart" in written("return ui.normal(x, 1)")["error"]


@pytest.mark.parametrize("ends", ["[0, 10]", "(0.0, 10.0)"])
def test_a_whole_slider_reaches_its_lower_end_however_that_is_written(written, ends):
    assert "error" not in written(f'page.slider("y", "Y", 0, range={ends}, whole=True)')


def test_a_scenario_can_be_used_twice_and_any_plain_key_will_do(written):
    panel = written("a, b = Known(page), Known(page)", "page.add(*a.sliders, *b.sliders)", 'page.slider("v1", "V", 1)')
    assert "error" not in panel
    assert panel["controls"].keys() >= {"mu0", "b_mu0", "v1"}


def test_a_second_unknown_sd_scenario_keeps_to_its_own_keys(written):
    controls = written("Unknown(page), Unknown(page)")["controls"]
    assert (controls["s_max"]["default"], controls["b_s_max"]["default"]) == (200, 200)
    midges = controls["b_example"]["sets"]["midges"]
    assert midges["b_s_prior"] == "inverse_gamma"
    assert all(key.startswith("b_") for key in midges)


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.name)
def test_each_page_is_written_without_a_mistake(entry):
    panel = describe(entry.file)
    assert panel.get("error") is None
    assert "\ufdd0" not in str(panel), "Live text has been put where only fixed text can go."


def test_a_page_is_listed_with_no_registry_and_even_when_it_is_broken(tmp_path):
    (tmp_path / "good.py").write_text('@ui.page("Good one", order=1)\ndef good(page): ...')
    (tmp_path / "broken_one.py").write_text("def (")
    assert [(entry.path, entry.title) for entry in entries(tmp_path)] == [
        ("good", "Good one"),
        ("broken_one", "Broken one"),
    ]


def test_the_manual_names_only_what_the_toolkit_has():
    from normnorm import ui

    manual = (APP / "docs" / "toolkit.md").read_text("utf-8")
    assert [name for name in re.findall(r"\bui\.(\w+)", manual) if not hasattr(ui, name)] == []
    assert [name for name in re.findall(r"\bpage\.(\w+)", manual) if not hasattr(ui.Page, name)] == []


def test_the_manual_names_all_that_the_toolkit_has():
    from normnorm import ui

    code = " ".join(re.findall(r"```.*?```|`[^`]*`", (APP / "docs" / "toolkit.md").read_text("utf-8"), re.DOTALL))
    names = [name for name, thing in vars(ui).items() if not inspect.ismodule(thing)] + dir(ui.Page("Any"))
    assert [name for name in names if not name.startswith("_") and not re.search(rf"\b{name}\b", code)] == []


def test_a_meaning_fits_two_lines():
    assert [name for name, meaning in meanings().items() if len(meaning) > 190] == []
