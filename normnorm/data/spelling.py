"""How people spell a number or a gap. The patterns suit both `re` and Arrow's RE2."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

Mark = Literal[".", ","]
_OTHER_MARK: dict[Mark, Mark] = {".": ",", ",": "."}

_GAPS = ("na", "n/a", "n.a.", "#n/a", "<na>", "nan", "NaN", "null", "#null!", "none", "missing", "--", *".-–—?", "")
MISSING = frozenset(case(gap) for gap in _GAPS for case in (str, str.upper, str.title))

MINUS = "[−–]"
GROUPING = "[ \u00a0\u202f\u2009'’]"
CURRENCY = "[$€£¥]"
UNIT = f"(?:%|°[CF]?|{CURRENCY}|[mck]?m|in|ft|[mk]?g|lbs?|m?s|secs?|min|h|m[lL]|bpm)"
COMMENT = r"#(?:[^0-9A-Z]|[A-Z][a-z]|$)"  # but not a rank like #1, or an error like #DIV/0!


def number_pattern(mark: Mark) -> str:
    """A number with this decimal mark; the other mark may group its thousands."""
    other = _OTHER_MARK[mark]
    grouped = f"[1-9][0-9]{{0,2}}(?:(?:[{other}][0-9]{{3}})+|(?:{GROUPING}[0-9]{{3}})+)"
    digits = f"(?:(?:{grouped}|[0-9]+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+)"
    return f"(?:[+-]|{MINUS})?{digits}(?:[eE](?:[+-]|{MINUS})?[0-9]+)?"


_NUMBER = {mark: re.compile(f"{CURRENCY}? ?{number_pattern(mark)}\\s?{UNIT}?") for mark in get_args(Mark)}
_NEAR_MISS = re.compile(
    r"\W*(?:[OolI][.,]?)?\d[\W\dOolI]*(?:[^\W\d]{1,2}[\W\d]*)?"
    r"|\W?[Ii]nf(?:inity)?|∞|#[A-Z/0]+[!?]|(?i:about|approx|ca|circa)\W+\d.*"
)


def narrowed(text: str) -> str:
    """With plain digits for those of an East Asian keyboard."""
    for wide, plain in () if text.isascii() else zip("０１２３４５６７８９．＋－", "0123456789.+-", strict=True):
        text = text.replace(wide, plain)
    return text


def marks_of(cell: str) -> set[Mark]:
    """The decimal marks under which the cell is a number."""
    return {mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell)}


def readings(text: str) -> dict[Mark, float]:
    """The value of a number with no unit, under each decimal mark that it can have."""
    return {
        mark: float(re.sub(MINUS, "-", re.sub(f"[{other}]|{GROUPING}", "", text)).replace(",", "."))
        for mark, other in _OTHER_MARK.items()
        if re.fullmatch(number_pattern(mark), text)
    }


def evident_mark(cells: Iterable[str]) -> Mark | None:
    """The decimal mark of most of the cells that can be read one way only."""
    marks = [marks.pop() for marks in map(marks_of, cells) if len(marks) == 1]
    return "," if mostly(mark == "," for mark in marks) else "." if marks else None


def is_number(cell: str) -> bool:
    return bool(_NUMBER["."].fullmatch(cell) or _NUMBER[","].fullmatch(cell))


def is_value(cell: str) -> bool:
    """A number, or a failed attempt at one such as 18O.0, which must not pass for a column's name."""
    return is_number(cell) or (len(cell) < 40 and bool(_NEAR_MISS.fullmatch(cell)))


def is_ordinal(cell: str) -> bool:
    """Like 7A or 2nd: a slip where it stands alone, but a name beside others of its kind."""
    return bool(re.fullmatch(r"\d{1,2}[a-zA-Z]{1,2}", cell)) and not is_number(cell)


def is_word(cell: str) -> bool:
    return cell not in MISSING and not is_value(cell)


def looks_numeric(cells: Sequence[str]) -> bool:
    return any(map(is_number, cells)) and sum(map(is_value, cells)) >= sum(map(is_word, cells))


def counts_rows(cells: Sequence[str]) -> bool:
    """Whether the cells run 0, 1, 2… or 1, 2, 3…, perhaps as "1.", "1)" or "001"."""
    counts = [cell.rstrip(".)").lstrip("0") or "0" for cell in cells]
    return len(cells) > 1 and any(counts == [str(first + i) for i in range(len(cells))] for first in (0, 1))


def mostly(facts: Iterable[object]) -> bool:
    return sum(1 if fact else -1 for fact in facts) > 0
