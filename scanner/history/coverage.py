"""Which roots a report speaks for, by kind of input. It says nothing about any other root."""

import posixpath
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from scanner.engine.inputs.intake import Intake
from scanner.engine.inputs.tree import CONFIG_SUFFIXES, FileTree, folder_of, inside
from scanner.engine.report import InputKind, Verdict
from scanner.engine.reports.json_report import JsonObject
from scanner.history.models import Kind
from scanner.models import Scan
from scanner.text import storable

_ALONE = {
    InputKind.PLAN_JSON: Kind.PLAN_JSON,
    InputKind.PLAN_TEXT: Kind.PLAN_TEXT,
    InputKind.CONFIG: Kind.PASTED_CONFIG,
}
_BESIDE_CODE = _ALONE | {
    InputKind.PLAN_JSON: Kind.PLAN_JSON_WITH_CODE,
    InputKind.PLAN_TEXT: Kind.PLAN_TEXT_WITH_CODE,
}


class Subject(NamedTuple):
    root: str
    kind: str


@dataclass
class Seen:
    findings: list[JsonObject] = field(default_factory=list)
    modules: list[JsonObject] = field(default_factory=list)


def root_of(item: JsonObject, scan: Scan) -> str:
    return in_repository(_root_in_upload(item, scan), scan)


def in_repository(path: str, scan: Scan) -> str:
    """A report's paths start at the upload, and history's at the top of the repository."""
    return posixpath.normpath(f"{scan.folder}/{path}") if scan.folder else path


def in_upload(path: str, scan: Scan) -> str:
    return posixpath.relpath(f"/{path}", f"/{scan.folder}") if scan.folder else path


def _root_in_upload(item: JsonObject, scan: Scan) -> str:
    """A plan does not name its root, so it takes the one that the sender named."""
    return storable(item.get("root") or inside(scan.root.replace("\\", "/")) or scan.root)


def covered(scan: Scan, report: JsonObject, intake: Intake, known_roots: set[str]) -> dict[Subject, Seen]:
    if report["verdict"] == Verdict.NOT_APPLICABLE:
        return {}
    kinds = _kinds_by_input(report, intake)
    seen = _named(scan, report, kinds)
    roots = {subject.root for subject in seen} or {root_of({}, scan)}
    if intake.has_configuration:
        # A report does not name a root that has neither a finding nor a module call.
        for root in roots | known_roots:
            if _was_read(in_upload(root, scan), scan, intake.tree):
                seen.setdefault(Subject(root, Kind.CONFIG), Seen())
    eventful = {item["input"] for item in (*report["findings"], *report["changes"])}
    for name, kind in kinds.items():
        if kind.is_plan and name not in eventful:
            # A clean plan among several roots speaks for one only when it lies in that root's folder.
            homes = {in_repository(folder_of(name), scan)} if "/" in name else set()
            for root in roots if len(roots) == 1 else roots & homes:
                seen.setdefault(Subject(root, kind), Seen())
    return seen


def _named(scan: Scan, report: JsonObject, kinds: dict[str, Kind]) -> dict[Subject, Seen]:
    seen = defaultdict[Subject, Seen](Seen)
    for item in (*report["findings"], *report["changes"]):
        if kind := kinds.get(item["input"]):
            seen[Subject(root_of(item, scan), kind)].findings += [item] if "fingerprint" in item else []
    # A module call does not name its input. With code in the scan, those that have a root are the code's.
    if kind := min(kinds.values(), key=list(Kind).index, default=None):
        for module in report["modules"]:
            if kind.is_plan or module["root"]:
                seen[Subject(root_of(module, scan), kind)].modules.append(module)
    return dict(seen)


def _was_read(root: str, scan: Scan, tree: FileTree) -> bool:
    """A root that is not in the upload may have been deleted, or only left out."""
    is_chosen = not scan.root or root == _root_in_upload({}, scan)
    files = tree.folders.get(root, [])
    return is_chosen and any(path.endswith(CONFIG_SUFFIXES) and not tree.is_excluded(path) for path in files)


def _kinds_by_input(report: JsonObject, intake: Intake) -> dict[str, Kind]:
    """A paste can be of several kinds. An error alone has none: its absence later proves nothing."""
    kinds = {intake.repository_name: Kind.CONFIG} if intake.has_configuration else {}
    for given, kind in (_BESIDE_CODE if intake.has_configuration else _ALONE).items():
        for item in report["inputs"]:
            if item["kind"] == given:
                kinds.setdefault(item["name"], kind)
    return kinds
