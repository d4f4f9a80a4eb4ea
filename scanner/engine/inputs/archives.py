"""Zip and tar archives as the members of a FileTree. Nothing is written to disk."""

import lzma
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from scanner.engine.inputs.sources import UnusableInputError, Upload
from scanner.engine.inputs.tree import (
    REPOSITORY_SUFFIXES,
    File,
    Link,
    UnreadableError,
    bytes_file,
    check_file_count,
    inside,
    is_ignored,
)
from scanner.engine.limits import Limits
from scanner.engine.report import Skip

_ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_TAR_MAGIC = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ\x00")
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
# A tar archive can only be read front to back, so what file() might ask for is kept as it passes.
_KEPT_SUFFIXES = (
    *REPOSITORY_SUFFIXES,
    ".json",
    ".yaml",
    ".yml",
    ".txt",
    ".tpl",
    ".tftpl",
    ".toml",
    ".sh",
    "CHANGELOG.md",
)
_LONGEST_LINK = 4096
# Passing over a provider binary costs time but no memory, so it gets a larger allowance.
_PASSED_OVER_DISCOUNT = 8

_Member = tuple[str, File | Link]


def is_archive(head: bytes) -> bool:
    return head.startswith(_ZIP_MAGIC + _TAR_MAGIC) or head[257:262] == b"ustar"


@dataclass
class ArchiveReader:
    """Reads the archives of one scan, which share its limits."""

    limits: Limits
    skipped: list[Skip]
    _unpacked: int = 0

    def members(self, upload: Upload) -> dict[str, File | Link]:
        upload.stream.seek(0)
        is_zip = upload.stream.read(4) in _ZIP_MAGIC
        upload.stream.seek(0)
        try:
            return _without_wrapper(dict(self._safe(self._zip(upload) if is_zip else self._tar(upload))))
        except (*_DAMAGE, NotImplementedError) as error:
            message = f"{upload.name} is damaged, cut short or not a zip or tar archive. Pack it again."
            raise UnusableInputError("bad_archive", message) from error

    def _safe(self, members: Iterable[_Member]) -> Iterator[_Member]:
        for name, member in members:
            path = inside(name)
            if path is None:
                reason = "Its path leads out of the archive."
                self.skipped.append(
                    Skip(name, None, "unsafe_path", reason, name.endswith(REPOSITORY_SUFFIXES))
                )
            elif not is_ignored(path):
                yield path, member

    def _spend(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > self.limits.unpacked_bytes:
            message = f"The archive unpacks to more than the limit of {self.limits.unpacked_bytes:,} bytes."
            raise UnusableInputError("archive_too_large", message)

    def _zip(self, upload: Upload) -> Iterator[_Member]:
        archive = zipfile.ZipFile(upload.stream)
        if {"tfplan", "tfstate"} <= set(archive.namelist()):
            message = (
                f"{upload.name} is a binary plan file. "
                "Send its JSON form instead: terraform show -json PLANFILE > plan.json"
            )
            raise UnusableInputError("binary_plan", message)
        check_file_count(self.limits, len(archive.infolist()))
        for info in archive.infolist():
            name = info.filename.replace("\\", "/")
            if info.flag_bits & 1:
                message = f"{upload.name} is encrypted. Pack it again without a password."
                raise UnusableInputError("encrypted_archive", message)
            if stat.S_ISLNK(info.external_attr >> 16):
                with archive.open(info) as target:
                    yield name, Link(target.read(_LONGEST_LINK).decode(errors="replace"))
            elif not name.endswith("/"):
                yield name, File(info.file_size, partial(self._unzip, archive, info))

    def _unzip(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo, size: int) -> bytes:
        self._spend(min(size, info.file_size))
        # zipfile bounds the memory of these two methods only.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError("unreadable", "It is packed with a method other than zip's usual deflate.")
        try:
            with archive.open(info) as stream:
                return stream.read(size)
        except _DAMAGE as error:
            raise UnreadableError("unreadable", "The file is damaged inside the archive.") from error

    def _tar(self, upload: Upload) -> Iterator[_Member]:
        with tarfile.open(fileobj=upload.stream, mode="r:*", errors="replace") as archive:
            files: dict[str, File] = {}
            for count, info in enumerate(archive, 1):
                check_file_count(self.limits, count)
                if info.issym():
                    yield info.name, Link(info.linkname)
                elif info.islnk() and info.linkname in files:
                    yield info.name, files[info.linkname]
                elif info.isfile():
                    files[info.name] = self._untar(archive, info)
                    yield info.name, files[info.name]
            _check_whole(archive)

    def _untar(self, archive: tarfile.TarFile, info: tarfile.TarInfo) -> File:
        kept = info.name.endswith(_KEPT_SUFFIXES) and not is_ignored(info.name)
        self._spend(info.size if kept else info.size // _PASSED_OVER_DISCOUNT)
        stream = archive.extractfile(info) if kept else None
        if stream is None:
            return File(info.size, _not_kept)
        return bytes_file(stream.read())


def _check_whole(archive: tarfile.TarFile) -> None:
    """tarfile takes a cut between two members for the end of the archive."""
    assert archive.fileobj is not None
    archive.fileobj.seek(archive.offset)
    if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError


def _not_kept(size: int) -> bytes:
    raise UnreadableError("unreadable", "Files of this kind are not read from a tar archive.")


def _without_wrapper(members: dict[str, File | Link]) -> dict[str, File | Link]:
    """Drop a single enclosing folder, such as GitHub's repo-main/, so that paths match a checkout's."""
    tops = {path.partition("/")[:2] for path in members if not path.startswith("._")}
    if len(tops) != 1 or not (wrapper := "".join(tops.pop())).endswith("/"):
        return members
    return {path.removeprefix(wrapper): member for path, member in members.items()}
