"""Which roots a report speaks for, by kind of input. It says nothing about any other root."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from scanner.engine.inputs.sources import PASTE_NAME
from scanner.engine.inputs.tree import CONFIG_SUFFIXES, FileTree, folder_of, inside
from scanner.engine.report import Verdict
from scanner.engine.reports.json_report import JsonObject
from scanner.history.models import Kind
from scanner.models import Scan
from scanner.text import storable

_WITH_CODE = {Kind.PLAN_JSON: Kind.PLAN_JSON_WITH_CODE, Kind.PLAN_TEXT: Kind.PLAN_TEXT_WITH_CODE}


class Subject(NamedTuple):
    root: str
    kind: str


@dataclass
class Seen:
    findings: list[JsonObject] = field(default_factory=list)
    modules: list[JsonObject] = field(default_factory=list)


def root_of(item: JsonObject, scan: Scan) -> str:
    """A plan does not name its root, so it takes the one that the sender named."""
    return storable(item.get("root") or inside(scan.root.replace("\\", "/")) or scan.root)


def covered(scan: Scan, report: JsonObject) -> dict[Subject, Seen]:
    seen: dict[Subject, Seen] = defaultdict(Seen)
    if report["verdict"] == Verdict.NOT_APPLICABLE:
        return seen
    kinds = _kinds_by_input(report)
    code = next((kind for kind in kinds.values() if not kind.is_plan), None)
    plans = {name: kind for name, kind in kinds.items() if kind.is_plan}
    placed_plans = set()
    for item in (*report["findings"], *report["changes"]):
        if kind := kinds.get(item["input"]):
            placed_plans.add(item["input"])
            seen[Subject(root_of(item, scan), kind)].findings += [item] if "fingerprint" in item else []
    if kind := code or next(iter(plans.values()), None):
        for module in report["modules"]:
            seen[Subject(root_of(module, scan), kind)].modules.append(module)
    roots = {subject.root for subject in seen} or {root_of({}, scan)}
    for name in plans.keys() - placed_plans:
        # A clean plan among several roots speaks for one only when it lies in that root's folder.
        for root in roots if len(roots) == 1 else roots & {folder_of(name)} - {"."}:
            seen[Subject(root, plans[name])]
    return seen


def was_read(root: str, scan: Scan, tree: FileTree) -> bool:
    """A root that is not in the upload may have been deleted, or only left out."""
    is_chosen = not scan.root or root == root_of({}, scan)
    files = tree.folders.get(root, [])
    return is_chosen and any(path.endswith(CONFIG_SUFFIXES) and not tree.is_excluded(path) for path in files)


def _kinds_by_input(report: JsonObject) -> dict[str, Kind]:
    """A paste can be of several kinds. An error alone has none: its absence later proves nothing."""
    kinds: dict[str, Kind] = {}
    for kind in (Kind.PLAN_JSON, Kind.PLAN_TEXT, Kind.CONFIG):
        for name in (item["name"] for item in report["inputs"] if item["kind"] == kind):
            kinds.setdefault(name, Kind.PASTED_CONFIG if (name, kind) == (PASTE_NAME, Kind.CONFIG) else kind)
    if any(item["kind"] == Kind.CONFIG for item in report["inputs"]):
        return {name: _WITH_CODE.get(kind, kind) for name, kind in kinds.items()}
    return kinds
