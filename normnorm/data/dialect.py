"""What stands between the values of a text. Commas and spaces are hard: both occur inside numbers."""

import re
from dataclasses import dataclass
from itertools import dropwhile

from normnorm.data.errors import MARK_ANSWERS, AmbiguousNumber, quoted
from normnorm.data.spelling import COMMENT, UNIT, Mark, counts_rows, is_number, is_ordinal, is_value, is_word, mostly

WIDE_GAP = "  "
_JUDGED_LENGTH = 5_000
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*"')
_SPACED_THOUSANDS = r"[-−]?[1-9]\d? \d{3}([.,]\d+)?"
_SPACES_GROUP = "Spaces inside the numbers were read as thousands separators."
_REWRITE = "may be one number or several. Leave out thousands separators, and put semicolons between the values."


@dataclass(frozen=True)
class Dialect:
    separator: str = ""  # between the cells of a table; empty for a single column
    between: str = ""  # instead, for a loose list: the pattern between its values
    titles: int = 0  # the lines above a loose list
    note: str = ""


def dialect_of(head: list[str], decimal: Mark | None, typed: bool) -> Dialect:
    """Judge from the first lines of the text."""
    masked = _QUOTED.sub(lambda cell: '"0"' if is_number(cell[0][1:-1]) else '"Q"', "\n".join(head))
    lines = [line[:_JUDGED_LENGTH].strip(" ") for line in masked.split("\n")]
    data = [line for line in lines if _holds_values(line)]
    data = [line for line in data if not re.match(COMMENT, line)] or data
    if not data:
        return Dialect(next((mark for mark in "\t;," if mark in lines[0]), ""))
    # A title may hold a number too, so the table is taken to start at the first line of the usual form.
    usual = [_form(line) for line in data[len(data) // 2 :]]
    data = list(dropwhile(lambda line: _form(line) not in usual and any(map(is_word, _words(line))), data))
    start = lines.index(data[0])
    header = next((line for line in reversed(lines[:start]) if line.strip()), "")

    separator = next((mark for mark in "\t;|" if _separates(mark, header, data)), "")
    separator = separator or ("," if _commas_separate(header, data, decimal, typed) else _spacing(header, data))
    is_bare = '"' not in "".join(lines[start:]) and _is_bare(data[0]) and mostly(map(_is_bare, data))
    if is_bare and _is_loose(separator, header, data):
        return _loose_list(data, start, separator)
    return Dialect(separator, note=_SPACES_GROUP if not separator and re.search(r"\d \d", "\n".join(data)) else "")


def lines_up_with_tabs(lines: list[str]) -> bool:
    """Whether a run of tabs is one gap, and not empty cells: the fullest lines have their cells in different places."""
    rows = [line.split("\t") for line in lines]
    places = [tuple(k for k, cell in enumerate(row) if cell.strip() or k == 0) for row in rows]
    most = max(map(len, places))
    fullest = [row for row, filled in zip(rows, places, strict=True) if len(filled) == most]
    # A spreadsheet writes as many tabs on every line, even at its end. Only the last line may have lost some.
    width = max(map(len, fullest))
    shorter = {tuple(row) for row in fullest if len(row) < width}
    has_empty_end = any(len(row) == width and not row[-1] for row in fullest)
    is_padded = len(shorter) <= 1 if has_empty_end else not shorter and any(map(is_number, fullest[0]))
    return len({filled for filled in places if len(filled) == most}) > 1 and not is_padded


def _words(line: str) -> list[str]:
    return re.findall(r"[^ \t;|,]+", line)


def _form(line: str) -> list[int]:
    """What the rows of one table share: how many of each separator, and whether there are words."""
    return [line.count(mark) for mark in "\t;|,"] + [any(map(is_word, _words(line)))]


def _holds_values(line: str) -> bool:
    values = list(filter(is_value, _words(line)))
    return len(values) == 1 or not all(map(is_ordinal, values))


def _is_bare(line: str) -> bool:
    """Whether the line is values, give or take a slip, with no label in front."""
    words = _words(line)
    return not is_word(words[0]) and 3 * sum(map(is_word, words)) <= len(words)


def _separates(mark: str, header: str, data: list[str]) -> bool:
    present = [mark in line for line in data]
    is_inside = any(mark in line.strip(mark) for line in data) or mark in header or mark == ";"
    return (mostly(present) and is_inside) or (any(present) and mark in header.strip(mark))


def _commas_separate(header: str, data: list[str], decimal: Mark | None, typed: bool) -> bool:
    """Whether commas stand between cells, and not inside numbers."""
    pieces = [piece for line in data for piece in line.split(" ") if "," in piece]
    if not pieces or re.search(r",\S", header) or re.match(r",0\b", data[0]):  # pandas names a column 0
        return bool(pieces)
    all_bare, has_one_name = all(map(_is_bare, data)), bool(header) and "," not in header
    if not mostly(is_number(piece) and piece.strip(",") == piece for piece in pieces):  # Ann,171
        return "," in header or mostly("," in line for line in data) or all_bare
    if (has_one_name and len(data) > 1) or (" " in "".join(data) and all_bare):  # 97,7 98,1
        return False
    if any(piece.count(",") > 1 or "." in piece for piece in pieces):  # 171,168,180 or 1,234.5 or 1.234,5
        likely_one = "." in pieces[0] and (typed or len(pieces) < len(data))
        return not re.search(r"\.\d{3},", " ".join(pieces)) and ("," in header or _parts_numbers(",", data, likely_one))
    if has_one_name:
        return False
    # What is left is like 171,5 or 1,234, which only the user can settle.
    is_counted = counts_rows([piece.split(",")[0] for piece in pieces]) and ",0" not in " ".join(pieces)
    like_thousands = all(re.fullmatch(r"\D?[1-9]\d{0,2},\d{3}", line) for line in data if "," in line)
    thousands = like_thousands and not header and not is_counted
    if decimal is None:
        readings = f"{pieces[0].replace(',', '.')}, or {pieces[0].replace(',', '' if thousands else ' and ')}"
        raise AmbiguousNumber(f"{quoted(pieces[0])} may be {readings}.", MARK_ANSWERS)
    return decimal == "." and not thousands


def _spacing(header: str, data: list[str]) -> str:
    """The separator of text that has no other: spaces, wide gaps, or none at all."""
    spaced = [line for line in data if " " in line]
    if all(re.fullmatch(rf"\S+ {UNIT}|{UNIT} \S+", line) for line in spaced):  # 171 cm
        return ""
    if all(map(is_number, data)) and len(header.split()) != len(spaced[0].split()):  # 12 500
        return " " * _parts_numbers(" ", data, bool(header) and all(re.search("[.,]", line) for line in spaced))
    if 2 * len(spaced) <= len(data) and not all(map(_is_bare, spaced)):
        return ""
    table = [header, *data] if WIDE_GAP in header else data
    by_gap, by_space = ({len(re.split(gap, line)) for line in table} for gap in (" {2,}", " +"))
    gaps_split_numbers = not re.search(r"\d [-\d]", "\n".join(data)) or by_gap == {len(header.split())}
    return WIDE_GAP if len(by_gap) == 1 and by_gap not in ({1}, by_space) and gaps_split_numbers else " "


def _parts_numbers(mark: str, data: list[str], likely_one: bool) -> bool:
    """Each line is like 12 500 or 1,234,567: several numbers, or one with its thousands marked?"""
    marked = [line for line in data if mark in line]
    firsts = [line.split(mark)[0] for line in marked]
    if any(f"{mark}0" in line for line in marked):  # No number starts like 000.
        return False
    is_run = all(len(first) == 3 for first in firsts) or (len(data) == 1 and data[0].count(mark) > 1)
    if counts_rows(firsts) or not all(map(is_number, marked)) or (is_run and not (mark == "," and "." in marked[0])):
        return True
    if likely_one:
        return False
    raise ValueError(f"{quoted(marked[0])} {_REWRITE}")


def _is_loose(separator: str, header: str, data: list[str]) -> bool:
    """Whether bare numbers run on from line to line, as on a board, instead of standing in columns."""
    if separator in ("", "|"):
        return False
    names, *rows = (re.split(" +" if separator[0] == " " else separator, line) for line in [header, *data])
    if len(names) > 1 and not header.endswith(":") and (separator[0] != " " or len(names) == max(map(len, rows))):
        return False
    if len(rows) == 1 or separator == "\t" or counts_rows([row[0] for row in rows]):
        return len(rows) == 1
    mixed = any(
        not is_number(cell.strip()) and re.fullmatch(r"[\d.]+( +[\d.]+)+", cell.strip()) for row in rows for cell in row
    )
    return len(set(map(len, rows))) > 1 or mixed


def _loose_list(data: list[str], titles: int, separator: str) -> Dialect:
    """Spaces and commas part the values too, unless they stand inside the numbers."""
    cells = [cell for line in data for cell in re.split(r" *[\t;] *|, +", line.rstrip(",;"))]
    spaced = [cell for cell in cells if " " in cell]
    if spaced and all(re.fullmatch(f"({_SPACED_THOUSANDS} ?)+", cell) for cell in spaced):
        if len(cells) == len(data) or not all(map(is_number, spaced)):
            raise ValueError(f"{quoted(spaced[0])} {_REWRITE}")
        return Dialect(between=r" *[\t;] *|, +", titles=titles, note=_SPACES_GROUP)
    pieces = " ".join(cells).split()
    glued = [piece for piece in pieces if "," in piece]
    if glued and (separator != "," or (len(pieces) > len(data) and all(map(is_number, glued)))):
        return Dialect(between=r" *[\t;] *|,? +", titles=titles)
    doubtful = next(filter(is_number, [*glued, *spaced]), None)
    note = f"{quoted(doubtful)} was read as several values." if doubtful else ""
    return Dialect(between=r" *[\t;,] *| +", titles=titles, note=note)
