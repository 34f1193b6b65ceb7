"""Starts servers and a browser, for the tests and the benchmarks. Everything is on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil
from playwright.sync_api import Browser, Playwright

ROOT = Path(__file__).parents[2]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
NORMNORM = [sys.executable, "-m", "normnorm", "--no-browser", "--port"]
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header X-Forwarded-For $remote_addr;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
    proxy_buffering off;
    proxy_request_buffering off;
    {upstreams}
    server {{
        listen 127.0.0.1:{port};
        default_type text/html;
        {locations}
    }}
}}
"""
_loopback = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def streamlit_run(script: Path, *flags: str) -> list[str]:
    quiet = ["--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"]
    return [sys.executable, "-m", "streamlit", "run", str(script), *quiet, *flags, "--server.port"]


def copy_project(folder: Path) -> Path:
    """All but its pages."""
    for name in "normnorm", "assets", ".streamlit":
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "app.py", folder)
    (folder / "pages").mkdir()
    return folder


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """Runs a command whose last argument is to be the port."""

    def __init__(
        self, command: Sequence[str] = NORMNORM, cwd: Path = ROOT, health: str = "/_stcore/health", **env: str
    ) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command, self._cwd, self._health, self._env = [*command, str(self.port)], cwd, health, os.environ | env

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        self.process = psutil.Popen(self._command, cwd=self._cwd, env=self._env, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), _loopback.open(self.url + self._health, timeout=60):
                return
            time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"{self._command} did not start.")

    def stop(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.terminate()
            if psutil.wait_procs([self.process], timeout=10)[1]:
                self.process.kill()

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def megabytes(self) -> float:
        """Of the server and its workers. A page of memory that they share counts once, where the system can tell."""
        total = 0
        for process in self.family():
            with suppress(psutil.Error):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
        return total / 2**20


def file_host(folder: Path) -> Server:
    command = [
        sys.executable,
        "-c",
        "import sys, runpy; sys.stderr = sys.stdout; runpy._run_module_as_main('http.server')",
    ]
    return Server([*command, "--bind", "127.0.0.1"], cwd=folder, health="/")


@contextmanager
def nginx(program: str, folder: Path, locations: str, upstreams: str = "") -> Iterator[str]:
    """A proxy with the manual's settings. Gives its address."""
    port = free_port()
    (folder / "nginx.conf").write_text(NGINX.format(port=port, locations=locations, upstreams=upstreams))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while process.poll() is None and not _is_listening(port):
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def launch(playwright: Playwright, program: str | None = CHROMIUM) -> Browser:
    return playwright.chromium.launch(executable_path=program)
