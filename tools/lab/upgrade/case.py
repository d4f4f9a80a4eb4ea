"""A configuration, and the upgrades to take it through."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import yaml

from kb import recording
from kb.entry import read_yaml
from tools.lab.errors import LabError
from tools.lab.scenario import Files, compose

CASES = Path(__file__).parents[3] / "tests" / "upgrades"
VERSIONS = {"terraform": "1.15.5", "aws": "5.100.0"}
NEWER_AWS = ("5.100.0", "6.46.0")
"""What `init -upgrade` may choose from. It takes the newest that the constraints allow, as a user's would."""


@dataclass(frozen=True)
class Upgrade:
    to: str
    plan: bool = False
    ami_types: list[str] = field(default_factory=list)
    by_hand: Files | None = None
    """In a control, the files that stand in for the rewriter's."""
    fails: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Case:
    name: str
    files: Files
    upgrades: list[Upgrade]
    title: str = ""
    root: str = "."
    versions: dict[str, str] = field(default_factory=VERSIONS.copy)
    recorded: Path | None = None

    @property
    def digest(self) -> str:
        return digest(asdict(self) | {"recorded": None})


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def paths() -> list[Path]:
    return sorted(CASES.glob("*/*.yaml"))


def load(path: Path) -> Case:
    try:
        return _build(path.resolve(), **read_yaml(path.read_text(encoding="utf-8")))
    except (OSError, TypeError, ValueError, yaml.YAMLError) as error:
        raise LabError(f"{path} is not a valid upgrade case: {error}") from error


def _build(
    path: Path,
    title: str,
    upgrades: list[dict[str, Any]],
    edits: dict[str, list[dict[str, str]]] | None = None,
    versions: dict[str, str] | None = None,
) -> Case:
    def files(layers: list[str]) -> Files:
        return compose(path.parent, layers, edits or {})

    def upgrade(by_hand: list[str] | None = None, **fields: Any) -> Upgrade:
        return Upgrade(by_hand=files(by_hand) if by_hand else None, **fields)

    return Case(
        name=f"{path.parent.name}/{path.stem}",
        files=files(["config"]),
        upgrades=[upgrade(**fields) for fields in upgrades],
        title=title,
        versions=VERSIONS | (versions or {}),
        recorded=path.parent / recording.FOLDER / path.stem,
    )
