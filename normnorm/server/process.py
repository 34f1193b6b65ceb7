"""Sets the server's process up to hold a large class."""

import ctypes
import platform
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
SOCKETS = 10_240  # The most that macOS allows.


@asynccontextmanager
async def room_for_a_class(_app: object) -> AsyncIterator[None]:
    _return_freed_memory()
    _allow_many_sockets()
    yield


def _return_freed_memory() -> None:
    """Left alone, glibc keeps a heap for each thread, and holds on to a freed upload's memory."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 2**20)


def _allow_many_sockets() -> None:
    """Each phone in a live class holds one, and a system's default may be 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = SOCKETS if hard == resource.RLIM_INFINITY else min(SOCKETS, hard)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
