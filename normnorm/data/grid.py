"""Rows of cells as text: what a text file and a sheet have in common."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from normnorm.core.numeric import Floats
from normnorm.data.errors import quoted, rounded
from normnorm.data.limits import check_extent
from normnorm.data.spelling import MISSING

if TYPE_CHECKING:  # These are slow to import, and wait until there is something to read.
    import pandas as pd
    import pyarrow as pa

Rows = NDArray[np.intp]
Flags = NDArray[np.bool_]
Cells: TypeAlias = "pd.Series[str]"  # of one column, indexed by row
SAMPLE = 100


def sampled(rows: Rows) -> Rows:
    """Rows from the top, then from all the way down."""
    return np.concatenate([rows[:SAMPLE], rows[SAMPLE :: len(rows) // SAMPLE + 1]])


class Grid:
    def __init__(self, rows: "pa.Array", lines: Rows, separator: str = "", stored: Floats | None = None) -> None:
        """`lines` has each row's number in the file. `stored` has a sheet's true numbers, and NaN elsewhere."""
        import pyarrow as pa
        import pyarrow.compute as pc

        self.lines, self.separator, self.is_sheet = lines, separator, stored is not None
        self.notes: list[str] = []
        self.first_lines: list[str] = []
        self.widths: Rows = rows.value_lengths().to_numpy()
        self.width = int(self.widths.max(initial=0))
        check_extent(len(rows), self.width)
        shape = len(rows), self.width
        self.stored = np.broadcast_to(np.nan, shape) if stored is None else stored.reshape(shape)

        # The cells lie end to end, and `_places` says where. The empty one after them fills up the short rows.
        self._cells = pa.concat_arrays([pc.utf8_trim_whitespace(rows.flatten()), pa.array([""])])
        columns = np.arange(self.width, dtype=np.int32)[:, None]
        self._places = (rows.offsets.to_numpy()[:-1] + columns).T
        self._places[(columns >= self.widths).T] = len(self._cells) - 1
        self._sizes = np.asarray(pc.binary_length(self._cells))
        # Only a cell with no digit in front can be a word, and the others need no slow look.
        self._is_word = np.asarray(pc.or_(pc.less(self._cells, "0"), pc.greater_equal(self._cells, ":")))
        self.filled: Flags = (self._sizes > 0)[self._places]
        self.filled_rows: Rows = np.flatnonzero(self.filled.any(axis=1))

    def repeat_label(self, column: int, top: int, bottom: int) -> None:
        """A label that is merged over several rows belongs to each of them."""
        if top < len(self.lines) and 0 <= column < self.width and np.isnan(self.stored[top, column]):
            for array in self._places, self.filled:
                array[top : bottom + 1, column] = array[top, column]

    def rows(self, rows: Iterable[int]) -> dict[int, list[str]]:
        wanted = list(map(int, rows))
        cells = self._cells.take(self._places[wanted].ravel()).to_numpy(zero_copy_only=False)
        return dict(zip(wanted, cells.reshape(len(wanted), self.width).tolist(), strict=True))

    def row(self, row: int) -> list[str]:
        return self.rows([row])[row]

    def column(self, column: int, rows: Rows) -> Cells:
        import pandas as pd

        # Held by Arrow in pandas 2 as well, where Python's own strings would be slower and follow other rules.
        cells = pd.arrays.ArrowStringArray(self._cells.take(self._places[:, column].take(rows)))
        return cast(Cells, pd.Series(cells, index=rows))

    def present(self, column: int, rows: Rows) -> Flags:
        """Which of the cells are neither empty nor NA."""
        present: Flags = ~self._is_word[self._places[:, column].take(rows)]
        present[~present] = ~self.column(column, rows[~present]).isin(MISSING)
        return present

    def words(self, column: int, rows: Rows, pattern: str, shortest: int = 1) -> Cells:
        """The cells that start with the pattern, and not with a digit."""
        places = self._places[:, column].take(rows)
        cells = self.column(column, rows[self._is_word.take(places) & (self._sizes.take(places) >= shortest)])
        return cells[cells.str.match(pattern)]

    def place(self, row: int) -> str:
        return f"{'Row' if self.is_sheet else 'Line'} {self.lines[row]}"

    def cite(self, row: int, separator: str = " ") -> str:
        return f"{self.place(row)}, {quoted(separator.join(map(rounded, filter(None, self.row(row)))))},"
