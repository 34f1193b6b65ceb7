"""Checks a copied link against a compiled page. Where the page would show a message and go on, this refuses.

Rules across keys are formulas, which run only in a browser. The exported page applies them as it opens.
"""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from urllib.parse import urlsplit

from normnorm import link_text
from normnorm.build.catalogue import HOME, Entry
from normnorm.core.limits import Domain
from normnorm.ui.formula import Json

PARTS_OF_EVERY_PAGE = "chart", "table", "words", "formulas"


def page_and_query(link: str, pages: Mapping[str, Entry], scripts: Collection[str] = ()) -> tuple[str, dict[str, str]]:
    path, query = link_text.path_and_query(link)
    if not (query or urlsplit(link).scheme):
        raise ValueError(f"--link needs a link with a scenario in it, as Copy link gives; got {link!r}.")
    *_, folder, last = f"/{path}".split("/")
    name = last.removesuffix(".html") or (folder if folder in (*pages, *scripts) else "")
    if name in scripts:
        raise ValueError(f"--link is to {name!r}, a Streamlit page, which needs a server and cannot be exported.")
    if name not in ("", "index", *pages):
        raise ValueError(f"--link is to a page {name!r}, and there is none. The pages are {', '.join(pages)}.")
    return name if name in pages else HOME, query


def state(controls: Json, query: Mapping[str, str]) -> Json:
    """The value that each of a page's controls has on opening the link."""
    keys = {
        key: link_text.Key(control["default"], _reader(control), control["optional"], control.get("sets") or {})
        for key, control in controls.items()
    }
    return link_text.resolve(keys, query)


def check_parts(panel: Json, query: Mapping[str, str]) -> None:
    """Each name in `show=` must be a part of the page."""
    parts = dict.fromkeys([*PARTS_OF_EVERY_PAGE, *re.findall(r'data-part="([^"]+)"', panel["html"])])
    for name in filter(None, map(str.strip, query.get("show", "").split(","))):
        link_text.require(name in parts, "show", f"a list of this page's parts, which are {', '.join(parts)}", name)


def _reader(control: Json) -> Callable[[str, str], object] | None:
    if not control["linked"]:
        return None
    match control["type"]:
        case "number":
            return partial(link_text.read_number, domain=Domain(**control["domain"]))
        case "numbers":
            return partial(link_text.read_numbers, domains=[Domain(**domain) for domain in control["domains"]])
        case "toggle":
            return link_text.read_toggle
        case "choice":
            return partial(link_text.read_choice, options=control["options"])
        case "words":
            return partial(link_text.read_words, longest=control["longest"])
    return link_text.read_words
