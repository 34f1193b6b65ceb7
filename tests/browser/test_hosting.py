"""The routes by which the app reaches a class: a wheel, plain Streamlit, a proxy and frames."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, Server, free_port, streamlit_run
from tests.browser.visit import Visit
from tests.needs import program

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
    server {{
        listen 127.0.0.1:{port};
        default_type text/html;
        location /stats/normnorm/ {{ proxy_pass {app}/; }}
        location /~/+/ {{ proxy_pass {app}/; }}
        location = /course {{ return 200 '<iframe src="/stats/normnorm/" width="1200" height="700"></iframe>'; }}
        # As Community Cloud does it: the outer page hands its path and query to the frame.
        location / {{ return 200 '<iframe src="/~/+$request_uri" width="1200" height="700"></iframe>'; }}
    }}
}}
"""


@contextmanager
def nginx(folder, app):
    port = free_port()
    (folder / "nginx.conf").write_text(NGINX.format(port=port, app=app))
    with subprocess.Popen(
        [program("nginx", "nginx-light"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    ) as process:
        time.sleep(0.5)
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def plain(browser):
    with Server(streamlit_run(ROOT / "app.py")) as running:
        yield running


@pytest.fixture(scope="module", params=["server", "plain"])
def proxy(request, tmp_path_factory):
    with nginx(tmp_path_factory.mktemp("nginx"), request.getfixturevalue(request.param).url) as url:
        yield url


def framed(open_url, url):
    page = open_url(url, ready=False).page
    page.frame_locator("iframe").locator("[data-ready]").wait_for()
    return Visit(page, page.frames[1]).ready()


def test_a_deep_link_opens_on_a_cold_plain_streamlit_server(open_url, plain):
    assert "The chains found the posterior" in open_url(f"{plain.url}/mcmc").text
    assert open_url(plain.url).figures("Mean")[2] == 97.746


def test_it_works_behind_a_proxy_under_a_sub_path(open_url, proxy):
    visit = open_url(f"{proxy}/stats/normnorm/?n=20").go_to("Coverage", "coverage")
    link = visit.copied_link()
    assert link.startswith(f"{proxy}/stats/normnorm/coverage?")
    visit = open_url(link).go_to("Explore", "")
    assert visit.figures("Mean")[2] == 98.021
    assert visit.copied_link().startswith(f"{proxy}/stats/normnorm/?")
    visit.go_to("Unknown SD", "unknown_sd").page.wait_for_selector("[data-exact]")


@pytest.mark.parametrize(("outer", "shared"), [("/", "/priors?"), ("/course?week=3", "/course?week=3&")])
def test_in_a_frame_the_link_is_the_outer_address_and_restores_the_state(open_url, proxy, outer, shared):
    teacher = framed(open_url, proxy + outer)
    teacher.type("Sample size", 20)
    link = teacher.go_to("Priors", "priors").copied_link()
    assert link.startswith(proxy + shared)
    assert framed(open_url, link).ready("priors").figures("Precision")[1] == 20


def test_in_a_frame_of_another_origin_the_link_is_the_apps_own(open_url, server, tmp_path):
    (tmp_path / "course.html").write_text(
        f'<iframe src="{server.url}/?embed=1&n=20" width="1200" height="700"></iframe>'
    )
    visit = framed(open_url, (tmp_path / "course.html").as_uri())
    expect(visit.scope.locator("nav")).to_be_hidden()
    assert open_url(visit.copied_link()).figures("Mean")[2] == 98.021


def test_it_runs_from_a_wheel_in_any_folder(open_url, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    shutil.unpack_archive(wheel, tmp_path / "installed", "zip")
    path = os.pathsep.join([str(tmp_path / "installed"), os.environ.get("PYTHONPATH", "")])
    check = "import normnorm.web.cli as cli; assert 'installed' in cli.__file__; cli.main()"
    with Server([sys.executable, "-c", check, "--no-browser", "--port"], cwd=tmp_path, PYTHONPATH=path) as server:
        visit = open_url(server.url)
        assert visit.table()["Precision"][2] == "219.111"
        expect(visit.page.get_by_test_id("stSidebar")).to_have_count(0)  # Our settings came with it.
        assert open_url(f"{server.url}/your_data").figures("Sample")[0] == 18
