"""Cells as text, in columns: what a text file and a sheet have in common."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Rows = NDArray[np.intp] | NDArray[np.int32]
Flags = NDArray[np.bool_]


def flags(condition: pa.Array) -> Flags:
    return np.asarray(condition.to_numpy(zero_copy_only=False), dtype=bool)


def text_bytes(cells: pa.Array) -> NDArray[np.uint8]:
    """The UTF-8 of the cells, end to end. A glance at it often spares a pass over a million cells."""
    offsets = _offsets(cells)
    return np.frombuffer(cells.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]]


def starts_with(cells: pa.Array, initials: bytes) -> Rows:
    """The cells whose first byte is one of these; empty ones too, which have none."""
    offsets, text = _offsets(cells), text_bytes(cells)
    if not len(text):
        return np.arange(len(cells))
    firsts = text.take(offsets[:-1] - offsets[0], mode="clip")
    wanted = firsts.tobytes().translate(bytes(code in initials for code in range(256)))
    return np.flatnonzero(np.frombuffer(wanted, bool) | (offsets[1:] == offsets[:-1]))


def _offsets(cells: pa.Array) -> NDArray[np.int32]:
    return np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)


@dataclass(frozen=True)
class Grid:
    columns: list[pa.Array]
    separator: str = ""  # empty for a sheet, a list or a single column
    is_sheet: bool = False
    stored: list[Flags] = field(default_factory=list)  # a sheet's true numbers, spelled with a point
    lines: NDArray[np.int32] | None = None  # each row's line, where a line holds several rows
    head: list[str] = field(default_factory=list)  # the first lines as written
    notes: list[str] = field(default_factory=list)

    @property
    def height(self) -> int:
        return len(self.columns[0])

    def cells(self, column: int, rows: Rows) -> pa.Array:
        """The trimmed cells of these rows, which are in rising order."""
        cells = self.columns[column]
        unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
        cells = cells.slice(rows[0], len(rows)) if unbroken else cells.take(rows)
        is_plain = text_bytes(cells).view(np.int8).min(initial=127) > ord(" ")  # past ASCII is negative
        return cells if is_plain else pc.utf8_trim_whitespace(cells)

    def match(self, column: int, rows: Rows, pattern: str) -> Flags:
        return flags(pc.match_substring_regex(self.cells(column, rows), pattern))

    def read(self, rows: Rows) -> dict[int, list[str]]:
        """A few whole rows, by their index."""
        columns = [self.cells(column, rows).to_pylist() for column in range(len(self.columns))]
        return dict(zip(rows.tolist(), map(list, zip(*columns, strict=True)), strict=True))

    def filled_rows(self) -> Rows:
        empty = starts_with(self.columns[0], bytes([*range(33), *range(128, 256)]))
        for column in range(len(self.columns)):
            empty = empty[flags(pc.equal(pc.binary_length(self.cells(column, empty)), 0))]
        filled = np.ones(self.height, dtype=bool)
        filled[empty] = False
        return np.flatnonzero(filled)

    def place(self, row: int) -> str:
        """Where the user finds this row: "Line 4" in text, "Row 4" in a sheet."""
        if self.is_sheet:
            return f"Row {row + 1}"
        if self.lines is not None:
            return f"Line {self.lines[row]}"
        breaks_in_cells = sum(pc.sum(pc.count_substring(c[:row], "\n")).as_py() or 0 for c in self.columns)
        return f"Line {row + 1 + breaks_in_cells}"
