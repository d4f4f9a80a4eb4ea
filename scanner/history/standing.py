"""Where projects stand: the latest snapshot of each series. Every function runs a fixed number of queries."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from kb.entry import Severity
from scanner.history.models import Change, Series, Sighting, Snapshot
from scanner.projects import acceptances


def latest(series: QuerySet[Series], **conditions: Any) -> list[Snapshot]:
    """The newest snapshot of each series that meets the conditions, newest first."""
    newest = Snapshot.objects.filter(series=OuterRef("pk"), **conditions).order_by("-taken_at").values("id")
    chosen = series.annotate(newest=Subquery(newest[:1])).values("newest")
    snapshots = Snapshot.objects.filter(id__in=chosen).select_related("series__project")
    return list(snapshots.order_by("-taken_at", "series__root"))


def sightings_in(snapshots: Iterable[Snapshot], **conditions: Any) -> list[Sighting]:
    by_id = {snapshot.id: snapshot for snapshot in snapshots}
    sightings = list(Sighting.objects.filter(snapshot__in=list(by_id), **conditions).order_by("id"))
    for sighting in sightings:
        sighting.snapshot = by_id[sighting.snapshot_id]
    return sightings


def current(snapshots: Iterable[Snapshot], **conditions: Any) -> list[Sighting]:
    """Worst first, with today's acceptances. What both the code and its plan show is given once."""
    sightings = sightings_in(snapshots, **conditions)
    accepted = acceptances.by_finding({sighting.snapshot.series.project_id for sighting in sightings})
    for sighting in sightings:
        series = sighting.snapshot.series
        if sighting.suppression in ("", acceptances.KIND):
            acceptance = accepted.get((series.project_id, series.root, sighting.fingerprint))
            level = sighting.severity, sighting.confidence
            if acceptance and sighting.acceptable and acceptances.holds(acceptance, *level):
                sighting.suppression, sighting.reason = acceptances.KIND, acceptance.note
            else:
                sighting.suppression = sighting.reason = ""
    return distinct(sightings)


def distinct(sightings: Iterable[Sighting]) -> list[Sighting]:
    """Of one finding's sightings in several kinds of input, keeps the worst that is not fixed."""
    kept: dict[tuple[object, ...], Sighting] = {}
    for s in sorted(sightings, key=lambda s: (s.change == Change.FIXED, s.worst_first)):
        series = s.snapshot.series
        place = (series.project_id, series.root, series.var_files, s.environment)
        kept.setdefault((*place, s.pitfall, s.address), s)
    return list(kept.values())


def by_severity(sightings: Iterable[Sighting]) -> list[tuple[Severity, int]]:
    counts = Counter(sighting.severity for sighting in sightings)
    return [(severity, counts[severity]) for severity in Severity if counts[severity]]


class Changes(NamedTuple):
    """Only certain and likely findings are new, open or fixed."""

    new: list[Sighting]
    open: list[Sighting]
    fixed: list[Sighting]
    suppressed: list[Sighting]
    possible: list[Sighting]

    @classmethod
    def among(cls, sightings: Iterable[Sighting]) -> "Changes":
        changes = cls([], [], [], [], [])
        for sighting in sightings:
            if sighting.change == Change.FIXED:
                changes.fixed.extend([] if sighting.is_possible else [sighting])
            elif sighting.suppression:
                changes.suppressed.append(sighting)
            elif sighting.is_possible:
                changes.possible.append(sighting)
            else:
                (changes.new if sighting.change == Change.NEW else changes.open).append(sighting)
        return changes

    @property
    def failing(self) -> list[Sighting]:
        return self.new + self.open

    @property
    def counts(self) -> dict[str, int]:
        return {"new": len(self.new), "open": len(self.open), "fixed": len(self.fixed)}

    @property
    def by_heading(self) -> list[tuple[str, list[Sighting]]]:
        return [("New", self.new), ("Still open", self.open), ("Fixed", self.fixed)]
