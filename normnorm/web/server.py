"""Serves the app."""

import errno
import ipaddress
import socket
import threading
import webbrowser
from contextlib import suppress

import psutil
import streamlit as st
import uvicorn
from starlette.middleware import Middleware

from normnorm.paths import APP
from normnorm.web.bundle import parcel
from normnorm.web.middleware import CompressedAssets, NoErrorDialog
from normnorm.web.offline import stay_offline

FIRST_PORT, PORTS_TO_TRY = 8501, 100


def serve(host: str, port: int | None, open_browser: bool) -> None:
    listener = _listen(host, port)
    stay_offline()
    parcel("runtime")
    app = st.App(APP / "app.py", middleware=[Middleware(CompressedAssets), Middleware(NoErrorDialog)])
    host, port = listener.getsockname()[:2]
    url = _announce(host, port, st.get_option("server.baseUrlPath").strip("/"))
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    settings = uvicorn.Config(
        app,
        log_level="warning",
        ws_max_size=st.get_option("server.maxWidgetStateSize") * 2**20,
        ws_per_message_deflate=False,  # What is large is already compressed.
        timeout_graceful_shutdown=2,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(settings).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(FIRST_PORT, FIRST_PORT + PORTS_TO_TRY) if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise ValueError(f"Cannot listen on {host}, port {candidate}: {error.strerror}") from None
        else:
            # Connections inherit this. Without it, each small reply waits 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise ValueError(f"Port {candidate} is taken. Choose another with --port.")


def network_addresses() -> list[str]:
    """This computer's own, read from its interfaces: finding them sends nothing."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.ip_address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    ]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    # Containers and virtual machines mostly take 172.x, so those come last.
    return sorted(map(str, usable), key=lambda address: address.startswith("172."))


def _announce(host: str, port: int, folder: str) -> str:
    """Say who can reach the app, and give the address to open: the students', so that shared links work."""
    bound = ipaddress.ip_address(host)
    hosts = (network_addresses() if bound.is_unspecified else [host]) or ["127.0.0.1"]
    urls = [f"http://{f'[{name}]' if ':' in name else name}:{port}/{folder and folder + '/'}" for name in hosts]
    if bound.is_loopback:
        lines = [f"normnorm is at {urls[0]}", "Only this computer can reach it. For a class, add --host 0.0.0.0."]
    else:
        lines = [f"Students open {' or '.join(urls)}"]
        lines += ["Anyone who can reach this computer over a network can open it. There is no password."]
    print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
    return urls[0]
