"""Ends a scan, with a report or an error, and deletes its uploads."""

import json
import logging
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from scanner.engine.inputs.intake import Intake
from scanner.engine.reports.json_report import JsonObject
from scanner.history import coverage, recording
from scanner.models import Scan, Status, Tally
from scanner.projects import acceptances, members
from scanner.text import storable

logger = logging.getLogger(__name__)


def unchanged(scan: Scan) -> QuerySet[Scan]:
    """The scan's row, unless it was deleted, ended or handed to another worker since it was read."""
    return Scan.objects.filter(id=scan.id, status=scan.status, attempts=scan.attempts)


@transaction.atomic
def succeed(scan: Scan, report: JsonObject, intake: Intake) -> None:
    if scan.project_id:
        members.lock(scan.project_id)  # so that each of its scans is compared with a whole history
        report = acceptances.applied(report, scan.project_id, partial(coverage.root_of, scan=scan))
    result = {"verdict": report["verdict"], "complete": report["complete"]}
    if _end(scan, status=Status.DONE, report_json=storable(json.dumps(report, ensure_ascii=False)), **result):
        Tally.record(scan, report)
        if scan.project_id:
            recording.record(scan, report, intake)
        _clear_away(scan, report["verdict"])


@transaction.atomic
def fail(scan: Scan, code: str, message: str) -> None:
    if _end(scan, status=Status.FAILED, error_code=code, error_message=storable(message)):
        _clear_away(scan, code)


def _end(scan: Scan, **result: Any) -> bool:
    emptied: dict[str, Any] = {"stage": "", "files": [], "var_files": [], "baselines": []}
    return bool(unchanged(scan).update(finished_at=timezone.now(), **emptied, **result))


def _clear_away(scan: Scan, outcome: str) -> None:
    """Before the commit, so whoever sees the scan ended can count on the upload being gone."""
    scan.delete_uploads()
    logger.info("Scan %s ended: %s", scan.id, outcome)
