"""A column of cells to numbers, under one decimal mark."""

import contextlib
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from normnorm.data.grid import Flags, flags, starts_with, text_bytes
from normnorm.data.spelling import CURRENCY, GROUPING, MARKS, MINUS, MISSING, UNIT, Mark, marks_of, number_pattern

_MISSING_INITIALS = bytes(gap.encode()[0] for gap in MISSING if gap)


def is_missing(cells: pa.Array) -> Flags:
    suspects = starts_with(cells, _MISSING_INITIALS)
    missing = np.zeros(len(cells), dtype=bool)
    missing[suspects] = flags(pc.is_in(cells.take(suspects), pa.array(sorted(MISSING))))
    return missing


def _holds(cells: pa.Array, characters: str) -> list[str]:
    """Those of the characters that occur in some cell."""
    text = text_bytes(cells).tobytes()
    return [character for character in characters if character.encode() in text]


def has_marks(cells: pa.Array) -> bool:
    return bool(_holds(cells, ".,"))


def _matches(cells: pa.Array, mark: Mark) -> Flags:
    return flags(pc.match_substring_regex(cells, f"^{number_pattern(mark)}$"))


def evident_mark(cells: pa.Array) -> Mark | None:
    """The decimal mark of most of the cells that can be read one way only."""
    point, comma = (np.count_nonzero(_matches(cells, mark)) for mark in MARKS)
    if point != comma:
        return "." if point > comma else ","
    return "." if np.any(_matches(cells, ".") != _matches(cells, ",")) else None


def doubtful_cell(cells: pa.Array) -> int | None:
    """The first cell like 1,234 or 1.234, which is a different number under each mark."""
    index: int = pc.index(pc.match_substring_regex(cells, r"^\D?[1-9]\d{0,2}[.,]\d{3}$"), True).as_py()
    return index if index >= 0 else None


def without_unit(cells: pa.Array) -> tuple[pa.Array, str]:
    """The cells without the unit that all of them carry, and that unit. Mixed units stay, to be refused."""
    first = cells[0].as_py() if len(cells) else ""
    found = re.search(f"^{CURRENCY}|{UNIT}$", first) if marks_of(first) else None
    if not found or not pc.all(pc.match_substring(cells, found[0])).as_py():
        return cells, ""
    unit = re.escape(found[0])
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(cells, f"^{unit}|{unit}$", "")), found[0]


def parse(cells: pa.Array, mark: Mark) -> NDArray[np.float64]:
    """The cells as numbers, and NaN where a cell is not one."""
    with contextlib.suppress(pa.ArrowInvalid):  # plain numbers need no pattern, which is ten times slower
        return np.asarray(pc.cast(cells if mark == "." else _marks_swapped(cells), pa.float64()))
    valid = _matches(cells, mark)
    cells = cells.filter(valid)
    cells = pc.replace_substring(cells if mark == "." else _marks_swapped(cells), ",", "")
    for pattern, plain in ((GROUPING, ""), (MINUS, "-")):
        for character in _holds(cells, pattern[1:-1]):
            cells = pc.replace_substring(cells, character, plain)
    numbers = np.full(len(valid), np.nan)
    numbers[valid] = pc.cast(cells, pa.float64())
    return numbers


def _marks_swapped(cells: pa.Array) -> pa.Array:
    text = pa.py_buffer(bytes(cells.buffers()[2] or b"").translate(bytes.maketrans(b",.", b".,")))
    return pa.Array.from_buffers(pa.string(), len(cells), [*cells.buffers()[:2], text], offset=cells.offset)
