"""Sorts a scan's sources into one repository and any number of plans and pasted texts."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from scanner.engine.inputs.archives import ArchiveReader, is_archive
from scanner.engine.inputs.decoding import decode
from scanner.engine.inputs.folders import list_folder
from scanner.engine.inputs.sources import Folder, Source, UnusableInputError, Upload
from scanner.engine.inputs.tree import (
    CONFIG_FILES,
    CONFIG_SUFFIXES,
    REPOSITORY_SUFFIXES,
    SUPPLIED_MODULES,
    VARIABLE_SUFFIXES,
    File,
    FileTree,
    Link,
    UnreadableError,
    bytes_file,
    check_file_count,
    folder_of,
    inside,
)
from scanner.engine.options import Options
from scanner.engine.policy.config_file import Config, read_config
from scanner.engine.report import Skip

_HEAD = 1024
_BYSTANDERS = ("unrecognised", "not_a_plan", "state_file", "binary_file", "empty")
_DATA_SUFFIXES = (".yaml", ".yml", ".tpl", ".tftpl")


@dataclass(frozen=True)
class Document:
    """A plan, a log or a paste."""

    name: str
    text: str
    folder: str | None = None  # where it lay in the repository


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
    archives = [upload for upload in uploads if is_archive(_read(upload, _HEAD))]
    intake = Intake(FileTree({}, limits))
    for folder, mount in zip(folders, _mounts(folders), strict=True):
        _mount(intake, mount, dict(list_folder(folder)))
    reader = ArchiveReader(limits, intake.skipped)
    unpacked = {}
    for archive in archives:
        try:
            unpacked[archive] = reader.members(archive)
        except UnusableInputError as error:
            intake.refuse(archive.name, error)
    for archive, members in unpacked.items():
        _mount(intake, archive.name if len(unpacked) + len(folders) > 1 else ".", members)
    packed = sorted(intake.tree.members)
    loose = _take_loose(intake, [upload for upload in uploads if upload not in archives], bool(packed))
    if options.config:
        intake.tree.members[CONFIG_FILES[0]] = bytes_file(_read(options.config, limits.source_file_bytes + 1))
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


def _supply(intake: Intake, module: Path, scanned: list[Path]) -> str:
    module = module.resolve()
    for folder, mount in zip(scanned, _mounts(scanned), strict=True):
        if module.is_relative_to(folder.resolve()):
            return (mount / module.relative_to(folder.resolve())).as_posix()
    mount = SUPPLIED_MODULES + module.name
    while any(path.startswith(f"{mount}/") for path in intake.tree.members):
        mount += "_"
    _mount(intake, mount, dict(list_folder(module)))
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
    data = _read(chosen, tree.limits.source_file_bytes + 1)
    for path in tree.members:
        is_namesake = f"/{path}".endswith(f"/{name}") and tree.has_file(path)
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


def _mount(intake: Intake, mount: str, members: dict[str, File | Link]) -> None:
    prefix = "" if mount == "." else _relative(mount) + "/"
    intake.tree.members.update((prefix + path, member) for path, member in members.items())
    check_file_count(intake.tree.limits, len(intake.tree.members))


def _relative(name: str) -> str:
    name = name.replace("\\", "/")
    return inside(name) or name.rpartition("/")[2]


def _take_loose(intake: Intake, uploads: list[Upload], beside_repository: bool) -> list[str]:
    with_code = any(upload.name.endswith(REPOSITORY_SUFFIXES) for upload in uploads)
    paths = []
    for upload in uploads:
        size = upload.stream.seek(0, os.SEEK_END)
        path = _relative(upload.name)
        if not path.endswith(REPOSITORY_SUFFIXES + CONFIG_FILES + (_DATA_SUFFIXES if with_code else ())):
            try:
                intake.documents.append(_document(upload, intake.tree.limits.plan_bytes))
            except UnusableInputError as error:
                intake.refuse(upload.name, error)
            continue
        if path in intake.tree.members:
            message = f"Two files are called {path}. Send a zip or tar.gz archive, which keeps their folders."
            raise UnusableInputError("duplicate_name", message)
        if not size and len(uploads) == 1 and not beside_repository:
            raise _empty(upload)
        intake.tree.members[path] = File(size, partial(_read, upload))
        paths.append(path)
        if beside_repository and path.endswith(VARIABLE_SUFFIXES):
            intake.var_files.append(path)
    return paths


def _take_packed_plans(intake: Intake, paths: list[str]) -> None:
    tree = intake.tree
    for path in paths:
        if (
            not path.endswith(".json")
            or path.endswith(REPOSITORY_SUFFIXES)
            or tree.is_excluded(path)
            or not _starts_like_plan(tree, path)
        ):
            continue
        try:
            text = decode(tree.read(path, tree.limits.plan_bytes))
        except UnreadableError as error:
            intake.skipped.append(Skip(path, None, error.code, error.reason, relevant=True))
        else:
            intake.documents.append(Document(path, text, folder_of(path)))


def _starts_like_plan(tree: FileTree, path: str) -> bool:
    try:
        head = "".join(decode(tree.head(path, _HEAD)).split())
    except UnreadableError:
        return False
    if head.startswith('{"format_version"'):
        return '"variables":' in head or '"planned_values":' in head
    is_sorted = head.startswith(('{"applyable":', '{"checks":', '{"configuration":{"'))  # as by jq -S
    return is_sorted and "plan" in path.rpartition("/")[2].lower()


def _document(upload: Upload, limit: int) -> Document:
    data = _read(upload, limit + 1)
    if len(data) > limit:
        raise UnusableInputError("too_large", f"{upload.name} is larger than the limit of {limit:,} bytes.")
    text = decode(data)
    if not text or text.isspace():
        raise _empty(upload)
    if "\0" in text[:_HEAD]:
        message = f"{upload.name} is not text. Send .tf files, a zip or tar.gz of them, a plan or an error."
        raise UnusableInputError("binary_file", message)
    return Document(upload.name, text)


def _read(upload: Upload, size: int) -> bytes:
    upload.stream.seek(0)
    return upload.stream.read(size)


def _empty(upload: Upload) -> UnusableInputError:
    message = (
        f"{upload.name} is empty. Send .tf files, an archive of them, a plan or an error. "
        "If a command wrote this file, check that the command succeeded."
    )
    return UnusableInputError("empty", message)


def _nothing_to_scan(intake: Intake) -> UnusableInputError:
    if not intake.tree.members and not intake.skipped:
        return UnusableInputError("empty", "The input is empty. Send .tf files, a plan or an error.")
    if any(path.endswith(CONFIG_SUFFIXES) for path in intake.tree.members):
        return UnusableInputError("all_excluded", "The exclude patterns leave nothing to scan.")
    message = (
        "The input holds no .tf, .tf.json, .tofu or terragrunt.hcl file that can be read, and no plan. "
        "Send the folder with the configuration, or the output of terraform show -json PLANFILE."
    )
    return UnusableInputError("no_terraform", message)
