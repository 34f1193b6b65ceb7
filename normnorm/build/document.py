"""A page's HTML, which is the same in the app and in an export."""

import base64
import gzip
import json
from collections.abc import Iterable, Mapping
from html import escape

from normnorm.build.catalogue import Entry, Script

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title} · normnorm</title>
<meta name="generator" content="normnorm">
<link rel="icon" href="data:,">
<body style="margin: 0">
{body}
</html>
"""
APPLET = """<div id="normnorm"><noscript>normnorm needs JavaScript.</noscript></div>
{runtime}
<script>normnorm.start({config})</script>
{after}"""
ONE_FILE = """<main id="normnorm"><noscript>normnorm needs JavaScript.</noscript></main>
<script>
if (window.DecompressionStream) {{
  const bytes = Uint8Array.from(atob("{packed}"), (letter) => letter.charCodeAt(0));
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text().then((text) => {{
    document.body.append(Object.assign(document.createElement("script"), {{ text }}));
  }});
}} else document.body.textContent = "This browser is too old for normnorm. Update it, or try another.";
</script>
<pre hidden>{notices}</pre>"""
MESSAGE = """<main style="font: 1.1rem/1.5 system-ui, sans-serif; margin: 2rem">
<h1>{title}</h1>
<p style="white-space: pre-wrap">{text}</p>
<p><a href="{root}">Go to the first page</a></p>
</main>"""


def literal(value: object) -> str:
    """As JavaScript, which unlike JSON has Infinity."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def as_json(value: object) -> str:
    """An answer of Python's, which may hold NumPy's arrays and numbers."""
    return json.dumps(value, allow_nan=False, separators=(",", ":"), default=lambda array: array.tolist())


def config(page: str, entries: Iterable[Entry], panels: Mapping[str, str], **settings: object) -> str:
    """The argument of `normnorm.start`. Each panel is given as the text of a JavaScript literal."""
    pages = [_public(entry) for entry in entries]
    known = {"root": "./", "site": False, "single_file": False, "opening": {}, "page": page, "pages": pages} | settings
    joined = ",".join(f"{json.dumps(name)}:{panel}" for name, panel in panels.items())
    return f'{literal(known).removesuffix("}")},"panels":{{{joined}}}}}'


def _public(entry: Entry) -> dict[str, object]:
    fields = {key: value for key, value in vars(entry).items() if key != "file"}
    return fields | {"name": entry.name, "path": entry.path}


def menu_items(scripts: Iterable[Script]) -> list[dict[str, str]]:
    return [{"path": script.path, "title": script.title, "menu": script.menu} for script in scripts]


def applet(title: str, runtime: str, config: str, after: str = "") -> str:
    """`runtime` and `after` are script elements."""
    body = APPLET.format(runtime=runtime, config=config.replace("<", "\\u003c"), after=after)
    return PAGE.format(title=escape(title), body=body)


def packed_program(runtime: str, config: str) -> bytes:
    return gzip.compress(f"{runtime}\nnormnorm.start({config})".encode(), 6, mtime=0)


def in_one_file(title: str, runtime: str, config: str, notices: str) -> str:
    """Packed, since Quarto rewrites the HTML that it embeds, and browsers limit the size of the result."""
    packed = base64.b64encode(packed_program(runtime, config)).decode()
    return PAGE.format(title=escape(title), body=ONE_FILE.format(packed=packed, notices=escape(notices, quote=False)))


def is_ours(html: bytes) -> bool:
    return html.startswith(PAGE.partition("<title>")[0].encode())


def runtime_elements(stamp: str, page_script: str) -> str:
    """The script elements that load the runtime, and then the page's own modules."""
    own = page_script.replace("</script", "<\\/script")
    return f'<script src="./nn/runtime.js?{stamp}"></script>' + (own and f"\n<script>{own}</script>")


def panel_script(panel: str, page_script: str) -> str:
    return f"{page_script}normnorm.define({panel})"


def message(title: str, text: str, root: str = "./") -> str:
    return PAGE.format(title=escape(title), body=MESSAGE.format(title=escape(title), text=escape(text), root=root))
