"""What the `normnorm` command adds to Streamlit's own server."""

import gzip
import json
from pathlib import Path

import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

STREAMLIT_FILES = Path(streamlit.__file__).parent / "static" / "static"


class NoErrorDialog:
    """The page works without its server, so Streamlit's "Connection error" must not cover it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not scope["path"].endswith("/_stcore/host-config"):
            return await self.app(scope, receive, send)
        start: Message = {}

        async def amend(message: Message) -> None:
            if message["type"] == "http.response.start":
                return start.update(message)
            if start["status"] == 200:
                message["body"] = json.dumps(json.loads(message["body"]) | {"blockErrorDialogs": True}).encode()
                MutableHeaders(scope=start)["content-length"] = str(len(message["body"]))
            await send(start)
            await send(message)

        uncompressed = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
        await self.app({**scope, "headers": uncompressed}, receive, amend)


class CompressedAssets:
    """Streamlit sends its 3 MB of scripts as they are. This compresses each once, and serves it from memory."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.files = {
            f"{file.parent.name}/{file.name}": file
            for pattern in ("js/*.js", "css/*.css")
            for file in STREAMLIT_FILES.glob(pattern)
        }
        self.ready: dict[Path, bytes] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        file = scope.get("method") == "GET" and self.files.get(scope["path"].rpartition("/static/")[2])
        if not file or "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return await self.app(scope, receive, send)
        if file not in self.ready:
            self.ready[file] = await run_in_threadpool(gzip.compress, file.read_bytes(), 5)
        headers = {
            "Content-Encoding": "gzip",
            "Vary": "Accept-Encoding",
            "Cache-Control": "public, immutable, max-age=31536000",  # Their names hold a hash.
        }
        kind = "text/javascript" if file.suffix == ".js" else "text/css"
        await Response(self.ready[file], headers=headers, media_type=kind)(scope, receive, send)
