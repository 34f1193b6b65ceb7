"""All that depends on how Streamlit works inside. No change to a private name there can stop the app."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

HEALTH = "/_stcore/health"
ATTACH = "streamlit=attach"  # The query by which attach.js asks for Streamlit's own front end, left empty.
ROUTES = "/_stcore/", "/static/", "/media/", "/component/", "/app/static/", "/auth/", "/oauth2callback"


class KnownOrigins:
    """Middleware that refuses a socket from an unknown origin before Streamlit sees it.

    Streamlit would ask an outside service for this machine's address, to compare the origin with. No setting turns
    that off short of allowing every origin.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_refused = scope["type"] == "websocket" and not _is_known(Headers(scope=scope))
        await (WebSocketClose(1008) if is_refused else self._app)(scope, receive, send)


def _is_known(headers: Headers) -> bool:
    """Whether Streamlit accepts the origin before it comes to the look-up."""
    origin = headers.get("origin")
    if origin is None or not st.get_option("server.enableCORS"):
        return True
    named = ["localhost", "127.0.0.1", st.get_option("browser.serverAddress")]
    with suppress(ValueError):  # It is not an address.
        allowed = {_hostname(name) for name in [*named, *st.get_option("server.corsAllowedOrigins")]} - {None}
        return urlsplit(origin).netloc == headers.get("host") or ("://" in origin and _hostname(origin) in allowed)
    return False


def _hostname(address: str) -> str | None:
    return urlsplit(address.strip() if "://" in address else f"//{address.strip()}").hostname


def forget_compiled_scripts() -> None:
    """Streamlit keeps a page's compiled code until its last visitor leaves, and has no public way to drop it."""
    with suppress(AttributeError):  # An edit then shows once every tab has been closed or reloaded.
        st.runtime.get_instance()._script_cache.clear()


def base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def is_for_streamlit(path: str, query: bytes) -> bool:
    return query == ATTACH.encode() or path.startswith(ROUTES)


def attaching_script() -> str:
    return f"<script>{Path(__file__).with_name('attach.js').read_text('utf-8')}</script>"
