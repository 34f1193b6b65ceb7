"""Turns the panels into what a browser loads. Run as a program, it writes them to standard output as a zip.

It takes Altair and vl-convert, some seconds and a good deal of memory, so the server runs it as a separate
process, once, and keeps the result (see `bundle`). The browser gets Vega specs, and so needs no Vega-Lite.
"""

import gzip
import importlib
import json
import sys
import zipfile
from dataclasses import asdict
from io import BytesIO

import vl_convert
from altair.utils.schemapi import debug_mode

from normnorm.panels.index import PAGES
from normnorm.panels.kit.sheet import Json
from normnorm.paths import PACKAGE

HOST = PACKAGE / "web" / "host"


def runtime() -> Json:
    """Vega and the host as one classic script, since module imports fail from file://."""
    files = sorted(HOST.glob("*.js"))
    host = "\n".join(file.read_text("utf-8") for file in files)
    # Vega alone is two thirds of the default bundle. The URL is only vl-convert's name for its built-in copy.
    module = f"https://cdn.jsdelivr.net/npm/vega@{vl_convert.get_vega_version()}/+esm"
    vega = vl_convert.javascript_bundle(f'import * as all from "{module}"; window.normnormVega = all;')
    script = f'(() => {{\n{vega}\n}})();\n((vega) => {{\n"use strict";\n{host}\n}})(window.normnormVega);\n'
    return {"script": script, "style": "\n".join(file.read_text("utf-8") for file in sorted(HOST.glob("*.css")))}


def describe(name: str) -> Json:
    with debug_mode(False):  # Checking each Altair object takes ten times as long. A test checks the specs.
        panel: Json = importlib.import_module(f"normnorm.panels.{name}").panel().describe()
    return panel


def compiled(name: str) -> Json:
    panel = describe(name)
    for chart in panel["charts"]:
        inputs = ["outer_width", "outer_height", "em", "weight", *chart["colours"], *chart["signals"]]
        spec = vl_convert.vegalite_to_vega(chart["spec"])
        for axis in spec["axes"]:
            axis.pop("gridScale", None)  # So that grid lines cross the lanes too.
        chart["spec"] = spec | {
            "signals": [*({"name": name} for name in inputs), *spec.get("signals", [])],
            "autosize": "none",
            "padding": {"signal": chart.pop("padding")},
            "width": {"signal": "max(outer_width - padding.left - padding.right, 1)"},
            "height": {"signal": "max(outer_height - padding.top - padding.bottom, 1)"},
            "background": None,
            "config": spec.get("config", {}) | panel["model"]["config"],
        }
    return panel


def archive() -> bytes:
    parts = {"runtime": runtime()} | {name: compiled(name) for name in PAGES}
    with zipfile.ZipFile(packed := BytesIO(), "w") as files:
        for name, part in parts.items():
            text = json.dumps(part, default=asdict, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
            files.writestr(name, gzip.compress(text.encode(), mtime=0))
    return packed.getvalue()


if __name__ == "__main__":
    sys.stdout.buffer.write(archive())
