"""How much the reader takes."""

MAX_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000
MAX_MAGNITUDE = 1e50

_TITLES_AND_TOTALS = 1_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"This is larger than the limit of {MAX_BYTES >> 20} MB.")


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise ValueError(f"This has more than the limit of {MAX_ROWS:,} rows.")


def check_extent(rows: int, columns: int) -> None:
    """Refuse a grid before it is built: its empty cells take memory too."""
    check_rows(rows - _TITLES_AND_TOTALS)
    if columns > MAX_COLUMNS:
        raise ValueError(f"This has more than the limit of {MAX_COLUMNS:,} columns.")
    check_cells(rows * columns)


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise ValueError(f"This spans more than the limit of {MAX_CELLS:,} cells, counting empty ones.")
