"""From a file or typed text to one column of numbers."""

from typing import TYPE_CHECKING

from normnorm.data.errors import AmbiguousNumber
from normnorm.data.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES
from normnorm.data.reading import read_table, read_values

if TYPE_CHECKING:
    from normnorm.data.table import Table, Values

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "AmbiguousNumber",
    "Table",
    "Values",
    "read_table",
    "read_values",
]


def __getattr__(name: str) -> object:
    # These two need pyarrow, which `import normnorm` should not wait for.
    if name in ("Table", "Values"):
        from normnorm.data import table

        return getattr(table, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
