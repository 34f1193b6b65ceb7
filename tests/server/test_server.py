"""The server over plain HTTP, on a copy of the project with two small pages of its own."""

import errno
import gzip
import http.client
import json
import re
import signal
import socket
import sys
import time

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from normnorm.cli import main
from normnorm.server import launch as serving
from tests.support.servers import ROOT, Server, copy_project, streamlit_run

PAGE = """
from normnorm import ui
from tests.server import work

def double(x):
    return {factor} * x

@ui.page("Bench")
def bench(page):
    page.say("{words}")
    for function in double, work.burn, work.crash, work.measure, work.noise:
        page.download("Run", function)
"""
SLOW_PAGE = """
import pathlib, time
from normnorm import ui
pathlib.Path("begun").touch()
time.sleep(3)
"""
# Streamlit's look-ups are stubbed, so that nothing could leave even if they were reached.
STUBBED = """
import os, pathlib
from streamlit import net_util
net_util._make_blocking_http_get = lambda *_, **__: pathlib.Path(os.environ["LOOKED_UP"]).touch()
net_util._internal_ip = "127.0.0.1"
from streamlit.web.cli import main
main()
"""
FILE = "0123456789abcdef" * 2


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = copy_project(tmp_path_factory.mktemp("project"))
    (folder / "pages" / "2_plain.py").write_text("import streamlit as st")
    for name in "explore", "bench":
        (folder / "pages" / f"{name}.py").write_text(PAGE.format(factor=2, words=f"This is {name}."))
    return folder


@pytest.fixture(scope="module")
def server(project):
    with Server(cwd=project, PYTHONPATH=str(ROOT)) as running:
        yield running


@pytest.fixture(scope="module")
def under_a_base_path(project):
    """By `streamlit run`."""
    flags = "--server.baseUrlPath=stats/nn", "--server.corsAllowedOrigins=https://course.invalid"
    command = [sys.executable, "-c", STUBBED, *streamlit_run(project / "app.py", *flags)[3:]]
    with Server(command, cwd=project, PYTHONPATH=str(ROOT), LOOKED_UP=str(project / "looked up")) as running:
        yield running


