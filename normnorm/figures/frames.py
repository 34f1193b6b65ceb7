"""What a figure is in the browser: a page as one file, in a frame, and the script that looks after the frame.

The file holds no values, so that it is packed once for all the figures of its page. They are in the frame's name.
"""

from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path
from threading import Lock
from urllib.parse import urlencode

from cachetools import LRUCache, cached

from normnorm.build import bundle, site
from normnorm.build import document as documents
from normnorm.build.catalogue import Entry
from normnorm.build.prepared import with_answers
from normnorm.ui.formula import Json

# With no origin of its own, a figure cannot share the browser's storage with the other figures on its page.
FRAME = (
    '<iframe title="{title}" sandbox="allow-scripts allow-downloads allow-forms allow-modals allow-popups"'
    ' style="display: block; width: 100%; height: 420px; border: 0" srcdoc="{document}"></iframe>'
)
NEEDS_PYTHON = "These values need a new run in Python. Make the figure again with them, or use the full app."


@cache
def script(wrapper: str) -> str:
    """frame.js, followed by one of the files that use it."""
    return "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("frame.js", wrapper))


def _identity(entry: Entry, panel: Json, query: Mapping[str, str]) -> tuple[str, ...]:
    """A page that asks Python for something has the answers for these values in its file."""
    return entry.name, bundle.source().version, urlencode(query) if panel["requests"] else ""


@cached(LRUCache(16), key=_identity, lock=Lock())
def frame(entry: Entry, panel: Json, query: Mapping[str, str]) -> str:
    """The frame's HTML, with no name yet."""
    panels = {entry.name: documents.literal(with_answers(panel, [query]))}
    config = documents.config(
        entry.name, [entry], panels, site=True, single_file=True, figure={"needs_python": NEEDS_PYTHON}
    )
    opened = f"{{...{config}, opening: {{{documents.literal(entry.name)}: `embed=1&${{window.name}}`}}}}"
    file = documents.in_one_file(entry.title, bundle.source().whole_program(panel), opened, site.notices())
    return FRAME.format(title=escape(entry.title), document=escape(file))


def without_python(frame: str, query: str) -> str:
    named = frame.replace("<iframe", f'<iframe name="{escape(query)}"', 1)
    return f"<div>{named}<script>{{\n{script('alone.js')}}}</script></div>"
