"""Compares a project's finished scan with the last comparable one, and records the result."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import copy

from django.db.models import QuerySet

from scanner.engine.inputs.intake import Intake
from scanner.engine.inputs.tree import FileTree
from scanner.engine.policy.acceptances import can_be_accepted
from scanner.engine.reports.json_report import JsonObject
from scanner.history import standing
from scanner.history.coverage import Subject, covered, in_repository, in_upload
from scanner.history.models import Change, Kind, Series, Sighting, Snapshot
from scanner.models import Scan
from scanner.text import storable

SUPPRESSED = "suppressed"  # stands beside the severities in Scan.totals


def record(scan: Scan, report: JsonObject, intake: Intake) -> None:
    """The caller holds the lock on the project."""
    key = {
        "project_id": scan.project_id,
        "branch": scan.branch,
        "var_files": ", ".join(stored["name"] for stored in scan.var_files),
        "module_version": scan.module_version,
    }
    comparable = Series.objects.filter(**key)
    series = {Subject(one.root, one.kind): one for one in comparable}
    seen = covered(scan, report, intake, {subject.root for subject in series if subject.kind == Kind.CONFIG})
    if not seen:
        return
    previous = standing.latest(comparable, taken_at__lt=scan.created_at)
    before: dict[int, list[Sighting]] = {snapshot.series_id: [] for snapshot in previous}
    for sighting in standing.sightings_in(previous):
        if sighting.change != Change.FIXED:
            before[sighting.snapshot.series_id].append(sighting)
    for subject in seen:
        if subject not in series:
            series[subject] = Series.objects.create(**key, **subject._asdict())

    sightings: list[Sighting] = []
    for subject, shown in seen.items():
        its_series = series[subject]
        snapshot = Snapshot.objects.create(
            series=its_series,
            scan=scan,
            taken_at=scan.created_at,
            complete=report["complete"],
            is_first=its_series.id not in before,
            modules=[{"address": storable(m["address"]), "version": m["version"]} for m in shown.modules],
            excludes=[storable(skip["file"]) for skip in report["skipped"] if skip["code"] == "excluded"],
        )
        now = [_sighting(snapshot, finding) for finding in shown.findings]
        earlier = before.get(its_series.id, [])
        if subject.kind == Kind.CONFIG:
            now += _told_by_the_plan(snapshot, now, earlier, report)
        is_conclusive = _is_conclusive(snapshot, report)
        sightings += _compared(snapshot, now, earlier, intake.tree, is_conclusive)
    Sighting.objects.bulk_create(sightings)
    _sum_up(scan, sightings, Series.objects.filter(project=scan.project_id, branch=scan.branch))


def _sighting(snapshot: Snapshot, finding: JsonObject) -> Sighting:
    location, suppression = finding["location"] or {}, finding["suppression"] or {}
    return Sighting(
        snapshot=snapshot,
        change=Change.NEW,
        since=snapshot.taken_at,
        **{name: finding[name] for name in ("fingerprint", "pitfall", "severity", "confidence")},
        address=storable(finding["address"]),
        environment=storable(finding["environment"] or ""),
        file=storable(in_repository(location["file"], snapshot.scan)) if location else "",
        line=location.get("line"),
        acceptable=can_be_accepted(finding),
        suppression=suppression.get("kind", ""),
        reason=storable(suppression.get("reason", "")),
    )


def _told_by_the_plan(
    snapshot: Snapshot, now: list[Sighting], earlier: list[Sighting], report: JsonObject
) -> Iterator[Sighting]:
    """When a plan or an error shows a hazard of the code, the report gives only that, but it is not fixed."""
    missing = {sighting.fingerprint for sighting in earlier} - {sighting.fingerprint for sighting in now}
    return (_sighting(snapshot, f) for f in report["findings"] if f["fingerprint"] in missing)


def _compared(
    snapshot: Snapshot, now: list[Sighting], earlier: list[Sighting], tree: FileTree, is_conclusive: bool
) -> Iterator[Sighting]:
    by_cause = defaultdict[tuple[str, str], list[Sighting]](list)
    for sighting in now:
        by_cause[sighting.pitfall, sighting.address].append(sighting)
    for old in earlier:
        # A finding that every environment has names none.
        heirs = [
            new
            for new in by_cause[old.pitfall, old.address]
            if new.environment == old.environment or not (new.environment and old.environment)
        ]
        for heir in heirs:
            if heir.is_possible or not old.is_possible:
                heir.change, heir.since = Change.OPEN, min(heir.since, old.since)
        if not heirs and not _is_excluded_now(old, snapshot, tree):
            gone = copy(old)
            gone.pk, gone.snapshot = None, snapshot
            gone.change = Change.FIXED if is_conclusive else Change.UNCHECKED
            yield gone
    yield from now


def _is_conclusive(snapshot: Snapshot, report: JsonObject) -> bool:
    is_targeted = any(skip["code"] == "plan_targeted" for skip in report["skipped"])
    if is_targeted and Kind(snapshot.series.kind).is_plan:
        return False
    return snapshot.complete and not _may_be_of_another_root(snapshot)


def _may_be_of_another_root(snapshot: Snapshot) -> bool:
    """A plan that was sent with no root is filed under the top folder."""
    series, scan = snapshot.series, snapshot.scan
    if not Kind(series.kind).is_plan or series.root != "." or scan.root:
        return False
    known = Series.objects.filter(project=series.project_id).values_list("root", "kind").distinct()
    return len({root for root, kind in known if root != "." or kind == Kind.CONFIG}) > 1


def _is_excluded_now(old: Sighting, snapshot: Snapshot, tree: FileTree) -> bool:
    """Then it is neither fixed nor open. Any new pattern may have taken away an environment's file."""
    if old.environment and set(snapshot.excludes) - set(old.snapshot.excludes):
        return True
    return bool(old.file) and tree.is_excluded(in_upload(old.file, snapshot.scan))


def _sum_up(scan: Scan, sightings: list[Sighting], on_branch: QuerySet[Series]) -> None:
    own = standing.Changes.among(standing.distinct(sightings))
    totals = None
    if not scan.module_version:
        snapshots = standing.latest(on_branch.filter(module_version=""), taken_at__lte=scan.created_at)
        branch = standing.Changes.among(standing.current(snapshots))
        totals = Counter(sighting.severity for sighting in branch.failing)
        totals[SUPPRESSED] = len(branch.suppressed)
    Scan.objects.filter(id=scan.id).update(comparison=own.counts, totals=totals)
