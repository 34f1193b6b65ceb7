import time
from collections.abc import Callable
from statistics import median


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:,.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )


def head(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def milliseconds(work: Callable[[], object], times: int = 7) -> float:
    """The median, after one run that warms up."""
    work()
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return 1000 * median(taken)
