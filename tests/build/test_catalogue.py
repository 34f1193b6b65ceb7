import pytest

from normnorm.build.catalogue import entries, scripts


@pytest.mark.parametrize(
    ("text", "is_live"),
    [
        ("import streamlit as st\nst.title('A')", False),
        ("from helpers import draw\ndraw()", False),
        ("import streamlit as st\nimport normnorm as nn\nst.title(", False),
        ("import streamlit as st\nfrom normnorm import ui\n@ui.page('A')\ndef a(page): st.slider('B')", True),
        ("from normnorm.ui import page\n@page('A')\ndef a(page): ...", True),
        ("from normnorm import ui\ndef with_no_decorator(page): ...", True),
    ],
)
def test_a_file_is_a_live_page_if_it_uses_the_toolkit(tmp_path, text, is_live):
    (tmp_path / "a.py").write_text(text)
    assert (len(entries(tmp_path)), len(scripts(tmp_path))) == ((1, 0) if is_live else (0, 1))


def test_streamlit_pages_are_named_and_ordered_as_in_streamlit_and_never_share_an_address(tmp_path):
    (tmp_path / "priors.py").write_text("from normnorm import ui")
    for name in "10_priors", "2_📈_My_MCMC", "week 3", "2027", "_helper":
        (tmp_path / f"{name}.py").write_text("import streamlit as st")
    assert [(script.path, script.title) for script in scripts(tmp_path)] == [
        ("My_MCMC", "My MCMC"),
        ("10_priors", "10 priors"),
        ("2027", "2027"),
        ("week_3", "Week 3"),
    ]
