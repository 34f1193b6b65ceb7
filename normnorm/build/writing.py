"""Writes a set of files into a folder: all of them, or none."""

import hashlib
import json
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

MANIFEST = "normnorm-export.json"  # A hash of each file written, by which a later export knows its own.


def replace_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Takes the place of an earlier export, and touches nothing else."""
    hashes = {name: _hash(content) for name, content in files.items()}
    try:
        earlier = _earlier_hashes(folder)
        foreign = [name for name in files if _is_foreign(folder / name, earlier.get(name), hashes[name])]
        if foreign:
            raise _in_the_way(folder, foreign)
        left_over = [name for name in earlier if name not in files and not _is_foreign(folder / name, earlier[name])]
        _replace(folder, {**files, MANIFEST: json.dumps({"normnorm": hashes}).encode()}, left_over)
    except OSError as error:
        raise ValueError(f"Cannot write the site to {folder}: {error.strerror}. Nothing was changed.") from None


def replace_file(file: Path, content: bytes) -> None:
    if file.is_dir():
        raise ValueError(f"{file} is a folder. Give the name of a file.")
    try:
        _replace(file.parent, {file.name: content}, [])
    except OSError as error:
        raise ValueError(f"Cannot write {file}: {error.strerror}. Nothing was changed.") from None


def _replace(folder: Path, files: Mapping[str, bytes], to_delete: Iterable[str]) -> None:
    """Everything is written aside first. Only renaming is then left, and that is undone if it fails."""
    with ExitStack() as undo:
        _make_folder(folder, undo)
        aside = tempfile.TemporaryDirectory(prefix=".normnorm-", dir=folder, ignore_cleanup_errors=True)
        staging = Path(undo.enter_context(aside))
        for number, content in enumerate(files.values()):
            (staging / f"new{number}").write_bytes(content)
        for number, name in enumerate([*files, *to_delete]):
            file = folder / name
            if file.exists():
                undo.callback(file.rename(staging / f"old{number}").replace, file)
            if name in files:
                _make_folder(file.parent, undo)
                undo.callback((staging / f"new{number}").rename(file).unlink)
        undo.pop_all()
    aside.cleanup()


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for missing in reversed([part for part in (folder, *folder.parents) if not part.exists()]):
        missing.mkdir()
        undo.callback(missing.rmdir)


def _earlier_hashes(folder: Path) -> dict[str, str]:
    try:
        hashes = dict(json.loads((folder / MANIFEST).read_bytes())["normnorm"])
        return {name: hashes[name] for name in hashes if folder.resolve() in (folder / name).resolve().parents}
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        raise _in_the_way(folder, [MANIFEST]) from None


def _is_foreign(file: Path, *our_hashes: str | None) -> bool:
    return file.is_symlink() or file.is_dir() or (file.exists() and _hash(file.read_bytes()) not in our_hashes)


def _in_the_way(folder: Path, names: list[str]) -> ValueError:
    return ValueError(
        f"{folder} holds files that normnorm did not write, or that were changed since: "
        f"{', '.join(names)}. Nothing was written. Move them, or choose another folder."
    )


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
