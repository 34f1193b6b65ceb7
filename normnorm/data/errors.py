"""How the reader says what is wrong, and how it asks."""

import re
import unicodedata
from collections.abc import Collection, Mapping


class Doubt(ValueError):
    """A question for the user. Each of `answers` is in words, with the argument and value that say so."""

    def __init__(self, question: str, answers: Mapping[str, tuple[str, object]]) -> None:
        super().__init__(question, answers)
        self.question, self.answers = question, answers

    def __str__(self) -> str:
        ways = (f"{name}={value!r} to {words}" for words, (name, value) in self.answers.items())
        return f"{self.question} Pass {', or '.join(ways)}."


MARK_ANSWERS = {"read a decimal point": ("decimal", "."), "read a decimal comma": ("decimal", ",")}


class AmbiguousNumber(Doubt):
    """The numbers depend on the decimal mark."""


class NothingToRead(ValueError):
    """There are no data here, though another sheet may have some."""


def shortened(text: str, most: int = 40) -> str:
    """Without its middle, since long names tend to differ at one end."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-((most - 1) // 2) :]}"


def rounded(cell: str) -> str:
    """For display, a computed cell such as 69.58749999999999 is 69.5875."""
    number = re.fullmatch(r"-?(\d{1,15})[.,]\d{9,30}", cell)
    if not number:
        return cell
    text = f"{float(cell.replace(',', '.')):.{len(number[1]) + 5}g}"
    return text.replace(".", ",") if "," in cell else text


def quoted(text: str) -> str:
    """A cell or a name, short enough for a message."""
    return f"“{shortened(' '.join(shortened(text, 400).split()))}”"


def listed(names: Collection[str], most: int = 20) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, list(names)[:most])) + rest


def find(name: str, names: Collection[str], what: str) -> str:
    """The one meant by this name, whatever its letter case and stray spaces."""

    def words(text: str) -> list[str]:
        return unicodedata.normalize("NFKC", text).casefold().split()

    matches = [name] if name in names else [other for other in names if words(other) == words(name)]
    if len(matches) != 1:
        raise ValueError(f"There is no {what} {quoted(name)}. Choose from {listed(names)}.")
    return matches[0]
