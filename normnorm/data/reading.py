"""The two ways in. Their heavy imports wait until there is something to read."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from normnorm.data.errors import NothingToRead, quoted
from normnorm.data.limits import MAX_BYTES, check_bytes
from normnorm.data.spelling import Mark

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from normnorm.data.table import Table


def read_values(
    path: str | os.PathLike[str],
    column: str | None = None,
    *,
    sheet: str | None = None,
    minus: str | None = None,
    where: tuple[str, str] | None = None,
    decimal: Mark | None = None,
) -> NDArray[np.float64]:
    """One column of numbers from a text file or a workbook, without its empty and NA cells."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"path must be the name of a file; got {path!r}.")
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"Cannot read {os.fspath(path)}: {error.strerror}.") from error
    return read_table(data, sheet=sheet, decimal=decimal).values(column, minus=minus, where=where).numbers


def read_table(source: bytes | str, *, sheet: str | None = None, decimal: Mark | None = None) -> Table:
    """The table in a file's bytes, or in typed or pasted text."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    check_bytes(len(source))
    if isinstance(source, bytes) and source.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_sheet(source, sheet, decimal)
    if sheet is not None:
        raise ValueError(f"There is no sheet {quoted(sheet)}: this is text, not a workbook.")

    from normnorm.data.table import Table
    from normnorm.data.text import decode, text_grid

    text = source if isinstance(source, str) else decode(source)
    return Table(text_grid(text, decimal, typed=isinstance(source, str)), decimal)


def _read_sheet(data: bytes, sheet: str | None, decimal: Mark | None) -> Table:
    """The named sheet, or else the first one with numbers on it."""
    from normnorm.data.table import Table, find
    from normnorm.data.workbook import Workbook

    book = Workbook(data)
    if sheet is not None:
        name = find(sheet, book.sheets, "sheet")
        return Table(book.grid(name), decimal, sheets=book.sheets, sheet=name)
    for name in book.sheets:
        try:
            table = Table(book.grid(name), decimal, sheets=book.sheets, sheet=name)
        except NothingToRead:
            continue
        if table.number_columns:
            return table
    raise ValueError("There are no numbers on any sheet of this workbook.")
