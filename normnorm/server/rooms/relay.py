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


def seal_of(secret: str) -> str:
    """A room's full name, which only the teacher's secret gives. The code is its first few letters."""
    return "".join(LETTERS[byte % len(LETTERS)] for byte in hashlib.sha256(secret.encode()).digest())


class Allowance:
    """So many requests a second, of which `burst` can be saved up."""

    def __init__(self, per_second: float, burst: float) -> None:
        self.per_second, self.burst = per_second, burst
        self.left, self.counted_at = burst, time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self.left = min(self.burst, self.left + (now - self.counted_at) * self.per_second)
        self.counted_at = now
        if self.left < 1:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"Too fast: the limit is {self.per_second} requests a second.")
        self.left -= 1


class Bell(asyncio.Event):
    """Holds requests open until there is news for them."""

    def ring(self) -> None:
        self.set()
        self.clear()

    async def listen(self, seconds: float) -> None:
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
    sheet: AnswerSheet = AnswerSheet()
    sent_at: float = 0  # When the student pressed Send, which an outage makes earlier than the sheet's arrival.
    receipt: AnswerSheet = (
        AnswerSheet()
    )  # The last revision that the teacher's browser saw, and the answers that it holds.
    bell: Bell = field(default_factory=Bell)
    allowance: Allowance = field(default_factory=lambda: Allowance(per_second=5, burst=30))


class Room:
    def __init__(self, seal: str) -> None:
        self.seal = seal
        self.board: object = None  # What every phone is shown. The relay does not look inside.
        self.version = -1.0
        self.seats: dict[str, Seat] = {}
        self.answerless: dict[str, Seat] = {}  # The one that has been silent longest comes first.
        self.unconfirmed: dict[str, Seat] = {}
        self.arrivals = 0
        self.teacher_seen_at = time.monotonic()
        self.ended = False
        self.bell = Bell()
        self.allowance = Allowance(per_second=200, burst=400)
        self.expiry: asyncio.TimerHandle | None = None

    @property
    def is_abandoned(self) -> bool:
        return time.monotonic() - self.teacher_seen_at >= ABANDONED_SECONDS

    def post(self, version: float, board: object) -> None:
        if version > self.version:
            self.version, self.board = version, board
            for seat in self.seats.values():
                seat.bell.ring()

    def hand_in(self, phone: str, sheet: AnswerSheet, age: float) -> None:
        seat = self.seats[phone]
        if sheet.revision > seat.sheet.revision:
            seat.sheet, seat.sent_at = sheet, time.monotonic() - age
            self._offer(phone, seat)
        self.answerless.pop(phone, None)
        if not seat.sheet.answers:
            self.answerless[phone] = seat

    def offer_all_again(self) -> None:
        for phone, seat in self.seats.items():
            self._offer(phone, seat)

    def _offer(self, phone: str, seat: Seat) -> None:
        # Once seats are changing hands, only a phone that answers is counted, or the teacher's list would have no end.
        if seat.sheet.answers or self.arrivals <= MAX_PHONES_IN_ROOM:
            self.unconfirmed[phone] = seat
            self.bell.ring()

    def free_a_seat(self) -> bool:
        """Takes it from a phone that has not answered, if there is one."""
        phone = next(iter(self.answerless), None)
        if phone:
            del self.answerless[phone], self.seats[phone]
            self.unconfirmed.pop(phone, None)
        return phone is not None

    def confirm(self, phone: str, receipt: AnswerSheet) -> None:
        seat = self.seats.get(phone)
        if seat and receipt.revision > seat.receipt.revision:
            seat.receipt = receipt
            seat.bell.ring()
        if seat and seat.receipt.revision >= seat.sheet.revision:
            self.unconfirmed.pop(phone, None)

    def end(self) -> None:
        for seat in self.seats.values():
            seat.bell.ring()
        self.bell.ring()
        self.ended, self.board, self.seats, self.answerless, self.unconfirmed = True, None, {}, {}, {}

    def check_open(self) -> None:
        if self.ended:
            raise Refusal(HTTPStatus.GONE, "This class has ended.")


class Rooms:
    """A code is short enough to forge, but a seal is not: a forged code gets a room apart, which no phone enters."""

    def __init__(self) -> None:
        self.by_seal: dict[str, Room] = {}

    def for_teacher(self, code: str, secret: str) -> Room:
        seal = seal_of(secret)
        if seal[:CODE_LENGTH] != code:
            raise Refusal(HTTPStatus.FORBIDDEN, "Only the browser that started this class can run it.")
        if seal not in self.by_seal:
            self.make_space()
            self.by_seal[seal] = Room(seal)
        room = self.by_seal[seal]
        room.allowance.spend()
        room.teacher_seen_at = time.monotonic()
        if room.expiry:
            room.expiry.cancel()
        room.expiry = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._forget, room)
        return room

    def for_phone(self, code: str, seal: str) -> Room:
        """A phone learns the seal as it joins, and from then on its answers go to no other room."""
        if seal:
            found = [self.by_seal[seal]] if seal in self.by_seal and seal[:CODE_LENGTH] == code else []
        else:
            found = [room for room in self.by_seal.values() if room.seal[:CODE_LENGTH] == code]
        if not found:
            raise Refusal(HTTPStatus.NOT_FOUND, "No class has this code. Check it against the screen.")
        if len(found) > 1:
            raise Refusal(HTTPStatus.CONFLICT, "Two classes have this code. Ask your teacher to start a new one.")
        found[0].check_open()
        return found[0]

    def seat(self, room: Room, phone: str) -> Seat:
        if phone not in room.seats:
            if len(room.seats) >= MAX_PHONES_IN_ROOM and not room.free_a_seat():
                raise Refusal(HTTPStatus.CONFLICT, f"This class is full: it takes {MAX_PHONES_IN_ROOM:,} phones.")
            is_full = sum(len(other.seats) for other in self.by_seal.values()) >= MAX_PHONES_IN_ALL
            if is_full and not self._free_a_seat_for(room):
                raise Refusal(HTTPStatus.CONFLICT, f"This server is full: it takes {MAX_PHONES_IN_ALL:,} phones.")
            room.seats[phone] = Seat()
            room.arrivals += 1
        return room.seats[phone]

    def make_space(self) -> None:
        if len(self.by_seal) < MAX_ROOMS:
            return
        unused = [room for room in self.by_seal.values() if room.ended or room.is_abandoned]
        if not unused:
            raise Refusal(HTTPStatus.CONFLICT, f"This server is full: it takes {MAX_ROOMS:,} classes at once.")
        self._forget(min(unused, key=lambda room: (not room.ended, room.teacher_seen_at)))

    def _free_a_seat_for(self, room: Room) -> bool:
        abandoned = [other for other in self.by_seal.values() if other.is_abandoned and other.seats and other != room]
        if not abandoned:
            return max(self.by_seal.values(), key=lambda other: len(other.answerless)).free_a_seat()
        self._forget(min(abandoned, key=lambda other: other.teacher_seen_at))
        return True

    def _forget(self, room: Room) -> None:
        if room.expiry:
            room.expiry.cancel()
        del self.by_seal[room.seal]
