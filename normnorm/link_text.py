"""Turns a link into values, for exports, figures and homework. A page reads its own, in host/reading/values.js."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from normnorm.core.limits import LEVEL, MEAN, SD, Domain
from normnorm.data.spelling import readings

TOGGLES = {"1": True, "true": True, "0": False, "false": False}
FRAMED_PAGE_KEY = "normnorm"  # In a course page's address; see host/page/frames.js.


@dataclass(frozen=True)
class Key:
    """One key of a link. `read(key, text)` gives its value or raises ValueError; without it, a link cannot set it."""

    default: object
    read: Callable[[str, str], Any] | None
    optional: bool = False  # An empty text leaves it unset.
    sets: Mapping[str, Mapping[str, object]] = field(default_factory=dict)  # The values of each example in a menu.


def resolve(keys: Mapping[str, Key], query: Mapping[str, str]) -> dict[str, Any]:
    """Each key's value: the link's, or else its example's, or else its default. Unknown keys are ignored."""
    values, linked = {name: key.default for name, key in keys.items()}, {}
    for name, key in keys.items():
        if key.read and name in query:
            linked[name] = None if key.optional and not query[name].strip() else key.read(name, query[name])
            values |= key.sets.get(query[name], {})
    return values | linked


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


def read_numbers(key: str, text: str, domains: Sequence[Domain]) -> list[float]:
    parts = text.split("_")
    require(len(parts) == len(domains), key, f"{len(domains)} numbers joined by _", text)
    return [read_number(key, part, domain) for part, domain in zip(parts, domains, strict=True)]


def read_toggle(key: str, text: str) -> bool:
    require(text.lower() in TOGGLES, key, "1 or 0", text)
    return TOGGLES[text.lower()]


def read_choice(key: str, text: str, options: Collection[str]) -> str:
    require(text in options, key, f"one of {', '.join(filter(None, options))}", text)
    return text


def read_words(key: str, text: str, longest: float = math.inf) -> str:
    require(len(text) <= longest, key, f"at most {longest} characters", text)
    return text


def read_groups(key: str, text: str) -> list[tuple[str, float, float]]:
    """As a page writes them. A page also reads other separators, which only a link made by hand has."""
    rows = [line.split("\t") for line in text.splitlines()]
    if any(len(row) != 3 for row in rows):
        raise ValueError(f"{key} must have a name, an estimate and an error on each line, with tabs between them.")
    return [
        (name, read_number(f"An estimate in {key}", estimate, MEAN), read_number(f"An error in {key}", error, SD))
        for name, estimate, error in rows
    ]


def require(holds: bool, key: str, allowed: str, text: str) -> None:
    if not holds:
        raise ValueError(f"{key} must be {allowed}; got {text[:40]!r}.")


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
