"""Where the data lie in a grid: below its titles and the names of its columns, above its remarks."""

import re
from dataclasses import dataclass

import numpy as np

from normnorm.data.errors import NothingToRead
from normnorm.data.grid import SAMPLE, Grid, Rows
from normnorm.data.spelling import COMMENT, UNIT, counts_rows, is_number, is_ordinal, is_value, is_word, looks_numeric

_MOST_TITLES = 30
_UNITS = re.compile(rf"{UNIT}|[(\[{{].*[)\]}}]|")
_RULE = r"[-=_:+| ]{3,}$|```"
_REMARK = re.compile(r"(?is)(source|notes?|quelle)\b.*|\D+:( .*)?|(\D+ ){3}\D+")  # or "Key: …", or four words
_PROSE = re.compile(r"[A-Z][a-z]+( [a-z]{2,}){2,}|.* (\(.*\)|of|in|the|for|from)( .*)?|.*:")

Head = dict[int, list[str]]  # the cells of the first rows


@dataclass(frozen=True)
class Layout:
    header: int | None
    names: list[str]  # one for each of the grid's columns; empty where it has none
    named_width: int
    left_out: dict[int, str]  # each row that is not data, and why


def layout_of(grid: Grid, header_line: int | None) -> Layout:
    """The names are looked for, unless their line is given. Line 0 means that there are none."""
    comments = _comments(grid)
    rows = grid.filled_rows[~np.isin(grid.filled_rows, comments)]
    if not len(rows):
        raise NothingToRead("There is nothing to read: every cell is empty.")
    head = grid.rows(rows[:SAMPLE])
    header, start = _header_and_start(head, grid.separator)
    if header is None and start - 1 in comments and grid.row(start - 1)[0].startswith("#") and grid.separator != " ":
        header = start - 1  # as in "# of pets"
    if header_line:
        if header_line not in grid.lines:
            raise ValueError(f"header must be the number of a line, or 0 for none; got {header_line!r}.")
        header = int(np.searchsorted(grid.lines, header_line))
        start = header + 1
    elif header_line == 0 and header is not None:
        start, header = header, None
    body = [cells for row, cells in head.items() if row >= start]
    names = [] if header is None else _names(grid, header, body)
    if names and not header_line and _is_title(grid.separator, names, body):
        header, names = None, []

    left_out = dict.fromkeys(rows[rows < start].tolist(), "above the data")
    left_out |= dict.fromkeys(comments.tolist(), "as a comment or a ruled line")
    for row in rows[rows > start][::-1][:_MOST_TITLES].tolist():
        if grid.filled[row].sum() > 1 or not _REMARK.fullmatch("".join(grid.row(row))):
            break
        left_out[row] = "as a remark below the data"
    left_out.pop(-1 if header is None else header, None)
    padded = [" ".join(name.split()) for name in names] + [""] * (grid.width - len(names))
    return Layout(header, padded, len(names), left_out)


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _comments(grid: Grid) -> Rows:
    """A line that starts with “# ” is one. So is a ruled line or one like “#notes”, if no number follows."""
    first = int(grid.filled[grid.filled_rows[:SAMPLE]].any(axis=0).argmax())
    starts = grid.words(first, grid.filled_rows, f"(?:{COMMENT}|{_RULE})")
    rows = starts.index.to_numpy()
    numbered = np.any([grid.column(column, rows).str.match("-?[0-9]") for column in range(grid.width)], axis=0)
    return np.extract(starts.str.match("#$" if grid.separator == " " else "# ") | ~numbered, rows)


