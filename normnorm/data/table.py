"""A table's columns, and the numbers in one of them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from normnorm.data import notation
from normnorm.data.errors import AmbiguousNumber, NothingToRead, listed, quoted
from normnorm.data.grid import Flags, Grid, Rows, flags
from normnorm.data.layout import layout_of, looks_numeric
from normnorm.data.limits import MAX_MAGNITUDE, check_rows
from normnorm.data.spelling import MISSING, Mark, counts_rows, is_number

ALL_VALUES = "All values"
MAX_GROUPS = 50
_SAMPLE_ROWS = 100
_IDENTIFIER = re.compile(r"(?i)(.*[ _.])?id|#|no\.?|nr\.?|index|row(names)?|obs|subject|unnamed: 0")


@dataclass(frozen=True, eq=False)
class Values:
    name: str
    numbers: NDArray[np.float64]
    missing: int
    notes: list[str]


def find(name: str, names: Sequence[str], what: str) -> str:
    """The one meant by this name, whatever its letter case and stray spaces."""

    def plain(text: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", text).casefold().split())

    matches = [name] if name in names else [other for other in names if plain(other) == plain(name)]
    if len(matches) != 1:
        raise ValueError(f"There is no {what} {quoted(name)}. Choose from {listed(names)}.")
    return matches[0]


class Table:
    """What `read_table` found. Cells stay text until `values` asks for a column."""

    def __init__(
        self, grid: Grid, decimal: Mark | None, *, sheets: Sequence[str] = (), sheet: str | None = None
    ) -> None:
        self.sheets = list(sheets)
        self.sheet = sheet
        self._grid = grid
        self._decimal = decimal
        layout = layout_of(grid)
        self._rows = layout.rows.astype(np.int32)
        self._notes = layout.notes
        if sheet is not None and len(sheets) > 1:
            self._notes.append(f"Of the workbook's {len(sheets)} sheets, {quoted(sheet)} was read.")

        self._positions: dict[str, int] = {}
        self._samples: dict[str, list[str]] = {}
        self._unnamed: set[str] = set()
        for position, written in enumerate(layout.names):
            sample = self._sample(position)
            if written or sample:
                name = self._unique(written or f"Column {len(self._positions) + 1}")
                self._positions[name], self._samples[name] = position, sample
                if not written:
                    self._unnamed.add(name)

        self.columns = list(self._positions)
        if not self.columns:
            raise NothingToRead("There are no numbers: every cell is empty or NA.")
        self.number_columns = [name for name in self.columns if looks_numeric(self._samples[name])]
        self._candidates = [name for name in self.number_columns if not self._is_index(name)]
        self._pooled = [] if any(layout.names) or len(self._candidates) < 2 else self._candidates
        if self._candidates and len(self._rows) == 1 and not any(layout.names):
            # Along a single row, all that follows the label is data, so a bad cell is refused like any other.
            row = list(dropwhile(lambda name: not re.search(r"\d", "".join(self._samples[name])), self.columns))
            self._pooled = row if len(row) > 1 else []
        if self._pooled:
            self.columns.append(ALL_VALUES)
            self.number_columns.append(ALL_VALUES)
            if len(self._rows) == 1:
                self._candidates = [ALL_VALUES]

    @property
    def suggested(self) -> str:
        """The column to preselect: the one most like a measurement."""
        is_block = len(self._pooled) > 2 and self._pooled == self.columns[:-1]  # two columns are pairs
        if is_block or self._candidates == [ALL_VALUES]:
            return ALL_VALUES
        return max(
            self._candidates or self.columns,
            key=lambda name: (
                not _IDENTIFIER.fullmatch(name) and not counts_rows(self._samples[name][:_SAMPLE_ROWS]),
                any(re.search("[.,]", cell) for cell in self._samples[name]),
                len(set(self._samples[name])) > 2,
            ),
        )

    def groups(self, column: str) -> list[str]:
        """The column's labels in order of appearance, or none if it has too many to be groups."""
        name = find(column, self.columns, "column")
        if name not in self._positions or len(set(self._samples[name])) > MAX_GROUPS:
            return []
        labels = pc.unique(self._grid.cells(self._positions[name], self._rows))
        labels = labels.filter(pc.not_equal(labels, ""))
        return labels.to_pylist() if len(labels) <= MAX_GROUPS else []

    def values(
        self, column: str | None = None, *, minus: str | None = None, where: tuple[str, str] | None = None
    ) -> Values:
        """A column's numbers, less those of the column `minus`, in the rows `where=(column, label)`."""
        name = self._only_column() if column is None else find(column, self.columns, "column")
        notes = [*self._notes]
        rows = self._rows if where is None else self._rows_of(*where, notes)
        numbers = self._numbers(name, rows, notes)
        if name in self._pooled:
            notes.append(f"The columns have no names. To read them together, choose {quoted(ALL_VALUES)}.")
        elif name not in self._positions and len(self._rows) > 1:
            notes.append(f"The {len(self._pooled)} columns have no names and were read together, row by row.")
        if minus is not None:
            other = find(minus, list(self._positions), "column")
            find(name, list(self._positions), "single column")
            numbers -= self._numbers(other, rows, notes)
            name = f"{name} − {other}"

        present = numbers[~np.isnan(numbers)]
        if not len(present):
            raise ValueError(f"There are no numbers in {quoted(name)}: every cell is empty or NA.")
        check_rows(len(present))
        if max(present.max(), -present.min()) > MAX_MAGNITUDE:
            raise ValueError(f"{quoted(name)} goes past the limit of 1e50 in size.")
        notes += _total_in_disguise(present)
        return Values(name, present, len(numbers) - len(present), list(dict.fromkeys(notes)))

    def _sample(self, position: int) -> list[str]:
        """Cells from the top of a column, then from all the way down."""
        rest = self._rows[_SAMPLE_ROWS:]
        rows = np.concatenate([self._rows[:_SAMPLE_ROWS], rest[:: len(rest) // _SAMPLE_ROWS + 1]])
        sample = [cell for cell in self._grid.cells(position, rows).to_pylist() if cell not in MISSING]
        if sample:
            return sample
        cells = self._grid.cells(position, self._rows)
        return list(cells.filter(~notation.is_missing(cells))[:_SAMPLE_ROWS].to_pylist())

    def _unique(self, name: str) -> str:
        copies = (name if copy == 1 else f"{name} ({copy})" for copy in range(1, len(self._positions) + 2))
        return next(copy for copy in copies if copy not in self._positions)

    def _is_index(self, name: str) -> bool:
        """Row names: whole numbers that come first and have no name."""
        if name != self.columns[0] or len(self.number_columns) == 1:
            return False
        sample = self._samples[name][:_SAMPLE_ROWS]
        if len(self._unnamed) == len(self.columns):
            return len(sample) > 2 and counts_rows(sample)
        return (name in self._unnamed or name == "Unnamed: 0") and all(map(str.isdigit, sample))

    def _only_column(self) -> str:
        if len(self._candidates) > 1:
            choices = [*self._candidates, ALL_VALUES] if self._pooled else self._candidates
            raise ValueError(f"There are several columns of numbers. Choose from {listed(choices)}.")
        if not self._candidates and len(self.columns) > 1:
            raise ValueError(f"There are no numbers in any of the columns {listed(self.columns)}.")
        return (self._candidates or self.columns)[0]

    def _rows_of(self, column: str, label: str, notes: list[str]) -> Rows:
        name = find(column, list(self._positions), "column")
        cells = self._grid.cells(self._positions[name], self._rows)
        labels = pc.unique(cells)
        # "Control" and "control" are one group typed twice, but "A" and "a" may well be two.
        label = str(label).strip()
        alike = labels.filter(pc.equal(pc.utf8_lower(labels), pc.utf8_lower(label))).to_pylist()
        spellings = [label] if len(label) < 3 and label in alike else alike
        if not spellings:
            choices = listed(labels[:MAX_GROUPS].to_pylist())
            raise ValueError(f"There is no group {quoted(label)} in {quoted(name)}. Choose from {choices}.")
        if len(spellings) > 1:
            notes.append(f"{listed(spellings)} were read as one group.")
        return self._rows[flags(pc.is_in(cells, pa.array(spellings)))]

    def _numbers(self, name: str, rows: Rows, notes: list[str]) -> NDArray[np.float64]:
        """One number for each row, and NaN where it is missing."""
        if name not in self._positions:
            check_rows(len(rows) * len(self._pooled))
            return np.column_stack([self._numbers(part, rows, notes) for part in self._pooled]).ravel()
        position = self._positions[name]
        cells = self._grid.cells(position, rows)
        numbers = np.full(len(rows), np.nan)
        present = written = ~notation.is_missing(cells)
        if self._grid.stored:
            stored = self._grid.stored[position][rows]
            numbers[stored] = notation.parse(cells.filter(stored), ".")
            written = present & ~stored

        text, unit = notation.without_unit(cells if written.all() else cells.filter(written))
        if unit:
            notes.append(f"The unit {quoted(unit)} was left off every value.")
        mark = self._decimal or self._mark(text, rows, written, notes)
        numbers[written] = notation.parse(text, mark)

        bad = np.flatnonzero(present & ~((numbers >= -MAX_MAGNITUDE) & (numbers <= MAX_MAGNITUDE)))
        if len(bad):
            fault = _fault(cells[bad[0]].as_py(), numbers[bad[0]], mark)
            column = "" if len(self.columns) == 1 else f", column {quoted(name)}"
            more = f" {len(bad):,} cells need mending in all." if len(bad) > 1 else ""
            raise ValueError(f"{self._grid.place(rows[bad[0]])}{column}: {fault}{more}")
        return numbers

    def _mark(self, cells: pa.Array, rows: Rows, written: Flags, notes: list[str]) -> Mark:
        """The column's decimal mark, from its own cells or else from the rest of the table."""
        if not notation.has_marks(cells):
            return "."
        sample = cells.take(np.arange(0, len(cells), len(cells) // 1000 + 1))
        mark = notation.evident_mark(sample)
        if mark is None and not self._grid.is_sheet:
            numbers = [cell for other in self._positions for cell in self._samples[other] if is_number(cell)]
            mark = notation.evident_mark(pa.array(numbers, pa.string()))
        if mark is None and self._points_are_decimal(sample):
            if self._grid.separator != "," and (index := notation.doubtful_cell(sample)) is not None:
                notes.append(f"The point in {quoted(sample[index].as_py())} was read as a decimal point.")
            return "."
        mark = mark or notation.evident_mark(cells)
        if mark is None and (index := notation.doubtful_cell(cells)) is not None:
            cell, place = cells[index].as_py(), self._grid.place(rows[written][index])
            raise AmbiguousNumber(
                f"{place}: {quoted(cell)} may be {cell.replace(',', '.')} or "
                f"{re.sub('[.,]', '', cell)}. Does this use a decimal point or a decimal comma?"
            )
        grouping = "." if mark == "," else ","
        if (index := pc.index(pc.match_substring(sample, grouping), True).as_py()) >= 0:
            notes.append(f"The “{grouping}” in {quoted(sample[index].as_py())} was read as a thousands separator.")
        return mark or "."

    def _points_are_decimal(self, sample: pa.Array) -> bool:
        """1.234 is one and a bit, unless semicolons or a neighbour like 987 suggest thousands."""
        cells = sample.to_pylist()
        if any("," in cell for cell in cells) or not any("." in cell for cell in cells):
            return False
        hundreds = any(re.fullmatch(r"-?\d{3}", cell) for cell in cells)
        return self._grid.separator == "," or not (self._grid.separator == ";" or hundreds)


def _fault(cell: str, number: float, mark: Mark) -> str:
    if not np.isnan(number):
        return f"{quoted(cell)} is past the limit of 1e50 in size."
    if is_number(cell):
        style = "point" if mark == "." else "comma"
        return f"{quoted(cell)} is not a plain number with a decimal {style}. Write all the values alike."
    return f"{quoted(cell)} is not a number."


def _total_in_disguise(numbers: NDArray[np.float64]) -> list[str]:
    """A sum with no label cannot be told from an observation, so it is kept and pointed out."""
    others, last = numbers[:-1], numbers[-1]
    if len(others) > 3 and abs(others.sum() - last) < 1e-9 * abs(last) and last > others.max():
        return [f"The last value, {last:g}, is the sum of the others. It was kept; remove it if it is a total."]
    return []
