"""Where the data lie in a grid: below titles and names, above totals."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from normnorm.data.errors import NothingToRead, quoted
from normnorm.data.grid import Grid, Rows, flags, starts_with, text_bytes
from normnorm.data.limits import check_rows
from normnorm.data.spelling import UNIT, counts_rows, is_number, is_ordinal, is_value, is_word

_HEAD_ROWS = 100
_FOOT_ROWS = 20
_MOST_TITLES = 30
_UNITS = re.compile(rf"{UNIT}|[(\[].*[)\]]|")
_SUMMARY = re.compile(
    r"(?i)((?:grand |sub)?totals?|sum|mean|average|avg|median|sd|st\.? ?dev|std|standard deviation|variance"
    r"|count|summe|gesamt|mittelwert|moyenne|promedio)\b[^a-z]*"
)
_SUMMARY_OR_NAME = re.compile(r"(?i)(min|max|minimum|maximum|range|n)\b[^a-z]*")
_REMARK = re.compile(r"(?is)(source|notes?|quelle)\b.*|\D*:\D*|(\D+ ){3}\D+")
_RULE = r"^[-=_:+| ]{3,}$|^```"
_SUBTOTAL = r"(?i)^((sub)?total|mean):?$"
_ASIDE_INITIALS = b" #-=_:+`TtSsMm"

Head = dict[int, list[str]]


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each of the grid's columns; empty where it has none
    rows: Rows
    notes: list[str]


def layout_of(grid: Grid) -> Layout:
    filled = grid.filled_rows()
    comments, subtotals = _asides(grid) if len(filled) else (filled, filled)
    rows = _without(filled, comments)
    if not len(rows):
        raise NothingToRead("There is nothing to read: every cell is empty.")
    head = grid.read(rows[:_HEAD_ROWS])
    header, start = _header_and_start(head, grid.separator)
    body = rows[np.searchsorted(rows, start) :]
    footer = _footer(grid, body)
    summaries = np.union1d(subtotals[subtotals >= start], footer).astype(np.intp)
    body = _without(body, summaries)
    check_rows(len(body))
    if not len(body):
        raise NothingToRead(f"There are no numbers, only {quoted(' '.join(head[rows[0]]))}.")

    names = [""] * len(grid.columns) if header is None else head[header]
    sample = [cells for row, cells in head.items() if row in body[:_HEAD_ROWS]]
    notes = [*grid.notes]
    if header is None and start - 1 in comments and not grid.separator.startswith(" "):
        header, comments = start - 1, comments[comments != start - 1]  # as in "# of pets"
        names = grid.read(np.array([header]))[header]
    if header is not None and grid.separator in (" ", "  ", ",", "\t", ";"):
        names = _aligned(grid, header, names, sample)
        header = header if any(names) else None
    above = _filled(head.get(start - 1, []))
    if header is None and grid.separator == " " and above and is_number(above[-1]) and is_word(sample[0][0]):
        body = np.array([start - 1, *body])  # "Ann Lee 171" above "Bob 168" is no title
    _check_row_lengths(grid, header, names, body)

    if header is not None and len(names) == 1 and any(map(is_number, names[0].split())):
        notes.append(f"{grid.place(header)}, {quoted(names[0])}, was read as the column's name.")
    titles = [row for row in head if row < start and row != header]
    notes += _skipped(grid, titles, "above the data")
    notes += _skipped(grid, comments.tolist(), "as a comment or a ruled line")
    notes += _skipped(grid, summaries.tolist(), "as a summary of the data")
    spanned = int(body[-1] - body[0] + 1)
    empty = spanned - 1 - int(np.ptp(np.searchsorted(filled, body[[0, -1]])))
    if empty and len(grid.columns) == 1:  # in a single column an empty row is an empty cell
        body = _without(np.arange(body[0], body[-1] + 1), comments)
    elif empty:
        notes.append(f"{empty:,} empty {'row was' if empty == 1 else 'rows were'} skipped.")
    return Layout([" ".join(name.split()) for name in names], body, notes)


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _asides(grid: Grid) -> tuple[Rows, Rows]:
    """The comments and ruled lines, and the subtotals, wherever they stand."""
    column = next(i for i, cells in enumerate(grid.columns) if len(text_bytes(cells)))
    rows = starts_with(grid.columns[column], _ASIDE_INITIALS)
    rows = rows[grid.match(column, rows, f"^# |{_RULE}|{_SUBTOTAL}")]
    has_digits = np.any([grid.match(i, rows, "[0-9]") for i in range(len(grid.columns))], axis=0)
    comments = grid.match(column, rows, "^# ") | (grid.match(column, rows, _RULE) & ~has_digits)
    return rows[comments], rows[grid.match(column, rows, _SUBTOTAL) & has_digits]


def _without(rows: Rows, others: Rows) -> Rows:
    return rows[~np.isin(rows, others)] if len(others) else rows


def _header_and_start(head: Head, separator: str) -> tuple[int | None, int]:
    """The row of names, if there is one, and the first row of data."""
    rows = list(head)
    numeric = _numeric_columns([head[row] for row in rows[len(rows) // 2 :]]) or _numeric_columns([*head.values()])
    if not numeric:
        return (rows[0], rows[0] + 1) if any(map(is_word, head[rows[0]])) else (None, rows[0])

    def words(row: int) -> int:
        return sum(is_word(head[row][column]) for column in numeric)

    def holds_data(row: int) -> bool:
        values = sum(is_value(head[row][column]) for column in numeric)
        if separator == " " and len(_filled(head[row])) != len(_filled(head[rows[-1]])) and is_word(head[row][0]):
            return False  # a title with a number in it, split into words
        return values > words(row) or (values > 0 and not is_word(head[row][numeric[0]]))

    first = next((row for row in rows if holds_data(row)), rows[-1])
    for row in rows[:_MOST_TITLES]:
        if row > first and words(row) == len(numeric) and _are_settings(head, row, len(numeric)):
            first = next((later for later in rows if later > row and holds_data(later)), first)
    if _names_are_numbers(head, first, numeric):
        return first, first + 1

    named = [row for row in rows if row < first and (words(row) or separator == " ")]
    if not named:
        return None, first if len(numeric) < len(head[first]) else min(rows[0], first)
    header = named.pop()
    start = header + 1
    while named and named[-1] == header - 1:
        upper, lower = head[header - 1], head[header]
        are_units = all(_UNITS.fullmatch(head[header][column]) for column in numeric)
        is_title = (
            len(_filled(upper)) < len(_filled(lower))
            or upper[0].endswith(":")
            or (len(_filled(upper)) == 1 and " " in upper[0])
            or (separator == " " and len(_filled(upper)) != len(_filled(lower)))
        )
        if not are_units and (is_title or words(header) == len(numeric) > 1):
            break
        # The lower row holds units, or else a bad first value, which must be refused and not become a name.
        start = start if are_units else header
        header = named.pop()
    return header, start


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    return [column for column, cells in enumerate(zip(*rows, strict=True)) if looks_numeric(list(cells))]


def looks_numeric(cells: list[str]) -> bool:
    return any(map(is_number, cells)) and sum(map(is_value, cells)) >= sum(map(is_word, cells))


def _are_settings(head: Head, header: int, numeric_columns: int) -> bool:
    """Whether the rows above this one are like "Year: 2024", and not the start of the table."""
    above = [_filled(cells) for row, cells in head.items() if row < header]
    if not all(len(cells) <= 2 and is_word(cells[0]) for cells in above):
        return False
    return (
        len(_filled(head[header])) > 2
        or numeric_columns > 1
        or all(cells[0].endswith(":") or len(cells) == 1 for cells in above)
        or (header - 1 not in head and len(above) < 4 and is_value(above[0][-1]))
    )


def _names_are_numbers(head: Head, first: int, numeric: list[int]) -> bool:
    """Classes like 7A and 7B, years over other numbers, or the 0, 1… that pandas writes after an index."""
    cells = head[first]
    if len(numeric) > 1 and first == min(head) and all(is_ordinal(cells[column]) for column in numeric):
        return True
    if not cells[0] and cells[1:] == [str(i) for i in range(len(cells) - 1)]:
        return counts_rows([below[0] for row, below in head.items() if row > first])
    if len(cells) == 1 or first == max(head) or any(len(_filled(c)) > 1 for r, c in head.items() if r < first):
        return False
    years = re.compile(r"(19|20)\d\d")
    thousands = re.compile(r"[1-3]\d{3}([.,]\d*)?")
    return all(years.fullmatch(cells[column]) for column in numeric) and not any(
        thousands.fullmatch(below[column]) for row, below in head.items() if row > first for column in numeric
    )


def _footer(grid: Grid, body: Rows) -> list[int]:
    """The last rows, where they hold a total, a mean or a remark."""
    foot = grid.read(body[1:][-_FOOT_ROWS:])
    labels = {row: next((cell for cell in cells if is_word(cell)), "") for row, cells in foot.items()}
    uses = Counter(labels.values())  # a label that recurs is a group, like "average" in a rating
    footer = []
    for row in reversed(foot):
        label, cells = labels[row], _filled(foot[row])
        is_remark = len(cells) == 1 and _REMARK.fullmatch(label)
        is_summary = uses[label] == 1 and _SUMMARY.fullmatch(label)
        if not (is_remark or is_summary or _SUMMARY_OR_NAME.fullmatch(label)):
            break
        footer.append(row)
    # Max may be a pupil, unless he follows a total or comes with Min.
    both = {"min", "max"} <= {labels[row][:3].lower() for row in footer}
    while footer and _SUMMARY_OR_NAME.fullmatch(label := labels[footer[-1]]):
        if both and uses[label] == 1:
            break
        footer.pop()
    return footer


def _written_width(grid: Grid, row: int) -> int:
    line = grid.head[row : row + 1]
    return len(next(csv.reader(line, delimiter=grid.separator, skipinitialspace=True), grid.columns))


def _aligned(grid: Grid, header: int, names: list[str], sample: list[list[str]]) -> list[str]:
    """The names over their own columns: R writes none over its row names, and spaces split a title."""
    spaced = grid.separator.startswith(" ")
    count = len(_filled(names)) if spaced else _written_width(grid, header)
    widths = [max((i + 1 for i, cell in enumerate(cells) if cell), default=0) for cells in sample]
    if set(widths) == {count + 1}:
        firsts = [cells[0] for cells in sample]
        from_r = "".join(grid.head[header : header + 1]).startswith('"')
        if from_r or (grid.separator != "," and (counts_rows(firsts) or all(map(is_word, firsts)))):
            return ["", *names[:-1]]
    is_title = count not in widths if spaced else count == 1 and min(widths) > 1
    return [""] * len(names) if is_title else names


def _check_row_lengths(grid: Grid, header: int | None, names: list[str], body: Rows) -> None:
    """Refuse a row whose cells may have slipped into the wrong columns."""
    if grid.separator.startswith(" "):
        widths = sum(pc.binary_length(column).to_numpy().take(body) > 0 for column in grid.columns)
        usual = np.bincount(widths).argmax() if header is None else max(i + 1 for i, n in enumerate(names) if n)
        odd, advice = (
            body[widths != usual],
            f"does not have {usual} cells. Write NA in a gap, and quote a name with a space",
        )
    elif grid.separator == ",":
        if header is None:
            usual = int(np.bincount([_written_width(grid, row) for row in body[:_HEAD_ROWS]]).argmax())
        else:
            usual = _written_width(grid, header) + (not names[0] and grid.columns[0][header].as_py() != "")
        extra = [flags(pc.not_equal(grid.cells(i, body), "")) for i in range(usual, len(grid.columns))]
        odd = body[np.any(extra, axis=0)] if extra else body[:0]
        advice = f"has more than {usual} cells. Put quotes around a cell with a comma in it"
    else:
        return
    if len(odd):
        written = grid.separator.join(_filled(grid.read(odd[:1])[odd[0]]))
        raise ValueError(f"{grid.place(odd[0])}, {quoted(written)}, {advice}.")


def _skipped(grid: Grid, rows: list[int], why: str) -> list[str]:
    shown = grid.read(np.array(rows[:5], np.intp))
    notes = [f"{grid.place(row)}, {quoted(' '.join(cells))}, was skipped {why}." for row, cells in shown.items()]
    return notes + [f"{len(rows) - 5:,} more rows were skipped {why}."] * (len(rows) > 5)
