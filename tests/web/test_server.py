import gzip
import http.client
import json
import re
import socket
import sys

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import Server
from normnorm.web import server as serving
from normnorm.web.cli import main

# Streamlit's look-ups are stubbed, so that nothing could leave even if they were reached.
STUBBED = """
import os, pathlib
from streamlit import net_util
net_util._make_blocking_http_get = lambda *_, **__: pathlib.Path(os.environ["LOOKED_UP"]).touch()
net_util._internal_ip = "127.0.0.1"
from normnorm.web.cli import main
main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    command = [sys.executable, "-c", STUBBED, "--no-browser", "--port"]
    with Server(command, LOOKED_UP=str(folder / "looked up")) as running:
        running.looked_up = folder / "looked up"
        yield running


def fetch(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    reply = connection.getresponse()
    return reply, reply.read()


def test_it_listens_on_loopback_alone(server):
    assert {link.laddr.ip for link in server.process.net_connections() if link.status == "LISTEN"} == {"127.0.0.1"}


def test_an_unknown_origin_is_refused_with_no_outside_look_up(server):
    with (
        pytest.raises(InvalidStatus),
        connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", origin="http://other.invalid", proxy=None),
    ):
        pass
    assert not server.looked_up.exists()


def test_the_error_dialog_is_turned_off_and_replies_with_no_body_are_left_alone(server):
    assert json.loads(fetch(server, "/_stcore/host-config", Accept_Encoding="gzip")[1])["blockErrorDialogs"]
    reply, body = fetch(server, "/_stcore/host-config", "HEAD")
    assert (reply.status, body) == (200, b"")


def test_scripts_are_compressed_for_those_who_accept_it(server):
    path = re.search(r'"\.(/static/js/index[^"]+)"', fetch(server, "/")[1].decode())[1]
    plain, packed = fetch(server, path)[1], fetch(server, path, Accept_Encoding="gzip")[1]
    assert gzip.decompress(packed) == plain
    assert len(packed) < len(plain) / 2


def test_a_port_that_was_asked_for_and_is_taken_gets_a_message(server, capsys):
    with pytest.raises(SystemExit):
        main(["--port", str(server.port), "--no-browser"])
    assert f"Port {server.port} is taken" in capsys.readouterr().err


def test_with_no_port_given_the_next_free_one_is_taken(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(serving, "FIRST_PORT", taken.getsockname()[1])
        with serving._listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] > taken.getsockname()[1]


def test_a_classroom_is_told_the_address_and_who_can_reach_it(monkeypatch, capsys):
    monkeypatch.setattr(serving, "network_addresses", lambda: ["192.0.2.7"])
    assert serving._announce("0.0.0.0", 8501, "") == "http://192.0.2.7:8501/"
    assert "Students open http://192.0.2.7:8501/\nAnyone who can reach this computer" in capsys.readouterr().out
