"""The compiled runtime and panels. Each is built when first wanted, and kept until its source changes."""

import asyncio
import gzip
import hashlib
import json
import os
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cachetools import LRUCache
from cachetools.func import ttl_cache
from platformdirs import user_cache_path

from normnorm.build import runtime
from normnorm.build.catalogue import entries, scripts
from normnorm.build.modules import HOST, VENDOR, Modules
from normnorm.paths import APP, ASSETS, PACKAGE

LONGEST_BUILD_SECONDS = 120
VERSIONS_KEPT = 4
CHART_SCRIPTS = [PACKAGE / "build" / name for name in ("libraries.py", "chart_spec.py")]  # Each prints a script.
HOST_BUILDERS = [PACKAGE / "build" / name for name in ("modules.py", "runtime.py")]

_builders, _joiner = ThreadPoolExecutor(2), ThreadPoolExecutor(1)
_builds = LRUCache[str, "Future[Built]"](64)
_lock = threading.Lock()


class BuildError(ValueError):
    """A mistake in a page is shown by its own panel. This is for one in what all pages share."""


@dataclass(frozen=True)
class Built:
    packed: bytes
    stamp: str

    @cached_property
    def text(self) -> str:
        return gzip.decompress(self.packed).decode()

    @cached_property
    def panel(self) -> dict[str, Any]:
        return dict(json.loads(self.text))


class Source:
    """The project's files, as they were at one moment."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._hashes = {file: hashlib.sha256(file.read_bytes()).digest() for file in files}
        self.pages = {entry.name: entry for entry in entries()}
        self.scripts = {script.path: script for script in scripts()}
        self.version = self._stamp(self._hashes)
        in_pages = {entry.file for entry in self.pages.values()} | {script.file for script in self.scripts.values()}
        self._shared = self._stamp(file for file in self._hashes if not (file in in_pages or _is_for_host(file)))
        versions = f"{version('altair')} {version('vl-convert-python')}"
        self._charts = self._stamp(CHART_SCRIPTS, versions)
        self._host = self._stamp(filter(_is_for_host, self._hashes), self._charts)

    def runtime(self) -> Future[Built]:
        charts = self.chart_scripts()
        return _once(self._host, lambda: _joiner.submit(_with_host, charts, self._modules))

    def chart_scripts(self) -> list[Future[Built]]:
        return [_compiled(file.stem, self._stamp([file], self._charts), "-P", str(file)) for file in CHART_SCRIPTS]

    @cached_property
    def libraries(self) -> dict[str, Built]:
        return {name: _packed(script) for name, script in runtime.libraries(self._modules).items()}

    def page_script(self, panel: Mapping[str, Any]) -> str:
        """The modules of the host that this panel needs, besides the runtime."""
        return self._modules.page_script(panel["html"])

    def whole_program(self, panel: Mapping[str, Any]) -> str:
        """All that one panel needs, where nothing more can be loaded."""
        return self.runtime().result().text + self.libraries["font"].text + self.page_script(panel)

    @cached_property
    def _modules(self) -> Modules:
        return Modules()

    def panel(self, name: str) -> Future[Built]:
        file = self.pages[name].file
        stamp = self._stamp([file], self._shared)
        return _compiled(f"page-{name}", stamp, "-m", "normnorm.build.compiler", str(file))

    def _stamp(self, files: Iterable[Path], more: str = "") -> str:
        named = b"".join(file.name.encode() + self._hashes.get(file, b"") for file in files)
        return hashlib.sha256(named + more.encode()).hexdigest()[:16]


@ttl_cache(ttl=0.2)  # A class that arrives together shares one look at the disk.
def source() -> Source:
    files = sorted({file for folder in (PACKAGE, ASSETS, APP / "pages") for file in _walk(folder)})
    return _source(tuple(files))


async def finished(build: Future[Built]) -> Built:
    return build.result() if build.done() else await asyncio.shield(asyncio.wrap_future(build))


@lru_cache(maxsize=1)
def _source(files: tuple[tuple[str, int, int], ...]) -> Source:
    return Source(Path(path) for path, _, _ in files)


def _walk(folder: Path | str) -> Iterator[tuple[str, int, int]]:
    """Each file's path, size and time of change."""
    for item in os.scandir(folder):
        if item.name.startswith((".", "__pycache__")):
            continue
        if item.is_dir():
            yield from _walk(item.path)
        elif item.is_file():
            yield item.path, item.stat().st_size, item.stat().st_mtime_ns


def _is_for_host(file: Path) -> bool:
    return file in HOST_BUILDERS or any(folder in file.parents for folder in (HOST, VENDOR, ASSETS / "font"))


def _once(stamp: str, start: Callable[[], Future[Built]]) -> Future[Built]:
    """Starts each build only once, unless it failed."""
    with _lock:
        build = _builds.get(stamp)
        if build is None or (build.done() and build.exception()):
            build = _builds[stamp] = start()
        return build


def _compiled(name: str, stamp: str, *arguments: str) -> Future[Built]:
    """What Python prints with these arguments, the last of which is a file."""
    return _once(stamp, lambda: _from_disk(name, stamp) or _builders.submit(_compile, name, stamp, arguments))


def _with_host(charts: list[Future[Built]], host: Modules) -> Built:
    return _packed(runtime.build("".join(script.result().text for script in charts), host))


def _packed(text: str) -> Built:
    script = text.encode()
    return Built(gzip.compress(script, mtime=0), hashlib.sha256(script).hexdigest()[:16])


def _cache_file(name: str, stamp: str) -> Path:
    return Path(os.environ.get("NORMNORM_CACHE") or user_cache_path("normnorm")) / f"{name}.{stamp}.gz"


def _from_disk(name: str, stamp: str) -> Future[Built] | None:
    with suppress(OSError, EOFError, zlib.error):
        built = Built(_cache_file(name, stamp).read_bytes(), stamp)
        if built.text:  # Reading it proves that the file is whole.
            found = Future[Built]()
            found.set_result(built)
            return found
    return None


def _compile(name: str, stamp: str, arguments: tuple[str, ...]) -> Built:
    command, target = [sys.executable, *arguments], arguments[-1]
    try:
        done = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, timeout=LONGEST_BUILD_SECONDS)
    except subprocess.TimeoutExpired:
        raise BuildError(f"{Path(target).name} was still running after {LONGEST_BUILD_SECONDS} seconds.") from None
    said = done.stderr.decode(errors="replace")
    if done.returncode:
        cause = "It was interrupted." if "KeyboardInterrupt" in said else said
        raise BuildError(f"{Path(target).name} could not be compiled.\n{cause}")
    sys.stderr.write(said)
    built = Built(gzip.compress(done.stdout, mtime=0), stamp)
    if not (name.startswith("page-") and built.panel.get("error")):  # Installing a library may mend it.
        with suppress(OSError):  # With nowhere to keep it, it is built at each start.
            _keep(name, built)
    return built


def _keep(name: str, built: Built) -> None:
    file = _cache_file(name, built.stamp)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(built.packed)
    for old in sorted(file.parent.glob(f"{name}.*.gz"), key=os.path.getmtime)[:-VERSIONS_KEPT]:
        old.unlink()
