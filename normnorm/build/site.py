"""Exports the app's own runtime and panels as files that need no server: a whole site, or one picture."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import urlencode

from normnorm import lessons
from normnorm.build import bundle, document, links
from normnorm.build.catalogue import HOME, Entry
from normnorm.build.modules import VENDOR
from normnorm.build.prepared import with_answers
from normnorm.build.runtime import LESSON_VENDORS
from normnorm.build.writing import replace_file, replace_site
from normnorm.link_text import read_query
from normnorm.paths import APP, ASSETS, PACKAGE
from normnorm.ui.formula import Json

NOTICES, SERVICE_WORKER = "nn/LICENSES.txt", "normnorm-offline.js"
# With no service worker in charge, as over plain http, the page may be an old export's, from the browser's cache.
OFFLINE_SCRIPT = """<script>
if (location.protocol !== "file:") addEventListener("load", async () => {{
  try {{
    await navigator.serviceWorker.register("{worker}");
    if (navigator.serviceWorker.controller) return;
  }} catch {{ /* Over plain http, or in a sandboxed frame, the site needs the network. */ }}
  const [{{ name, type, transferSize }}] = performance.getEntriesByType("navigation");
  if (transferSize || type === "reload") return;
  const latest = await fetch(name, {{ cache: "no-cache" }}).catch(() => null);
  if (latest?.ok && !(await latest.text()).includes("{stamp}")) location.reload();
}});
</script>"""


def export(folder: Path, link: str = "", lesson_files: Sequence[Path] = ()) -> Path:
    """Write the site, and give the file to open."""
    source = bundle.source()
    first, query = _checked(link, source)
    given = _read_lessons(lesson_files)
    runtime, builds = source.runtime(), {name: source.panel(name) for name in source.pages}
    valid = {name: _valid_panel(build.result()) for name, build in builds.items()}
    opening = _opening(source.pages[first], query, source.pages.values(), valid)
    pictures = [*opening.items(), *(p for text in (lessons.bundled() | given).values() for p in lessons.pictures(text))]
    panels = {
        name: document.literal(with_answers(panel, [read_query(text) for page, text in pictures if page == name]))
        for name, panel in valid.items()
    }

    libraries = {f"nn/libraries/{name}.js": built.text for name, built in source.libraries.items()}
    page_scripts = {name: source.page_script(panel) for name, panel in valid.items()}
    contents = json.dumps([runtime.result().stamp, libraries, page_scripts, panels, opening, given])
    stamp = hashlib.sha256(contents.encode()).hexdigest()[:16]
    files = {"nn/runtime.js": f"/* Licences: see LICENSES.txt */\n{runtime.result().text}"}
    files[NOTICES] = notices(with_lessons=True)
    files |= {name: f"/* Licences: see {NOTICES} */\n{script}" for name, script in libraries.items()}
    settings = {"site": True, "opening": opening, "lessons": given, "stamp": stamp}
    offline = OFFLINE_SCRIPT.format(worker=SERVICE_WORKER, stamp=stamp)
    for name, entry in source.pages.items():
        config = document.config(name, source.pages.values(), {name: panels[name]}, **settings)
        script = document.runtime_elements(runtime.result().stamp, page_scripts[name])
        files[_file_name(entry)] = document.applet(entry.title, script, config, after=offline)
        files[f"nn/pages/{name}.js"] = document.panel_script(panels[name], page_scripts[name])
    kept = json.dumps({"stamp": stamp, "files": list(files)})
    files[SERVICE_WORKER] = f"const SITE = {kept};\n{(PACKAGE / 'build' / 'offline.js').read_text('utf-8')}"
    replace_site(folder, {name: text.encode() for name, text in files.items()})
    return folder / _file_name(source.pages[first])


def export_picture(file: Path, link: str = "") -> None:
    source = bundle.source()
    name, query = _checked(link, source)
    if name == "lessons":
        raise ValueError("A lesson needs the whole site. Give a folder in place of the .html file.")
    if file.is_file() and not document.is_ours(file.read_bytes()):
        raise ValueError(f"{file} is not one that normnorm wrote. Nothing was written. Choose another name.")
    entry, panel = source.pages[name], with_answers(_valid_panel(source.panel(name).result()), [query])
    opening = {name: urlencode(query | {"embed": "1"})}
    config = document.config(
        name, [entry], {name: document.literal(panel)}, site=True, single_file=True, opening=opening
    )
    replace_file(file, document.in_one_file(entry.title, source.whole_program(panel), config, notices()).encode())


def _checked(link: str, source: bundle.Source) -> tuple[str, dict[str, str]]:
    if not link:
        return HOME, {}
    name, query = links.page_and_query(link, source.pages, source.scripts)
    panel = _valid_panel(source.panel(name).result())
    controls = panel["controls"]
    if query and not query.keys() & controls.keys():
        raise ValueError(f"--link has nothing that the page {name} knows: {', '.join(query)}.")
    try:
        links.state(controls, query)
        links.check_parts(panel, query)
    except ValueError as fault:
        raise ValueError(f"In --link, {fault}") from None
    return name, query


def _valid_panel(built: bundle.Built) -> Json:
    if "error" in built.panel:
        raise ValueError(f"A page has a mistake, so nothing was written.\n{built.panel['error']}")
    return built.panel


def _opening(first: Entry, query: Mapping[str, str], entries: Iterable[Entry], panels: Json) -> dict[str, str]:
    """The link's own page gets all of it, and the other pages of its model get only the scenario."""

    def shared_keys(entry: Entry) -> set[str]:
        return {key for key, control in panels[entry.name]["controls"].items() if control["shared"]}

    opening = {
        entry.name: {key: text for key, text in query.items() if key in shared_keys(first) & shared_keys(entry)}
        for entry in entries
        if first.model and entry.model == first.model
    }
    return {name: urlencode(values) for name, values in (opening | {first.name: dict(query)}).items() if values}


def _read_lessons(files: Sequence[Path]) -> dict[str, str]:
    given = {file.stem: lessons.read(file) for file in files}
    if len(given) < len(files):
        raise ValueError("Two lesson files have the same name, and a link could open only one. Rename one.")
    return given


def _file_name(entry: Entry) -> str:
    return f"{entry.path or 'index'}.html"


def notices(*, with_lessons: bool = False) -> str:
    licences = {"normnorm": APP / "LICENSE", "The font": ASSETS / "font" / "LICENSE.txt"}
    vendors = {file.parent.name: file for file in sorted(VENDOR.glob("*/LICENSE.txt"))}
    licences |= {name: file for name, file in vendors.items() if with_lessons or name not in LESSON_VENDORS}
    return "\n".join(f"==== {name} ====\n\n{file.read_text('utf-8')}" for name, file in licences.items())
