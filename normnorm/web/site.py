"""Writes the static site: the app's own panels and runtime, as files that need no server."""

import gzip
import hashlib
import json
from pathlib import Path
from urllib.parse import urlsplit

from normnorm.panels.index import PAGES, Entry
from normnorm.web.bundle import parcel

MANIFEST = "normnorm-export.json"  # A hash of each file written, by which a later export knows its own.
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title} · normnorm</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="normnorm.css?{stamp}">
<body style="margin: 0">
<main id="root"><noscript>normnorm needs JavaScript.</noscript></main>
<script src="normnorm.js?{stamp}"></script>
<script type="application/json" id="panel">{panel}</script>
<script>
const [root, panel] = ["root", "panel"].map((id) => document.getElementById(id));
normnorm.mount(root, JSON.parse(panel.textContent), {{ opening: {opening} }});
</script>
</html>
"""


def export(folder: Path, link: str = "") -> Path:
    """Write the site, and give the file to open. `link` is the opening state of its model's pages."""
    first, query = _scenario(link) if link else (PAGES["explore"], "")
    files = {name: text.encode() for name, text in _files(first, query).items()}
    try:
        _refuse_to_overwrite(folder, list(files))
        folder.mkdir(parents=True, exist_ok=True)
        files[MANIFEST] = json.dumps({"normnorm": {name: _hash(data) for name, data in files.items()}}).encode()
        for name, data in files.items():
            (folder / name).write_bytes(data)
    except OSError as error:
        raise ValueError(f"Cannot write the site to {folder}: {error.strerror}.") from None
    return folder / _file_name(first)


def _scenario(link: str) -> tuple[Entry, str]:
    parts = urlsplit(link)
    if "=" not in parts.query:
        raise ValueError(f"--link needs a link with a scenario in it, as Copy link gives; got {link!r}.")
    name = parts.path.rstrip("/").rpartition("/")[2].removesuffix(".html")
    entry = PAGES.get(name, PAGES["explore"])
    kin = (other for other in PAGES.values() if other.model == entry.model and not other.needs_python)
    return next(kin, PAGES["explore"]) if entry.needs_python else entry, parts.query


def _file_name(entry: Entry) -> str:
    return f"{entry.path or 'index'}.html"


def _files(first: Entry, query: str) -> dict[str, str]:
    runtime = json.loads(gzip.decompress(parcel("runtime")))
    files = {"normnorm.js": runtime["script"], "normnorm.css": runtime["style"]}
    for entry in PAGES.values():
        opening = json.dumps(query if entry.model == first.model else "")
        files[_file_name(entry)] = PAGE.format(
            title=entry.title,
            stamp=_hash(parcel("runtime"))[:8],
            panel=_in_script(gzip.decompress(parcel(entry.name)).decode()),
            opening=_in_script(opening),
        )
    return files


def _in_script(json_text: str) -> str:
    return json_text.replace("<", "\\u003c")


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _refuse_to_overwrite(folder: Path, names: list[str]) -> None:
    try:
        ours = dict(json.loads((folder / MANIFEST).read_bytes())["normnorm"])
    except FileNotFoundError:
        ours = {}
    except (ValueError, KeyError, TypeError):
        ours, names = {}, [*names, MANIFEST]
    foreign = [
        name
        for name in names
        if (file := folder / name).is_symlink() or (file.exists() and _hash(file.read_bytes()) != ours.get(name))
    ]
    if foreign:
        raise ValueError(
            f"{folder} holds files that normnorm did not write, or that were changed since: "
            f"{', '.join(foreign)}. Nothing was written. Move them, or choose another folder."
        )
