"""The runtime, which every page loads, and the libraries, which a page loads when it needs them."""

import base64
import json
import re
from pathlib import Path

from normnorm.build.modules import HOST, VENDOR, Modules
from normnorm.paths import ASSETS

LESSON_VENDORS = "markdown-it", "temml", "noto-sans-math"


def modules(*names: str) -> str:
    """Defines `modules`, which holds the exports of these modules of the host, or of them all."""
    host = Modules()
    return host.definitions(host.with_imports(names or host.sources))


def _font_url(file: Path) -> str:
    return f"url(data:font/woff2;base64,{base64.b64encode(file.read_bytes()).decode()})"


def _font() -> str:
    """As a script, since a saved chart must hold the font, and only a script can be read from file://."""
    url = _font_url(ASSETS / "font" / "inter.woff2")
    return f'normnormLibraries.font = "@font-face {{ font-family: nn-inter; font-weight: 400 700; src: {url}; }}";\n'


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


def libraries(host: Modules) -> dict[str, str]:
    """Each script that `loadLibrary` may ask for, by its file's name without ".js"."""
    later = {name.removesuffix(".js"): host.script(name) for name in host.loaded_later}
    return {"font": _font()} | later | lesson_libraries()


def build(vega: str, host: Modules) -> str:
    style = "\n".join(file.read_text("utf-8") for file in sorted(HOST.glob("styles/*.css")))
    style = re.sub(r"/\*.*?\*/", "", style, flags=re.DOTALL)
    return f"{vega}normnormLibraries.style = {json.dumps(style)};\n{host.runtime_script()}"
