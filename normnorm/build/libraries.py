"""Prints the parts of Vega that we use as one script. It imports nothing of ours, since a first start waits for it."""

import re
import sys

import vl_convert

# vl-convert finds a package only by its exact version. These are the packages that make up this version of Vega.
VEGA_VERSION = "6.2.0"
FUNCTIONS = {
    "vega-dataflow@6.1.0": "transforms",
    "vega-format@2.1.0": "numberFormatDefaultLocale as formatLocale",
    "vega-parser@7.1.0": "parse",
    "vega-scale@8.1.0": "scale",
    "vega-scenegraph@5.1.0": "Handler, renderModule",
    "vega-statistics@2.0.0": "cumulativeNormal, quantileNormal",
    "vega-util@2.1.0": "extent",
    "vega-view@6.1.0": "View",
}
TRANSFORMS = {  # Those that Vega's parser makes of chart_spec.py.
    "vega-encode@5.1.0": "axisticks, datajoin, encode, scale as scale_, sortitems",
    "vega-geo@5.1.0": "geoshape, projection",
    "vega-transforms@5.1.0": "collect, compare, expression, field, key, params, proxy, relay, sieve",
    "vega-view-transforms@5.1.0": "bound, mark, overlap, render, viewlayout",
}


def _import(names: str, package: str) -> str:
    # The URL is only vl-convert's name for its built-in copy: nothing is fetched.
    return f'import {names} from "https://cdn.jsdelivr.net/npm/{package}/+esm";\n'


def _as_object(packages: dict[str, str]) -> str:
    """A name that ends in an underscore loses it."""
    names = [name.split()[-1] for listed in packages.values() for name in listed.split(",")]
    return "{" + ", ".join(f"{name.rstrip('_')}: {name}" for name in names) + "}"


def _entry(version: str) -> str:
    """The module to bundle. Another version of Vega is taken whole, which works too, and is 30 kB larger."""
    if version != VEGA_VERSION:
        return _import("* as all", f"vega@{version}") + "globalThis.normnormLibraries = { vega: all };"
    imports = "".join(_import(f"{{{names}}}", package) for package, names in (FUNCTIONS | TRANSFORMS).items())
    registering = f"Object.assign(transforms, {_as_object(TRANSFORMS)});"
    return f"{imports}{registering}\nglobalThis.normnormLibraries = {{ vega: {_as_object(FUNCTIONS)} }};"


def script() -> str:
    bundled = re.sub(r"export\s*\{[^}]*\};?", "", vl_convert.javascript_bundle(_entry(vl_convert.get_vega_version())))
    return f"(() => {{\n{bundled}\n}})();\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(script().encode())
