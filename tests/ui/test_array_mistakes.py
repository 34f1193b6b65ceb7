"""A mistake with a list, a mark or another library is an error at its line, and says what to write."""

import re

import pytest
import streamlit as st
from streamlit import sidebar, slider

from normnorm.build.modules import HOST
from normnorm.ui.loading import describe
from normnorm.ui.marks import COLOURS, COLOURS_FOR_CHAINS
from normnorm.ui.streamlit_calls import refusing_streamlit

OPENING = """import math, streamlit as st
import numpy as np
from scipy import special, stats
from normnorm import ui

@ui.page("Trial")
def trial(page):
    a, p = page.slider("a", "A", 2, range=(1, 5)), np.linspace(0, 1)
    h = p**a
"""


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("[1, 2, 3][a]", "ui.array(items)[i]"),
        ("p[h > 0.5]", "items[mask]"),
        ("stats.beta.pdf(p, a, 2)", "betaln"),
        ("math.lgamma(a)", "scipy.special.gammaln"),
        ("np.linspace(0, 1, a)", "ui.linspace"),
        ("np.zeros(a)", "changes with the sliders"),
        ("np.mean([a, 1])", "ui.array([a, b])"),
        ("special.betainc(a, 2, p)", "betainc does not work"),
        ("np.unique(h)", "page.ask"),
        ("np.max(h, 0)", "write np.max(a)"),
        ("ui.maximum(h)", "np.max"),
        ("sum(h)", "np.sum"),
        ("p *= a", "x = x * a"),
        ("h[0] = 1", "np.where"),
        ("h[50]", "has 50 items"),
        ("h[[0, -51]]", "none at -51"),
        ("(2 * a)[0]", "one number"),
        ("h + np.ones(3)", "one has 50 items and another 3"),
        ("h[p[1:] > 0.5]", "equally long"),
        ("h ^ 2", "Write **"),
        ("h * None", "is None"),
        ("[1] * a", "ui.each"),
        ("ui.total(3, lambda i: h * i)", "ui.fold"),
        ('f"{h:.2f}"', "this is a list"),
        ('page.say("High", show=h > 0.5)', "np.any"),
        ('st.slider("N")', "page.slider"),
        ('ui.Pen("red")', "miss (red)"),
        ("ui.line(p[1:], h, ui.PRIOR)", "equally long"),
        ("ui.line(1, 2 * a, ui.PRIOR)", "ui.dots"),
        ("ui.line(p, lambda x: x**a, ui.PRIOR)", "Call it"),
        ("ui.upright(h, ui.PRIOR)", "x of ui.upright"),
        ("ui.normal(h, 1)", "mean takes one value"),
        ("ui.normal(a, -1)", "above 0"),
        ("ui.area(p, h, ui.PRIOR, between=p > 0.5)", "two ends"),
        ("page.chart(ui.line(p, h, ui.PRIOR), x=(1, 0))", "the lower first"),
    ],
)
def test_a_mistake_with_a_list_is_an_error_at_its_line(tmp_path, line, words):
    (file := tmp_path / "trial.py").write_text(f"{OPENING}    {line}\n", "utf-8")
    error = describe(file)["error"]
    assert "trial.py, line 10" in error
    assert words in error


@pytest.mark.parametrize("use", [lambda: st.slider("N"), lambda: slider("N"), lambda: sidebar.slider("N")])
def test_streamlit_is_refused_only_while_a_page_is_written(use):
    with pytest.raises(TypeError, match=r"slider is Streamlit's.*page\.slider"), refusing_streamlit(use):
        use()
    assert st.__name__ == "streamlit"


def test_each_colour_that_a_pen_takes_is_in_the_theme():
    styles = "".join(file.read_text("utf-8") for file in HOST.rglob("*.css"))
    assert set(COLOURS + COLOURS_FOR_CHAINS) <= set(re.findall(r"--(\w+):", styles))
