"""Joins the libraries, the host and its styles into one classic script, since modules do not load from file://."""

import base64
import json
import re
from graphlib import TopologicalSorter
from pathlib import Path
from posixpath import normpath

from normnorm.paths import ASSETS, PACKAGE

HOST, VENDOR = PACKAGE / "host", Path(__file__).with_name("vendor")
LESSON_VENDORS = "markdown-it", "temml", "noto-sans-math"
_IMPORT = re.compile(r'^import (?:\* as )?(\w+|\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)


def modules(*entries: str) -> str:
    """The named modules of the host, or all of them, each in its own scope and after those that it imports."""
    sources = {file.relative_to(HOST).as_posix(): _with_full_names(file) for file in sorted(HOST.rglob("*.js"))}
    graph, waiting = {}, list(entries or sources)
    while waiting:
        if (name := waiting.pop()) not in graph:
            graph[name] = [needed for _, needed in _IMPORT.findall(sources[name]) if needed in sources]
            waiting += graph[name]
    scoped = [f'modules["{name}"] = {_scoped(sources[name])};' for name in TopologicalSorter(graph).static_order()]
    return "\n".join(["const modules = { ...normnormLibraries };", *scoped])


def _with_full_names(file: Path) -> str:
    """Its source, with each relative import named from the host's folder."""
    folder = file.parent.relative_to(HOST).as_posix()
    return re.sub(r'(?<= from ")\.[^"]+', lambda path: normpath(f"{folder}/{path[0]}"), file.read_text("utf-8"))


def _scoped(source: str) -> str:
    exported = ", ".join(name for _, name in _EXPORT.findall(source))
    source = _IMPORT.sub(lambda found: f'const {found[1].replace(" as ", ": ")} = modules["{found[2]}"];', source)
    return "(() => {\n" + _EXPORT.sub(r"\1", source) + f"\nreturn {{ {exported} }};\n}})()"


def _font_url(file: Path) -> str:
    return f"url(data:font/woff2;base64,{base64.b64encode(file.read_bytes()).decode()})"


def _style() -> str:
    font = _font_url(ASSETS / "font" / "inter.woff2")
    face = f"@font-face {{ font-family: nn-inter; font-weight: 400 700; src: {font}; }}"
    return "\n".join([face, *(file.read_text("utf-8") for file in sorted(HOST.glob("styles/*.css")))])


def _formula_style() -> str:
    """MathML needs a font with a MATH table for its brackets to grow, and many phones have none."""
    font = _font_url(VENDOR / "noto-sans-math" / "noto-sans-math.woff2")
    style = (VENDOR / "temml" / "Temml-Local.css").read_text("utf-8")
    style = re.sub(r"@font-face \{[^}]*\}", "", style)  # Temml's own small font is not free for every use.
    return f"{style}\n@font-face {{ font-family: nn-math; src: {font}; }}"


def lesson_libraries() -> dict[str, str]:
    """By name, the scripts that host/lesson/vendor.js loads when a lesson needs them."""

    def script(name: str, file: str, exports: str) -> str:
        code = (VENDOR / file).read_text("utf-8").partition("//# sourceMappingURL")[0]
        return f"(() => {{\n{code}\nnormnormLibraries.{name} = {{ {exports} }};\n}})();\n"

    return {
        "markdown": script("markdown", "markdown-it/markdown-it.umd.min.js", "markdownit"),
        "formulas": script("formulas", "temml/temml.min.js", f"temml, style: {json.dumps(_formula_style())}"),
    }


def build(libraries: str) -> str:
    host = f'(() => {{\n"use strict";\n{modules()}\n}})();\n'
    return f"{libraries}normnormLibraries.style = {json.dumps(_style())};\n{host}"