def fetch(server, path, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    reply = connection.getresponse()
    content = reply.read()
    return reply, (gzip.decompress(content) if reply.headers["content-encoding"] else content).decode()


def post(server, path, body):
    return json.loads(fetch(server, path, "POST", body)[1])


def ask(server, name, **values):
    return post(server, f"/nn/ask/bench/{name}", json.dumps(values))


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, "It did not happen within a minute."
        time.sleep(0.02)


def edit(file, text):
    file.write_text(text)
    time.sleep(0.25)  # The server looks at the disk five times a second at most.


def test_it_listens_on_loopback_alone(server):
    ask(server, "double", x=1)
    links = [link for process in server.family() for link in process.net_connections()]
    assert {link.laddr.ip for link in links if link.status == "LISTEN"} == {"127.0.0.1"}


def test_a_page_comes_whole_and_compressed_and_its_runtime_is_kept_for_good(server):
    reply, html = fetch(server, "/bench?n=3", Accept_Encoding="gzip")
    assert "This is bench." in html
    assert "static/js" not in html
    assert (reply.headers["content-encoding"], reply.headers["cache-control"]) == ("gzip", "no-cache")
    assert fetch(server, "/bench", If_None_Match=reply.headers["etag"])[0].status == 304
    runtime = re.search(r'src="\.(/nn/runtime[^"]+)"', html)[1]
    assert "immutable" in fetch(server, runtime)[0].headers["cache-control"]
    assert fetch(server, "/nn/runtime.js?older")[0].headers["cache-control"] == "no-cache"


def test_a_slip_in_the_address_gets_a_relative_way_back(server):
    assert fetch(server, "/bench/?n=3&name=a%26b")[0].headers["location"] == "../bench?n=3&name=a%26b"
    reply, html = fetch(server, "/no/such", Accept="text/html")
    assert (reply.status, 'href="../"' in html) == (404, True)


def test_an_edit_shows_on_the_next_load_and_a_broken_page_stops_no_other(server, project):
    file = project / "pages" / "new.py"
    edit(file, PAGE.format(factor=2, words="First."))
    assert "First." in fetch(server, "/new")[1]
    assert post(server, "/nn/ask/new/double", '{"x": 2}') == {"answer": 4}
    edit(file, PAGE.format(factor=3, words="Second."))
    assert "Second." in fetch(server, "/nn/pages/new.js")[1]
    assert post(server, "/nn/ask/new/double", '{"x": 2}') == {"answer": 6}
    edit(file, "\nslider(")
    assert "pages/new.py, line 2" in fetch(server, "/new")[1]
    assert "This is explore." in fetch(server, "/")[1]


def test_a_file_sent_in_pieces_reaches_the_function_and_a_dropped_one_is_asked_for(server):
    file = {"$file": FILE}
    assert ask(server, "measure", file=file) == {"missing": FILE}
    for at in 0, 300_000:
        assert post(server, f"/nn/files/{FILE}?size=600000&at={at}", b"\x02" * 300_000) == {"received": at + 300_000}
    assert ask(server, "measure", file=file) == {"answer": {"bytes": 600_000, "sum": 1_200_000}}
    fetch(server, f"/nn/files/{FILE}", "DELETE")
    assert ask(server, "measure", file=file) == {"missing": FILE}


def test_bad_requests_are_refused_by_name_and_a_crash_leaves_the_server_up(server):
    assert "20 MB" in post(server, f"/nn/files/{FILE}?size=30000000&at=0", b"1")["error"]
    assert "size" in post(server, f"/nn/files/{FILE}?size=-1&at=0", b"1")["error"]
    assert "JSON object" in post(server, "/nn/ask/bench/double", "[1]")["error"]
    assert "256 kB" in ask(server, "double", x="x" * 300_000)["error"]
    assert "Reload" in ask(server, "os:getpid")["error"]
    assert "damaged" in ask(server, "crash", secret="")["error"]
    assert len(ask(server, "noise", size=500_000)["answer"]) == 1_000_000


def test_closing_the_connection_stops_the_job(server, tmp_path):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    connection.request("POST", "/nn/ask/bench/burn", json.dumps({"seconds": 55, "log": str(tmp_path / "log")}))
    wait_until(lambda: (tmp_path / "log").exists() and len((tmp_path / "log").read_text().split()) >= 2)
    connection.close()
    assert ask(server, "burn", seconds=0.4, mark=5) == {"answer": 5}  # It could not wait so long for its lane.
    assert "end" not in (tmp_path / "log").read_text()


def test_under_a_base_path_the_pages_requests_and_the_plain_health_check_work(under_a_base_path):
    server = under_a_base_path
    assert "This is explore." in fetch(server, "/stats/nn/")[1]
    assert fetch(server, "/stats/nn?n=3")[0].headers["location"] == "nn/?n=3"
    assert fetch(server, "/stats/nn/bench/")[0].headers["location"] == "../bench"
    assert post(server, "/stats/nn/nn/ask/bench/double", '{"x": 4}') == {"answer": 8}
    assert fetch(server, "/_stcore/health")[1] == fetch(server, "/stats/nn/_stcore/health")[1] == "ok"


def test_an_unknown_origin_is_refused_with_no_outside_look_up(under_a_base_path, project):
    address = f"ws://127.0.0.1:{under_a_base_path.port}/stats/nn/_stcore/stream"
    for origin in (
        "http://other.invalid",
        "null",
        "other.invalid",
        "http://localhost.invalid",
        "//localhost",
        "http://[",
    ):
        with pytest.raises(InvalidStatus), connect(address, origin=origin, proxy=None):
            pass
    for origin in None, under_a_base_path.url, "http://localhost:9", "https://course.invalid":
        with connect(address, origin=origin, proxy=None):
            pass
    assert not (project / "looked up").exists()


def test_a_streamlit_page_and_streamlits_own_routes_are_left_to_streamlit(under_a_base_path):
    def opened(path):
        return fetch(under_a_base_path, f"/stats/nn/{path}", Accept="text/html")

    assert "static/js" in opened("plain?n=3")[1]
    assert opened("plain/?n=3")[0].headers["location"] == "../plain?n=3"
    for path in "media/gone.csv", "component/gone/index.html", "app/static/gone.html":
        assert "No such page" not in opened(path)[1]


@pytest.mark.skipif(sys.platform == "win32", reason="It sends Ctrl+C as a Unix terminal does.")
@pytest.mark.parametrize("ended_too", [True, False])
def test_ctrl_c_while_a_visitor_waits_for_a_page_prints_no_traceback(project, capfd, ended_too):
    (project / "pages" / "slow.py").write_text(SLOW_PAGE)
    (project / "begun").unlink(missing_ok=True)
    with Server(cwd=project, PYTHONPATH=str(ROOT)) as server:
        (visitor := http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)).request("GET", "/slow")
        wait_until((project / "begun").exists)
        for process in server.family() if ended_too else [server.process]:
            process.send_signal(signal.SIGINT)
        assert visitor.getresponse().status >= 500
        assert server.process.wait(60) == 0
    assert "Traceback" not in capfd.readouterr().err


def test_a_port_that_was_asked_for_and_is_taken_gets_a_message(server, capsys):
    with pytest.raises(SystemExit):
        main(["--port", str(server.port), "--no-browser"])
    assert f"Port {server.port} is taken" in capsys.readouterr().err


def test_with_no_port_given_taken_and_reserved_ones_are_passed_over(monkeypatch):
    create = socket.create_server

    def as_on_windows(address, **options):
        if address[1] == first + 1:
            raise PermissionError(errno.EACCES, "reserved")
        return create(address, **options)

    with create(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(serving, "FIRST_PORT", first := taken.getsockname()[1])
        monkeypatch.setattr(socket, "create_server", as_on_windows)
        with serving.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] > first + 1


def test_a_classroom_is_told_the_address_and_who_can_reach_it(monkeypatch, capsys):
    monkeypatch.setattr(serving, "network_addresses", lambda: ["192.0.2.7"])
    assert serving.announce("0.0.0.0", 8501, "") == "http://192.0.2.7:8501/"
    assert "Students open http://192.0.2.7:8501/\nAnyone who can reach this computer" in capsys.readouterr().out
