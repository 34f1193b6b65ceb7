"""A workbook's sheets, or a Stata file, as grids of cells."""

import io
import re
import zipfile
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import CellError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from normnorm.data.errors import NothingToRead
from normnorm.data.grid import Grid
from normnorm.data.limits import MAX_UNPACKED_BYTES, check, check_extent
from normnorm.data.spelling import narrowed
from normnorm.data.text import packed

_FILLED_CELL = re.compile(rb"""r=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")  # An empty one closes its own tag.
_HARMLESS_CELLS = 500_000
_MOST_CELLS_PER_FILLED = 50


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _failing_as("This workbook is damaged or locked. Save it again as xlsx or CSV."):
            self._knows_merges = not data.startswith(b"PK") or _measure(zipfile.ZipFile(io.BytesIO(data)))
            self._book = load_workbook(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.sheets = [sheet.name for sheet in sorted(sheets, key=lambda s: s.visible != SheetVisibleEnum.Visible)]

    def grid(self, name: str) -> Grid:
        with _failing_as("This sheet is damaged, or has a date that is not valid. Save it as CSV."):
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._knows_merges)
            if sheet.start is None or sheet.end is None:
                raise NothingToRead("There is nothing to read: the sheet is empty.")
            check_extent(sheet.end[0] + 1, sheet.end[1] + 1)
            grid = _grid(sheet.iter_rows(preserve_errors=True))
        for (top, left), (bottom, _) in sheet.merged_cell_ranges if self._knows_merges else ():
            grid.repeat_label(left - sheet.start[1], top, bottom)
        return grid


def stata_grid(data: bytes) -> Grid:
    with _failing_as("This Stata file is damaged. In Stata, save it with: export delimited data.csv"):
        frame = pd.read_stata(io.BytesIO(data))
    check_extent(*frame.shape)
    singles = frame.select_dtypes("float32").columns  # By way of text, so that 171.3 is not 171.300003.
    frame[singles] = frame[singles].astype(str).astype(float)
    return _grid([list(frame.columns), *frame.astype(object).fillna("").to_numpy().tolist()])


@contextmanager
def _failing_as(message: str) -> Iterator[None]:
    """These libraries fail on a bad file in many ways, and a panic in Rust is not even an Exception."""
    try:
        yield
    except BaseException as error:
        if type(error) in (ValueError, NothingToRead, MemoryError, KeyboardInterrupt):
            raise
        raise ValueError(message) from error


def _grid(rows: Iterable[Sequence[Any]]) -> Grid:
    stored = array("d")

    def as_text(cells: Sequence[Any]) -> list[str]:
        stored.extend([cell if type(cell) in (float, int) else np.nan for cell in cells])
        return list(map(_shown, cells))

    cells = packed(map(as_text, rows))
    check(cells.nbytes / 2**20, MAX_UNPACKED_BYTES >> 20, "MB unpacked")
    return Grid(cells, np.arange(1, len(cells) + 1), stored=np.asarray(stored))


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).upper() if isinstance(cell, bool) else narrowed(str(cell))


def _measure(archive: zipfile.ZipFile) -> bool:
    """Calamine fills the whole rectangle around a sheet's cells, so refuse a vast one first. True for an xlsx."""
    parts = archive.namelist()
    is_ods = "mimetype" in parts and b"spreadsheet" in archive.open("mimetype").read(100)
    if not is_ods and "xl/workbook.xml" not in parts:
        raise ValueError("This is a zip file or document, not an xlsx workbook. Save the numbers as CSV or xlsx.")
    check(sum(part.file_size for part in archive.infolist()) / 2**20, MAX_UNPACKED_BYTES >> 20, "MB unpacked")
    for part in archive.infolist():
        if part.filename.startswith("xl/worksheets/"):
            _check_sheet(archive.open(part).read(part.file_size))
    return not is_ods


def _check_sheet(xml: bytes) -> None:
    filled, rightmost, lowest = 0, (0, b"", b"0"), (0, b"")
    for letters, digits in map(re.Match.groups, _FILLED_CELL.finditer(xml)):
        filled += 1
        rightmost, lowest = max(rightmost, (len(letters), letters, digits)), max(lowest, (int(digits), letters))
    rows, columns = lowest[0], sum((letter - 64) * 26**place for place, letter in enumerate(rightmost[1][::-1]))
    if rows * columns > max(_HARMLESS_CELLS, _MOST_CELLS_PER_FILLED * filled):
        stray = f"{lowest[1].decode()}{rows}" if rows > filled else (rightmost[1] + rightmost[2]).decode()
        raise ValueError(f"Cell {stray} lies far from the rest of its sheet. Delete it, and save the workbook again.")
    check_extent(rows, columns)
