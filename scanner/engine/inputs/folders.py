"""A folder on disk as the members of a FileTree."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scanner.engine.inputs.sources import UnusableInputError
from scanner.engine.inputs.tree import IGNORED_FOLDERS, MODULE_MANIFEST, File, Link, UnreadableError


def list_folder(top: Path) -> Iterator[tuple[str, File | Link]]:
    top = top.resolve()
    waiting = [(top, "")]
    while waiting:
        folder, prefix = waiting.pop()
        for entry in _entries(folder, prefix):
            path = Path(entry.path)
            if entry.name in IGNORED_FOLDERS:
                manifest = folder / MODULE_MANIFEST
                if entry.name == ".terraform" and manifest.is_file() and manifest.resolve() == manifest:
                    yield prefix + MODULE_MANIFEST, File(manifest.stat().st_size, partial(_read, manifest))
            elif entry.is_symlink():
                yield prefix + entry.name, Link(os.path.relpath(folder / path.readlink(), folder))
            elif entry.is_dir():
                waiting.append((path, f"{prefix}{entry.name}/"))
            elif entry.is_file():
                yield prefix + entry.name, File(entry.stat().st_size, partial(_read, path))


def _entries(folder: Path, shown_as: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError as error:
        message = f"The folder {shown_as or folder.name} cannot be listed: {error.strerror}."
        raise UnusableInputError("unreadable_folder", message) from error


def _read(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(size)
    except OSError as error:
        raise UnreadableError("unreadable", f"The file cannot be read: {error.strerror}.") from error
