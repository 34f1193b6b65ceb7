"""The routes by which the app reaches a class: a wheel, plain Streamlit, a proxy, frames, a site and one file."""

import base64
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from normnorm.build.site import export_picture
from tests.needs import program
from tests.support.servers import ROOT, Server, file_host, nginx, streamlit_run
from tests.support.visit import Visit

FRAME = '<iframe src="{}" width="1200" height="700"></iframe>'
LISTENING = "<script>heard = []; onmessage = ({ data }) => heard.push(data.type)</script>"
LOCATIONS = """
location /stats/normnorm/ {{ proxy_pass {app}/; }}
location /~/+/ {{ proxy_pass {app}/; }}
location = /course {{ return 200 '{course}'; }}
# As Community Cloud does it: the outer page hands its path and query to the frame, and listens to it.
location / {{ return 200 '{cloud}'; }}
"""


@pytest.fixture(scope="module")
def proxy(browser, tmp_path_factory):
    """In front of `streamlit run`. The other tests use `normnorm`."""
    frames = {"course": FRAME.format("/stats/normnorm/"), "cloud": LISTENING + FRAME.format("/~/+$request_uri")}
    command, folder = program("nginx", "nginx-light"), tmp_path_factory.mktemp("nginx")
    with (
        Server(streamlit_run(ROOT / "app.py")) as app,
        nginx(command, folder, LOCATIONS.format(app=app.url, **frames)) as url,
    ):
        yield url


def framed(open_url, url):
    page = open_url(url, ready=False).page
    page.frame_locator("iframe").locator("[data-ready]").wait_for()
    return Visit(page, page.frames[1]).ready()


def test_it_works_behind_a_proxy_under_a_sub_path(open_url, proxy):
    visit = open_url(f"{proxy}/stats/normnorm/priors/?n=20")
    assert visit.page.url.startswith(f"{proxy}/stats/normnorm/priors?")
    link = visit.go_to("Coverage", "coverage").copied_link()
    assert link.startswith(f"{proxy}/stats/normnorm/coverage?")
    visit = open_url(link).go_to("Explore", "")
    assert visit.figures("Mean")[2] == 98.021
    with visit.page.expect_response(f"{proxy}/stats/normnorm/nn/ask/mcmc/*") as asked:
        visit.go_to("MCMC", "mcmc")
    assert "answer" in asked.value.json()
    assert len(visit.page.frames) == 1


def test_a_streamlit_page_works_behind_a_proxy_under_a_sub_path(open_url, proxy):
    page = open_url(f"{proxy}/stats/normnorm/streamlit?n=20", ready=False).page
    expect(page.get_by_test_id("stTable")).to_contain_text("98.021", timeout=60_000)
    page.get_by_role("button", name="Known SD", exact=True).click()
    page.get_by_role("menuitem", name="Priors").click()
    Visit(page).ready("priors")
    assert page.url.startswith(f"{proxy}/stats/normnorm/priors")


@pytest.mark.parametrize(("outer", "shared"), [("/", "/priors?"), ("/course?week=3", "/course?week=3&")])
def test_in_a_frame_the_link_is_the_outer_address_and_restores_the_state(open_url, proxy, outer, shared):
    teacher = framed(open_url, proxy + outer)
    teacher.type("Sample size", 20)
    link = teacher.go_to("Priors", "priors").copied_link()
    assert link.startswith(proxy + shared)
    assert framed(open_url, link).ready("priors").query["n"] == "20"


