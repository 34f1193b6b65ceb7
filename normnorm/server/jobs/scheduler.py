"""Decides which request is worked on when.

A job's cost cannot be told from its request: a 5 kB workbook may unpack to gigabytes. So each job is first tried
in the quick lane, on a small budget. One that overruns is stopped there, and queues for the long lane.
"""

import asyncio
import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache

from cachetools import LRUCache

from normnorm.server.jobs.calls import Busy, Call, packed
from normnorm.server.jobs.workers import Budget, Crashed, Nursery, OverBudget, Worker

QUICK, LONG = Budget(cpu_seconds=0.3, megabytes=64), Budget(cpu_seconds=60, megabytes=400)
SURELY_LONG_BYTES = 2 * 2**20
MOST_JOBS = 250
LONGEST_WAIT_SECONDS = 40  # A proxy gives up after 60.
CACHE_BYTES, LARGEST_CACHED = 16 * 2**20, 2**20

BUSY = "The server is busy with other people's work. Yours will be tried again in a moment."
TOO_COSTLY = (
    f"That takes more than the server gives one request: {LONG.megabytes} MB of memory and "
    f"{LONG.cpu_seconds} seconds. If it is a file, save just the columns that you need, as CSV."
)
CRASHED = "The server could not get through that. If it is a file, it may be damaged: save it again, as CSV."


class Lane:
    """One worker, and the line for it."""

    def __init__(self, budget: Budget, newest_first: bool) -> None:
        self._budget, self._next = budget, -1 if newest_first else 0
        self._line: list[asyncio.Event] = []
        self._worker, self._watcher = Worker(), ThreadPoolExecutor(1)

    async def run(self, call: Call, nursery: Nursery) -> bytes:
        self._line.append(turn := asyncio.Event())
        self._call_the_next()
        try:
            await asyncio.wait_for(turn.wait(), LONGEST_WAIT_SECONDS)
            running = self._watcher.submit(self._worker.run, call, nursery, self._budget, lambda: turn in self._line)
            return await asyncio.wrap_future(running)
        except TimeoutError:
            raise Busy(BUSY) from None
        finally:
            self._line.remove(turn)
            self._call_the_next()

    def _call_the_next(self) -> None:
        if self._line and not any(turn.is_set() for turn in self._line):
            self._line[self._next].set()


@dataclass
class Job:
    task: asyncio.Task[bytes]
    visitors: int = 0


class Jobs:
    def __init__(self) -> None:
        # Newest first, so that a small job does not wait while a burst of large ones each use up the quick budget.
        self._quick = Lane(QUICK, newest_first=True)
        self._long = Lane(LONG, newest_first=False)
        self._nursery_for = lru_cache(maxsize=1)(lambda version: Nursery())
        self._under_way: dict[bytes, Job] = {}
        self._replies = LRUCache[bytes, bytes](CACHE_BYTES, getsizeof=lambda reply: len(reply) + 256)
        self._known_long = LRUCache[bytes, bool](10 * MOST_JOBS)

    async def reply(self, call: Call, version: str) -> bytes:
        """As gzipped JSON. `version` is the source's. Cancelling this drops the job, unless others wait for it."""
        key = hashlib.sha256(f"{version} {call.function} ".encode() + call.values).digest()
        if key in self._replies:
            return self._replies[key]
        if key not in self._under_way:
            if len(self._under_way) >= MOST_JOBS:
                raise Busy(BUSY)
            self._under_way[key] = Job(asyncio.create_task(self._run(key, call, self._nursery_for(version))))
        job = self._under_way[key]
        job.visitors += 1
        try:
            return await asyncio.shield(job.task)
        finally:
            job.visitors -= 1
            if not job.visitors:
                self._under_way.pop(key).task.cancel()

    async def _run(self, key: bytes, call: Call, nursery: Nursery) -> bytes:
        try:
            reply = await self._in_its_lane(key, call, nursery)
        except OverBudget:
            return packed({"error": TOO_COSTLY})
        except Crashed:
            return packed({"error": CRASHED})
        if len(reply) <= LARGEST_CACHED and not call.files:
            self._replies[key] = reply
        return reply

    async def _in_its_lane(self, key: bytes, call: Call, nursery: Nursery) -> bytes:
        if key not in self._known_long and sum(map(len, call.files.values())) < SURELY_LONG_BYTES:
            try:
                return await self._quick.run(call, nursery)
            except OverBudget:
                self._known_long[key] = True
        return await self._long.run(call, nursery)
