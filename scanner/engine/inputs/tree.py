"""The files of a repository, wherever they came from. No path leads out of it."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from scanner.engine.inputs.decoding import decode
from scanner.engine.options import Limits

CONFIG_SUFFIXES = (".tf", ".tf.json", ".tofu", ".tofu.json")
VARIABLE_SUFFIXES = (".tfvars", ".tfvars.json")
REPOSITORY_SUFFIXES = (*CONFIG_SUFFIXES, *VARIABLE_SUFFIXES, ".hcl")
MODULE_MANIFEST = ".terraform/modules/modules.json"
SUPPLIED_MODULES = "@modules/"  # where --module-map puts folders from outside the repository
IGNORED_FOLDERS = frozenset(
    {".git", ".terraform", ".terragrunt-cache", ".venv", "node_modules", "__MACOSX", ".external_modules"}
)
_MOST_LINKS = 40


class UnreadableError(Exception):
    """One file cannot be read; the rest of the scan goes on."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


@dataclass(frozen=True)
class File:
    size: int
    read: Callable[[int], bytes]  # takes the most bytes wanted


@dataclass(frozen=True)
class Link:
    target: str


def bytes_file(data: bytes) -> File:
    return File(len(data), lambda size: data[:size])


def text_file(text: str) -> File:
    return bytes_file(text.encode(errors="replace"))


def is_ignored(path: str) -> bool:
    return not IGNORED_FOLDERS.isdisjoint(path.removesuffix(MODULE_MANIFEST).split("/"))


def inside(*parts: str) -> str | None:
    """The joined path in normal form ("." for the top), or None when it leaves the tree."""
    path = posixpath.normpath(posixpath.join(*parts))
    return None if path.startswith(("/", "../")) or path == ".." else path


def folder_of(path: str) -> str:
    return posixpath.dirname(path) or "."


@dataclass
class FileTree:
    members: dict[str, File | Link]
    limits: Limits
    _texts: dict[str, str] = field(default_factory=dict)

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        """The paths directly inside each folder that holds any, sorted."""
        found: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self.members):
            found[folder_of(path)].append(path)
        return dict(found)

    def paths(self, suffixes: tuple[str, ...]) -> Iterator[str]:
        return (path for paths in self.folders.values() for path in paths if path.endswith(suffixes))

    def follow(self, path: str) -> str | None:
        """The path with its symbolic links resolved, or None when one leaves the tree or loops."""
        for _ in range(_MOST_LINKS):
            parts = path.split("/")
            for count in range(1, len(parts) + 1):
                link = self.members.get("/".join(parts[:count]))
                if isinstance(link, Link):
                    target = inside(*parts[: count - 1], link.target, *parts[count:])
                    if target is None:
                        return None
                    path = target
                    break
            else:
                return path
        return None

    def has_file(self, path: str) -> bool:
        return (self.follow(path) or "") in self.members

    def has_folder(self, path: str) -> bool:
        return any(f"{folder}/".startswith(f"{path}/") for folder in self.folders)

    def text(self, path: str) -> str:
        if path not in self._texts:
            data = self.read(path, self.limits.source_file_bytes)
            self._texts[path] = decode(data).replace("\r\n", "\n")
        return self._texts[path]

    def read(self, path: str, limit: int) -> bytes:
        file = self._file(path)
        if file.size > limit:
            raise UnreadableError("too_large", f"The file is larger than the limit of {limit:,} bytes.")
        return file.read(file.size)

    def head(self, path: str, size: int) -> bytes:
        return self._file(path).read(size)

    def _file(self, path: str) -> File:
        file = self.members.get(self.follow(path) or "")
        if not isinstance(file, File):
            raise UnreadableError("broken_link", "It is a link to something that is not in the input.")
        return file
