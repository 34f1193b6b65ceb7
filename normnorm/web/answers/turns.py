"""Large jobs take turns, so that memory stays bounded. Small ones never wait behind them."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_turn = threading.Lock()


@contextmanager
def in_turn(is_large: bool) -> Iterator[None]:
    if not is_large:
        yield
        return
    with _turn:
        gc.collect()  # Sessions that have left, and their tables, are otherwise freed only in Python's own time.
        yield
