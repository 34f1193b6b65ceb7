"""Starts worker processes, and watches each call's time and memory from the server's own process."""

import logging
import multiprocessing
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle

import psutil

from normnorm.paths import PACKAGE
from normnorm.server.jobs.calls import Call

CAN_FORK = sys.platform == "linux"  # On macOS, forking after these libraries have loaded is unsafe.
LIGHT_LIBRARIES = {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
WATCH_SECONDS = 0.005
WALL_SECONDS_PER_CPU_SECOND = 10  # So that a call that only sleeps is stopped too.
MOST_GROWTH_BYTES = 24 * 2**20
DIED = EOFError, OSError, psutil.Error  # What the next use of a dead worker raises.


@dataclass(frozen=True)
class Budget:
    cpu_seconds: float
    megabytes: float


class OverBudget(Exception):
    pass


class Crashed(Exception):
    pass


class Abandoned(Exception):
    pass


class WorkerFactory:
    """Starts workers for one version of the source, with the modules that earlier calls turned out to need."""

    def __init__(self) -> None:
        self.modules: dict[str, None] = {}  # In the order of their first import.
        self._lock = threading.Lock()
        self._template: subprocess.Popen[bytes] | None = None

    def start(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        with theirs, self._lock:
            if CAN_FORK:
                self._fork(theirs)
            else:
                multiprocessing.get_context("spawn").Process(target=_serve, args=[theirs], daemon=True).start()
        return ours

    def _fork(self, connection: Connection) -> None:
        if not self._template or self._template.poll() is not None:
            self._to_template, theirs = multiprocessing.Pipe()
            with theirs:
                self._template = subprocess.Popen(
                    [sys.executable, "-m", "normnorm.server.jobs.worker", str(theirs.fileno())],
                    cwd=PACKAGE.parent,
                    env=os.environ | LIGHT_LIBRARIES,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                )
        self._to_template.send(list(self.modules))
        send_handle(self._to_template, connection.fileno(), self._template.pid)


def _serve(connection: Connection) -> None:
    from normnorm.server.jobs.worker import serve  # Only a worker needs the toolkit.

    serve(connection)


class Worker:
    """One process at a time: it is replaced when it was killed, has grown, or runs old source."""

    def __init__(self) -> None:
        self._factory: WorkerFactory | None = None
        self._connection: Connection | None = None
        self._process: psutil.Process | None = None
        self._growth = 0

    def run(self, call: Call, factory: WorkerFactory, budget: Budget, is_wanted: Callable[[], bool]) -> bytes:
        if factory is not self._factory:
            self.stop()
            self._factory = factory
        factory.modules |= {call.function.partition(":")[0]: None}
        try:
            try:
                connection, process = self._begin(call, factory)
            except DIED:  # It died before the call began, so the call is not the cause.
                self.stop()
                connection, process = self._begin(call, factory)
            before = process.memory_info().rss
            _watch(connection, process, budget, is_wanted)
            reply, fault, modules = connection.recv()
            self._growth += process.memory_info().rss - before
        except DIED:
            self.stop()
            raise Crashed from None
        except (OverBudget, Abandoned):
            self.stop()
            raise
        factory.modules |= dict.fromkeys(modules)
        if fault:
            logging.getLogger("normnorm").error("%s", fault)
        if self._growth > MOST_GROWTH_BYTES:
            self.stop()
        return bytes(reply)

    def _begin(self, call: Call, factory: WorkerFactory) -> tuple[Connection, psutil.Process]:
        """Returns when the worker has done its imports, and begins the call."""
        self._connection = self._connection or factory.start()
        self._connection.send((call, list(factory.modules)))
        self._process = psutil.Process(self._connection.recv())
        return self._connection, self._process

    def stop(self) -> None:
        if self._process:
            with suppress(psutil.Error):
                self._process.kill()
        if self._connection:
            self._connection.close()
        self._connection, self._process, self._growth = None, None, 0


def _watch(connection: Connection, process: psutil.Process, budget: Budget, is_wanted: Callable[[], bool]) -> None:
    """Returns when the worker has something to say, or has died."""

    def used() -> tuple[float, float, float]:
        return sum(process.cpu_times()[:2]), time.monotonic(), process.memory_info().rss / 2**20

    at_first = used()
    while not connection.poll(WATCH_SECONDS):
        cpu, wall, megabytes = (now - then for now, then in zip(used(), at_first, strict=True))
        if not is_wanted():
            raise Abandoned
        if max(cpu, wall / WALL_SECONDS_PER_CPU_SECOND) > budget.cpu_seconds or megabytes > budget.megabytes:
            raise OverBudget
