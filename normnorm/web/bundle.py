"""The compiled runtime and panels, as gzipped JSON. Built once for each version of the source, and kept on disk."""

import hashlib
import os
import subprocess
import sys
import threading
import zipfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

from platformdirs import user_cache_path

from normnorm.paths import ASSETS, PACKAGE

_building = threading.Lock()


def parcel(name: str) -> bytes:
    """`name` is "runtime" or a page's."""
    with _building:
        return _parcels()[name]


def cache_file() -> Path:
    digest = hashlib.sha256(f"{version('altair')} {version('vl-convert-python')}".encode())
    sources = [file for file in PACKAGE.rglob("*") if file.suffix in (".py", ".js", ".css")]
    for file in sorted(sources) + sorted(ASSETS.rglob("*.*")):
        digest.update(file.read_bytes())
    return Path(os.environ.get("NORMNORM_CACHE") or user_cache_path("normnorm")) / f"{digest.hexdigest()[:20]}.zip"


@cache
def _parcels() -> dict[str, bytes]:
    file = cache_file()
    with suppress(OSError, zipfile.BadZipFile):
        return _unpack(file.read_bytes())
    print("Preparing the pages. This takes some seconds, once.", file=sys.stderr, flush=True)
    packed = subprocess.check_output([sys.executable, "-m", "normnorm.web.compiler"], cwd=PACKAGE.parent)
    with suppress(OSError):  # With nowhere to keep it, it is built at each start.
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(packed)
    return _unpack(packed)


def _unpack(packed: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(BytesIO(packed)) as files:
        return {name: files.read(name) for name in files.namelist()}
