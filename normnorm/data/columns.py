"""What each column is for, judged from a sample of its cells: a label, an index or a measurement."""

import re
from functools import cached_property
from itertools import count, dropwhile

import numpy as np

from normnorm.data.errors import NothingToRead, listed, quoted
from normnorm.data.grid import SAMPLE, Grid, Rows, sampled
from normnorm.data.notation import Notation
from normnorm.data.spelling import MISSING, Mark, counts_rows, evident_mark, is_number, looks_numeric

ALL_VALUES = "All values"
_IDENTIFIER = re.compile(
    r"(?i)(.*[ _.])?(id|code)|.*(?-i:[a-z]I[Dd])|#|no\.?|nr\.?|index|row(names)?|obs|subject|unnamed: 0"
    r"|(student|pupil|candidate|participant|patient|subject|roll|id)[ _.]?(number|num|no|nr|#)\.?|matr[ií][ck]\w*"
)
_CIRCUMSTANCE = re.compile(r"(?i)year|month|day|.*(latitude|longitude)|progress|duration \(in seconds\)")
_UNLIKE_MEANS = 30  # as an F statistic


class Columns:
    def __init__(self, grid: Grid, written: list[str], rows: Rows) -> None:
        self._grid, self._rows = grid, rows
        self.positions: dict[str, int] = {}
        self._samples: dict[str, list[str]] = {}
        for position, name in enumerate(written):
            sample = [cell for cell in grid.column(position, sampled(rows)).tolist() if cell not in MISSING]
            sample = sample or grid.column(position, rows[grid.present(position, rows)][:SAMPLE]).tolist()
            if name or sample:
                name = name or f"Column {len(self.positions) + 1}"
                copies = (name if copy == 1 else f"{name} ({copy})" for copy in count(1))
                name = next(copy for copy in copies if copy not in self.positions)
                self.positions[name], self._samples[name] = position, sample
        if not self.positions:
            raise NothingToRead("There are no numbers: every cell is empty or NA.")

        self.names = list(self.positions)
        self.numeric = [name for name in self.names if _holds_numbers(self._samples[name])]
        first, top = self.names[0], self._samples[self.names[0]][:SAMPLE]
        unnamed = written[self.positions[first]] in ("", "Unnamed: 0") and all(map(str.isdigit, top))
        is_index = len(self.numeric) > 1 and (unnamed if any(written) else len(top) > 2 and counts_rows(top))
        self._candidates = [name for name in self.numeric if not (is_index and name == first)]
        self.measured = [self.positions[name] for name in self._candidates if not self._identifies(name)]
        self.labels = [position for position in self.positions.values() if position not in self.measured]

        # Along a single row, all that follows the label is data, so a bad cell is refused like any other.
        along = list(dropwhile(lambda name: not re.search(r"\d", "".join(self._samples[name])), self.names))
        pooled = along if len(rows) == 1 else self._candidates
        self.pooled = pooled if len(pooled) > 1 and self._candidates and not any(written) else []
        if self.pooled:
            self.names, self.numeric = [*self.names, ALL_VALUES], [*self.numeric, ALL_VALUES]

    @cached_property
    def mark(self) -> Mark | None:
        """The decimal mark that numbers from all over the table's text show."""
        return None if self._grid.is_sheet else evident_mark(c for top in self._samples.values() for c in top[:SAMPLE])

    def suggested(self) -> str:
        """The column most like a measurement. A few faulty cells do not count against it: they get a question."""

        def merits(name: str) -> tuple[bool, ...]:
            cells = list(filter(is_number, self._samples[name]))
            years = all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)
            is_measured = not (self._identifies(name) or years or _CIRCUMSTANCE.fullmatch(name))
            has_decimals = bool(re.search("[.,]", "".join(cells)))
            varies = len(set(self._samples[name])) > 2
            is_serial = name == self.names[0] and _are_serial(cells)
            return is_measured, has_decimals, varies, not is_serial, 2 * len(cells) > len(self._samples[name])

        return ALL_VALUES if self._is_block() else max(self._candidates or self.names, key=merits)

    def only(self) -> str:
        """The column that is meant when none is named."""
        if self._is_block():
            return ALL_VALUES
        if len(self._candidates) > 1:
            choices = self._candidates + [ALL_VALUES] * bool(self.pooled)
            raise ValueError(f"There are several columns of numbers. Choose from {listed(choices)}.")
        if not self._candidates and len(self.names) > 1:
            raise ValueError(f"There are no numbers in any of the columns {listed(self.names)}.")
        name = (self._candidates or self.names)[0]
        if self.has_only_ids():
            raise ValueError(f"The only numbers are in {quoted(name)}, and they look like IDs. Choose it to read them.")
        return name

    def has_only_ids(self) -> bool:
        """Whether the numbers are all under names like "ID", so that the measurements must be among the words."""
        return 0 < len(self.numeric) < len(self.names) and all(map(_IDENTIFIER.fullmatch, self.numeric))

    def _identifies(self, name: str) -> bool:
        counts = counts_rows(self._samples[name][:SAMPLE][:-1]) or counts_rows(self._samples[name][:SAMPLE])
        return len(self.numeric) > 1 and (counts or bool(_IDENTIFIER.fullmatch(name)))

    def _is_block(self) -> bool:
        """Whether unnamed columns hold one sample, as on a board. Two columns are pairs."""
        if len(self._rows) == 1 or len(self.pooled) < 3 or self.pooled != self.names[:-1]:
            return len(self._rows) == 1 and bool(self.pooled)
        numbers = [Notation(self._grid, column, sampled(self._rows)).numbers() for column in self.positions.values()]
        block = np.ma.masked_invalid(numbers)
        between = block.shape[1] * block.mean(axis=1).var(ddof=1)
        return not between > _UNLIKE_MEANS * np.median(block.var(axis=1, ddof=1).filled(0))


def _holds_numbers(cells: list[str]) -> bool:
    """A word that recurs, such as "absent", counts once against different numbers."""
    distinct = list(set(cells))
    return looks_numeric(cells) or (looks_numeric(distinct) and sum(map(is_number, distinct)) > 1)


def _are_serial(cells: list[str]) -> bool:
    """Like student numbers under any name: different whole numbers of one length, long or in equal steps."""
    if not all(map(str.isdecimal, cells)) or len(set(map(len, cells))) != 1 or len(set(cells)) < len(cells):
        return False
    return len(cells[0]) > 4 or (len(cells) > 3 and np.ptp(np.diff([int(cell) for cell in cells[:SAMPLE]])) == 0)
