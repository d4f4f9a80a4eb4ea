"""What runs where, from each root's latest complete scan of its project's default branch."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, QuerySet

from kb.entry import Severity
from kb.versions import Version
from scanner.history import standing
from scanner.history.models import Change, Kind, Series, Sighting, Snapshot
from scanner.projects.models import Project

UNKNOWN_VERSION = "unknown"


@dataclass
class Root:
    project: Project
    name: str
    snapshots: list[Snapshot] = field(default_factory=list)  # newest first, one for each series
    sightings: list[Sighting] = field(default_factory=list)  # worst first
    has_newer_incomplete_scan: bool = False

    @property
    def source(self) -> Snapshot:
        """The snapshot that the versions come from. Plan output names none, and says nothing by that."""
        telling = (s for s in self.snapshots if s.series.kind == Kind.CONFIG or _versions_in(s) - {None})
        return next(telling, self.snapshots[0])

    @property
    def versions(self) -> list[str]:
        return sorted({version or UNKNOWN_VERSION for version in _versions_in(self.source)}, key=newest_first)

    @property
    def findings_by_severity(self) -> list[tuple[Severity, int]]:
        return standing.by_severity(standing.Changes.among(self.sightings).failing)

    @property
    def pitfalls(self) -> list[Sighting]:
        """The surest and worst sighting of each. Suppressed or not, the root is exposed."""
        ordered = sorted(self.sightings, key=lambda s: (s.is_possible, Severity(s.severity).rank))
        return list({sighting.pitfall: sighting for sighting in reversed(ordered)}.values())


def _versions_in(snapshot: Snapshot) -> set[str | None]:
    return {module["version"] for module in snapshot.modules}


def newest_first(version: str) -> list[int]:
    return [1] if version == UNKNOWN_VERSION else [-part for part in Version.parse(version)]


def default_series(projects: Iterable[Project]) -> QuerySet[Series]:
    return Series.objects.filter(project__in=projects, branch=F("project__default_branch"), module_version="")


def exposures(snapshots: list[Snapshot], **conditions: Any) -> list[Sighting]:
    return standing.current(snapshots, change__in=set(Change) - {Change.FIXED}, **conditions)


def roots(projects: QuerySet[Project]) -> list[Root]:
    """By project and name. A root that has had only incomplete scans has no snapshots."""
    series = default_series(projects)
    found: dict[tuple[int, str], Root] = {}
    for snapshot in standing.latest(series):
        root = found.setdefault(_key(snapshot), Root(snapshot.series.project, snapshot.series.root))
        root.has_newer_incomplete_scan |= not snapshot.complete
    complete = standing.latest(series, complete=True)
    sightings = defaultdict[tuple[int, str], list[Sighting]](list)
    for sighting in exposures(complete):
        sightings[_key(sighting.snapshot)].append(sighting)
    for snapshot in complete:
        root = found.setdefault(_key(snapshot), Root(snapshot.series.project, snapshot.series.root))
        root.snapshots.append(snapshot)
        root.sightings = sightings[_key(snapshot)]
    return sorted(found.values(), key=lambda root: (root.project.name, root.name))


def _key(snapshot: Snapshot) -> tuple[int, str]:
    return snapshot.series.project_id, snapshot.series.root
