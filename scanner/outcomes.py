"""Ends a scan, with a report or an error, and deletes its uploads."""

import json
import logging
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from scanner.engine.report import Report
from scanner.engine.reports.json_report import to_json
from scanner.models import Scan, Status, Tally
from scanner.text import storable

logger = logging.getLogger(__name__)


def unchanged(scan: Scan) -> QuerySet[Scan]:
    """The scan's row, unless it was deleted, ended or handed to another worker since it was read."""
    return Scan.objects.filter(id=scan.id, status=scan.status, attempts=scan.attempts)


def succeed(scan: Scan, report: Report) -> None:
    counts = Counter((finding.pitfall, finding.harm) for finding in report.findings if finding.gates)
    _end(
        scan,
        [Tally(scan=scan, pitfall=slug, severity=harm, count=n) for (slug, harm), n in counts.items()],
        status=Status.DONE,
        verdict=report.verdict,
        complete=report.complete,
        report_json=storable(json.dumps(to_json(report), ensure_ascii=False)),
    )


def fail(scan: Scan, code: str, message: str) -> None:
    _end(scan, [], status=Status.FAILED, error_code=code, error_message=storable(message))


@transaction.atomic
def _end(scan: Scan, tallies: Sequence[Tally], **result: Any) -> None:
    if unchanged(scan).update(finished_at=timezone.now(), stage="", files=[], var_files=[], **result):
        Tally.objects.bulk_create(tallies)
        # Before the commit, so whoever sees the scan ended can count on the upload being gone.
        scan.delete_uploads()
        logger.info(
            "Scan %s %s: %s", scan.id, result["status"], result.get("verdict") or result["error_code"]
        )
