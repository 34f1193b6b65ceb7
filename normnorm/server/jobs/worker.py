"""A worker process, which runs the functions that pages ask for. See `workers` for the server's side.

Run as a program, this is the template from which workers are forked: it holds the libraries, so a worker that
had to be killed is replaced in milliseconds.
"""

import json
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from traceback import format_tb
from typing import Any

from normnorm.server.jobs.calls import Call, packed
from normnorm.ui.loading import handler

FAULT = "The server could not do that, because of an error in normnorm. Nothing was changed."


def serve(connection: Connection) -> None:
    """For each call: says when the imports are done, then sends the reply, any fault, and the modules now loaded."""
    _silence_crashes()
    with suppress(EOFError, OSError):
        while True:
            call, modules = connection.recv()
            _import_all(modules)
            with suppress(Exception):  # It fails again below, where it is reported.
                handler(call.function)
            connection.send(os.getpid())
            reply, fault = _run(call)
            del call
            connection.send((reply, fault, list(sys.modules)))
            del reply


def _run(call: Call) -> tuple[bytes, str]:
    try:
        values: dict[str, Any] = json.loads(call.values)
        for name, content in call.files.items():
            values[name] = bytes(content)
            content.clear()
        try:
            answer = handler(call.function)(**values)
        except ValueError as refusal:
            return packed({"error": str(refusal)}), ""
        return packed({"answer": answer}), ""
    except Exception as fault:
        # The message stays out of the log, since it may quote a user's data.
        return packed({"error": FAULT}), f"{type(fault).__name__}\n{''.join(format_tb(fault.__traceback__))}"


def _import_all(modules: Iterable[str]) -> None:
    for name in modules:
        if name not in sys.modules:
            with suppress(Exception):  # Not all that is listed in sys.modules can be imported by its name.
                import_module(name)


def _silence_crashes() -> None:
    """A library that crashes may print a user's data, or dump it in a core file."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def fork_on_request(server: Connection) -> None:
    os.nice(5)  # Pages and live classes come first.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Leaves no zombies.
    with suppress(EOFError, OSError):
        while True:
            modules, handle = server.recv(), recv_handle(server)
            _import_all(modules)
            if not os.fork():
                server.close()
                try:
                    serve(Connection(handle))
                finally:
                    os._exit(0)
            os.close(handle)
    os.killpg(os.getpid(), signal.SIGKILL)  # The server has gone, so its jobs go too.


if __name__ == "__main__":
    fork_on_request(Connection(int(sys.argv[1])))
