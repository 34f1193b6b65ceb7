"""The routes by which a page sends files, and asks Python for what the browser cannot work out."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from normnorm.build import bundle
from normnorm.server.jobs.calls import Busy, Call
from normnorm.server.jobs.scheduler import BUSY, Jobs
from normnorm.server.uploads import Missing, Uploads

LARGEST_REQUEST = 2**18
PIECE = 2**17
ROOM_FOR_LARGE_REPLIES = 48 * 2**20
STALLED_SECONDS = 60
TOO_LARGE = f"This request is larger than the limit of {LARGEST_REQUEST >> 10} kB."

Endpoint = Callable[[Request], Awaitable[Response]]


def routes() -> list[Route]:
    uploads, jobs, sending = Uploads(), Jobs(), set[Reply]()

    async def add_piece(request: Request) -> Response:
        size, offset = (request.query_params.get(key, "") for key in ("size", "at"))
        if not (size.isdecimal() and offset.isdecimal() and len(request.path_params["name"]) == 32):
            raise ValueError("A piece of a file needs a name of 32 characters, the file's size and its own place.")
        received = await uploads.add(request.path_params["name"], int(size), int(offset), request.stream())
        return JSONResponse({"received": received})

    async def drop_file(request: Request) -> Response:
        uploads.drop(request.path_params["name"])
        return JSONResponse({})

    async def ask(request: Request) -> Response:
        values = await read_body(request, LARGEST_REQUEST, ValueError(TOO_LARGE))
        source = bundle.source()
        function = await _function(source, request.path_params["page"], request.path_params["name"])
        with uploads.reading(_files_named(values)) as files:
            reply = await _while_connected(request, jobs.reply(Call(function, values, files), source.version))
        return Reply(reply, sending)

    return [
        Route("/nn/files/{name}", _with_refusals(add_piece), methods=["POST"]),
        Route("/nn/files/{name}", drop_file, methods=["DELETE"]),
        Route("/nn/ask/ping", _ping, methods=["POST"]),
        Route("/nn/ask/{page}/{name}", _with_refusals(ask), methods=["POST"]),
    ]


async def _ping(_request: Request) -> Response:
    """Tells a page at once that the server is back, which the answer to a long job could not."""
    return JSONResponse({})


def _with_refusals(endpoint: Endpoint) -> Endpoint:
    async def respond(request: Request) -> Response:
        try:
            return await endpoint(request)
        except ValueError as refusal:
            return JSONResponse({"error": str(refusal)})
        except Missing as missing:
            return JSONResponse({"missing": str(missing)})
        except Busy as busy:
            return JSONResponse({"error": str(busy)}, 503, {"Retry-After": "2"})
        except ClientDisconnect:
            return Response(status_code=400)

    return respond


async def read_body(request: Request, most_bytes: int, too_large: Exception) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise too_large
    return bytes(body)


def _files_named(values: bytes) -> dict[str, str]:
    try:
        arguments = json.loads(values).items()
    except (ValueError, AttributeError, RecursionError):
        raise ValueError("A request must be a JSON object.") from None
    files = {key: str(value["$file"]) for key, value in arguments if isinstance(value, dict) and "$file" in value}
    if len(set(files.values())) < len(files):
        raise ValueError("A request may name each file once.")
    return files


async def _function(source: bundle.Source, page: str, name: str) -> str:
    with suppress(KeyError, bundle.BuildError):
        return str((await bundle.finished(source.panel(page))).panel["handlers"][name])
    raise ValueError("The server no longer has what this page asked for. Reload the page.")


async def _while_connected(request: Request, work: Awaitable[bytes]) -> bytes:
    # After the body, the only message left to receive is that the visitor has gone.
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


class Reply(Response):
    """Sent in pieces, so that a slow visitor's download is held once, and counted while it is."""

    def __init__(self, packed: bytes, sending: set["Reply"]) -> None:
        super().__init__(packed, media_type="application/json", headers={"Content-Encoding": "gzip"})
        if len(packed) > PIECE:
            if sum(len(reply.body) for reply in sending) + len(packed) > ROOM_FOR_LARGE_REPLIES and sending:
                raise Busy(BUSY)
            sending.add(self)
        self._sending = sending

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            for start in range(0, len(self.body), PIECE):
                piece, more = self.body[start : start + PIECE], start + PIECE < len(self.body)
                async with asyncio.timeout(STALLED_SECONDS):
                    await send({"type": "http.response.body", "body": piece, "more_body": more})
        except TimeoutError:
            pass
        finally:
            self._sending.discard(self)
