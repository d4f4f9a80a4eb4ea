"""Read a scenario file into steps, each with the exact files and versions that it runs."""

import hashlib
import json
import shlex
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import yaml

from kb import recording
from kb.entry import read_yaml
from tools.lab.errors import LabError

FOLDER = "scenarios"
Files = dict[str, str]
Keep = dict[str, list[str]]
"""From patterns of addresses to patterns of the attributes that trimming must leave whole."""


@dataclass(frozen=True)
class Expectation:
    fails: bool = False
    output: list[str] = field(default_factory=list)
    actions: dict[str, str] = field(default_factory=dict)
    policies: dict[str, list[str]] = field(default_factory=dict)
    policy_calls: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Conditions:
    """How the mock behaves during one step."""

    addon_seconds: float = 0
    refuse: str = ""
    issuer_host: str = ""
    newest_image: str = ""
    aged: bool = False


@dataclass(frozen=True)
class ApiCall:
    """A change made behind Terraform's back."""

    service: str
    operation: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Step:
    title: str
    config: list[str]
    files: Files
    versions: dict[str, str]
    expect: Expectation
    mock: Conditions
    run: str = ""
    aws: ApiCall | None = None
    show: list[str] = field(default_factory=list)
    keep: Keep = field(default_factory=dict)
    scan: list[str] | None = None

    def __post_init__(self) -> None:
        if bool(self.run) == bool(self.aws):
            raise ValueError(f"step {self.title!r} needs one of `run` and `aws`")
        if self.expect.actions and self.verb != "plan":
            raise ValueError(f"step {self.title!r} expects actions, which only a plan has")
        if not isinstance(self.keep, dict) or not all(isinstance(it, list) for it in self.keep.values()):
            raise ValueError(f"`keep` of step {self.title!r} must map addresses to lists of attributes")
        if (self.verb == "plan" or self.expect.fails) and self.expect == Expectation(self.expect.fails):
            raise ValueError(f"step {self.title!r} does not say what it expects to see")

    @property
    def arguments(self) -> list[str]:
        return shlex.split(self.run)

    @property
    def verb(self) -> str:
        return self.run.partition(" ")[0]


@dataclass(frozen=True)
class Scenario:
    path: Path
    title: str
    steps: list[Step]

    @property
    def name(self) -> str:
        return f"{self.path.parents[1].name}/{self.path.stem}"

    @property
    def recorded(self) -> Path:
        return self.path.parents[1] / recording.FOLDER / self.path.stem

    @property
    def digest(self) -> str:
        """Of all that shapes a recording. What the scanner should say does not."""
        steps = [asdict(step, dict_factory=_what_is_set) for step in self.steps]
        return hashlib.sha256(json.dumps([self.title, steps], sort_keys=True).encode()).hexdigest()

    @property
    def is_recorded(self) -> bool:
        """As it is now, and not in some earlier form."""
        manifest = self.recorded / recording.MANIFEST
        return manifest.exists() and json.loads(manifest.read_bytes())["digest"] == self.digest


def _what_is_set(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """Leaves out empty fields, so that a new optional key does not make every recording stale."""
    return {name: value for name, value in fields if value and name != "scan"}


def paths_in(entry_folder: Path) -> list[Path]:
    return sorted((entry_folder / FOLDER).glob("*.yaml"))


def load(path: Path) -> Scenario:
    try:
        return _build(path.resolve(), **read_yaml(path.read_text(encoding="utf-8")))
    except (OSError, TypeError, ValueError, yaml.YAMLError) as error:
        raise LabError(f"{path} is not a valid scenario: {error}") from error


def _build(
    path: Path,
    title: str,
    versions: dict[str, str],
    steps: list[dict[str, Any]],
    edits: dict[str, list[dict[str, str]]] | None = None,
) -> Scenario:
    built: list[Step] = []
    config: list[str] = []
    for fields in steps:
        config = fields.pop("config", config)
        versions = versions | fields.pop("versions", {})
        call = fields.pop("aws", None)
        step = Step(
            config=config,
            files=compose(path.parents[1], config, edits or {}),
            versions=versions,
            expect=Expectation(**fields.pop("expect", {})),
            mock=Conditions(**fields.pop("mock", {})),
            aws=ApiCall(**call) if call else None,
            **fields,
        )
        built.append(step)
    return Scenario(path, title, built)


def compose(top: Path, config: list[str], edits: dict[str, list[dict[str, str]]]) -> Files:
    """Apply the named layers in order. A layer is an edit, or a folder whose files are laid on top."""
    files: Files = {}
    for layer in config:
        if layer in edits:
            for edit in edits[layer]:
                _edit(files, **edit)
        elif (folder := top / layer).is_dir():
            files |= read_files(folder)
        else:
            raise ValueError(f"{layer!r} is neither an edit nor a folder of the entry")
    if not files:
        raise ValueError("the first step needs a `config`")
    return files


def read_files(folder: Path) -> Files:
    """Line ends are kept. Hidden files and folders, such as .git and .terraform, are left out."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    try:
        return {name: (folder / name).read_bytes().decode() for name in names if "/." not in f"/{name}"}
    except UnicodeDecodeError as error:
        raise LabError(f"{folder} holds a file that is not UTF-8 text.") from error


def _edit(files: Files, new: str, old: str | None = None, file: str = "main.tf") -> None:
    text = files.get(file, "")
    if old is None:
        files[file] = f"{text}\n{new}".lstrip()
    elif text.count(old) == 1:
        files[file] = text.replace(old, new)
    else:
        raise ValueError(f"{old!r} must occur once in {file}, and occurs {text.count(old)} times")
