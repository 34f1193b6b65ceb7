"""Reads a copied link for an export. Where a page would show a message and go on, this refuses.

Rules across keys are formulas, which run only in a browser. The exported page applies them as it opens.
"""

import re
from collections.abc import Collection, Mapping
from urllib.parse import urlsplit

from normnorm.build.catalogue import HOME, Entry
from normnorm.core.limits import Domain
from normnorm.link_text import TOGGLES, path_and_query, read_number
from normnorm.ui.formula import Json

PARTS_OF_EVERY_PAGE = "chart", "table", "words", "formulas"


def page_and_query(link: str, pages: Mapping[str, Entry], scripts: Collection[str] = ()) -> tuple[str, dict[str, str]]:
    path, query = path_and_query(link)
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
    """Each control's value: the link's, or else its example's, or else its default."""
    linked = {key: _value(controls[key], text) for key, text in query.items() if controls.get(key, {}).get("linked")}
    values = {key: control["default"] for key, control in controls.items()}
    for key, value in linked.items():
        if controls[key].get("sets"):
            values |= controls[key]["sets"].get(value, {})
    return values | linked


def check_parts(panel: Json, query: Mapping[str, str]) -> None:
    """Each name in `show=` must be a part of the page."""
    parts = dict.fromkeys([*PARTS_OF_EVERY_PAGE, *re.findall(r'data-part="([^"]+)"', panel["html"])])
    for name in filter(None, map(str.strip, query.get("show", "").split(","))):
        _require(name in parts, "show", f"a list of this page's parts, which are {', '.join(parts)}", name)


def _value(control: Json, text: str) -> object:
    key, form = control["key"], control["type"]
    if not text.strip() and control["optional"]:
        return None
    if form == "number":
        return read_number(key, text, Domain(**control["domain"]))
    if form == "numbers":
        parts, domains = text.split("_"), control["domains"]
        _require(len(parts) == len(domains), key, f"{len(domains)} numbers joined by _", text)
        return [read_number(key, part, Domain(**domain)) for part, domain in zip(parts, domains, strict=True)]
    if form == "toggle":
        _require(text.lower() in TOGGLES, key, "1 or 0", text)
        return TOGGLES[text.lower()]
    if form == "choice":
        _require(text in control["options"], key, f"one of {', '.join(filter(None, control['options']))}", text)
    if form == "words":
        _require(len(text) <= control["longest"], key, f"at most {control['longest']} characters", text)
    return text


def _require(holds: bool, key: str, allowed: str, text: str) -> None:
    if not holds:
        raise ValueError(f"{key} must be {allowed}; got {text[:40]!r}.")
