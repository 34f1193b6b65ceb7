"""Makes the server hand large blocks of memory back, where it would otherwise grow with each class."""

import ctypes
import os
import platform

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


def return_freed_memory() -> None:
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if platform.libc_ver()[0] == "glibc":
        # Left alone, glibc keeps a heap for each thread, and each visitor's run is a thread.
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 2**20)
