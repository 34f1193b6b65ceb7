"""Terms and symbols that open their meaning. The meanings are in assets/glossary/."""

import tomllib
from functools import cache

from normnorm.paths import ASSETS
from normnorm.ui.markup import Content, Node, span


@cache
def meanings() -> dict[str, str]:
    files = sorted((ASSETS / "glossary").glob("*.toml"))
    return {name: meaning for file in files for name, meaning in tomllib.loads(file.read_text("utf-8")).items()}


def term(words: Content, entry: str | None = None) -> Node:
    """`entry` is its name in the glossary, where that is not the words themselves."""
    entry = entry or str(words).lower()
    if entry not in meanings():
        raise ValueError(f"The glossary has no {entry!r}. Add it to a file in assets/glossary/.")
    return span(words, cls="term", role="button", tabindex=0, data_meaning=meanings()[entry])


def explained(words: Content, name: Content | None = None) -> Content:
    """The words as a term if the glossary has their name, and otherwise as they are."""
    name = words if name is None else name
    return term(words, name.lower()) if isinstance(name, str) and name.lower() in meanings() else words
