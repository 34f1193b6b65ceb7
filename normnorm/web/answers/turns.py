"""Large jobs take turns, so that memory stays bounded. Small ones never wait behind them."""

import threading
from contextlib import AbstractContextManager, nullcontext

_turn = threading.Lock()


def in_turn(is_large: bool) -> AbstractContextManager[object]:
    return _turn if is_large else nullcontext()
