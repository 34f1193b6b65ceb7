"""A column of cells to numbers: its decimal mark, its unit, and its codes for a missing value."""

import re
from contextlib import suppress

import numpy as np

from normnorm.core.numeric import Floats
from normnorm.data.errors import MARK_ANSWERS, AmbiguousNumber, Doubt, quoted
from normnorm.data.grid import Cells, Grid, Rows, sampled
from normnorm.data.spelling import CURRENCY, GROUPING, MINUS, UNIT, Mark, evident_mark, marks_of, number_pattern

_CODES = [-9, *(sign * (10**digits - 1) for digits in range(2, 10) for sign in (1, -1)), 999.9, -999.9]


class Notation:
    """How the numbers of one column are written. Those that a sheet stores as numbers need no reading."""

    def __init__(self, grid: Grid, column: int, rows: Rows) -> None:
        self._grid, self._column, self._rows = grid, column, rows
        self.present = grid.present(column, rows)
        self._cells = grid.column(column, rows[self.present & np.isnan(grid.stored[:, column][rows])])
        self._sample = sample = _sample_of(self._cells).tolist()
        unit = re.search(f"^{CURRENCY}|{UNIT}$", sample[0]) if sample and marks_of(sample[0]) else None
        self.unit = unit[0] if unit and all(unit[0] in cell for cell in sample) else ""  # Mixed units are refused.

    def numbers(self, mark: Mark | None = None) -> Floats:
        """One for each row, and NaN for a gap or for a cell that is not a number with this decimal mark."""
        numbers = self._grid.stored[:, self._column].copy()
        numbers[self._cells.index] = _parsed(self._cells, mark or evident_mark(self._sample) or ".", self.unit)
        return numbers[self._rows]

    def mark(self, elsewhere: Mark | None, notes: list[str]) -> Mark:
        """The decimal mark that the column's cells show, or else the one elsewhere in the table."""
        cells = self._cells
        if not evident_mark(self._sample):
            cells = cells[cells.str.contains("[0-9][.,]|[.,][0-9]")]
        cells = _sample_of(cells)
        mark = evident_mark(cells) or elsewhere
        doubtful = [cell for cell in cells if len(marks_of(cell)) == 2 and re.search(r"[.,]\d{3}", cell)]
        if not doubtful:
            return mark or "."
        # 1.234 is one and a bit, unless semicolons or a neighbour like 987 suggest thousands.
        cell, separator = doubtful[0], self._grid.separator
        grouped = separator == ";" or any(re.fullmatch(r"-?\d{3}", other) for other in self._sample)
        if mark is None and ("," in "".join(cells) or (grouped and separator != ",")):
            place = self._grid.place(cells.index[cells == cell][0])
            readings = f"{cell.replace(',', '.')} or {re.sub('[.,]', '', cell)}"
            raise AmbiguousNumber(f"{place}: {quoted(cell)} may be {readings}.", MARK_ANSWERS)
        if (mark or ".") not in cell:
            notes.append(f"The punctuation in {quoted(cell)} was read as a thousands separator.")
        elif mark is None and separator != ",":
            notes.append(f"The point in {quoted(cell)} was read as a decimal point.")
        return mark or "."


def _sample_of(cells: Cells) -> Cells:
    return cells.take(sampled(np.arange(len(cells))))


def _parsed(cells: Cells, mark: Mark, unit: str) -> Floats:
    if unit:
        cells = cells.str.removeprefix(unit).str.removesuffix(unit).str.strip()
    plain = cells if mark == "." else cells.str.replace(".", " ").str.replace(",", ".")
    with suppress(ValueError):  # Plain numbers need no pattern, which is ten times slower.
        return np.asarray(plain.astype("Float64"), float)
    plain = plain.str.replace(f",|{GROUPING}", "", regex=True).str.replace(MINUS, "-", regex=True)
    return np.asarray(plain.where(cells.str.fullmatch(number_pattern(mark))).astype("Float64"), float)


def fault(cell: str, number: float, mark: Mark) -> str:
    if not np.isnan(number):
        return f"{quoted(cell)} is too large. The limit is 1e50 in size."
    if marks_of(cell):
        style = "point" if mark == "." else "comma"
        return f"{quoted(cell)} is not a plain number with a decimal {style}. Write all values in the same way."
    return f"{quoted(cell)} is not a number."


def check_codes(grid: Grid, rows: Rows, numbers: Floats) -> None:
    """Ask about a value like 9999 that lies far from all the others."""
    coded = np.isin(numbers, _CODES)
    if not coded.any() or len(others := numbers[~coded & ~np.isnan(numbers)]) < 3:
        return
    reach = 2 * np.ptp(others)
    far = coded & ((numbers > others.max() + reach) | (numbers < others.min() - reach))
    if far.any():
        codes = [int(code) if code.is_integer() else code for code in np.unique(numbers[far]).tolist()]
        raise Doubt(
            f"{grid.place(rows[far][0])}: {numbers[far][0]:.10g} lies far from the other values. "
            "Is it a code for a missing value?",
            {"count it as missing": ("missing", codes), "keep it as a value": ("missing", [])},
        )
