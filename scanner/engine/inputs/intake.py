"""Sorts a scan's sources into one repository and any number of plans and pasted texts."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path

from scanner.engine.inputs.documents import HEAD, Document, empty, packed_document, read_document
from scanner.engine.inputs.folders import list_folder
from scanner.engine.inputs.sources import Folder, Source, UnusableInputError, Upload, is_archive
from scanner.engine.inputs.tree import (
    CONFIG_FILES,
    CONFIG_SUFFIXES,
    REPOSITORY_SUFFIXES,
    SUPPLIED_MODULES,
    VARIABLE_SUFFIXES,
    File,
    FileTree,
    Member,
    UnreadableError,
    bytes_file,
    check_file_count,
    inside,
)
from scanner.engine.options import Options
from scanner.engine.policy.config_file import Config, read_config
from scanner.engine.report import Skip

_BYSTANDERS = ("unrecognised", "not_a_plan", "state_file", "binary_file", "empty")
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".tar.gz")
_DATA_SUFFIXES = (".yaml", ".yml", ".tpl", ".tftpl")


@dataclass
class Intake:
    tree: FileTree
    repository_name: str = ""
    documents: list[Document] = field(default_factory=list)
    var_files: list[str] = field(default_factory=list)  # paths in the tree; later ones win
    module_map: dict[str, str] = field(default_factory=dict)  # source -> folder in the tree
    skipped: list[Skip] = field(default_factory=list)
    config: Config = field(default_factory=Config)
    refused: dict[str, UnusableInputError] = field(default_factory=dict)  # by name

    def refuse(self, name: str, error: UnusableInputError) -> None:
        """One unusable file among several: the others are still scanned."""
        self.refused[name] = error
        is_bystander = error.code in _BYSTANDERS and "plan" not in name.lower()
        self.skipped.append(Skip(name, None, error.code, error.message, relevant=not is_bystander))

    @property
    def has_configuration(self) -> bool:
        code = (path for path in self.tree.members if path.endswith((*CONFIG_SUFFIXES, "terragrunt.hcl")))
        return not all(map(self.tree.is_excluded, code))


def take_in(sources: Sequence[Source], options: Options) -> Intake:
    limits = options.limits
    folders = [source.path for source in sources if isinstance(source, Folder)]
    uploads = [source for source in sources if isinstance(source, Upload)]
    archives = [upload for upload in uploads if is_archive(upload.read(HEAD))]
    intake = Intake(FileTree({}, limits))
    for folder, mount in zip(folders, _mounts(folders), strict=True):
        _mount(intake, mount, list_folder(folder, limits, intake.skipped))
    unpacked = _unpack(intake, archives) if archives else {}
    for archive, members in unpacked.items():
        _mount(intake, archive.name if len(unpacked) + len(folders) > 1 else ".", members.items())
    packed = sorted(intake.tree.members)
    loose = _take_loose(intake, [upload for upload in uploads if upload not in archives], bool(packed))
    if options.config:
        intake.tree.members[CONFIG_FILES[0]] = bytes_file(options.config.whole(limits, "source_file_bytes"))
    intake.config = read_config(intake.tree, options.root)
    intake.tree.exclude((*intake.config.exclude, *options.exclude))
    _take_packed_plans(intake, packed)
    names = [*(folder.resolve().name for folder in folders), *(archive.name for archive in unpacked)]
    intake.repository_name = ", ".join(names) or (loose[0] if len(loose) == 1 else f"{len(loose)} files")
    intake.var_files += (_var_file(intake.tree, chosen) for chosen in options.var_files)
    if not (intake.has_configuration or intake.documents):
        raise next(iter(intake.refused.values()), _nothing_to_scan(intake))
    if intake.has_configuration:
        intake.module_map = {
            source: _supply(intake, path, folders) for source, path in options.module_map.items()
        }
    return intake


def _unpack(intake: Intake, archives: list[Upload]) -> dict[Upload, dict[str, Member]]:
    from scanner.engine.inputs.archives import ArchiveReader  # zipfile and tarfile are slow to load

    reader, unpacked = ArchiveReader(intake.tree.limits, intake.skipped), {}
    for archive in archives:
        try:
            unpacked[archive] = reader.members(archive)
        except UnusableInputError as error:
            intake.refuse(archive.name, error)
    return unpacked


def _supply(intake: Intake, module: Path, scanned: list[Path]) -> str:
    module = module.resolve()
    for folder, mount in zip(scanned, _mounts(scanned), strict=True):
        if module.is_relative_to(folder.resolve()):
            return (mount / module.relative_to(folder.resolve())).as_posix()
    mount = SUPPLIED_MODULES + module.name
    while any(path.startswith(f"{mount}/") for path in intake.tree.members):
        mount += "_"
    _mount(intake, mount, list_folder(module, intake.tree.limits, intake.skipped))
    return mount


def _var_file(tree: FileTree, chosen: str | Upload) -> str:
    if isinstance(chosen, str):
        path = inside(chosen.replace("\\", "/"))
        if path is None or not path.endswith(VARIABLE_SUFFIXES) or not tree.has_file(path):
            raise UnusableInputError("unknown_var_file", f"The input holds no .tfvars file at {chosen}.")
        return path
    # It gets a tfvars name whatever it was called, because excerpts never come from those.
    name = _relative(chosen.name).rpartition("/")[2]
    if not name.endswith(VARIABLE_SUFFIXES):
        name = name.removesuffix(".json") + (".tfvars.json" if name.endswith(".json") else ".tfvars")
    data = chosen.whole(tree.limits, "source_file_bytes")
    for path in tree.members:
        is_namesake = f"/{path}".endswith(f"/{name}") and tree.has_file(path)
        with suppress(UnreadableError):
            if is_namesake and tree.head(path, len(data) + 1) == data:
                return path
    path = name
    while path in tree.members:
        path = f"var-file/{path}"
    tree.members[path] = bytes_file(data)
    return path


def _mounts(folders: list[Path]) -> list[str]:
    """Several folders keep their places relative to each other, so one can call modules in another."""
    resolved = [folder.resolve() for folder in folders]
    return [folder.relative_to(os.path.commonpath(resolved)).as_posix() for folder in resolved]


def _mount(intake: Intake, mount: str, members: Iterable[tuple[str, Member]]) -> None:
    prefix = "" if mount == "." else _relative(mount) + "/"
    for path, member in members:
        intake.tree.members[prefix + path] = member
        check_file_count(intake.tree.limits, len(intake.tree.members))


def _relative(name: str) -> str:
    name = name.replace("\\", "/")
    return inside(name) or name.rpartition("/")[2]


def _take_loose(intake: Intake, uploads: list[Upload], beside_repository: bool) -> list[str]:
    with_code = any(upload.name.endswith(REPOSITORY_SUFFIXES) for upload in uploads)
    paths = []
    for upload in uploads:
        size = upload.size
        path = _relative(upload.name)
        if not path.endswith(REPOSITORY_SUFFIXES + CONFIG_FILES + (_DATA_SUFFIXES if with_code else ())):
            try:
                intake.documents.append(read_document(upload, intake.tree.limits))
            except UnusableInputError as error:
                intake.refuse(upload.name, error)
            continue
        if path in intake.tree.members:
            message = f"Two files are called {path}. Send a zip or tar.gz archive, which keeps their folders."
            raise UnusableInputError("duplicate_name", message)
        if not size and len(uploads) == 1 and not beside_repository:
            raise empty(upload.name)
        intake.tree.members[path] = File(size, upload.read)
        paths.append(path)
        if beside_repository and path.endswith(VARIABLE_SUFFIXES):
            intake.var_files.append(path)
    return paths


def _take_packed_plans(intake: Intake, paths: list[str]) -> None:
    beside_code = intake.has_configuration
    for path in filterfalse(intake.tree.is_excluded, paths):
        try:
            if document := packed_document(intake.tree, path, beside_code=beside_code):
                intake.documents.append(document)
        except UnreadableError as error:
            intake.skipped.append(Skip(path, None, error.code, error.reason, relevant=True))


def _nothing_to_scan(intake: Intake) -> UnusableInputError:
    if not intake.tree.members and not intake.skipped:
        return UnusableInputError("empty", "The input is empty. Send .tf files, a plan or an error.")
    if unread := next((skip for skip in intake.skipped if skip.relevant), None):
        return UnusableInputError(unread.code, f"{unread.file} was not read. {unread.reason}")
    if any(path.endswith(CONFIG_SUFFIXES) for path in intake.tree.members):
        return UnusableInputError("all_excluded", "The exclude patterns leave nothing to scan.")
    message = (
        "The input holds no .tf, .tf.json, .tofu or terragrunt.hcl file that can be read, and no plan. "
        "Send the folder with the configuration, or the output of terraform show -json PLANFILE."
    )
    if any(path.endswith(_ARCHIVE_SUFFIXES) for path in intake.tree.members):
        message += " An archive among the files is not opened: send it by itself."
    return UnusableInputError("no_terraform", message)
