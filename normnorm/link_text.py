"""The text of a link, for the commands that take one. A page reads its own link, in host/values.js."""

from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from normnorm.core.limits import Domain

TOGGLES = {"1": True, "true": True, "0": False, "false": False}
FRAMED_PAGE_KEY = "normnorm"  # In a course page's address; see host/frames.js.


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
    value: float | str = text
    with suppress(ValueError):  # What is no number is left for the domain to refuse.
        value = float(text.replace("e ", "e+"))  # In a query, an unescaped 1e+5 has a space for its plus sign.
    number = domain.check(key, value)
    return int(number) if domain.whole else number
