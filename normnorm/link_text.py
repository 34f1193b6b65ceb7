"""The text of a link, for the commands that take one. A page reads its own link, in host/reading/values.js."""

import math
import re
import unicodedata
from urllib.parse import parse_qsl, urlsplit

from normnorm.core.limits import LEVEL, Domain
from normnorm.data.spelling import readings

TOGGLES = {"1": True, "true": True, "0": False, "false": False}
FRAMED_PAGE_KEY = "normnorm"  # In a course page's address; see host/page/frames.js.


def path_and_query(link: str) -> tuple[str, dict[str, str]]:
    """For a course page's link, they are those of the page in its frame."""
    address = urlsplit(link.strip())
    query = read_query(address.query)
    framed = [text for key, text in query.items() if key.startswith(f"{FRAMED_PAGE_KEY}.")]
    if len(framed) > 1:
        raise ValueError("--link holds the states of several frames. Copy the link of one page, outside its frame.")
    return path_and_query(framed[0]) if framed else (query.pop(FRAMED_PAGE_KEY, address.path), query)


def read_query(text: str) -> dict[str, str]:
    return dict(parse_qsl(text, keep_blank_values=True))


def read_number(key: str, text: str, domain: Domain) -> float:
    """As a page reads it, in host/reading/numbers.js. tests/data/number_cases.json holds the two alike."""
    written = re.sub(r"(?i)(?<=\de) (?=\d)", "+", text)  # In a query, an unescaped 1e+5 has a space for its plus sign.
    is_percent = domain == LEVEL and written.rstrip().endswith("%")
    above, slash, below = (written.rstrip()[:-1] if is_percent else written).partition("/")
    divisor = _number(key, below, is_count=False) if slash else 1
    value = _number(key, above, domain.whole) / (divisor or math.nan)
    if is_percent:
        value = float(f"{value / 100:.15g}")
    number = domain.check(key, text if math.isnan(value) else int(value) if domain.whole and value % 1 == 0 else value)
    return int(number) if domain.whole else number


def _number(key: str, text: str, is_count: bool) -> float:
    """NaN for what is no number."""
    if any(unicodedata.category(letter) == "No" for letter in text):  # Normalised, 10² would read 102.
        return math.nan
    plain = unicodedata.normalize("NFKC", text).strip()
    values = readings(plain)
    if len(set(values.values())) > 1 and (plain.endswith(".000") if is_count else "," in plain):
        decimal, whole = sorted(values.values(), key=abs)
        raise ValueError(f"{key} must be written as {whole:g} or as {decimal:g}, since {text!r} could mean either.")
    return values.get(".", values.get(",", math.nan))
