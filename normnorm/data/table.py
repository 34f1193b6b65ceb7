"""A table as it was read, and the numbers in its columns."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from normnorm.core.limits import LARGEST
from normnorm.core.numeric import Floats
from normnorm.data.columns import ALL_VALUES, Columns
from normnorm.data.errors import Doubt, NothingToRead, find, listed, quoted
from normnorm.data.grid import Grid, Rows
from normnorm.data.layout import layout_of, slipped
from normnorm.data.limits import MAX_GROUPS, MAX_ROWS, check
from normnorm.data.notation import Notation, check_codes, fault
from normnorm.data.spelling import MISSING, Mark, is_number
from normnorm.data.summaries import summaries

_MOST_NOTED = 5
_NO_GROUP = MISSING - {"none", "None", "NONE"}  # "None" is often a treatment.


@dataclass(frozen=True)
class Choices:
    """What settles a doubt, or overrules the reader. Lines and rows count from 1, as in the file."""

    decimal: Mark | None = None
    header: int | None = None  # the line of the column names, or 0 for none
    skip: Collection[int] = ()  # lines to leave out
    keep: Collection[int] = ()  # lines to use
    missing: Collection[float] | None = None  # the codes for a missing value


@dataclass(frozen=True, eq=False)
class Values:
    name: str
    numbers: Floats
    missing: int
    notes: list[str]


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    role: str  # "names", "used" or "left out"
    why: str


class Table:
    """What `read_table` found. Cells stay text, and doubts wait, until numbers are asked for."""

    def __init__(self, grid: Grid, choices: Choices, sheets: Sequence[str] = (), sheet: str | None = None) -> None:
        self._grid, self._choices, self.sheets, self.sheet = grid, choices, list(sheets), sheet
        self._layout = layout = layout_of(grid, choices.header)
        self.header = None if layout.header is None else int(grid.lines[layout.header])
        self._switched = np.flatnonzero(np.isin(grid.lines, [*choices.skip, *choices.keep])).tolist()
        self._left_out = {row: why for row, why in layout.left_out.items() if grid.lines[row] not in choices.keep}
        self._left_out |= {row: "as you chose" for row in self._switched if grid.lines[row] in choices.skip}
        self._find_columns()

        certain, doubtful = summaries(grid, self._rows, self._columns, choices.decimal)
        self._doubtful = np.setdiff1d(doubtful, self._switched)
        if len(certain):
            self._left_out |= dict.fromkeys(np.setdiff1d(certain, self._switched).tolist(), "as a summary of the data")
            self._find_columns()
        self.size = len(self._rows)
        check(self.size, MAX_ROWS, "rows")
        self.columns, self.number_columns = self._columns.names, self._columns.numeric
        self.suggested, self.has_only_ids = self._columns.suggested(), self._columns.has_only_ids()
        self.measured_columns = [name for name, at in self._columns.positions.items() if at in self._columns.measured]

    def rows(self, most: int = 100) -> list[Row]:
        """The table as it was read. Of a long one, about `most` rows: its two ends, and those that are left out."""
        grid = self._grid
        ends = {*grid.filled_rows[: most - most // 5], *grid.filled_rows[::-1][: most // 5]}
        odd = {*self._doubtful[:most], *self._switched[:most], *sorted(self._left_out)[:most]}
        shown = grid.rows(sorted(ends | odd))
        return [Row(int(grid.lines[r]), cells, self._role(r), self._left_out.get(r, "")) for r, cells in shown.items()]

    def groups(self, column: str) -> list[str]:
        """The column's labels in order of appearance, or none if it has too many to be groups."""
        position = self._columns.positions.get(find(column, self.columns, "column"))
        if position is None or self._grid.column(position, self._rows[: 2 * MAX_GROUPS]).nunique() > MAX_GROUPS + 1:
            return []
        labels = list(self._groups(column, []))
        return labels if len(labels) <= MAX_GROUPS else []

    def values(
        self, column: str | None = None, *, minus: str | None = None, where: tuple[str, str] | None = None
    ) -> Values:
        """A column's numbers, less those of the column `minus`, in the rows `where=(column, label)`."""
        rows, notes = self._rows, self._notes()
        if where is not None:
            groups = self._groups(where[0], notes)
            rows = rows[groups[find(str(where[1]), groups, "group")]]
        name, numbers = self._differences(column, minus, rows, notes)
        if np.isnan(numbers).all():
            raise ValueError(f"There are no numbers in {quoted(name)}: every cell is empty or NA.")
        return _without_gaps(name, numbers, list(dict.fromkeys(notes)))

    def grouped(self, column: str, by: str, *, minus: str | None = None) -> dict[str, Values]:
        """The column's numbers for each label in the column `by`. A group may have none."""
        notes = self._notes()
        name, numbers = self._differences(find(column, self._columns.positions, "column"), minus, self._rows, notes)
        return {label: _without_gaps(name, numbers[at], notes) for label, at in self._groups(by, notes).items()}

    def _find_columns(self) -> None:
        """Settle the rows that are used, and from them what each column is for."""
        filled = self._grid.filled_rows
        unused = [*self._left_out] if self._layout.header is None else [*self._left_out, self._layout.header]
        self._rows = filled[~np.isin(filled, unused)]
        if not len(self._rows):
            raise NothingToRead("There are no numbers to read.")
        self._columns = Columns(self._grid, self._layout.names, self._rows)
        first, last = self._rows[[0, -1]]
        self._empty_rows = int(last - first - np.count_nonzero((first <= filled) & (filled < last)))

    def _role(self, row: int) -> str:
        return "names" if row == self._layout.header else "left out" if row in self._left_out else "used"

    def _notes(self) -> list[str]:
        grid, header, notes = self._grid, self._layout.header, [*self._grid.notes]
        if header is not None and grid.width == 1 and any(map(is_number, self.columns[0].split())):
            notes.append(f"{grid.cite(header)} was read as the column's name.")
        for row in sorted(self._left_out)[:_MOST_NOTED]:
            notes.append(f"{grid.cite(row)} was skipped {self._left_out[row]}.")
        for count, kind in (len(self._left_out) - _MOST_NOTED, "more"), (self._empty_rows * (grid.width > 1), "empty"):
            if count > 0:
                notes.append(f"{count:,} {kind} {'row was' if count == 1 else 'rows were'} skipped.")
        if len(self.sheets) > 1:
            notes.append(f"Of the workbook's {len(self.sheets)} sheets, {quoted(self.sheet or '')} was read.")
        return notes

    def _groups(self, column: str, notes: list[str]) -> dict[str, Rows]:
        """Each label's places among the rows used."""
        position = self._columns.positions[find(column, self._columns.positions, "column")]
        cells = self._grid.column(position, self._rows)
        written = cells[cells != ""]
        if cells.iloc[0] and 1 < len(written) <= len(cells) / 2 and (written != written.shift()).all():
            cells = cells.where(cells != "").ffill()  # What is left of merged cells in a CSV.
            notes.append(f"Each label in {quoted(column)} was also used for the empty cells below it.")
        is_gap = cells.isin(_NO_GROUP)
        codes_like_na = cells[~is_gap].head(MAX_GROUPS).str.fullmatch("[A-Z]{2}")
        if len(codes_like_na) and codes_like_na.all():  # Beside EU and AS, NA is North America.
            is_gap &= cells != "NA"
        if count := int(is_gap.sum()):
            cells = cells.mask(is_gap, "")
            rows = "1 row has no group" if count == 1 else f"{count:,} rows have no group"
            notes.append(f"{rows} in {quoted(column)}, and {'was' if count == 1 else 'were'} left out.")
        # "Control" and "control" are one group typed twice, but "A" and "a" may well be two.
        codes, _ = cells.factorize()
        plain = cells.drop_duplicates().str.normalize("NFKC")
        codes = plain.where(plain.str.len() <= 2, plain.str.lower()).factorize()[0][codes]
        labels = cells.groupby(codes).first()
        for code in np.unique(codes[cells.array != labels.array[codes]])[:_MOST_NOTED]:
            notes.append(f"{listed(cells[codes == code].unique())} were read as one group.")
        places = cells.groupby(codes).indices
        return {label: np.asarray(places[code]) for code, label in enumerate(labels) if label}

    def _differences(self, column: str | None, minus: str | None, rows: Rows, notes: list[str]) -> tuple[str, Floats]:
        """One number for each row, and NaN where it is missing."""
        grid, columns = self._grid, self._columns
        wrong, why = slipped(grid, self._layout, self._rows)
        if len(wrong):
            raise self._doubt(wrong[0], f"{grid.cite(wrong[0], grid.separator)} {why}.")
        name = columns.only() if column is None else find(column, self.columns, "column")
        if doubtful := [row for row in self._doubtful if row in rows]:
            question = f"{grid.cite(doubtful[0])} may be a summary of the other rows. Is it?"
            raise self._doubt(doubtful[0], question, may_keep=True)
        if name not in columns.positions and minus is None:
            check(len(rows) * len(columns.pooled), MAX_ROWS, "values")
            if len(rows) > 1:
                notes.append(f"The {len(columns.pooled)} columns have no names and were read together.")
            return name, np.column_stack([self._numbers(part, rows, notes) for part in columns.pooled]).ravel()
        if name in columns.pooled:
            notes.append(f"The columns have no names. To read them together, choose {quoted(ALL_VALUES)}.")
        numbers = self._numbers(find(name, columns.positions, "single column"), rows, notes)
        if minus is not None:
            minus = find(minus, columns.positions, "column")
            name, numbers = f"{name} − {minus}", numbers - self._numbers(minus, rows, notes)
        if grid.width == 1:  # In a single column, an empty row is an empty cell.
            numbers = np.append(numbers, np.full(self._empty_rows, np.nan))
        return name, numbers

    def _numbers(self, name: str, rows: Rows, notes: list[str]) -> Floats:
        grid, position = self._grid, self._columns.positions[name]
        notation = Notation(grid, position, rows)
        if notation.unit:
            notes.append(f"The unit {quoted(notation.unit)} was removed from every value.")
        mark = self._choices.decimal or notation.mark(self._columns.mark, notes)
        numbers = notation.numbers(mark)
        is_unread = np.isnan(numbers) & notation.present
        if len(bad := np.flatnonzero(is_unread | (np.abs(numbers) > LARGEST))):
            row = rows[bad[0]]
            place = grid.place(row) if len(self.columns) == 1 else f"{grid.place(row)}, column {quoted(name)}"
            more = f" In total, {len(bad):,} cells need to be corrected." if len(bad) > 1 else ""
            raise self._doubt(row, f"{place}: {fault(grid.row(row)[position], numbers[bad[0]], mark)}{more}")
        if self._choices.missing is None:
            check_codes(grid, rows, numbers)
        else:
            numbers[np.isin(numbers, [*self._choices.missing])] = np.nan
        return numbers

    def _doubt(self, row: int, question: str, may_keep: bool = False) -> ValueError:
        line = int(self._grid.lines[row])
        if np.count_nonzero(self._grid.lines == line) > 1 or self.size == 1:  # Its line cannot be spared.
            return ValueError(question)
        answers = {"leave the row out": ("skip", [*sorted(self._choices.skip), line])}
        if may_keep:
            answers["keep the row"] = ("keep", [*sorted(self._choices.keep), line])
        return Doubt(question, answers)


def _without_gaps(name: str, numbers: Floats, notes: list[str]) -> Values:
    present = numbers[~np.isnan(numbers)]
    if np.abs(present).max(initial=0) > LARGEST:
        raise ValueError(f"{quoted(name)} has a value that is too large. The limit is 1e50 in size.")
    return Values(name, present, len(numbers) - len(present), notes)
