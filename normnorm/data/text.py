"""Text to a grid of cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from bs4.dammit import UnicodeDammit

from normnorm.data.dialect import WIDE_GAP, Dialect, dialect_of, lines_up_with_tabs
from normnorm.data.grid import Grid
from normnorm.data.limits import MAX_COLUMNS, MAX_ROWS, check_extent
from normnorm.data.spelling import UNIT, Mark, narrowed

_JUDGED_LINES = 60
_BATCH = 500  # rows
_TYPED_LENGTH = 100_000  # Longer text was written by a program.
# A list with a label in front, or as R and Python write it: "Heights: 171, 168", "x <- c(1, 2)", "[1, 2]".
_LABEL = re.compile(r"[^\W\d][^\n\t,;:=]{0,60}(?::|=|<-) *(?=c?[(\[]|[-−.\d]+(?:[,;]? |[,;])[-−.\d])")
_BRACKETED = re.compile(r"(?:c\(|\[)([^()\[\]]*)[)\]]\s*")
_NOT_UTF8 = "The text is not UTF-8. If names look wrong, save it again as “CSV UTF-8”. The numbers are not affected."


def decoded_grid(data: bytes, decimal: Mark | None) -> Grid:
    decoded = UnicodeDammit(data or b" ", user_encodings=["utf-8", "windows-1252", "latin-1"])
    grid = text_grid(decoded.unicode_markup or "", decimal, typed=False)
    if not str(decoded.original_encoding).startswith("utf"):
        grid.notes.append(_NOT_UTF8)
    return grid


def text_grid(text: str, decimal: Mark | None, typed: bool) -> Grid:
    if "\0" in text or re.search("[\x01-\x08\x0e-\x19\ud800-\udfff]", text[:_TYPED_LENGTH]):
        raise ValueError("This is not a text file. Save the numbers as CSV, text or xlsx.")
    declared = re.match(r'\ufeff?"?sep=([,;|\t])"?(?=[\r\n])', text)
    text = _tidied(text[declared.end() :] if declared else text)
    if not text:
        raise ValueError("There is nothing to read: this is empty.")
    lines = pc.split_pattern(pa.array([text]), "\n", max_splits=2 * MAX_ROWS).flatten()
    check_extent(len(lines), 1)
    blank = text.count("\n", 0, len(text) - len(text.lstrip()))
    head = lines[: blank + _JUDGED_LINES].to_pylist()
    dialect = Dialect(declared[1]) if declared else dialect_of(head, decimal, typed)
    if dialect.separator == "\t" and "\t\t" in text and lines_up_with_tabs(head + _one_of_each_width(lines)):
        dialect = Dialect(WIDE_GAP, note="Each run of tabs was read as one gap between columns.")
    grid = _list_grid(lines, dialect) if dialect.between else _table_grid(text, lines, dialect.separator)
    grid.first_lines, grid.notes = head, [dialect.note] if dialect.note else []
    return grid


def _one_of_each_width(lines: pa.Array) -> list[str]:
    """The first line with each number of tabs, since the one long name may come far down."""
    _, firsts = np.unique(pc.count_substring(lines, "\t"), return_index=True)
    return list(lines.take(firsts[:_JUDGED_LINES]).to_pylist())


def _tidied(text: str) -> str:
    text = narrowed(text.removeprefix("\ufeff").rstrip())
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > _TYPED_LENGTH:
        return text
    if unit := re.search(rf"\d( {UNIT})[,;]? +[-−.,\d]+\1(?!\w)", text):  # 312 ms 298 ms
        text = re.sub(rf"(?<=\d){re.escape(unit[1])}(?!\w)", unit[1].strip(), text)
    if (label := _LABEL.match(text)) and not re.search(r"\n\W*[^\W\d]", text):
        text = text[label.end() :]
    return bracketed[1] if (bracketed := _BRACKETED.fullmatch(text)) else text


def _list_grid(lines: pa.Array, dialect: Dialect) -> Grid:
    """One row for each title, then one for each value."""
    lines = pc.utf8_rtrim(pc.utf8_trim_whitespace(lines), ",;")
    titles = pc.split_pattern(lines[: dialect.titles], "\n")
    pieces = pc.split_pattern_regex(lines[dialect.titles :], dialect.between, max_splits=MAX_ROWS + 1)
    split = pa.concat_arrays([titles, pieces])
    line_of_cell = np.asarray(pc.list_parent_indices(split))
    written = np.asarray(pc.not_equal(lines, ""))[line_of_cell]
    return Grid(pc.split_pattern(split.flatten().filter(written), "\n"), line_of_cell[written] + 1)


def _table_grid(text: str, lines: pa.Array, separator: str) -> Grid:
    delimiter = {"": "\0", WIDE_GAP: "\t"}.get(separator, separator)
    if separator.isspace() and separator != "\t":
        lines = pc.replace_substring_regex(pc.utf8_trim_whitespace(lines), "[ \t]{2,}|\t", delimiter)
    if '"' not in text:
        return Grid(pc.split_pattern(lines, delimiter, max_splits=MAX_COLUMNS), np.arange(len(lines)) + 1, separator)

    starts: list[int] = []
    return Grid(packed(_quoted_rows(lines, delimiter, starts)), np.array(starts), separator)


def _quoted_rows(lines: pa.Array, delimiter: str, starts: list[int]) -> Iterator[list[str]]:
    """A quoted cell may run over several lines, so `starts` collects the line that each row starts on."""
    ended = (f"{line}\n" for at in range(0, len(lines), _BATCH) for line in lines[at : at + _BATCH].to_pylist())
    # The empty line at the end is a row of its own, unless an open quotation mark swallows it.
    reader = csv.reader(chain(ended, ["\n"]), delimiter=delimiter, skipinitialspace=True)
    start = 1
    with suppress(csv.Error):
        for row in reader:
            if start > len(lines):
                return
            if reader.line_num <= len(lines):
                starts.append(start)
                start = reader.line_num + 1
                yield row
    raise ValueError(f"Line {start} opens a quotation mark that is not closed within 131,072 characters.")


def packed(rows: Iterator[list[str]]) -> pa.Array:
    """The rows as one array, made in batches because Python's own lists take ten times the memory."""
    batches = iter(lambda: list(islice(rows, _BATCH)), [])
    return pa.concat_arrays([pa.array(batch, pa.list_(pa.string())) for batch in batches])
