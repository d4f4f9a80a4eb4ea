"""What each scan of a project found, as rows, so that no overview needs to load a report."""

from __future__ import annotations

from django.db import models

from kb.entry import Severity
from scanner.engine.findings import Confidence
from scanner.models import Scan
from scanner.projects.models import Project


class Kind(models.TextChoices):
    """Each shows things that the others cannot, so one never marks another's finding as fixed."""

    CONFIG = "config", "Code"
    PASTED_CONFIG = "pasted_config", "Pasted code"
    PLAN_JSON = "plan_json", "Plan"
    PLAN_TEXT = "plan_text", "Plan output"
    # These also hold hazards of the code, which a plan alone need not show.
    PLAN_JSON_WITH_CODE = "plan_json_with_code", "Plan with code"
    PLAN_TEXT_WITH_CODE = "plan_text_with_code", "Plan output with code"

    @property
    def is_plan(self) -> bool:
        return self not in (Kind.CONFIG, Kind.PASTED_CONFIG)


class Series(models.Model):
    """The scans that can be compared with each other: they agree in every one of these fields."""

    project = models.ForeignKey(Project, models.CASCADE, db_index=False)
    branch = models.TextField()
    root = models.TextField()
    kind = models.TextField(choices=Kind)
    var_files = models.TextField(blank=True)
    module_version = models.TextField(blank=True)  # when set, the scans ask "what if"

    class Meta:
        indexes = (models.Index(fields=["project", "branch"]),)

    def __str__(self) -> str:
        return self.root


class Snapshot(models.Model):
    """One scan's part in a series."""

    series = models.ForeignKey(Series, models.CASCADE, db_index=False)
    scan = models.ForeignKey(Scan, models.CASCADE, related_name="snapshots")
    taken_at = models.DateTimeField()
    complete = models.BooleanField()
    is_first = models.BooleanField()
    modules = models.JSONField()  # the address and version of each call
    excludes = models.JSONField()  # the patterns that were in force

    class Meta:
        indexes = (
            models.Index(fields=["series", "-taken_at"]),
            models.Index(
                fields=["series", "-taken_at"], condition=models.Q(complete=True), name="complete_snapshots"
            ),
        )

    def __str__(self) -> str:
        return str(self.pk)


class Change(models.TextChoices):
    NEW = "new"
    OPEN = "open"
    UNCHECKED = "unchecked"  # not seen, by a scan that could have missed it
    FIXED = "fixed"


class Sighting(models.Model):
    """A finding in a snapshot, and what became of it since the snapshot before."""

    snapshot = models.ForeignKey(Snapshot, models.CASCADE, related_name="sightings")
    change = models.TextField(choices=Change)
    since = models.DateTimeField()
    fingerprint = models.TextField()
    pitfall = models.TextField()
    severity = models.TextField()
    confidence = models.TextField()
    address = models.TextField()
    environment = models.TextField(blank=True)
    file = models.TextField(blank=True)
    line = models.PositiveIntegerField(null=True)
    acceptable = models.BooleanField()
    suppression = models.TextField(blank=True)  # its kind
    reason = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.fingerprint

    @property
    def is_possible(self) -> bool:
        return self.confidence == Confidence.POSSIBLE

    @property
    def is_in_report(self) -> bool:
        return self.change in (Change.NEW, Change.OPEN)

    @property
    def worst_first(self) -> tuple[bool, bool, int]:
        return bool(self.suppression), self.is_possible, Severity(self.severity).rank
