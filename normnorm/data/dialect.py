"""What stands between the values of a text. Commas and spaces are hard: both occur inside numbers."""

import re
from dataclasses import dataclass
from itertools import dropwhile

from normnorm.data.errors import AmbiguousNumber, quoted
from normnorm.data.spelling import UNIT, Mark, counts_rows, is_number, is_ordinal, is_value, is_word, marks_of

WIDE_GAP = "  "
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*"')
_ADD_NAMES = "Put a name for each column on the first line, or semicolons between the values."


@dataclass(frozen=True)
class Dialect:
    separator: str = ""  # between the cells of a table; empty for a single column
    between: str = ""  # instead, for a loose list: the pattern between its values
    titles: int = 0  # the lines above a loose list
    note: str = ""


def dialect_of(head: list[str], decimal: Mark | None, typed: bool) -> Dialect:
    """Judge from the first lines of the text."""
    masked = _QUOTED.sub(lambda cell: '"0"' if is_number(cell[0][1:-1]) else '"Q"', "\n".join(head))
    lines = [line.strip(" ") for line in masked.split("\n")]
    data = [line for line in lines if _holds_values(line)]
    if not data:
        return Dialect(next((mark for mark in "\t;," if mark in lines[0]), ""))
    # A title may hold a number too, so the table is taken to start at the first line of the usual form.
    usual = [_form(line) for line in data[len(data) // 2 :]]
    data = list(dropwhile(lambda line: _form(line) not in usual and any(map(is_word, _words(line))), data))
    above = [line for line in lines[: lines.index(data[0])] if line.strip()]
    header = above[-1] if above else ""
    titles = head.index(next((line for line in head if _is_bare(line)), head[0]))
    bare = '"' not in "".join(head[titles:]) and _mostly([_is_bare(line) for line in data])

    separator = next((mark for mark in "\t;|" if _separates(mark, header, data)), "")
    commas_separate = not separator and _commas_separate(header, data, decimal, typed)
    if commas_separate:
        separator = ","
    elif not separator:
        separator = _spacing(header, data)

    if bare and len(above) <= titles and _is_loose(separator, header, data):
        return _loose_list(data, titles, commas_separate)
    if not separator and any(re.search(r"\d \d", line) for line in data):
        return Dialect(note="Spaces inside the numbers were read as thousands separators.")
    return Dialect(separator)


def _words(line: str) -> list[str]:
    return re.findall(r"[^ \t;|,]+", line)


def _form(line: str) -> list[int]:
    return [line.count(mark) for mark in "\t;|,"] + [any(map(is_word, _words(line)))]


def _holds_values(line: str) -> bool:
    values = list(filter(is_value, _words(line)))
    are_names = len(values) > 1 and all(map(is_ordinal, values))
    return bool(values) and not are_names and not line.startswith("# ")


def _is_bare(line: str) -> bool:
    """Whether the line is values, give or take a slip, with no label in front."""
    words = _words(line)
    slips = sum(map(is_word, words))
    return _holds_values(line) and not is_word(words[0]) and slips * 3 <= len(words)


def _mostly(facts: list[bool]) -> bool:
    return 2 * sum(facts) > len(facts)


def _separates(mark: str, header: str, data: list[str]) -> bool:
    inside = [mark in line.strip(mark) for line in data]
    present = [mark in line for line in data]
    return (_mostly(present) and (any(inside) or mark in header or mark == ";")) or (
        any(present) and mark in header.strip(mark)
    )


def _commas_separate(header: str, data: list[str], decimal: Mark | None, typed: bool) -> bool:
    pieces = [piece for line in data for piece in line.split(" ") if "," in piece]
    if not pieces:
        return False
    if re.search(r",\S", header) or re.match(r",0\b", data[0]):  # pandas names a column 0
        return True
    numbers = [is_value(piece) and piece.strip(",") == piece for piece in pieces]
    runs = [piece.count(",") > 1 and not is_number(piece) for piece in pieces]
    if not _mostly(numbers) or not any(map(is_number, pieces)) or _mostly(runs):
        return "," in header or _mostly(["," in line for line in data]) or all(map(_is_bare, data))
    if header and "," not in header:
        return len(data) == 1 and pieces[0].count(",") > 1 and not re.search(r",0|\.", pieces[0])
    if any(" " in line for line in data) and all(map(_is_bare, data)):
        return False
    return _commas_between_digits_separate(header, data, decimal, typed)


def _commas_between_digits_separate(header: str, data: list[str], decimal: Mark | None, typed: bool) -> bool:
    """Each line is like 171,5 or 1,234 or 1,234.5, and no header settles how many values that is."""
    text = "\n".join(data)
    example = next(line for line in data if "," in line)
    if re.search(r",0\d", text) and not header and all(line.count(",") != 1 or "." in line for line in data):
        return False
    if re.search(r"\.\d{3},", text) and all("," in marks_of(line) for line in data):
        return False
    firsts = [line.split(",")[0] for line in data]
    counted = counts_rows(firsts) and not re.search(r",0\d", text)
    if example.count(",") > 1 or "." in example:
        is_run = "." not in text and (len(data) == 1 or all(len(first) == 3 for first in firsts))
        if header or counted or is_run:
            return True
        if not all("." in marks_of(line) for line in data):
            return True
        if "." in example and (typed or not all("," in line for line in data)):
            return False
        raise ValueError(f"{quoted(example)} may be one number or several. {_ADD_NAMES}")
    thousands = not header and not counted and all("." in marks_of(line) for line in data)
    if decimal is None:
        other = example.replace(",", "" if thousands else " and ")
        raise AmbiguousNumber(
            f"{quoted(example)} is {example.replace(',', '.')} with a decimal comma, but {other} with a "
            "decimal point. Say which decimal mark these numbers use."
        )
    return decimal == "." and not thousands


def _spacing(header: str, data: list[str]) -> str:
    """The separator of text that has no other: spaces, wide gaps, or none at all."""
    spaced = [line for line in data if " " in line]
    if not spaced or all(re.fullmatch(rf"\S+ {UNIT}|{UNIT} \S+", line) for line in spaced):
        return ""
    if all(map(is_number, data)) and len(header.split()) != len(spaced[0].split()):
        return "" if _spaces_group_thousands(header, data, spaced) else " "
    if not _mostly([" " in line for line in data]) and not all(map(_is_bare, spaced)):
        return ""
    table = [header, *data] if WIDE_GAP in header else data
    by_gap = {len(re.split(" {2,}", line)) for line in table}
    by_space = {len(line.split()) for line in table}
    gaps_split_numbers = not re.search(r"\d [-\d]", "\n".join(data)) or by_gap == {len(header.split())}
    return WIDE_GAP if len(by_gap) == 1 and by_gap != {1} and by_gap != by_space and gaps_split_numbers else " "


def _spaces_group_thousands(header: str, data: list[str], spaced: list[str]) -> bool:
    """Each line is like 12 500: one number, or two?"""
    firsts = [line.split()[0] for line in spaced]
    if any(" 0" in line for line in spaced):
        return True
    if counts_rows(firsts) or all(len(first) == 3 for first in firsts):
        return False
    if header and all(re.search("[.,]", line) for line in spaced):
        return True
    if len(data) == 1 and (len(firsts[0]) > 1 or data[0].count(" ") > 1):
        return False
    raise ValueError(
        f"{quoted(spaced[0])} may be one number or several. "
        "Take the spaces out of the numbers, or put semicolons between the values."
    )


def _is_loose(separator: str, header: str, data: list[str]) -> bool:
    """Whether bare numbers run on from line to line, as on a board, instead of standing in columns."""
    if separator in ("", "|"):
        return False
    split = re.compile(" +" if separator.startswith(" ") else separator).split
    widths = {len(split(line)) for line in data}
    names = len(split(header))
    if names > 1 and not header.endswith(":") and (not separator.startswith(" ") or names == max(widths)):
        return False
    if len(data) == 1:
        return True
    if separator == "\t" or counts_rows([split(line)[0] for line in data]):
        return False
    cells = [cell.strip() for line in data for cell in split(line)]
    mixed = any(" " in cell and not is_number(cell) and all(map(is_number, cell.split())) for cell in cells)
    return len(widths) > 1 or mixed


def _loose_list(data: list[str], titles: int, commas_separate: bool) -> Dialect:
    pieces = [piece.rstrip(",") for line in data for piece in re.split("[ \t;]+", line)]
    glued = [piece for piece in pieces if "," in piece]
    # In "97,7, 98,1" only the commas before a space separate.
    if glued and (not commas_separate or (len(pieces) > len(data) and all(map(is_number, glued)))):
        return Dialect(between=r" *[\t;] *|,? +", titles=titles)
    doubtful = next(filter(is_number, glued), None)
    note = f"The commas in {quoted(doubtful)} were read as separating values." if doubtful else ""
    return Dialect(between=r" *[\t;,] *| +", titles=titles, note=note)
