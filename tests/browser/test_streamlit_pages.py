"""Ordinary Streamlit scripts in pages/, under both commands, started from another folder."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.servers import NORMNORM, ROOT, Server, copy_project, streamlit_run
from tests.support.visit import Visit

SCRIPT = """
import streamlit as st
from course import WEEK

st.set_page_config(page_title="Lab")
f"Magic in week {WEEK}"
if file := st.file_uploader("Marks"):
    st.write(f"{file.size} bytes")
st.page_link("app.py", label="Back to the start")
st.page_link("pages/explore.py", label="Twenty people", query_params={"n": 20})
if st.button("Fail"):
    raise KeyError("the answer key")
"""
SLOWLY = {"timeout": 60_000}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = copy_project(tmp_path_factory.mktemp("project"))
    for name in "explore.py", "1_streamlit.py":
        shutil.copy(ROOT / "pages" / name, folder / "pages")
    (folder / "course.py").write_text("WEEK = 3")
    return folder


@pytest.fixture(scope="module", params=["normnorm", "streamlit run"])
def url(request, browser, project, tmp_path_factory):
    (project / "pages" / "2_🧪_lab.py").write_text(SCRIPT)
    command = NORMNORM if request.param == "normnorm" else streamlit_run(project / "app.py")
    with Server(command, cwd=tmp_path_factory.mktemp("elsewhere"), PYTHONPATH=str(project)) as server:
        yield server.url


def choose_in_streamlits_menu(page, section, title):
    page.get_by_role("button", name=section, exact=True).click()
    page.get_by_role("menuitem", name=title, exact=True).click()


def test_the_shipped_page_keeps_its_numbers_in_its_link_and_takes_them_to_explore(open_url, url):
    page = open_url(f"{url}/streamlit", ready=False).page
    table = page.get_by_test_id("stTable")
    expect(table).to_contain_text(re.compile(r"219\.111.*0\.068.*97\.746", re.DOTALL), **SLOWLY)
    expect(page.get_by_test_id("stVegaLiteChart").locator(".marks")).to_be_visible(**SLOWLY)
    page.get_by_role("slider", name="Sample size").press("ArrowLeft")
    expect(table).to_contain_text("218.111", **SLOWLY)  # 1 / 0.3² + 207
    page.wait_for_url("**/streamlit?n=207")
    page.reload()
    page.get_by_text("The source of this page").click(**SLOWLY)
    expect(page.get_by_test_id("stCode")).to_contain_text('st.slider("Prior SD"')
    with page.context.expect_page() as explore:
        page.get_by_role("link", name="Open these numbers on Explore").click()
    assert Visit(explore.value).ready("").table()["Precision"][2] == "218.111"


def test_the_menus_lead_both_ways_and_a_live_page_loads_nothing_of_streamlit(open_url, url):
    page, asked = open_url("about:blank", ready=False).page, []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    page.goto(f"{url}/?n=20")
    Visit(page).ready().at_rest()
    assert not [address for address in asked if re.search("/static/|/_stcore/", address)]
    page.locator("nav summary").click()
    page.get_by_role("link", name="Lab").click()
    expect(page.get_by_text("Magic in week 3")).to_be_visible(**SLOWLY)
    choose_in_streamlits_menu(page, "Known SD", "Explore")
    assert Visit(page).ready("").figures("Mean")[2] == 98.021
    expect(page.get_by_test_id("stApp")).to_have_count(0)
    page.go_back()
    expect(page.get_by_text("Magic in week 3")).to_be_visible(**SLOWLY)


def test_a_script_takes_a_large_file_and_shows_an_edit_and_its_traceback_only_to_its_author(
    open_url, browser, url, project
):
    author = open_url(f"{url}/lab", ready=False).page
    expect(author.get_by_test_id("stFileUploader")).to_contain_text("20MB", **SLOWLY)
    author.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"1" * 3_000_000})
    expect(author.get_by_text("3000000 bytes")).to_be_visible(**SLOWLY)
    (project / "pages" / "2_🧪_lab.py").write_text(SCRIPT.replace("Magic", "Edited"))

    with browser.new_page() as student:  # As through a proxy on the server's own computer.
        student.goto(f"{url.replace('127.0.0.1', 'course.localhost')}/lab")
        student.get_by_role("button", name="Fail").click(**SLOWLY)
        expect(student.get_by_text("This page has a mistake")).to_be_visible(**SLOWLY)
        assert not re.search(r"answer key|KeyError|lab\.py", student.content())

    author.get_by_role("button", name="Fail").click()
    expect(author.get_by_test_id("stException")).to_contain_text(
        re.compile(r"answer key.*lab\.py", re.DOTALL), **SLOWLY
    )
    expect(author.get_by_text("Edited in week 3")).to_be_visible()
    author.get_by_role("link", name="Back to the start").click()
    assert Visit(author).ready("").figures("Mean")[2] == 97.746
    author.go_back()
    author.get_by_role("link", name="Twenty people").click(**SLOWLY)
    assert Visit(author).ready("").figures("Mean")[2] == 98.021
