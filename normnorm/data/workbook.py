"""A workbook's sheets as grids of cells."""

import io
import re
import zipfile
import zlib
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineError, CellError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from normnorm.data.errors import NothingToRead
from normnorm.data.grid import Flags, Grid
from normnorm.data.limits import MAX_UNPACKED_BYTES, check_cells, check_extent

_DAMAGED = "This workbook is damaged or locked. Save it again as xlsx or CSV."
_TOO_LARGE = f"This workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB."
_BATCH_CELLS = 100_000
_CHUNK_BYTES = 2**20

# A tag that closes itself is a cell or row with a format and no content.
_COLUMN = re.compile(rb"""r=["']([A-Za-z]+)\d+["'][^<>]*(?<!/)>""")
_ROW = re.compile(rb"""r=["'][A-Za-z]+(\d{1,12})["'][^<>]*(?<!/)>""")
_UNADDRESSED_CELL = re.compile(rb"""<(?:\w+:)?c(?=[\s>/])(?! r=)(?![^<>]*\sr=["'])""")
_ROW_TAG = re.compile(rb"""<(?:\w+:)?row\b(?:[^<>]*?\sr=["'](\d{1,12}))?""")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,12})""")


class Workbook:
    def __init__(self, data: bytes) -> None:
        try:
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
            self._book = load_workbook(io.BytesIO(data))
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError):
            raise ValueError(_DAMAGED) from None
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = [sheet.name for sheet in sheets]

    def grid(self, name: str) -> Grid:
        try:
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        except CalamineError:
            raise ValueError(_DAMAGED) from None
        if sheet.end is None:
            raise NothingToRead("There is nothing to read: the sheet is empty.")
        rows = sheet.iter_rows(preserve_errors=True)
        batches = []
        while batch := list(islice(rows, _BATCH_CELLS // sheet.width + 1)):
            batches.append([_as_text(cells) for cells in zip(*batch, strict=True)])
        columns = list(zip(*batches, strict=True))
        return Grid(
            [pa.concat_arrays([text for text, _ in parts]) for parts in columns],
            is_sheet=True,
            stored=[np.concatenate([stored for _, stored in parts]) for parts in columns],
        )


def _as_text(cells: tuple[object, ...]) -> tuple[pa.Array, Flags]:
    """The cells as text, and which of them the sheet stores as numbers. A date or TRUE is not one."""
    numbers = pa.array([cell if type(cell) in (float, int) else None for cell in cells], pa.float64())
    text = pc.cast(numbers, pa.string())
    if numbers.null_count:
        others = [None if type(cell) in (float, int) else _shown(cell) for cell in cells]
        text = pc.coalesce(text, pa.array(others, pa.string()))
    return text, numbers.is_valid().to_numpy(zero_copy_only=False)


def _shown(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _check_size(archive: zipfile.ZipFile) -> None:
    """Calamine fills the whole rectangle around a sheet's cells, so measure it before that happens."""
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError("This is a zip file or document, not an xlsx workbook. Save the numbers as CSV or xlsx.")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise ValueError(_TOO_LARGE)
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in archive.infolist()):
        raise ValueError(_DAMAGED)
    shared = [_unpack(archive, p) for p in archive.infolist() if p.filename.lower() == "xl/sharedstrings.xml"]
    text_sizes = [len(text) for xml in shared for text in re.split(rb"<(?:\w+:)?si\b", xml)[1:]]
    cells = text = 0
    for part in archive.infolist():
        xml = _unpack(archive, part)
        if b"sheetData" not in xml:
            continue
        rows, columns = _extent(xml)
        check_extent(rows, columns)
        check_cells(cells := cells + rows * columns)
        # A shared text is stored once, but unpacked for every cell that shows it.
        uses = (int(use[1]) for use in _SHARED_TEXT.finditer(xml))
        text += sum(text_sizes[use] for use in uses if use < len(text_sizes))
        if text > MAX_UNPACKED_BYTES:
            raise ValueError(_TOO_LARGE)


def _unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    with archive.open(part) as stream:
        return stream.read(part.file_size + 1)  # with no count, a part that lies about its size is inflated whole


def _extent(xml: bytes) -> tuple[int, int]:
    """The rows and columns from A1 to a sheet's farthest cell, or a little more."""
    rows = columns = start = 0
    while start < len(xml):
        stop = xml.find(b"<", start + _CHUNK_BYTES) % (len(xml) + 1)
        rows = max([rows, *map(int, _ROW.findall(xml, start, stop))])
        columns = max([columns, *map(_column_number, set(_COLUMN.findall(xml, start, stop)))])
        check_extent(rows, columns)
        start = stop
    if _UNADDRESSED_CELL.search(xml):  # such a cell follows the one before it
        row = widest = start = 0
        for tag in _ROW_TAG.finditer(xml):
            widest = max(widest, len(_UNADDRESSED_CELL.findall(xml, start, tag.start())))
            row, start = int(tag[1] or row + 1), tag.end()
            rows = max(rows, row)
            check_extent(rows, widest)
        columns += max(widest, len(_UNADDRESSED_CELL.findall(xml, start)))
    return rows, columns


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[:4][::-1]))
