"""Lesson files, as an export passes them through. Their one parser is in the browser: host/lesson/format.js."""

import re
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from normnorm.link_text import read_query
from normnorm.paths import ASSETS

MOST_CHARACTERS = 200_000
COURSE = ("start", "known_sd", "why_normal", "other_priors", "unknown_sd", "groups")
STEP_LINE = re.compile(r"^[^\S\n]*##(?!\S)", re.MULTILINE)
PICTURE_LINE = re.compile(r"^[^\S\n]*(picture(?: after)?)[^\S\n]*:(.*)$", re.IGNORECASE | re.MULTILINE)


def read(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig") as opened:
            text = opened.read(MOST_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise ValueError(f"{file} is not UTF-8 text. Save it as plain text, in UTF-8.") from None
    except OSError as error:
        raise ValueError(f"{file} cannot be read: {error.strerror}.") from None
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"{file} is too long: the limit for a lesson is {MOST_CHARACTERS:,} characters.")
    if not re.match(r"\s*normnorm\s+lesson\s", text, re.IGNORECASE):
        raise ValueError(f"{file} is not a lesson: its first line must be “normnorm lesson 1”.")
    return text


def bundled() -> dict[str, str]:
    """In course order, and then any that a teacher has added."""
    texts = {file.stem: read(file) for file in sorted((ASSETS / "lessons").glob("*.md"))}
    return {name: texts[name] for name in COURSE if name in texts} | texts


def pictures(text: str) -> list[tuple[str, str]]:
    """The page and query of each picture, so that an export can prepare what they would ask of a server.

    An export has no JavaScript engine with which to run the parser, so a test holds this to the same reading.
    """
    found = []
    for step in STEP_LINE.split(text)[1:]:
        lines = {label.lower(): link.strip() for label, link in PICTURE_LINE.findall(step)}
        if not lines.get("picture"):
            continue
        address = urlsplit(lines["picture"])
        page = address.path.rpartition("/")[2].removesuffix(".html")
        queries = [address.query]
        if changes := re.sub(r"^[^=?]*\?", "", lines.get("picture after", "")):
            queries.append(urlencode(read_query(f"{address.query}&{changes}")))
        found += [("explore" if page in ("", "index") else page, query) for query in queries]
    return found
