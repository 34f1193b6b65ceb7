"""Lesson files, as an export passes them through. Their one parser is in the browser: host/lesson-format.js."""

import re
from pathlib import Path, PurePosixPath
from urllib.parse import urlencode, urlsplit

from normnorm.link_text import read_query
from normnorm.paths import ASSETS

MOST_CHARACTERS = 200_000
COURSE = ("start", "known_sd", "unknown_sd", "groups")
PICTURE_LINE = re.compile(r"^[^\S\n]*picture( after)?[^\S\n]*:(.*)$", re.IGNORECASE | re.MULTILINE)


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
    """The page and query of each picture, so that an export can prepare what they would ask of a server."""
    found: list[tuple[str, str]] = []
    for after, link in PICTURE_LINE.findall(text):
        if not after:
            address = urlsplit(link.strip())
            page = PurePosixPath(address.path).stem
            found.append(("explore" if page in ("", "index") else page, address.query))
        elif found:
            page, query = found[-1]
            changes = re.sub(r"^[^=?]*\?", "", link.strip())
            found.append((page, urlencode(read_query(f"{query}&{changes}"))))
    return found
