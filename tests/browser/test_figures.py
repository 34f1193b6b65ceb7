"""The live figure in a real JupyterLab and a real Streamlit app, from an installed wheel, and with no Python."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

import normnorm as nn
from tests.support.servers import ROOT, Server, streamlit_run
from tests.support.visit import Visit

START = """
import normnorm as nn
assert "installed" in nn.__file__
sample = nn.Sample(n=12, mean=174)
"""
NOTEBOOK = [
    START + 'figure = nn.KnownSD(nn.Normal(170, 8), sigma=6).figure(sample, show="chart,table,n")\nfigure',
    'print(f"n = {figure.sample.n}, mean {figure.posterior.mean:.3f}")',
]
APP = f"""{START}
import streamlit as st

if st.checkbox("Say hello"):
    st.write("Hello")
sigma = 3 if st.checkbox("Less noise") else 6
model = nn.KnownSD(nn.Normal(170, 8), sigma)
for key in "first", "second":
    now = nn.st_figure(model.figure(sample, show="table,n"), key=key)
    st.text(f"{{key}}: n = {{now.sample.n}}, mean {{now.posterior.mean:.3f}}")
nn.st_figure(nn.figure("/?show=table" if sigma == 3 else "/?show=table&n=20"), key="linked")
st.session_state.runs = st.session_state.get("runs", 0) + 1
st.text(f"Run {{st.session_state.runs}}")
"""
# JupyterLab would otherwise ask the internet for news, updates and extensions.
LAB_OFFLINE = [
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


@pytest.fixture(scope="module")
def installed(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "installed", "zip")
    return {"PYTHONPATH": str(folder / "installed")}


def figure_in(page, number=0):
    frame = page.locator("iframe[srcdoc]").nth(number).element_handle(timeout=90_000)
    frame.scroll_into_view_if_needed()
    return Visit(page, frame.content_frame()).ready()


def drag_n(figure):
    """Gives n and the posterior mean, as Python should then print them."""
    with figure.holding("Sample size") as move:
        move(0.1)
    n = int(figure.box("Sample size").input_value())
    assert n < 12
    mean = f"{(170 / 64 + 174 * n / 36) / (1 / 64 + n / 36):.3f}"
    assert figure.table()["Mean"][2] == mean
    return f"n = {n}, mean {mean}"


def expect_theme(figure, theme):
    expect(figure.scope.locator(f".nn.theme-{theme}")).to_be_visible()


def test_in_jupyterlab_python_reads_what_was_dragged(open_url, installed, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in NOTEBOOK])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "heights.ipynb")
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--IdentityProvider.token=test",
        "--expose-app-in-browser",
    ]
    folders = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", *options, *LAB_OFFLINE, "--port"]
    with Server(command, tmp_path, "/api", IPYTHONDIR=str(tmp_path), **folders, **installed) as lab:
        page = open_url(f"{lab.url}/lab/tree/heights.ipynb?token=test", ready=False).page
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for(timeout=90_000)

        def run(command, **arguments):
            page.evaluate("([command, args]) => void jupyterapp.commands.execute(command, args)", [command, arguments])

        run("notebook:run-cell-and-select-next")
        figure = figure_in(page)
        dragged = drag_n(figure)
        page.locator(".jp-Cell .cm-content").nth(1).click()
        run("notebook:run-cell")
        expect(page.locator(".jp-OutputArea-output").last).to_have_text(dragged, timeout=30_000)
        expect_theme(figure, "light")
        run("apputils:change-theme", theme="JupyterLab Dark")
        expect_theme(figure, "dark")

        # The saved notebook also holds the figure as plain HTML, which is what an export shows.
        outputs = page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells[0].outputs")
        assert "<iframe" in outputs[0]["data"]["text/html"]
        page.goto("about:blank")


def test_in_a_streamlit_app_a_drag_comes_back_and_outlasts_a_rerun(open_url, installed, tmp_path):
    (tmp_path / "own.py").write_text(APP)
    with Server(streamlit_run(tmp_path / "own.py", "--theme.base=dark"), tmp_path, **installed) as app:
        page = open_url(app.url, ready=False).page

        def expect_lines(first, second, run):
            lines = [f"first: {first}", f"second: {second}", f"Run {run}"]
            expect(page.get_by_test_id("stText")).to_have_text(lines, timeout=30_000)

        first, second = figure_in(page, 0), figure_in(page, 1)
        expect_theme(first, "dark")
        untouched, dragged = "n = 12, mean 173.821", drag_n(first)
        expect_lines(dragged, untouched, run=2)

        first.scope.evaluate("window.isTheSameLoad = true")
        page.get_by_text("Say hello").click()
        expect_lines(dragged, untouched, run=3)
        assert dragged.endswith(first.table()["Mean"][2])

        # The second time, the old drag must not come back. A key that a new link leaves out takes its default.
        for run, mean, linked in (4, "173.954", "97.746"), (5, "173.821", "98.021"):
            page.get_by_text("Less noise").click()
            expect_lines(f"n = 12, mean {mean}", f"n = 12, mean {mean}", run)
            for figure in first, second:
                expect(figure.scope.locator("table").first).to_contain_text(mean)
            expect(page.frame_locator(".st-key-linked iframe").locator("table").first).to_contain_text(
                linked, timeout=30_000
            )
        assert first.scope.evaluate("window.isTheSameLoad")
        expect_lines(drag_n(first), untouched, run=6)
        page.goto("about:blank")


def test_with_no_python_figures_drag_keep_apart_and_fit_their_frames(open_url, tmp_path):
    model, name = nn.KnownSD(nn.Normal(170, 8), sigma=6), '</script><b>"Height" & ${x}'
    schools = nn.ManyGroups(nn.Normal(0, 5), nn.HalfCauchy(5))
    figures = [
        model.figure(nn.Sample(n=12, mean=174), show="chart,table,n", name=name),
        model.figure(nn.Sample(n=12, mean=174), theme="dark"),
        schools.figure([28, 8, -3], [15, 10, 16], names=['"A", <i>', "B; 2", "3"], show="table"),
        nn.figure("/mcmc?draws=300", show="chart,n"),
    ]
    (tmp_path / "notes.html").write_text("<meta charset=utf-8>" + "".join(f._repr_html_() for f in figures), "utf-8")
    page = open_url((tmp_path / "notes.html").as_uri(), ready=False).page

    small = figure_in(page, 0)
    drag_n(small)
    assert name in small.labels()
    whole = figure_in(page, 1)
    assert whole.table()["Mean"][2] == "173.821"
    expect_theme(small, "light")
    expect_theme(whole, "dark")
    for figure in small, whole:
        figure.scope.wait_for_function("Math.abs(document.querySelector('main').offsetHeight - innerHeight) < 2")
    assert small.scope.evaluate("innerHeight") < whole.scope.evaluate("innerHeight") < 1200

    on_screen = figure_in(page, 2).figures('"A", <i>', "Summary")[0]
    assert on_screen == pytest.approx(figures[2].posterior.groups[0].mean, abs=0.006)
    chains = figure_in(page, 3)
    chains.assert_sound()
    expect(chains.alert).to_be_hidden()
    chains.type("Sample size", 30)
    expect(chains.alert).to_contain_text("need a new run in Python")
