"""Runs app.py for the `normnorm` command: on loopback unless asked, and on the first free port."""

import errno
import ipaddress
import runpy
import socket
import sys
import threading
import webbrowser

from normnorm.build import bundle
from normnorm.paths import APP
from normnorm.server.addresses import network_addresses

FIRST_PORT, PORTS_TO_TRY = 8501, 100
TAKEN = errno.EADDRINUSE, errno.EACCES  # Windows reserves ranges of ports, and refuses those with the second.


def serve(host: str, port: int | None, open_browser: bool) -> None:
    listener = listen(host, port)
    source = bundle.source()
    source.runtime()
    source.panel(next(iter(source.pages)))

    # Imported here, so that they load while the first page compiles.
    import streamlit as st
    import uvicorn

    from normnorm.server import internals

    sys.path.insert(0, str(APP))  # As `streamlit run` does, so that a page can import a file beside app.py.
    app = runpy.run_path(str(APP / "app.py"))["app"]
    host, port = listener.getsockname()[:2]
    url = announce(host, port, internals.base_path())
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    largest_message = st.get_option("server.maxMessageSize") * 2**20
    settings = uvicorn.Config(app, log_level="warning", ws_max_size=largest_message, timeout_graceful_shutdown=1)
    uvicorn.Server(settings).run([listener])


def listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(FIRST_PORT, FIRST_PORT + PORTS_TO_TRY) if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=2048)
        except OSError as error:
            if error.errno not in TAKEN:
                raise ValueError(f"Cannot listen on {host}, port {candidate}: {error.strerror}") from None
        else:
            # Connections inherit this. Without it, each small reply waits 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise ValueError(f"Port {candidate} is taken or reserved. Choose another with --port.")


def announce(host: str, port: int, base_path: str) -> str:
    """Say who can reach the app, and give the address to open: the students', so that shared links work."""
    bound = ipaddress.ip_address(host)
    hosts = network_addresses() if bound.is_unspecified else [host]
    urls = [f"http://{f'[{name}]' if ':' in name else name}:{port}{base_path}/" for name in hosts or ["localhost"]]
    if bound.is_loopback:
        lines = [f"normnorm is at {urls[0]}", "Only this computer can reach it. For a class, add --host 0.0.0.0."]
    else:
        lines = [f"Students open {' or '.join(urls)}"]
        if not hosts:
            lines = [
                f"normnorm is at {urls[0]}",
                "Students need this computer's address. Set NORMNORM_ADDRESS to show it.",
            ]
        lines += ["Anyone who can reach this computer over a network can open it. There is no password."]
    print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
    return urls[0]
