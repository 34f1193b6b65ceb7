"""Prints Vega and the QR code's library as one script. It imports nothing of ours, since a first start waits for it."""

import re
import sys
from pathlib import Path

import vl_convert


def bundled() -> str:
    # The URL is only vl-convert's name for its built-in copy: nothing is fetched.
    vega = f"https://cdn.jsdelivr.net/npm/vega@{vl_convert.get_vega_version()}/+esm"
    qrcode = (Path(__file__).with_name("vendor") / "qrcode-generator" / "qrcode.mjs").read_text("utf-8")
    entry = f'import * as all from "{vega}";\n{qrcode}\nglobalThis.normnormLibraries = {{ vega: all, qrcode }};'
    return re.sub(r"export\s*\{[^}]*\};?", "", vl_convert.javascript_bundle(entry))


if __name__ == "__main__":
    sys.stdout.buffer.write(f"(() => {{\n{bundled()}\n}})();\n".encode())