def _header_and_start(head: Head, separator: str) -> tuple[int | None, int]:
    """The row of names, if there is one, and the first row of data."""
    rows = list(head)
    numeric = _numeric_columns([head[row] for row in rows[len(rows) // 2 :]]) or _numeric_columns([*head.values()])
    if not numeric:
        return (rows[0], rows[0] + 1) if any(map(is_word, head[rows[0]])) else (None, rows[0])
    words = {row: sum(is_word(head[row][column]) for column in numeric) for row in rows}
    data = [row for row in rows if _holds_data(head, row, numeric, separator)]
    first = min(data, default=rows[-1])
    for row in rows[:_MOST_TITLES]:
        if row > first and words[row] == len(numeric) and _are_settings(head, row, len(numeric)):
            first = next((later for later in data if later > row), first)
    if _names_are_numbers(head, first, numeric):
        return first, first + 1
    above = [row for row in rows if row < first]
    named = [row for row in above if words[row] or separator == " "]
    if not named:
        return None, first if len(numeric) < len(head[first]) else rows[0]
    header = named[-1]
    while header - 1 in named and separator != " " and _has_names_above(head, header, numeric):
        header -= 1
    below = (row for row in above if row > header and not (words[row] and _describes_columns(head, row, numeric)))
    return header, next(below, above[-1] + 1)


def _holds_data(head: Head, row: int, numeric: list[int], separator: str) -> bool:
    cells = head[row]
    if separator == " " and is_word(cells[0]) and len(_filled(cells)) != len(_filled(head[max(head)])):
        below = head.get(row + 1, [""])  # "Ann Lee 171" is data if "Bob 168" follows, and otherwise a title.
        return is_number(_filled(cells)[-1]) and is_word(below[0]) and not any(is_word(below[c]) for c in numeric)
    values, words = (sum(is_kind(cells[column]) for column in numeric) for is_kind in (is_value, is_word))
    return values > words or (values > 0 and not is_word(cells[numeric[0]]))


def _has_names_above(head: Head, row: int, numeric: list[int]) -> bool:
    """Whether this row is units, or the one above is no title and tells as many columns apart."""
    upper, lower = _filled(head[row - 1]), _filled(head[row])
    is_title = len(set(upper)) < len(set(lower)) or upper[0].endswith(":") or (len(upper) == 1 and " " in upper[0])
    return not is_title or all(_UNITS.fullmatch(head[row][column]) for column in numeric)


def _describes_columns(head: Head, row: int, numeric: list[int]) -> bool:
    """Units or longer names do. A first observation like “A, absent, absent” stays, to be refused."""
    cells = [head[row][column] for column in numeric]
    is_unlabelled = not head[row][0] and bool(head[max(head)][0])
    are_names = len(set(cells)) == len(cells) > 1 and all(map(is_word, cells))
    return all(map(_UNITS.fullmatch, cells)) or is_unlabelled or are_names


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    return [column for column, cells in enumerate(zip(*rows, strict=True)) if looks_numeric(cells)]


def _are_settings(head: Head, header: int, numeric_columns: int) -> bool:
    """Whether the rows above this one are like "Year: 2024", and not the start of the table."""
    above = [_filled(cells) for row, cells in head.items() if row < header]
    return all(len(cells) <= 2 and is_word(cells[0]) for cells in above) and (
        len(_filled(head[header])) > 2
        or all(cells[0].endswith(":") or len(cells) == 1 for cells in above)
        or numeric_columns > 1
        or (header - 1 not in head and len(above) < 4 and is_value(above[0][-1]))
    )


def _names_are_numbers(head: Head, first: int, numeric: list[int]) -> bool:
    """Classes like 7A and 7B, years over other numbers, or the 0, 1… that pandas writes after an index."""
    cells, below = head[first], [cells for row, cells in head.items() if row > first]
    if len(numeric) > 1 and first == min(head) and all(is_ordinal(cells[column]) for column in numeric):
        return True
    if not cells[0] and cells[1:] == [str(i) for i in range(len(cells) - 1)]:
        return counts_rows([row[0] for row in below])
    if len(cells) == 1 or not below or any(len(_filled(above)) > 1 for row, above in head.items() if row < first):
        return False
    like_years = any(re.fullmatch(r"[1-3]\d{3}([.,]\d*)?", row[column]) for row in below for column in numeric)
    return not like_years and all(re.fullmatch(r"(19|20)\d\d", cells[column]) for column in numeric)


def _names(grid: Grid, header: int, body: list[list[str]]) -> list[str]:
    """The names over their own columns: R writes none over its row names."""
    names = grid.row(header)[: grid.widths[header]]
    if {max(i for i, cell in enumerate(cells, 1) if cell) for cells in body} != {len(names) + 1}:
        return names
    firsts = [cells[0] for cells in body]
    from_r = "".join(grid.first_lines[header : header + 1]).startswith(('"', "  "))
    has_row_names = grid.separator != "," and (counts_rows(firsts) or all(map(is_word, firsts)))
    return ["", *names] if from_r or has_row_names else names


def _is_title(separator: str, names: list[str], body: list[list[str]]) -> bool:
    """A title has one cell, or as many as it has words where spaces separate."""
    widths = [len(_filled(cells)) for cells in body]
    if not separator.startswith(" "):
        return len(names) == 1 and min(widths, default=1) > 1
    is_prose = _PROSE.fullmatch(" ".join(names)) and all(is_value(cells[0]) for cells in body)
    return len(names) not in widths or (separator == " " and bool(is_prose) and not counts_rows([c[0] for c in body]))


def slipped(grid: Grid, layout: Layout, rows: Rows) -> tuple[Rows, str]:
    """The rows whose cells may have slipped into the wrong columns, and what is wrong with them."""
    usual = layout.named_width or int(np.bincount(grid.widths[rows[:SAMPLE]]).argmax())
    if grid.separator.startswith(" "):
        why = f"does not have {usual} cells. Write NA for a missing value, and put quotes around a name with a space"
        return rows[grid.widths[rows] != usual], why
    overflows = grid.filled[rows, usual:].any(axis=1) & (grid.separator == ",")
    return rows[overflows], f"has more than {usual} cells. Put quotes around a cell with a comma in it"
