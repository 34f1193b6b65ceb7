"""The rooms' routes: JSON by POST, each request held open until there is news. See docs/class.md."""

import asyncio
import json
import re
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from http import HTTPStatus
from itertools import islice
from typing import Any
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from normnorm.core.limits import MEAN, Domain
from normnorm.server.addresses import hosts_for_phones
from normnorm.server.asking import read_body
from normnorm.server.rooms.relay import CODE_LENGTH, SHEETS_AT_ONCE, AnswerSheet, Refusal, Rooms, room_id_for

PHONE_BYTES = 1_000
TEACHER_BYTES = 100_000
MAX_ANSWERS, MAX_NUMBERS = 4, 3
WAIT = Domain("up to 25 seconds", 0, 25)  # Proxies close a request that is silent for much longer.

Message = dict[str, Any]
Handler = Callable[[Request, Message], Awaitable[Message]]


def routes() -> list[Route]:
    relay = Relay()
    return [
        Route("/join/{code}", _join),
        Route("/join/{code}/", _join),
        _route("/nn/rooms", relay.start, PHONE_BYTES),
        _route("/nn/rooms/{code}/teacher", relay.teacher, TEACHER_BYTES),
        _route("/nn/rooms/{code}/end", relay.end, PHONE_BYTES),
        _route("/nn/rooms/{code}/phone", relay.phone, PHONE_BYTES),
    ]


class Relay:
    def __init__(self) -> None:
        self.rooms = Rooms()

    async def start(self, request: Request, _: Message) -> Message:
        """Keeps nothing, so any replica can answer. The room opens where the teacher's next request lands."""
        self.rooms.make_space()
        secret = secrets.token_hex(16)
        hosts = await run_in_threadpool(hosts_for_phones, request)
        return {"secret": secret, "code": room_id_for(secret)[:CODE_LENGTH], "hosts": hosts}

    async def teacher(self, request: Request, message: Message) -> Message:
        receipts = {phone: _sheet(receipt) for phone, receipt in _part(message, "receipts", dict).items()}
        version, board = MEAN.check("version", message.get("version")), _part(message, "board", dict)
        wait = WAIT.check("wait", message.get("wait"))
        room = self.rooms.for_teacher(request.path_params["code"], _token(message, "secret"))
        room.check_open()
        room.post(version, board)
        for phone, receipt in receipts.items():
            room.confirm(phone, receipt)
        if message.get("afresh"):
            room.queue_all_sheets()
        if not room.unconfirmed:
            await room.notifier.wait_at_most(wait)
        seats, now = dict(islice(room.unconfirmed.items(), SHEETS_AT_ONCE)), time.monotonic()
        return {
            "sheets": {phone: asdict(seat.sheet) for phone, seat in seats.items()},
            "ages": {phone: now - seat.sent_at for phone, seat in seats.items()},
        }

    async def end(self, request: Request, message: Message) -> Message:
        self.rooms.for_teacher(request.path_params["code"], _token(message, "secret")).end()
        return {}

    async def phone(self, request: Request, message: Message) -> Message:
        phone, sheet = _token(message, "phone"), _sheet(message.get("sheet"))
        version, confirmed = (MEAN.check(name, message.get(name)) for name in ("version", "confirmed"))
        wait, age = WAIT.check("wait", message.get("wait")), MEAN.check("age", message.get("age", 0))
        # A room's id is called "seal" in messages, since phones have stored it under that key.
        room = self.rooms.for_phone(request.path_params["code"], _part(message, "seal", str))
        seat = self.rooms.seat(room, phone)
        seat.rate_limit.count()
        room.submit(phone, sheet, age)
        if room.version <= version and seat.receipt.revision <= confirmed:
            await seat.notifier.wait_at_most(wait)
        room.check_open()
        news = {"version": room.version, "board": room.board} if room.version > version else {}
        return {"seal": room.id, "receipt": asdict(seat.receipt), **news}


async def _join(request: Request) -> Response:
    # Relative, so that it keeps whatever path a proxy has put in front.
    root = "../../" if request.url.path.endswith("/") else "../"
    return RedirectResponse(f"{root}join?room={quote(request.path_params['code'][: 4 * CODE_LENGTH])}")


def _route(path: str, handler: Handler, max_bytes: int) -> Route:
    async def respond(request: Request) -> Response:
        try:
            status, reply = HTTPStatus.OK, await handler(request, await _read(request, max_bytes))
        except Refusal as refusal:
            status, reply = refusal.status, {"error": str(refusal)}
        except asyncio.CancelledError:  # The server is stopping, and would log a traceback for each waiting phone.
            status, reply = HTTPStatus.SERVICE_UNAVAILABLE, {}
        except (ValueError, RecursionError, ClientDisconnect) as error:
            status, reply = HTTPStatus.BAD_REQUEST, {"error": f"The request could not be read: {error}"}
        return Response(json.dumps(reply), status, {"Cache-Control": "no-store"}, "application/json")

    return Route(path, respond, methods=["POST"])


async def _read(request: Request, max_bytes: int) -> Message:
    too_large = Refusal(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"The request is too large. The limit is {max_bytes:,} bytes."
    )
    message = json.loads(await read_body(request, max_bytes, too_large))
    if not isinstance(message, dict):
        raise ValueError("it must be a JSON object.")
    return message


def _part(message: object, name: str, kind: type) -> Any:
    if not (isinstance(message, dict) and isinstance(message.get(name), kind)):
        raise ValueError(f"{name} must be a {kind.__name__}.")
    return message[name]


def _token(message: Message, name: str) -> str:
    token: str = _part(message, name, str)
    if not re.fullmatch("[0-9a-f]{32}", token):
        raise ValueError(f"{name} must be 32 hexadecimal digits.")
    return token


def _sheet(sheet: Any) -> AnswerSheet:
    """Numbers and nothing else, so that no student's words can reach the screen."""
    answers = _part(sheet, "answers", list)
    if len(answers) > MAX_ANSWERS or not all(isinstance(one, list) and len(one) <= MAX_NUMBERS for one in answers):
        raise ValueError(f"a sheet holds up to {MAX_ANSWERS} answers, of up to {MAX_NUMBERS} numbers each.")
    checked = [[MEAN.check("an answer", number) for number in answer] for answer in answers]
    return AnswerSheet(MEAN.check("revision", sheet.get("revision")), checked)
