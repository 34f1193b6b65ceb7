"""How much the reader takes."""

MAX_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000
MAX_GROUPS = 1_000

_TITLES_AND_TOTALS = 1_000


def check(count: float, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"The data have more than the limit of {limit:,} {what}.")


def check_extent(rows: int, columns: int) -> None:
    check(rows - _TITLES_AND_TOTALS, MAX_ROWS, "rows")
    check(columns, MAX_COLUMNS, "columns")
    check(rows * columns, MAX_CELLS, "cells, counting empty ones")
