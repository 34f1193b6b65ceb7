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
from normnorm.server.jobs.workers import Budget, Crashed, OverBudget, Worker, WorkerFactory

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
CRASHED = "The server could not finish that. If you loaded a file, it may be damaged. Save it again as CSV."


class Lane:
    """One worker, and the queue of calls that wait for it."""

    def __init__(self, budget: Budget, newest_first: bool) -> None:
        self._budget, self._next = budget, -1 if newest_first else 0
        self._queue: list[asyncio.Event] = []
        self._worker, self._watcher = Worker(), ThreadPoolExecutor(1)

    async def run(self, call: Call, factory: WorkerFactory) -> bytes:
        self._queue.append(turn := asyncio.Event())
        self._start_next()
        try:
            await asyncio.wait_for(turn.wait(), LONGEST_WAIT_SECONDS)
            running = self._watcher.submit(self._worker.run, call, factory, self._budget, lambda: turn in self._queue)
            return await asyncio.wrap_future(running)
        except TimeoutError:
            raise Busy(BUSY) from None
        finally:
            self._queue.remove(turn)
            self._start_next()

    def _start_next(self) -> None:
        if self._queue and not any(turn.is_set() for turn in self._queue):
            self._queue[self._next].set()


@dataclass
class Job:
    task: asyncio.Task[bytes]
    waiters: int = 0


class Jobs:
    def __init__(self) -> None:
        # Newest first, so that a small job does not wait while a burst of large ones each use up the quick budget.
        self._quick = Lane(QUICK, newest_first=True)
        self._long = Lane(LONG, newest_first=False)
        self._factory_for = lru_cache(maxsize=1)(lambda version: WorkerFactory())
        self._running: dict[bytes, Job] = {}
        self._replies = LRUCache[bytes, bytes](CACHE_BYTES, getsizeof=lambda reply: len(reply) + 256)
        self._known_long = LRUCache[bytes, bool](10 * MOST_JOBS)

    async def reply(self, call: Call, version: str) -> bytes:
        """As gzipped JSON. `version` is the source's. Cancelling this drops the job, unless others wait for it."""
        key = hashlib.sha256(f"{version} {call.function} ".encode() + call.values).digest()
        if key in self._replies:
            return self._replies[key]
        if key not in self._running:
            if len(self._running) >= MOST_JOBS:
                raise Busy(BUSY)
            self._running[key] = Job(asyncio.create_task(self._run(key, call, self._factory_for(version))))
        job = self._running[key]
        job.waiters += 1
        try:
            return await asyncio.shield(job.task)
        finally:
            job.waiters -= 1
            if not job.waiters:
                self._running.pop(key).task.cancel()

    async def _run(self, key: bytes, call: Call, factory: WorkerFactory) -> bytes:
        try:
            reply = await self._in_its_lane(key, call, factory)
        except OverBudget:
            return packed({"error": TOO_COSTLY})
        except Crashed:
            return packed({"error": CRASHED})
        if len(reply) <= LARGEST_CACHED and not call.files:
            self._replies[key] = reply
        return reply

    async def _in_its_lane(self, key: bytes, call: Call, factory: WorkerFactory) -> bytes:
        if key not in self._known_long and sum(map(len, call.files.values())) < SURELY_LONG_BYTES:
            try:
                return await self._quick.run(call, factory)
            except OverBudget:
                self._known_long[key] = True
        return await self._long.run(call, factory)
