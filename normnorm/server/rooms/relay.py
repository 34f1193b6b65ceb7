"""The rooms of live classes. A room only relays: the teacher's browser owns the class, and each phone its answers.

Browsers repeat whatever has not been confirmed, so they rebuild a room that a restart or an expiry has erased.
"""

import asyncio
import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus

LETTERS = "CDFHJKMNPRTWXY3479"  # No two look alike, and with no vowel they spell nothing.
CODE_LENGTH = 6
MAX_ROOMS = 200
MAX_PHONES_IN_ROOM = 1_000
MAX_PHONES_IN_ALL = 10_000
IDLE_SECONDS = 3_600.0
ABANDONED_SECONDS = 30.0  # A teacher's browser calls at least every 10 seconds.
SHEETS_AT_ONCE = 200

Answers = list[list[float]]  # Each is the number of a task's round, and then the values given in it.


class Refusal(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def room_id_for(secret: str) -> str:
    """A hash of the teacher's secret. The room's code is its first few letters."""
    return "".join(LETTERS[byte % len(LETTERS)] for byte in hashlib.sha256(secret.encode()).digest())


class RateLimit:
    """A token bucket: it allows `per_second` requests a second on average, and `burst` at once."""

    def __init__(self, per_second: float, burst: float) -> None:
        self.per_second, self.burst = per_second, burst
        self.left, self.counted_at = burst, time.monotonic()

    def count(self) -> None:
        now = time.monotonic()
        self.left = min(self.burst, self.left + (now - self.counted_at) * self.per_second)
        self.counted_at = now
        if self.left < 1:
            raise Refusal(
                HTTPStatus.TOO_MANY_REQUESTS,
                f"There are too many requests. The limit is {self.per_second} requests a second.",
            )
        self.left -= 1


class Notifier(asyncio.Event):
    """Holds requests open until there is news for them."""

    def notify(self) -> None:
        self.set()
        self.clear()

    async def wait_at_most(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.wait()


@dataclass(frozen=True)
class AnswerSheet:
    """All of one phone's answers. The phone raises the revision at each change."""

    revision: float = -1
    answers: Answers = field(default_factory=list)


@dataclass
class Seat:
    """One phone's place in a room."""

    sheet: AnswerSheet = AnswerSheet()
    sent_at: float = 0  # When the student pressed Send, which an outage makes earlier than the sheet's arrival.
    receipt: AnswerSheet = AnswerSheet()  # The last revision that the teacher's browser saw, and what it kept.
    notifier: Notifier = field(default_factory=Notifier)
    rate_limit: RateLimit = field(default_factory=lambda: RateLimit(per_second=5, burst=30))


class Room:
    def __init__(self, room_id: str) -> None:
        self.id = room_id
        self.board: object = None  # What every phone is shown. The relay does not look inside.
        self.version = -1.0
        self.seats: dict[str, Seat] = {}
        self.answerless: dict[str, Seat] = {}  # The one that has been silent longest comes first.
        self.unconfirmed: dict[str, Seat] = {}
        self.arrivals = 0
        self.teacher_seen_at = time.monotonic()
        self.ended = False
        self.notifier = Notifier()
        self.rate_limit = RateLimit(per_second=200, burst=400)
        self.expiry: asyncio.TimerHandle | None = None

    @property
    def is_abandoned(self) -> bool:
        return time.monotonic() - self.teacher_seen_at >= ABANDONED_SECONDS

    def post(self, version: float, board: object) -> None:
        if version > self.version:
            self.version, self.board = version, board
            for seat in self.seats.values():
                seat.notifier.notify()

    def submit(self, phone: str, sheet: AnswerSheet, age: float) -> None:
        seat = self.seats[phone]
        if sheet.revision > seat.sheet.revision:
            seat.sheet, seat.sent_at = sheet, time.monotonic() - age
            self._queue_for_teacher(phone, seat)
        self.answerless.pop(phone, None)
        if not seat.sheet.answers:
            self.answerless[phone] = seat

    def queue_all_sheets(self) -> None:
        for phone, seat in self.seats.items():
            self._queue_for_teacher(phone, seat)

    def _queue_for_teacher(self, phone: str, seat: Seat) -> None:
        # Once the room has been full, only phones that answer are reported. This bounds the teacher's list of students.
        if seat.sheet.answers or self.arrivals <= MAX_PHONES_IN_ROOM:
            self.unconfirmed[phone] = seat
            self.notifier.notify()

    def free_a_seat(self) -> bool:
        """Removes a phone that has not answered, and gives whether there was one."""
        phone = next(iter(self.answerless), None)
        if phone:
            del self.answerless[phone], self.seats[phone]
            self.unconfirmed.pop(phone, None)
        return phone is not None

    def confirm(self, phone: str, receipt: AnswerSheet) -> None:
        seat = self.seats.get(phone)
        if seat and receipt.revision > seat.receipt.revision:
            seat.receipt = receipt
            seat.notifier.notify()
        if seat and seat.receipt.revision >= seat.sheet.revision:
            self.unconfirmed.pop(phone, None)

    def end(self) -> None:
        for seat in self.seats.values():
            seat.notifier.notify()
        self.notifier.notify()
        self.ended, self.board, self.seats, self.answerless, self.unconfirmed = True, None, {}, {}, {}

    def check_open(self) -> None:
        if self.ended:
            raise Refusal(HTTPStatus.GONE, "This class has ended.")


class Rooms:
    """Kept by their whole ids. A secret that only matches another room's code opens a separate room."""

    def __init__(self) -> None:
        self.by_id: dict[str, Room] = {}

    def for_teacher(self, code: str, secret: str) -> Room:
        room_id = room_id_for(secret)
        if room_id[:CODE_LENGTH] != code:
            raise Refusal(HTTPStatus.FORBIDDEN, "Only the browser that started this class can run it.")
        if room_id not in self.by_id:
            self.make_space()
            self.by_id[room_id] = Room(room_id)
        room = self.by_id[room_id]
        room.rate_limit.count()
        room.teacher_seen_at = time.monotonic()
        if room.expiry:
            room.expiry.cancel()
        room.expiry = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._forget, room)
        return room

    def for_phone(self, code: str, room_id: str) -> Room:
        """A phone learns the room's id as it joins, and from then on its answers go to no other room."""
        if room_id:
            found = [self.by_id[room_id]] if room_id in self.by_id and room_id[:CODE_LENGTH] == code else []
        else:
            found = [room for room in self.by_id.values() if room.id[:CODE_LENGTH] == code]
        if not found:
            raise Refusal(HTTPStatus.NOT_FOUND, "No class has this code. Check your teacher's screen.")
        if len(found) > 1:
            raise Refusal(HTTPStatus.CONFLICT, "Two classes have this code. Ask your teacher to start a new one.")
        found[0].check_open()
        return found[0]

    def seat(self, room: Room, phone: str) -> Seat:
        if phone not in room.seats:
            if len(room.seats) >= MAX_PHONES_IN_ROOM and not room.free_a_seat():
                raise Refusal(HTTPStatus.CONFLICT, f"This class is full. The limit is {MAX_PHONES_IN_ROOM:,} phones.")
            is_full = sum(len(other.seats) for other in self.by_id.values()) >= MAX_PHONES_IN_ALL
            if is_full and not self._free_a_seat_for(room):
                raise Refusal(HTTPStatus.CONFLICT, f"This server is full. The limit is {MAX_PHONES_IN_ALL:,} phones.")
            room.seats[phone] = Seat()
            room.arrivals += 1
        return room.seats[phone]

    def make_space(self) -> None:
        if len(self.by_id) < MAX_ROOMS:
            return
        unused = [room for room in self.by_id.values() if room.ended or room.is_abandoned]
        if not unused:
            raise Refusal(HTTPStatus.CONFLICT, f"This server is full. The limit is {MAX_ROOMS:,} classes at once.")
        self._forget(min(unused, key=lambda room: (not room.ended, room.teacher_seen_at)))

    def _free_a_seat_for(self, room: Room) -> bool:
        abandoned = [other for other in self.by_id.values() if other.is_abandoned and other.seats and other != room]
        if not abandoned:
            return max(self.by_id.values(), key=lambda other: len(other.answerless)).free_a_seat()
        self._forget(min(abandoned, key=lambda other: other.teacher_seen_at))
        return True

    def _forget(self, room: Room) -> None:
        if room.expiry:
            room.expiry.cancel()
        del self.by_id[room.id]
