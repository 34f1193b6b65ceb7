"""The relay's routes, called in this process."""

import asyncio
import functools
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.applications import Starlette

from normnorm.server.rooms import relay as rooms
from normnorm.server.rooms.routes import routes

ANN, BEN = "a" * 32, "b" * 32


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        with ThreadPoolExecutor(1) as own:  # After a browser test, this thread has Playwright's loop.
            own.submit(asyncio.run, asyncio.wait_for(test(*arguments, **named), 10)).result()

    return run


class Server:
    def __init__(self):
        self.app = Starlette(routes=routes())

    async def post(self, path, message):
        body, sent = message if isinstance(message, bytes) else json.dumps(message).encode(), []

        async def receive():
            return {"type": "http.request", "body": body}

        async def send(event):
            sent.append(event)

        scope = {"type": "http", "method": "POST", "path": path, "headers": [], "server": ("127.0.0.1", 80)}
        await self.app(scope, receive, send)
        return {"status": sent[0]["status"], **json.loads(sent[1]["body"])}

    async def open(self, **board):
        room = await self.post("/nn/rooms", {})
        await self.teacher(room, board=board)
        return room

    async def teacher(self, room, **more):
        message = {"secret": room["secret"], "version": 1, "board": {}, "receipts": {}, "wait": 0}
        return await self.post(f"/nn/rooms/{room['code']}/teacher", message | more)

    async def phone(self, room, phone=ANN, revision=0, answers=(), **more):
        message = {"phone": phone, "seal": "", "version": -1, "confirmed": -1, "wait": 0}
        sheet = {"revision": revision, "answers": answers}
        return await self.post(f"/nn/rooms/{room['code']}/phone", message | {"sheet": sheet} | more)

    async def end(self, room):
        return await self.post(f"/nn/rooms/{room['code']}/end", {"secret": room["secret"]})


@pytest.fixture
def relay():
    return Server()


@in_a_loop
async def test_an_answer_is_offered_to_the_teacher_until_confirmed_and_only_then_has_a_receipt(relay):
    room = await relay.open(task="priors")
    sheet = {"revision": 1, "answers": [[1, 6, 9]]}
    reply = await relay.phone(room, **sheet)
    assert (reply["board"], reply["receipt"]["answers"]) == ({"task": "priors"}, [])
    for _ in range(2):
        assert (await relay.teacher(room))["sheets"] == {ANN: sheet}
    assert (await relay.teacher(room, receipts={ANN: sheet}))["sheets"] == {}
    assert (await relay.phone(room, **sheet))["receipt"] == sheet
    assert (await relay.teacher(room))["sheets"] == {}


@in_a_loop
async def test_requests_that_arrive_out_of_order_undo_nothing(relay):
    room = await relay.open()
    await relay.phone(room, revision=2, answers=[[3, 8]])
    await relay.phone(room, revision=1, answers=[[3, 7]])
    await relay.teacher(room, version=5, board={"task": "new"})
    reply = await relay.teacher(room, version=4, board={"task": "old"}, receipts={ANN: {"revision": 1, "answers": []}})
    assert reply["sheets"] == {ANN: {"revision": 2, "answers": [[3, 8]]}}
    assert (await relay.phone(room))["board"] == {"task": "new"}


@in_a_loop
async def test_a_waiting_request_returns_with_its_own_news(relay):
    room = await relay.open()
    teacher = asyncio.create_task(relay.teacher(room, wait=25))
    await asyncio.sleep(0.01)
    assert not teacher.done()
    ann = asyncio.create_task(relay.phone(room, version=1, wait=25))
    assert list((await teacher)["sheets"]) == [ANN]
    await relay.phone(room, BEN, 1, [[3, 7.25]])
    await relay.teacher(room, receipts={BEN: {"revision": 1, "answers": [[3, 7.25]]}})
    await asyncio.sleep(0.01)
    assert not ann.done()
    await relay.teacher(room, version=2, board={"task": "next"})
    assert (await ann)["board"] == {"task": "next"}
    assert "7.25" not in json.dumps(await ann)


@in_a_loop
async def test_after_a_restart_only_the_teachers_secret_rebuilds_the_room(relay):
    room, other = await relay.open(), await relay.open()
    seal = (await relay.phone(room))["seal"]
    restarted = Server()
    assert (await restarted.phone(room, seal=seal))["status"] == 404
    for server in (relay, restarted):
        assert (await server.teacher(room | {"secret": other["secret"]}))["status"] == 403
        assert (await server.end(room | {"secret": other["secret"]}))["status"] == 403
    await restarted.teacher(room)
    await restarted.phone(room, seal=seal, revision=1, answers=[[3, 7]])
    assert (await restarted.teacher(room))["sheets"][ANN]["answers"] == [[3, 7]]
    assert (await restarted.teacher(other))["sheets"] == {}
    assert (await restarted.phone(other, seal=seal))["status"] == 404


@in_a_loop
async def test_another_secret_with_the_same_code_gets_no_answers(relay, monkeypatch):
    monkeypatch.setattr(rooms, "CODE_LENGTH", 1)
    code = rooms.room_id_for(ANN)[0]
    twin = next(secret for secret in (f"{k:032x}" for k in range(999)) if rooms.room_id_for(secret)[0] == code)
    real, forged = {"code": code, "secret": ANN}, {"code": code, "secret": twin}
    await relay.teacher(forged)
    await relay.teacher(real)
    await relay.phone(real, seal=rooms.room_id_for(ANN), revision=1, answers=[[3, 7]])
    assert "Two classes" in (await relay.phone(real, BEN))["error"]
    assert (await relay.teacher(forged))["sheets"] == {}
    assert list((await relay.teacher(real))["sheets"]) == [ANN]


