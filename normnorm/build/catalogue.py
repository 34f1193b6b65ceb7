"""Which pages there are. Each file is read without running it, since it may be broken.

A file that uses `normnorm.ui` is a live page. Any other is an ordinary Streamlit script.
"""

import ast
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from normnorm.paths import APP

HOME = "explore"
USES_THE_TOOLKIT = re.compile(rb"^(@ui\.page|(from|import) normnorm\.ui\b|from normnorm import .*\bui\b)", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    """A live page."""

    file: Path
    title: str
    order: float = 100
    menu: str | None = "More"
    model: str = ""

    @property
    def name(self) -> str:
        return self.file.stem

    @property
    def path(self) -> str:
        return "" if self.name == HOME else self.name


@dataclass(frozen=True)
class Script:
    """A Streamlit page."""

    file: Path
    path: str
    menu = "More"

    @property
    def title(self) -> str:
        return self.path[0].upper() + self.path[1:].replace("_", " ")


def entries(folder: Path = APP / "pages") -> list[Entry]:
    """The live pages, in the order of the navigation."""
    return sorted(filter(None, _read(folder).values()), key=lambda entry: (entry.order, entry.name))


def scripts(folder: Path = APP / "pages") -> list[Script]:
    """The Streamlit pages. As in Streamlit, a number or an emoji at the start of a name is left out of the address."""
    found = _read(folder)
    paths = {file: file.stem if entry else _without_prefix(file.stem) for file, entry in found.items()}
    uses = Counter(paths.values())
    files = sorted((file for file, entry in found.items() if not entry), key=_by_number)
    return [Script(file, paths[file] if uses[paths[file]] == 1 else file.stem) for file in files]


def _without_prefix(name: str) -> str:
    return re.sub(r"^\d*[\W_]*", "", name).replace(" ", "_") or name


def _by_number(file: Path) -> tuple[float, str]:
    number = re.match(r"\d+", file.stem)
    return float(number[0] if number else "inf"), file.stem.lower()


def _read(folder: Path) -> dict[Path, Entry | None]:
    return {file: _entry(file, file.stat().st_mtime_ns) for file in folder.glob("[!_.]*.py")}


@lru_cache(maxsize=256)
def _entry(file: Path, _edited: int) -> Entry | None:
    """None for a Streamlit script."""
    text = file.read_bytes()
    is_live, untitled = USES_THE_TOOLKIT.search(text), Entry(file, file.stem.replace("_", " ").capitalize())
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):  # Either kind of page will show the error.
        return untitled if is_live or b"streamlit" not in text else None
    with suppress(ValueError, TypeError):
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "ui.page":
                options = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
                entry = Entry(file, *map(ast.literal_eval, call.args), **options)
                if isinstance(entry.order, int | float):
                    return entry
    return untitled if is_live else None