def test_on_community_cloud_streamlit_attaches_unseen_in_the_midst_of_a_drag(open_url, proxy):
    page = open_url("about:blank", ready=False).page
    held_back = []
    page.route("**/?streamlit=attach", lambda route: held_back.append(route))
    page.goto(f"{proxy}/?embed=true&embed_options=light_theme", wait_until="commit")
    page.frame_locator("iframe").locator("[data-ready]").wait_for()
    visit = Visit(page, page.frames[1]).ready()
    with visit.holding("Sample size") as move:
        move(0.5)
        halfway, place = visit.figures("Precision")[1], visit.chart.bounding_box()
        held_back[0].continue_()
        page.wait_for_function("heard.includes('GUEST_READY') && heard.includes('SCRIPT_RUN_STATE_CHANGED')")
        assert visit.chart.bounding_box() == place
        move(0.1)
        assert visit.figures("Precision")[1] < halfway
    visit.at_rest()
    assert "embed=true" in page.url
    assert "embed_options=light_theme" in page.url
    assert not [kind for kind in page.evaluate("heard") if "QUERY" in (kind or "")]


def test_where_our_middleware_is_never_reached_streamlit_shows_the_pages(open_url, tmp_path):
    (tmp_path / "bare.py").write_text("from normnorm.server import frame\n\nframe.show()\n")
    with Server(streamlit_run(tmp_path / "bare.py")) as server:
        visit = open_url(f"{server.url}/coverage?n=20", ready=False)
        visit.page.locator('[data-ready="coverage"]').wait_for(timeout=90_000)
        assert visit.go_to("Explore", "").figures("Mean")[2] == 98.021
        visit.type("Sample size", 208)
        assert visit.figures("Mean")[2] == 97.746
        assert visit.query["n"] == "208"
        expect(visit.page.get_by_test_id("stApp")).to_be_hidden()


def test_in_a_frame_of_another_origin_the_link_is_the_apps_own(open_url, server, tmp_path):
    (tmp_path / "course.html").write_text(FRAME.format(f"{server.url}/?embed=1&n=20"))
    visit = framed(open_url, (tmp_path / "course.html").as_uri())
    expect(visit.scope.locator("nav")).to_be_hidden()
    assert open_url(visit.copied_link()).figures("Mean")[2] == 98.021


def test_once_visited_the_site_opens_with_no_server(open_url, site_folder):
    with file_host(site_folder.parent) as host:
        visit = open_url(f"{host.url}/{site_folder.name}/")
        visit.page.wait_for_function("navigator.serviceWorker.controller")
        visit.page.context.new_cdp_session(visit.page).send("Network.clearBrowserCache")
    visit = open_url(f"{host.url}/{site_folder.name}/coverage.html?n=20")
    assert visit.go_to("Explore", "").figures("Mean")[2] == 98.021
    visit.go_to("MCMC", "mcmc").assert_sound()


def test_one_file_is_live_also_as_the_data_address_that_quarto_makes_of_it(open_url, tmp_path):
    export_picture(tmp_path / "figure.html", "http://127.0.0.1/?n=20&show=chart,table,n")
    embedded = base64.b64encode((tmp_path / "figure.html").read_bytes()).decode()
    for name, address in ("linked", "figure.html"), ("embedded", f"data:text/html;base64,{embedded}"):
        (tmp_path / f"{name}.html").write_text(FRAME.format(address))
        visit = framed(open_url, (tmp_path / f"{name}.html").as_uri())
        assert visit.figures("Mean")[2] == 98.021
        visit.type("Sample size", 208)
        assert visit.figures("Mean")[2] == 97.746
        visit.assert_sound()


def test_it_runs_from_a_wheel_in_any_folder(open_url, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    shutil.unpack_archive(wheel, tmp_path / "installed", "zip")
    check = "import normnorm.cli as cli; assert 'installed' in cli.__file__; cli.main()"
    command, installed = [sys.executable, "-c", check], {"PYTHONPATH": str(tmp_path / "installed")}
    with Server([*command, "--no-browser", "--port"], cwd=tmp_path, **installed) as server:
        assert open_url(server.url).table()["Precision"][2] == "219.111"
        open_url(f"{server.url}/mcmc").assert_sound()
        plain = open_url(f"{server.url}/streamlit", ready=False).page
        expect(plain.get_by_test_id("stTable")).to_contain_text("219.111", timeout=60_000)
    subprocess.run([*command, "export", "figure.html"], cwd=tmp_path, env=os.environ | installed, check=True)
