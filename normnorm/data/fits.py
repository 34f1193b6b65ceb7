"""Whether a row's numbers equal the sum, mean, SD or the like of other rows."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache

import numpy as np

from normnorm.core.limits import LARGEST
from normnorm.core.numeric import Floats
from normnorm.data.grid import SAMPLE, Flags, Grid, Rows
from normnorm.data.notation import Notation
from normnorm.data.spelling import Mark, is_number

FOOT_ROWS = 10
LONG = 10_000  # rows, past which the numbers are slow to read and are read only on some suspicion


class Fit(IntEnum):
    """How far a row's numbers go to show that it sums up other rows."""

    NONE = 0
    RANK = 1  # the least, the middle or the greatest, as some observation must be
    MEAN = 2  # as an observation may happen to be
    TELLING = 3  # a sum, an SD, or a mean with far more decimals than the observations


class Measurements:
    """The measured columns. Here `at` is a place among the rows."""

    def __init__(self, grid: Grid, rows: Rows, columns: list[int], decimal: Mark | None) -> None:
        self._columns, self._lines = columns, grid.lines[rows]
        self._labels = cache(lambda column: grid.column(column, rows).str.lower().factorize())
        self._cells = cache(lambda at: grid.row(int(rows[at])))
        self._numbers = cache(lambda column: Notation(grid, column, rows).numbers(decimal))

    def of(self, at: int) -> dict[int, str]:
        """The row's cells that hold a number, by column."""
        return {column: self._cells(at)[column] for column in self._columns if is_number(self._cells(at)[column])}

    def fit(self, at: int, span: slice | Flags, is_data: Flags) -> Fit:
        """The fit that most of the row's numbers have to the observations in the span."""
        fits = sorted(
            _fit(cell, self._numbers(column)[at], self._numbers(column)[span][is_data[span]])
            for column, cell in self.of(at).items()
        )
        if fits.count(Fit.MEAN) > 2 or fits.count(Fit.TELLING) > 1:
            return Fit.TELLING
        return fits[(len(fits) - 1) // 2] if fits else Fit.NONE

    def group_fit(self, at: int, labels: list[int], is_data: Flags) -> Fit:
        """The best fit to the rows above that are in the row's group, or in a group that its label names."""
        best, cells = Fit.NONE, {column: self._cells(at)[column].lower() for column in labels}
        for column, group, members in self._groups(labels, " ".join(cells.values())):
            fit = self.fit(at, members & (np.arange(len(members)) < at), is_data)
            is_named = any(_names(cell, group) for other, cell in cells.items() if other != column)
            best = max(best, Fit.TELLING if fit == Fit.MEAN and is_named else fit)  # as in "Control mean"
        return best

    def _groups(self, labels: list[int], text: str) -> Iterator[tuple[int, str, Flags]]:
        """Each group that the text names: its column, its name and its rows."""
        for column in labels:
            codes, groups = self._labels(column)
            if len(groups) <= min(len(codes) / 2, SAMPLE):
                yield from ((column, name, codes == code) for code, name in enumerate(groups) if _names(text, name))

    def has_finer_digits(self, at: int) -> bool:
        """Whether one of the row's numbers has more decimals than all of the first rows have."""
        above = [self.of(other) for other in range(min(at, SAMPLE))]
        cells = self.of(at).items()
        return any(all(_decimals(row.get(column, "")) < _decimals(cell) for row in above) for column, cell in cells)

    def is_highest(self, at: int) -> bool:
        return all(self._numbers(column)[at] >= np.fmax.reduce(self._numbers(column)) for column in self._columns[:1])

    def may_be_total(self, at: int) -> bool:
        """A long column's total has more digits than its values."""
        if len(self._lines) <= LONG:
            return True
        return any(len(cell) > len(self._cells(at - FOOT_ROWS)[column]) + 1 for column, cell in self.of(at).items())

    def foot(self, marked: set[int], is_labelled: bool) -> int:
        """Where the last rows start that each equal another statistic of the rows above, unless it may be chance."""
        count = len(self._lines)
        if count > LONG and count - 1 not in marked:
            return count
        for start in range(max(count - FOOT_ROWS, count // 2 + 1, 4), count):
            foot = range(start, count)
            fits = [self.fit(at, slice(start), np.ones(count, bool)) for at in foot]
            if not all(fits) or len({tuple(self.of(at).values()) for at in foot}) < len(foot):
                continue
            column = self._numbers(self._columns[0])
            above = column[:start]
            has_extremes = {np.fmin.reduce(above), np.fmax.reduce(above)} <= {*column[start:]}
            is_striking = Fit.TELLING in fits or (is_labelled and has_extremes and len({*above}) > start * 2 / 3)
            is_set_off = np.flatnonzero(np.diff(self._lines) > 1).tolist() == [start - 1]
            if is_set_off or (len(foot) > 1 and (is_striking or marked.issuperset(foot))):
                return start
        return count


def _names(text: str, group: str) -> bool:
    return bool(group and group in text and re.search(rf"(?<!\w){re.escape(group)}(?!\w)", text))


def _decimals(cell: str) -> int:
    return len(match[1]) if (match := re.search(r"[.,](\d+)\D*$", cell)) else 0


def _fit(cell: str, value: float, others: Floats) -> Fit:
    others = others[np.abs(others) <= LARGEST]
    if len(others) < 2:
        return Fit.NONE
    decimals = _decimals(cell)
    rounding = 0.501 * 10.0**-decimals + 1e-12 * abs(value)

    def equals(*statistics: float) -> bool:
        return any(abs(value - statistic) <= rounding for statistic in statistics)

    low, high, mean, sd = others.min(), others.max(), others.mean(), others.std(ddof=1)
    # Small whole numbers fit by chance: 1, 2, 3 and 6.
    is_precise = len(others) > 2 and abs(value) > 15 * rounding and not low <= value <= high
    if is_precise and (equals(others.sum()) or (value > 150 * rounding and equals(sd, others.std()))):
        return Fit.TELLING
    if equals(mean) and (sd > 10 * rounding or np.isclose(value, mean)):
        head = others[:SAMPLE]
        places = _decimals(f"{value:.12g}".partition("e")[0])  # 67.47500000000001 and 67.4750 have three.
        is_finer = places > 1 and np.allclose(head.round(places - 2), head, rtol=1e-12, atol=0)
        return Fit.TELLING if is_finer else Fit.MEAN
    ranks = (low, high, mean, high - low, len(others), others.sum(), sd, sd**2, sd / len(others) ** 0.5)
    return Fit.RANK if equals(*ranks, np.median(others[:LONG])) else Fit.NONE
