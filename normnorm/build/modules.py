"""Joins the host's ES modules into classic scripts, since modules do not load from file://.

The runtime has the modules that any page may need. Each of the others comes with the pages that use one of its
`attributeBinders`, or is fetched by `loadLibrary("folder/name.js")`. The browser keeps all in `normnormLibraries`.
"""

import re
from collections.abc import Collection, Iterable
from graphlib import TopologicalSorter
from pathlib import Path
from posixpath import normpath

from normnorm.paths import PACKAGE

HOST, VENDOR = PACKAGE / "host", Path(__file__).with_name("vendor")
FOR_EVERY_PAGE = "main.js", "chart/", "page/", "state/"
_IMPORT = re.compile(r'^import (?:\* as )?(\w+|\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)
_LOADED_LATER = re.compile(r'loadLibrary\("([^"]+\.js)"\)')
_BINDER = re.compile(r"^attributeBinders\.(\w+) =", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"^ *//.*\n|^ +", re.MULTILINE)  # They are a sixth of the gzipped script.


class Modules:
    """The host's source, as it is on the disk now."""

    def __init__(self) -> None:
        self.sources = {file.relative_to(HOST).as_posix(): _read(file) for file in sorted(HOST.rglob("*.js"))}
        qrcode = (VENDOR / "qrcode-generator" / "qrcode.mjs").read_text("utf-8")
        self.sources["qrcode"] = qrcode.replace("export default qrcode;", "")
        self.loaded_later = sorted({name for text in self.sources.values() for name in _LOADED_LATER.findall(text)})
        self.in_runtime = self.with_imports(
            name for name in self.sources if name.startswith(FOR_EVERY_PAGE) and name not in self.loaded_later
        )

    def with_imports(self, names: Iterable[str]) -> list[str]:
        """Each module comes after those that it imports."""
        graph, waiting = {}, list(names)
        while waiting:
            if (name := waiting.pop()) not in graph:
                graph[name] = [needed for _, needed in _IMPORT.findall(self.sources[name]) if needed in self.sources]
                waiting += graph[name]
        return list(TopologicalSorter(graph).static_order())

    def runtime_script(self) -> str:
        return self._script(self.in_runtime)

    def script(self, *names: str) -> str:
        """These modules and their imports, apart from those in the runtime."""
        return self._script([name for name in self.with_imports(names) if name not in self.in_runtime])

    def page_script(self, html: str) -> str:
        """What a page with this HTML needs besides the runtime."""
        used = {attribute.replace("-", "") for attribute in re.findall(r"\bdata-([a-z-]+)", html)}
        binders = {name: {binder.lower() for binder in _BINDER.findall(text)} for name, text in self.sources.items()}
        return self.script(*(name for name in self.sources if binders[name] & used))

    def definitions(self, names: Iterable[str]) -> str:
        """Two scripts may hold the same module. It runs only once."""
        scoped = [f'modules["{name}"] ??= {_scoped(self.sources[name])};' for name in names]
        return "\n".join(["const modules = normnormLibraries;", *scoped])

    def _script(self, names: Collection[str]) -> str:
        return f'(() => {{\n"use strict";\n{self.definitions(names)}\n}})();\n' if names else ""


def _read(file: Path) -> str:
    """Its source, with each relative import named from the host's folder."""
    folder = file.parent.relative_to(HOST).as_posix()
    return re.sub(r'(?<= from ")\.[^"]+', lambda path: normpath(f"{folder}/{path[0]}"), file.read_text("utf-8"))


def _scoped(source: str) -> str:
    exported = ", ".join(name for _, name in _EXPORT.findall(source))
    source = _IMPORT.sub(lambda found: f'const {found[1].replace(" as ", ": ")} = modules["{found[2]}"];', source)
    return "(() => {\n" + _COMMENT_OR_INDENT.sub("", _EXPORT.sub(r"\1", source)) + f"\nreturn {{ {exported} }};\n}})()"
