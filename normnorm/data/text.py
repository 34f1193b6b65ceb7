"""Text to a grid of cells."""

import csv
import io
import re
import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from bs4.dammit import UnicodeDammit

from normnorm.data.dialect import WIDE_GAP, Dialect, dialect_of
from normnorm.data.errors import quoted
from normnorm.data.grid import Grid
from normnorm.data.limits import MAX_ROWS, check_extent
from normnorm.data.spelling import Mark

_HEAD_CHARACTERS = 30_000
_JUDGED_LINES = 60
# A list with a label in front, or as R and Python write it: "Heights: 171, 168", "x <- c(1, 2)", "[1, 2]".
_LABEL = re.compile(r"[^\W\d][^\n\t,;:=]{0,60}(?::|=|<-) *(?=c?[(\[]|[-−.\d]+(?:[,;]? |[,;])[-−.\d])")
_BRACKETED = re.compile(r"(?:c\(|\[)([^()\[\]]*)[)\]]\s*")
_FULL_WIDTH = "０１２３４５６７８９．＋－"  # as an East Asian keyboard types them
_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"\xd0\xcf\x11\xe0": "an old .xls workbook or one with a password",
    b"\x1f\x8b": "a compressed file",
    b"{\\rtf": "a rich text document",
}


def decode(data: bytes) -> str:
    if not data:
        return ""  # which UnicodeDammit would log as a failure
    kind = next((kind for start, kind in _OTHER_KINDS.items() if data.startswith(start)), None)
    if kind is None:
        text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
        if "\0" not in text and not re.search("[\x01-\x08\x0e-\x19]", text[:_HEAD_CHARACTERS]):
            return text
    raise ValueError(f"This is {kind or 'not a text file'}. Save the numbers as CSV, text or xlsx.")


def text_grid(text: str, decimal: Mark | None, typed: bool) -> Grid:
    text = text.removeprefix("\ufeff")
    if "\0" in text:
        raise ValueError("This is not plain text.")
    if "\r" in text and "\n" not in text:
        text = text.replace("\r", "\n")
    for wide in _FULL_WIDTH:
        text = text.replace(wide, unicodedata.normalize("NFKC", wide))
    declared = re.match(r'"?sep=([,;|\t])"?(?=\r?\n)', text)
    if declared:
        text = text[declared.end() :]
    text = _unwrapped(text)
    if not text or text.isspace():
        raise ValueError("There is nothing to read: this is empty.")

    head = re.split("\r\n?|\n", text[:_HEAD_CHARACTERS])
    judged = head[: next((i for i, line in enumerate(head) if line.strip()), 0) + _JUDGED_LINES]
    dialect = Dialect(declared[1]) if declared else dialect_of(judged, decimal, typed)
    return _list_grid(text, head, dialect) if dialect.between else _table_grid(text, head, dialect)


def _unwrapped(text: str) -> str:
    label = _LABEL.match(text)
    if label and not re.search(r"\n\W*[^\W\d]", text[:_HEAD_CHARACTERS]):
        text = text[label.end() :]
    bracketed = len(text) < _HEAD_CHARACTERS and _BRACKETED.fullmatch(text)
    return bracketed[1] if bracketed else text


def _list_grid(text: str, head: list[str], dialect: Dialect) -> Grid:
    check_extent(text.count("\n"), 1)
    lines = pc.split_pattern(pa.array([text]), "\n").flatten()[dialect.titles :]
    lines = pc.utf8_rtrim(pc.utf8_trim_whitespace(lines), ",;")
    filled = pc.not_equal(lines, "")
    values = pc.split_pattern_regex(lines.filter(filled), dialect.between, max_splits=MAX_ROWS)
    check_extent(len(values.flatten()), 1)
    line_of_value = pc.indices_nonzero(filled).take(pc.list_parent_indices(values)).to_numpy()

    titles = {number: line for number, line in enumerate(head[: dialect.titles], 1) if line.strip()}
    cells = pa.concat_arrays([pa.array(titles.values(), pa.string()), values.flatten()])
    numbers = np.concatenate([list(titles), line_of_value + dialect.titles + 1]).astype(np.int32)
    return Grid([cells], lines=numbers, notes=[dialect.note] if dialect.note else [])


def _table_grid(text: str, head: list[str], dialect: Dialect) -> Grid:
    separator = dialect.separator
    if separator == WIDE_GAP:
        text = re.sub(" {2,}", "\t", re.sub("(?m)^ +", "", text))
        head = [re.sub(" {2,}", "\t", line.lstrip(" ")) for line in head]
    elif separator == " ":
        head = [line.replace("\t", " ").strip() for line in head]
    delimiter = {"": "\x1f", WIDE_GAP: "\t"}.get(separator, separator)
    width = max(map(len, csv.reader(head, delimiter=delimiter, skipinitialspace=True)))
    if len(head) == 1 and len(text) > _HEAD_CHARACTERS:
        raise ValueError(f"The first line is longer than the limit of {_HEAD_CHARACTERS:,} characters.")
    # In pieces, since one accent in a header would take the whole text off Python's fast path for ASCII.
    data = b"".join(text[start : start + 2**16].encode(errors="replace") for start in range(0, len(text), 2**16))
    check_extent(_line_count(data), width)
    try:
        frame = pd.read_csv(
            io.BytesIO(data),
            sep=r"\s+" if separator == " " else delimiter,
            header=None,
            names=range(max(width, 1)),
            dtype=pd.ArrowDtype(pa.string()),
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=b'"' in data,  # slow, and needed only to see a quote after a space
        )
    except pd.errors.ParserError as error:
        raise ValueError(_explained(str(error), text)) from None
    columns = [column.combine_chunks() for column in pa.table(frame).columns]
    return Grid(columns, separator, head=head, notes=[dialect.note] if dialect.note else [])


def _line_count(data: bytes) -> int:
    codes = np.frombuffer(data, np.uint8)
    return 1 + max(int(np.count_nonzero(codes == end)) for end in b"\r\n")


def _explained(parser_error: str, text: str) -> str:
    if found := re.search(r"in line (\d+)", parser_error):
        line = int(found[1])
        written = "".join(text.split("\n", line)[line - 1 : line])
        return f"Line {line} has more cells than the lines above it: {quoted(written)}."
    if found := re.search(r"starting at row (\d+)", parser_error):
        return f"Line {int(found[1]) + 1} opens a quotation mark that is never closed."
    return "This text could not be split into rows and columns."
