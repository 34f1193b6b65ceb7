"""Answers a live page's address with our own HTML, so that its visitors load no Streamlit and hold no session."""

import asyncio
import gzip
import logging
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from normnorm.build import bundle, document
from normnorm.server import asking, internals
from normnorm.server.rooms import routes as rooms_http

FOR_EVER = "public, immutable, max-age=31536000"


class Pages:
    """Middleware that takes our addresses, under Streamlit's base path, and leaves it the rest."""

    def __init__(self, app: ASGIApp) -> None:
        self._streamlit, self._base = app, internals.base_path()
        routes = [
            Route("/nn/runtime.js", _runtime),
            Route("/nn/libraries/{name:path}.js", _library),
            Route("/nn/pages/{name}.js", _panel),
            *asking.routes(),
            *rooms_http.routes(),
            Route("/{path:path}", _page),
        ]
        self._ours = Starlette(routes=routes, exception_handlers={bundle.BuildError: _show_fault})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._streamlit(scope, receive, send)
        elif scope["path"] == internals.HEALTH:  # A container's health check cannot know the base path.
            await self._streamlit({**scope, "path": self._base + internals.HEALTH}, receive, send)
        elif self._base and scope["path"] == self._base:
            await _redirect(f"{self._base.rpartition('/')[2]}/", scope)(scope, receive, send)
        elif scope["path"].startswith(f"{self._base}/") and _is_ours(scope["path"].removeprefix(self._base), scope):
            await self._answer(scope, receive, send)
        else:
            await self._streamlit(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._ours({**scope, "root_path": self._base}, receive, send)
        except asyncio.CancelledError:  # The server is stopping, and would log a traceback for each request.
            with suppress(RuntimeError):  # The reply had begun.
                await Response(status_code=502)(scope, receive, send)


def _is_ours(path: str, scope: Scope) -> bool:
    if path.startswith(("/nn/", "/join/")):
        return True
    if internals.is_for_streamlit(path, scope["query_string"]):
        return False
    source = bundle.source()
    if path.removeprefix("/") in source.scripts:
        return False
    is_a_page = any(entry.path == path.strip("/") for entry in source.pages.values())
    return is_a_page or "text/html" in Headers(scope=scope).get("accept", "")


async def _page(request: Request) -> Response:
    path, source = request.path_params["path"], bundle.source()
    root = "../" * path.count("/") or "./"
    if path.strip("/") in source.scripts:
        return _redirect(root + path.strip("/"), request.scope)
    name = next((name for name, entry in source.pages.items() if entry.path == path.strip("/")), None)
    if name is None:
        return HTMLResponse(document.message("No such page", "Check the address for a typing mistake.", root), 404)
    if "/" in path:
        return _redirect(root + source.pages[name].path, request.scope)
    builds = source.runtime(), source.panel(name)
    runtime, panel = [await bundle.finished(build) for build in builds]
    return _send(request, _html(source, name, runtime.stamp, panel), "text/html", source.version)


async def _runtime(request: Request) -> Response:
    runtime = await bundle.finished(bundle.source().runtime())
    return _send(request, runtime.packed, "text/javascript", runtime.stamp)


async def _panel(request: Request) -> Response:
    source, name = bundle.source(), request.path_params["name"]
    if name not in source.pages:
        return Response(status_code=404)
    panel = await bundle.finished(source.panel(name))
    return _send(request, _panel_script(source, panel), "text/javascript", source.version)


async def _library(request: Request) -> Response:
    source = bundle.source()
    library = source.libraries.get(request.path_params["name"])
    return _send(request, library.packed, "text/javascript", source.version) if library else Response(status_code=404)


async def _show_fault(request: Request, fault: Exception) -> Response:
    logging.getLogger("normnorm").error("%s", fault)
    lines = str(fault).strip().splitlines()
    text = "\n".join([*dict.fromkeys([lines[0], lines[-1]]), "The server's log has the rest."])
    return HTMLResponse(document.message("This page is broken", text), 500)


@lru_cache(maxsize=32)
def _html(source: bundle.Source, name: str, runtime_stamp: str, panel: bundle.Built) -> bytes:
    scripts = document.menu_items(source.scripts.values())
    config = document.config(name, source.pages.values(), {name: panel.text}, stamp=source.version, scripts=scripts)
    title, runtime = source.pages[name].title, document.runtime_elements(runtime_stamp, source.page_script(panel.panel))
    return gzip.compress(document.applet(title, runtime, config, after=internals.attaching_script()).encode())


@lru_cache(maxsize=32)
def _panel_script(source: bundle.Source, panel: bundle.Built) -> bytes:
    return gzip.compress(document.panel_script(panel.text, source.page_script(panel.panel)).encode())


def _send(request: Request, packed: bytes, kind: str, stamp: str) -> Response:
    """An address that names its stamp never changes. Any other is checked again at each load."""
    caching = FOR_EVER if request.url.query == stamp else "no-cache"
    headers = {"Cache-Control": caching, "ETag": f'W/"{stamp}"', "Vary": "Accept-Encoding"}
    if stamp in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(gzip.decompress(packed), media_type=kind, headers=headers)
    return Response(packed, media_type=kind, headers=headers | {"Content-Encoding": "gzip"})


def _redirect(relative: str, scope: Scope) -> Response:
    """Relative, since only the browser knows under what path a proxy shows us."""
    query = scope["query_string"].decode("latin-1")
    return RedirectResponse(f"{quote(relative)}?{query}".removesuffix("?"))
