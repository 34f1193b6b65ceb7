"""How the reader says what is wrong."""

from collections.abc import Sequence


class AmbiguousNumber(ValueError):
    """The numbers depend on the decimal mark: read again with `decimal="."` or `decimal=","`."""


class NothingToRead(ValueError):
    """There are no data here, though another sheet may have some."""


def quoted(text: str) -> str:
    """A cell or a name, short enough for a message."""
    text = " ".join(text[:200].split())
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def listed(names: Sequence[str], most: int = 20) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + rest