@in_a_loop
async def test_ending_tells_waiting_phones_and_an_idle_room_expires(relay, monkeypatch):
    room = await relay.open()
    waiting = asyncio.create_task(relay.phone(room, version=1, wait=25))
    await asyncio.sleep(0.01)
    await relay.end(room)
    assert (await waiting) == (await relay.teacher(room)) == {"status": 410, "error": "This class has ended."}
    idle = await relay.open()
    assert (await relay.phone(idle))["status"] == 200
    monkeypatch.setattr(rooms, "IDLE_SECONDS", 0)
    await relay.teacher(idle)
    await asyncio.sleep(0.01)  # Timers fire in order, so the room's has fired by the end of this one.
    assert "No class has this code" in (await relay.phone(idle))["error"]


@in_a_loop
async def test_the_teacher_learns_how_old_an_answer_is_and_can_ask_for_every_sheet_again(relay):
    room, sheet = await relay.open(), {"revision": 1, "answers": [[2, 7]]}
    await relay.phone(room, **sheet, age=90)
    assert 90 <= (await relay.teacher(room))["ages"][ANN] < 100
    assert (await relay.teacher(room, receipts={ANN: sheet}))["sheets"] == {}
    assert (await relay.teacher(room, afresh=True))["sheets"] == {ANN: sheet}
    assert (await relay.teacher(room, receipts={ANN: sheet}))["sheets"] == {}


@pytest.mark.parametrize("limit", ["MAX_PHONES_IN_ROOM", "MAX_PHONES_IN_ALL"])
@in_a_loop
async def test_a_phone_that_never_answered_gives_up_its_seat(relay, monkeypatch, limit):
    monkeypatch.setattr(rooms, limit, 3)
    room, (cat, dan, eve) = await relay.open(), (letter * 32 for letter in "cde")
    await relay.phone(room, ANN, 1, [[2, 7]])
    for phone in (BEN, cat, BEN):
        await relay.phone(room, phone)
    assert (await relay.phone(room, dan, 1, [[2, 8]]))["status"] == 200
    assert set((await relay.teacher(room))["sheets"]) == {ANN, BEN, dan}
    assert (await relay.phone(room, eve, 1, [[2, 9]]))["status"] == 200
    assert "is full" in (await relay.phone(room, cat))["error"]


@in_a_loop
async def test_the_room_that_was_abandoned_first_gives_way_to_a_class_or_a_phone(relay, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_ROOMS", 2)
    monkeypatch.setattr(rooms, "MAX_PHONES_IN_ALL", 1)
    monkeypatch.setattr(rooms, "ABANDONED_SECONDS", 0)
    first, second = await relay.open(), await relay.open()
    await relay.teacher(first)
    third = await relay.open()
    assert (await relay.phone(second))["status"] == 404
    assert (await relay.phone(first, ANN, 1, [[2, 7]]))["status"] == 200
    assert (await relay.phone(third, BEN))["status"] == 200
    assert (await relay.phone(first))["status"] == 404


@pytest.mark.parametrize(
    "answers",
    [
        [["rude"]],
        [[1, None]],
        [[True]],
        [[1, float("nan")]],
        [[1, 1e51]],
        [[1, 10**400]],
        [[1] * 4],
        [[1]] * 5,
        [7],
        {},
    ],
    ids=range(10),
)
@in_a_loop
async def test_a_phone_can_send_only_a_few_numbers(relay, answers):
    room = await relay.open()
    assert (await relay.phone(room, answers=answers))["status"] == 400
    assert (await relay.teacher(room))["sheets"] == {}


@in_a_loop
async def test_what_cannot_be_read_is_refused(relay):
    room = await relay.open()
    for body in (b"", b"[]", b"{}", b"\xff", b"[" * 999):
        for who in ("phone", "teacher", "end"):
            assert (await relay.post(f"/nn/rooms/{room['code']}/{who}", body))["status"] == 400
    assert (await relay.phone(room, phone="<b>Ann</b>"))["status"] == 400


@in_a_loop
async def test_each_limit_is_named_in_its_refusal(relay, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_ROOMS", 2)
    monkeypatch.setattr(rooms, "MAX_PHONES_IN_ALL", 1_001)
    room, other = await relay.open(), await relay.open()
    assert "2 classes" in (await relay.post("/nn/rooms", {}))["error"]
    assert "1,000 bytes" in (await relay.phone(room, seal="x" * 1000))["error"]
    for number in range(1000):
        assert (await relay.phone(room, f"{number:032x}", 1, [[2, 7]]))["status"] == 200
    assert "class is full. The limit is 1,000 phones" in (await relay.phone(room))["error"]
    assert (await relay.phone(room, "0" * 32))["status"] == 200
    hurried = [await relay.phone(other, ANN, 1, [[2, 7]]) for _ in range(100)]
    assert hurried[29]["status"] == 200
    assert any("5 requests a second" in reply.get("error", "") for reply in hurried)
    assert "server is full" in (await relay.phone(other, BEN))["error"]
    await relay.end(room)
    assert (await relay.phone(await relay.open()))["status"] == 200
