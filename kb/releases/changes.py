"""What releases do to a running cluster. changes.yaml is kept by hand."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any

from kb.entry import Severity, read_yaml
from kb.releases import DATA_FOLDER
from kb.versions import Version

_ANY = Version(0)


class Kind(StrEnum):
    """What does harm without an error comes first."""

    REPLACES = "replaces"
    DROPS = "drops"
    ROLLS = "rolls"
    CHANGES = "changes"
    FAILS = "fails"
    BEGINS = "begins"
    ENDS = "ends"

    @property
    def rank(self) -> int:
        return list(Kind).index(self)


class Phase(StrEnum):
    """In the order of a checklist."""

    BEFORE = "before"  # on the old release
    EDIT = "edit"
    STATE = "state"
    APPLY = "apply"
    AFTER = "after"


@dataclass(frozen=True)
class Task:
    phase: Phase
    text: str
    apply: bool = False  # it ends with an apply of its own
    command: str | None = None
    settings: str | None = None  # arguments for the module's call
    change: str | None = None  # the name of the change that asks for it
    when: str | None = None  # that change's
    pitfall: str | None = None

    @property
    def rank(self) -> tuple[int, int]:
        """In each phase, what every upgrade needs comes first."""
        names = [None, *(change.name for change in changes())]
        return list(Phase).index(self.phase), names.index(self.change)


@dataclass(frozen=True)
class Change:
    name: str
    release: Version  # the first that has it
    kind: Kind
    severity: Severity
    when: str  # continues "If ..."
    message: str
    fix: str
    pitfall: str | None = None
    since: Version = _ANY  # an upgrade from an older release never had what it takes away
    covers: tuple[str, ...] = ()  # inputs and keys whose removal or new default it explains
    tasks: tuple[Task, ...] = ()


@cache
def changes() -> tuple[Change, ...]:
    written = read_yaml((DATA_FOLDER / "changes.yaml").read_text(encoding="utf-8"))
    return tuple(_change(name, fields) for name, fields in written.items())


def between(start: Version, target: Version) -> list[Change]:
    return [change for change in changes() if change.since <= start < change.release <= target]


def _change(name: str, fields: dict[str, Any]) -> Change:
    tasks = (
        Task(
            **task | {"phase": Phase(task["phase"])},
            change=name,
            when=fields["when"],
            pitfall=fields.get("pitfall"),
        )
        for task in fields.get("tasks", ())
    )
    typed: dict[str, Any] = {
        "release": Version.parse(fields["release"]),
        "since": Version.parse(fields.get("since", "0")),
        "kind": Kind(fields["kind"]),
        "severity": Severity(fields["severity"]),
        "covers": tuple(fields.get("covers", ())),
        "tasks": tuple(tasks),
    }
    return Change(name, **fields | typed)
